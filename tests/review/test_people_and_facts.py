"""Decisions on people and facts, on small made-up results."""

import itertools
import random
from contextlib import suppress

import pytest

import graphweps as gw
from graphweps.formats.graph_json import graph_json, read_graph
from tests import made_up
from tests.made_up import NAME, groups, ids

TWO_TRIOS = dict.fromkeys(("ab", "ac", "bc", "de", "df", "ef"), 0.9)
EMAIL = {"email": "ada@quill.example"}


def facts(result, page):
    return {(fact.attribute, fact.value): fact for fact in result.people_of(page)[0].facts}


def rerun(pages, scores, earlier, values=None):
    return made_up.result(pages, scores, values, decisions=earlier.decisions)


def test_same_on_people_outranks_their_cannot_links_and_holds_as_pages_go():
    born = {"b": {"date_of_birth": "1950"}, "e": {"date_of_birth": "1988"}}
    joined = gw.decide(made_up.result("abcdef", TWO_TRIOS, born), "same", "P1", "p2", by="Ines")
    assert (ids(joined), joined.decisions[0].by) == ({"P1": "abcdef"}, "Ines")
    assert groups(rerun("bcefg", {"bc": 0.9, "ef": 0.9}, joined, born)) == ["bcef", "g"]


def test_different_on_people_holds_when_they_come_to_look_alike():
    parted = gw.decide(made_up.result("abcdef", TWO_TRIOS), "different", "P1", "P2")
    alike = dict.fromkeys(itertools.combinations("bcef", 2), 0.9) | {"be": 1.0}
    assert groups(rerun("bcef", alike, parted)) == ["bc", "ef"]
    with pytest.raises(gw.InputError, match="different P1 P2"):
        gw.decide(parted, "same", "c", "f")


def test_move_takes_no_other_page_along_and_keeps_both_ids():
    bridge = made_up.result("abcde", {"ab": 0.9, "bc": 0.9, "bd": 0.9}, {"a": EMAIL, "b": EMAIL}, linkage="single")
    assert ids(gw.decide(bridge, "move", "b", "P2")) == {"P1": "acd", "P2": "be"}
    assert ids(gw.decide(bridge, "move", "a", "b", "c", "P2")) == {"P1": "d", "P2": "abce"}
    assert ids(gw.decide(bridge, "move", "b", "c", "new")) == {"P1": "ad", "P2": "e", "P3": "bc"}


def test_a_later_decision_on_a_page_refines_one_on_its_person():
    result = gw.decide(made_up.result("abcdefg", TWO_TRIOS), "same", "P1", "P2")
    result = gw.decide(gw.decide(result, "move", "a", "P3"), "exclude", "d")
    assert ids(result) == {"P1": "bcef", "P3": "ag"}
    assert ids(gw.decide(result, "move", "a", "P1")) == {"P1": "abcef", "P3": "g"}
    with pytest.raises(gw.InputError, match="same b c"):
        gw.decide(gw.decide(result, "same", "b", "c"), "move", "b", "new")


def test_exclude_takes_people_and_pages_at_once_and_forget_frees_one():
    result = gw.decide(made_up.result("abcdefg", TWO_TRIOS, decisions=[("same", "d", "e")]), "exclude", "P2", "a", "g")
    assert ids(result) == {"P1": "bc"}
    assert ids(gw.decide(result, "forget", "g")) == {"P1": "bc", "P3": "g"}


def test_also_shares_a_page_and_fuses_nobody():
    result = gw.decide(made_up.result("abcdef", TWO_TRIOS), "also", "c", "P2")
    assert (ids(result), result.pages["c"].status) == ({"P1": "abc", "P2": "cdef"}, "shared")
    assert ids(gw.recluster(result)) == ids(result)


def test_a_label_follows_its_person():
    result = gw.decide(made_up.result("abcdef", TWO_TRIOS), "label", "P2", "The pilot")
    assert rerun("xefab", {"xe": 0.9, "xf": 0.9, "ef": 0.9}, result).people_of("x")[0].label == "The pilot"
    assert gw.decide(result, "move", "d", "e", "P1").people_of("f")[0].label == "The pilot"


def test_an_id_that_a_page_has_means_the_page():
    pages = [gw.Page(page, text=f"{NAME} and {page}") for page in ("a", "b", "P1")]
    result = gw.disambiguate(pages, NAME, similarity=[[1, 1, 0], [1, 1, 0], [0, 0, 1]], **made_up.PLAIN)
    assert groups(gw.decide(result, "exclude", "P1")) == ["ab"]


def test_a_rejected_value_stops_giving_constraints():
    before = made_up.result("abc", {}, {"a": EMAIL, "b": EMAIL})
    rejected = gw.decide(before, "reject", "b", "email=Ada@Quill.example")
    assert (groups(before), groups(rejected)) == (["ab", "c"], ["a", "b", "c"])
    assert (len(facts(rejected, "a")), facts(rejected, "b"), rejected.edges()) == (1, {}, [])


