"""Merging where every pair has a score: average, complete and centroid link, and the single pass.

Each linkage keeps a matrix with one row for each cluster, in which minus infinity marks a forbidden pair.
Sums and minima both carry that mark along, so a merged cluster inherits the cannot-links of its parts.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from graphweps.engine.arrays import Floats, Ints
from graphweps.engine.clustering.groups import Groups, Step


class CompleteLink:
    """Two clusters are as similar as their least similar pair."""

    combine: np.ufunc = np.minimum

    def __init__(self, matrix: Floats, labels: Ints, groups: Groups) -> None:
        self.table = matrix.astype(float)
        if groups.size < len(labels):
            order = np.argsort(labels, kind="stable")
            starts = np.searchsorted(labels[order], np.arange(groups.size))
            rows = self.combine.reduceat(self.table[order], starts)
            table = self.combine.reduceat(rows[:, order], starts, axis=1)
            self.table = np.triu(table) + np.triu(table, 1).T  # Sums in another order differ in the last digit.
        self.weights = self._first_weights(labels)
        self.table[groups.forbidden()] = -np.inf

    def _first_weights(self, labels: Ints) -> Floats:
        return np.bincount(labels).astype(float)

    def similarities(self, cluster: int) -> Floats:
        """The linkage value of one cluster with each other."""
        row: Floats = self.table[cluster]
        return row

    def merge(self, kept: int, absorbed: int) -> None:
        """Make one cluster of two, in the row of the first."""
        self.weights[kept] += self.weights[absorbed]
        self.table[:, kept] = self.combine(self.table[kept], self.table[absorbed], out=self.table[kept])
        self.table[:, absorbed] = -np.inf


class AverageLink(CompleteLink):
    """The mean over all pairs. The table holds sums, and the weights are the sizes of the clusters."""

    combine = np.add

    def similarities(self, cluster: int) -> Floats:
        row: Floats = self.table[cluster] / (self.weights[cluster] * self.weights)
        return row


class CentroidLink(CompleteLink):
    """The cosine of the centroids, which are sums of unit vectors.

    Summed cosines are the dot products of those sums, and the weights are their squared lengths.
    """

    combine = np.add

    def _first_weights(self, labels: Ints) -> Floats:
        return self.table.diagonal().copy()

    def similarities(self, cluster: int) -> Floats:
        return _cosines(self.table[cluster], self.weights[cluster] * self.weights)

    def merge(self, kept: int, absorbed: int) -> None:
        self.weights[kept] += 2 * self.table[kept, absorbed]
        super().merge(kept, absorbed)


def agglomerate(linkage: CompleteLink, threshold: float) -> Iterator[Step]:
    """Merge the most similar pair of clusters that may merge, until it is below the threshold (algorithm 3.2).

    Each cluster has an upper bound on its best linkage value, made exact only when it leads: about O(n²) in all.
    """
    bounds = np.full(len(linkage.table), np.inf)
    while len(bounds) and bounds[cluster := int(bounds.argmax())] >= threshold:
        row = linkage.similarities(cluster)
        partner = int(row.argmax())
        if row[partner] < bounds[cluster]:
            bounds[cluster] = row[partner]
            continue
        yield cluster, partner, float(row[partner])
        linkage.merge(cluster, partner)
        row = linkage.similarities(cluster)
        np.maximum(bounds, row, out=bounds)
        bounds[cluster], bounds[partner] = row.max(), -np.inf


def single_pass(start: CentroidLink, thresholds: Floats) -> tuple[Ints, Floats]:
    """Let each group in turn join the most similar earlier cluster that it may, or start one (algorithm 3.1).

    One pass serves many thresholds. For each, it gives the first group of every group's cluster, and the value at
    which the group joined.
    """
    runs, size = np.arange(len(thresholds)), len(start.table)
    clusters, values = np.tile(np.arange(size), (len(runs), 1)), np.zeros((len(runs), size))
    weights, absorbed = np.tile(start.weights, (len(runs), 1)), np.zeros((len(runs), size))
    for group in range(1, size):
        cells = (clusters[:, :group] + group * runs[:, None]).ravel()
        sums = np.bincount(cells, np.tile(start.table[group, :group], len(runs)), len(cells))
        dots = np.asarray(sums, dtype=float).reshape(-1, group)
        cosines = _cosines(dots, weights[:, :group] * start.weights[group]) + absorbed[:, :group]
        best = cosines.argmax(axis=1)
        values[:, group] = cosines[runs, best]
        joins = np.flatnonzero(values[:, group] >= thresholds)
        best = best[joins]
        weights[joins, best] += 2 * dots[joins, best] + start.weights[group]
        clusters[joins, group], absorbed[joins, group] = best, -np.inf
    return clusters, values


def _cosines(dots: Floats, squared_lengths: Floats) -> Floats:
    """Opposite vectors can add up to length 0, and such a centroid has cosine 0 with all others."""
    cosines: Floats = dots / np.sqrt(np.maximum(squared_lengths, 1e-12))
    return cosines


def closest_pairs(steps: Iterable[Step], matrix: Floats, labels: Ints) -> Iterator[Step]:
    """The same merges, each named by the most similar pair of nodes across its two clusters."""
    labels = labels.copy()
    for a, b, similarity in steps:
        these, those = np.flatnonzero(labels == labels[a]), np.flatnonzero(labels == labels[b])
        i, j = divmod(int(matrix[np.ix_(these, those)].argmax()), len(those))
        yield int(min(these[i], those[j])), int(max(these[i], those[j])), similarity
        labels[those] = labels[a]
