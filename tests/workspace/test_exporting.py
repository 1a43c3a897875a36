"""`export` of what the engine alone found."""

import csv

import networkx as nx
import pytest

import graphweps as gw


@pytest.fixture
def clustering():
    scores = nx.Graph([("a", "b", {"weight": 0.9}), ("b", "c", {"weight": 0.1})])
    return gw.cluster(scores, threshold=0.5)


def test_a_clustering_is_written_as_a_table_and_a_graph(clustering, tmp_path):
    for name in ("all.csv", "all.graphml"):
        gw.export(clustering, tmp_path / name)
    rows = list(csv.DictReader((tmp_path / "all.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["node"], row["cluster"]) for row in rows] == [("a", "1"), ("b", "1"), ("c", "2")]
    assert set(nx.read_graphml(tmp_path / "all.graphml")) == {"a", "b", "c"}


@pytest.mark.parametrize(("name", "person"), [("all.html", None), ("one.md", "1")])
def test_a_clustering_has_no_report_and_no_dossier(clustering, tmp_path, name, person):
    with pytest.raises(gw.InputError, match="came from an edge list"):
        gw.export(clustering, tmp_path / name, person=person)
    assert not (tmp_path / name).exists()
