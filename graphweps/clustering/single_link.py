"""Constrained single link (Kiesel 2012, algorithm 3.2): take the edges from best to worst, and merge where allowed.

Only the edges that a constraint could stop need their turn. All others are merged in bulk.
"""

from collections.abc import Iterator

import numpy as np

from graphweps.clustering.groups import Groups, Step
from graphweps.clustering.similarities import Similarities
from graphweps.constraints.arrays import Ints, components, count
from graphweps.constraints.partition import Partition


def single_link(similarities: Similarities, labels: Ints, groups: Groups, threshold: float) -> Ints:
    """The cluster of each node, starting from the groups in `labels`."""
    rows, cols, values = similarities.edges()
    strong = np.flatnonzero(values >= np.float64(threshold))
    order = strong[np.argsort(-values[strong], kind="stable")]
    return _in_turn(labels[rows[order]], labels[cols[order]], groups)[labels]


def _in_turn(first: Ints, second: Ints, groups: Groups) -> Ints:
    partition = groups.partition()
    for a, b in zip(first.tolist(), second.tolist(), strict=True):
        a, b = partition.find(a), partition.find(b)
        if a != b and not partition.obstacle(a, b):
            partition.join(a, b)
    return components(groups.size, np.arange(groups.size), np.array(partition.roots(), dtype=np.intp))


def single_link_steps(similarities: Similarities, labels: Ints, clusters: Ints, threshold: float) -> Iterator[Step]:
    """The merges that led from `labels` to `clusters`: no constraint stops an edge inside a final cluster."""
    rows, cols, values = similarities.edges()
    inside = np.flatnonzero((values >= np.float64(threshold)) & (clusters[rows] == clusters[cols]))
    order = inside[np.argsort(-values[inside], kind="stable")]
    partition = Partition(count(labels), {})
    for edge, a, b in zip(order.tolist(), labels[rows[order]].tolist(), labels[cols[order]].tolist(), strict=True):
        a, b = partition.find(a), partition.find(b)
        if a != b:
            partition.join(a, b)
            yield int(rows[edge]), int(cols[edge]), float(values[edge])
