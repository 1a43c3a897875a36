"""A clustering of made-up records is checked, saved, exported and clustered again, from code and from files."""

import networkx as nx
import pandas as pd
import pytest

import graphweps as gw
from tests.made_up import read_rows

BRIDGED = "source,target,score\na,b,0.95\nb,c,0.95\na,c,0.95\nx,y,0.95\ny,z,0.95\nx,z,0.95\nc,x,0.6\n"


def ids_in(folder):
    return {row["node"]: row["cluster"] for row in read_rows(folder / "clusters.csv")}


@pytest.fixture
def found():
    scores = pd.DataFrame([(1, 2, 0.9, "title"), (2, 3, 0.8, "title"), (3, 4, 0.7, "year"), (1, 3, 0.1, None)])
    scores.columns = ["source", "target", "score", "matched_on"]
    rules = nx.Graph([(1, 3, {"kind": "cannot_link", "strength": 0.7, "rule": "other format"})])
    nodes = pd.DataFrame({"id": [1, 2, 3, 4, 5], "year": [1970, 1970, 1981, 1981, 1999], "shop": list("ABABA")})
    return gw.cluster(scores, rules, nodes=nodes, one_per="shop", linkage="average", threshold=0.6)


def test_the_summary_names_a_bridge(cli, tmp_path):
    (tmp_path / "edges.csv").write_text(BRIDGED)
    said = cli("cluster", tmp_path / "edges.csv", "--linkage", "complete", "--out", tmp_path / "out").stdout
    assert "hangs on the bridge c – x, between 3 and 3 nodes" in said
    [row] = read_rows(tmp_path / "out" / "summary.csv")
    assert list(row.values()) == ["1", "6", "0.466667", "0.6", "1", "c | x"]
    [row] = gw.cluster(pd.read_csv(tmp_path / "edges.csv")).summary().to_dict("records")
    assert row == {"cluster": 0, "size": 6, "density": 7 / 15, "weakest_merge": 0.6, "bridges": [("c", "x")]}


def test_ids_hold_across_a_rerun_and_are_never_used_again(cli, tmp_path):
    for rows, expected in (("m,n", "11"), ("a,b m,n", "2211"), ("x,y m,n", "3311"), ("a,b x,y", "4433")):
        (tmp_path / "edges.csv").write_text("source,target,score\n" + "".join(f"{row},0.9\n" for row in rows.split()))
        cli("cluster", tmp_path / "edges.csv", "--out", tmp_path / "out")
        assert "".join(ids_in(tmp_path / "out").values()) == expected


def test_one_record_from_each_source(cli, tmp_path):
    (tmp_path / "edges.csv").write_text("source,target,score\na1,b1,0.9\na2,b1,0.95\n")
    (tmp_path / "nodes.csv").write_text("id,shop\na1,A\na2,A\nb1,B\n")
    cli(
        "cluster",
        tmp_path / "edges.csv",
        "--nodes",
        tmp_path / "nodes.csv",
        "--one-per",
        "shop",
        "--out",
        tmp_path / "o",
    )
    cli("cluster", tmp_path / "o", "--threshold", "0.1", "--out", tmp_path / "o")
    assert ids_in(tmp_path / "o") == {"a1": "1", "a2": "2", "b1": "2"}
    assert 'both have the shop "A"' in cli("explain", tmp_path / "o", "a1", "a2").stdout
    assert (
        "table of nodes" in cli("cluster", tmp_path / "edges.csv", "--one-per", "x", "--out", tmp_path, status=1).stderr
    )


def test_splinks_parquet_for_linked_data_sets(cli, tmp_path):
    pairs = pd.DataFrame({"unique_id_l": [1, 2], "unique_id_r": [2, 2], "match_probability": [0.99, 0.9]})
    pairs.assign(source_dataset_l="a", source_dataset_r="b").to_parquet(tmp_path / "pairs.parquet")
    cli("cluster", tmp_path / "pairs.parquet", "--one-per", "source_dataset", "--out", tmp_path / "out")
    assert ids_in(tmp_path / "out") == {"a-__-1": "1", "b-__-2": "1", "a-__-2": "2"}


