"""Attribute values from a table, or from the files of WePS-1 and WePS-2."""

import re
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path

from graphweps.attributes.catalogue import BY_HEADER, traits
from graphweps.errors import InputError, warn
from graphweps.formats.reading import reading, visible_files
from graphweps.formats.tables.name_column import rows_by_name
from graphweps.formats.tables.rows import Columns, Row, header_key
from graphweps.formats.tables.table import read_table
from graphweps.formats.weps_ids import is_rank, weps_id, weps_name
from graphweps.pages.page import Value
from graphweps.text.escaping import listed
from graphweps.text.plain import composed

COLUMNS = Columns(
    ("page", "attribute", "value"),
    ("name", "confidence", "passage"),
    {"page": ("page_id", "id", "doc_id", "rank"), "attribute": ("field", "property"), "name": ("query",)},
)
_EXPONENT = re.compile(r"\d[.,]\d+E\+\d\d")
_DAY_COUNT = re.compile(r"\d{5}")
_ATTRIBUTE_FOLDERS = ("attributes", "AE")
# The annotators saved some files as cp932, which shows in no more than a curly quote.
_WEPS_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "cp932")


def read_values(path: str | PathLike[str]) -> dict[str, dict[str, list[Value]]]:
    """The values by name and page, from a table, a WePS attribute file, a folder of those, or a corpus.

    The name is empty for a table without that column.
    """
    path = Path(path)
    if not path.is_dir() and not _is_weps_file(path):
        return values_of_rows(read_table(path, COLUMNS.required, COLUMNS.optional, COLUMNS.spellings))
    files = _attribute_files(path)
    if not files:
        raise InputError(f"{path}: there are no WePS attribute files (NAME.txt) in it")
    return {weps_name(file.stem): _read_weps_values(file) for file in files}


def read_unscored(path: str | PathLike[str]) -> dict[str, set[str]]:
    """By name, the pages that WePS attribute scoring skips: those excluded for any reason but having no value.

    `path` is what `read_values` takes. The lists are looked for where the corpora keep them, and a table has none.
    """
    unscored: dict[str, set[str]] = {}
    for file in _attribute_files(Path(path)):
        for exclusions in (
            file.parent / "excluded fileID" / file.name,
            file.parent.parent / "NO" / f"NO_{file.name}",
            file.parent / f"NO_{file.name}",
        ):
            if exclusions.is_file():
                unscored[weps_name(file.stem)] = {
                    page for page, cells in _weps_rows(exclusions) if not header_key(cells[0]).startswith("novalue")
                }
    return unscored


def attribute_name(label: str) -> str:
    """An attribute as graphweps spells it.

    >>> tuple(map(attribute_name, ["Date of birth", "othername", "Web site", "Staff number"]))
    ('date_of_birth', 'other_name', 'website', 'staff_number')
    """
    return BY_HEADER.get(header_key(label)) or "_".join(label.lower().split())


def values_of_rows(rows: Iterable[Row]) -> dict[str, dict[str, list[Value]]]:
    """The values by name and page, from rows with the `COLUMNS`."""
    values: dict[str, dict[str, list[Value]]] = {}
    mangled: list[tuple[str, str]] = []
    for name, own in rows_by_name(rows).items():
        pages = values[name] = {}
        for row in (row for row in own if row["value"]):
            attribute, text = attribute_name(row.filled("attribute")), composed(row["value"])
            value = Value(attribute, text, _confidence(row), row["passage"])
            if is_mangled(value):
                mangled.append((row.place, text))
            else:
                pages.setdefault(composed(row.filled("page")), []).append(value)
    warn_mangled(mangled)
    return values


def is_mangled(value: Value) -> bool:
    """Whether a long number has lost its digits to an exponent, or a date shows as a count of days."""
    day_count = traits(value.attribute).matcher == "date" and _DAY_COUNT.fullmatch(value.text)
    return bool(day_count or _EXPONENT.fullmatch(value.text))


def warn_mangled(mangled: list[tuple[str, str]]) -> None:
    """Name the values that were left out, each given with its place."""
    if mangled:
        warn(
            f"{mangled[0][0]}: values that a spreadsheet has turned into numbers were left out: "
            f"{listed([text[:40] for _, text in mangled])}. Format the column as text, and enter them again."
        )


def _confidence(row: Row) -> float:
    confidence = row.number("confidence") if row["confidence"] else 1.0
    if not 0 <= confidence <= 1:
        raise InputError(f"{row.place}: confidence is {row['confidence']}, which is not between 0 and 1")
    return confidence


def _attribute_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    folder = next((path / name for name in _ATTRIBUTE_FOLDERS if (path / name).is_dir()), path)
    return [file for file in visible_files(folder, ".txt") if not file.name.startswith("NO_")]


def _is_weps_file(path: Path) -> bool:
    """A spreadsheet saved as text has the same suffix, but starts with a header instead of a rank."""
    return path.suffix.lower() == ".txt" and is_rank(_weps_text(path).lstrip().partition("\t")[0].strip() or "0")


def _read_weps_values(path: Path) -> dict[str, list[Value]]:
    values: dict[str, list[Value]] = {}
    for page, (attribute, *texts) in _weps_rows(path):
        for text in filter(None, map(_unquoted, texts)):
            values.setdefault(page, []).append(Value(attribute_name(attribute), text))
    return values


def _weps_rows(path: Path) -> Iterator[tuple[str, list[str]]]:
    """Each page id with the cells after it. A line that does not start with a rank continues the one before."""
    rows: list[tuple[str, list[str]]] = []
    for number, line in enumerate(_weps_text(path).split("\n"), 1):
        rank, tab, rest = line.partition("\t")
        if tab and is_rank(rank.strip()):
            rows.append((weps_id(rank), [rest]))
        elif line.strip() and not rows:
            raise InputError(f"{path}, line {number}: expected a rank, a tab and an attribute")
        elif line.strip():
            rows[-1][1].append(line)
    return ((page, [cell.strip() for cell in " ".join(lines).split("\t")]) for page, lines in rows)


def _weps_text(path: Path) -> str:
    import chardet

    with reading(path):
        found = chardet.detect(path.read_bytes(), include_encodings=_WEPS_ENCODINGS, no_match_encoding="cp932")
        return path.read_text(encoding=found["encoding"] or "utf-8", errors="replace")


def _unquoted(cell: str) -> str:
    """A cell without the quotes that a spreadsheet put around it."""
    return cell[1:-1].strip() if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell
