"""`cluster`: a saved graph or an edge list to clusters."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, BadParameter, Option

from graphweps.commands import options
from graphweps.commands.console import progress, say
from graphweps.settings import Addition, MissingPairs
from graphweps.text.escaping import counted

if TYPE_CHECKING:
    from graphweps.people.records import EdgeClustering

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
    one_per: Annotated[
        list[str] | None,
        Option(
            metavar="COLUMN",
            help="A column of --nodes, such as the source, whose values a cluster holds only once. May be repeated.",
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
    from graphweps.formats.graph_json import is_saved_graph

    changes: dict[str, Any] = {
        "linkage": linkage,
        "threshold": threshold,
        "constraint_threshold": constraint_threshold,
        "resolution": resolution,
        "missing_pairs": missing_pairs,
    }
    columns = {"source": source_column, "target": target_column, "score": score_column, "node": node_column}
    if graph.is_dir() or is_saved_graph(graph):
        if constraints or nodes or distinct or one_per or addition or any(columns.values()):
            raise BadParameter("this is a saved graph, and the flags for edge lists do not apply.", param_hint="GRAPH")
        _cluster_saved(graph, name, out, changes)
        return
    from graphweps.workspace.edge_lists import cluster_edge_list

    given = {role: column for role, column in columns.items() if column}
    with progress(f"Clustering {graph}"):
        changes["addition"] = addition
        found = cluster_edge_list(
            graph,
            changes,
            constraints=constraints,
            nodes=nodes,
            columns=given,
            distinct=distinct or (),
            one_per=one_per or (),
        )
    _keep_clusters(found, out)


def _cluster_saved(graph: Path, name: str | None, out: Path, changes: dict[str, Any]) -> None:
    from graphweps.commands.changes import say_changes
    from graphweps.commands.summary import name_row, say_names, say_people
    from graphweps.formats.graph_json import read_graph, read_graph_name
    from graphweps.people.records import EdgeClustering
    from graphweps.pipeline.edge_lists import recluster_edges
    from graphweps.workspace.loading import graph_files
    from graphweps.workspace.outputs import PEOPLE_FILE
    from graphweps.workspace.reclustering import recluster_into

    files = graph_files(graph, name)
    if not read_graph_name(files[0]) and isinstance(saved := read_graph(files[0]), EdgeClustering):
        _keep_clusters(recluster_edges(saved, **changes).record, out)
        return
    stored = []
    with progress("Names", len(files)) as advance:
        for outcome in recluster_into(files, out, **changes):
            stored.append(outcome)
            advance()
    if len(stored) > 1:
        reasons = Counter((page.status, page.reason) for roster, _ in stored for page in roster.pages.values())
        say_names([name_row(roster) for roster, _ in stored], reasons)
    else:
        say_people(stored[0][0])
        say_changes(stored[0][1], "Since the last run")
    say(f"\nTable:  {out / PEOPLE_FILE}")


def _keep_clusters(found: "EdgeClustering", out: Path) -> None:
    from graphweps.commands.clusters import say_clusters
    from graphweps.workspace.edge_lists import write_clusters

    record, summaries = write_clusters(found, out)
    sizes = [summary.size for summary in summaries]
    method = f"{record.settings.linkage} link at {record.threshold:g}"
    say(f"{counted(len(record.pages), 'node')} in {counted(len(sizes), 'cluster')}, by {method}.")
    alone = counted(sizes.count(1), "node stands", "nodes stand")
    say(f"The largest has {counted(max(sizes), 'node')}, and {alone} alone.")
    say(f"{counted(len(record.conflicts), 'conflict')} among the constraints.")
    say_clusters(record, summaries)
    say(f"\nWritten to {out}: clusters.csv, summary.csv, conflicts.csv, graph.json")
