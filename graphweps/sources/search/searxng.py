"""An instance of SearXNG, or of its ancestor searx."""

from base64 import b64encode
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
)
from graphweps.sources.web.client import Response

_PASS_LIST = "Or put your address on the pass list of the instance's limiter."


class Searxng:
    title = "SearXNG"

    def __init__(self, url: httpx.URL, language: str) -> None:
        self.endpoint = endpoint_at(url.copy_with(userinfo=b""), "/search", "/search")
        self._language = {"language": language} if language else {}
        login = b64encode(f"{url.username}:{url.password}".encode()).decode()
        self._headers = {"Authorization": f"Basic {login}"} if url.userinfo else {}

    def request(self, query: str, offset: int) -> Request:
        return Request({"q": query, "format": "json", "pageno": offset + 1, **self._language}, self._headers)

    def read(self, response: Response, offset: int) -> Batch:
        if response.status == HTTPStatus.FORBIDDEN:
            raise SearchError("its JSON output is off. Add json to search.formats in the instance's settings.yml.")
        if response.status == HTTPStatus.UNAUTHORIZED:
            raise SearchError("it asks for a login. Put it in the address, as in https://USER:PASSWORD@HOST.")
        if httpx.codes.is_redirect(response.status) and response.headers.get("Location") == "/":
            raise SearchError(f"its limiter took the request for a bot's. Use an instance of your own. {_PASS_LIST}")
        reply = json_object(response)
        check_answer(response, reply, reply.get("error"), to_slow_down=_PASS_LIST)
        failed = _failed_engines(reply.get("unresponsive_engines"))
        warning = f"results may be missing, since engines failed: {failed}. Try later, or enable others."
        return Batch(reply_pages(reply), offset + 1, warning if failed else "")


def _failed_engines(engines: object) -> str:
    """The engines and their reasons, which a reply lists in pairs."""
    pairs = engines if isinstance(engines, list) else []
    return ", ".join(f"{pair[0]} ({pair[-1]})" if pair and isinstance(pair, list) else str(pair) for pair in pairs)
