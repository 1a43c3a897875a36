"""Cluster saved graphs again with other settings, into an output folder."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from graphweps.formats.graph_json import read_graph
from graphweps.formats.page_store import PAGES_FILE
from graphweps.people.changes import FIRST_RUN, Changes
from graphweps.people.ids import Roster
from graphweps.pipeline.revising import with_settings
from graphweps.workspace.folder import OutputFolder
from graphweps.workspace.loading import current_decisions


def recluster_into(files: Sequence[Path], out: Path, **changes: Any) -> Iterator[tuple[Roster, Changes]]:
    """Cluster saved graphs again into an output folder, under their current decisions. Yields each name when stored."""
    output = OutputFolder(out)
    with output.locked():
        for file in files:
            saved = read_graph(file)
            pages = file.with_name(PAGES_FILE)
            changed = with_settings(replace(saved, decisions=current_decisions(file, saved)), **changes)
            stored, differences = output.store(changed, pages if pages.exists() else None, regroup=True)
            yield Roster.of(stored), Changes() if differences.cause == FIRST_RUN else differences
        output.write_people()
