"""The one reader of tables: CSV and its relatives, xlsx, Parquet, JSON lines and JSON arrays."""

from collections.abc import Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path

from graphweps.errors import InputError
from graphweps.formats.decoding import file_encoding
from graphweps.formats.tables.delimited import DelimitedTable
from graphweps.formats.tables.json_rows import JsonLines, holds_json_lines, read_json
from graphweps.formats.tables.parquet import read_parquet
from graphweps.formats.tables.rows import Columns, Row
from graphweps.formats.tables.workbook import read_workbook
from graphweps.settings import Limits

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".parquet", *JSON_SUFFIXES)

StreamedTable = DelimitedTable | JsonLines
"""A table that stays on disk, and can be read again from any row."""


def read_table(
    path: str | PathLike[str],
    required: Sequence[str] = (),
    optional: Sequence[str] = (),
    spellings: Mapping[str, Sequence[str]] | None = None,
) -> Iterator[Row]:
    """The rows of a table that are not empty, keyed by the columns asked for. Other columns are ignored.

    Headings match whatever their case, spaces and punctuation, and `spellings` gives a column's other names. Cells
    stay text. Raises `InputError`, with the file and the line, for a missing column or a malformed row.
    """
    return iter(open_table(Path(path), Columns(required, optional, spellings or {}), Limits()))


def open_table(path: Path, columns: Columns, limits: Limits) -> StreamedTable | list[Row]:
    """A table in the format that its suffix names. Any other suffix is taken for delimited text."""
    suffix = path.suffix.lower()
    if suffix in (".xls", ".ods", ".numbers"):
        raise InputError(f"{path}: save the table as .xlsx or CSV")
    if suffix == ".xlsx":
        return read_workbook(path, columns, limits)
    if suffix == ".parquet":
        return read_parquet(path, columns, limits)
    encoding = file_encoding(path)
    if suffix not in JSON_SUFFIXES:
        return DelimitedTable.open(path, encoding, columns)
    if holds_json_lines(path, encoding):
        return JsonLines(path, encoding, columns)
    return read_json(path, encoding, columns)
