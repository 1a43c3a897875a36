"""From values to the constraint graph."""

import math
from itertools import combinations, product

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphweps.attributes import register_matcher
from graphweps.attributes.catalogue import MATCHERS
from graphweps.attributes.links import Matches, build_constraints, check_attributes
from graphweps.attributes.links.soft import SoftEvidence
from graphweps.attributes.matchers.dates import match_graded, normalise_date
from graphweps.engine.constraints import Closure, Clue, Kind, add_strengths, resolve
from graphweps.errors import GraphwepsWarning, SettingsError
from graphweps.pages.page import Value
from graphweps.settings import change_settings, load_settings
from graphweps.text.names import Name

NAME = Name("Ada Quill")
DEFAULT, KIESEL = load_settings(), load_settings("kiesel")


def page(confidence=1.0, **told):
    return [
        Value(attribute, text, confidence)
        for attribute, texts in told.items()
        for text in ([texts] if isinstance(texts, str) else texts)
    ]


def graph(pages, settings=DEFAULT, **changes):
    return build_constraints(dict(enumerate(pages)), NAME, change_settings(settings, **changes))


def edge(a, b, settings=KIESEL, **changes):
    found = graph([a, b], settings, **changes).get_edge_data(0, 1)
    return found and (found["kind"], found["strength"])


def closure(pages, settings=DEFAULT, **changes):
    built = graph(pages, settings, **changes)
    return Closure(resolve(built, threshold=settings.constraint_threshold, resolution=settings.resolution)[0])


@pytest.fixture
def own_matcher():
    def near(a, b):
        return None if "?" in (a, b) else max(0, 1 - abs(int(a) - int(b)) / 4)

    register_matcher("near", near)
    yield {"height": {"cardinality": "1:n", "matcher": "near"}}
    del MATCHERS["near"]


def test_every_page_is_a_node_in_order():
    assert list(build_constraints({"b": [], "a": page(email="ada@tarn.example")}, NAME, DEFAULT)) == ["b", "a"]
    assert not graph([])
    assert not graph([page(occupation="poet"), page(school="Tarn")], KIESEL).edges


@pytest.mark.parametrize(("count", "strength"), [(1, 0.5), (2, 0.75), (3, 0.875), (4, 0.9375)])
def test_exact_matches_add_up(count, strength):
    jobs = page(occupation=["poet", "actor", "judge", "nurse"][:count])
    assert edge(jobs, jobs) == (Kind.MUST_LINK, strength)
    assert edge(jobs, jobs, addition="maximum") == (Kind.MUST_LINK, 0.5)


def test_with_four_sevenths_three_occupations_weigh_as_one_email():
    jobs, email = page(occupation=["poet", "actor", "judge"]), page(email="ada@tarn.example")
    factors = {"occupation": {"must_link": 4 / 7}}
    assert edge(jobs, jobs, attributes=factors) == edge(email, email, attributes=factors) == (Kind.MUST_LINK, 0.5)


def test_exact_matching_gives_nothing_for_a_partial_match():
    a, b = page(date_of_birth="4 May 1971"), page(date_of_birth="5 May 1971")
    assert edge(a, b, matching="exact") is None
    assert edge(a, b) == (Kind.MUST_LINK, pytest.approx(1 - (1 - 0.375) / (1 - 0.125)))


def test_attributes_that_cancel_keep_their_clues():
    found = graph([page(school="Tarn", other_name="Ada B. Quill"), page(school="TARN", third_name="Clare")], KIESEL)
    assert found[0][1]["kind"] == Kind.NEUTRAL
    assert found[0][1]["clues"] == (
        Clue(Kind.MUST_LINK, 0.5, "school", values=("Tarn", "TARN")),
        Clue(Kind.CANNOT_LINK, 0.5, "third_name", values=("B", "Clare")),
    )


def test_confidence_scales_both_kinds():
    assert edge(page(0.8, school="Tarn"), page(0.2, school="Tarn")) == (Kind.MUST_LINK, 0.2)
    assert edge(page(0.8, school="Tarn"), page(0.2, school="Marrow")) == (Kind.CANNOT_LINK, 0.2)


DATES = ["1971-05-04", "1971-05-05", "1971-06-04", "1975", "1938"]


