"""Attaching special pages, and the confidence of each page."""

import networkx as nx
import numpy as np
import pytest

from graphweps.engine.clustering import Scale, Similarities
from graphweps.engine.constraints import Clue, Kind, add_clues
from graphweps.pages.page import Status
from graphweps.people.membership import affinities, assign
from graphweps.people.records import PageRecord

SHARED, LITTLE = Status.SHARED, Status.TOO_LITTLE_TEXT
CLUSTERS = ["ab", "cd", "e"]
SCORES = {"ab": 0.95, "cd": 0.95}


def people(scores, statuses=None, hard=(), terms=None, clusters=CLUSTERS, scale=Scale.PROBABILITY, threshold=0.5):
    """Pages are letters, and pairs are two letters. Pairs without a score are unknown."""
    statuses = dict.fromkeys("".join(clusters), Status.ORDINARY) | (statuses or {})
    words = {page: dict.fromkeys(text.split(), 0.3) for page, text in (terms or {}).items()}
    pages = {page: PageRecord(id=page, status=status, terms=words.get(page, {})) for page, status in statuses.items()}
    graph = nx.empty_graph(pages)
    graph.add_weighted_edges_from((*pair, score) for pair, score in scores.items())
    graph.graph["scale"] = scale
    constraints = nx.empty_graph(pages)
    for pair, kind in hard:
        add_clues(constraints, *pair, [Clue(kind, 1.0, "decision", hard=True)])
    return assign(clusters, pages, Similarities.from_graph(graph), constraints, threshold)


def members(*args, **options):
    return ["".join(person) for person in people(*args, **options)]


def test_a_shared_page_joins_each_person_and_bridges_none():
    assert members(SCORES | {"xa": 0.9, "xc": 0.8, "xe": 0.1}, {"x": SHARED}) == ["abx", "cdx", "e"]


def test_a_shared_page_joins_those_whose_own_words_it_has():
    terms = {"a": "bees honey town", "b": "bees honey", "c": "cello town", "d": "cello town", "e": "judge court town"}
    found = members(SCORES, {"x": SHARED}, terms=terms | {"x": "bees honey judge court town"})
    assert found == ["abx", "cd", "ex"]


def test_a_shared_page_passes_over_a_similar_person_of_whom_it_says_nothing():
    terms = {"a": "bees", "c": "cello", "e": "judge", "x": "bees judge"}
    assert members(SCORES | {"xa": 0.6, "xc": 0.9}, {"x": SHARED}, terms=terms) == ["abx", "cd", "e"]


def test_a_page_with_little_text_joins_the_closest_person_only():
    assert members(SCORES | {"xa": 0.7, "xc": 0.8}, {"x": LITTLE}) == ["ab", "cdx", "e"]


@pytest.mark.parametrize("status", [SHARED, LITTLE])
def test_a_special_page_that_fits_nobody_stands_alone_and_unsure(status):
    assert people(SCORES | {"xa": 0.2}, {"x": status, "y": status})[3:] == [{"x": 0.5}, {"y": 0.5}]


@pytest.mark.parametrize("status", [Status.NOISE, Status.UNREADABLE])
def test_noise_belongs_to_nobody(status):
    assert members(SCORES | {"xa": 0.99}, {"x": status}) == CLUSTERS


def test_special_pages_leave_the_confidence_of_others_alone():
    before, after = people(SCORES), people(SCORES | {"xa": 0.9, "xe": 0.9}, {"x": SHARED})
    assert [{page: value for page, value in person.items() if page != "x"} for person in after] == before


@pytest.mark.parametrize(("status", "expected"), [(SHARED, ["ab", "cdx", "ex"]), (LITTLE, ["ab", "cd", "ex"])])
def test_hard_links_outrank_scores(status, expected):
    hard = [("xb", Kind.CANNOT_LINK), ("xe", Kind.MUST_LINK)]
    found = people(SCORES | {"xa": 0.99, "xc": 0.8}, {"x": status}, hard)
    assert ["".join(person) for person in found] == expected
    assert found[2]["x"] == 1


def test_hard_links_hold_between_special_pages():
    statuses = {"x": SHARED, "y": SHARED}
    assert members(SCORES | {"xa": 0.9}, statuses, [("xy", Kind.MUST_LINK)]) == ["abxy", "cd", "e"]
    assert members(SCORES | {"xa": 0.9, "ya": 0.9}, statuses, [("xy", Kind.CANNOT_LINK)]) == ["abx", "cd", "e", "y"]


def test_a_decided_page_is_certain():
    assert people({"ab": 0.01}, hard=[("ab", Kind.MUST_LINK)])[0] == {"a": 1, "b": 1}


def test_confidence_falls_with_weak_ties_and_with_rivals():
    found = people({"ab": 0.95, "cd": 0.55})
    assert 1 > found[0]["a"] > found[1]["c"] > 0
    contested = people(SCORES | {"ae": 0.49})
    assert contested[0]["a"] < contested[0]["b"]
    assert contested[2]["e"] < found[2]["e"]


def test_a_page_that_stands_alone_is_never_sure():
    assert people(SCORES)[2]["e"] < 0.9


def test_a_rival_that_a_decision_rules_out_casts_no_doubt():
    assert people(SCORES | {"ae": 0.9}, hard=[("be", Kind.CANNOT_LINK)])[2] == people(SCORES)[2]


def test_cosines_are_read_against_the_threshold():
    cosines = people({"ab": 0.12, "cd": 0.12, "xa": 0.13}, {"x": LITTLE}, scale=Scale.COSINE, threshold=0.12)
    assert cosines[0]["a"] == pytest.approx(people({"ab": 0.5})[0]["a"])
    assert 0.5 < cosines[0]["x"] < 0.6


def test_only_special_pages():
    assert members({}, {"x": SHARED, "y": Status.NOISE}, clusters=[]) == ["x"]


@pytest.mark.parametrize("unknown", [0, 0.6, 0.9])
def test_affinities_are_the_means_of_the_known_scores(unknown):
    random = np.random.default_rng(1)
    upper = np.triu(np.where(random.random((30, 30)) < unknown, np.nan, random.integers(0, 3, (30, 30)) / 2), 1)
    matrix = upper + upper.T
    np.fill_diagonal(matrix, np.nan)
    groups = [random.choice(30, size, replace=False).tolist() for size in (1, 1, 2, 5, 12)]
    for page, found in enumerate(affinities(Similarities.from_matrix(range(30), matrix), groups, range(30))):
        rows = {number: matrix[page, group] for number, group in enumerate(groups)}
        assert found == pytest.approx({n: np.nanmean(row) for n, row in rows.items() if not np.isnan(row).all()})
        assert list(found.values()) == sorted(found.values(), reverse=True)
