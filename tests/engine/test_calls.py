"""The public functions of `graphweps.engine`, against brute force and networkx."""

import copy
import datetime
import json
import pickle
import random
import subprocess
import sys
from itertools import combinations, pairwise
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import graphweps as gw
from graphweps import engine
from graphweps.engine.clustering import cluster
from graphweps.engine.constraints import Clue, Kind, multicut
from graphweps.errors import InputError

RESOLUTIONS = [engine.taking_must_link, engine.raising_threshold, engine.multicut]


def random_graph(seed, size=7, density=0.6, hard=0.0, rules=0.0):
    rng = random.Random(seed)
    graph = nx.gnp_random_graph(size, density, seed=seed)
    for edge in graph.edges.values():
        edge.update(kind=rng.choice(["must_link", "must_link", "cannot_link"]), strength=rng.randint(1, 10) / 10)
        if rng.random() < hard:
            edge.update(hard=True, strength=1.0)
    for data in graph.nodes.values():
        data.update({rule: {"key": rng.randrange(2)} for rule in ("distinct", "one_per") if rng.random() < rules})
    return graph


def dropped(graph):
    return {(a, b) for a, b, status in graph.edges(data="status") if status == "dropped"}


def dropped_strength(graph):
    return round(sum(graph.edges[pair]["strength"] for pair in dropped(graph)), 9)


def ruled_out(graph, a, b):
    first, second = graph.nodes[a], graph.nodes[b]
    return ("distinct" in first and "distinct" in second and first["distinct"] != second["distinct"]) or (
        "one_per" in first and first["one_per"] == second.get("one_per")
    )


def least_strength_by_brute_force(graph):
    """Over all partitions that keep the hard constraints and the rules. None if there is none."""
    labellings = [[]]
    for _ in graph:
        labellings = [[*labels, label] for labels in labellings for label in range(max(labels, default=-1) + 2)]
    labels = np.array(labellings)
    costs = np.zeros(len(labels))
    for a, b, edge in graph.edges(data=True):
        broken = (labels[:, a] == labels[:, b]) != (edge["kind"] == "must_link")
        costs[broken] += np.inf if edge.get("hard") else edge["strength"]
    for a, b in combinations(graph, 2):
        costs[(labels[:, a] == labels[:, b]) & ruled_out(graph, a, b)] = np.inf
    return None if costs.min() == np.inf else round(costs.min(), 9)


def test_importing_it_loads_nothing_about_pages():
    code = "import sys; from graphweps import engine; print(*(m for m in sys.modules if m.startswith('graphweps.')))"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {module.split(".")[1] for module in loaded} == {"arguments", "engine", "errors", "settings"}


def test_entailment_is_the_strongest_path_with_at_most_one_cannot_link():
    for seed in range(25):
        graph = engine.raising_threshold(random_graph(seed, density=0.4))
        active = nx.restricted_view(graph, [], dropped(graph))
        for a, b in combinations(graph, 2):
            strongest = {}
            for path in nx.all_simple_paths(active, a, b):
                edges = [graph.edges[step] for step in pairwise(path)]
                crossings = sum(edge["kind"] == "cannot_link" for edge in edges)
                strongest[crossings] = max(strongest.get(crossings, 0), min(edge["strength"] for edge in edges))
            found = engine.entailment(graph, a, b)
            if not strongest.keys() & {0, 1}:
                assert found is None
                continue
            assert (found.kind, found.strength) == (
                ("must_link", "cannot_link")[min(strongest)],
                strongest[min(strongest)],
            )
            assert (found.path[0], found.path[-1]) == (a, b)
            assert min(active.edges[step]["strength"] for step in pairwise(found.path)) == found.strength


def test_rules_entail_cannot_links():
    graph = nx.Graph([("a", "b", {"kind": "must_link", "weight": 0.6})])
    graph.add_nodes_from("bc", one_per={"source": "x"})
    assert engine.entailment(graph, "a", "c") == ("cannot_link", 0.6, ("a", "b", "c"))
    with pytest.raises(InputError, match="no node 'z'"):
        engine.entailment(graph, "a", "z")


