"""Pages from a table, with the column names that search APIs and crawlers use."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import TypeVar

from graphweps.errors import InputError, warn
from graphweps.names import name_key
from graphweps.page import Page
from graphweps.readers.files import too_large
from graphweps.readers.name_column import NameColumn, row_name
from graphweps.readers.rows import MISSING, Bookmark, ColumnError, Columns, Row
from graphweps.readers.source import Loader
from graphweps.readers.table import StreamedTable, open_table
from graphweps.safe_text import listed
from graphweps.settings import Limits

PAGE_COLUMNS = Columns(
    optional=("text", "html", "snippet", "title", "name", "id", "url", "rank"),
    spellings={
        "name": ("person_name", "query", "search_query", "search_term", "keyword", "q"),
        "id": ("page_id", "doc_id", "page"),
        "url": ("link", "href", "uri", "page_url"),
        "title": ("page_title", "headline"),
        "snippet": ("description", "summary", "abstract", "excerpt"),
        "text": ("full_text", "page_text", "raw_content", "content", "body", "markdown", "page_content"),
        "html": ("raw_html", "page_html"),
        "rank": ("position", "pos"),
    },
)
_CONTENT = ("text", "html", "snippet", "title")
_WHOLE_HTML = re.compile(r"<(?:!doctype\s+html|html|body|div|p|article)[\s>]", re.IGNORECASE)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[,.'\s]\d{3}")
_Handle = TypeVar("_Handle", Row, Bookmark)


def open_page_table(path: Path, limits: Limits) -> list[tuple[str, Loader]]:
    """A loader for each name. The whole table is checked now; of CSV and JSON lines, only bookmarks are kept."""
    table = open_table(path, PAGE_COLUMNS, limits)
    if isinstance(table, list):
        groups = _by_name(((row, row) for row in table), path)
        return [(name, partial(list, [_page(row, limits) for row in rows])) for name, rows in groups.items()]
    marks = _by_name(table.scan(), path)
    return [(name, partial(_load, table, marks[name], name, limits)) for name in marks]


def _by_name(rows: Iterable[tuple[_Handle, Row]], path: Path) -> dict[str, list[_Handle]]:
    """The rows' handles under each name. A name with neither content nor a URL, such as `Total`, is left out."""
    groups: dict[str, list[_Handle]] = {}
    first_places: dict[str, str] = {}
    names, with_pages, has_content = NameColumn(), set(), False
    for handle, row in rows:
        _rank(row)
        name = names.name_of(row)
        groups.setdefault(name, []).append(handle)
        first_places.setdefault(name, row.place)
        filled = any(row[column] for column in _CONTENT)
        has_content = has_content or filled
        if filled or row["url"]:
            with_pages.add(name)
    if not has_content:
        raise ColumnError(f"{path}: there are no pages in it. A page needs one of the columns {', '.join(_CONTENT)}.")
    if empty := [name for name in groups if name not in with_pages]:
        warn(f"{first_places[empty[0]]}: names without any content or URL were left out: {listed(empty)}")
    return {name: handles for name, handles in groups.items() if name in with_pages}


def _load(table: StreamedTable, marks: Sequence[Bookmark], name: str, limits: Limits) -> Iterator[Page]:
    """Read each run of neighbouring rows in one go. One line of JSON may hold the rows of several names."""
    wanted, key, done = {mark.line for mark in marks}, name_key(name), 0
    for start in marks:
        if start.line > done:
            for mark, row in takewhile(lambda found: found[0].line in wanted, table.scan(start)):
                done = mark.line
                if name_key(row_name(row)) == key:
                    yield _page(row, limits)


def _page(row: Row, limits: Limits) -> Page:
    text, html = row["text"], row["html"]
    if not html and _WHOLE_HTML.match(text):
        text, html = "", text
    if any(len(row[column].encode()) > limits.page_bytes for column in _CONTENT):
        return Page(row["id"] or row["url"], url=row["url"], rank=_rank(row), problem=too_large(limits))
    return Page(
        row["id"] or row["url"],
        text=text,
        html=html,
        title=row["title"],
        snippet=row["snippet"],
        url=row["url"],
        rank=_rank(row),
    )


def _rank(row: Row) -> int | None:
    if row["rank"].lower() in MISSING:
        return None
    if _THOUSANDS.fullmatch(row["rank"]):
        return int(re.sub(r"\D", "", row["rank"]))
    if not (rank := row.number("rank")).is_integer():
        raise InputError(f"{row.place}: rank is {row['rank']!r}, which is not a whole number")
    return int(rank)
