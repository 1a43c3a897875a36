"""A constraint graph as arrays: the form that the engine computes on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import networkx as nx
import numpy as np

from graphweps.engine.adjacency import edge_arrays
from graphweps.engine.arrays import Floats, Ints, Mask, pair_keys, sort_with_order
from graphweps.engine.constraints.clues import (
    DECIMALS,
    Clue,
    EdgeStatus,
    Kind,
    Node,
    binds,
    clues_of,
    contradict,
    is_similarity,
    strength_of,
    summed,
    to_hard,
    to_kind,
    to_strength,
)
from graphweps.engine.rules import RULES, Rules, rule_values
from graphweps.errors import InputError
from graphweps.settings import Addition

Attributes = dict[str, Any]

_SIGNS = {Kind.MUST_LINK: 1.0, Kind.CANNOT_LINK: -1.0}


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
    settled: Mapping[int, EdgeStatus] = field(default_factory=dict)
    """The edges that an earlier resolution left inactive. They keep that status, and take no part in the next."""

    @classmethod
    def from_graph(
        cls,
        graph: nx.Graph,
        addition: Addition = "multiplication",
        first: Sequence[Node] = (),
        *,
        keep_statuses: bool = False,
    ) -> Self:
        """The constraints of any networkx graph, with the nodes in `first` put first. Parallel edges add up."""
        nodes = tuple(dict.fromkeys([*first, *graph]))
        index = dict(zip(nodes, range(len(nodes)), strict=True))
        starts, ends, given = edge_arrays(graph, index)
        node_data = {index[node]: checked_node(node, data) for node, data in graph.nodes(data=True) if data}
        if not (graph.is_multigraph() or graph.is_directed()) and (plain := _plain_strengths(given)) is not None:
            rows, cols = np.minimum(starts, ends), np.maximum(starts, ends)
            return cls(nodes, rows, cols, plain, np.zeros(len(plain), dtype=bool), {}, node_data, {**graph.graph})
        edges: dict[int, Attributes] = {}
        for pair, data in zip(pair_keys(len(nodes), starts, ends).tolist(), given, strict=True):
            try:
                if pair not in edges:
                    edges[pair] = _edge(None, data, addition)
                elif keep_statuses and binds(edges[pair]) != binds(data):
                    edges[pair] = _edge(None, data, addition) if binds(data) else edges[pair]
                else:
                    edges[pair] = _edge(edges[pair], data, addition)
            except InputError as error:
                a, b = (nodes[end] for end in divmod(pair, len(nodes)))
                raise InputError(f"The constraint between {a!r} and {b!r}: {error}") from None
        rows, cols = np.divmod(np.fromiter(edges, np.intp, len(edges)), max(len(nodes), 1))
        edge_data = dict(enumerate(edges.values()))
        signed = np.array([_signed(edge) for edge in edges.values()], dtype=float).round(DECIMALS)
        hard = np.array([edge["hard"] for edge in edges.values()], dtype=bool)
        settled = {
            at: EdgeStatus(edge["status"]) for at, edge in edge_data.items() if keep_statuses and not binds(edge)
        }
        return cls(nodes, rows, cols, signed, hard, edge_data, node_data, {**graph.graph}, settled)

    @classmethod
    def of_any(cls, graph: object) -> Self:
        """The constraints of a graph that a caller hands in, with the statuses that it has. Scores are left out."""
        if not isinstance(graph, nx.Graph):
            raise InputError(f"The constraints must be a networkx graph, not {type(graph).__name__}.")
        scores = [edge for edge, data in graph.edges.items() if is_similarity(data.get("kind"))]
        return cls.from_graph(nx.restricted_view(graph, (), scores) if scores else graph, keep_statuses=True)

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

    @cached_property
    def rules(self) -> Rules:
        """The values of the nodes under `distinct` and `one_per`."""
        return Rules.of(len(self.nodes), self.node_data)

    def ends(self, edges: Mask | Ints) -> tuple[Ints, Ints]:
        """The positions of the earlier and the later end of these edges."""
        return self.rows[edges], self.cols[edges]

    def weakest_active(self) -> float:
        """The least strength among the edges that an earlier resolution left active, or 1 if there are none."""
        active = (edge for edge, data in self.edge_data.items() if data.get("status") == EdgeStatus.ACTIVE)
        return min((abs(float(self.signed[edge])) for edge in active), default=1.0)

    def contradicted(self) -> list[int]:
        """The must-links that overruled an equally certain cannot-link on the same pair."""
        certain = ((edge, self.edge_data.get(edge, {})) for edge in np.flatnonzero(self.signed == 1).tolist())
        return [edge for edge, data in certain if "clues" in data and contradict(clues_of(data))]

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


def checked_node(node: Node, data: Attributes) -> Attributes:
    """A copy of the attributes of a node, whose rules hold only values that are not missing."""
    checked = dict(data)
    for rule in RULES:
        if rule in data:
            try:
                checked[rule] = rule_values(data, rule)
                hash(tuple(checked[rule].values()))
            except (AttributeError, TypeError, ValueError):
                example = "a dict of hashable values, like {'isbn': 7}"
                raise InputError(f"Node {node!r}: `{rule}` must be {example}.") from None
    return checked


def _plain_strengths(edges: Sequence[Attributes]) -> Floats | None:
    """The signed strengths, if they say all there is to say about these edges. No attributes need then be copied."""
    if not all(edge.keys() <= {"kind", "strength"} for edge in edges):
        return None
    try:
        signs = np.array([_SIGNS[edge["kind"]] for edge in edges])
        strengths = np.array([to_strength(edge["strength"]) if len(edge) > 1 else 1.0 for edge in edges])
    except (KeyError, TypeError, InputError):
        return None
    return signs * strengths if ((strengths > 0) & (strengths == strengths.round(DECIMALS))).all() else None


def _edge(parallel: Attributes | None, data: Attributes, addition: Addition) -> Attributes:
    if parallel is not None:
        return {**parallel, **data, **summed(clues_of(parallel) + clues_of(data), addition)}
    if "clues" in data and "kind" not in data:
        return {**data, **summed(clues_of(data), addition)}
    # A sum that is there already counts, and not its clues, so that a caller can edit it.
    kind, hard = to_kind(data.get("kind")), to_hard(data.get("hard", False))
    strength = 0.0 if kind is Kind.NEUTRAL else 1.0 if hard else strength_of(data)
    return {**data, "kind": kind, "strength": strength, "hard": hard}


def _signed(edge: Attributes) -> float:
    strength: float = edge["strength"]
    return -strength if edge["kind"] is Kind.CANNOT_LINK else strength


def _clue(signed: float) -> Clue:
    return Clue(Kind.CANNOT_LINK if np.signbit(signed) else Kind.MUST_LINK, abs(signed))