def test_components_and_cycles_agree_with_networkx():
    for seed in range(30):
        graph = random_graph(seed, size=12, density=0.25, hard=0.2)
        must_links = nx.empty_graph(graph.nodes)
        must_links.add_edges_from((a, b) for a, b, kind in graph.edges(data="kind") if kind == "must_link")
        assert engine.must_link_components(graph) == list(nx.connected_components(must_links))
        inside = [pair for pair in graph.edges if pair not in must_links.edges and nx.has_path(must_links, *pair)]
        cycles = engine.conflict_cycles(graph)
        assert sorted((cycle[0], cycle[-1]) for cycle in cycles) == sorted(inside)
        assert all(nx.is_simple_path(must_links, cycle) for cycle in cycles)


@pytest.mark.parametrize("resolve", RESOLUTIONS)
def test_a_resolution_leaves_no_conflict_and_its_argument_alone(resolve):
    for seed in range(10):
        graph = random_graph(seed, size=10, hard=0.1)
        before = copy.deepcopy(graph)
        resolved = resolve(graph)
        assert nx.utils.graphs_equal(graph, before)
        assert engine.conflict_cycles(resolved) == []
        assert all(dropped(again(resolved)) == dropped(resolved) for again in RESOLUTIONS)
        found = cluster(nx.empty_graph(graph.nodes), resolved)
        assert list(map(set, found.clusters)) == engine.must_link_components(resolved)
    assert len(resolve(nx.Graph())) == 0


def test_one_removal_resolves_many_conflicts():
    graph = nx.Graph([("a", "x", {"kind": "must_link", "strength": 0.9})])
    graph.add_edges_from([("x", "y"), ("x", "z")], kind="must_link", strength=0.95)
    graph.add_edges_from([("a", "y"), ("a", "z")], kind="cannot_link", strength=0.8)
    assert dropped(engine.raising_threshold(graph)) == {("a", "y"), ("a", "z")}
    assert dropped(engine.multicut(graph)) == {("a", "x")}
    graph.edges["a", "x"]["hard"] = True
    assert dropped(engine.multicut(graph)) == {("a", "y"), ("a", "z")}


@pytest.mark.parametrize(("hard", "rules"), [(0, 0), (0.15, 0), (0.05, 0.3)])
def test_multicut_equals_brute_force(hard, rules):
    for seed in range(40):
        graph = random_graph(seed, size=8, hard=hard, rules=rules)
        if (least := least_strength_by_brute_force(graph)) is not None:
            resolved = engine.multicut(graph)
            assert dropped_strength(resolved) == least
            assert not any(graph.edges[pair].get("hard") for pair in dropped(resolved))
            assert engine.conflict_cycles(resolved) == []


@pytest.mark.parametrize(("size", "density"), [(8, 0.6), (150, 0.04)])
def test_the_heuristic_is_never_worse_than_the_other_resolutions(size, density, monkeypatch):
    monkeypatch.setattr(multicut, "EXACT_LINKS", 0)
    gains = []
    for seed in range(15):
        graph = random_graph(seed, size, density, hard=seed % 3 * 0.05, rules=seed % 2 * 0.1)
        *others, ours = (resolve(graph) for resolve in RESOLUTIONS)
        gains.append(min(map(dropped_strength, others)) - dropped_strength(ours))
        hard = [{pair for pair in dropped(one) if graph.edges[pair].get("hard")} for one in (others[0], ours)]
        assert hard[0] == hard[1]
        conflicts = cluster(nx.empty_graph(graph.nodes), graph, resolution="multicut", constraint_threshold=0).conflicts
        overridden = [one for one in conflicts if one.kind == "cannot_link" and (one.distinct or one.one_per)]
        assert {one.dropped for one in conflicts if one not in overridden} == dropped(ours)
    assert min(gains) >= 0 < max(gains)


