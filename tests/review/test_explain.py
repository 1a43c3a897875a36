import itertools
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics.pairwise import cosine_similarity

import graphweps as gw
from graphweps.engine.constraints import Clue, Kind
from graphweps.people.records import PageRecord
from graphweps.pipeline.grouping import group
from graphweps.review.clashes import all_clashes
from graphweps.review.explain import explain
from graphweps.review.linkage import closeness
from graphweps.settings import load_settings
from tests import made_up
from tests.report.made_up import graphs_of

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
        assert [tuple(conflict.path) for conflict in explanation.conflicts] == [("a", "b", "c")]
        assert "overruled, because the settings let must-links win every conflict" in str(explanation)


def test_one_page_names_who_came_next():
    explanation = made_up.result("abcd", {"ab": 0.9, "ad": 0.3}).explain("a")
    assert (explanation.people, explanation.steps[0].pages) == (("P1",), ("a", "b"))
    assert (explanation.runner_up.person, explanation.runner_up.similarity) == ("P3", 0.3)


@pytest.mark.parametrize("linkage", ["single", "complete", "average", "centroid"])
def test_the_closeness_of_groups_is_their_linkage(linkage):
    vectors = np.random.default_rng(1).random((7, 6))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    cosines, groups = vectors @ vectors.T, [[5, 0], [1, 3, 6], [2]]
    pages = [PageRecord(id=str(page)) for page in range(7)]
    graphs = graphs_of(pages, {(str(a), str(b)): cosines[a, b] for a in range(7) for b in range(a)})
    graphs = replace(graphs, settings=load_settings(linkage=linkage))
    found = list(closeness(graphs, [map(str, pages) for pages in groups]))
    assert [pair.score for pair in found] == sorted((pair.score for pair in found), reverse=True)
    assert sorted(pair.groups for pair in found) == [(0, 1), (0, 2), (1, 2)]
    for (first, second), score, (a, b) in found:
        across = cosines[np.ix_(groups[first], groups[second])]
        sums = [vectors[groups[one]].sum(axis=0, keepdims=True) for one in (first, second)]
        expected = {"single": across.max(), "complete": across.min(), "average": across.mean()}
        assert score == pytest.approx(expected.get(linkage, cosine_similarity(*sums).item()))
        assert (int(a) in groups[first], cosines[int(a), int(b)]) == (True, pytest.approx(across.max()))


def test_a_merge_names_pages_facts_words_and_neighbours_and_keeps_its_numbers_apart():
    press = gw.Value("affiliation", "Curlew Press", passage="She edits for the Curlew Press.")
    pages = [
        PageRecord(id="15", title="Staff", passage="Ada Quill is here.", values=(press,), terms={"folio": 1.0}),
        PageRecord(
            id="68", title="Ada Quill", passage="Ada Quill sets a folio.", values=(press,), terms={"folio": 1.0}
        ),
        PageRecord(id="70", title="Book fair"),
    ]
    graphs = graphs_of(pages, {("15", "68"): 0.9, ("15", "70"): 0.8, ("68", "70"): 0.7})
    explanation = explain(group(replace(graphs, contributions={("15", "68"): {"words": 2.2}})), "15", "68")
    assert explanation.lines()[1:] == [
        "  “Staff” (15) and “Ada Quill sets a folio.” (68) read alike.",
        '    They give the same affiliation: "Curlew Press".',
        '    Both use the word "folio".',
        "    Both are also close to “Book fair” (70).",
        '    15: "She edits for the Curlew Press."',
        '    68: "She edits for the Curlew Press."',
    ]
    assert explanation.lines(numbers=True)[-2:] == [
        "    15 ~ 68: merged at probability 0.90",
        "    log-odds: words +2.2",
    ]


def test_people_are_explained_alone_in_pairs_and_against_a_page():
    values = {"a": {"date_of_birth": "1950"}, "d": {"date_of_birth": "1988"}}
    result = made_up.result("abcde", {"ab": 0.9, "cd": 0.7, "be": 0.3}, values, linkage="single")
    assert 'different date of birth: "1950" and "1988"' in str(result.explain("P1", "p2"))
    assert "0.20 short of the threshold" in result.explain("P3", result.people[0]).summary
    assert [result.explain(*pair).together for pair in (("a", "P1"), ("P2", "a"), ("P1", "P2"))] == [True, False, False]
    alone = result.explain("P1")
    assert (alone.people, alone.steps[0].pages, alone.runner_up.person) == (("P1",), ("a", "b"), "P3")
    with pytest.raises(gw.InputError, match="no person 'P9'"):
        result.explain("P9")


def test_an_id_that_looks_like_a_persons_means_the_page():
    assert made_up.result(["x", "P1"], {}).explain("P1").people == ("P2",)


def test_one_disagreement_is_one_conflict_and_says_why_its_loser_lost():
    clues = [(a, b, Clue(Kind.CANNOT_LINK, 0.9, "date_of_birth", values=("1950", "1988"))) for a in "ab" for b in "cd"]
    clues += [(a, b, Clue(Kind.MUST_LINK, 0.95, "email")) for a, b in ("ab", "be", "cd", "df")]
    clues += [(a, b, Clue(Kind.MUST_LINK, 0.3, "award")) for a, b in ("af", "bf", "ce", "de", "ef")]
    result = group(graphs_of([PageRecord(id=page) for page in "abcdef"], {}, clues))
    [clash] = all_clashes(result)
    assert clash.count == len(result.conflicts) == 5
    assert clash.subject == 'Different date of birth: "1950" and "1988"'
    assert "because it is the weaker evidence (0.30 against 0.90)" in clash.outcome


def test_any_two_people_of_the_demo_have_a_reason_to_be_apart(pristine_demo):
    result = gw.load(pristine_demo)
    for one, other in itertools.combinations(result.people, 2):
        explanation = result.explain(one.id, other.id)
        assert "cannot be one person" in explanation.summary or "short of the threshold" in explanation.summary
        assert all(step.pages[0] in one.pages and step.pages[1] in other.pages for step in explanation.steps)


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