def test_a_value_rejected_for_a_person_stays_out_when_a_new_page_gives_it():
    result = gw.decide(made_up.result("ab", {"ab": 0.9}, {"a": EMAIL}), "reject", "P1", "email=ada@quill.example")
    later = rerun("abc", dict.fromkeys(("ab", "ac", "bc"), 0.9), result, {"a": EMAIL, "c": EMAIL})
    assert (groups(later), facts(later, "c")) == (["abc"], {})


def test_a_confirmed_value_gives_strong_constraints_even_if_no_page_gave_it():
    unsure = {"a": [gw.Value("date_of_birth", "1950", 0.3)], "b": {"date_of_birth": "1988"}, "d": EMAIL}
    before = made_up.result("abcd", {"ab": 0.9}, unsure)
    result = gw.decide(
        gw.decide(before, "confirm", "a", "date of birth=1950"), "confirm", "c", "email=ada@quill.example"
    )
    assert (groups(before), groups(result)) == (["ab", "c", "d"], ["a", "b", "cd"])
    assert min(edge["strength"] for *_, edge in result.edges()) > 0.8
    assert facts(result, "a")["date_of_birth", "1950"].confirmed


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("same", "P1", "P9"), "no person 'P9'"),
        (("same", "P1", "P1"), "two different"),
        (("also", "P1", "P2"), "P1 is a person"),
        (("move", "c", "P2"), "would change nothing"),
        (("label", "P1", " "), "label is empty"),
        (("reject", "P1", "email=x@y.example"), "It has 'ada@quill.example'"),
        (("reject", "P1", "emial=x"), "Did you mean email"),
        (("confirm", "P1", "date_of_birth=soon"), "cannot be read"),
        (("confirm", "P1", "1950"), "ATTRIBUTE=VALUE"),
        (("undo",), "no decision to undo"),
    ],
)
def test_a_decision_that_cannot_be_made_says_why(arguments, message):
    with pytest.raises(gw.InputError, match=message):
        gw.decide(made_up.result("abc", {"ab": 0.9}, {"a": EMAIL}), *arguments)


@pytest.mark.parametrize("seed", range(6))
def test_any_decisions_do_what_they_say_and_are_undone_exactly(tmp_path, seed):
    chance, pages = random.Random(seed), "abcdefghij"
    values = {
        p: {"email": f"m{chance.randrange(8)}@x.example", "date_of_birth": f"19{chance.randrange(5, 8)}0"}
        for p in pages
    }
    result = made_up.result(pages, {pair: chance.random() for pair in itertools.combinations(pages, 2)}, values)
    states = []
    for _ in range(12):
        a, b = chance.sample(pages, 2)
        one, other = chance.choices(result.people, k=2)
        arguments = chance.choice(
            [
                *((verb, *sides) for verb in ("same", "different") for sides in ((a, b), (one.id, other.id))),
                *(("move", a, one.id), ("move", a, b, "new"), ("also", a, one.id), ("exclude", a), ("forget", a)),
                ("label", one.id, "Somebody"),
                ("reject", a, f"email={values[a]['email']}"),
                ("confirm", one.id, "date_of_birth=1960"),
            ]
        )
        with suppress(gw.InputError):
            before, result = result, gw.decide(result, *arguments)
            states.append(before)
            if arguments[0] == "move":
                moved = arguments[1:-1]
                rest = [{p: [x.id for x in r.people_of(p)] for p in pages if p not in moved} for r in (before, result)]
                assert rest[0] == rest[1]
                assert arguments[-1] in ("new", result.people_of(a)[0].id)
    (tmp_path / "graph.json").write_bytes(graph_json(result))
    result = read_graph(tmp_path / "graph.json")
    for before in reversed(states):
        result = gw.decide(result, "undo")
        assert (result.people, result.pages, result.edges()) == (before.people, before.pages, before.edges())


def test_a_rejected_fact_does_not_come_back_from_a_shared_page(pristine_demo):
    result = gw.load(pristine_demo)
    result = gw.decide(result, "reject", result.people_of("home.html")[0], "occupation=glaciologist")
    assert "glaciologist" not in {value.lower() for _, value in facts(result, "home.html")}


def confidences(result):
    return {page: sureness for person in result.people for page, sureness in person.pages.items()}


@pytest.mark.parametrize(
    ("decision", "vouched"), [("same P1 P2", ""), ("same P1 P3", "g"), ("same d P1", "d"), ("move g P1", "g")]
)
def test_a_decision_on_a_person_makes_no_page_of_theirs_surer(decision, vouched):
    before = made_up.result("abcdefg", TWO_TRIOS | {"ac": 0.55, "bc": 0.55}, threshold=0.5)
    joined = gw.decide(before, *decision.split())
    now, then = confidences(joined), confidences(before)
    assert {page for page in now if now[page] == 1} == set(vouched)
    assert now["c"] <= then["c"] < 0.5
    assert confidences(gw.decide(joined, "same", "c", "a"))["c"] == 1
