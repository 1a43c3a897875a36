"""`cluster`: a saved graph or an edge list to clusters."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, BadParameter, Option

from graphweps.commands import options
from graphweps.commands.console import progress, say
from graphweps.page import Status
from graphweps.safe_text import counted
from graphweps.settings import Addition, MissingPairs, Settings, change_settings

if TYPE_CHECKING:
    from graphweps.result import Result

_EDGE_LISTS = "For edge lists"


def _column(role: str) -> Any:
    return Option(f"--{role}-column", metavar="COLUMN", help=f"The heading of the {role}.", rich_help_panel=_EDGE_LISTS)


def cluster(
    graph: Annotated[
        Path, Argument(metavar="GRAPH|EDGES", help="A graph.json, an output folder, a table of edges or GraphML.")
    ],
    out: options.OutFolder,
    name: options.PersonName = None,
    linkage: options.LinkageChoice = None,
    threshold: options.Threshold = None,
    constraint_threshold: options.ConstraintThreshold = None,
    resolution: options.ResolutionChoice = None,
    missing_pairs: Annotated[
        MissingPairs | None, Option(help="What average and complete link do with pairs that have no score.")
    ] = None,
    constraints: Annotated[
        Path | None, Option(metavar="FILE", help="Constraints in a table of their own.", rich_help_panel=_EDGE_LISTS)
    ] = None,
    nodes: Annotated[
        Path | None,
        Option(metavar="FILE", help="All nodes, so that those without edges are kept.", rich_help_panel=_EDGE_LISTS),
    ] = None,
    distinct: Annotated[
        list[str] | None,
        Option(
            metavar="COLUMN",
            help="A column of --nodes whose different values never merge. May be repeated.",
            rich_help_panel=_EDGE_LISTS,
        ),
    ] = None,
    addition: Annotated[
        Addition | None, Option(help="How repeated constraints add up.", rich_help_panel=_EDGE_LISTS)
    ] = None,
    source_column: Annotated[str | None, _column("source")] = None,
    target_column: Annotated[str | None, _column("target")] = None,
    score_column: Annotated[str | None, _column("score")] = None,
    node_column: Annotated[str | None, _column("node")] = None,
) -> None:
    """Cluster a saved graph again with other settings, or cluster any edge list.

    Example: `graphweps cluster edges.csv --threshold 0.8 --out clusters`
    """
    from graphweps.saved_graph import is_saved_graph

    changes = {
        "linkage": linkage,
        "threshold": threshold,
        "constraint_threshold": constraint_threshold,
        "resolution": resolution,
        "missing_pairs": missing_pairs,
    }
    columns = {"source": source_column, "target": target_column, "score": score_column, "node": node_column}
    if graph.is_dir() or is_saved_graph(graph):
        if constraints or nodes or distinct or addition or any(columns.values()):
            raise BadParameter("this is a saved graph, and the flags for edge lists do not apply.", param_hint="GRAPH")
        _cluster_saved(graph, name, out, changes)
        return
    from graphweps.building import graphs_of_edges
    from graphweps.grouping import group
    from graphweps.readers.edges import read_edges

    settings = change_settings(Settings(), addition=addition, **changes)
    with progress(f"Clustering {graph}"):
        given = {role: column for role, column in columns.items() if column}
        edges = read_edges(
            graph,
            constraints=constraints,
            nodes=nodes,
            columns=given,
            distinct=distinct or (),
            addition=settings.addition,
        )
        settings = change_settings(settings, linkage=linkage or "single")
        result = group(graphs_of_edges(*edges, settings))
    _keep_clusters(result, out)


def _cluster_saved(graph: Path, name: str | None, out: Path, changes: dict[str, Any]) -> None:
    from graphweps.commands.summary import name_row, say_changes, say_names, say_people
    from graphweps.corrections import current_decisions
    from graphweps.folder import OutputFolder, graph_files
    from graphweps.outputs import PEOPLE_FILE
    from graphweps.people.ids import Roster
    from graphweps.pipeline import recluster
    from graphweps.saved_graph import read_graph, read_graph_name

    files = graph_files(graph, name)
    if not read_graph_name(files[0]):
        _keep_clusters(recluster(read_graph(files[0]), **changes), out)
        return
    output, rows, reasons = OutputFolder(out), [], Counter[tuple[Status, str]]()
    with output.locked(), progress("Names", len(files)) as advance:
        for file in files:
            saved = read_graph(file)
            result, people_changes = output.store(
                recluster(replace(saved, decisions=current_decisions(file, saved)), **changes)
            )
            rows.append(name_row(roster := Roster.of(result)))
            reasons.update((page.status, page.reason) for page in roster.pages.values())
            advance()
        output.write_people()
    if len(files) > 1:
        say_names(rows, reasons)
    else:
        say_people(roster)
        say_changes(people_changes, "Since the last run")
    say(f"\nTable:  {out / PEOPLE_FILE}")


def _keep_clusters(result: "Result", out: Path) -> None:
    from graphweps.outputs import write_clusters

    write_clusters(result, out)
    sizes = [len(found.pages) for found in result.people]
    method = f"{result.settings.linkage} link at {result.threshold:g}"
    say(f"{counted(len(result.pages), 'node')} in {counted(len(sizes), 'cluster')}, by {method}.")
    alone = counted(sizes.count(1), "node stands", "nodes stand")
    say(f"The largest has {counted(max(sizes), 'node')}, and {alone} alone.")
    say(f"{counted(len(result.conflicts), 'conflict')} among the constraints.")
    say(f"Written to {out}: clusters.csv, conflicts.csv, graph.json")
