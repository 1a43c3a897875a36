"""Constrained merging of must-link components by any linkage, and its result."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import networkx as nx
import numpy as np
from numpy.typing import ArrayLike

from graphweps.clustering import dense
from graphweps.clustering.groups import Groups, Step
from graphweps.clustering.similarities import Scale, Similarities
from graphweps.clustering.single_link import single_link, single_link_steps
from graphweps.clustering.sparse import SparseMerging
from graphweps.constraints import Conflict, Node
from graphweps.constraints.arrays import Floats, Ints, count, roots
from graphweps.constraints.conflicts import Resolved
from graphweps.constraints.partition import Partition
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
        if linkage in ("centroid", "single-pass"):
            _require_complete_cosines(similarities, linkage)
        self.nodes = similarities.nodes
        """All nodes, in the order that settles ties."""
        self.linkage = linkage
        self._similarities, self._resolved, self._missing_pairs = similarities, resolved, missing_pairs
        self._threshold, self._floor = threshold, float(self._lowest(threshold))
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
        """The labels that a higher threshold gives, without clustering again."""
        labels: Ints = self.labels_over([threshold])[0]
        return labels

    def labels_over(self, thresholds: Iterable[float]) -> Ints:
        """A row of labels for each of several higher thresholds, at little more than the cost of one."""
        wanted = np.fromiter(thresholds, dtype=float)
        if not (wanted >= self._threshold).all():
            raise SettingsError(f"These merges stop at {self._threshold}. Cluster again for threshold {wanted.min()}.")
        lowest = self._lowest(wanted)
        first = self._single_pass(lowest)[0] if self.linkage == "single-pass" else self._cut(lowest)
        return self._node_labels(first)

    def __repr__(self) -> str:
        return f"<Clustering of {len(self.nodes)} nodes into {count(self.labels)} clusters>"

    def _lowest(self, thresholds: ArrayLike) -> Floats:
        """The lowest value that meets each threshold, given how scores are stored and that sums round."""
        lowest: Floats = np.minimum(np.asarray(thresholds), np.asarray(thresholds, self._similarities.values.dtype))
        return lowest - 1e-12

    def _merge(self) -> Ints:
        if self.linkage == "single":
            return single_link(self._similarities, self._resolved.labels, self._groups, self._floor)
        labels: Ints = self._node_labels(self._cut(np.array([self._floor])))[0]
        return labels

    def _cut(self, lowest: Floats) -> Ints:
        """For each threshold, the first group of every group's cluster.

        Centroid link can rise again after a merge, so a merge counts only if all before it do.
        """
        size, start = self._groups.size, self._resolved.labels.tolist()
        partition, parent, needed, floor = Partition(size, {}), list(range(size)), [-np.inf] * size, np.inf
        for a, b, similarity in self._steps:
            kept, absorbed = sorted((partition.find(start[a]), partition.find(start[b])))
            partition.join(kept, absorbed)
            floor = min(floor, similarity)
            parent[absorbed], needed[absorbed] = kept, floor
        forests = np.where(np.array(needed) >= lowest[:, None], np.array(parent, dtype=np.intp), np.arange(size))
        offsets = size * np.arange(len(lowest))[:, None]
        first: Ints = roots((forests + offsets).ravel()).reshape(forests.shape) - offsets
        return first

    def _node_labels(self, first_groups: Ints) -> Ints:
        numbers = np.cumsum(first_groups == np.arange(self._groups.size), axis=1) - 1
        return np.take_along_axis(numbers, first_groups, axis=1)[:, self._resolved.labels]

    def _single_pass(self, lowest: Floats) -> tuple[Ints, Floats]:
        start = dense.CentroidLink(self._similarities.matrix(), self._resolved.labels, self._groups)
        return dense.single_pass(start, lowest)

    @cached_property
    def _steps(self) -> list[Step]:
        similarities, start = self._similarities, self._resolved.labels
        if self.linkage == "single":
            return list(single_link_steps(similarities, start, self.labels, self._floor))
        if not similarities.complete:
            merging = SparseMerging(similarities, start, self._groups, self.linkage, self._missing_pairs, self._floor)
            return list(merging.steps())
        steps: Iterable[Step]
        if self.linkage == "single-pass":
            firsts, values = (table[0].tolist() for table in self._single_pass(np.array([self._floor])))
            steps = [(first, group, values[group]) for group, first in enumerate(firsts) if first != group]
        else:
            steps = dense.agglomerate(_DENSE[self.linkage](similarities.matrix(), start, self._groups), self._floor)
        first_node = np.unique(start, return_index=True)[1].tolist()
        return [(first_node[a], first_node[b], similarity) for a, b, similarity in steps]


def _require_complete_cosines(similarities: Similarities, linkage: Linkage) -> None:
    if similarities.scale != Scale.COSINE or not similarities.complete:
        found = f"these are {similarities.scale} scores" if similarities.complete else "some pairs have no score"
        raise SettingsError(
            f"Linkage {linkage!r} needs the cosines of all pairs, but {found}. Choose single, average or complete."
        )
