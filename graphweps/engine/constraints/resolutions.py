"""The three ways to resolve conflicts, on arrays: two of Kiesel (2012, section 3.2.3), and the multicut.

Each resolution is an order of precedence. `accept_in_turn` takes the constraints in that order, and drops each that
contradicts those accepted before it. Hard constraints always come first. The multicut puts what it keeps before what it
drops.
"""

from typing import NamedTuple

import numpy as np

from graphweps.engine.arrays import Ints, Mask, components
from graphweps.engine.constraints.multicut import minimum_multicut
from graphweps.engine.constraints.table import Constraints
from graphweps.engine.contraction import ClusterGraph, Criterion, Links
from graphweps.engine.partition import Partition, Separation


class Turns(NamedTuple):
    """What came of taking constraints in turn."""

    spanning: list[int]
    """The must-links that joined two groups. They form a forest."""
    dropped: list[int]
    obstacles: list[tuple[int, Separation]]
    """What each dropped edge contradicted, and which rule each hard must-link overrode."""


def accept_in_turn(constraints: Constraints, edges: Ints) -> Turns:
    """Drop each constraint that contradicts those accepted before it. Takes O(m log m)."""
    partition, turns = Partition(constraints.rules), Turns([], [], [])
    columns = (edges, *constraints.ends(edges), constraints.signed[edges] > 0, constraints.hard[edges])
    for edge, a, b, must_link, hard in zip(*(column.tolist() for column in columns), strict=True):
        group, other = partition.find(a), partition.find(b)
        if group == other:
            if not must_link:
                turns.dropped.append(edge)
                turns.obstacles.append((edge, Separation(a, b)))
        elif not must_link:
            partition.separate(a, b)
        else:
            if obstacle := partition.obstacle(group, other):
                turns.obstacles.append((edge, obstacle))
            if obstacle and not hard:  # Hard must-links come first, so only a rule can be in their way.
                turns.dropped.append(edge)
            else:
                partition.join(group, other)
                turns.spanning.append(edge)
    return turns


def by_kind(constraints: Constraints, edges: Ints) -> Ints:
    """Taking must-links: all must-links before any cannot-link, then the strongest first, then node order."""
    signed = constraints.signed[edges]
    return edges[np.lexsort((~constraints.hard[edges], signed < 0, -np.abs(signed), *constraints.ends(edges))[::-1])]


def by_strength(constraints: Constraints, edges: Ints) -> Ints:
    """Raising the threshold: the strongest first, then must-links, then node order."""
    signed = constraints.signed[edges]
    return edges[np.lexsort((~constraints.hard[edges], -np.abs(signed), signed < 0, *constraints.ends(edges))[::-1])]


def broken_by_multicut(constraints: Constraints, edges: Ints) -> Mask:
    """Which of these edges, given in the order of `by_strength`, the best partition breaks."""
    hard, signed, (first, second) = constraints.hard[edges], constraints.signed[edges], constraints.ends(edges)
    groups = _joined_in_turn(constraints, edges[hard])
    # Hard must-links lie within groups, so of the hard edges only cannot-links outlast the contraction.
    links = Links.of(first, second, np.where(hard, -np.inf, signed))
    graph = ClusterGraph(links, np.ones(len(groups)), constraints.rules, Criterion("sum")).contracted(groups)
    # Taking must-links lets no soft cannot-link stop a must-link, so those need no turn.
    orders = (edges, by_kind(constraints, edges[hard | (signed > 0)]))
    members = np.unique(groups, return_index=True)[1]
    labels = minimum_multicut(graph, [_joined_in_turn(constraints, order)[members] for order in orders])[groups]
    broken: Mask = (labels[first] == labels[second]) != (signed > 0)
    return broken


def _joined_in_turn(constraints: Constraints, edges: Ints) -> Ints:
    """The must-link components after these edges have had their turns."""
    if constraints.rules or (constraints.signed[edges] < 0).any():
        edges = np.array(accept_in_turn(constraints, edges).spanning, dtype=np.intp)
    return components(len(constraints.nodes), *constraints.ends(edges))
