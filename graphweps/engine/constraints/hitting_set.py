"""The exact multicut of a small graph: the lightest set of edges that meets every conflict cycle.

There are too many cycles to list, so an integer program starts with a few and takes in those that its answer misses.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

Cycle = list[int]
"""The positions of a cannot-link and of the must-links on a path between its ends."""

_SOLVER_UNIT = 1e6
"""Weights are divided by this, to be of a size that the solver's tolerances suit."""


class Edge(NamedTuple):
    """A constraint between two numbered nodes."""

    a: int
    b: int
    weight: float
    """A whole number, negative for a cannot-link, or minus infinity for one that may not be removed."""


def lightest_removal(edges: Sequence[Edge], below: float) -> list[int] | None:
    """The positions of the edges to remove, or None if no removal weighs less than `below`."""
    weights = [abs(edge.weight) for edge in edges]
    cycles, lower_bound = _packed_cycles(edges, weights)
    if lower_bound < below:
        cycles += _triangles(edges)
    while lower_bound < below:
        removed = _lightest_hitting_set(cycles, weights)
        if (lower_bound := sum(weights[edge] for edge in removed)) < below:
            missed, _ = _packed_cycles(edges, [0 if at in removed else weight for at, weight in enumerate(weights)])
            if not missed:
                return sorted(removed)
            cycles += missed
    return None


def _triangles(edges: Sequence[Edge]) -> list[Cycle]:
    """All conflict cycles of three edges. In a dense graph they leave few others to be found."""
    must_links = _must_links(edges)
    return [
        [position, must_links[a][third], must_links[b][third]]
        for position, (a, b, weight) in enumerate(edges)
        if weight < 0
        for third in must_links[a]
        if third in must_links[b]
    ]


def _must_links(edges: Sequence[Edge]) -> defaultdict[int, dict[int, int]]:
    """By both its ends, the position of each must-link."""
    must_links: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for position, (a, b, weight) in enumerate(edges):
        if weight > 0:
            must_links[a][b] = must_links[b][a] = position
    return must_links


def _packed_cycles(edges: Sequence[Edge], weights: Sequence[float]) -> tuple[list[Cycle], float]:
    """Cycles that share out the weights among them, and their total share, which every removal must pay.

    This bound mostly proves a known removal optimal, so that the solver is not needed.
    """
    left, cycles, bound = list(weights), [], 0.0
    for cycle in _cycles(edges, left):
        share = min(left[edge] for edge in cycle)
        for edge in cycle:
            left[edge] -= share
        cycles.append(cycle)
        bound += share
    return cycles, bound


def _cycles(edges: Sequence[Edge], left: list[float]) -> Iterator[Cycle]:
    """Shortest conflict cycles over the edges that have weight left. The caller uses up an edge of each."""
    must_links = _must_links(edges)
    for position, (a, b, weight) in enumerate(edges):
        while weight < 0 and left[position] > 0:
            paths, queue = {a: [position]}, [a]
            for node in queue:
                for neighbour, edge in must_links[node].items():
                    if left[edge] > 0 and neighbour not in paths:
                        paths[neighbour] = [*paths[node], edge]
                        queue.append(neighbour)
                if b in paths:
                    break
            if b not in paths:
                break
            yield paths[b]


def _lightest_hitting_set(cycles: list[Cycle], weights: Sequence[float]) -> set[int]:
    from scipy.optimize import Bounds, LinearConstraint, milp  # Slow to import, and most graphs never get here.

    removable = sorted({edge for cycle in cycles for edge in cycle if weights[edge] < math.inf})
    on_cycle = np.zeros((len(cycles), len(weights)))
    for row, cycle in enumerate(cycles):
        on_cycle[row, cycle] = 1
    solution = milp(
        np.take(weights, removable) / _SOLVER_UNIT,
        integrality=1,
        bounds=Bounds(0, 1),
        constraints=LinearConstraint(on_cycle[:, removable], lb=1),
        options={"mip_rel_gap": 0},
    )
    return {edge for edge, taken in zip(removable, solution.x, strict=True) if taken > 0.5}