def test_a_clustering_is_saved_scored_explained_and_clustered_again(found, tmp_path):
    assert found.clusters == [(1, 2), (3, 4), (5,)]
    gw.save(found, tmp_path / "out")
    loaded = gw.load(tmp_path / "out")
    assert (loaded.clusters, loaded.labels.tolist()) == (found.clusters, found.labels.tolist())
    assert loaded.summary()["size"].tolist() == found.summary()["size"].tolist() == [2, 2, 1]
    assert gw.evaluate(found, {"x": [1, 2], "y": [3, 4], "z": [5]}).f == 1
    assert found.explain(1, 2).together and "forbids" in str(found.explain(2, 3))
    again = gw.recluster(found, threshold=0.8)
    assert isinstance(again, gw.Clustering)
    assert again.clusters == gw.recluster(loaded, threshold=0.8).clusters == [(1, 2), (3,), (4,), (5,)]


def test_an_export_keeps_the_callers_attributes_and_clusters_as_before(cli, found, tmp_path):
    gw.export(gw.save(found, tmp_path / "out"), tmp_path / "first.graphml")
    gw.export(found, tmp_path / "first.graphml")
    cli("cluster", tmp_path / "first.graphml", "--threshold", "0.05", "--out", tmp_path / "back")
    cli("export", tmp_path / "back", "--out", tmp_path / "second.graphml")
    for name in ("first", "second"):
        graph = nx.read_graphml(tmp_path / f"{name}.graphml")
        assert [graph.nodes["3"][key] for key in ("year", "shop", "cluster")] == [1981, "A", 2]
        assert graph.edges["3", "4"]["matched_on"] == "year"
        assert [graph.edges["1", "3"][key] for key in ("rule", "similarity")] == ["other format", 0.1]
    assert gw.load(tmp_path / "first.graphml").clusters == [("1", "2"), ("3", "4"), ("5",)]


@pytest.mark.parametrize("name", ["edges.csv", "edges.graphml"])
def test_commands_take_a_file_of_edges(cli, tmp_path, name):
    (tmp_path / "edges.csv").write_text(BRIDGED)
    (tmp_path / "gold.csv").write_text("node,cluster\n" + "".join(f"{node},1\n" for node in "abcxyz"))
    cli("export", tmp_path / "edges.csv", "--out", tmp_path / "edges.graphml")
    assert "6 nodes, 1 cluster" in cli("inspect", tmp_path / name).stdout
    assert "both in cluster 1" in cli("explain", tmp_path / name, "a", "z").stdout
    assert '"f": 1.0' in cli("evaluate", tmp_path / name, tmp_path / "gold.csv", "--json").stdout


def test_an_exported_run_keeps_its_statuses_until_asked_to_resolve_again(cli, tmp_path):
    graph = nx.Graph([("a", "b", {"kind": "must_link", "strength": 0.41, "status": "active"})])
    graph.add_edge("b", "c", kind="must_link", strength=0.9, status="dropped")
    nx.write_graphml(graph, tmp_path / "run.graphml")
    for out, source, flags, expected in (
        ("kept", "run.graphml", [], "112"),
        ("again", "kept", ["--threshold", "0.9"], "112"),
        ("afresh", "run.graphml", ["--constraint-threshold", "0.5"], "122"),
    ):
        cli("cluster", tmp_path / source, *flags, "--out", tmp_path / out)
        assert "".join(ids_in(tmp_path / out).values()) == expected


def test_attributes_named_like_ours_outlast_two_exports(tmp_path):
    graph = nx.Graph([("a", "b", {"weight": 0.9, "id": "k", "evidence": "title", "status": "reviewed"})])
    graph.add_node("a", person="Ada", page="12")
    nx.write_graphml(graph, tmp_path / "0.graphml")
    for number in (1, 2):
        gw.export(gw.load(tmp_path / f"{number - 1}.graphml"), tmp_path / f"{number}.graphml")
        read = nx.read_graphml(tmp_path / f"{number}.graphml")
        assert [read["a"]["b"][key] for key in ("id", "evidence", "given_status")] == ["k", "title", "reviewed"]
        assert [read.nodes["a"][key] for key in ("given_person", "page")] == ["Ada", "12"]


def test_gold_may_be_a_list_of_clusters_or_a_frame_of_any_nodes():
    found = gw.cluster(nx.Graph([(("A", 1), ("B", 1), {"weight": 0.9}), (("B", 1), ("A", 2), {"weight": 0.1})]))
    assert gw.evaluate(found, [{("A", 1), ("B", 1)}, {("A", 2)}]).f == 1
    assert gw.evaluate(found, found.to_pandas()).f == 1
    with pytest.raises(gw.InputError, match="in place of its members"):
        gw.evaluate(found, dict(zip(found.nodes, found.labels.tolist(), strict=True)))
