"""Constrained single link (Kiesel 2012, algorithm 3.2): take the edges from best to worst, and merge where allowed.

Order matters only where a constraint can stop an edge. So a connected component without a constraint inside is merged
whole, and the edges of the others are halved: first the better half is settled, then what remains of the worse.
That gives the same clusters as one edge at a time, in O(m log m) array operations.
"""

from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np

from graphweps.clustering.groups import Groups, Step
from graphweps.clustering.similarities import Similarities
from graphweps.constraints.arrays import Floats, Ints, Mask, components, count, numbered, roots
from graphweps.constraints.partition import Partition

FEW_EDGES = 400
"""Up to here, a plain loop is quicker than array operations."""


class _Edges(NamedTuple):
    """Edges between groups. Those with equal values take their turns in the order in which they stand here."""

    first: Ints
    second: Ints
    values: Floats

    def where(self, mask: Mask) -> Self:
        chosen = np.flatnonzero(mask)
        return type(self)(self.first[chosen], self.second[chosen], self.values[chosen])

    def between(self, labels: Ints) -> Self:
        return type(self)(labels[self.first], labels[self.second], self.values)


def single_link(similarities: Similarities, labels: Ints, groups: Groups, threshold: float) -> Ints:
    """The cluster of each node, starting from the groups in `labels`."""
    edges = _Edges(*similarities.edges()).where(similarities.values >= np.float64(threshold))
    clusters = _by_halves(edges.between(labels), groups)
    first_group = np.full(count(clusters), groups.size)
    np.minimum.at(first_group, clusters, np.arange(groups.size))
    return numbered(first_group[clusters])[labels]


def _by_halves(edges: _Edges, groups: Groups) -> Ints:
    if len(edges.values) <= FEW_EDGES:
        return _in_turn(edges, groups)
    better = _better_half(edges.values)
    labels = _by_components(edges.where(better), groups)
    groups, edges = groups.merged(labels), edges.where(~better).between(labels)
    edges = edges.where(edges.first != edges.second)
    return _by_components(edges.where(~groups.forbids(edges.first, edges.second)), groups)[labels]


def _better_half(values: Floats) -> Mask:
    half = len(values) // 2
    median = np.partition(values, -half)[-half]
    better: Mask = values > median
    better[np.flatnonzero(values == median)[: half - np.count_nonzero(better)]] = True
    return better


def _by_components(edges: _Edges, groups: Groups) -> Ints:
    labels = components(groups.size, edges.first, edges.second)
    disputed = groups.disputed(labels)
    if not disputed.any():
        return labels
    edges = edges.where(disputed[edges.first]).between(np.cumsum(disputed) - 1)
    labels[disputed] = count(labels) + _by_halves(edges, groups.within(disputed, labels))
    without_gaps: Ints = (np.cumsum(np.bincount(labels) > 0) - 1)[labels]
    return without_gaps


def _in_turn(edges: _Edges, groups: Groups) -> Ints:
    partition, order = groups.partition(), np.argsort(-edges.values, kind="stable")
    for a, b in zip(edges.first[order].tolist(), edges.second[order].tolist(), strict=True):
        a, b = partition.find(a), partition.find(b)
        if a != b and not partition.obstacle(a, b):
            partition.join(a, b)
    return numbered(roots(np.array(partition.parent, dtype=np.intp)))


def single_link_steps(similarities: Similarities, labels: Ints, clusters: Ints, threshold: float) -> Iterator[Step]:
    """The merges that led from `labels` to `clusters`. No constraint stopped an edge inside a final cluster."""
    rows, cols, values = similarities.edges()
    inside = np.flatnonzero((values >= np.float64(threshold)) & (clusters[rows] == clusters[cols]))
    order = inside[np.argsort(-values[inside], kind="stable")]
    partition = Partition(count(labels), {})
    # Between blocks, the edges that already lie inside a cluster are dropped together.
    for block in np.array_split(order, min(32, 1 + len(order) // FEW_EDGES)):
        root = roots(np.array(partition.parent, dtype=np.intp))[labels]
        block = block[root[rows[block]] != root[cols[block]]]
        for edge, a, b in zip(block.tolist(), root[rows[block]].tolist(), root[cols[block]].tolist(), strict=True):
            a, b = partition.find(a), partition.find(b)
            if a != b:
                partition.join(a, b)
                yield int(rows[edge]), int(cols[edge]), float(values[edge])
