"""`export`: a saved graph in another format."""

from typing import Annotated

from typer import Option

from graphweps.commands import options
from graphweps.commands.console import tell


def export(
    graph: options.Graph,
    out: options.OutFile,
    name: options.PersonName = None,
    person: options.PersonId = None,
    all_edges: Annotated[bool, Option("--all-edges", help="In GraphML, add the constraints that do not bind.")] = False,
    date: Annotated[
        str | None, Option("--date", metavar="YYYY-MM-DD", show_default="today", help="The date that a dossier bears.")
    ] = None,
) -> None:
    """Write a result, or one person of it, as .graphml, .html, .csv or WePS .xml.

    With `--person`, .html, .md, .json and .ftm.json (FollowTheMoney) give a dossier: facts, quotes and sources.

    Example: `graphweps export out --person P1 --out subject.html`
    """
    from graphweps.workspace import exporting
    from graphweps.workspace.loading import load

    exporting.export(load(graph, name), out, person=person, all_edges=all_edges, date=date)
    tell(f"Wrote {out}")
