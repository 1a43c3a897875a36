"""Rows from a Parquet file."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from graphweps.errors import InputError
from graphweps.formats.reading import BYTES_PER_CELL, Unpacking, over_limit, reading
from graphweps.formats.tables.rows import Columns, Row
from graphweps.settings import Limits

_BATCH_BYTES = 200_000_000


def read_parquet(path: Path, columns: Columns, limits: Limits) -> list[Row]:
    """All rows that are not empty."""
    from pyarrow import ArrowException, parquet

    with reading(path), path.open("rb") as file:
        try:
            table = parquet.ParquetFile(file)
            records = list(_records(table, Unpacking(path.stat().st_size, limits), limits))
        except InputError as error:
            raise InputError(f"{path}: {error}") from error
        except (ArrowException, OSError, ValueError, OverflowError) as error:
            raise InputError(f"{path}: not a readable Parquet file ({error})") from error
    columns.check(table.schema_arrow.names, str(path))
    header = columns.header(table.schema_arrow.names)
    rows = (header.row(cells, f"{path}, row {number}", number) for number, cells in enumerate(records, 1))
    return [row for row in rows if any(row.values())]


def _records(table: Any, unpacking: Unpacking, limits: Limits) -> Iterator[tuple[Any, ...]]:
    """A few bytes can stand for millions of rows or repeat a long text, so the batches are small and counted."""
    groups = [table.metadata.row_group(number) for number in range(table.num_row_groups)]
    chunks = [group.column(number) for group in groups for number in range(group.num_columns)]
    if BYTES_PER_CELL * sum(chunk.num_values for chunk in chunks) > limits.archive_bytes:
        raise InputError(f"its cells unpack to {over_limit(limits, 'archive_bytes', 'bytes')}")
    largest = max((chunk.total_uncompressed_size for chunk in chunks), default=0)
    unpacking.check(largest)
    for batch in table.iter_batches(batch_size=min(max(_BATCH_BYTES // (largest + 1), 1), 1024), use_threads=False):
        plain = [column.dictionary_decode() if hasattr(column, "dictionary") else column for column in batch.columns]
        unpacking.add(sum(column.nbytes for column in plain))
        yield from zip(*(column.to_pylist() for column in plain), strict=True)
