"""Edge lists, score files and GraphML, with made-up records."""

import networkx as nx
import pytest

from graphweps.engine.clustering import cluster
from graphweps.errors import GraphwepsWarning, InputError
from graphweps.formats.edges import read_edges

pytestmark = pytest.mark.filterwarnings("error")

HEADER = "source,target,kind,strength,hard\n"
SCORES = "a,b,similarity,0.9,\nb,c,similarity,0.8,\nc,d,similarity,0.7,\n"
SPLINK = "match_weight,match_probability,unique_id_l,unique_id_r\n3.2,0.9,a,b\n2,0.8,b,c\n1.2,0.7,c,d\n"
SPLIT = [("a", "b"), ("c", "d")]


@pytest.fixture
def file(tmp_path):
    def write(text, name="edges.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    "text",
    [
        HEADER + SCORES + "a,c,cannot_link,0.6,false\n",
        HEADER + SCORES + "a,c,Cannot-Link,,\n",
        HEADER + SCORES + "a,c,cannot_link,0.3,\nc,a,cannot link,30%,no\n",
        HEADER + SCORES + "a,c,must_link,1,\na,c,cannot_link,0.1,TRUE\n",
        HEADER + SCORES + "a,c,must_link,1,FALSCH\na,c,cannot_link,0.1,WAHR\n",
        (HEADER.title() + SCORES + "a,c,cannot_link,0.6,\n").replace(",", ";").replace(".", ","),
    ],
)
def test_an_edge_list(file, text):
    assert cluster(*read_edges(file(text))).clusters == SPLIT


def test_ids_stay_text(file):
    assert read_edges(file("source,target,weight\n007,7,1\nNA,null,0\n")).similarities.nodes == (
        "007",
        "7",
        "NA",
        "null",
    )


def test_splink_scores_with_constraints_and_nodes_of_their_own(file):
    edges = read_edges(
        file(SPLINK),
        constraints=file("source,target,kind\nd,e,must_link\n", "rules.csv"),
        nodes=file("unique_id,title,ISBN\nlone,,\na,,1\nb,,\nc,,2\nd,,2\ne,,\n", "records.csv"),
        distinct=["isbn"],
    )
    assert cluster(*edges).clusters == [("lone",), ("a", "b"), ("c", "d", "e")]
    assert edges.constraints.edges["d", "e"]["clues"][0].origin == "rules.csv"


@pytest.mark.parametrize("heading", ["x,y,kind,strength", "source,target,kind,p"])
def test_chosen_columns_win_over_the_usual_ones(file, heading):
    edges = read_edges(
        file("x,y,p,source,strength\na,b,0.9,shop,0\nb,c,0.8,shop,0\nc,d,0.7,shop,0\n"),
        constraints=file(f"{heading}\na,c,cannot_link,0.6\n", "rules.csv"),
        nodes=file("key,id\na,1\nb,2\nc,3\nd,4\n", "records.csv"),
        columns={"source": "x", "target": "y", "score": "p", "node": "key"},
    )
    assert cluster(*edges).clusters == SPLIT
    assert edges.constraints.edges["a", "c"]["strength"] == 0.6


def test_an_id_that_may_be_misspelt_is_pointed_out(file):
    with pytest.warns(GraphwepsWarning, match=r"edges\.csv.*'A'"):
        read_edges(file(SPLINK), constraints=file("source,target,kind\nA,c,cannot_link\n", "rules.csv"))
    with pytest.warns(GraphwepsWarning, match=r"records\.csv.*'d'"):
        read_edges(file(SPLINK), nodes=file("id\na\nb\nc\n", "records.csv"))


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (HEADER, {}, "holds no edges"),
        (HEADER + "a,b,same,0.5,\n", {}, "line 2: kind is 'same'.*similarity"),
        (HEADER + "a,b,,0.5,\n", {}, "line 2: kind is ''"),
        (HEADER + "a,,similarity,0.5,\n", {}, "line 2: target is empty"),
        (HEADER + "a,b,similarity,,\n", {}, "line 2: strength is empty"),
        (HEADER + "a,b,must_link,2,\n", {}, "line 2: the strength is 2"),
        (HEADER + "a,b,must_link,1,maybe\n", {}, "line 2: hard is 'maybe'"),
        ("source,target,p\na,b,0.5\n", {}, "line 2: there is no score"),
        (SPLINK, {"columns": {"score": "match_weight"}}, "line 2: the score is 3.2.*match_probability"),
        (SPLINK, {"columns": {"score": "p"}}, "no column p"),
        (SPLINK, {"distinct": ["isbn"]}, "needs a table of nodes"),
    ],
)
def test_a_bad_table_is_refused_with_its_place(file, text, options, message):
    with pytest.raises(InputError, match=message):
        read_edges(file(text), **options)


def test_graphml_with_kinds(tmp_path):
    graph = nx.MultiGraph()
    graph.add_nodes_from("abcde")
    for a, b, score in [("a", "b", 0.9), ("b", "c", 0.8), ("c", "d", 0.7)]:
        graph.add_edge(a, b, kind="similarity", strength=score, weight=5.0)
    graph.add_edge("b", "c", kind="cannot_link", strength=0.1, hard=True, source="a catalogue")
    graph.add_edge("d", "e", kind="must_link", strength=1.0, status="set_aside")
    nx.write_graphml(graph, tmp_path / "graph.graphml")
    assert cluster(*read_edges(tmp_path / "graph.graphml")).clusters == [*SPLIT, ("e",)]


def test_graphml_with_weights_defaults_and_node_attributes(tmp_path):
    graph = nx.path_graph("abcd", nx.DiGraph)
    graph.graph["edge_default"] = {"weight": 0.7}
    graph.edges["a", "b"]["weight"] = 0.9
    nx.set_node_attributes(graph, {"a": 1, "c": 2}, "isbn")
    nx.write_graphml(graph, path := tmp_path / "graph.graphml")
    assert cluster(*read_edges(path, distinct=["isbn"])).clusters == SPLIT
    with pytest.raises(InputError, match="no attribute 'year'"):
        read_edges(path, distinct=["year"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE g [<!ENTITY e "a">]><graphml><graph><node id="&e;"/></graph></graphml>', "entities"),
        ("<graphml><graph>", "not valid XML"),
        ("<html/>", "not GraphML"),
        ("<graphml><graph><hyperedge/></graph></graphml>", "hyperedges"),
        ('<graphml><graph><edge source="a" target="b"/></graph></graphml>', "edge 1: there is no score"),
    ],
)
def test_bad_graphml_is_refused(file, text, message):
    with pytest.raises(InputError, match=message):
        read_edges(file(text, "graph.graphml"))


@pytest.mark.parametrize("cell", ["1970", "1970.0", '"1970,0"', "", "NA", "NULL", "#N/A", "nan"])
def test_a_distinct_value_as_programs_save_it_parts_nothing(file, cell):
    nodes = file(f"id,year\na,1970\nb,{cell}\nc,1970.5\nd,\n", "nodes.csv")
    assert cluster(*read_edges(file(SPLINK), nodes=nodes, distinct=["year"])).clusters == SPLIT


def test_an_accent_is_the_same_however_it_is_encoded(file):
    edges = read_edges(file("source,target,weight\na,caf\u00e9,0.9\ncafe\u0301,b,0.9\n"))
    assert cluster(*edges).clusters == [("a", "caf\u00e9", "b")]
