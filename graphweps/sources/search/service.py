"""What a search service must provide, and the errors that all of them share."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any, Protocol

import httpx

from graphweps.errors import GraphwepsError
from graphweps.formats.search_replies import read_reply
from graphweps.pages.page import Page
from graphweps.sources.web.client import Response


class SearchError(GraphwepsError):
    """A search service failed. `retry` says whether to ask again, or after how many seconds."""

    def __init__(self, message: str, *, retry: bool | float = False) -> None:
        super().__init__(message)
        self.retry = retry


@dataclass(frozen=True)
class Request:
    """The parameters and headers of a GET request. Either may hold the key."""

    parameters: Mapping[str, str | int] = field(repr=False)
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)


@dataclass(frozen=True)
class Batch:
    """One page of results."""

    hits: list[Page]
    next_offset: int | None
    """Where the next page starts, or None after the last."""
    warning: str = ""
    """Why results may be missing. If no query has any, this is the search's error."""


class Service(Protocol):
    """A search service. It builds requests and reads responses, and leaves the connection to its caller."""

    title: str
    endpoint: httpx.URL

    def request(self, query: str, offset: int) -> Request:
        """The request for one page of results. The first has offset 0; the service counts in pages or in results."""
        ...

    def read(self, response: Response, offset: int) -> Batch:
        """The results in a response. Raises `SearchError` for an error, whatever the status."""
        ...


def json_object(response: Response) -> dict[str, Any]:
    """The JSON object in a response, or an empty one where the body is anything else."""
    try:
        value = json.loads(response.body)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def member(value: Any, *keys: str) -> Any:
    """A value in nested JSON objects, or None.

    >>> member({"error": {"code": 7}}, "error", "code"), member({"error": "text"}, "error", "code")
    (7, None)
    """
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def check_answer(response: Response, reply: dict[str, Any], error: object, *, to_slow_down: str = "") -> None:
    """Raise the failures that mean the same at every service. `error` is the message in the reply, if any."""
    said = f": {error}" if error else ""
    if response.status == HTTPStatus.TOO_MANY_REQUESTS:
        advice = f"Run the same command later. {to_slow_down}".strip()
        raise SearchError(f"its rate limit was reached{said}. {advice}", retry=response.retry_after or True)
    if httpx.codes.is_server_error(response.status):
        message = f"it failed with status {response.status}{said}. Run the same command later."
        raise SearchError(message, retry=response.retry_after or True)
    if error:
        raise SearchError(f"it answered with an error{said}. Check the name and the options, or try again later.")
    if httpx.codes.is_redirect(response.status):
        raise SearchError(
            "it answered with a redirect, which is not followed. Give its final address with --service-url."
        )
    if response.status != HTTPStatus.OK or not reply or read_reply(reply) is None:
        raise SearchError(
            f"it answered with status {response.status} and no results in JSON. Check --service and --service-url."
        )


def endpoint_at(url: httpx.URL, path: str, *endings: str) -> httpx.URL:
    """The URL with `path` added, unless it already has one of the `endings`.

    >>> str(endpoint_at(httpx.URL("https://example.org/searx/"), "/search", "/search"))
    'https://example.org/searx/search'
    """
    given = url.path.rstrip("/")
    return url.copy_with(path=given if given.endswith(endings) else given + path)
