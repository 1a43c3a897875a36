"""Where things go in the picture. A point is a complex number, and nothing is random."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

_LABEL_WIDTH = 155
_CHANNEL = 150
_GAP = 18
_LEAST_ROW = 50
_LEAST_WIDTH = 760
_CAPTION = 14
_LARGEST_RING = 7
_ROUNDS = 30
_SEATINGS = 4
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


@dataclass(frozen=True)
class Arrangement:
    centres: list[complex]
    width: float
    height: float
    channel: float
    """The x of the middle of the free strip between the two columns."""


def spread(parents: Sequence[int]) -> list[complex]:
    """Points around 0 for the nodes of a tree, about 1 apart, with each node near its parent.

    Node 0 is the root, and a parent comes before its children. A small tree lies on a ring, where no edges cross.
    A larger one is laid out by stress majorisation and then moved onto a sunflower's seeds, so that no nodes overlap.

    >>> [round(abs(point), 2) for point in spread([0, 0])]
    [0.5, 0.5]
    """
    size = len(parents)
    if size == 1:
        return [0j]
    paths: list[tuple[int, ...]] = [()]
    for node in range(1, size):
        paths.append((*paths[parents[node]], node))
    turn = {path: place / size for place, path in enumerate(sorted(paths))}
    ring = [cmath.rect(1, math.tau * (turn[path] - 0.25)) for path in paths]
    if size <= _LARGEST_RING:
        return [point * 0.5 / math.sin(math.pi / size) for point in ring]
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching  # It brings in all of SciPy's linear algebra.

    distances = _distances(parents)
    wanted = _relaxed(np.array(ring) * [len(path) for path in paths], distances)
    seeds = 0.6 * np.sqrt(np.arange(size) + 0.5) * np.exp(1j * _GOLDEN_ANGLE * np.arange(size))
    linked = distances <= 1
    for _ in range(_SEATINGS):  # Seating stretches the links of crowded branches, so nodes move to their neighbours.
        # scipy.optimize has a solver for dense costs, but takes longer to import than the whole report takes to make.
        costs = 1 + np.round(100 * np.abs(wanted[:, None] - seeds) ** 2)
        _, taken = min_weight_full_bipartite_matching(csr_array(costs))
        wanted = (linked * seeds[taken]).sum(axis=1) / linked.sum(axis=1)
    return [complex(seed) for seed in seeds[taken]]


def arrange(radii: Sequence[float], in_columns: int) -> Arrangement:
    """Places for discs that do not overlap.

    The first few stand in two columns, with room for a label on the outside and a free channel between them, in which
    a line from one disc to another crosses no third. The others follow in rows.
    """
    columns: tuple[list[int], list[int]] = ([], [])
    heights, rows = [0.0, 0.0], [max(2 * radius, _LEAST_ROW) + _GAP for radius in radii[:in_columns]]
    for disc, row in enumerate(rows):
        side = heights.index(min(heights))
        columns[side].append(disc)
        heights[side] += row
    left, right = (
        2 * max(radii[disc] for disc in column) + _LABEL_WIDTH + _CHANNEL / 2 if column else _GAP for column in columns
    )
    width = max(left + right, _LEAST_WIDTH if radii[in_columns:] else 0)
    channel = left + (width - left - right) / 2
    centres = [0j] * len(rows)
    for column, height, sign in zip(columns, heights, (-1, 1), strict=True):
        slack = (max(heights) - height) / max(len(column), 1)
        tops = np.cumsum([_GAP / 2, *(rows[disc] + slack for disc in column)])
        for disc, (top, bottom) in zip(column, pairwise(tops), strict=True):
            across = _CHANNEL / 2 * bool(columns[1]) + radii[disc]
            centres[disc] = complex(channel + sign * across, (top + bottom) / 2)
    rest, height = _in_rows(radii[in_columns:], width, max(heights) + _GAP)
    return Arrangement(centres + rest, width, height, channel)


def along(curve: Sequence[complex], share: float) -> complex:
    """The point that lies some share of the way along a Bézier curve.

    >>> along([0j, 2 + 2j, 4 + 0j], 0.5)
    (2+1j)
    """
    while len(curve) > 1:
        curve = [start + share * (end - start) for start, end in pairwise(curve)]
    return curve[0]


def _in_rows(radii: Sequence[float], width: float, top: float) -> tuple[list[complex], float]:
    """Centres from left to right and down, with room for a caption under each disc, and where the last row ends."""
    rows: list[list[tuple[float, float]]] = []
    x = math.inf
    for radius in radii:
        if x + 2 * radius + _GAP > width:
            rows.append([])
            x = _GAP
        rows[-1].append((x + radius, radius))
        x += 2 * radius + _GAP
    centres = []
    for row in rows:
        tallest, slack = max(radius for _, radius in row), width - sum(row[-1]) - _GAP
        centres += [complex(x + slack / 2, top + tallest) for x, _ in row]
        top += 2 * tallest + _CAPTION + _GAP
    return centres, top


def _distances(parents: Sequence[int]) -> NDArray[np.float64]:
    steps = np.zeros((len(parents), len(parents)))
    for node in range(1, len(parents)):
        steps[node, :node] = steps[:node, node] = steps[parents[node], :node] + 1
    return steps


def _relaxed(points: NDArray[np.complex128], distances: NDArray[np.float64]) -> NDArray[np.complex128]:
    """Points whose distances come close to the given ones, the short ones above all."""
    weights = np.divide(1, distances**2, out=np.zeros_like(distances), where=distances > 0)
    weights /= weights.sum(axis=1, keepdims=True)
    for _ in range(_ROUNDS):
        offsets = points[:, None] - points
        points = points + (offsets * (weights * (distances / (np.abs(offsets) + 1e-9) - 1))).sum(axis=1)
    return points - complex(points.mean())
