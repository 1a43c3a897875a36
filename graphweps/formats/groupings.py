"""Pages grouped into people, as a result or as gold: from a table or from WePS XML."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from xml.etree.ElementTree import Element

from graphweps.errors import InputError, warn
from graphweps.formats.reading import read_xml, visible_files
from graphweps.formats.tables.cells import MISSING
from graphweps.formats.tables.name_column import rows_by_name
from graphweps.formats.tables.rows import Columns, Row
from graphweps.formats.tables.table import read_table
from graphweps.formats.weps_ids import weps_id, weps_name
from graphweps.text.names import name_key
from graphweps.text.plain import composed

Grouping = dict[str, set[str]]
"""The page ids of each person."""

COLUMNS = Columns(
    ("page", "person"),
    ("name",),
    {
        "page": ("page_id", "id", "doc_id", "node"),
        "person": ("person_id", "cluster", "cluster_id", "entity", "label"),
        "name": ("query",),
    },
)
_GOLD_FOLDERS = ("truth_files/official_annotation", "official_annotation", "truth_files", "gold_standard")


def read_groupings(path: str | PathLike[str]) -> dict[str, Grouping]:
    """The people of each name, from an output folder, a table, a WePS XML file, a folder of those, or a corpus.

    Discarded pages and rows without a person are left out. The name is empty for a table without that column.
    """
    path = Path(path)
    if not path.is_dir():
        return dict([_read_clustering(path)]) if path.suffix.lower() == ".xml" else _read_people(path)
    for table in (path / "people.csv", path / "clusters.csv"):
        if table.is_file():
            return _read_people(table)
    return _read_clusterings(next((path / name for name in _GOLD_FOLDERS if (path / name).is_dir()), path))


def _read_people(path: Path) -> dict[str, Grouping]:
    if not (groupings := groupings_of(read_table(path, COLUMNS.required, COLUMNS.optional, COLUMNS.spellings))):
        raise InputError(f"{path}: the table has no rows")
    return groupings


def groupings_of(rows: Iterable[Row]) -> dict[str, Grouping]:
    """The people of each name, from rows with the `COLUMNS`."""
    return {name: _people(own) for name, own in rows_by_name(rows).items()}


def _people(rows: Iterable[Row]) -> Grouping:
    """Labels that differ only in case or in how their accents are stored are one person, under the first of them."""
    people: Grouping = {}
    labels: dict[str, str] = {}
    seen = set()
    for row in rows:
        if not (label := composed(row["person"])):
            continue
        person = labels.setdefault(label.casefold(), label)
        people.setdefault(person, set()).add(composed(row.filled("page")))
        if label not in seen and label != person:
            warn(f"{row.place}: {label!r} is taken for the same person as {person!r}.")
        elif label not in seen and label.lower() in MISSING:
            warn(f"{row.place}: {label!r} is taken for a person's id. For a page about nobody, leave the cell empty.")
        seen.add(label)
    return people


def _read_clusterings(folder: Path) -> dict[str, Grouping]:
    groupings: dict[str, Grouping] = {}
    files: dict[str, Path] = {}
    for file in visible_files(folder, ".xml"):
        name, people = _read_clustering(file)
        if (other := files.setdefault(name_key(name), file)) != file:
            raise InputError(f"{folder}: {other.name} and {file.name} are both about {name}")
        groupings[name] = people
    if not groupings:
        raise InputError(f"{folder}: there is neither a people.csv nor WePS XML in it")
    return groupings


def _read_clustering(path: Path) -> tuple[str, Grouping]:
    root = read_xml(path)
    if root.tag != "clustering":
        raise InputError(f"{path}: not a WePS clustering: its root element is <{root.tag}>, not <clustering>")
    discarded = {page for element in root.findall("discarded") for page in _pages(element, path)}
    people: Grouping = {}
    for number, entity in enumerate(root.findall("entity"), 1):
        if pages := _pages(entity, path) - discarded:
            people.setdefault(entity.get("id", f"entity {number}"), set()).update(pages)
    return weps_name(root.get("searchString") or root.get("name") or path.stem), people


def _pages(element: Element, path: Path) -> set[str]:
    """graphweps repeats each id under `page`, where leading zeros count."""
    pages = {doc.get("page") or weps_id(doc.get("rank", "")) for doc in element.findall("doc")}
    if "" in pages:
        raise InputError(f"{path}: a doc element has no rank")
    return pages
