"""Constrained merging of must-link components by any linkage, and its result."""

from dataclasses import dataclass
from functools import cached_property

import networkx as nx
import numpy as np

from graphweps.clustering import dense
from graphweps.clustering.groups import Groups, Step
from graphweps.clustering.similarities import Scale, Similarities
from graphweps.clustering.single_link import single_link, single_link_steps
from graphweps.clustering.sparse import SparseMerging
from graphweps.constraints import Conflict, Node
from graphweps.constraints.arrays import Floats, Ints, components, count
from graphweps.constraints.conflicts import Resolved
from graphweps.errors import SettingsError
from graphweps.settings import Linkage, MissingPairs

_DENSE = {"average": dense.AverageLink, "complete": dense.CompleteLink, "centroid": dense.CentroidLink}


@dataclass(frozen=True, slots=True)
class Merge:
    """Two clusters became one. `a` and `b` are the most similar pair of nodes across them."""

    a: Node
    b: Node
    similarity: float
    """The linkage value of the two clusters."""


class Clustering:
    """What `cluster` found. `labels` is ready at once, and the other forms are made when first read."""

    def __init__(
        self,
        similarities: Similarities,
        resolved: Resolved,
        linkage: Linkage,
        threshold: float,
        missing_pairs: MissingPairs,
    ) -> None:
        self.nodes = similarities.nodes
        """All nodes, in the order that settles ties."""
        self.linkage = linkage
        self._similarities, self._resolved, self._missing_pairs = similarities, resolved, missing_pairs
        self._threshold = threshold
        self._groups = Groups(len(self.nodes), resolved.cannot_links(), resolved.distinct).merged(resolved.labels)
        self.labels = self._merge()
        """The position in `clusters` of each node's cluster."""

    @cached_property
    def clusters(self) -> list[tuple[Node, ...]]:
        """The clusters and their members, both in node order."""
        members: list[list[Node]] = [[] for _ in range(count(self.labels))]
        for node, label in zip(self.nodes, self.labels.tolist(), strict=True):
            members[label].append(node)
        return [tuple(nodes) for nodes in members]

    @cached_property
    def merges(self) -> list[Merge]:
        """The merges in order. With the active must-links they span every cluster."""
        steps = self._steps
        if self.linkage != "single" and self._similarities.complete:
            steps = list(dense.closest_pairs(steps, self._similarities.matrix(), self._resolved.labels))
        return [Merge(self.nodes[a], self.nodes[b], similarity) for a, b, similarity in steps]

    @property
    def conflicts(self) -> list[Conflict]:
        """The contradictions among the constraints, each with the constraint that gave way."""
        return self._resolved.conflicts

    @cached_property
    def constraints(self) -> nx.Graph:
        """A copy of the constraint graph with a `status` on every edge."""
        return self._resolved.to_graph()

    def labels_at(self, threshold: float) -> Ints:
        """The labels that a higher threshold gives, cut from the same merges. Only the single pass runs again."""
        if threshold < self._threshold:
            raise SettingsError(f"These merges stop at {self._threshold}. Cluster again for threshold {threshold}.")
        if self.linkage == "single-pass":
            return Clustering(self._similarities, self._resolved, self.linkage, threshold, self._missing_pairs).labels
        # Centroid link can rise again after a merge, so the cut is at the first value below the threshold.
        below = np.append(self._step_table[:, 2] < self._lowest(threshold), True)
        return self._labels_after(int(below.argmax()))

    def __repr__(self) -> str:
        return f"<Clustering of {len(self.nodes)} nodes into {count(self.labels)} clusters>"

    def _lowest(self, threshold: float) -> float:
        """The lowest value that meets a threshold, given how scores are stored and that sums round."""
        return min(threshold, float(self._similarities.values.dtype.type(threshold))) - 1e-12

    def _merge(self) -> Ints:
        if self.linkage == "single":
            return single_link(self._similarities, self._resolved.labels, self._groups, self._lowest(self._threshold))
        return self._labels_after(len(self._steps))

    def _labels_after(self, steps: int) -> Ints:
        start = self._resolved.labels
        first, second = start[self._step_table[:steps, :2].astype(np.intp).T]
        return components(self._groups.size, first, second)[start]

    @cached_property
    def _step_table(self) -> Floats:
        return np.array(self._steps).reshape(-1, 3)

    @cached_property
    def _steps(self) -> list[Step]:
        similarities, start, lowest = self._similarities, self._resolved.labels, self._lowest(self._threshold)
        if self.linkage == "single":
            return list(single_link_steps(similarities, start, self.labels, lowest))
        if self.linkage in ("centroid", "single-pass"):
            _require_complete_cosines(similarities, self.linkage)
        if not similarities.complete:
            merging = SparseMerging(similarities, start, self._groups, self.linkage, self._missing_pairs, lowest)
            return list(merging.steps())
        if self.linkage == "single-pass":
            steps = dense.single_pass(dense.CentroidLink(similarities.matrix(), start, self._groups), lowest)
        else:
            steps = dense.agglomerate(_DENSE[self.linkage](similarities.matrix(), start, self._groups), lowest)
        first_node = np.unique(start, return_index=True)[1].tolist()
        return [(first_node[a], first_node[b], similarity) for a, b, similarity in steps]


def _require_complete_cosines(similarities: Similarities, linkage: Linkage) -> None:
    if similarities.scale != Scale.COSINE or not similarities.complete:
        found = f"these are {similarities.scale} scores" if similarities.complete else "some pairs have no score"
        raise SettingsError(
            f"Linkage {linkage!r} needs the cosines of all pairs, but {found}. Choose single, average or complete."
        )
