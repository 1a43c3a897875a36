"""What follows from the constraints by transitivity and entailment (Kiesel 2012, figure 3.5)."""

from bisect import bisect_left
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import repeat
from typing import NamedTuple

import networkx as nx
import numpy as np

from graphweps.engine.constraints.clues import Kind, Node, binds
from graphweps.engine.partition import Partition, Separation
from graphweps.engine.rules import Rules
from graphweps.errors import InputError


class Entailment(NamedTuple):
    """A constraint that follows from others."""

    kind: Kind
    strength: float
    """That of the weakest constraint on the path."""
    path: tuple[Node, ...]
    """From one node to the other over must-links. For a cannot-link, exactly one step is a cannot-link or a rule."""


class _Link(NamedTuple):
    a: int
    b: int
    strength: float
    hard: bool


class Closure:
    """Answers about any pair of nodes, from the edges of a constraint graph that are active or have no status.

    >>> graph = nx.Graph([("a", "b", {"kind": "must_link"}), ("b", "c", {"kind": "cannot_link"})])
    >>> Closure(graph).relation("a", "c")
    <Kind.CANNOT_LINK: 'cannot_link'>
    """

    def __init__(self, graph: nx.Graph) -> None:
        self._nodes = list(graph)
        self._index = {node: position for position, node in enumerate(graph)}
        self._links: dict[str, list[_Link]] = {kind: [] for kind in Kind}
        for a, b, edge in graph.edges(data=True):
            if binds(edge) and edge.get("strength") != 0:
                link = _Link(self._index[a], self._index[b], edge.get("strength", 1.0), edge.get("hard", False))
                self._links[edge["kind"]].append(link)

        self._rules = Rules.of(len(graph), dict(enumerate(graph.nodes.values())))
        self._partition = partition = Partition(self._rules)
        for a, b, *_ in self._links[Kind.MUST_LINK]:
            if (group := partition.find(a)) != (other := partition.find(b)):
                partition.join(group, other)
        for a, b, *_ in self._links[Kind.CANNOT_LINK]:
            if partition.find(a) != partition.find(b):
                partition.separate(a, b)
        members: dict[int, list[Node]] = {}
        for position, node in enumerate(graph):
            members.setdefault(partition.find(position), []).append(node)
        self._members = {group: tuple(nodes) for group, nodes in members.items()}
        self.components = list(self._members.values())
        """The must-link components, single nodes included, in node order."""

    def component(self, node: Node) -> tuple[Node, ...]:
        """The nodes that must-links tie to this one, itself included."""
        return self._members[self._group(node)]

    def relation(self, a: Node, b: Node) -> Kind:
        """Whether two nodes must share a cluster, cannot share one, or are free."""
        if (group := self._group(a)) == (other := self._group(b)):
            return Kind.MUST_LINK
        return Kind.CANNOT_LINK if self._partition.obstacle(group, other) else Kind.NEUTRAL

    def entailment(self, a: Node, b: Node) -> Entailment | None:
        """The `relation` of two nodes with its strongest path, and of those the shortest. None if they are free."""
        if (kind := self.relation(a, b)) is Kind.NEUTRAL:
            return None
        start, end, group, other = self._index[a], self._index[b], self._group(a), self._group(b)
        members = [self._index[node] for node in dict.fromkeys([*self._members[group], *self._members[other]])]
        steps = nx.DiGraph()
        steps.add_nodes_from(members)
        steps.add_weighted_edges_from(
            (x, y, edge["weight"]) for x in members for y, edge in self._must_links[x].items()
        )
        if kind is Kind.CANNOT_LINK:  # These steps lead one way, so that a path takes exactly one of them.
            crossing = (link for link in self._cannot_links.get(group, ()) if self._partition.find(link.b) == other)
            steps.add_weighted_edges_from(link[:3] for link in crossing)
            steps.add_weighted_edges_from(self._rule_steps(self._members[group], self._members[other]))
        strength, path = _strongest_path(steps, start, end)
        return Entailment(kind, strength, tuple(self._nodes[position] for position in path))

    def separations(self, these: Iterable[Node], those: Iterable[Node]) -> list[Separation]:
        """What keeps two sets of nodes, and all that must-links tie to them, from merging. Empty if nothing does.

        Cannot-links come first, the strongest ahead, and then one pair for each key of a rule.
        """
        first, second = (dict.fromkeys(sorted(map(self._group, nodes))) for nodes in (these, those))
        links = [
            link
            for group in first
            for link in self._cannot_links.get(group, ())
            if self._partition.find(link.b) in second
        ]
        links.sort(key=lambda link: (not link.hard, -link.strength))
        found = [Separation(a, b) for a, b, *_ in links] + self._partition.broken_rules(first, second)
        return [one._replace(a=self._nodes[one.a], b=self._nodes[one.b]) for one in found]

    def _group(self, node: Node) -> int:
        if not isinstance(node, Hashable) or node not in self._index:
            raise InputError(f"The graph has no node {node!r}.")
        return self._partition.find(self._index[node])

    def _rule_steps(self, these: Sequence[Node], those: Sequence[Node]) -> Iterator[tuple[int, int, float]]:
        """A step of strength 1 for each pair that a rule keeps apart."""
        if self._rules:
            first, second = np.meshgrid(*([self._index[node] for node in nodes] for nodes in (these, those)))
            forbidden = self._rules.forbid(first.ravel(), second.ravel())
            yield from zip(first.ravel()[forbidden].tolist(), second.ravel()[forbidden].tolist(), repeat(1.0))

    @cached_property
    def _must_links(self) -> nx.Graph:
        graph = nx.empty_graph(len(self._nodes))
        graph.add_weighted_edges_from(link[:3] for link in self._links[Kind.MUST_LINK])
        return graph

    @cached_property
    def _cannot_links(self) -> dict[int, list[_Link]]:
        """By group, the cannot-links that start in it."""
        links: dict[int, list[_Link]] = {}
        for a, b, strength, hard in self._links[Kind.CANNOT_LINK]:
            links.setdefault(self._partition.find(a), []).append(_Link(a, b, strength, hard))
            links.setdefault(self._partition.find(b), []).append(_Link(b, a, strength, hard))
        return links


def _strongest_path(steps: nx.DiGraph, start: int, end: int) -> tuple[float, list[int]]:
    """The greatest strength that all steps of some path reach, and the shortest such path."""

    def at_least(strength: float) -> nx.DiGraph:
        return nx.subgraph_view(steps, filter_edge=lambda a, b: steps[a][b]["weight"] >= strength)

    strengths = sorted({1.0, *(weight for _, _, weight in steps.edges(data="weight"))}, reverse=True)
    strength = strengths[bisect_left(strengths, True, key=lambda least: nx.has_path(at_least(least), start, end))]
    return strength, nx.shortest_path(at_least(strength), start, end)


def among(constraints: nx.Graph, nodes: Sequence[Node]) -> nx.Graph:
    """A copy of the constraints among these nodes, in their order. A subgraph view would order them by their hashes."""
    part = nx.Graph()
    part.add_nodes_from((node, constraints.nodes[node]) for node in nodes)
    part.add_edges_from((a, b, edge) for a, b, edge in constraints.edges(nodes, data=True) if b in part)
    return part
