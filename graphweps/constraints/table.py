"""A constraint graph as arrays: the form that the engine computes on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import networkx as nx
import numpy as np

from graphweps.constraints.arrays import NO_VALUE, Floats, Ints, Mask, pair_keys, sort_with_order
from graphweps.constraints.clues import (
    DECIMALS,
    Clue,
    EdgeStatus,
    Kind,
    Node,
    clues_of,
    contradict,
    summed,
    to_hard,
    to_kind,
    to_strength,
)
from graphweps.errors import InputError
from graphweps.settings import Addition

Attributes = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Constraints:
    """One constraint for each pair that has any. Build it once to cluster many times with the same graph."""

    nodes: Sequence[Node]
    rows: Ints
    cols: Ints
    signed: Floats
    """The strength, negative for a cannot-link."""
    hard: Mask
    edge_data: Mapping[int, Attributes] = field(default_factory=dict)
    """The attributes of each edge that has more to it than the arrays hold."""
    node_data: Mapping[int, Attributes] = field(default_factory=dict)
    graph_data: Attributes = field(default_factory=dict)

    @classmethod
    def from_graph(cls, graph: nx.Graph, addition: Addition = "multiplication", first: Sequence[Node] = ()) -> Self:
        """The constraints of any networkx graph, with the nodes in `first` put first. Parallel edges add up."""
        index = {node: i for i, node in enumerate(dict.fromkeys([*first, *graph]))}
        edges: dict[tuple[int, int], Attributes] = {}
        for a, b, data in graph.edges(data=True):
            i, j = index[a], index[b]
            pair = (i, j) if i < j else (j, i)
            try:
                edges[pair] = _edge(edges.get(pair), data, addition)
            except InputError as error:
                raise InputError(f"The constraint between {a!r} and {b!r}: {error}") from None
        rows, cols = np.array(list(edges), dtype=np.intp).reshape(-1, 2).T
        signed = np.array([_signed(edge) for edge in edges.values()], dtype=float).round(DECIMALS)
        hard = np.array([edge["hard"] for edge in edges.values()], dtype=bool)
        node_data = {index[node]: _node(node, data) for node, data in graph.nodes(data=True) if data}
        return cls(tuple(index), rows, cols, signed, hard, dict(enumerate(edges.values())), node_data, {**graph.graph})

    @classmethod
    def from_pairs(
        cls, nodes: Sequence[Node], rows: Ints, cols: Ints, signed: Floats, addition: Addition = "multiplication"
    ) -> Self:
        """Soft constraints between positions in `nodes`. Repeated pairs add up."""
        keys, order = sort_with_order(pair_keys(len(nodes), rows, cols))
        given = signed[order]
        starts = np.flatnonzero(np.diff(keys, prepend=-1))
        stops = np.append(starts[1:], len(keys))
        totals = given[starts].round(DECIMALS)
        edge_data = {}
        for edge in np.flatnonzero(stops - starts > 1).tolist():
            strengths = sorted(given[starts[edge] : stops[edge]].tolist(), reverse=True)
            edge_data[edge] = summed([_clue(strength) for strength in strengths], addition)
            totals[edge] = _signed(edge_data[edge])
        rows, cols = np.divmod(keys[starts], len(nodes))
        return cls(nodes, rows, cols, totals, np.zeros(len(totals), dtype=bool), edge_data)

    def distinct_codes(self) -> dict[str, Ints]:
        """For each key of distinct values, a code for each node: equal values have equal codes."""
        codes: dict[str, Ints] = {}
        known: dict[object, int] = {}
        for node, data in self.node_data.items():
            for key, value in data.get("distinct", {}).items():
                if key not in codes:
                    codes[key] = np.full(len(self.nodes), NO_VALUE)
                codes[key][node] = known.setdefault(value, len(known))
        return codes

    def contradicted(self) -> list[int]:
        """The must-links that overruled an equally certain cannot-link on the same pair."""
        certain = np.flatnonzero(self.signed == 1).tolist()
        return [edge for edge in certain if contradict(self.edge_data.get(edge, {}).get("clues", ()))]

    def to_graph(self, statuses: Iterable[EdgeStatus] | None = None) -> nx.Graph:
        """A new graph of these constraints, with a `status` on each edge if they are given."""
        edges = [
            {**data, "clues": clues_of(data)}
            if (data := self.edge_data.get(edge))
            else summed([_clue(signed)], "maximum")
            for edge, signed in enumerate(self.signed.tolist())
        ]
        if statuses is not None:
            edges = [{**edge, "status": status} for edge, status in zip(edges, statuses, strict=True)]
        graph = nx.Graph()
        graph.graph.update(self.graph_data)
        graph.add_nodes_from((node, self.node_data.get(i, {})) for i, node in enumerate(self.nodes))
        ends = zip(self.rows.tolist(), self.cols.tolist(), edges, strict=True)
        graph.add_edges_from((self.nodes[i], self.nodes[j], edge) for i, j, edge in ends)
        return graph


def distinct_values(data: Mapping[str, Any]) -> dict[str, Any]:
    """A node's distinct values, without the missing ones: None, NaN and empty text."""
    values = data.get("distinct", {})
    return {key: value for key, value in values.items() if value is not None and value == value and value != ""}


def _node(node: Node, data: Attributes) -> Attributes:
    if "distinct" not in data:
        return dict(data)
    try:
        values = distinct_values(data)
        hash(tuple(values.values()))
    except (AttributeError, TypeError, ValueError):
        raise InputError(f"Node {node!r}: `distinct` must be a dict of hashable values, like {{'isbn': 7}}.") from None
    return {**data, "distinct": values}


def _edge(parallel: Attributes | None, data: Attributes, addition: Addition) -> Attributes:
    if parallel is not None:
        return {**parallel, **data, **summed(clues_of(parallel) + clues_of(data), addition)}
    if "clues" in data and "kind" not in data:
        return {**data, **summed(clues_of(data), addition)}
    # A sum that is there already counts, and not its clues, so that a caller can edit it.
    kind, hard = to_kind(data.get("kind")), to_hard(data.get("hard", False))
    strength = 0.0 if kind is Kind.NEUTRAL else 1.0 if hard else to_strength(data.get("strength", 1.0))
    return {**data, "kind": kind, "strength": strength, "hard": hard}


def _signed(edge: Attributes) -> float:
    strength: float = edge["strength"]
    return -strength if edge["kind"] is Kind.CANNOT_LINK else strength


def _clue(signed: float) -> Clue:
    return Clue(Kind.CANNOT_LINK if np.signbit(signed) else Kind.MUST_LINK, abs(signed))
