"""The partition that breaks the least total strength of constraints: a minimum multicut, or correlation clustering.

Kiesel (2012) leaves open how to find one removal that resolves many conflicts. The problem is NP-hard, so only small
components are solved exactly. The functions here take a `ClusterGraph` whose totals are positive for must-links,
negative for cannot-links, and minus infinity for hard ones.
"""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from graphweps.engine.arrays import Floats, Ints, Mask, components, count, sort_with_order
from graphweps.engine.constraints.hitting_set import Edge, lightest_removal
from graphweps.engine.contraction import UNIT, ClusterGraph, agglomerate

EXACT_LINKS = 66
"""Components with up to this many constraints are solved exactly. Any 12 nodes are within it."""

_MOST_PASSES = 30


def minimum_multicut(graph: ClusterGraph, rivals: Iterable[Ints]) -> Ints:
    """A label for each node. No component costs more than under a rival labelling, and ties go to the first rival."""
    links = graph.links
    component = _connected(graph, np.ones(len(links.total), dtype=bool))
    graph = replace(graph, links=links.where(component[links.first] == component[links.second]))
    candidates = np.array([*rivals, _merged_greedily(graph, np.arange(len(component)))])
    cheapest = np.argmin([_costs(graph, labels, component) for labels in candidates], axis=0)
    labels = _improved(graph, candidates[cheapest[component], np.arange(len(component))])
    return _solve_small(graph, labels, component)


def _broken(graph: ClusterGraph, labels: Ints) -> Mask:
    first, second, total, *_ = graph.links
    broken: Mask = np.where(labels[first] == labels[second], total < 0, total > 0)
    return broken


def _costs(graph: ClusterGraph, labels: Ints, component: Ints) -> Floats:
    broken = graph.links.where(_broken(graph, labels))
    return np.bincount(component[broken.first], np.abs(broken.total), count(component)).astype(float)


def _connected(graph: ClusterGraph, kept: Mask) -> Ints:
    must_links = graph.links.where(kept & (graph.links.total > 0))
    return components(len(graph.sizes), must_links.first, must_links.second)


def _merged_greedily(graph: ClusterGraph, labels: Ints) -> Ints:
    """Greedy additive edge contraction: merge clusters while the must-links between two outweigh the cannot-links."""
    clusters = graph.contracted(labels)
    merged = clusters.links.earliest.searchsorted(agglomerate(clusters, 0.5 / UNIT).earliest)
    return components(count(labels), clusters.links.first[merged], clusters.links.second[merged])[labels]


def _improved(graph: ClusterGraph, labels: Ints) -> Ints:
    """Move single nodes and merge clusters, in turn, while that lowers the cost."""
    for _ in range(_MOST_PASSES):
        labels = _merged_greedily(graph, _connected(graph, ~_broken(graph, labels)))
        if (moved := _moved(graph, labels)) is None:
            return labels
        labels = moved
    return _merged_greedily(graph, _connected(graph, ~_broken(graph, labels)))


def _moved(graph: ClusterGraph, labels: Ints) -> Ints | None:
    """The labels after nodes have moved to clusters that suit them better, or None if no node gains by moving."""
    first, second, total, *_ = graph.links
    nodes, neighbours, totals = np.concatenate([first, second]), np.concatenate([second, first]), np.tile(total, 2)
    unsettled = np.zeros(len(labels), dtype=bool)
    unsettled[nodes[np.tile(_broken(graph, labels), 2)]] = True
    result = None
    for _ in range(_MOST_PASSES):
        at = np.flatnonzero(unsettled[nodes])
        gains, targets = _best_moves(graph, labels, nodes[at], labels[neighbours[at]], totals[at])
        if not (moving := gains > 0).any():
            break
        unsettled = moving.copy()
        # Gains add up only if no two neighbours move at once, so the one that gains less waits.
        rivals = at[moving[nodes[at]] & moving[neighbours[at]]]
        a, b = nodes[rivals], neighbours[rivals]
        moving[a[(gains[a] < gains[b]) | ((gains[a] == gains[b]) & (a > b))]] = False
        if graph.rules:  # Two arrivals could break a rule between them.
            movers = np.flatnonzero(moving)
            moving[np.delete(movers, np.unique(targets[movers], return_index=True)[1])] = False
        result = labels = np.unique(np.where(moving, targets, labels), return_inverse=True)[1]
        unsettled[neighbours[at[moving[nodes[at]]]]] = True
    return result


def _best_moves(graph: ClusterGraph, labels: Ints, nodes: Ints, clusters: Ints, totals: Floats) -> tuple[Floats, Ints]:
    """What each node gains by its best move, and the cluster that it would join, which may be a new one."""
    size = len(labels)
    keys, order = sort_with_order(nodes * size + clusters)
    starts = np.flatnonzero(np.diff(keys, prepend=-1))
    (nodes, clusters), pulls = np.divmod(keys[starts], size), np.add.reduceat(totals[order], starts)
    own = clusters == labels[nodes]
    if graph.rules:
        pulls[~own & graph.rules.forbid_joining(nodes, clusters, labels)] = -np.inf
    best, targets = np.zeros(size), size + np.arange(size)
    np.maximum.at(best, nodes, pulls)
    top = np.flatnonzero((pulls == best[nodes]) & (pulls > 0))
    np.minimum.at(targets, nodes[top], clusters[top])
    best[nodes[own]] -= pulls[own]
    return best, targets


def _solve_small(graph: ClusterGraph, labels: Ints, component: Ints) -> Ints:
    """The same labels, but with an optimal partition of each small component that has a cheaper one."""
    first, second, total, *_ = graph.links
    costs, kept = _costs(graph, labels, component), ~_broken(graph, labels)
    sizes = np.bincount(component[first], minlength=len(costs))
    small = np.flatnonzero(((costs > 0) & (sizes <= EXACT_LINKS))[component[first]])
    owners, order = sort_with_order(component[first[small]])
    apart = _forbidden_pairs(graph, component, np.unique(owners))
    for links in np.split(small[order], np.flatnonzero(np.diff(owners)) + 1) if len(small) else ():
        owner = int(component[first[links[0]]])
        edges = list(map(Edge, first[links].tolist(), second[links].tolist(), total[links].tolist()))
        if (removed := lightest_removal(edges + apart.get(owner, []), below=costs[owner])) is not None:
            kept[links] = True
            kept[links[removed]] = False
    return _connected(graph, kept)


def _forbidden_pairs(graph: ClusterGraph, component: Ints, wanted: Ints) -> dict[int, list[Edge]]:
    """For each wanted component, a hard cannot-link on each pair of its nodes that a rule keeps apart."""
    if not graph.rules:
        return {}
    nodes = np.flatnonzero(np.isin(component, wanted))
    nodes = nodes[np.argsort(component[nodes], kind="stable")]
    later = component[nodes].searchsorted(component[nodes], side="right") - np.arange(len(nodes)) - 1
    earlier = np.repeat(np.arange(len(nodes)), later)
    first, second = nodes[earlier], nodes[earlier + 1 + np.arange(len(earlier)) - (np.cumsum(later) - later)[earlier]]
    forbidden = graph.rules.forbid(first, second)
    pairs: dict[int, list[Edge]] = {}
    for a, b in zip(first[forbidden].tolist(), second[forbidden].tolist(), strict=True):
        pairs.setdefault(int(component[a]), []).append(Edge(a, b, -np.inf))
    return pairs
