"""A table's columns, under their several spellings, and its rows."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from graphweps.errors import InputError
from graphweps.safe_text import listed

HEADER_SEARCH_ROWS = 50
MISSING = ("", "-", "na", "n/a", "#n/a", "nan", "null", "none")
"""How people, R, pandas and spreadsheets mark a missing value, in lower case."""


class ColumnError(InputError):
    """A table lacks the columns that were asked for."""


class Bookmark(NamedTuple):
    """Where a row starts in a text file."""

    offset: int
    line: int


START = Bookmark(0, 1)


class Row(dict[str, str]):
    """The cells of one row by column, as trimmed text. A column that the file lacks reads as empty."""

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

    @cached_property
    def _by_key(self) -> dict[str, tuple[int, str]]:
        return {
            header_key(spelling): (preference, column)
            for column in (*self.required, *self.optional)
            for preference, spelling in enumerate((column, *self.spellings.get(column, ())))
        }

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
        keys = [header_key(header[index]) for _, index in located]
        if len(set(keys)) < len(keys):
            raise InputError(f"{place}: the header has the column {Counter(keys).most_common(1)[0][0]} twice")


def pick_cells(located: Iterable[tuple[str, int]], cells: Sequence[str]) -> dict[str, str]:
    """The cells by column. Of several spellings of one column, the first that is filled counts."""
    picked: dict[str, str] = {}
    for column, index in located:
        if not picked.get(column):
            picked[column] = cells[index] if index < len(cells) else ""
    return picked


@lru_cache(maxsize=1024)
def header_key(heading: str) -> str:
    """A heading without case, spaces and punctuation.

    >>> header_key(" Page ID"), header_key("page_id")
    ('pageid', 'pageid')
    """
    return "".join(filter(str.isalnum, heading.casefold()))
