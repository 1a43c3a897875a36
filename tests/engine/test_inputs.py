"""Every form that `cluster` takes, on made-up book records."""

import copy

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from graphweps.engine.clustering import Scale, Similarities, cluster
from graphweps.engine.constraints import Constraints
from graphweps.errors import GraphwepsWarning, InputError, SettingsError

pytestmark = pytest.mark.filterwarnings("error")

SCORES = [("a", "b", 0.9), ("b", "c", 0.8), ("c", "d", 0.7)]
SPLIT = [("a", "b"), ("c", "d")]


def score_graph(kind=nx.Graph, weight="weight"):
    graph = kind()
    graph.add_weighted_edges_from(SCORES, weight=weight)
    return graph


def score_frame(*columns):
    return pd.DataFrame(SCORES, columns=columns or ["source", "target", "score"])


def square(missing):
    return nx.to_numpy_array(score_graph(), nonedge=float(missing))


SIMILARITIES = {
    "graph": (score_graph(), {}),
    "directed graph": (score_graph(nx.MultiDiGraph), {}),
    "other attribute": (score_graph(weight="p"), {"columns": {"score": "p"}}),
    "arrays": (Similarities.from_pairs("abcd", [0, 1, 2], [1, 2, 3], [0.9, 0.8, 0.7]), {}),
    "dense": (square(0), {"nodes": list("abcd")}),
    "dense with unknowns": (square(np.nan), {"nodes": np.array(list("abcd"))}),
    "lists": (square(0).tolist(), {"nodes": list("abcd")}),
    "sparse": (sparse.csr_array(square(0)), {"nodes": list("abcd")}),
    "one triangle": (sparse.lil_matrix(np.tril(square(0))), {"nodes": list("abcd")}),
    "square frame": (nx.to_pandas_adjacency(score_graph()), {}),
    "frame": (score_frame(), {}),
    "nullable frame": (score_frame().convert_dtypes(), {}),
    "splink": (score_frame("unique_id_l", "unique_id_r", "match_probability").assign(match_weight=7.0), {}),
    "own columns": (score_frame("x", "y", "p"), {"columns": {"source": "x", "target": "y", "score": "p"}}),
}
CONSTRAINTS = {
    "graph": {"constraints": nx.Graph([("c", "a", {"kind": "cannot-link"})])},
    "arrays": {"constraints": Constraints.from_graph(nx.Graph([("a", "c", {"kind": "cannot_link"})]), first="abcd")},
    "frame": {"constraints": pd.DataFrame({"source": ["a"], "target": ["c"], "kind": ["cannot_link"], "hard": [None]})},
    "pairs": {"cannot_link": [("a", "c")], "must_link": []},
    "pairs that add up": {"cannot_link": [("a", "c", 0.3), ("c", "a", 0.3)]},
    "frame of pairs": {"cannot_link": pd.DataFrame([("a", "c", 0.9)])},
    "graph and pairs": {
        "constraints": nx.MultiGraph([("a", "c", {"kind": "cannot_link", "strength": 0.3})]),
        "cannot_link": [("a", "c", 0.3)],
    },
}


@pytest.mark.parametrize("constraints", CONSTRAINTS)
@pytest.mark.parametrize("form", SIMILARITIES)
def test_all_forms_agree(form, constraints):
    similarity, options = SIMILARITIES[form]
    found = cluster(similarity, **options, **CONSTRAINTS[constraints])
    assert found.clusters == SPLIT
    assert found.constraints.edges["a", "c"]["status"] == "active"


def test_nodes_need_only_be_hashable():
    nodes = [("isbn", 1), frozenset({2}), 3.5, "d"]
    graph = nx.relabel_nodes(score_graph(), dict(zip("abcd", nodes, strict=True)))
    found = cluster(graph, cannot_link=[(nodes[0], nodes[2])], must_link=[("d", int)])
    assert found.clusters == [tuple(nodes[:2]), (*nodes[2:], int)]


def test_scores_and_constraints_may_share_a_graph_or_a_frame():
    frame = pd.DataFrame([*SCORES, ("a", "c", None)], columns=["source", "target", "strength"])
    frame["kind"] = ["similarity"] * 3 + ["cannot_link"]
    assert cluster(frame).clusters == SPLIT
    graph = score_graph()
    graph.add_edge("a", "c", kind="cannot_link")
    assert cluster(graph).clusters == SPLIT
    graph.add_edge("a", "c", strength=0.3)
    assert len(cluster(graph, graph).clusters) == 1


def test_repeated_constraints_add_up_by_the_chosen_addition():
    twice = np.array([[0, 2, 0.3], [2, 0, 0.3]])
    assert cluster(square(0), cannot_link=twice).constraints.edges[0, 2]["strength"] == 0.51
    assert cluster(square(0), cannot_link=twice, addition="maximum").constraints.edges[0, 2]["strength"] == 0.3


