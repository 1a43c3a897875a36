"""Which files a result gives, and their bytes."""

import zlib
from collections.abc import Callable, Collection, Mapping

from graphweps.formats.graph_json import GRAPH_FILE, graph_json
from graphweps.formats.graphml.writing import graphml
from graphweps.formats.page_store import PAGES_FILE
from graphweps.formats.roster_json import ROSTER_FILE as ROSTER_FILE
from graphweps.formats.roster_json import StoredRoster, roster_json
from graphweps.people.changes import FIRST_RUN, Changes
from graphweps.people.ids import Roster
from graphweps.people.records import BuiltGraph, Record
from graphweps.report import report_html

PEOPLE_FILE = "people.csv"
CLUSTERS_FILE = "clusters.csv"

FILES = {"pages": PAGES_FILE, "graph": GRAPH_FILE, "graphml": "graph.graphml", "report": "report.html"}
"""The outputs that go into a name's own folder."""
OUTPUTS = ("people", *FILES)
VIEWS = ("graphml", "report")
"""The outputs that graphweps never reads back."""

_WRITERS: dict[str, Callable[[Record], bytes]] = {"graph": graph_json, "graphml": graphml, "report": report_html}


def render(record: Record, outputs: Collection[str]) -> dict[str, bytes]:
    """The content of each of these outputs that follows from the record alone, by file name."""
    return {FILES[output]: writer(record) for output, writer in _WRITERS.items() if output in outputs}


def with_roster(
    files: Mapping[str, bytes],
    record: Record,
    changes: Changes,
    *,
    new_pages: tuple[str, ...] | None = None,
    fingerprint: str = "",
) -> dict[str, bytes]:
    """The files and then roster.json, which comes last so that it vouches only for files that were written."""
    if isinstance(record, BuiltGraph):
        return dict(files)
    if new_pages is None:
        new_pages = () if changes.cause == FIRST_RUN else changes.pages_of("new", "changed")
    stored = StoredRoster(
        fingerprint=fingerprint,
        checksums={file: zlib.crc32(content) for file, content in files.items()} if fingerprint else {},
        roster=Roster.of(record),
        changes=changes,
        new_pages=new_pages,
    )
    return {**files, ROSTER_FILE: roster_json(stored)}