@given(
    st.lists(st.lists(st.sampled_from(DATES), max_size=3, unique=True), max_size=5),
    st.sampled_from(["maximum", "multiplication"]),
)
def test_graph_equals_the_thesis_formulas(dates, addition):
    factors = {"date_of_birth": {"must_link": 0.9, "cannot_link": 0.7}}
    built = graph([page(date_of_birth=own) for own in dates], KIESEL, addition=addition, attributes=factors)
    for (a, these), (b, those) in combinations(enumerate(dates), 2):
        scores = [match_graded(normalise_date(x), normalise_date(y)).agreement for x, y in product(these, those)]
        assert built.has_edge(a, b) == bool(scores)
        if scores:
            must = add_strengths([Clue(Kind.MUST_LINK, score / 2) for score in scores], addition).strength
            cannot = (1 - add_strengths([Clue(Kind.MUST_LINK, score) for score in scores], addition).strength) / 2
            total = add_strengths([Clue(Kind.MUST_LINK, 0.9 * must), Clue(Kind.CANNOT_LINK, 0.7 * cannot)], addition)
            assert (built[a][b]["kind"], built[a][b]["strength"]) == (total.kind, pytest.approx(total.strength))


def test_matches_serve_other_settings():
    values = {"a": page(school="Tarn Hall", occupation="poet"), "b": page(school="Tarn", occupation="poet"), "c": []}
    matches = Matches(values, NAME, KIESEL)
    for changes in ({}, {"matching": "exact"}, {"addition": "maximum"}, {"attributes": {"school": {"must_link": 0}}}):
        settings = change_settings(KIESEL, **changes)
        assert nx.utils.graphs_equal(matches.graph(settings), build_constraints(values, NAME, settings))


@pytest.mark.parametrize(
    ("a", "b", "kind"),
    [
        (page(email="aq7@tarn.example"), page(email="AQ7@tarn.example"), Kind.MUST_LINK),
        (page(phone="555 010 4477"), page(phone="(555) 010-4477"), Kind.MUST_LINK),
        (page(date_of_birth="4 May 1971"), page(date_of_birth="1971-05-04"), Kind.MUST_LINK),
        (page(date_of_birth="4 May 1971"), page(date_of_birth="9 June 1938"), Kind.CANNOT_LINK),
        (page(third_name="B."), page(third_name="Clare"), Kind.CANNOT_LINK),
        (page(orcid="0000-0002-1825-0097"), page(orcid="0000-0001-5109-3700"), Kind.CANNOT_LINK),
        (page(email="ada@tarn.example"), page(email="ada@tarm.example"), Kind.NEUTRAL),
        (page(occupation="poet"), page(occupation="judge"), Kind.NEUTRAL),
        (page(occupation="teacher"), page(occupation="teacher"), Kind.NEUTRAL),
        (page(nationality="Irish"), page(nationality="Irish"), Kind.NEUTRAL),
        (page(third_name="B."), page(third_name="B."), Kind.NEUTRAL),
        (page(birthplace="Tarn"), page(birthplace="Ohio"), Kind.NEUTRAL),
        (page(date_of_birth="4 May 1971"), page(date_of_birth="1972"), Kind.NEUTRAL),
        (page(date_of_birth="1971"), page(date_of_birth="1971"), Kind.NEUTRAL),
        (page(affiliation="Tarn Hall"), page(affiliation="Tarn Hall"), Kind.NEUTRAL),
        (page(affiliation="Tarn", occupation="nurse"), page(affiliation="Tarn", occupation="nurse"), Kind.MUST_LINK),
        (page(phone="555 010 4400"), page(phone="555 010 4400"), Kind.NEUTRAL),
        (page(website="tarn.example/about"), page(website="tarn.example/about"), Kind.NEUTRAL),
        (page(website="canada.example"), page(website="canada.example"), Kind.NEUTRAL),
        (page(website="tarn.example/~aq7"), page(website="tarn.example/~aq7"), Kind.MUST_LINK),
        (page(phone="555 010 4477", occupation="poet"), page(phone="555 010 4477", occupation="cook"), Kind.MUST_LINK),
        (
            page(affiliation="Tarn", date_of_birth="1971"),
            page(affiliation="Tarn", date_of_birth="1938"),
            Kind.CANNOT_LINK,
        ),
    ],
)
def test_what_one_attribute_decides_by_default(a, b, kind):
    assert closure([a, b]).relation(0, 1) == kind


def test_a_value_that_cannot_be_read_is_named():
    with pytest.warns(GraphwepsWarning, match="1 value could not be read.*date_of_birth '31 April 1971' of page 1"):
        assert not graph([page(email="ada@tarn.example"), page(date_of_birth="31 April 1971")]).edges


def test_trivial_pairs_get_no_edge():
    assert edge(page(0.3, third_name="B."), page(0.3, third_name="C."), DEFAULT) is None
    assert edge(page(0.3, third_name="B."), page(0.3, third_name="C."), DEFAULT, weakest_edge=0)[0] == Kind.CANNOT_LINK