def test_a_pair_in_both_lists_is_a_conflict():
    found = cluster(np.eye(2), must_link=[(0, 1)], cannot_link=[(1, 0)])
    assert (found.clusters, [conflict.dropped for conflict in found.conflicts]) == ([(0, 1)], [(0, 1)])


@pytest.mark.parametrize("index", [False, True])
def test_a_table_of_nodes_keeps_lone_records_and_gives_distinct_values(index):
    nodes = pd.DataFrame({"id": list("eabcd"), "isbn": [None, 1, None, 2, 2]}).convert_dtypes()
    found = cluster(score_frame(), nodes=nodes.set_index("id") if index else nodes, distinct="isbn")
    assert found.clusters == [("e",), *SPLIT]


def test_distinct_values_from_node_attributes():
    graph = score_graph()
    nx.set_node_attributes(graph, {"a": 1, "b": float("nan"), "c": 2, "d": ""}, "isbn")
    assert cluster(graph, distinct=["isbn"]).clusters == SPLIT
    nx.set_node_attributes(graph, {"a": {"isbn": 1}, "c": {"isbn": 2}}, "distinct")
    assert cluster(graph).clusters == SPLIT


@pytest.mark.parametrize("name", ["strength", "weight", "score"])
def test_a_graph_and_a_frame_name_the_strength_alike(name):
    graph = nx.Graph([("a", "c", {"kind": "cannot_link", name: 0.2})])
    for constraints in (graph, nx.MultiGraph(graph), nx.to_pandas_edgelist(graph)):
        assert cluster(score_graph(), constraints).constraints.edges["a", "c"]["strength"] == 0.2


@pytest.mark.parametrize(("ids", "dtype"), [((1, 2, 3), int), ("abc", "U8")])
def test_the_score_arrays_of_dedupe(ids, dtype):
    a, b, c = ids
    scores = np.array([((a, b), 0.9), ((b, c), 0.2)], dtype=[("pairs", dtype, 2), ("score", "f4")])
    assert cluster(scores, threshold=0.9).clusters == [(a, b), (c,)]


def test_a_single_precision_column_reaches_its_own_threshold():
    assert len(cluster(score_frame().astype({"score": "f4"}), threshold=0.7).clusters) == 1


def test_repeated_entries_of_a_sparse_matrix_add_up():
    matrix = sparse.coo_array(([0.3, 0.3], ([0, 0], [1, 1])), shape=(3, 3))
    assert cluster(matrix).clusters == cluster(matrix.tocsr()).clusters == [(0, 1), (2,)]
    assert matrix.nnz == 2


def test_ids_that_repeat_across_linked_data_sets_are_different_records():
    pairs = pd.DataFrame({"unique_id_l": [1, 2], "unique_id_r": [2, 2], "match_probability": [0.99, 0.9]})
    pairs = pairs.assign(source_dataset_l="a", source_dataset_r="b")
    assert cluster(pairs).clusters == [(("a", 1), ("b", 2), ("a", 2))]
    assert cluster(pairs, one_per="source_dataset").clusters == [(("a", 1), ("b", 2)), (("a", 2),)]
    nodes = pd.DataFrame({"unique_id": [1, 1, 2, 2], "source_dataset": list("abab")})
    assert cluster(pairs, nodes=nodes).clusters == [(("a", 1), ("a", 2), ("b", 2)), (("b", 1),)]
    assert cluster(pairs.assign(unique_id_r=7)).clusters == [(1, 7, 2)]


def test_ties_go_by_node_order():
    graph = nx.Graph([("a", "b", {"weight": 0.8}), ("b", "c", {"weight": 0.8})])
    assert cluster(graph, cannot_link=[("a", "c")]).clusters == [("a", "b"), ("c",)]
    assert cluster(graph, cannot_link=[("a", "c")], nodes=["c", "b", "a"]).clusters == [("c", "b"), ("a",)]


def test_the_default_linkage_follows_the_scores():
    assert cluster(square(0)).linkage == "single"
    assert cluster(square(np.nan), scale="probability").linkage == "single"
    assert cluster(Similarities.from_matrix("abcd", square(0), Scale.PROBABILITY).to_graph()).linkage == "average"


