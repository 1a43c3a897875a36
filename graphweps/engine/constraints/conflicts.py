"""From soft constraints to a feasible set: the threshold, the resolution and its conflicts (Kiesel 2012, 3.2.3)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import networkx as nx
import numpy as np

from graphweps.engine.arrays import Ints, Mask, components
from graphweps.engine.constraints.clues import DECIMALS, EdgeStatus, Kind, Node
from graphweps.engine.constraints.paths import Forest, Path
from graphweps.engine.constraints.resolutions import Turns, accept_in_turn, broken_by_multicut, by_kind, by_strength
from graphweps.engine.constraints.table import Constraints
from graphweps.engine.partition import Separation
from graphweps.settings import Resolution

RESOLVED = "resolved"
"""The graph attribute that says that the statuses of the edges are final, so that clustering keeps them."""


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
    one_per: str | None = None
    """The key under which they have the same value, where a cluster may hold that only once."""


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
        self.constraints, self.threshold, self.resolution = constraints, threshold, resolution
        strength = np.abs(constraints.signed)
        self._strong: Mask = (strength > 0) & (strength >= round(threshold, DECIMALS))
        self._strong[list(constraints.settled)] = False
        self.active = self._strong.copy()
        """Which edges bind."""
        self.labels = self._must_link_components()
        """Each node's must-link component."""
        self._order = (by_kind if resolution == "taking-must-link" else by_strength)(
            constraints, self._disputed_edges()
        )
        if len(self._order):
            self.active[self._cut() if resolution == "multicut" else self._turns.dropped] = False
            self.labels = self._must_link_components()

    def _cut(self) -> Ints:
        """The edges that the multicut drops. They move to the end of the order, where each meets its conflict."""
        broken = broken_by_multicut(self.constraints, self._order)
        dropped = self._order[broken]
        self._order = self._order[np.argsort(broken & ~self.constraints.hard[self._order], kind="stable")]
        return dropped

    @cached_property
    def _turns(self) -> Turns:
        return accept_in_turn(self.constraints, self._order) if len(self._order) else Turns([], [], [])

    def must_links(self) -> tuple[Ints, Ints]:
        """The ends of the active must-links."""
        return self.constraints.ends(self.active & (self.constraints.signed > 0))

    def cannot_links(self) -> tuple[Ints, Ints]:
        """The ends of the active cannot-links."""
        return self.constraints.ends(self.active & (self.constraints.signed < 0))

    def _must_link_components(self) -> Ints:
        return components(len(self.constraints.nodes), *self.must_links())

    def _disputed_edges(self) -> Ints:
        """The edges inside each must-link component that holds a cannot-link or breaks a rule."""
        first, second = self.labels[self.constraints.rows], self.labels[self.constraints.cols]
        inside = self._strong & (first == second)
        disputed = self.constraints.rules.broken_by(self.labels)
        disputed[first[inside & (self.constraints.signed < 0)]] = True
        return np.flatnonzero(inside & disputed[first])

    @cached_property
    def conflicts(self) -> list[Conflict]:
        """Contradictions on one pair, then the cycles in the order in which they were met."""
        nodes, spanning = self.constraints.nodes, self.constraints.ends(np.array(self._turns.spanning, dtype=np.intp))
        forest = Forest(zip(*(ends.tolist() for ends in spanning), strict=True))
        conflicts = []
        for edge in self.constraints.contradicted():
            if self.active[edge]:
                pair = nodes[self.constraints.rows[edge]], nodes[self.constraints.cols[edge]]
                conflicts.append(Conflict(pair, Kind.CANNOT_LINK, 1.0, pair, pair))
        return conflicts + [self._conflict(edge, obstacle, forest) for edge, obstacle in self._turns.obstacles]

    def _conflict(self, edge: int, obstacle: Separation, forest: Forest) -> Conflict:
        nodes, signed = self.constraints.nodes, float(self.constraints.signed[edge])
        a, b = int(self.constraints.rows[edge]), int(self.constraints.cols[edge])
        start, end, *keys = obstacle
        legs = [(start, end)] if signed < 0 else [(start, a), (b, end)]
        if start > end:
            start, end, legs = end, start, [(to, since) for since, to in reversed(legs)]
        cannot_link, path = (nodes[start], nodes[end]), Path(nodes, forest, *legs)
        if signed < 0 or self.active[edge]:
            return Conflict(cannot_link, Kind.CANNOT_LINK, abs(signed), cannot_link, path, *keys)
        return Conflict((nodes[a], nodes[b]), Kind.MUST_LINK, signed, cannot_link, path, *keys)

    def to_graph(self) -> nx.Graph:
        """A new constraint graph with a `status` on every edge."""
        statuses = (EdgeStatus.BELOW_THRESHOLD, EdgeStatus.DROPPED, EdgeStatus.ACTIVE)
        ranks, settled = (self._strong.astype(int) + self.active).tolist(), self.constraints.settled
        return self.constraints.to_graph(settled.get(edge, statuses[rank]) for edge, rank in enumerate(ranks))
