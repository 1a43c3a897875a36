"""The one call of the engine."""

from typing import Any

import networkx as nx

from graphweps.clustering.merging import Clustering
from graphweps.clustering.similarities import Scale, Similarities
from graphweps.constraints import Constraints
from graphweps.constraints.conflicts import Resolved
from graphweps.settings import Addition, Linkage, MissingPairs, Resolution


def cluster(
    similarity: Any,
    constraints: Any = None,
    *,
    threshold: float = 0.5,
    linkage: Linkage | None = None,
    constraint_threshold: float = 0.5,
    resolution: Resolution = "raising-threshold",
    addition: Addition = "multiplication",
    missing_pairs: MissingPairs = "ignore",
) -> Clustering:
    """Cluster nodes by their similarities, under must-links and cannot-links that may contradict each other."""
    if isinstance(similarity, nx.Graph):
        similarity = Similarities.from_graph(similarity)
    if not isinstance(constraints, Constraints):
        constraints = Constraints.from_graph(constraints or nx.Graph(), addition, similarity.nodes)
    similarity = similarity.subset(constraints.nodes)
    linkage = linkage or ("average" if similarity.complete and similarity.scale != Scale.GIVEN else "single")
    return Clustering(
        similarity, Resolved(constraints, constraint_threshold, resolution), linkage, threshold, missing_pairs
    )
