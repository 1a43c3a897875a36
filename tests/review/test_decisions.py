import itertools
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphweps as gw
from graphweps.formats.graph_json import graph_json
from graphweps.people.decisions import Verdict
from graphweps.pipeline.grouping import group
from graphweps.review.decisions import new_decision
from graphweps.review.questions import next_question
from tests import made_up
from tests.made_up import NAME, groups, ids

TWO_TRIOS = dict.fromkeys(("ab", "ac", "bc", "de", "df", "ef"), 0.9)


@pytest.mark.parametrize("resolution", ["taking-must-link", "raising-threshold"])
def test_a_decision_outranks_automatic_evidence(resolution):
    values = {page: {"email": "ada@quill.example"} for page in "abc"}
    values |= {"d": {"date_of_birth": "3 May 1950"}, "e": {"date_of_birth": "9 June 1988"}}
    result = made_up.result("abcde", {}, values, resolution=resolution)
    assert groups(result) == ["abc", "d", "e"]
    result = gw.decide(gw.decide(result, "different", "a", "c"), "same", "d", "e")
    assert result.people_of("a") != result.people_of("c")
    assert result.people_of("d") == result.people_of("e")


def test_same_joins_the_two_people_and_not_just_the_pages():
    assert groups(gw.decide(made_up.result("abcdef", TWO_TRIOS), "same", "c", "d")) == ["abcdef"]


def test_same_moves_one_page_where_its_person_is_known_to_differ():
    result = made_up.result("abcdef", TWO_TRIOS, decisions=[("different", "a", "f"), ("same", "c", "d")])
    assert groups(result) in (["ab", "cdef"], ["abcde", "f"], ["abcd", "ef"])
    result = made_up.result("abcdef", TWO_TRIOS, decisions=[("same", "c", "d"), ("different", "c", "a")])
    assert groups(result) == ["ab", "cdef"]


def test_a_contradiction_is_refused_with_its_chain():
    result = made_up.result("abcd", {}, decisions=[("same", "a", "b"), ("different", "b", "c"), ("same", "c", "d")])
    with pytest.raises(gw.InputError, match=r"(?s)'same a d' contradicts.*same a b.*same c d.*different b c"):
        gw.decide(result, "same", "a", "d")
    with pytest.raises(gw.InputError, match="same a b"):
        gw.decide(result, "exclude", "a")
    assert groups(gw.decide(gw.decide(result, "forget", "c", "b"), "same", "a", "d")) == ["abcd"]


def test_forget_restores_the_automatic_result():
    before = made_up.result("abc", {"ab": 0.9}, {"a": {"email": "a@quill.example"}, "b": {"email": "a@quill.example"}})
    changed = gw.decide(gw.decide(before, "different", "a", "b"), "exclude", "a", note="a boat")
    assert (changed.pages["a"].status, changed.people_of("a")) == ("noise", [])
    after = gw.decide(changed, "forget", "a")
    assert (after.pages, after.edges(), after.merges) == (before.pages, before.edges(), before.merges)
    with pytest.raises(gw.InputError, match="no decision on a"):
        gw.decide(after, "forget", "a")


@given(
    st.integers(0, 10_000),
    st.sampled_from(["taking-must-link", "raising-threshold"]),
    st.sampled_from(["single", "average"]),
)
def test_accepted_decisions_all_hold_and_refusals_are_right(seed, resolution, linkage):
    random = np.random.default_rng(seed)
    pages = "abcdef"
    values = {
        page: {"email": f"m{random.integers(6)}@x.example", "date_of_birth": f"19{random.integers(5, 8)}0"}
        for page in pages
    }
    scores = {pair: random.random() for pair in itertools.combinations(pages, 2)}
    result = made_up.result(pages, scores, values, resolution=resolution, linkage=linkage)
    labellings = np.indices([6] * 6, dtype=np.int8).reshape(6, -1).T
    accepted = []
    for _ in range(7):
        (i, j), same = random.choice(6, 2, replace=False), bool(random.integers(2))
        fitting = labellings[(labellings[:, i] == labellings[:, j]) == same]
        try:
            result = gw.decide(result, "same" if same else "different", pages[i], pages[j])
        except gw.InputError:
            assert not len(fitting)
        else:
            assert len(fitting)
            labellings = fitting
            accepted.append((pages[i], pages[j], same))
    for a, b, same in accepted:
        assert (result.people_of(a) == result.people_of(b)) == same
    for a, b, edge in result.edges():
        if edge["status"] == "active":
            assert (result.people_of(a) == result.people_of(b)) == (edge["kind"] == "must_link")


