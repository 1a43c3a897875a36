"""CSV, TSV and their relatives, read a row at a time."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Self

from graphweps.errors import InputError
from graphweps.readers.files import reading
from graphweps.readers.rows import HEADER_SEARCH_ROWS, START, Bookmark, Columns, Row, pick_cells
from graphweps.safe_text import from_csv_cell

_DELIMITERS = ",;\t|"
_LONGEST_CELL = 2**31 - 1
_CODE_FENCE = re.compile(r"```\w*")
"""What stands around a table that was copied from a chat or from Markdown."""


@dataclass(frozen=True)
class DelimitedTable:
    """A file of delimited text whose header has been found."""

    path: Path
    encoding: str
    delimiter: str
    header: Sequence[str]
    header_line: int
    columns: Columns

    @classmethod
    def open(cls, path: Path, encoding: str, columns: Columns) -> Self:
        """Find the header: the early row that, under one of the delimiters, names the most known columns."""
        candidates = []
        for delimiter in _DELIMITERS:
            records = islice(_records(path, encoding, delimiter, START, strict=False), HEADER_SEARCH_ROWS)
            if best := max(records, key=lambda record: columns.fit(record[1]), default=None):
                candidates.append(cls(path, encoding, delimiter, best[1], best[0].line, columns))
        if not candidates:
            raise InputError(f"{path}: the file is empty")
        table = max(candidates, key=lambda table: (columns.fit(table.header), -table.header_line, len(table.header)))
        columns.check(table.header, f"{path}, line {table.header_line}")
        return table

    def __iter__(self) -> Iterator[Row]:
        return (row for _, row in self.scan())

    def scan(self, start: Bookmark = START) -> Iterator[tuple[Bookmark, Row]]:
        """The rows from `start` on, each with the bookmark that leads back to it."""
        located = self.columns.locate(self.header)
        for mark, cells in _records(self.path, self.encoding, self.delimiter, start, strict=True):
            if mark.line <= self.header_line or cells == self.header:
                continue
            place = f"{self.path}, line {mark.line}"
            if any(cells[len(self.header) :]):
                raise InputError(
                    f"{place}: {len(cells)} cells under {len(self.header)} headings. "
                    f"Put a cell that holds {self.delimiter!r} in double quotes."
                )
            picked = {column: from_csv_cell(cell) for column, cell in pick_cells(located, cells).items()}
            yield mark, Row(picked, place, mark.line)


def _records(
    path: Path, encoding: str, delimiter: str, start: Bookmark, *, strict: bool
) -> Iterator[tuple[Bookmark, list[str]]]:
    csv.field_size_limit(_LONGEST_CELL)
    with reading(path), path.open(encoding=encoding, errors="replace") as file:
        file.seek(start.offset)
        reader = csv.reader(iter(file.readline, ""), delimiter=delimiter, skipinitialspace=True, strict=strict)
        mark = start
        try:
            for record in reader:
                cells = [cell.strip() for cell in record]
                if any(cells) and not (len(cells) == 1 and _CODE_FENCE.fullmatch(cells[0])):
                    yield mark, cells
                mark = Bookmark(file.tell(), start.line + reader.line_num)
        except csv.Error as error:
            raise InputError(
                f"{path}, line {mark.line}: a quoted cell does not end properly ({error}). "
                "Inside double quotes, write a double quote twice."
            ) from error