@pytest.mark.parametrize("linkage", ["single", "average", "centroid", "single-pass"])
def test_the_result_and_the_arguments_leave_each_other_alone(linkage):
    matrix = square(0)
    graph = nx.Graph([(0, 1, {"kind": "must_link"}), (1, 2, {"kind": "cannot_link"})])
    graph.nodes[0]["distinct"] = {"isbn": 1}
    before = copy.deepcopy(graph)
    found = cluster(matrix, graph, linkage=linkage, scale="cosine")
    assert np.array_equal(matrix, square(0))
    assert nx.utils.graphs_equal(graph, before)
    matrix[:], graph.edges[0, 1]["kind"], graph.nodes[0]["distinct"]["isbn"] = 0, "cannot_link", 2
    assert [(merge.a, merge.b) for merge in found.merges] == [(2, 3)]
    assert found.constraints.edges[0, 1]["kind"] == "must_link"
    assert found.constraints.nodes[0]["distinct"] == {"isbn": 1}


def test_a_resolved_graph_can_be_edited_and_used_again():
    graph = cluster(score_graph(), cannot_link=[("a", "c")]).constraints
    assert cluster(score_graph(), graph).clusters == SPLIT
    graph.edges["a", "c"]["strength"] = 0.2
    assert len(cluster(score_graph(), graph).clusters) == 1
    graph.edges["a", "c"]["hard"] = True
    assert cluster(score_graph(), graph).clusters == SPLIT
    graph.edges["a", "c"]["kind"] = "must_link"
    assert len(cluster(score_graph(), graph).clusters) == 1


@pytest.mark.parametrize("missing", [0, np.nan])
def test_similarities_answer_alike_whether_complete_or_not(missing):
    scores = Similarities.from_matrix("abcd", square(missing))
    assert scores.complete == (missing == 0)
    assert (scores.between("c", "b"), scores.between("a", "d")) == (0.8, 0 if scores.complete else None)
    np.testing.assert_equal(scores.subset("dca").matrix(), [[1, 0.7, missing], [0.7, 1, missing], [missing] * 2 + [1]])
    assert [edge for edge in scores.to_graph().edges(data="weight") if edge[2]] == SCORES


@pytest.mark.parametrize(
    ("similarity", "options", "message"),
    [
        (square(0) * 100, {}, "score of 0 and 1 is 90.*percentages"),
        (score_frame().assign(score=-3.2), {}, "match_probability"),
        (score_frame().assign(score="high"), {}, "must be numbers"),
        (score_frame("x", "y", "p"), {}, "no column 'source'. It has 'x', 'y', 'p'"),
        (score_frame().assign(source=["a", None, "c"]), {}, "empty in row 1"),
        (score_graph(weight="p"), {}, "no score in its attribute 'weight'"),
        (np.ones((2, 3)), {}, r"shape \(2, 3\)"),
        ([["1", "high"], ["high", "1"]], {}, "must be numbers"),
        ("edges.csv", {}, "not str"),
        (square(0), {"nodes": ["a"]}, "4 rows, but nodes lists 1"),
        (square(0), {"nodes": list("abca")}, "'a' is listed twice"),
        (square(0), {"must_link": np.array([[0, -1]])}, "names -1"),
        (square(0), {"must_link": [(0, 4)]}, "names 4"),
        (square(0), {"must_link": (0, 1)}, r"rows \(a, b\)"),
        (square(0), {"must_link": [([0], 1)]}, r"rows \(a, b\)"),
        (square(0), {"cannot_link": [(0, 1, 2)]}, "row 0: strength is 2"),
        (square(0), {"constraints": [(0, 1)]}, "must_link= and cannot_link="),
        (score_graph(), {"distinct": "isbn"}, "No node has 'isbn'"),
        (score_graph(), {"nodes": pd.DataFrame({"id": ["a"]}), "distinct": "isbn"}, "no column 'isbn'"),
    ],
)
def test_bad_input_is_refused_with_its_cause(similarity, options, message):
    with pytest.raises(InputError, match=message):
        cluster(similarity, **options)


@pytest.mark.parametrize(
    "option", ["threshold", "constraint_threshold", "linkage", "resolution", "addition", "missing_pairs", "scale"]
)
def test_a_bad_setting_is_named(option):
    with pytest.raises(SettingsError, match=f"^{option} is 50"):
        cluster(score_graph(), **{option: 50})


def test_doubtful_input_gives_a_warning():
    with pytest.warns(GraphwepsWarning, match="two different scores"):
        assert cluster([[1, 0.2], [0.9, 1]]).clusters == [(0, 1)]
    with pytest.warns(GraphwepsWarning, match="No constraint names a node that has a score"):
        cluster(score_graph(), cannot_link=[("A", "C")])
    with pytest.warns(GraphwepsWarning, match="Not in nodes.*'c' and 1 more"):
        cluster(score_graph(), nodes=["a", "b"])


@pytest.mark.parametrize("rows", [SCORES, SCORES[:2], [(0, 1, 0.9)]])
def test_a_list_of_scored_pairs_is_not_taken_for_a_matrix(rows):
    with pytest.raises(InputError, match="into a data frame or a graph"):
        cluster(rows)
