"""Data frames as tables: their rows, and gold or attribute values in them. pandas itself is never imported."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Protocol, runtime_checkable

from graphweps.errors import InputError, warn
from graphweps.formats import groupings, values
from graphweps.formats.tables.cells import cell_text
from graphweps.formats.tables.rows import Columns, Row
from graphweps.pages.page import Value


@runtime_checkable
class Frame(Protocol):
    """A data frame of pandas, Polars or Arrow."""

    @property
    def columns(self) -> Any: ...

    @property
    def shape(self) -> Any: ...


def as_frame(given: object) -> Any:
    """A pandas `DataFrame` for one, or for a table of Polars or Arrow. None for anything else."""
    if not isinstance(given, Frame):
        return None
    if hasattr(given, "iloc"):
        return given
    return given.to_pandas() if hasattr(given, "to_pandas") else None


def frame_rows(frame: Any, columns: Columns, id_column: str, origin: str) -> list[Row]:
    """A row for each of the frame's. Levels of the index count as columns where they have a name.

    Without a heading for `id_column`, a row's id is its label in the index or, where labels repeat, its position.
    """
    levels = {name: level for level, name in enumerate(frame.index.names) if name is not None and name not in frame}
    headings = [*map(str, frame.columns), *map(str, levels)]
    cells = [frame.iloc[:, index].tolist() for index in range(frame.shape[1])]
    numbered = frame.index.set_names(list(range(frame.index.nlevels)))  # A level's own name may repeat, or be a number.
    cells += [numbered.get_level_values(level).tolist() for level in levels.values()]
    if columns.required or columns.locate(headings):
        replace(columns, required=[column for column in columns.required if column != id_column]).check(
            headings, origin
        )
    header = columns.header(headings)
    labels = frame.index.tolist()
    rows = [
        header.row(record, f"{origin}, row {label!r}", number)
        for number, (label, *record) in enumerate(zip(labels, *cells, strict=True))
    ]
    if id_column not in dict(header.located):
        by_label = frame.index.is_unique and frame.index.nlevels == 1
        for row, label in zip(rows, labels, strict=True):
            row[id_column] = (by_label and cell_text(label)) or str(row.line)
    return rows


def frame_groupings(given: Any) -> dict[str, groupings.Grouping] | None:
    """The people of each name in a frame with a `person` column, or in a series of labels. None for anything else."""
    if hasattr(given, "iloc") and hasattr(given, "to_frame"):
        given = given.to_frame("person")
    if (frame := as_frame(given)) is None:
        return None
    if "person_found" in frame.columns:
        warn("The frame's own column 'person' is scored. For the people that were found, give frame['person_found'].")
    if not (found := groupings.groupings_of(frame_rows(frame, groupings.COLUMNS, "page", "The frame"))):
        raise InputError("The frame has no rows.")
    return found


def frame_values(frame: Any) -> dict[str, dict[str, list[Value]]]:
    """The values by name and page: of a frame with a row for each value, or with a column for each attribute."""
    headings = list(map(str, frame.columns))
    if {"attribute", "value"} <= dict(values.COLUMNS.locate(headings)).keys():
        return values.values_of_rows(frame_rows(frame, values.COLUMNS, "page", "The frame of values"))
    keys = Columns(optional=("page", "name"), spellings={"page": ("page_id", "id", "doc_id")})
    taken = {index for _, index in keys.locate(headings)}
    attributes = [heading for index, heading in enumerate(headings) if index not in taken]
    wide = replace(keys, optional=(*keys.optional, *attributes), lists=attributes)
    return values.values_of_rows(_melted(frame_rows(frame, wide, "page", "The frame of values"), attributes))


def _melted(rows: list[Row], attributes: list[str]) -> Iterator[Row]:
    for row in rows:
        for attribute in attributes:
            for text in row[attribute].splitlines() or [""]:
                cells = {"name": row["name"], "page": row["page"], "attribute": attribute, "value": text}
                yield Row(cells, row.place, row.line)