def test_graphml_holds_any_attributes(tmp_path):
    graph = cluster(nx.Graph(), nx.Graph([(("a", 1), "b\0<", {"kind": "must_link", "rule": "same ISBN"})])).constraints
    graph.add_node(("a", 1), year=np.int64(1970), seen=datetime.date(2020, 1, 2), note=None, tags={"x": [1]})
    graph.add_node("c", year=1971.5, note=float("nan"))
    engine.write_graphml(graph, tmp_path / "new" / "graph.graphml")
    read = nx.read_graphml(tmp_path / "new" / "graph.graphml")
    assert read.nodes["('a', 1)"] == {"year": 1970.0, "seen": "2020-01-02", "tags": '{"x":[1]}'}
    edge = read.edges["('a', 1)", "b\ufffd<"]
    assert (edge["kind"], edge["status"], edge["rule"], edge["hard"]) == ("must_link", "active", "same ISBN", False)
    assert engine.must_link_components(read) == [{"('a', 1)", "b\ufffd<"}, {"c"}]
    with pytest.raises(InputError, match="would both be '1'"):
        engine.write_graphml(nx.empty_graph([1, "1"]), tmp_path / "clash.graphml")


def test_a_picture_shows_every_edge_and_keeps_names_as_text(tmp_path):
    graph = engine.multicut(nx.relabel_nodes(random_graph(1), {0: "<script>&"}))
    graph.add_node("alone")
    for name in ("a.svg", "b.svg", "c.html"):
        engine.draw(graph, tmp_path / name)
    titles = [title.text for title in ElementTree.parse(tmp_path / "a.svg").iterfind(".//{*}title")]
    assert len(titles) == len(graph) + len(graph.edges) and "<script>&" in titles
    assert sum(title.endswith("dropped") for title in titles) == len(dropped(graph)) > 0
    assert (tmp_path / "a.svg").read_bytes() == (tmp_path / "b.svg").read_bytes()
    assert b"<script" not in (tmp_path / "c.html").read_bytes()
    engine.draw(nx.Graph(), tmp_path / "empty.svg")
    with pytest.raises(InputError, match=r"\.svg or \.html"):
        engine.draw(graph, tmp_path / "graph.png")


def test_summaries_agree_with_networkx():
    for seed in range(20):
        graph = nx.gnp_random_graph(25, 0.08 + seed / 100, seed=seed)
        nx.set_edge_attributes(graph, {pair: random.Random(sum(pair)).random() for pair in graph.edges}, "weight")
        found = cluster(graph, linkage="average")
        links = nx.restricted_view(graph, [], [(a, b) for a, b, score in graph.edges(data="weight") if score < 0.5])
        for nodes, summary in zip(found.clusters, found.summaries, strict=True):
            part = nx.Graph(links.subgraph(nodes))
            assert (summary.size, summary.density or 0) == (len(nodes), pytest.approx(nx.density(part)))
            assert summary.weakest_merge == min((m.similarity for m in found.merges if m.a in nodes), default=None)
            assert {bridge[:2] for bridge in summary.bridges} == {tuple(sorted(pair)) for pair in nx.bridges(part)}
            for a, b, side in summary.bridges:
                assert side == min(map(len, nx.connected_components(nx.restricted_view(part, [], [(a, b)]))))


@pytest.mark.parametrize("resolve", RESOLUTIONS)
def test_a_resolution_adds_only_what_networkx_can_write(resolve, tmp_path):
    graph = nx.Graph([("a", "b", {"kind": "must_link", "strength": 1, "clues": "same ISBN"})])
    graph.add_edge("b", "c", kind="must_link", weight=0.2)
    graph.add_edge("a", "c", kind="cannot_link", strength=0.1, hard=True)
    nx.write_graphml(resolve(graph), tmp_path / "graph.graphml")
    read = nx.read_graphml(tmp_path / "graph.graphml")
    assert read["a"]["b"] == graph["a"]["b"] | {"status": "active"}
    assert read["a"]["c"] == graph["a"]["c"] | {"status": "active"}
    assert read["b"]["c"] == graph["b"]["c"] | {"strength": 0.2, "status": "dropped"}
    assert engine.conflict_cycles(graph) == [["a", "b", "c"]]