@pytest.mark.parametrize(
    "communal", [{"email": "webmaster@tarn.example"}, {"email": "tmarrow@tarn.example"}, {"phone": "555 010 4000"}]
)
def test_an_identifier_of_many_people_joins_nobody(communal):
    pages = [page(occupation=job, **communal) for job in ("poet", "judge", "nurse")]
    assert len(closure(pages).components) == 3


@pytest.mark.parametrize("own", [{"email": "info@adaquill.example"}, {"website": "https://tarn.example/~quill"}])
def test_an_identifier_with_the_name_joins_any_number_of_pages(own):
    assert len(closure([page(occupation=job, **own) for job in ("poet", "judge", "nurse", "actor")]).components) == 1


@pytest.mark.parametrize(("count", "limit"), [(40, 10), (330, 2000)])
def test_many_pages_give_few_edges_and_the_same_closure(count, limit):
    pages = [page(email=f"quill{n % 2}@tarn.example", date_of_birth=f"{1940 + 30 * (n % 2)}") for n in range(count)]
    pages += [page(date_of_birth="1999"), page(date_of_birth=["1941", "1971"]), page(0.01, date_of_birth="1888")]
    assert graph(pages, all_pairs_limit=limit).number_of_edges() < 4 * count
    found = closure(pages, all_pairs_limit=limit)
    assert set(found.component(0)) >= set(range(0, count, 2))
    assert found.relation(0, count - 1) == found.relation(count, 7) == Kind.CANNOT_LINK
    assert Kind.CANNOT_LINK not in {found.relation(other, n) for other in (count + 1, count + 2) for n in (0, 1)}


def test_an_employer_says_less_among_thousands_of_pages():
    pair = [page(affiliation="Tarn Hall", email="ada@tarn.example")] * 2
    few, many = (graph(pair + [[]] * others)[0][1]["clues"] for others in (0, 798))
    assert [clue.strength for clue in many] == [few[0].strength / 2, few[1].strength]


def test_declared_attributes_follow_their_cardinality():
    declared = {"staff_number": {"cardinality": "1:1"}, "licence": {"cardinality": "n:1"}}
    pages = [page(staff_number="A7"), page(staff_number="a7", licence="x"), page(staff_number="B2"), page(licence="y")]
    found = closure(pages, attributes=declared)
    assert [found.relation(1, other) for other in (0, 2, 3)] == [Kind.MUST_LINK, Kind.CANNOT_LINK, Kind.NEUTRAL]


@pytest.mark.parametrize("limit", [0, 2000])
def test_a_registered_matcher(own_matcher, limit):
    found = closure([page(height=cm) for cm in ("170", "171", "190")], attributes=own_matcher, all_pairs_limit=limit)
    assert [found.relation(0, other) for other in (1, 2)] == [Kind.NEUTRAL, Kind.CANNOT_LINK]
    assert edge(page(height="?"), page(height="170"), attributes=own_matcher) is None


def test_a_registered_matcher_with_too_many_values_warns(own_matcher):
    with pytest.warns(GraphwepsWarning, match="height has 1,001 different values"):
        graph([page(height=str(n)) for n in range(1001)], attributes=own_matcher, all_pairs_limit=0)


@pytest.mark.parametrize("score", [2, math.nan])
def test_a_score_out_of_range_is_refused(own_matcher, score):
    register_matcher("near", lambda a, b: score)
    with pytest.raises(SettingsError, match="from 0 to 1"):
        graph([page(height="1"), page(height="2")], attributes=own_matcher)


@pytest.mark.parametrize(
    ("attributes", "message"),
    [({"emial": {}}, "Did you mean 'email'"), ({"email": {"matcher": "fuzzy"}}, "Choose from date, ")],
)
def test_wrong_declarations_are_named(attributes, message):
    with pytest.raises(SettingsError, match=message):
        check_attributes(load_settings(attributes=attributes))


def test_soft_evidence():
    pages = [page(0.25, school="Tarn"), page(school=["Marrow", "Tarn"]), page(school="Fenwick"), []]
    evidence = SoftEvidence(pages, NAME)
    ((attribute, (agree, differ)),) = evidence.compare([0, 0, 0], [1, 2, 3]).items()
    assert (attribute, agree.tolist(), differ.tolist()) == ("school", [0.5, 0, 0], [0, 0.5, 0])
    assert evidence.shared.toarray().tolist() == [[0.25], [1], [0], [0]]
    assert SoftEvidence([[], []], NAME).shared.shape == (2, 0)
