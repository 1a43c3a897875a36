"""`rows.csv` as it lies in an output folder, kept in step with the people."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path

from graphweps.errors import InputError, warn
from graphweps.formats.reading import reading
from graphweps.formats.tables.delimited import LONGEST_CELL
from graphweps.formats.tables.writing import write_table
from graphweps.people.records import Person
from graphweps.people.rows import ANSWER_COLUMNS, ROW_COLUMNS, answers
from graphweps.text.escaping import from_csv_cell

ROWS_FILE = "rows.csv"


def update_rows(path: Path, people: Mapping[str, Sequence[Person]]) -> None:
    """Give the rows their people of today, by name. A file that was saved again in another form is left alone."""
    try:
        if not path.is_file() or (header := next(_records(path), []))[: len(ROW_COLUMNS)] != list(ROW_COLUMNS):
            return
        name, page = ROW_COLUMNS.index("gathered_name"), ROW_COLUMNS.index("page")
        keys = [(cells[name], cells[page]) for cells in islice(_records(path), 1, None)]
    except (UnicodeError, csv.Error, InputError):
        warn(f"{path}: it cannot be read as graphweps wrote it, so it was not brought up to date.")
        return
    found = answers(keys, {own: people.get(own, ()) for own, _ in keys})
    rows = zip(islice(_records(path), 1, None), found, strict=True)
    write_table(path, header, ((*answer, *cells[len(ANSWER_COLUMNS) :]) for cells, answer in rows))


def _records(path: Path) -> Iterator[list[str]]:
    csv.field_size_limit(LONGEST_CELL)
    with reading(path), path.open(encoding="utf-8-sig", newline="") as file:
        for cells in filter(None, csv.reader(file)):
            yield [*map(from_csv_cell, cells), *[""] * (len(ROW_COLUMNS) - len(cells))]
