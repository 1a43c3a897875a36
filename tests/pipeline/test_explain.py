import itertools

import numpy as np
import pytest

import graphweps as gw
from graphweps.explanation.explain import _linkage
from tests import made_up

EMAIL = gw.Value("email", "ada@quill.example", passage="Write to ada@quill.example")


def test_the_chain_of_must_links_and_merges_with_its_weakest_step():
    result = made_up.result("abcd", {"bc": 0.9, "cd": 0.6}, {"a": [EMAIL], "b": [EMAIL]}, linkage="single")
    explanation = result.explain("a", "d")
    assert [(step.kind, *step.pages) for step in explanation.steps] == [
        ("must_link", "a", "b"),
        ("merge", "b", "c"),
        ("merge", "c", "d"),
    ]
    assert (explanation.together, explanation.weakest.strength) == (True, 0.6)
    assert 'b: "Write to ada@quill.example"' in str(explanation)


def test_a_direct_and_an_entailed_cannot_link():
    values = {"a": [EMAIL], "b": [EMAIL, gw.Value("date_of_birth", "1950")], "c": {"date_of_birth": "1988"}}
    result = made_up.result("abc", {"ac": 0.9, "bc": 0.9}, values)
    assert 'different date of birth: "1988" and "1950"' in str(result.explain("c", "b"))
    entailed = result.explain("a", "c")
    assert [(step.kind, *step.pages) for step in entailed.steps] == [("must_link", "a", "b"), ("cannot_link", "b", "c")]
    assert "entailed" in entailed.summary


def test_how_far_the_similarity_fell_short():
    result = made_up.result("abc", {"ab": 0.9, "ac": 0.4, "bc": 0.2}, threshold=0.5)
    assert "is 0.30, which is 0.20 short of the threshold of 0.50" in result.explain("a", "c").summary


def test_a_cannot_link_elsewhere_in_the_two_people():
    values = {"a": {"date_of_birth": "1950"}, "d": {"date_of_birth": "1988"}}
    result = made_up.result("abcd", {"ab": 0.9, "cd": 0.9, "bc": 0.8}, values, linkage="single")
    explanation = result.explain("b", "c")
    assert "reaches the threshold" in explanation.summary
    assert (explanation.steps[-1].kind, explanation.steps[-1].pages) == ("cannot_link", ("a", "d"))


def test_a_lost_constraint_appears_with_its_cycle():
    other = gw.Value("email", "aq@kiln.example")
    values = {
        "a": [EMAIL, gw.Value("date_of_birth", "1950")],
        "b": [EMAIL, other],
        "c": [other, gw.Value("date_of_birth", "1988")],
    }
    result = made_up.result("abc", {}, values, resolution="taking-must-link")
    for explanation in (result.explain("a", "c"), result.explain("b")):
        assert "(a = b = c)" in str(explanation)
        assert "The cannot-link (strength 0.40) was dropped" in str(explanation)


def test_one_page_names_who_came_next():
    explanation = made_up.result("abcd", {"ab": 0.9, "ad": 0.3}).explain("a")
    assert (explanation.people, explanation.steps[0].pages) == (("P1",), ("a", "b"))
    assert (explanation.runner_up.person, explanation.runner_up.similarity) == ("P3", 0.3)


def test_the_centroid_value_is_the_cosine_of_the_summed_vectors():
    vectors = np.random.default_rng(1).random((4, 6))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    result = made_up.result(
        "abcd", {("abcd"[i], "abcd"[j]): vectors[i] @ vectors[j] for i in range(4) for j in range(i)}
    )
    object.__setattr__(result, "settings", gw.recluster(result).settings.__class__(linkage="centroid"))
    first, second = vectors[[0, 2]].sum(axis=0), vectors[[1, 3]].sum(axis=0)
    cosine = first @ second / np.linalg.norm(first) / np.linalg.norm(second)
    assert _linkage(result, ["a", "c"], ["b", "d"]) == pytest.approx(cosine)


def test_every_page_and_pair_of_the_demo_has_a_true_explanation(pristine_demo):
    result = gw.decide(gw.load(pristine_demo), "different", "namesakes.html", "home.html")
    for page in result.pages:
        assert result.explain(page).people == tuple(person.id for person in result.people_of(page))
    for a, b in itertools.combinations(result.pages, 2):
        explanation = result.explain(a, b)
        assert explanation.together == any(b in person.pages for person in result.people_of(a))
        if explanation.together:
            assert {a, b} <= {page for step in explanation.steps for page in step.pages}
    assert "your decision: different" in str(result.explain("home.html", "namesakes.html"))


def standings(candidates, result, *pages):
    verdicts = {candidate.person: candidate.verdict for candidate in candidates}
    return [verdicts[result.people_of(page)[0].id] for page in pages]


def test_find_by_description_fact_and_page(pristine_demo):
    result = gw.load(pristine_demo)
    people = ("home.html", "bakery.html", "marathon.html")
    assert standings(result.find("she studies glaciers"), result, *people) == ["match", "possible", "possible"]
    assert standings(result.find(facts={"date of birth": "1988"}), result, *people) == [
        "ruled_out",
        "match",
        "possible",
    ]
    assert standings(result.find(page="staff.html"), result, *people) == ["match", "ruled_out", "possible"]
    assert result.find("sourdough baker")[0].person == result.people_of("bakery.html")[0].id


def test_find_can_answer_that_nobody_matches(pristine_demo):
    result = gw.load(pristine_demo)
    for candidates in (
        result.find("Nora Vellacott, an astronaut and opera singer from a university"),
        result.find("glaciologist", facts={"date_of_birth": "1933"}),
    ):
        assert "match" not in {candidate.verdict for candidate in candidates}
    with pytest.raises(gw.InputError, match="Did you mean occupation"):
        result.find(facts={"ocupation": "baker"})
