"""Threshold, resolution, conflicts and closure."""

import pickle
import random
from itertools import combinations, pairwise

import networkx as nx
import pytest

from graphweps.engine.constraints import Closure, Conflict, EdgeStatus, Kind, Separation, resolve
from graphweps.errors import InputError

MUST, CANNOT = Kind.MUST_LINK, Kind.CANNOT_LINK
both_resolutions = pytest.mark.parametrize("resolution", ["raising-threshold", "taking-must-link"])


def graph_of(*edges, **distinct):
    """Edges such as ("a=b", 0.9) and ("a!b", "hard"), and a distinct value for some nodes."""
    graph = nx.MultiGraph()
    graph.add_nodes_from(sorted({node for (a, _, b), _ in edges for node in (a, b)} | set(distinct)))
    for (a, sign, b), strength in edges:
        attributes = {"hard": True} if strength == "hard" else {"strength": strength}
        graph.add_edge(a, b, kind="must_link" if sign == "=" else "cannot_link", **attributes)
    nx.set_node_attributes(graph, {node: {"key": value} for node, value in distinct.items()}, "distinct")
    return graph


def with_status(graph, status):
    return {a + b for a, b, found in graph.edges(data="status") if found == status}


def random_graph(seed):
    rng = random.Random(seed)
    graph = nx.gnp_random_graph(rng.randint(2, 14), rng.uniform(0.1, 0.5), seed=seed)
    for edge in graph.edges.values():
        hard = rng.random() < 0.1
        edge.update(kind=rng.choice([MUST, MUST, CANNOT]), strength=1 if hard else rng.randint(2, 8) / 8, hard=hard)
    for data in graph.nodes.values():
        data["distinct"] = {key: rng.randrange(3) for key in "xy" if rng.random() < 0.15}
    return graph


def differing(graph, a, b):
    first, second = graph.nodes[a]["distinct"], graph.nodes[b]["distinct"]
    return {key for key in first.keys() & second.keys() if first[key] != second[key]}


def naive_active(graph, resolution):
    """Accept one constraint after another, and search the whole graph for a contradiction each time."""

    def precedence(pair):
        edge = graph.edges[pair]
        ranks = -edge["strength"], edge["kind"] == CANNOT
        return not edge["hard"], ranks if resolution == "raising-threshold" else ranks[::-1], pair

    must_links, cannot_links = nx.empty_graph(graph.nodes), []
    for a, b in sorted((pair for pair in graph.edges if graph.edges[pair]["strength"] >= 0.5), key=precedence):
        these, those = (nx.node_connected_component(must_links, node) for node in (a, b))
        across = [(x, y) for x in these for y in those if these != those]
        if graph.edges[a, b]["kind"] == CANNOT:
            cannot_links += [(a, b)] if these != those else []
        elif graph.edges[a, b]["hard"] or not any(
            (x, y) in cannot_links or (y, x) in cannot_links or differing(graph, x, y) for x, y in across
        ):
            must_links.add_edge(a, b)
    return {*must_links.edges, *cannot_links}


def test_the_two_resolutions_drop_different_edges_of_a_cycle():
    graph = graph_of(("a=b", 0.9), ("b=c", 0.6), ("a!c", 0.8), ("c=d", 0.4))
    resolved, conflicts = resolve(graph, resolution="raising-threshold")
    assert conflicts == [Conflict(("b", "c"), MUST, 0.6, ("a", "c"), ("a", "b", "c"))]
    assert (with_status(resolved, "dropped"), with_status(resolved, "below_threshold")) == ({"bc"}, {"cd"})
    assert resolve(graph, resolution="taking-must-link")[1] == [
        Conflict(("a", "c"), CANNOT, 0.8, ("a", "c"), ("a", "b", "c"))
    ]


def test_at_equal_strength_the_cannot_link_gives_way():
    assert with_status(resolve(graph_of(("a=b", 0.7), ("b=c", 0.7), ("a!c", 0.7)))[0], "dropped") == {"ac"}


def test_a_neutral_constraint_is_not_active_at_threshold_0():
    resolved, _ = resolve(graph_of(("a=b", 0.7), ("a!b", 0.7), ("b=c", 0)), threshold=0)
    assert with_status(resolved, "below_threshold") == {"ab", "bc"}


@both_resolutions
def test_hard_outranks_any_strength(resolution):
    resolved, _ = resolve(graph_of(("a=b", 1), ("b=c", 1), ("a!c", "hard")), threshold=1, resolution=resolution)
    assert with_status(resolved, "dropped") == {"bc"}


@both_resolutions
@pytest.mark.parametrize("certain", ["hard", 1])
def test_certain_against_certain_is_reported(resolution, certain):
    cycle = graph_of(("a=b", certain), ("b=c", certain), ("a!c", certain))
    assert [conflict.dropped for conflict in resolve(cycle, resolution=resolution)[1]] == [("a", "c")]
    resolved, conflicts = resolve(graph_of(("a!b", certain), ("a=b", certain)), resolution=resolution)
    assert resolved.edges["a", "b"]["kind"] == MUST
    assert conflicts == [Conflict(("a", "b"), CANNOT, 1, ("a", "b"), ("a", "b"))]


