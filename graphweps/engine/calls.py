"""Each step of Kiesel (2012, section 3.2.3) as a function on a networkx graph.

An edge has a `kind`, `must_link` or `cannot_link`, a `strength` from 0 to 1, and may be `hard`. Parallel edges add up.
An edge is passed over if its `status` is `dropped`, `below_threshold` or `set_aside`, or its `kind` is `similarity`.
No call changes its argument, and each raises `InputError` for an edge that it cannot read. Costs are for n nodes and m
edges.
"""

from dataclasses import replace

import networkx as nx
import numpy as np

from graphweps.arguments import explains_types
from graphweps.engine.checks import check_share
from graphweps.engine.constraints import Closure, Constraints, EdgeStatus, Entailment, Node
from graphweps.engine.constraints.clues import binds, is_similarity, strength_of, to_kind
from graphweps.engine.constraints.conflicts import RESOLVED, Resolved
from graphweps.settings import Resolution


@explains_types
def must_link_components(G: nx.Graph) -> list[set[Node]]:
    """The transitive closure of the must-links, as sets of nodes in node order. Takes O(n + m).

    A node without must-links is a set of its own, and an empty graph has none.

    >>> G = nx.Graph([(1, 2, {"kind": "must_link"}), (2, 3, {"kind": "must_link"}), (3, 4, {"kind": "cannot_link"})])
    >>> must_link_components(G)
    [{1, 2, 3}, {4}]
    """
    return [set(nodes) for nodes in _closure(G).components]


@explains_types
def entailment(G: nx.Graph, a: Node, b: Node) -> Entailment | None:
    """The constraint that follows for two nodes, with its `kind`, `strength` and `path`, or None. Takes O(m log m).

    A path of must-links gives a must-link, and a path with exactly one cannot-link gives a cannot-link. A path is as
    strong as its weakest edge, and the strongest path counts. Where an unresolved graph gives both kinds, the answer
    is the must-link. Raises `InputError` for a node that the graph lacks.

    >>> G = nx.Graph()
    >>> G.add_edge("a", "b", kind="must_link", strength=0.9)
    >>> G.add_edge("b", "c", kind="cannot_link", strength=0.7)
    >>> entailment(G, "a", "c")
    Entailment(kind=<Kind.CANNOT_LINK: 'cannot_link'>, strength=0.7, path=('a', 'b', 'c'))
    """
    return _closure(G).entailment(a, b)


@explains_types
def conflict_cycles(G: nx.Graph) -> list[list[Node]]:
    """A cycle for each cannot-link inside a must-link component. Takes O(m log m), and O(log n) for each node listed.

    A cycle lists the strongest must-link path from one end of the cannot-link to the other. Nothing is resolved, so
    the answer is the same for every resolution. Nodes that `distinct` or `one_per` keeps apart give one cycle for each
    must-link that brings such nodes together.

    >>> G = nx.Graph([(1, 2, {"kind": "must_link"}), (2, 3, {"kind": "must_link"}), (1, 3, {"kind": "cannot_link"})])
    >>> conflict_cycles(G)
    [[1, 2, 3]]
    """
    constraints = Constraints.of_any(G)
    # With every must-link made hard, none gives way, and each contradiction is met as it stands.
    unyielding = replace(constraints, hard=np.asarray(constraints.signed > 0))
    return [list(conflict.path) for conflict in Resolved(unyielding, 0, "taking-must-link").conflicts]


@explains_types
def taking_must_link(G: nx.Graph, *, threshold: float = 0.0) -> nx.Graph:
    """A new graph in which the cannot-link of each conflict is dropped. Takes O(m log m).

    Every constraint keeps its attributes and gets a `status`: `active`, `dropped`, or `below_threshold` if it is weaker
    than `threshold`. Parallel edges get the status of their sum, but one that an active sum outweighs is dropped. A
    must-link gives way only to a hard cannot-link or to a rule on the nodes.

    >>> G = nx.Graph()
    >>> G.add_weighted_edges_from([("a", "b", 0.9), ("b", "c", 0.6)], "strength", kind="must_link")
    >>> G.add_edge("a", "c", kind="cannot_link", strength=0.8)
    >>> [(a, b) for a, b, status in taking_must_link(G).edges(data="status") if status == "dropped"]
    [('a', 'c')]
    """
    return _resolved(G, threshold, "taking-must-link")


@explains_types
def raising_threshold(G: nx.Graph, *, threshold: float = 0.0) -> nx.Graph:
    """A new graph in which the weakest constraint of each conflict is dropped. Takes O(m log m).

    Every edge gets a `status`, as in `taking_must_link`. At equal strength the cannot-link gives way.

    >>> G = nx.Graph()
    >>> G.add_weighted_edges_from([("a", "b", 0.9), ("b", "c", 0.6)], "strength", kind="must_link")
    >>> G.add_edge("a", "c", kind="cannot_link", strength=0.8)
    >>> [(a, b) for a, b, status in raising_threshold(G).edges(data="status") if status == "dropped"]
    [('b', 'c')]
    """
    return _resolved(G, threshold, "raising-threshold")


@explains_types
def multicut(G: nx.Graph, *, threshold: float = 0.0) -> nx.Graph:
    """A new graph in which the constraints with the least total strength are dropped, so that no conflict remains.

    Every edge gets a `status`, as in `taking_must_link`. Hard constraints give way only to each other. A must-link
    component with up to 66 constraints is solved exactly, in exponential time at worst. A larger one takes
    O(m log m) for each round of a heuristic, which never drops more strength than either other resolution.

    >>> G = nx.Graph()
    >>> G.add_edges_from([("a", "b"), ("x", "y")], kind="must_link", strength=1.0)
    >>> G.add_edges_from([("a", "y"), ("b", "y")], kind="cannot_link", strength=0.4)
    >>> G.add_edge("b", "x", kind="must_link", strength=0.6)
    >>> [(a, b) for a, b, status in multicut(G).edges(data="status") if status == "dropped"]
    [('b', 'x')]
    """
    return _resolved(G, threshold, "multicut")


def _closure(G: nx.Graph) -> Closure:
    return Closure(Constraints.of_any(G).to_graph())


def _resolved(G: nx.Graph, threshold: float, resolution: Resolution) -> nx.Graph:
    check_share("threshold", threshold)
    sums = Resolved(Constraints.of_any(G), float(threshold), resolution).to_graph()
    # The copy gains only plain text and numbers, so networkx can write it wherever it can write `G`.
    graph = G.copy()
    graph.graph[RESOLVED] = True
    for a, b, edge in graph.edges(data=True):
        if binds(edge) and not is_similarity(edge.get("kind")):
            total = sums[a][b]
            edge.setdefault("kind", total["kind"].value)
            edge.setdefault("strength", total["strength"] if "clues" in edge else strength_of(edge))
            outweighed = total["status"] is EdgeStatus.ACTIVE and to_kind(edge["kind"]) is not total["kind"]
            edge["status"] = (EdgeStatus.DROPPED if outweighed else total["status"]).value
    return graph
