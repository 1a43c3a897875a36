"""Constrained single link (Kiesel 2012, algorithm 3.2): take the edges from best to worst, and merge where allowed.

Order matters only where a constraint can stop an edge. So a connected component without a constraint inside is merged
whole, and the edges of the others are split: first the better part is settled, then what remains of the worse.
That gives the same clusters as one edge at a time, in O(m log m) array operations.
"""

from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np

from graphweps.engine.arrays import Floats, Ints, Mask, components, count, numbered, roots
from graphweps.engine.clustering.groups import Groups, Step
from graphweps.engine.clustering.similarities import Similarities
from graphweps.engine.partition import Partition
from graphweps.engine.rules import Rules

FEW_EDGES = 300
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
    clusters = _by_parts(edges.between(labels), groups)
    first_group = np.full(count(clusters), groups.size)
    np.minimum.at(first_group, clusters, np.arange(groups.size))
    return numbered(first_group[clusters])[labels]


def _by_parts(edges: _Edges, groups: Groups) -> Ints:
    total = len(edges.values)
    if total <= FEW_EDGES:
        return _in_turn(edges, groups)
    # Half of the edges, or fewer where two for each group already leave little of the rest.
    better = _best(edges.values, min(total // 2, max(total // 8, 2 * groups.size)))
    labels = _by_components(edges.where(better), groups)
    groups, edges = groups.merged(labels), edges.where(~better).between(labels)
    edges = edges.where(edges.first != edges.second)
    edges = edges.where(~groups.rules_out(edges.first, edges.second))
    return _by_components(edges, groups)[labels]


def _best(values: Floats, wanted: int) -> Mask:
    """About the `wanted` highest values, and never all. Among equal values the earlier ones are taken."""
    sample = np.sort(values[:: 1 + len(values) // 256])
    pivot = sample[-1 - len(sample) * wanted // len(values)]
    best: Mask = values > pivot
    best[np.flatnonzero(values == pivot)[: max(wanted - np.count_nonzero(best), 0)]] = True
    return best


def _by_components(edges: _Edges, groups: Groups) -> Ints:
    labels = components(groups.size, edges.first, edges.second)
    disputed = groups.disputed(labels)
    if not disputed.any():
        return labels
    edges = edges.where(disputed[edges.first]).between(np.cumsum(disputed) - 1)
    labels[disputed] = count(labels) + _by_parts(edges, groups.within(disputed, labels))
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
    partition = Partition(Rules(count(labels)))
    # Between blocks, the edges that already lie inside a cluster are dropped together.
    for block in np.array_split(order, min(32, 1 + len(order) // FEW_EDGES)):
        root = roots(np.array(partition.parent, dtype=np.intp))[labels]
        block = block[root[rows[block]] != root[cols[block]]]
        for edge, a, b in zip(block.tolist(), root[rows[block]].tolist(), root[cols[block]].tolist(), strict=True):
            a, b = partition.find(a), partition.find(b)
            if a != b:
                partition.join(a, b)
                yield int(rows[edge]), int(cols[edge]), float(values[edge])
