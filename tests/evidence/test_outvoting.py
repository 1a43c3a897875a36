"""A stray value against many alike pages. All values are made up."""

import numpy as np
import pytest

from graphweps.clustering import Scale, Similarities, cluster
from graphweps.evidence import build_constraints, outvote_strays
from graphweps.evidence.outvoting import OUTVOTED
from graphweps.names import Name
from graphweps.page import Status, Value
from graphweps.settings import load_settings


def two_halves(size=10, dissenters=1, across=0.85, attribute="date_of_birth", scale=Scale.PROBABILITY, **changes):
    """The sizes of the clusters and the graph, where three pages of one half contradict some of the other."""
    settings = load_settings(**changes)
    pages = [str(number) for number in range(2 * size)]
    usual, stray = ("1914", "1936") if attribute == "date_of_birth" else ("0000-0002-1825-0097", "0000-0001-5109-3700")
    values = {page: [] for page in pages}
    values |= {page: [Value(attribute, usual)] for page in pages[:3]}
    values |= {page: [Value(attribute, stray)] for page in pages[-dissenters:]}
    scores = Similarities.from_matrix(pages, np.kron([[0.95, across], [across, 0.95]], np.ones((size, size))), scale)
    graph = build_constraints(values, Name("Ada Quill"), settings)
    outvote_strays(graph, scores, dict.fromkeys(pages, Status.ORDINARY), settings)
    found = cluster(scores, graph, linkage="average", constraint_threshold=settings.constraint_threshold)
    return [len(group) for group in found.clusters], graph


def test_a_stray_year_is_outvoted_and_stays_on_its_edge():
    sizes, graph = two_halves()
    assert sizes == [20]
    assert [clue.origin for clue in graph["0"]["19"]["clues"]] == ["date_of_birth", OUTVOTED]


def test_a_stray_distinct_value_of_a_large_name_is_outvoted():
    sizes, graph = two_halves(all_pairs_limit=5)
    assert sizes == [20]
    assert (graph.nodes["0"]["distinct"], graph.nodes["19"]["distinct"]) == ({"date_of_birth year": "1914"}, {})


@pytest.mark.parametrize("limit", [5, 2000])
@pytest.mark.parametrize(
    "case", [{"dissenters": 2}, {"across": 0.55}, {"size": 6}, {"attribute": "orcid"}, {"scale": Scale.GIVEN}], ids=str
)
def test_what_is_not_outvoted(case, limit):
    assert two_halves(**case, all_pairs_limit=limit)[0] == [case.get("size", 10)] * 2
