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
) -> None:
    """Write a result, or one person of it, as .graphml, .html, .csv or WePS .xml.

    Example: `graphweps export out --person P1 --out subject.html`
    """
    from graphweps import outputs
    from graphweps.folder import load

    outputs.export(load(graph, name), out, person=person, all_edges=all_edges)
    tell(f"Wrote {out}")
