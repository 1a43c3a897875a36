"""What follows from the active constraints by transitivity and entailment (Kiesel 2012, figure 3.5)."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import networkx as nx

from graphweps.constraints.clues import EdgeStatus, Kind, Node
from graphweps.constraints.table import distinct_values


class Separation(NamedTuple):
    """Two nodes that may not share a cluster."""

    a: Node
    b: Node
    distinct: str | None = None
    """The key under which their values differ, or None if a cannot-link joins them."""


class Closure:
    """Answers about any pair of nodes of a resolved constraint graph, from its must-link components.

    >>> graph = nx.Graph([("a", "b", {"kind": "must_link"}), ("b", "c", {"kind": "cannot_link"})])
    >>> nx.set_edge_attributes(graph, "active", "status")
    >>> Closure(graph).relation("a", "c")
    <Kind.CANNOT_LINK: 'cannot_link'>
    """

    def __init__(self, graph: nx.Graph) -> None:
        self._order = {node: position for position, node in enumerate(graph)}
        must_links = nx.empty_graph(graph.nodes)
        self._cannot_links = nx.empty_graph(graph.nodes)
        for a, b, edge in graph.edges(data=True):
            if edge.get("status") == EdgeStatus.ACTIVE:
                links = must_links if edge["kind"] == Kind.MUST_LINK else self._cannot_links
                links.add_edge(a, b, strength=edge.get("strength", 1.0), hard=edge.get("hard", False))

        self.components = [self._in_order(nodes) for nodes in nx.connected_components(must_links)]
        """The must-link components, single nodes included, in node order."""
        self._label = {node: label for label, nodes in enumerate(self.components) for node in nodes}
        self._apart = {frozenset((self._label[a], self._label[b])) for a, b in self._cannot_links.edges}
        self._distinct = {node: distinct_values(data) for node, data in graph.nodes(data=True)}
        self._component_holders = [self._holders(nodes) for nodes in self.components]

    def component(self, node: Node) -> tuple[Node, ...]:
        """The nodes that must-links tie to this one, itself included."""
        return self.components[self._label[node]]

    def relation(self, a: Node, b: Node) -> Kind:
        """Whether two nodes must share a cluster, cannot share one, or are free."""
        first, second = self._label[a], self._label[b]
        if first == second:
            return Kind.MUST_LINK
        if frozenset((first, second)) in self._apart:
            return Kind.CANNOT_LINK
        differing = _differences(self._component_holders[first], self._component_holders[second])
        return Kind.CANNOT_LINK if differing else Kind.NEUTRAL

    def separations(self, these: Iterable[Node], those: Iterable[Node]) -> list[Separation]:
        """What keeps two sets of nodes, and all that must-links tie to them, from merging. Empty if nothing does.

        Cannot-links come first, the strongest ahead, and then one pair for each key of distinct values.
        """
        first, second = self._closed(these), self._closed(those)
        others = set(second)
        links = [(a, b, edge) for a, b, edge in self._cannot_links.edges(first, data=True) if b in others]
        links.sort(key=lambda link: (not link[2]["hard"], -link[2]["strength"]))
        return [Separation(a, b) for a, b, _ in links] + _differences(self._holders(first), self._holders(second))

    def _in_order(self, nodes: Iterable[Node]) -> tuple[Node, ...]:
        return tuple(sorted(nodes, key=self._order.__getitem__))

    def _closed(self, nodes: Iterable[Node]) -> list[Node]:
        return [node for label in sorted({self._label[node] for node in nodes}) for node in self.components[label]]

    def _holders(self, nodes: Iterable[Node]) -> dict[str, dict[object, Node]]:
        """By key and distinct value, the first of these nodes that has it."""
        holders: dict[str, dict[object, Node]] = {}
        for node in nodes:
            for key, value in self._distinct[node].items():
                holders.setdefault(key, {}).setdefault(value, node)
        return holders


def _differences(these: dict[str, dict[object, Node]], those: dict[str, dict[object, Node]]) -> list[Separation]:
    found = []
    for key, holders in these.items():
        pairs = ((a, b) for value, a in holders.items() for other, b in those.get(key, {}).items() if value != other)
        if pair := next(pairs, None):
            found.append(Separation(*pair, key))
    return found


def among(constraints: nx.Graph, nodes: Sequence[Node]) -> nx.Graph:
    """A copy of the constraints among these nodes, in their order. A subgraph view would order them by their hashes."""
    part = nx.Graph()
    part.add_nodes_from((node, constraints.nodes[node]) for node in nodes)
    part.add_edges_from((a, b, edge) for a, b, edge in constraints.edges(nodes, data=True) if b in part)
    return part
