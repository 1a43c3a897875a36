"""Pages from a table, which may hold those of many names."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Generic, TypeVar

from graphweps.errors import InputError, warn
from graphweps.formats.reading import over_limit, utc_time
from graphweps.formats.tables.cells import MISSING
from graphweps.formats.tables.name_column import NameColumn
from graphweps.formats.tables.rows import Bookmark, ColumnError, Columns, Row
from graphweps.formats.tables.table import StreamedTable, open_table
from graphweps.formats.values import is_mangled, warn_mangled
from graphweps.pages.page import Page
from graphweps.settings import Limits
from graphweps.sources.naming import Label
from graphweps.sources.page_rows import CONTENT, PAGE_COLUMNS, ColumnUse, is_page, label_of, page_of, rank_of, values_in
from graphweps.sources.source import Loader, Part, only_addresses
from graphweps.text.escaping import listed, well_formed

_Handle = TypeVar("_Handle")


def open_page_table(path: Path, limits: Limits, columns: Columns = PAGE_COLUMNS) -> Part:
    """The whole table is checked now. Of CSV and JSON lines, only bookmarks are kept."""
    table, source = open_table(path, columns, limits), well_formed(path.name)
    if isinstance(table, list):
        rows = TableIndex(((row, row) for row in table), str(path), columns)

        def held(labels: Collection[str]) -> Loader:
            return partial(list, [page_of(row, limits, source) for row in rows.handles(labels)])

        return Part(rows.labels, held, f"{source}: {rows.use}")
    marks = TableIndex(table.scan(), str(path), columns)

    def streamed(labels: Collection[str]) -> Loader:
        return partial(_load, table, marks.handles(labels), frozenset(labels), limits)

    return Part(marks.labels, streamed, f"{source}: {marks.use}")


class TableIndex(Generic[_Handle]):
    """The checked rows of a table, each as a handle that leads back to it, under what they are listed under.

    A name with neither content nor a URL, such as `Total`, is left out.
    """

    def __init__(self, rows: Iterable[tuple[_Handle, Row]], origin: str, columns: Columns) -> None:
        self.use = ColumnUse()
        self._groups: dict[str, list[tuple[int, _Handle]]] = {}
        first_places: dict[Label, str] = {}
        names, with_pages, has_content = NameColumn(), set(), False
        mangled, undated = [], []
        for number, (handle, row) in enumerate(rows):
            self.use.add(row)
            if not is_page(row):
                continue
            rank_of(row)
            label = label_of(row)
            self._groups.setdefault(names.checked(label.text, row.place), []).append((number, handle))
            first_places.setdefault(label, row.place)
            filled = any(row[column] for column in CONTENT)
            has_content = has_content or filled
            if filled or row["url"]:
                with_pages.add(label.text)
            mangled += [(row.place, value.text) for value in values_in(row) if is_mangled(value)]
            if row["captured"].lower() not in MISSING and not utc_time(row["captured"]):
                undated.append(row.place)
        self._check(origin, columns, has_content, bool(with_pages))
        if empty := [label for label in first_places if label.text not in with_pages]:
            left_out = listed(list(dict.fromkeys(label.text for label in empty)))
            warn(f"{first_places[empty[0]]}: names without any content or URL were left out: {left_out}")
        warn_mangled(mangled)
        if undated:
            warn(f"{undated[0]}: times of capture that are not written like 2026-01-31T12:00:00Z were left out.")
        self.labels = [label for label in first_places if label.text in with_pages]

    def handles(self, labels: Collection[str]) -> list[_Handle]:
        """Those of the rows with these labels, in the table's order."""
        entries = (entry for label in labels for entry in self._groups[label])
        return [handle for _, handle in sorted(entries, key=lambda entry: entry[0])]

    def _check(self, origin: str, columns: Columns, has_content: bool, has_urls: bool) -> None:
        if not self._groups:
            return
        if missing := self.use.missing(columns):
            found = ", ".join(self.use.headings)
            advice = "Give what a column holds first, and then its heading"
            raise ColumnError(f"{origin}: it has no column {missing[0]!r}. It has {found or 'none'}. {advice}.")
        if has_content:
            return
        needs = f"A page needs one of the columns {', '.join(CONTENT)}."
        if has_urls:
            raise ColumnError(f"{origin}: {only_addresses(origin)}. {needs}")
        hint = " Name yours with --column text=HEADING, or columns={'text': HEADING}." if self.use.ignored else ""
        raise ColumnError(f"{origin}: there are no pages in it. {needs}{hint}")


def _load(table: StreamedTable, marks: Sequence[Bookmark], labels: Collection[str], limits: Limits) -> Iterator[Page]:
    """Read each run of neighbouring rows in one go. One line of JSON may hold the rows of several names."""
    if len(marks) > limits.pages_per_name:
        raise InputError(f"{table.path}: {over_limit(limits, 'pages_per_name', 'pages for one name')}")
    wanted, done, source = {mark.line for mark in marks}, 0, well_formed(table.path.name)
    for start in marks:
        if start.line > done:
            for mark, row in takewhile(lambda found: found[0].line in wanted, table.scan(start)):
                done = mark.line
                if is_page(row) and label_of(row).text in labels:
                    yield page_of(row, limits, source)
