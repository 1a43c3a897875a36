import networkx as nx
import numpy as np
import pytest

import graphweps as gw
from tests import made_up
from tests.made_up import NAME, groups


def test_constraints_overrule_similarity():
    values = {
        "a": {"date_of_birth": "3 May 1950"},
        "b": {"date_of_birth": "9 June 1988", "email": "ada@quill.example"},
        "c": {"email": "ADA@quill.example"},
    }
    assert groups(made_up.result("abc", {"ab": 0.9})) == ["ab", "c"]
    assert groups(made_up.result("abc", {"ab": 0.9}, values)) == ["a", "bc"]


def test_own_similarity_as_function_matrix_or_graph():
    matrix = made_up.scores("abcd", {"ab": 0.9, "cd": 0.7})
    graph = nx.Graph([("a", "b", {"weight": 0.9}), ("d", "c", {"weight": 0.7})])

    def function(first, second):
        assert NAME in first.text
        return matrix["abcd".index(first.id), "abcd".index(second.id)]

    for similarity in (matrix, matrix.tolist(), graph, function):
        result = gw.disambiguate(made_up.pages("abcd"), NAME, similarity=similarity, **made_up.PLAIN)
        assert groups(result) == ["ab", "cd"]
        assert result.similarity["c"]["d"]["weight"] == 0.7


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"pages": []}, "at least one Page"),
        ({"pages": ["some text"]}, "at least one Page"),
        ({"name": None}, "name="),
        ({"pages": made_up.pages("aba")}, "repeated: a"),
        ({"similarity": np.ones((3, 3))}, "square matrix"),
        ({"similarity": lambda a, b: 7}, "from 0 to 1"),
        ({"similarity": nx.Graph([("a", "z", {"weight": 1})])}, "no page ids: 'z'"),
        ({"treshold": 0.3}, "Did you mean 'threshold'"),
        ({"linkage": "ward"}, "Choose from single, average"),
        ({"threshold": 3}, "threshold"),
        ({"preset": "kisel"}, "Choose from default, kiesel"),
        ({"decisions": [("maybe", "a", "b")]}, "Choose from same"),
    ],
)
def test_wrong_arguments_are_named(arguments, message):
    with pytest.raises(gw.GraphwepsError, match=message):
        gw.disambiguate(**{"pages": made_up.pages("ab"), "name": NAME} | arguments)


@pytest.mark.parametrize("preset", ["default", "kiesel", "monz-b"])
def test_one_page_and_unreadable_pages_are_ordinary_input(preset):
    good, bad = gw.Page("a", text=f"{NAME} is a potter who fires stoneware in Eastmere."), gw.Page("b", problem="torn")
    assert groups(gw.disambiguate([good], NAME, preset=preset)) == ["a"]
    result = gw.disambiguate([bad, good], NAME, preset=preset)
    assert groups(result) == ["a"]
    assert (result.pages["b"].status, result.pages["b"].reason) == ("unreadable", "torn")
    assert gw.disambiguate([bad], NAME, preset=preset).people == ()


def test_values_for_unknown_pages_are_named():
    with pytest.warns(gw.GraphwepsWarning, match="not in the input: z"):
        made_up.result("ab", {}, {"z": {"email": "ada@quill.example"}})


def test_flags_override_the_file_which_overrides_the_preset(tmp_path):
    config = tmp_path / "mine.toml"
    config.write_text('preset = "kiesel"\nthreshold = 0.4\nmatching = "exact"\n[attributes.email]\nmust_link = 0.5\n')
    settings = gw.disambiguate(made_up.pages("ab"), NAME, config=config, threshold=0.6).settings
    assert (settings.linkage, settings.matching, settings.threshold) == ("single", "exact", 0.6)
    assert settings.attributes["email"].must_link == 0.5
    assert len(settings.attributes) == 8


def test_recluster_needs_no_pages():
    result = made_up.result("abc", {"ab": 0.9, "bc": 0.6})
    assert groups(result) == ["ab", "c"]
    assert groups(gw.recluster(result, linkage="single")) == ["abc"]


def test_evaluate_takes_results_mappings_and_files(tmp_path):
    result, gold = made_up.result("abcd", {"ab": 0.9, "cd": 0.9}), {"one": "abc", "other": "d"}
    gw.save(result, tmp_path)
    for given in (result, [result], tmp_path, tmp_path / "people.csv", tmp_path / NAME / "graph.json"):
        scores = gw.evaluate(given, gold)
        assert (scores.precision, scores.recall) == pytest.approx((0.75, 2 / 3))
    assert gw.compare(gold, result, gold).interval.mean == pytest.approx(1 - 12 / 17)


def test_evaluate_constraints():
    values = {page: {"email": "ada@quill.example"} for page in "abd"}
    measures = gw.evaluate_constraints(made_up.result("abcd", {}, values), {"one": "abc", "other": "d"})
    assert measures.scores["must_link"]["absolute"][:2] == pytest.approx((1 / 3, 1 / 6))
    assert measures.informativeness == 1
    assert measures.factors["email"] == {"must_link": 0.5, "cannot_link": 1.0}


def test_pandas_table():
    table = made_up.result("abc", {"ab": 0.9}).to_pandas()
    assert table[["page", "person"]].to_numpy().tolist() == [["a", "P1"], ["b", "P1"], ["c", "P2"]]
    assert table["confidence"].between(0, 1).all()
