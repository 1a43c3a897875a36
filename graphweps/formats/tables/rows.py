"""A table's columns, under their several spellings, and its rows."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from graphweps.errors import InputError
from graphweps.formats.tables.cells import cell_text, split_list
from graphweps.text.escaping import listed

HEADER_SEARCH_ROWS = 50


class ColumnError(InputError):
    """A table lacks the columns that were asked for."""


class Bookmark(NamedTuple):
    """Where a row starts in a text file."""

    offset: int
    line: int


START = Bookmark(0, 1)


class Row(dict[str, str]):
    """The cells of one row by column, as trimmed text. A column that the file lacks reads as empty."""

    headings: Sequence[str] = ()
    cells: Sequence[Any] = ()
    """The whole row as the file gives it, in the order of `headings`."""
    used: Sequence[tuple[str, int]] = ()
    """The columns that were read, each with its index among `headings`."""

    def __init__(self, cells: Mapping[str, str], place: str, line: int) -> None:
        super().__init__(cells)
        self.place = place
        """The file and the line, to start a message with."""
        self.line = line

    def __missing__(self, column: str) -> str:
        return ""

    def filled(self, column: str) -> str:
        """A cell that must not be empty."""
        if not self[column]:
            raise InputError(f"{self.place}: {column} is empty")
        return self[column]

    def number(self, column: str) -> float:
        """A cell as a finite number, written with a decimal point, a decimal comma or a per cent sign.

        >>> [Row({"strength": cell}, "edges.csv, line 2", 2).number("strength") for cell in ("0.5", "0,5", "50 %")]
        [0.5, 0.5, 0.5]
        """
        cell = self.filled(column)
        try:
            number = float(cell.removesuffix("%").replace(",", ".").replace("−", "-"))
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise InputError(f"{self.place}: {column} is {cell[:40]!r}, which is not a number")
        return number / 100 if cell.endswith("%") else number


@dataclass(frozen=True)
class Columns:
    """The columns that a reader asks for. `spellings` holds their other names, the preferred one first."""

    required: Sequence[str] = ()
    optional: Sequence[str] = ()
    spellings: Mapping[str, Sequence[str]] = field(default_factory=dict)
    lists: Collection[str] = ()
    """The columns that hold several values. They read as a value a line, from all the headings that spell them."""
    content: Collection[str] = ()
    """The optional columns that make a JSON object a row, and not a wrapper around rows."""
    joined: Collection[str] = ()
    """The columns of text that are put together from all their headings."""
    numbers: Collection[str] = ()
    """The columns whose other names count only above numbers: a `position` may be a rank or a job."""
    chosen: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The headings that the user gave for some columns. They replace those columns' names, and mean nothing else."""

    @cached_property
    def _by_key(self) -> dict[str, tuple[int, str]]:
        usual = {column: (column, *self.spellings.get(column, ())) for column in (*self.required, *self.optional)}
        return {
            header_key(spelling): (preference, column)
            for headings in ({column: usual[column] for column in usual if column not in self.chosen}, self.chosen)
            for column, spellings in headings.items()
            for preference, spelling in enumerate(spellings)
        }

    def header(self, headings: Sequence[str]) -> "Header":
        """The reader of the rows under these headings."""
        return Header(headings, self.locate(headings), self)

    def locate(self, header: Iterable[str]) -> list[tuple[str, int]]:
        """Each known heading as its column and its index, the preferred spellings first."""
        keys = (header_key(heading[:100]) for heading in header)
        known = sorted((self._by_key[key], index) for index, key in enumerate(keys) if key in self._by_key)
        return [(column, index) for (_, column), index in known]

    def fit(self, cells: Sequence[str]) -> tuple[bool, int]:
        """How much a row looks like the header: whether it has the required columns, and how many known ones."""
        found = {column for column, _ in self.locate(cells)}
        return found >= set(self.required), len(found)

    def check(self, header: Sequence[str], place: str) -> None:
        """Refuse a header that lacks a required column, has no known one, or has one twice."""
        located = self.locate(header)
        missing = [column for column in self.required if column not in dict(located)]
        if missing or not located:
            wanted = ", ".join(missing) if missing else "such as " + ", ".join(self.optional)
            found = listed([repr(heading[:40]) for heading in header if heading]) or "nothing"
            raise ColumnError(f"{place}: the header has no column {wanted}. It has {found}.")
        keys = [header_key(header[index]) for column, index in located if column not in self.lists]
        if len(set(keys)) < len(keys):
            raise InputError(f"{place}: the header has the column {Counter(keys).most_common(1)[0][0]} twice")


class Header(NamedTuple):
    """A table's headings, and where among them the known columns are."""

    headings: Sequence[str]
    located: Sequence[tuple[str, int]]
    columns: Columns

    def row(self, cells: Sequence[Any], place: str, line: int) -> Row:
        """The row with these cells, of any type. Of several spellings of a column, the first filled counts.

        Nested data in a column of lists is passed over, since APIs use names such as `location` for other things.
        """
        row, unused = Row({}, place, line), set()
        for column, index in self.located:
            text = cell_text(cells[index]) if index < len(cells) else ""
            if column in self.columns.lists:
                row[column] = "\n".join([*row[column].splitlines(), *split_list(text or "")])
                if text is None:
                    unused.add(index)
            elif text is None:
                raise InputError(f"{place}: {self.headings[index]} holds nested JSON, where text is expected")
            elif row[column] and column in self.columns.joined:
                row[column] = f"{row[column]}\n{text}".strip()
            elif row[column] or (column in self.columns.numbers and self._is_other_thing(column, index, text)):
                unused.add(index)
            else:
                row[column] = text
        row.headings, row.cells = self.headings, cells
        row.used = [entry for entry in self.located if entry[1] not in unused] if unused else self.located
        return row

    def _is_other_thing(self, column: str, index: int, text: str) -> bool:
        is_meant = column in self.columns.chosen or header_key(self.headings[index]) == column
        return not is_meant and not text.lstrip("+-−")[:1].isdigit()


@lru_cache(maxsize=1024)
def header_key(heading: str) -> str:
    """A heading without case, spaces and punctuation.

    >>> header_key(" Page ID"), header_key("page_id")
    ('pageid', 'pageid')
    """
    return "".join(filter(str.isalnum, heading.casefold()))