@both_resolutions
def test_only_a_hard_must_link_overrides_distinct_values(resolution):
    soft = resolve(graph_of(("a=b", 1), ("b=c", 0.9), a=1, c=2), resolution=resolution)[1]
    assert soft == [Conflict(("b", "c"), MUST, 0.9, ("a", "c"), ("a", "b", "c"), "key")]
    resolved, hard = resolve(graph_of(("a=b", "hard"), a=1, b=2, c=1), resolution=resolution)
    assert hard == [Conflict(("a", "b"), CANNOT, 1, ("a", "b"), ("a", "b"), "key")]
    assert Closure(resolved).relation("a", "b") == MUST
    assert Closure(resolved).separations("a", "c") == [Separation("b", "c", "key")]


def test_a_node_that_cannot_link_to_itself_is_a_conflict():
    assert resolve(graph_of(("a!a", 1), ("b=b", 1)))[1] == [Conflict(("a", "a"), CANNOT, 1, ("a", "a"), ("a",))]


@both_resolutions
def test_resolution_equals_a_naive_one_and_leaves_a_feasible_set(resolution):
    for seed in range(150):
        resolved, conflicts = resolve(graph := random_graph(seed), resolution=resolution)
        active = {pair for pair, edge in resolved.edges.items() if edge["status"] == EdgeStatus.ACTIVE}
        assert active == naive_active(graph, resolution)

        must_links = nx.empty_graph(graph.nodes)
        must_links.add_edges_from(pair for pair in active if graph.edges[pair]["kind"] == MUST)
        assert not any(nx.has_path(must_links, *pair) for pair in active if graph.edges[pair]["kind"] == CANNOT)

        dropped = {pair for pair, edge in resolved.edges.items() if edge["status"] == EdgeStatus.DROPPED}
        assert dropped == {c.dropped for c in conflicts if not (c.distinct and c.kind == CANNOT)}
        for conflict in conflicts:
            assert (conflict.path[0], conflict.path[-1]) == conflict.cannot_link
            assert len(set(conflict.path)) == len(conflict.path)
            steps = [tuple(sorted(step)) for step in pairwise(conflict.path)]
            assert all(must_links.has_edge(*step) or step == conflict.dropped for step in steps)
            if conflict.distinct:
                assert conflict.distinct in differing(graph, *conflict.cannot_link)
                continue
            assert graph.edges[conflict.cannot_link]["kind"] == CANNOT
            if resolution == "raising-threshold":
                cycle = [*steps, conflict.cannot_link]
                assert conflict.strength == min(graph.edges[pair]["strength"] for pair in cycle)


def test_closure_equals_the_rules_of_transitivity_and_entailment():
    for seed in range(40):
        resolved, _ = resolve(graph := random_graph(seed))
        active = [(a, b, e["kind"]) for a, b, e in resolved.edges(data=True) if e["status"] == EdgeStatus.ACTIVE]
        must_links = nx.empty_graph(graph.nodes)
        must_links.add_edges_from((a, b) for a, b, kind in active if kind == MUST)
        closure = Closure(resolved)
        for a, b in combinations(graph, 2):
            these, those = (nx.node_connected_component(must_links, node) for node in (a, b))
            apart = any(
                (min(x, y), max(x, y), CANNOT) in active or differing(graph, x, y) for x in these for y in those
            )
            assert closure.relation(a, b) == (MUST if b in these else CANNOT if apart else Kind.NEUTRAL)
            if b not in these:
                assert bool(closure.separations([a], [b])) == apart


def test_many_conflicts_on_a_long_chain_do_not_store_their_paths():
    size = 6000
    graph = nx.path_graph(size)
    nx.set_edge_attributes(graph, "must_link", "kind")
    graph.add_edges_from(((node, node + size // 2) for node in range(size // 2)), kind="cannot_link")
    conflicts = resolve(graph)[1]
    assert len(conflicts) == size // 2
    assert not isinstance(conflicts[0].path, tuple | list)
    for start, conflict in enumerate(conflicts):
        assert len(conflict.path) == size // 2 + 1
        assert conflict.path[-2:] == (start + size // 2 - 1, start + size // 2)
    assert pickle.loads(pickle.dumps(conflicts[7])).path == tuple(range(7, 8 + size // 2))


@pytest.mark.parametrize(
    ("attributes", "message"),
    [
        ({}, "kind is None"),
        ({"kind": "same"}, "kind is 'same'"),
        ({"kind": "must_link", "strength": 80}, "strength is 80"),
        ({"kind": "must_link", "strength": float("nan")}, "strength is nan"),
        ({"kind": "must_link", "hard": "perhaps"}, "hard is 'perhaps'"),
    ],
)
def test_a_bad_edge_is_named(attributes, message):
    with pytest.raises(InputError, match=f"between 'a' and 'b': {message}"):
        resolve(nx.Graph([("a", "b", attributes)]))
