"""A page from a row, with the column names that search services, crawlers and data frames use."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches

from graphweps.arguments import wrong_type
from graphweps.attributes.catalogue import ATTRIBUTES, traits
from graphweps.errors import InputError, warn
from graphweps.formats.reading import too_large, utc_time
from graphweps.formats.tables.cells import MISSING, is_list
from graphweps.formats.tables.name_column import row_name
from graphweps.formats.tables.rows import Columns, Row, header_key
from graphweps.formats.values import attribute_name, is_mangled
from graphweps.pages.page import Page, Value
from graphweps.settings import Limits
from graphweps.sources.naming import Label, name_in_query
from graphweps.text.plain import composed, one_line, plain_summary

CONTENT = ("text", "html", "snippet", "title")
_FIELDS = {
    "text": ("full_text", "page_text", "raw_content", "content", "body", "markdown", "page_content"),
    "html": ("raw_html", "page_html"),
    "snippet": ("description", "summary", "abstract", "excerpt"),
    "title": ("page_title", "headline"),
    "name": ("person_name",),
    "query": ("search_query", "search_term", "keyword", "q"),
    "id": ("page_id", "doc_id", "page"),
    "url": ("link", "href", "uri", "page_url"),
    "rank": ("position", "pos"),
    "captured": ("captured_at", "fetched", "fetched_at", "retrieved", "retrieved_at", "crawled_at", "scraped_at"),
}
PAGE_COLUMNS = Columns(
    optional=(*_FIELDS, *ATTRIBUTES),
    spellings=_FIELDS | {name: attribute.headers for name, attribute in ATTRIBUTES.items()},
    lists=frozenset(ATTRIBUTES),
    content=(*CONTENT, "url"),
    numbers=("rank",),
)
ColumnChoices = Mapping[str, str | Sequence[str] | None]
"""The heading or headings of a page's field or of an attribute. None where no column is to be read as that."""

