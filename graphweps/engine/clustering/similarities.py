"""Scores between pairs of nodes, held as arrays and handed out as a graph on demand."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, Self

import networkx as nx
import numpy as np
from numpy.typing import ArrayLike

from graphweps.engine.adjacency import edge_arrays
from graphweps.engine.arrays import Floats, Ints, pair_keys, sort_with_order
from graphweps.engine.constraints import Node
from graphweps.errors import InputError, warn

SCORE_HINT = (
    "Scores run from 0 to 1, and higher means more alike. Divide percentages by 100, turn a distance d into "
    "1 / (1 + d), clip negative cosines at 0, and take Splink's match_probability, not its match_weight."
)
_ROUNDING = 1e-5
"""How far arithmetic in single precision may carry a score from its true value."""


class Scale(StrEnum):
    """What the scores are."""

    COSINE = "cosine"
    PROBABILITY = "probability"
    GIVEN = "given"


@dataclass(frozen=True, eq=False)
class Similarities:
    """Scores from 0 to 1. A pair without one is unknown, not 0.

    >>> scores = Similarities.from_pairs("abc", [0, 2], [1, 1], [0.9, 0.4])
    >>> scores.between("b", "c"), scores.between("a", "c"), scores.complete
    (0.4, None, False)
    """

    nodes: Sequence[Node]
    scale: Scale
    values: Floats
    """In node order of the pairs, which for all pairs is scipy's condensed form."""
    pairs: tuple[Ints, Ints] | None = None
    """Positions in `nodes`, the earlier node first, or None if all pairs have a score."""
    attributes: Iterable[tuple[Node, Node, dict[str, Any]]] = ()
    """What the caller had on pairs besides the score."""

    @classmethod
    def from_matrix(cls, nodes: Iterable[Node], square: ArrayLike, scale: Scale = Scale.GIVEN) -> Self:
        """From a symmetric matrix, in which NaN is unknown. The diagonal is not read."""
        nodes, matrix = _unique(nodes), _numbers(square)
        if matrix.shape != (len(nodes), len(nodes)):
            raise InputError(f"The similarities of {len(nodes)} nodes need a square matrix, not shape {matrix.shape}.")
        upper = ~np.tri(len(nodes), dtype=bool)
        values, mirrored = matrix[upper], matrix.T[upper]
        if _in_range(values) and np.abs(values - mirrored).max(initial=0) <= _ROUNDING:
            return cls(nodes, Scale(scale), values.clip(0, 1))
        rows, cols = np.nonzero(~np.isnan(matrix))
        return cls.from_pairs(nodes, rows, cols, matrix[rows, cols], scale)

    @classmethod
    def from_pairs(
        cls, nodes: Iterable[Node], rows: ArrayLike, cols: ArrayLike, values: ArrayLike, scale: Scale = Scale.GIVEN
    ) -> Self:
        """From positions in `nodes`, in any order. A pair given twice keeps its higher score, and NaN is unknown."""
        nodes, scores = _unique(nodes), _numbers(values)
        first, second = _positions(rows), _positions(cols)
        if not (known := (first != second) & ~np.isnan(scores)).all():
            first, second, scores = first[known], second[known], scores[known]
        if not _in_range(scores):
            worst = int(np.abs(scores - 0.5).argmax())
            pair = f"{nodes[first[worst]]!r} and {nodes[second[worst]]!r}"
            raise InputError(f"The score of {pair} is {scores[worst]:g}. {SCORE_HINT}")
        keys, scores = _once_each(nodes, pair_keys(len(nodes), first, second), scores.clip(0, 1))
        if len(keys) == len(nodes) * (len(nodes) - 1) // 2:
            return cls(nodes, Scale(scale), scores)
        first = keys // len(nodes)
        keys -= first * len(nodes)
        return cls(nodes, Scale(scale), scores, (first, keys))

    @classmethod
    def from_graph(cls, graph: nx.Graph, weight: str = "weight") -> Self:
        """From the edge attribute `weight` of any networkx graph. The graph attribute `scale` is kept."""
        rows, cols, edges = edge_arrays(graph, {node: position for position, node in enumerate(graph)})
        return cls.from_edges(graph, rows, cols, [edge.get(weight) for edge in edges], weight)

    @classmethod
    def from_edges(cls, graph: nx.Graph, rows: Ints, cols: Ints, values: list[Any], attribute: str) -> Self:
        """From some edges of a graph, given by the positions of their ends, and their values under `attribute`."""
        nodes, scale = tuple(graph), graph.graph.get("scale")
        scores = _numbers(values)
        if np.isnan(scores).any() and None in values:
            a, b = (nodes[ends[values.index(None)]] for ends in (rows, cols))
            raise InputError(f"The edge between {a!r} and {b!r} has no score in its attribute {attribute!r}.")
        return cls.from_pairs(nodes, rows, cols, scores, scale if scale in tuple(Scale) else Scale.GIVEN)

    @property
    def complete(self) -> bool:
        """Whether every pair has a score."""
        return self.pairs is None

    @cached_property
    def index(self) -> dict[Node, int]:
        """The position of each node."""
        return {node: position for position, node in enumerate(self.nodes)}

    def edges(self) -> tuple[Ints, Ints, Floats]:
        """The positions of both ends and the score of every known pair, in node order."""
        rows, cols = np.triu_indices(len(self.nodes), 1) if self.pairs is None else self.pairs
        return rows, cols, self.values

    def matrix(self) -> Floats:
        """A new square matrix, with NaN for unknown pairs and 1 on the diagonal."""
        size = len(self.nodes)
        matrix = np.full((size, size), np.nan, dtype=self.values.dtype)
        upper = ~np.tri(size, dtype=bool) if self.pairs is None else self.pairs
        matrix[upper] = matrix.T[upper] = self.values
        np.fill_diagonal(matrix, 1)
        return matrix

    def lowest(self, thresholds: ArrayLike) -> Floats:
        """The lowest value that meets each threshold, given how scores are stored and that sums round."""
        lowest: Floats = np.minimum(np.asarray(thresholds), np.asarray(thresholds, self.values.dtype))
        return lowest - 1e-12

    def between(self, a: Node, b: Node) -> float | None:
        """The score of two nodes, or None if it is unknown. A node scores 1 with itself."""
        i, j = sorted((self.index[a], self.index[b]))
        if i == j:
            return 1.0
        if self.pairs is None:
            return float(self.values[i * (2 * len(self.nodes) - i - 3) // 2 + j - 1])
        rows, cols = self.pairs
        start, stop = rows.searchsorted(np.array([i, i + 1], dtype=rows.dtype))
        at = start + cols[start:stop].searchsorted(j)
        return float(self.values[at]) if at < stop and cols[at] == j else None

    def subset(self, nodes: Iterable[Node]) -> Self:
        """The scores among these nodes, in the order given. A node that is new has none."""
        if nodes is self.nodes or (nodes := tuple(nodes)) == tuple(self.nodes):
            return self
        old = np.array([self.index.get(node, -1) for node in nodes], dtype=np.intp)
        if self.complete and (old >= 0).all():
            return self.from_matrix(nodes, self.matrix()[np.ix_(old, old)], self.scale)
        new = np.full(len(self.nodes), -1)
        new[old[old >= 0]] = np.flatnonzero(old >= 0)
        rows, cols, values = self.edges()
        kept = (new[rows] >= 0) & (new[cols] >= 0)
        return self.from_pairs(nodes, new[rows[kept]], new[cols[kept]], values[kept], self.scale)

    def to_graph(self) -> nx.Graph:
        """A graph of all nodes, with an edge and its `weight` for each pair that has a score."""
        graph = nx.Graph(scale=self.scale.value)
        graph.add_nodes_from(self.nodes)
        edges = zip(*(column.tolist() for column in self.edges()), strict=True)
        graph.add_weighted_edges_from((self.nodes[i], self.nodes[j], value) for i, j, value in edges)
        return graph


def _unique(nodes: Iterable[Node]) -> Sequence[Node]:
    if isinstance(nodes, range):
        return nodes
    listed = tuple(nodes.tolist() if hasattr(nodes, "tolist") else nodes)
    if len(set(listed)) < len(listed):
        last = {node: position for position, node in enumerate(listed)}
        repeated = next(node for position, node in enumerate(listed) if last[node] != position)
        raise InputError(f"The node {repeated!r} is listed twice.")
    return listed


def _positions(positions: ArrayLike) -> Ints:
    array = np.asarray(positions)
    return array if array.dtype.kind == "i" else array.astype(np.intp)


def _numbers(values: Any) -> Floats:
    try:
        array = np.asarray(values)
        return array if array.dtype == np.float32 else array.astype(float, copy=False)
    except (TypeError, ValueError) as error:
        raise InputError(f"The scores must be numbers: {error}") from None


def _in_range(scores: Floats) -> bool:
    return bool(scores.min(initial=0) >= -_ROUNDING and scores.max(initial=0) <= 1 + _ROUNDING)


def _once_each(nodes: Sequence[Node], keys: Ints, scores: Floats) -> tuple[Ints, Floats]:
    """The pairs in node order, each with its highest score."""
    if (keys[1:] > keys[:-1]).all():
        return keys, scores
    keys, order = sort_with_order(keys)
    scores = scores[order]
    if not len(repeats := np.flatnonzero(keys[1:] == keys[:-1])):
        return keys, scores
    if len(differing := repeats[np.abs(scores[repeats] - scores[repeats + 1]) > _ROUNDING]):
        i, j = divmod(int(keys[differing[0]]), len(nodes))
        message = f"Some pairs have two different scores, first {nodes[i]!r} and {nodes[j]!r}. The higher one counts."
        warn(message)
    starts = np.flatnonzero(np.diff(keys, prepend=-1))
    return keys[starts], np.maximum.reduceat(scores, starts)
