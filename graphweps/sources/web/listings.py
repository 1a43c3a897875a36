"""What a list or a search says about a page, as extra headers of its WARC record."""

from typing import Any
from urllib.parse import quote, unquote

from graphweps.pages.page import Page

_FIELDS = ("id", "name", "query", "title", "snippet", "rank", "source", "note")
_LONGEST_VALUE = 10_000
"""Readers bound the length of a record's headers."""


def listing_headers(page: Page) -> dict[str, str]:
    """The headers for a page. Values are percent-encoded, since a title may hold a line break.

    >>> listing_headers(Page("a", title="Ada Quill", rank=0))
    {'Graphweps-Id': 'a', 'Graphweps-Title': 'Ada%20Quill', 'Graphweps-Rank': '0'}
    """
    values = {field: getattr(page, field) for field in _FIELDS}
    return {
        _header(field): quote(str(value)[:_LONGEST_VALUE], safe=":/", errors="replace")
        for field, value in values.items()
        if value not in ("", None)
    }


def listed_page(headers: Any) -> Page:
    """The page, without its content, that the headers of a warcio record describe."""
    values: dict[str, Any] = {field: unquote(headers.get_header(_header(field), "")) for field in _FIELDS}
    rank = values.pop("rank")
    return Page(**values, url=headers.get_header("WARC-Target-URI", ""), rank=int(rank) if rank.isdecimal() else None)


def _header(field: str) -> str:
    return f"Graphweps-{field.title()}"
