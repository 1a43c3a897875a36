"""Rows from an Excel workbook."""

import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from datetime import date, datetime, time
from pathlib import Path
from typing import Any, BinaryIO

from graphweps.errors import InputError, warn
from graphweps.formats.reading import BYTES_PER_CELL, check_expansion, over_limit, reading
from graphweps.formats.tables.rows import HEADER_SEARCH_ROWS, Columns, Row
from graphweps.settings import Limits
from graphweps.text.escaping import from_csv_cell, listed

_LAST_ROW = 1_048_576
_Record = tuple[int, dict[int, str]]
"""A row's number, and its filled cells by index."""


def read_workbook(path: Path, columns: Columns, limits: Limits) -> list[Row]:
    """The rows of every sheet whose header names as many of the columns as the best one does."""
    with reading(path), path.open("rb") as file:
        try:
            sheets = _read_sheets(file, path.stat().st_size, limits)
        except InputError as error:
            raise InputError(f"{path}: {error}") from error
        except Exception as error:  # A damaged workbook raises whatever zipfile, the XML parser or openpyxl meets.
            raise InputError(f"{path}: not a readable .xlsx workbook ({error})") from error
    if not sheets:
        raise InputError(f"{path}: the workbook is empty")
    headers = {
        title: max(records[:HEADER_SEARCH_ROWS], key=lambda record: columns.fit(_cells(record)))
        for title, records in sheets.items()
    }
    fits = {title: columns.fit(_cells(header)) for title, header in headers.items()}
    best = max(fits.values())
    rows = [
        row
        for title in sheets
        if fits[title] == best
        for row in _rows(sheets[title], headers[title], columns, f"{path}, sheet {title!r}")
    ]
    if others := [repr(title) for title in sheets if fits[title] != best]:
        warn(f"{path}: sheets with other columns were not read: {listed(others)}")
    return rows


def _read_sheets(file: BinaryIO, size: int, limits: Limits) -> dict[str, list[_Record]]:
    import openpyxl

    with zipfile.ZipFile(file) as archive:
        check_expansion(archive, size, limits)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # They are about styles and extensions, which are not read.
        with closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book:
            return _records(book.worksheets, limits)


def _records(sheets: Iterable[Any], limits: Limits) -> dict[str, list[_Record]]:
    """By sheet. A few bytes can stand for a row of empty cells or repeat a long text, so both count as unpacked."""
    records: dict[str, list[_Record]] = {}
    unpacked = 0
    for sheet in sheets:
        sheet.reset_dimensions()
        for number, cells in enumerate(sheet.iter_rows(max_row=_LAST_ROW), 1):
            texts = ((index, _text(cell)) for index, cell in enumerate(cells) if cell.value is not None)
            if filled := {index: text for index, text in texts if text}:
                records.setdefault(sheet.title, []).append((number, filled))
            unpacked += BYTES_PER_CELL * max(len(cells), 1) + sum(map(len, filled.values()))
            if unpacked > limits.archive_bytes:
                raise InputError(f"its cells unpack to {over_limit(limits, 'archive_bytes', 'bytes')}")
    return records


def _rows(records: list[_Record], header: _Record, columns: Columns, sheet: str) -> Iterator[Row]:
    columns.check(_cells(header), f"{sheet}, row {header[0]}")
    reader = columns.header(_cells(header))
    for record in records:
        if record[0] > header[0] and record[1] != header[1]:
            yield reader.row(_cells(record), f"{sheet}, row {record[0]}", record[0])


def _cells(record: _Record) -> list[str]:
    return [record[1].get(index, "") for index in range(max(record[1]) + 1)]


def _text(cell: Any) -> str:
    """A cell as the sheet shows it, but with dates in ISO form and numbers at full precision."""
    value, shown = cell.value, cell.number_format.lower()
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, datetime) and value.time() == time.min:
        value = value.date()
    if isinstance(value, date):
        # Typing "March 1975" stores the first of the month, under a format that shows no day.
        return value.isoformat() if "d" in shown else value.isoformat()[: 7 if "m" in shown else 4]
    if isinstance(value, int) or (isinstance(value, float) and value.is_integer()):
        return str(int(value)).zfill(len(shown) if set(shown) == {"0"} else 0)
    return from_csv_cell(_unescaped(str(value)).strip())


def _unescaped(text: str) -> str:
    """Excel writes a control code as `_x000D_`, and openpyxl leaves it so."""
    if "_x" not in text:
        return text
    from openpyxl.utils.escape import unescape

    return unescape(text).replace("\r\n", "\n").replace("\r", "\n")