_NO_RESULTS = ("suggestion", "correction", "answer")
_WHOLE_HTML = re.compile(r"<(?:!doctype\s+html|html|body|div|p|article)[\s>]", re.IGNORECASE)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[,.'\s]\d{3}")
_POINT_ZERO = re.compile(r"\A(\d+)[.,]0\Z")
"""How pandas writes a year or a phone number in a column with gaps."""
_HIGHEST_RANK = 10**15
_NO_RANK = "If the column is no rank, keep it out with --column rank=, or columns={'rank': None}."
_SEARCHED_LENGTH = 20_000


def page_columns(choices: ColumnChoices | None) -> Columns:
    """The usual columns, with the user's choices in their place. A choice for no field of a page is an attribute."""
    if not isinstance(choices, Mapping | None):
        raise wrong_type("Reading a table", "columns", 'a dict such as {"text": "story"}', choices)
    chosen = {}
    for key, given in (choices or {}).items():
        headings = given if isinstance(given, list | tuple) else [] if given is None else [given]
        known = [column for column, _ in PAGE_COLUMNS.locate([str(key)])]
        chosen[known[0] if known else attribute_name(str(key))] = list(map(str, headings))
    own = [column for column in chosen if column not in PAGE_COLUMNS.optional]
    for column in own:
        for meant in get_close_matches(column, PAGE_COLUMNS.optional, n=1, cutoff=0.8):
            warn(f"The column for {column!r} is read as an attribute of your own. Did you mean {meant!r}?")
    optional, lists = (*PAGE_COLUMNS.optional, *own), {*ATTRIBUTES, *own}
    return replace(PAGE_COLUMNS, optional=optional, lists=lists, joined=chosen.keys() & CONTENT, chosen=chosen)


def column_choices(options: Sequence[str]) -> dict[str, list[str]]:
    """The choices in options such as `text=story`. With nothing after `=`, no column is read as that.

    >>> column_choices(["coauthor=first", "coauthor=others", "website="])
    {'coauthor': ['first', 'others'], 'website': []}
    """
    choices: dict[str, list[str]] = {}
    for option in options:
        key, equals, heading = map(str.strip, option.partition("="))
        if not (key and equals):
            raise InputError(f"--column is {option!r}. Write what the column holds and its heading, as in text=story.")
        choices.setdefault(key, []).extend([heading] if heading else [])
    return choices


def is_page(row: Row) -> bool:
    """False for the suggestions and corrections that SearXNG lists among its results."""
    kinds = (cell for heading, cell in zip(row.headings, row.cells, strict=False) if heading == "type")
    return bool(row["url"]) or not any(isinstance(kind, str) and kind in _NO_RESULTS for kind in kinds)


def label_of(row: Row) -> Label:
    """The row's name, or else the name in its query."""
    if row["name"] or not row["query"]:
        return Label(row_name(row))
    name = name_in_query(row["query"])
    shown = plain_summary(" · ".join(row[column][:_SEARCHED_LENGTH] for column in CONTENT))
    return Label(name, loose=f'"{name}"' not in row["query"] and name.casefold() not in shown.casefold())


def page_of(row: Row, limits: Limits, source: str = "") -> Page:
    """The page in a row. Its id is empty if the row has neither an id nor a URL."""
    page_id, url, rank = row["id"] or row["url"], row["url"], rank_of(row)
    if any(len(row[column].encode()) > limits.page_bytes for column in CONTENT):
        return Page(page_id, url=url, rank=rank, source=source, problem=too_large(limits))
    is_html = not row["html"] and _WHOLE_HTML.match(row["text"])
    return Page(
        page_id,
        text="" if is_html else row["text"],
        html=row["text" if is_html else "html"],
        title=row["title"],
        snippet=row["snippet"],
        url=url,
        rank=rank,
        values=tuple(value for value in values_in(row) if not is_mangled(value)),
        source=source,
        captured=row["captured"] and utc_time(row["captured"]),
        query=one_line(row["query"]),
    )


def values_in(row: Row) -> Iterator[Value]:
    """The values in a row's attribute columns."""
    for column, cell in row.items():
        if cell and column not in _FIELDS:
            is_parted = "\n" in cell or any(
                is_list(row.cells[index]) for own, index in row.used if own == column and index < len(row.cells)
            )
            texts = cell.splitlines() if is_parted else _between_commas(cell, column)
            yield from (Value(column, composed(_POINT_ZERO.sub(r"\1", text))) for text in dict.fromkeys(texts))


def rank_of(row: Row) -> int | None:
    """The row's rank. Raises `InputError` for what is none."""
    if row["rank"].lower() in MISSING:
        return None
    if _THOUSANDS.fullmatch(row["rank"]):
        return int(re.sub(r"\D", "", row["rank"]))
    try:
        rank = row.number("rank")
    except InputError as error:
        raise InputError(f"{error}. {_NO_RANK}") from error
    if not rank.is_integer() or abs(rank) >= _HIGHEST_RANK:
        raise InputError(
            f"{row.place}: rank is {row['rank'][:40]!r}, which is not a whole number of up to 15 digits. {_NO_RANK}"
        )
    return int(rank)


def _between_commas(text: str, attribute: str) -> list[str]:
    """The values in a cell with no other separator.

    Commas part addresses and full names. They are part of `Reed, Tom`, of places and of most other values.

    >>> _between_commas("Tom Reed, Eve Lark and Jo Finch", "coauthor"), _between_commas("Reed, Tom A.", "coauthor")
    (['Tom Reed', 'Eve Lark', 'Jo Finch'], ['Reed, Tom A.'])
    """
    if traits(attribute).address:
        return [part for part in re.split(r",?\s+|,(?=[^,@/]+@)", text) if part] if "," in text else [text]
    if traits(attribute).matcher != "person":
        return [text]
    people = []
    for group in re.split(r" and | & ", one_line(text)):
        parts = [part.strip() for part in group.split(",") if part.strip()]
        if all(" " in part or part.lower() == part.upper() for part in parts):
            people += parts
        elif len(parts) % 2 == 0:
            people += map(", ".join, zip(parts[::2], parts[1::2], strict=True))
        else:
            people += parts
    return people


class ColumnUse:
    """Which of a table's headings were read, and as what."""

    def __init__(self) -> None:
        self.used: dict[str, str] = {}
        self._headings: dict[str, None] = {}
        self._last: object = None

    def add(self, row: Row) -> None:
        """Take note of one row. Those of JSON may each have other headings."""
        if row.used is not self._last:
            self._last = row.used
            self._headings |= dict.fromkeys(filter(None, row.headings))
            self.used |= {row.headings[index]: column for column, index in row.used}

    @property
    def headings(self) -> list[str]:
        return list(self._headings)

    @property
    def ignored(self) -> list[str]:
        return [heading for heading in self._headings if heading not in self.used]

    def missing(self, columns: Columns) -> list[str]:
        """The headings that the user chose and the table lacks."""
        present = set(map(header_key, self._headings))
        return [heading for given in columns.chosen.values() for heading in given if header_key(heading) not in present]

    def __str__(self) -> str:
        used = (
            heading if header_key(heading) == header_key(self.used[heading]) else f"{heading} (as {self.used[heading]})"
            for heading in self._headings
            if heading in self.used
        )
        return f"Columns used: {', '.join(used) or 'none'}. Ignored: {', '.join(self.ignored) or 'none'}."
