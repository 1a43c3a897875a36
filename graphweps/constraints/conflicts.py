"""From soft constraints to a feasible set: the threshold and both resolutions (Kiesel 2012, section 3.2.3)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import networkx as nx
import numpy as np

from graphweps.constraints.arrays import Ints, Mask, components, count, group_codes
from graphweps.constraints.clues import DECIMALS, EdgeStatus, Kind, Node
from graphweps.constraints.partition import Obstacle, Partition
from graphweps.constraints.paths import Forest, Path
from graphweps.constraints.table import Constraints
from graphweps.settings import Resolution


@dataclass(frozen=True, slots=True)
class Conflict:
    """A cycle of a must-link path and one cannot-link, and the constraint of the cycle that gave way."""

    dropped: tuple[Node, Node]
    kind: Kind
    """The kind of the dropped constraint."""
    strength: float
    cannot_link: tuple[Node, Node]
    path: Sequence[Node]
    """The must-links from one end of the cannot-link to the other. Its length and slices cost O(log n) a node."""
    distinct: str | None = None
    """The key under which the ends of `cannot_link` have different values, where those play the cannot-link."""


def resolve(
    graph: nx.Graph, *, threshold: float = 0.5, resolution: Resolution = "raising-threshold"
) -> tuple[nx.Graph, list[Conflict]]:
    """A copy of the graph with a `status` on every edge, such that the active ones can all hold, and the conflicts.

    >>> graph = nx.Graph()
    >>> graph.add_edges_from([("a", "b", {"strength": 0.9}), ("b", "c", {"strength": 0.6})], kind="must_link")
    >>> graph.add_edge("a", "c", kind="cannot_link", strength=0.8)
    >>> [(conflict.dropped, conflict.path) for conflict in resolve(graph)[1]]
    [(('b', 'c'), ('a', 'b', 'c'))]
    """
    resolved = Resolved(Constraints.from_graph(graph), threshold, resolution)
    return resolved.to_graph(), resolved.conflicts


class Resolved:
    """Constraints with their conflicts resolved. Takes O(m log m), and loops only over components in conflict."""

    def __init__(self, constraints: Constraints, threshold: float, resolution: Resolution) -> None:
        self.constraints = constraints
        self.distinct = constraints.distinct_codes()
        strength = np.abs(constraints.signed)
        self._strong: Mask = (strength > 0) & (strength >= round(threshold, DECIMALS))
        self._active = self._strong.copy()
        self._spanning: list[tuple[int, int]] = []
        self._obstacles: list[tuple[int, Obstacle]] = []

        self.labels = self._must_link_components()
        """Each node's must-link component."""
        if len(disputed := self._disputed_edges()):
            self._accept_in_turn(self._by_precedence(disputed, resolution))
            self.labels = self._must_link_components()

    def cannot_links(self) -> tuple[Ints, Ints]:
        """The ends of the active cannot-links."""
        return self._ends(self._active & (self.constraints.signed < 0))

    def _ends(self, edges: Mask | Ints) -> tuple[Ints, Ints]:
        return self.constraints.rows[edges], self.constraints.cols[edges]

    def _must_link_components(self) -> Ints:
        return components(len(self.constraints.nodes), *self._ends(self._active & (self.constraints.signed > 0)))

    def _disputed_edges(self) -> Ints:
        """The edges inside each must-link component that holds a cannot-link or different distinct values."""
        first, second = self.labels[self.constraints.rows], self.labels[self.constraints.cols]
        inside = self._strong & (first == second)
        disputed = np.zeros(count(self.labels), dtype=bool)
        disputed[first[inside & (self.constraints.signed < 0)]] = True
        for codes in self.distinct.values():
            disputed |= group_codes(self.labels, codes)[1]
        return np.flatnonzero(inside & disputed[first])

    def _by_precedence(self, edges: Ints, resolution: Resolution) -> Ints:
        """Hard before soft. Then by strength and must-links first, or the other way round. Then by node order."""
        signed = self.constraints.signed[edges]
        weaker, cannot_link = -np.abs(signed), signed < 0
        ranks = (weaker, cannot_link) if resolution == "raising-threshold" else (cannot_link, weaker)
        return edges[np.lexsort((~self.constraints.hard[edges], *ranks, *self._ends(edges))[::-1])]

    def _accept_in_turn(self, edges: Ints) -> None:
        """Drop each constraint that contradicts those accepted before it."""
        partition = Partition(len(self.constraints.nodes), self.distinct)
        columns = (edges, *self._ends(edges), self.constraints.signed[edges] > 0, self.constraints.hard[edges])
        for edge, a, b, must_link, hard in zip(*(column.tolist() for column in columns), strict=True):
            group, other = partition.find(a), partition.find(b)
            if group == other:
                if not must_link:
                    self._drop(edge, (a, b, None))
            elif not must_link:
                partition.separate(a, b)
            elif (obstacle := partition.obstacle(group, other)) and not hard:
                self._drop(edge, obstacle)
            else:
                if obstacle:  # Hard must-links come first, so only distinct values can be in their way.
                    self._obstacles.append((edge, obstacle))
                partition.join(group, other)
                self._spanning.append((a, b))

    def _drop(self, edge: int, obstacle: Obstacle) -> None:
        self._active[edge] = False
        self._obstacles.append((edge, obstacle))

    @cached_property
    def conflicts(self) -> list[Conflict]:
        """Contradictions on one pair, then the cycles in the order in which they were met."""
        nodes, forest = self.constraints.nodes, Forest(self._spanning)
        conflicts = []
        for edge in self.constraints.contradicted():
            if self._active[edge]:
                pair = nodes[self.constraints.rows[edge]], nodes[self.constraints.cols[edge]]
                conflicts.append(Conflict(pair, Kind.CANNOT_LINK, 1.0, pair, pair))
        return conflicts + [self._conflict(edge, obstacle, forest) for edge, obstacle in self._obstacles]

    def _conflict(self, edge: int, obstacle: Obstacle, forest: Forest) -> Conflict:
        nodes, signed = self.constraints.nodes, float(self.constraints.signed[edge])
        a, b = int(self.constraints.rows[edge]), int(self.constraints.cols[edge])
        start, end, key = obstacle
        legs = [(start, end)] if signed < 0 else [(start, a), (b, end)]
        if start > end:
            start, end, legs = end, start, [(to, since) for since, to in reversed(legs)]
        cannot_link, path = (nodes[start], nodes[end]), Path(nodes, forest, *legs)
        if signed < 0 or self._active[edge]:
            return Conflict(cannot_link, Kind.CANNOT_LINK, abs(signed), cannot_link, path, key)
        return Conflict((nodes[a], nodes[b]), Kind.MUST_LINK, signed, cannot_link, path, key)

    def to_graph(self) -> nx.Graph:
        """A new constraint graph with a `status` on every edge."""
        statuses = (EdgeStatus.BELOW_THRESHOLD, EdgeStatus.DROPPED, EdgeStatus.ACTIVE)
        return self.constraints.to_graph(statuses[i] for i in (self._strong.astype(int) + self._active).tolist())
