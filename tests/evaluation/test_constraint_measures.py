"""The measures of constraint sets and of attributes, on cases counted by hand."""

import math

import networkx as nx
import pytest

from graphweps.engine.constraints import Kind
from graphweps.evaluation.constraints import Counts, count_constraints, informativeness, mean_scores
from graphweps.evaluation.ratios import Ratios, attribute_ratios, confidence_factors, mean_ratios, values_by_person
from graphweps.pages.page import Value
from graphweps.settings import load_settings
from graphweps.text.names import Name

GOLD = {"one": set("abc"), "two": set("de")}


def resolved(must=(), cannot=()):
    graph = nx.empty_graph("abcdex")
    graph.add_edges_from(map(tuple, must), kind=Kind.MUST_LINK, status="active")
    graph.add_edges_from(map(tuple, cannot), kind=Kind.CANNOT_LINK, status="active")
    return graph


def test_the_recall_of_figure_3_8():
    absolute, transitive = count_constraints(resolved(must=["ab"], cannot=["ad"]), GOLD)
    assert (absolute, absolute.recall) == (Counts(3, 0, 7), 0.3)
    assert transitive == Counts(2, 0, 2)


def test_a_wrong_merge_counts_once_in_transitive_count():
    absolute, transitive = count_constraints(resolved(must=["ab", "bc", "cd"]), GOLD)
    assert (absolute, transitive) == (Counts(3, 3, 7), Counts(2, 1, 2))


def test_a_complete_set_is_perfect():
    for counts in count_constraints(resolved(must=["ab", "bc", "de"], cannot=["ad"]), GOLD):
        assert (counts.precision, counts.recall, counts.f()) == (1, 1, 1)


def test_one_kind_and_pages_outside_the_gold():
    graph = resolved(must=["ax", "xb"], cannot=["ac", "ad"])
    assert count_constraints(graph, GOLD, kind=Kind.MUST_LINK).absolute == Counts(1, 0, 9)
    assert count_constraints(graph, GOLD, kind=Kind.CANNOT_LINK).absolute == Counts(2, 2, 8)


def test_distinct_values_count_as_cannot_links():
    graph = resolved(must=["ab"])
    nx.set_node_attributes(graph, {"b": {"year": 1}, "c": {"year": 1}, "d": {"year": 2}}, "distinct")
    graph.remove_node("e")
    assert count_constraints(graph, GOLD, kind=Kind.CANNOT_LINK).absolute == Counts(3, 0, 7)


def test_only_what_the_clusters_break_is_informative():
    graph, clusters = resolved(must=["ab", "de"], cannot=["cd"]), ["ab", "cd", "e"]
    assert informativeness(graph, clusters) == 2 / 4
    assert count_constraints(graph, GOLD, informative_for=clusters).absolute == Counts(2, 0, 2)
    assert math.isnan(informativeness(resolved(), clusters))


def test_precision_is_averaged_over_names_with_constraints():
    assert mean_scores([Counts(1, 1, 1), Counts(0, 0, 4)]) == (0.5, 0.25, 0.25)
    assert Counts(1, 0, 3).f(alpha=1) == 1


def test_ratios_and_their_factors():
    settings = load_settings("kiesel")
    jobs = {"a": ["poet", "judge"], "b": ["Poet", "nurse"], "d": ["poet"], "shared": ["actor"]}
    values = {page: [Value("occupation", job) for job in own] for page, own in jobs.items()}
    gold = {"one": {"a", "b", "shared"}, "two": {"d", "shared"}, "three": {"e"}}
    ratios = attribute_ratios(values_by_person(values, Name("Ada Quill"), gold, settings), settings)
    assert ratios == {"occupation": Ratios(4 / 2, 4 / 3)}
    assert mean_ratios([ratios, {}, {"occupation": Ratios(1, 1)}])["occupation"] == pytest.approx((1.5, 7 / 6))
    assert confidence_factors(ratios) == {"occupation": {"must_link": 0.75, "cannot_link": 0.5}}
