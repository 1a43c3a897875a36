"""Which files a result gives, and their bytes."""

from collections.abc import Callable, Collection
from os import PathLike
from pathlib import Path

import msgspec

from graphweps.errors import InputError
from graphweps.findings import Person
from graphweps.people.ids import Roster
from graphweps.report import report_html
from graphweps.result import Result
from graphweps.saved_graph import GRAPH_FILE, Stored, graph_json, read_graph_name, read_stored
from graphweps.signatures import CLUSTER_COLUMNS, CONFLICT_COLUMNS, PEOPLE_COLUMNS
from graphweps.writers.files import write_file, write_files
from graphweps.writers.graphml import graphml
from graphweps.writers.rows import cluster_rows, conflict_rows
from graphweps.writers.tables import table_bytes
from graphweps.writers.weps import weps_xml

PEOPLE_FILE = "people.csv"
CLUSTERS_FILE = "clusters.csv"
ROSTER_FILE = "roster.json"
DECISIONS_FILE = "decisions.csv"

FILES = {"graph": GRAPH_FILE, "graphml": "graph.graphml", "report": "report.html"}
"""The outputs that go into a name's own folder."""
OUTPUTS = ("people", *FILES)

_WRITERS: dict[str, Callable[[Result], bytes]] = {"graph": graph_json, "graphml": graphml, "report": report_html}
_ROSTER_FORMAT = "graphweps-roster"
_ROSTER_VERSION = 1


class StoredRoster(Stored, kw_only=True):
    """roster.json, which keeps person ids and lets a batch resume whichever outputs it writes."""

    fingerprint: str
    """A hash of all that the name's files were made from."""
    roster: Roster


def render(result: Result, outputs: Collection[str], fingerprint: str = "") -> dict[str, bytes]:
    """The files of a name's folder. The roster comes last, so that it vouches only for files that were written."""
    files = {file: _WRITERS[output](result) for output, file in FILES.items() if output in outputs}
    if result.clustered:
        stored = StoredRoster(
            format=_ROSTER_FORMAT, format_version=_ROSTER_VERSION, fingerprint=fingerprint, roster=Roster.of(result)
        )
        files[ROSTER_FILE] = msgspec.json.encode(stored) + b"\n"
    return files


def read_roster(path: Path) -> StoredRoster:
    return read_stored(path, StoredRoster, _ROSTER_FORMAT, _ROSTER_VERSION)


def write_clusters(result: Result, folder: Path) -> None:
    """The files for nodes that came from an edge list."""
    graph = folder / GRAPH_FILE
    of_a_name = (folder / ROSTER_FILE).exists() or (graph.exists() and read_graph_name(graph))
    if of_a_name or (folder / PEOPLE_FILE).exists() or any(folder.glob(f"*/{ROSTER_FILE}")):
        raise InputError(f"{folder}: it holds the results of a name. Give an edge list an --out folder of its own.")
    write_files(
        {
            folder / CLUSTERS_FILE: table_bytes(CLUSTER_COLUMNS, cluster_rows(result)),
            folder / "conflicts.csv": table_bytes(CONFLICT_COLUMNS, conflict_rows(result)),
            graph: graph_json(result),
        }
    )


def export(
    result: Result, path: str | PathLike[str], *, person: str | Person | None = None, all_edges: bool = False
) -> None:
    """Write a result, or one person of it, as `.graphml`, `.html`, `.csv` or WePS `.xml`.

    `all_edges` adds the constraints that do not bind to GraphML. A file that graphweps did not write is never replaced.
    """
    if not isinstance(result, Result):
        raise InputError("export takes a Result. For a Clustering, use its `clusters`, `labels` and `constraints`.")
    path = Path(path)
    only = None if person is None else result.person(person)
    writers: dict[str, Callable[[], bytes]] = {
        ".graphml": lambda: graphml(result, only, all_edges=all_edges),
        ".html": lambda: report_html(result, only),
        ".csv": lambda: _table(result, only),
        ".xml": lambda: weps_xml(result, only),
    }
    if (suffix := path.suffix.lower()) not in writers:
        raise InputError(f"{path}: the suffix chooses the format, and must be one of {', '.join(writers)}")
    if suffix != ".graphml":
        result.require_people()
    if suffix == ".html" and not result.name:
        raise InputError(f"{path}: a report needs pages, and these nodes came from an edge list. Export .graphml.")
    write_file(path, writers[suffix]())


def _table(result: Result, only: Person | None) -> bytes:
    if not result.name:
        rows = (row for row in cluster_rows(result) if not only or row[1] == only.id)
        return b"".join(table_bytes(CLUSTER_COLUMNS, rows))
    rows = (row for row in Roster.of(result).rows() if not only or row[2] == only.id)
    return b"".join(table_bytes(PEOPLE_COLUMNS, rows))
