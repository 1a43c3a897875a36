"""The folder of an edge list: from its files to its clusters, and those to files."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from graphweps.engine.clustering.summary import ClusterSummary
from graphweps.engine.constraints.conflicts import RESOLVED
from graphweps.errors import InputError
from graphweps.formats.edges import read_edges
from graphweps.formats.graph_json import GRAPH_FILE, graph_json, is_saved_graph, read_graph, read_graph_name
from graphweps.formats.graphml.edge_lists import SETTINGS
from graphweps.formats.result_rows import cluster_rows, conflict_rows, summary_rows
from graphweps.formats.signatures import CLUSTER_COLUMNS, CONFLICT_COLUMNS, SUMMARY_COLUMNS
from graphweps.formats.tables.writing import table_bytes
from graphweps.formats.writing import write_files
from graphweps.people.edge_lists import summaries_of, with_ids_of
from graphweps.people.records import EdgeClustering
from graphweps.pipeline.edge_lists import SavedClustering, asks_to_resolve, cluster_edges
from graphweps.settings import Settings, change_settings
from graphweps.workspace.outputs import CLUSTERS_FILE, PEOPLE_FILE, ROSTER_FILE

SUMMARY_FILE = "summary.csv"
CONFLICTS_FILE = "conflicts.csv"


def is_edge_list(path: Path) -> bool:
    """Whether a file that is given in place of a saved graph is to be read as edges. A `.json` never is."""
    return path.is_file() and path.suffix.lower() != ".json" and not is_saved_graph(path)


def cluster_edge_list(
    path: Path,
    changes: dict[str, Any] | None = None,
    *,
    constraints: Path | None = None,
    nodes: Path | None = None,
    columns: Mapping[str, str] | None = None,
    distinct: Sequence[str] = (),
    one_per: Sequence[str] = (),
) -> EdgeClustering:
    """Read a table of edges or GraphML, and cluster it.

    The settings are single link and the usual others, then those that an exported file holds, then `changes`.
    """
    changes = changes or {}
    addition = change_settings(Settings(), addition=changes.get("addition")).addition
    similarities, graph = read_edges(
        path,
        constraints=constraints,
        nodes=nodes,
        columns=columns,
        distinct=distinct,
        one_per=one_per,
        addition=addition,
    )
    if asks_to_resolve(changes):
        graph.graph[RESOLVED] = False
    settings = change_settings(Settings(linkage="single"), **{key: graph.graph.get(key) for key in SETTINGS})
    return cluster_edges(similarities, graph, change_settings(settings, **changes))


def save_clusters(record: EdgeClustering, folder: Path) -> SavedClustering:
    """Write a clustering into its folder, under the cluster ids that the folder holds."""
    return SavedClustering(write_clusters(record, folder)[0])


def write_clusters(record: EdgeClustering, folder: Path) -> tuple[EdgeClustering, list[ClusterSummary]]:
    """Write the files of an edge list. Returns the record under the ids that it got, and its clusters' summaries."""
    graph = folder / GRAPH_FILE
    of_a_name = (folder / ROSTER_FILE).exists() or (graph.exists() and read_graph_name(graph))
    if of_a_name or (folder / PEOPLE_FILE).exists() or any(folder.glob(f"*/{ROSTER_FILE}")):
        raise InputError(f"{folder}: it holds the results of a name. Give an edge list an --out folder of its own.")
    if graph.exists() and isinstance(earlier := read_graph(graph), EdgeClustering):
        record = with_ids_of(record, earlier)
    summaries = summaries_of(record)
    write_files(
        {
            folder / CLUSTERS_FILE: table_bytes(CLUSTER_COLUMNS, cluster_rows(record)),
            folder / SUMMARY_FILE: table_bytes(SUMMARY_COLUMNS, summary_rows(record, summaries)),
            folder / CONFLICTS_FILE: table_bytes(CONFLICT_COLUMNS, conflict_rows(record)),
            graph: graph_json(record),
        }
    )
    return record, summaries
