"""Average and complete link where only some pairs have a score. Clusters with no score between them never merge."""

import numpy as np

from graphweps.engine.arrays import Floats, Ints, components
from graphweps.engine.clustering.groups import Groups, Step
from graphweps.engine.clustering.similarities import Similarities
from graphweps.engine.contraction import UNIT, ClusterGraph, Criterion, Links, agglomerate
from graphweps.settings import Linkage, MissingPairs


class SparseMerging:
    """The merges of groups of nodes. Equal values go by the earliest edge, which is node order."""

    def __init__(
        self,
        similarities: Similarities,
        labels: Ints,
        groups: Groups,
        linkage: Linkage,
        missing_pairs: MissingPairs,
        threshold: float,
    ) -> None:
        self._similarities, self._labels, self._size = similarities, labels, groups.size
        rows, cols, scores = similarities.edges()
        apart = groups.cannot_links
        if groups.size < len(labels):
            rows, cols = labels.take(rows), labels.take(cols)
        if len(apart[0]):
            rows, cols = np.append(rows, apart[0]), np.append(cols, apart[1])
            scores = np.append(scores, np.full(len(apart[0]), -np.inf))
        links = Links.of(rows, cols, scores)
        criterion = Criterion("mean" if linkage == "average" else "minimum", missing_pairs == "zero")
        graph = ClusterGraph(links, np.bincount(labels).astype(float), groups.rules, criterion)
        if len(apart[0]) or groups.size < len(labels):  # Otherwise no two edges lie between the same groups.
            graph = graph.contracted(np.arange(groups.size))
        edges, self._values = agglomerate(graph, threshold)
        self._merged = links.first[edges], links.second[edges]

    def clusters(self) -> Ints:
        """The cluster of each node."""
        return components(self._size, *self._merged)[self._labels]

    def steps(self) -> list[Step]:
        """The merges in order, each named by the most similar pair of nodes across its two clusters."""
        (rows, cols, scores), clusters = self._similarities.edges(), self.clusters()
        first, second = self._labels[rows], self._labels[cols]
        inside = np.flatnonzero((clusters[rows] == clusters[cols]) & (first != second))
        inside = inside[np.argsort(-scores[inside], kind="stable")]
        best = inside[np.unique(self._joining_merges(first[inside], second[inside]), return_index=True)[1]]
        # A value that is one pair's score is given as the caller gave it, without the rounding of sums.
        values: Floats = np.where(np.abs(self._values - scores[best]) < 1 / UNIT, scores[best], self._values)
        return list(zip(rows[best].tolist(), cols[best].tolist(), values.tolist(), strict=True))

    def _joining_merges(self, first: Ints, second: Ints) -> Ints:
        """The number of the merge that put each pair of groups into one cluster.

        A union-find by size and without path compression keeps that history, in trees of depth O(log n).
        """
        parent, sizes, joined = list(range(self._size)), [1] * self._size, [self._size] * self._size
        for number, (a, b) in enumerate(zip(*(ends.tolist() for ends in self._merged), strict=True)):
            while parent[a] != a:
                a = parent[a]
            while parent[b] != b:
                b = parent[b]
            smaller, larger = (a, b) if sizes[a] < sizes[b] else (b, a)
            parent[smaller], joined[smaller] = larger, number
            sizes[larger] += sizes[smaller]
        above, when = np.array(parent), np.array(joined)
        merges, pairs = np.zeros(len(first), dtype=np.intp), np.arange(len(first))
        while len(pairs):
            earlier = np.where(when[first] < when[second], first, second)
            merges[pairs] = when[earlier]
            first, second = above[earlier], first + second - earlier
            pairs, first, second = (column[first != second] for column in (pairs, first, second))
        return merges
