"""`rows.csv`: the table that a run was given, with the person of each row."""

import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path

from graphweps.errors import GraphwepsWarning, InputError, warn
from graphweps.formats.rows_csv import ROWS_FILE
from graphweps.formats.tables.cells import cell_text
from graphweps.formats.tables.table import open_table
from graphweps.formats.tables.writing import Row, write_table
from graphweps.people.rows import ROW_COLUMNS, answers
from graphweps.sources.frames import page_keys
from graphweps.sources.page_rows import ColumnChoices, page_columns
from graphweps.sources.source import Source
from graphweps.workspace.folder import OutputFolder


def write_rows(path: Path, columns: ColumnChoices | None, sources: Sequence[Source], out: Path) -> Path | None:
    """Write the rows of these names, each after its person, label, confidence, page id and name.

    `sources` were opened from `path` with these `columns`, and `out` holds their people. Nothing is written if `path`
    is not a table, or if a file of somebody else's is in the way.
    """
    if path.is_dir() or not sources[0].notes:
        return None
    output = OutputFolder(out)
    rosters = [output.folder_of(source.name).roster() for source in sources]
    people = {roster.name: roster.people for roster in rosters if roster}
    names = {
        label: roster.name if roster else source.name
        for source, roster in zip(sources, rosters, strict=True)
        for label in source.labels
    }
    try:
        with warnings.catch_warnings(action="ignore", category=GraphwepsWarning):  # The run has given them.
            table = open_table(path, page_columns(columns), sources[0].limits)
            keys = page_keys(table, names)
            headings = list(dict.fromkeys(heading for row in table for heading in row.headings if heading))

            def rows() -> Iterator[Row]:
                for row, key, answer in zip(table, keys, answers(keys, people), strict=True):
                    if key:
                        cells = dict(zip(row.headings, row.cells, strict=False))
                        yield (*answer, key[1], key[0], *(_text(cells.get(heading)) for heading in headings))

            own = [f"{heading}_given" if heading in ROW_COLUMNS else heading for heading in headings]
            write_table(out / ROWS_FILE, (*ROW_COLUMNS, *own), rows())
    except InputError as error:
        warn(str(error))
        return None
    return out / ROWS_FILE


def _text(cell: object) -> str:
    return str(cell) if (text := cell_text(cell)) is None else text
