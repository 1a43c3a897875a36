"""The search of Wikipedia, or of any other MediaWiki."""

from dataclasses import replace
from http import HTTPStatus
from urllib.parse import quote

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
from graphweps.sources.web.client import CONTACT_VARIABLE, Response

_API_PATH = "/w/api.php"
_PAGE_SIZE = 50
_CONTACT = f"Wikimedia allows more to those who give an email address in {CONTACT_VARIABLE}."


def address(language: str) -> str:
    """The Wikipedia of a language.

    >>> address("pt-BR")
    'https://pt.wikipedia.org'
    """
    return f"https://{language.partition('-')[0].lower() or 'en'}.wikipedia.org"


class Wikipedia:
    title = "Wikipedia"

    def __init__(self, url: httpx.URL) -> None:
        self.endpoint = endpoint_at(url, _API_PATH, ".php")

    def request(self, query: str, offset: int) -> Request:
        paging = {"srlimit": _PAGE_SIZE, "sroffset": offset}
        return Request({"action": "query", "list": "search", "srsearch": query, "format": "json", **paging})

    def read(self, response: Response, offset: int) -> Batch:
        reply = json_object(response)
        code = member(reply, "error", "code")
        if code == "cirrussearch-offset-too-large":
            return Batch([], None)
        if code in ("ratelimited", "maxlag", "cirrussearch-too-busy-error"):
            raise SearchError(
                f"it is too busy. Run the same command later. {_CONTACT}", retry=response.retry_after or True
            )
        if response.status == HTTPStatus.FORBIDDEN:
            raise SearchError(f"it refused the request. {_CONTACT}")
        check_answer(response, reply, member(reply, "error", "info") or code, to_slow_down=_CONTACT)
        hits = [replace(hit, url=self._article(hit.title)) for hit in reply_pages(reply)]
        following = member(reply, "continue", "sroffset")
        return Batch(hits, following if isinstance(following, int) else None)

    def _article(self, title: str) -> str:
        """A hit has no address, so it is made from the title."""
        name = quote(title.replace(" ", "_"), safe="/:,()")
        return str(
            self.endpoint.join(
                f"../wiki/{name}" if self.endpoint.path.endswith(_API_PATH) else f"index.php?title={name}"
            )
        )
