"""Constrained merging of must-link components by any linkage, and its result."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import networkx as nx
import numpy as np

from graphweps.engine.arrays import Floats, Ints, count, roots
from graphweps.engine.clustering import dense
from graphweps.engine.clustering.groups import Groups, Step
from graphweps.engine.clustering.similarities import Scale, Similarities
from graphweps.engine.clustering.single_link import single_link, single_link_steps
from graphweps.engine.clustering.sparse import SparseMerging
from graphweps.engine.clustering.summary import ClusterSummary, summarise
from graphweps.engine.constraints import Conflict, Node
from graphweps.engine.constraints.conflicts import Resolved
from graphweps.engine.partition import Partition
from graphweps.engine.rules import Rules
from graphweps.errors import SettingsError
from graphweps.settings import Addition, Linkage, MissingPairs, Settings, change_settings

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
        addition: Addition = "multiplication",
    ) -> None:
        if linkage in ("centroid", "single-pass"):
            _require_complete_cosines(similarities, linkage)
        self.nodes = similarities.nodes
        """All nodes, in the order that settles ties."""
        self.linkage = linkage
        self.settings = Settings(
            linkage=linkage,
            threshold=threshold,
            missing_pairs=missing_pairs,
            constraint_threshold=resolved.threshold,
            resolution=resolved.resolution,
            addition=addition,
        )
        self.similarities, self._resolved = similarities, resolved
        self._threshold, self._floor = threshold, float(self.similarities.lowest(threshold))
        self._groups = Groups(len(self.nodes), resolved.cannot_links(), resolved.constraints.rules).merged(
            resolved.labels
        )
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
        if self.linkage != "single" and self.similarities.complete:
            steps = list(dense.closest_pairs(steps, self.similarities.matrix(), self._resolved.labels))
        return [Merge(self.nodes[a], self.nodes[b], similarity) for a, b, similarity in steps]

    @property
    def conflicts(self) -> list[Conflict]:
        """The contradictions among the constraints, each with the constraint that gave way."""
        return self._resolved.conflicts

    @cached_property
    def constraints(self) -> nx.Graph:
        """A copy of the constraint graph with a `status` on every edge."""
        return self._resolved.to_graph()

    @cached_property
    def summaries(self) -> list[ClusterSummary]:
        """The size, density, weakest merge and bridges of each cluster."""
        return summarise(self.similarities, self._threshold, self.labels, self._resolved.must_links(), self._steps)

    def again(self, **changes: Any) -> Self:
        """The clustering of the same scores and constraints under other settings. `None` changes nothing."""
        new = change_settings(self.settings, **changes)
        resolved = Resolved(self._resolved.constraints, new.constraint_threshold, new.resolution)
        return type(self)(self.similarities, resolved, new.linkage, new.threshold, new.missing_pairs, new.addition)

    def labels_at(self, threshold: float) -> Ints:
        """The labels that a higher threshold gives, without clustering again."""
        labels: Ints = self.labels_over([threshold])[0]
        return labels

    def labels_over(self, thresholds: Iterable[float]) -> Ints:
        """A row of labels for each of several higher thresholds, at little more than the cost of one."""
        wanted = np.fromiter(thresholds, dtype=float)
        if not (wanted >= self._threshold).all():
            raise SettingsError(f"These merges stop at {self._threshold}. Cluster again for threshold {wanted.min()}.")
        lowest = self.similarities.lowest(wanted)
        first = self._single_pass(lowest)[0] if self.linkage == "single-pass" else self._cut(lowest)
        return self._node_labels(first)

    def __repr__(self) -> str:
        return f"<Clustering of {len(self.nodes)} nodes into {count(self.labels)} clusters>"

    def _merge(self) -> Ints:
        if self.linkage == "single":
            return single_link(self.similarities, self._resolved.labels, self._groups, self._floor)
        if not self.similarities.complete:
            return self._sparse.clusters()
        labels: Ints = self._node_labels(self._cut(np.array([self._floor])))[0]
        return labels

    def _cut(self, lowest: Floats) -> Ints:
        """For each threshold, the first group of every group's cluster.

        Centroid link can rise again after a merge, so a merge counts only if all before it do.
        """
        size, start = self._groups.size, self._resolved.labels.tolist()
        partition, parent, needed, floor = Partition(Rules(size)), list(range(size)), [-np.inf] * size, np.inf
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
        start = dense.CentroidLink(self.similarities.matrix(), self._resolved.labels, self._groups)
        return dense.single_pass(start, lowest)

    @cached_property
    def _sparse(self) -> SparseMerging:
        start = self._resolved.labels
        return SparseMerging(
            self.similarities, start, self._groups, self.linkage, self.settings.missing_pairs, self._floor
        )

    @cached_property
    def _steps(self) -> list[Step]:
        similarities, start = self.similarities, self._resolved.labels
        if self.linkage == "single":
            return list(single_link_steps(similarities, start, self.labels, self._floor))
        if not similarities.complete:
            return self._sparse.steps()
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
