"""Google's results, through SerpApi."""

import re
from http import HTTPStatus

import httpx

from graphweps.sources.links import reply_pages
from graphweps.sources.search.service import (
    Batch,
    Request,
    SearchError,
    check_answer,
    endpoint_at,
    json_object,
    member,
)
from graphweps.sources.web.client import Response

ADDRESS = "https://serpapi.com"
KEY_VARIABLE = "SERPAPI_API_KEY"

_PAGE_SIZE = 10
_SPENT = re.compile(r"out of searches|no searches|searches.* exhausted", re.IGNORECASE)
_EMPTY = re.compile(r"empty|(?:no|any) results", re.IGNORECASE)
"""A search without results comes with an error too."""


class SerpApi:
    title = "SerpApi"

    def __init__(self, url: httpx.URL, language: str, key: str) -> None:
        self.endpoint = endpoint_at(url, "/search", "/search", "/search.json")
        self._options = {"engine": "google", "api_key": key} | ({"hl": language} if language else {})

    def request(self, query: str, offset: int) -> Request:
        return Request({"q": query, "start": offset, **self._options})

    def read(self, response: Response, offset: int) -> Batch:
        reply = json_object(response)
        error = reply.get("error")
        if response.status == HTTPStatus.UNAUTHORIZED:
            raise SearchError(f"it refused the key. Check {KEY_VARIABLE}.")
        if response.status == HTTPStatus.FORBIDDEN:
            raise SearchError(f"the account of {KEY_VARIABLE} is not allowed to search. Check it at SerpApi.")
        if _SPENT.search(str(error)):  # The status is the same as for the hourly limit.
            raise SearchError("the account's quota of searches is spent. Renew the plan or use another --service.")
        state = member(reply, "search_information", "organic_results_state")
        if response.status == HTTPStatus.OK and error and _EMPTY.search(f"{state} {error}"):
            return Batch([], None)
        check_answer(response, reply, error)
        return Batch(reply_pages(reply), offset + _PAGE_SIZE if member(reply, "serpapi_pagination", "next") else None)
