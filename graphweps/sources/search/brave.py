"""The Brave Search API."""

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

ADDRESS = "https://api.search.brave.com"
KEY_VARIABLE = "BRAVE_API_KEY"

_LAST_PAGE = 9


class Brave:
    title = "Brave Search"

    def __init__(self, url: httpx.URL, language: str, key: str) -> None:
        self.endpoint = endpoint_at(url, "/res/v1/web/search", "/search")
        self._language = {"search_lang": language} if language else {}
        self._headers = {"X-Subscription-Token": key, "Accept": "application/json"}

    def request(self, query: str, offset: int) -> Request:
        """Spelling correction is off, since it would turn a rare name into a common one."""
        options = {"spellcheck": "false", "text_decorations": "false", **self._language}
        return Request({"q": query, "count": 20, "offset": offset, **options}, self._headers)

    def read(self, response: Response, offset: int) -> Batch:
        reply = json_object(response)
        code = str(member(reply, "error", "code") or "")
        if "TOKEN" in code or response.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            raise SearchError(f"it refused the key. Check {KEY_VARIABLE}.")
        if response.status == HTTPStatus.TOO_MANY_REQUESTS:
            _check_limits(response, code)
        check_answer(response, reply, member(reply, "error", "detail") or code or reply.get("error"))
        more = member(reply, "query", "more_results_available") is not False
        return Batch(reply_pages(reply), offset + 1 if more and offset < _LAST_PAGE else None)


def _check_limits(response: Response, code: str) -> None:
    """Tell a spent quota from too fast a pace. Each header gives a figure for the second, then one for the month."""
    limit, remaining, reset = (
        [float(figure) for figure in re.findall(r"\d+", response.headers.get(f"X-RateLimit-{name}", ""))]
        for name in ("Limit", "Remaining", "Reset")
    )
    has_quota = limit[1:] != [0]
    if "QUOTA" in code or (has_quota and remaining[1:] == [0]):
        raise SearchError(
            "the month's quota is spent. Wait for the next month, change the plan or use another --service."
        )
    if reset:
        raise SearchError(
            "its rate limit was reached. Run the same command later.", retry=max(reset[0], response.retry_after) or True
        )
