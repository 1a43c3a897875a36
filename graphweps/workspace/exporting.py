"""A result, or one person of it, in the format that a file's suffix names."""

import datetime
from collections.abc import Callable
from os import PathLike
from pathlib import Path

from graphweps.engine.clustering import Clustering
from graphweps.errors import InputError
from graphweps.formats.graphml.writing import graphml
from graphweps.formats.result_rows import cluster_rows
from graphweps.formats.signatures import CLUSTER_COLUMNS
from graphweps.formats.tables.writing import table_bytes
from graphweps.formats.weps_xml import weps_xml
from graphweps.formats.writing import write_file
from graphweps.people.ids import PEOPLE_COLUMNS, Roster
from graphweps.people.records import EdgeClustering, Findings, Person
from graphweps.report import report_html
from graphweps.report.dossier.compiling import compile_dossier
from graphweps.result import Result, record_of

_DOSSIER_SUFFIXES = (".html", ".md", ".json", ".ftm", ".ftm.json", ".ijson", ".jsonl")


def export(
    result: Result | Clustering,
    path: str | PathLike[str],
    *,
    person: str | Person | None = None,
    all_edges: bool = False,
    date: datetime.date | str | None = None,
) -> None:
    """Write a result, or one person of it, as `.graphml`, `.html`, `.csv` or WePS `.xml`.

    For one person, `.html`, `.md`, `.json` and `.ftm.json` (FollowTheMoney) give a dossier. It bears `date`, by
    default today's. `all_edges` adds the constraints that do not bind to GraphML. A file that graphweps did not write
    is never replaced.
    """
    path, record = Path(path), record_of(result)
    only = None if person is None else record.grouped().person(person)
    writers: dict[str, Callable[[], bytes]] = {
        ".graphml": lambda: graphml(record, only, all_edges=all_edges),
        ".html": lambda: report_html(record.findings()),
        ".csv": lambda: _table(record.grouped(), only),
        ".xml": lambda: weps_xml(record.grouped(), only),
    }
    suffix = ".ftm.json" if path.name.lower().endswith(".ftm.json") else path.suffix.lower()
    if only and suffix in _DOSSIER_SUFFIXES:
        write_file(path, _dossier(record.findings(), only, suffix, _day(date)))
    elif suffix in writers:
        write_file(path, writers[suffix]())
    else:
        raise InputError(
            f"{path}: the suffix chooses the format, and must be one of {', '.join(writers)}. "
            "With --person, .md, .json and .ftm.json give a dossier too."
        )


def _dossier(findings: Findings, person: Person, suffix: str, date: datetime.date) -> bytes:
    from graphweps.report.dossier import documents, followthemoney  # Other exports start without their libraries.

    writers = {".html": documents.dossier_html, ".md": documents.dossier_markdown, ".json": documents.dossier_json}
    return writers.get(suffix, followthemoney.dossier_entities)(compile_dossier(findings, person, date))


def _day(date: datetime.date | str | None) -> datetime.date:
    try:
        return datetime.datetime.fromisoformat(str(date or datetime.date.today())).date()
    except ValueError:
        raise InputError(f"the date is {date!r}, which is not a day such as 2026-03-31") from None


def _table(result: Findings | EdgeClustering, only: Person | None) -> bytes:
    if isinstance(result, EdgeClustering):
        rows = (row for row in cluster_rows(result) if not only or row[1] == only.id)
        return b"".join(table_bytes(CLUSTER_COLUMNS, rows))
    rows = (row for row in Roster.of(result).rows() if not only or row[2] == only.id)
    return b"".join(table_bytes(PEOPLE_COLUMNS, rows))