def test_parallel_edges_stay_and_share_the_status_of_their_sum():
    graph = nx.MultiDiGraph()
    graph.add_edges_from([("a", "b"), ("b", "a")], kind="must_link", strength=0.6)
    graph.add_edge("a", "b", kind="cannot_link", strength=0.3)
    graph.add_edge("b", "c", kind="must_link", strength=0.9, status="dropped")
    resolved = engine.multicut(graph, threshold=0.7)
    assert dict(nx.get_edge_attributes(resolved, "status")) == {
        ("a", "b", 0): "active",
        ("a", "b", 1): "dropped",
        ("b", "a", 0): "active",
        ("b", "c", 0): "dropped",
    }
    assert engine.must_link_components(resolved) == [{"a", "b"}, {"c"}]


def test_scores_among_the_constraints_are_passed_over(tmp_path):
    graph = nx.Graph([("a", "b", {"kind": "must_link"}), ("b", "c", {"kind": "similarity", "strength": 0.9})])
    assert engine.must_link_components(graph) == [{"a", "b"}, {"c"}]
    assert engine.entailment(graph, "a", "c") is None
    assert cluster(engine.multicut(graph)).clusters == [("a", "b", "c")]
    engine.draw(graph, tmp_path / "graph.svg")
    with pytest.raises(InputError, match="no node"):
        engine.entailment(graph, ["a"], "b")


def test_graphml_keeps_ids_defaults_and_rules(tmp_path):
    graph = nx.Graph([("a", "b", {"id": "mine", "note": pd.NA})], id=7, edge_default={"kind": "must_link"})
    nx.set_node_attributes(graph, {"a": {"isbn": 1, "year": pd.NA}, "b": {"isbn": 2}}, "distinct")
    engine.write_graphml(graph, tmp_path / "graph.graphml")
    read = nx.read_graphml(tmp_path / "graph.graphml")
    assert read["a"]["b"] == {"kind": "must_link", "id": "mine"}
    assert engine.conflict_cycles(read) == [["a", "b"]]


def test_pandas_missing_values_are_no_source():
    nodes = {"a": {"source": pd.NA}, "b": {"source": pd.NA}}
    assert cluster(nx.Graph([("a", "b", {"weight": 0.9})]), nodes=nodes, one_per="source").clusters == [("a", "b")]


def test_edges_with_and_without_further_attributes_are_read_alike():
    for seed in range(10):
        plain, noted = random_graph(seed), random_graph(seed)
        nx.set_edge_attributes(noted, False, "hard")
        first, second = (cluster(nx.empty_graph(range(6, -1, -1)), graph) for graph in (plain, noted))
        assert nx.utils.graphs_equal(first.constraints, second.constraints)
        assert first.conflicts == second.conflicts


@pytest.mark.parametrize("write", [nx.write_graphml, nx.write_graphml_xml])
def test_networkx_writes_the_constraints_of_a_clustering(tmp_path, write):
    books = pd.DataFrame({"id": list("abc"), "isbn": ["1", None, "2"], "unknown": None})
    rules = {"nodes": books, "distinct": ["isbn", "unknown"], "must_link": [("a", "b", 0.9), ("b", "c", 0.7)]}
    graph = gw.cluster(nx.Graph(), **rules).constraints
    assert graph["a"]["b"]["clues"] == (Clue(Kind.MUST_LINK, 0.9),) and graph["a"]["b"]["kind"] is Kind.MUST_LINK
    write(pickle.loads(pickle.dumps(graph)).copy(), tmp_path / "graph.graphml")
    read = nx.read_graphml(tmp_path / "graph.graphml")
    assert [read["b"]["c"][key] for key in ("kind", "strength", "status")] == ["must_link", 0.7, "dropped"]
    assert json.loads(read["a"]["b"]["clues"])[0]["strength"] == 0.9
    assert read.nodes["a"] == {"isbn": "1", "distinct": '{"isbn":"1"}'}
    assert engine.must_link_components(read) == [{"a", "b"}, {"c"}]


def test_networkx_writes_the_constraints_of_a_name(tmp_path):
    born = {"a": 1950, "b": 1988}
    result = gw.disambiguate([gw.Page(page, text=f"Ada Quill was born in {born[page]}.") for page in born], "Ada Quill")
    nx.write_graphml(result.constraints, tmp_path / "graph.graphml")
    edge = nx.read_graphml(tmp_path / "graph.graphml")["a"]["b"]
    assert edge["kind"] == "cannot_link" and json.loads(edge["clues"])[0]["values"] == ["1950", "1988"]
