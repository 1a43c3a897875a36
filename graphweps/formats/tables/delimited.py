"""CSV, TSV, Markdown tables and their relatives, read a row at a time."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import Self, TextIO

from graphweps.errors import InputError
from graphweps.formats.reading import reading
from graphweps.formats.tables.rows import HEADER_SEARCH_ROWS, START, Bookmark, Columns, Row
from graphweps.text.escaping import from_csv_cell

_DELIMITERS = ",;\t|"
LONGEST_CELL = 2**31 - 1
_CODE_FENCE = re.compile(r"```\w*")
"""What stands around a table that was copied from a chat or from Markdown."""
_RULE_CELL = re.compile(r":?-+:?")
_MARKDOWN_BAR = re.compile(r"(?<!\\)\|")
_MARKDOWN_URL = re.compile(r"\[[^\[\]]*\]\((https?://\S+)\)|<(https?://\S+)>")


@dataclass(frozen=True)
class DelimitedTable:
    """A file of delimited text whose header has been found."""

    path: Path
    encoding: str
    delimiter: str
    header: Sequence[str]
    header_line: int
    columns: Columns
    markdown: bool = False

    @classmethod
    def open(cls, path: Path, encoding: str, columns: Columns) -> Self:
        """Find the header: the early row that, under one of the delimiters, names the most known columns."""
        candidates = []
        for delimiter in _DELIMITERS:
            records = islice(cls(path, encoding, delimiter, (), 0, columns)._records(START), HEADER_SEARCH_ROWS)
            if best := max(records, key=lambda record: columns.fit(record[1]), default=None):
                candidates.append(cls(path, encoding, delimiter, best[1], best[0].line, columns))
        if not candidates:
            raise InputError(f"{path}: the file is empty")
        table = max(candidates, key=lambda table: (columns.fit(table.header), -table.header_line, len(table.header)))
        columns.check(table.header, f"{path}, line {table.header_line}")
        if table.delimiter != "|":
            return table
        after = next((cells for mark, cells in table._records(START) if mark.line > table.header_line), [])
        return replace(table, markdown=_is_rule(after))

    def __iter__(self) -> Iterator[Row]:
        return (row for _, row in self.scan())

    def scan(self, start: Bookmark | None = None) -> Iterator[tuple[Bookmark, Row]]:
        """The rows from `start` on, each with the bookmark that leads back to it."""
        header = self.columns.header(self.header)
        for mark, cells in self._records(start or START):
            if mark.line <= self.header_line or cells == self.header or (self.markdown and _is_rule(cells)):
                continue
            place = f"{self.path}, line {mark.line}"
            if any(cells[len(self.header) :]):
                advice = (
                    "Write | in a cell as \\|"
                    if self.markdown
                    else f"Put a cell that holds {self.delimiter!r} in double quotes"
                )
                raise InputError(f"{place}: {len(cells)} cells under {len(self.header)} headings. {advice}.")
            yield mark, header.row(list(map(from_csv_cell, cells)), place, mark.line)

    def _records(self, mark: Bookmark) -> Iterator[tuple[Bookmark, list[str]]]:
        csv.field_size_limit(LONGEST_CELL)
        with reading(self.path), self.path.open(encoding=self.encoding, errors="replace") as file:
            file.seek(mark.offset)
            while line := file.readline():
                record, lines = self._record(line, file, mark)
                cells = [cell.strip() for cell in record]
                if any(cells) and not (len(cells) == 1 and _CODE_FENCE.fullmatch(cells[0])):
                    yield mark, cells
                mark = Bookmark(file.tell(), mark.line + lines)

    def _record(self, line: str, file: TextIO, mark: Bookmark) -> tuple[list[str], int]:
        """The cells of the record that starts with this line, and how many lines it takes.

        Spreadsheets quote cells between tabs as in CSV, while programs leave quotes as they are. A line is therefore
        split as it stands where quoting would fail, or would swallow cells of rows that are complete without it.
        """
        if self.markdown:
            return _markdown_cells(line), 1
        plain = line.split(self.delimiter)
        if '"' not in line:
            return plain, 1
        may_be_plain = self.delimiter in "\t|"
        lines = [line]
        cells = self._quoted_record(lines, file)
        complete = all(text.count(self.delimiter) + 1 == len(self.header) for text in lines)
        if cells is not None and not (may_be_plain and complete and any(self.delimiter in cell for cell in cells)):
            return cells, len(lines)
        if self.header and not may_be_plain and mark.line > self.header_line:
            raise InputError(
                f"{self.path}, line {mark.line}: a quoted cell does not end properly. "
                "Inside double quotes, write a double quote twice."
            )
        file.seek(mark.offset)
        file.readline()
        return plain, 1

    def _quoted_record(self, lines: list[str], file: TextIO) -> list[str] | None:
        """The record by the rules of CSV, or None if it breaks them. Further lines that it takes join `lines`."""

        def further() -> Iterator[str]:
            while line := file.readline():
                lines.append(line)
                yield line

        try:
            return next(
                csv.reader(chain(lines[:1], further()), delimiter=self.delimiter, skipinitialspace=True, strict=True)
            )
        except csv.Error:
            return None


def _is_rule(cells: Sequence[str]) -> bool:
    """Whether this is the row of dashes under a Markdown table's header."""
    return any(cells) and all(_RULE_CELL.fullmatch(cell) for cell in cells if cell)


def _markdown_cells(line: str) -> list[str]:
    """The cells of a line, with links as their addresses. Prose around the table has none."""
    cells = [cell.strip().replace("\\|", "|").replace("<br>", "\n") for cell in _MARKDOWN_BAR.split(line)]
    cells = [link[1] or link[2] if (link := _MARKDOWN_URL.fullmatch(cell)) else cell for cell in cells]
    return cells if len(cells) > 1 else []
