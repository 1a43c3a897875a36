"""From the graphs of an edge list to its clusters, and from those to the clusters under other settings."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import networkx as nx
import numpy as np

from graphweps.engine.arrays import Ints
from graphweps.engine.clustering import Similarities, cluster_by
from graphweps.engine.clustering.summary import summary_frame
from graphweps.engine.constraints import Node
from graphweps.engine.constraints.conflicts import RESOLVED
from graphweps.people.edge_lists import edge_clustering, labels_of, summaries_of, with_ids_of
from graphweps.people.records import EdgeClustering
from graphweps.result import Result
from graphweps.settings import Settings, change_settings


class SavedClustering(Result):
    """The result of an edge list as `save` and `load` give it. It reads like a `Clustering`, with lasting ids."""

    record: EdgeClustering

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        """All nodes in order. Whole numbers, text and tuples of those are as they were given, and others are text."""
        given = self.record.given.nodes or self.record.pages
        return tuple(tuple(node) if isinstance(node, list) else node for node in given)

    @cached_property
    def clusters(self) -> list[tuple[Node, ...]]:
        """The clusters and their members, both in node order."""
        nodes = dict(zip(self.record.pages, self.nodes, strict=True))
        return [tuple(nodes[name] for name in cluster.pages) for cluster in self.record.people]

    @cached_property
    def labels(self) -> Ints:
        """The position in `clusters` of each node's cluster."""
        return np.array(labels_of(self.record))

    def summary(self) -> Any:
        """A pandas `DataFrame` with the `size`, `density`, `weakest_merge` and `bridges` under each `cluster` id."""
        return summary_frame((int(cluster.id) for cluster in self.record.people), summaries_of(self.record))

    def __repr__(self) -> str:
        return f"<Saved clustering of {len(self.record.pages)} nodes into {len(self.record.people)} clusters>"

    def _repr_html_(self) -> str:
        return f"<code>{repr(self)[1:-1]}</code>"


def cluster_edges(similarities: Similarities, constraints: nx.Graph, settings: Settings) -> EdgeClustering:
    """Resolve the conflicts and merge. The clusters are numbered in the order of their first nodes."""
    return edge_clustering(cluster_by(settings, similarities, constraints))


def recluster_edges(record: EdgeClustering, **changes: Any) -> SavedClustering:
    """The same graphs under other settings, with the cluster ids kept."""
    constraints = record.constraints.copy()
    constraints.graph[RESOLVED] = resolved = record.given.resolved and not asks_to_resolve(changes)
    again = cluster_edges(record.similarities, constraints, change_settings(record.settings, **changes))
    return SavedClustering(with_ids_of(replace(again, given=replace(record.given, resolved=resolved)), record))


def asks_to_resolve(changes: dict[str, Any]) -> bool:
    """Whether these settings set aside the statuses that the constraints came with."""
    return changes.get("resolution") is not None or changes.get("constraint_threshold") is not None
