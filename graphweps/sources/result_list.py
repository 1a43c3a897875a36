"""A table of search results that lies beside the saved pages, and gives them their URLs, ranks and names."""

import re
import warnings
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import TypeVar

from graphweps.errors import GraphwepsWarning, InputError, warn
from graphweps.formats.tables.cells import cell_text
from graphweps.formats.tables.rows import Columns, Row, header_key
from graphweps.formats.tables.table import open_table
from graphweps.formats.weps_ids import weps_id
from graphweps.pages.page import Page
from graphweps.settings import Limits
from graphweps.sources.folder import read_files
from graphweps.sources.naming import Label
from graphweps.sources.page_rows import label_of, page_of, rank_of
from graphweps.sources.source import Loader, Part
from graphweps.text.escaping import listed
from graphweps.text.plain import composed, plain_summary

_Listed = tuple[Label, Page]
_Item = TypeVar("_Item")


def match_rows(table: Path, files: Sequence[Path], limits: Limits, columns: Columns) -> dict[Path, _Listed]:
    """What a table with URLs says about each file. Empty for a table that is about something else.

    A row belongs to the file that one of its cells names, or to the one named after its id, title, URL or rank.
    """
    try:
        with warnings.catch_warnings(action="ignore", category=GraphwepsWarning):
            rows = [row for row in open_table(table, columns, limits) if row["url"]]
    except InputError:
        return {}
    below = {file: file.relative_to(table.parent) for file in files if file.is_relative_to(table.parent)}
    found: dict[Path, Row] = {}
    for of_file, of_row in _KEYS:
        taken = {id(row) for row in found.values()}
        by_file = _unique([(of_file(path), file) for file, path in below.items() if file not in found])
        by_row = _unique([(key, row) for row in rows if id(row) not in taken for key in set(of_row(row))])
        if (
            of_row is not _rank or "0" not in by_file.keys() - by_row.keys()
        ):  # Files may count from 0, and ranks from 1.
            found |= {file: by_row[key] for key, file in by_file.items() if key in by_row}
    taken = {id(row) for row in found.values()}
    if found and (absent := [row["url"] for row in rows if id(row) not in taken]):
        warn(f"{table}: results without a saved page were left out: {listed(absent)}")
    return {file: (label_of(row), page_of(row, limits)) for file, row in found.items()}


def listed_files(root: Path, files: Sequence[Path], rows: dict[Path, _Listed], limits: Limits, named: bool) -> Part:
    """The pages of the files, with what their rows say. Where the rows have one name, the user's own overrules it."""
    names = {label for label, _ in rows.values()}
    several = len({label.text for label in names}) > 1
    only = Label("") if named or several else min(names)
    labels = {file: rows[file][0] if several and file in rows else only for file in files}

    def select(texts: Collection[str]) -> Loader:
        own = [(file, rows[file][1] if file in rows else None) for file in files if labels[file].text in texts]
        return partial(_load, root, own, limits)

    return Part(list(dict.fromkeys(labels.values())), select)


def _load(root: Path, files: Sequence[tuple[Path, Page | None]], limits: Limits) -> Iterator[Page]:
    for file, row in files:
        for page in read_files(root, [file], limits):
            yield (
                page
                if row is None
                else replace(
                    page,
                    url=row.url,
                    title=page.title or row.title,
                    snippet=row.snippet,
                    rank=row.rank,
                    query=row.query,
                    captured=page.captured or row.captured,
                    values=row.values,
                )
            )


def _unique(entries: list[tuple[str, _Item]]) -> dict[str, _Item]:
    counts = Counter(key for key, _ in entries)
    return {key: item for key, item in entries if key and counts[key] == 1}


def _paths(row: Row) -> list[str]:
    texts = (cell_text(cell) or "" for cell in row.cells)
    return [
        composed(text).replace("\\", "/").removeprefix("./") for text in texts if len(text) < 1000 and "://" not in text
    ]


def _rank(row: Row) -> list[str]:
    return [str(rank_of(row))]


def _letters(text: str) -> str:
    """What is left of a title or a URL when it is made a file's name."""
    return header_key(composed(re.sub(r"^https?[\W_]+(?:www[\W_])?|\.html?$", "", text[:300])))


_KEYS: list[tuple[Callable[[Path], str], Callable[[Row], list[str]]]] = [
    (lambda path: composed(path.as_posix()), _paths),
    (lambda path: composed(path.name), lambda row: [PurePosixPath(path).name for path in _paths(row)]),
    (lambda path: weps_id(composed(path.stem)), lambda row: [weps_id(composed(row["id"]))]),
    (lambda path: _letters(path.stem), lambda row: [_letters(plain_summary(row["title"])), _letters(row["url"])]),
    (lambda path: weps_id(path.stem), _rank),
]
"""Ways to key a file and a row, the surest first."""
