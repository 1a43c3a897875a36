"""CSV that spreadsheets open correctly and never run."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from graphweps.formats.writing import write_file
from graphweps.text.escaping import csv_cell

Row = Sequence[str | float | None]


def write_table(path: Path, columns: Sequence[str], rows: Iterable[Row]) -> None:
    """Write a CSV file atomically."""
    write_file(path, table_bytes(columns, rows))


def table_bytes(columns: Sequence[str], rows: Iterable[Row]) -> Iterator[bytes]:
    """A CSV file in UTF-8, a thousand rows at a time."""
    remaining: Iterator[Row] = chain([columns], rows)
    while batch := list(islice(remaining, 1000)):
        text = io.StringIO()
        csv.writer(text).writerows([csv_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in batch)
        yield text.getvalue().encode(errors="replace")