def test_same_on_a_shared_page_never_fuses_people(pristine_demo):
    result = gw.load(pristine_demo)
    assert result.pages["namesakes.html"].status == "shared"
    for page in ("law-firm.html", "marathon.html"):
        result = gw.decide(result, "same", "namesakes.html", page)
    result = gw.decide(result, "different", "namesakes.html", "bakery.html")
    [lawyer], [runner], [baker] = map(result.people_of, ("law-firm.html", "marathon.html", "bakery.html"))
    assert lawyer != runner
    assert ["namesakes.html" in person.pages for person in (lawyer, runner, baker)] == [True, True, False]


def test_same_takes_a_page_back_from_the_noise(pristine_demo):
    result = gw.decide(gw.load(pristine_demo), "same", "boat.html", "home.html")
    assert result.people_of("boat.html") == result.people_of("home.html")
    assert gw.decide(result, "forget", "boat.html").pages["boat.html"].status == "noise"


def rerun(pages, decisions):
    return gw.disambiguate(pages, NAME, similarity=lambda a, b: 0.0, decisions=decisions, **made_up.PLAIN)


def test_a_decision_follows_renamed_and_refetched_pages():
    a, b, c = made_up.pages("abc")
    b = replace(b, url="https://quill.example/b")
    decisions = rerun([a, b, c], [("same", "a", "b")]).decisions
    swapped = [replace(a, id="c"), replace(b, id="z", text="Fetched anew."), replace(c, id="a")]
    assert groups(rerun(swapped, decisions)) == ["a", "cz"]


def test_a_decision_without_its_page_is_kept_but_not_applied():
    a, b, c = made_up.pages("abc")
    decisions = rerun([a, b, c], [("same", "a", "b")]).decisions
    for pages in ([a, c], [a, replace(c, id="b")]):
        with pytest.warns(gw.GraphwepsWarning, match="'same a b' is kept but not applied"):
            result = rerun(pages, decisions)
        assert (len(result.people), result.decisions) == (2, decisions)
        assert len(gw.decide(result, "forget", "b").decisions) == 2


def test_ids_last_and_never_pass_to_a_stranger():
    first = made_up.result("abcdef", TWO_TRIOS)
    merged = gw.decide(first, "same", "a", "f")
    assert (ids(merged), merged.retired) == ({"P1": "abcdef"}, ("P2",))
    assert ids(gw.decide(merged, "forget", "a")) == {"P1": "abc", "P2": "def"}
    grown = made_up.result("xydefga", dict.fromkeys(itertools.combinations("defg", 2), 0.9) | {"xy": 0.9})
    assert ids(grown) == {"P1": "defg", "P2": "xy", "P3": "a"}
    assert ids(gw.carry_ids(grown, first)) == {"P2": "defg", "P3": "xy", "P1": "a"}


def test_the_first_question_is_about_two_large_doubtful_groups():
    doubtful = dict.fromkeys(itertools.product("abc", "def"), 0.4) | {"gh": 0.45, "ac": 0.8, "df": 0.8}
    result = made_up.result("abcdefgh", TWO_TRIOS | doubtful)
    question = next_question(result)
    assert (question.pages, question.together) == (("b", "e"), False)
    assert set(next_question(result, skipped=[("b", "e")]).pages).isdisjoint("be")
    assert set(next_question(result, about=result.people_of("g")[0]).pages) == {"g", "h"}


def test_answers_move_the_threshold_and_corrections_do_not():
    result = made_up.result("abcdef", {"ab": 0.2, "cd": 0.25, "ef": 0.45})
    corrections = [new_decision(result, [], Verdict.SAME, pair) for pair in ("ab", "cd")]
    assert groups(group(result.record, corrections)) == ["ab", "cd", "e", "f"]
    answers = [replace(decision, asked=True) for decision in corrections]
    assert groups(group(result.record, answers)) == ["ab", "cd", "ef"]
    assert graph_json(group(group(result.record, answers[:1]), answers)) == graph_json(group(result.record, answers))


def test_questions_run_out_without_repeating():
    result, asked = made_up.result("abcdef", TWO_TRIOS | {"cd": 0.6}), []
    while question := next_question(result):
        asked.append(frozenset(question.pages))
        result = gw.decide(result, "same" if len(asked[-1] & set("ab")) != 1 else "different", *question.pages)
    assert 0 < len(asked) == len(set(asked))
    assert result.people_of("a") != result.people_of("c")


def test_a_skip_is_not_held_against_a_page_that_has_proved_clear():
    result = gw.decide(made_up.result("abcdefg", TWO_TRIOS | {"cd": 0.45}), "different", "c", "g")
    first = next_question(result, about=result.people_of("d")[0]).pages
    second = next_question(result, [first], result.people_of("d")[0]).pages
    assert set(first) & set(second) == {"c"}
