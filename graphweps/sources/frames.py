"""Pages from a data frame, and the way back from each row of a frame or a table to its page."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import compress
from typing import Any

from graphweps.errors import InputError, warn
from graphweps.formats.frames import frame_rows
from graphweps.formats.tables.rows import Columns, Row
from graphweps.pages.page import Page
from graphweps.people.rows import GivenRows, PageKey
from graphweps.settings import Limits
from graphweps.sources.naming import choose_names
from graphweps.sources.page_rows import is_page, label_of, page_of
from graphweps.sources.page_table import TableIndex
from graphweps.sources.source import joined_repeats, page_ids, with_name
from graphweps.text.escaping import counted, listed

_ORIGIN = "The frame"


def frame_pages(
    frame: Any, name: str | None, aliases: Sequence[str], columns: Columns, limits: Limits
) -> tuple[dict[str, list[Page]], GivenRows]:
    """The pages of each name in the frame's order, and the rows that they came from.

    Which columns were used is logged, and is a warning if any was ignored.
    """
    if not (rows := frame_rows(frame, columns, "id", _ORIGIN)):
        raise InputError("The frame has no rows.")
    index = TableIndex(((row, row) for row in _with_names(rows)), _ORIGIN, columns)
    names = choose_names(index.labels, name, aliases, _ORIGIN)
    if not names or "" in names.values():
        raise InputError("Say whose pages these are: with name=, or with a `name` column in the frame.")
    report = warn if index.use.ignored else logging.getLogger("graphweps").info
    report(str(index.use))
    keys = page_keys(rows, names)
    pages: dict[str, list[Page]] = {}
    renamed = []
    for row, key in zip(rows, keys, strict=True):
        if key:
            pages.setdefault(key[0], []).append(replace(page_of(row, limits), id=key[1]))
            renamed += [key[1]] * key[1].startswith(f"{row['id']}~")
    if renamed:
        warn(f"{_ORIGIN}: duplicate page ids. The later pages are kept as {listed(renamed)}")
    given = GivenRows(frame.copy(), keys, index.use.used, tuple(index.use.ignored))
    unique = {found: joined_repeats(with_name(own, found)) for found, own in pages.items()}
    return unique, given.by_name()[next(iter(pages))] if name else given


def _with_names(rows: list[Row]) -> list[Row]:
    """Where some rows have a name, only those. The others come back without a person."""
    named = [any(map(str.isalpha, row["name"] or row["query"])) for row in rows]
    nameless = [row for row, has_name in zip(rows, named, strict=True) if not has_name]
    if len(nameless) in (0, len(rows)):
        return rows
    warn(f"{nameless[0].place}: {counted(len(nameless), 'row')} without a name will have no person.")
    return list(compress(rows, named))


def page_keys(rows: Iterable[Row], names: Mapping[str, str]) -> tuple[PageKey | None, ...]:
    """The name and id of each row's page. None for a row that is no page, or whose label is not in `names`."""
    keys: list[PageKey | None] = []
    by_name: dict[str, dict[int, Page]] = {}
    for number, row in enumerate(rows):
        keys.append(None)
        if is_page(row) and (label := label_of(row).text) in names:
            page = Page(row["id"] or row["url"], url=row["url"], query=row["query"])
            by_name.setdefault(names[label], {})[number] = page
    for name, pages in by_name.items():
        for number, page_id in zip(pages, page_ids(list(pages.values()))[0], strict=True):
            keys[number] = name, page_id
    return tuple(keys)
