"""The library's `cluster`, and its result: the engine's, with the frames and sentences that a user asks of it."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, ParamSpec

import networkx as nx

from graphweps.engine import clustering as engine
from graphweps.engine.clustering.frames import new_frame
from graphweps.engine.clustering.summary import summary_frame
from graphweps.engine.constraints import Node
from graphweps.engine.writable import writable

if TYPE_CHECKING:
    from graphweps.people.records import EdgeClustering
    from graphweps.review.explain import Explanation

_Arguments = ParamSpec("_Arguments")


class Clustering(engine.Clustering):
    """What `cluster` found: `clusters`, `labels`, `merges`, `conflicts` and the resolved `constraints`.

    `save`, `export`, `evaluate` and `recluster` take it as they take a `Result`.
    """

    @cached_property
    def constraints(self) -> nx.Graph:
        """A copy of the constraint graph with a `status` on every edge."""
        return writable(self._resolved.to_graph())

    def summary(self) -> Any:
        """A pandas `DataFrame` with the `size`, `density`, `weakest_merge` and `bridges` of each `cluster`."""
        return summary_frame(range(len(self.clusters)), self.summaries)

    def to_pandas(self) -> Any:
        """A pandas `DataFrame` with each `node` and its `cluster`, which is its label."""
        return new_frame(zip(self.nodes, self.labels.tolist(), strict=True), ("node", "cluster"))

    def explain(self, node: Node, other: Node | None = None) -> "Explanation":
        """Why a node is in its cluster, or why two are together or apart. Print the answer for plain sentences."""
        from graphweps.review.explain import explain  # Clustering alone starts without the code for pages.

        return explain(self._record, str(node), None if other is None else str(other))

    @cached_property
    def _record(self) -> "EdgeClustering":
        from graphweps.people.edge_lists import edge_clustering

        return edge_clustering(self, first_id=0)


def _with_face(call: Callable[_Arguments, engine.Clustering]) -> Callable[_Arguments, Clustering]:
    @wraps(call, assigned=("__name__", "__qualname__", "__doc__"))
    def cluster(*arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> Clustering:
        face = Clustering.__new__(Clustering)
        vars(face).update(vars(call(*arguments, **keywords)))
        return face

    return cluster


cluster = _with_face(engine.cluster)
