import json

from tests.made_up import read_rows

EDGES = """source,target,kind,strength,hard
007,b,similarity,0.9,
b,c,similarity,0.8,
007,c,cannot_link,0.9,
d,e,must_link,0.7,
e,f,must_link,0.9,
d,f,cannot_link,0.8,
"""


def clusters_in(folder):
    members = {}
    for row in read_rows(folder / "clusters.csv"):
        members.setdefault(row["cluster"], []).append(row["node"])
    return sorted(members.values())


def test_an_edge_list_gives_clusters_conflicts_and_a_graph(cli, tmp_path):
    (tmp_path / "edges.csv").write_text(EDGES)
    cli("cluster", tmp_path / "edges.csv", "--out", tmp_path / "out")
    assert clusters_in(tmp_path / "out") == [["007", "b"], ["c"], ["d"], ["e", "f"]]
    [conflict] = read_rows(tmp_path / "out" / "conflicts.csv")
    assert [conflict[key] for key in ("source", "target", "kind", "must_link_path")] == [
        "d",
        "e",
        "must_link",
        "d | e | f",
    ]
    assert "d ≠ f: cannot-link, strength 0.80" in cli("inspect", tmp_path / "out", "--conflicts").stdout
    assert json.loads(cli("explain", tmp_path / "out", "b", "c", "--json").stdout)["steps"][-1]["pages"] == ["007", "c"]
    assert "forbids them to be one cluster" in cli("explain", tmp_path / "out", "007", "c").stdout
    assert "007 and b are both in cluster 1." in cli("explain", tmp_path / "out", "007", "b").stdout
    assert "hard row" in cli("decide", tmp_path / "out", "same", "b", "c", status=1).stderr

    cli("cluster", tmp_path / "out", "--resolution", "taking-must-link", "--out", tmp_path / "again")
    assert clusters_in(tmp_path / "again") == [["007", "b"], ["c"], ["d", "e", "f"]]
    cli("export", tmp_path / "out", "--out", tmp_path / "graph.graphml")
    cli("cluster", tmp_path / "graph.graphml", "--out", tmp_path / "back")
    assert clusters_in(tmp_path / "back") == clusters_in(tmp_path / "out")


def test_scores_nodes_and_constraints_in_files_of_their_own(cli, tmp_path):
    (tmp_path / "scores.csv").write_text("left,right,p\n1,2,0.99\n2,3,0.95\n4,5,0.9\n")
    (tmp_path / "nodes.csv").write_text("key,isbn\n1,A\n2,\n3,B\n4,\n5,\n6,\n")
    (tmp_path / "rules.csv").write_text("source,target,kind\n4,5,cannot_link\n")
    columns = ["--source-column", "left", "--target-column", "right", "--score-column", "p", "--node-column", "key"]
    files = ["--nodes", tmp_path / "nodes.csv", "--constraints", tmp_path / "rules.csv", "--distinct", "isbn"]
    cli("cluster", tmp_path / "scores.csv", *columns, *files, "--out", tmp_path / "out")
    assert clusters_in(tmp_path / "out") == [["1", "2"], ["3"], ["4"], ["5"], ["6"]]
    assert 'different isbn, "A" and "B"' in cli("explain", tmp_path / "out", "1", "3").stdout


def test_clues_that_cancel_out_are_no_cannot_link_and_a_near_miss_is_not_zero(cli, tmp_path):
    rows = "a,b,must_link,0.7\na,b,cannot_link,0.7\na,b,similarity,0.499\n"
    (tmp_path / "edges.csv").write_text("source,target,kind,strength\n" + rows)
    cli("cluster", tmp_path / "edges.csv", "--out", tmp_path / "out")
    assert "a ? b" in cli("inspect", tmp_path / "out", "--page", "a").stdout
    assert "just short" in cli("explain", tmp_path / "out", "a", "b").stdout
