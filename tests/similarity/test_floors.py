"""Floors for the shipped model on a quick sample of each kind of set.

It was fitted to most of these names, so the floors guard against regressions and are no estimate of accuracy.
"""

from statistics import fmean

import pytest

import graphweps as gw
from benchmarks.corpora import CORPORA
from graphweps.evaluation.clusters import score

pytestmark = pytest.mark.filterwarnings("ignore::graphweps.GraphwepsWarning")

SAMPLES = {
    "weps1": (slice(0, None, 12), 0.89),
    "weps2": (slice(14, None, 5), 0.82),
    "snippets": (slice(14, None, 3), 0.8),
    "pseudo-ru": (slice(4), 0.78),
    "pseudo-pl-ru-sl": (slice(4), 0.77),
    "pseudo-de-silver": (slice(4), 0.82),
    "pseudo-ja-silver": (slice(4), 0.71),
    "pseudo-en-silver": (slice(4), 0.76),
    "modern": (slice(0, None, 2), 0.72),
    "authors-aminer": (slice(0, None, 4), 0.83),
    "authors-giles": (slice(3, 6), 0.68),
}


def mean_f(corpus):
    problems = CORPORA[corpus].load()[SAMPLES[corpus.removesuffix("+columns")][0]]
    results = [(gw.disambiguate(problem.pages, problem.name.text), problem.gold) for problem in problems]
    return fmean(score({person.id: person.pages for person in result.people}, gold).f for result, gold in results)


@pytest.mark.parametrize("corpus", SAMPLES)
def test_the_default_keeps_its_floor(weps_data, corpus):
    assert mean_f(corpus) >= SAMPLES[corpus][1]


@pytest.mark.parametrize("corpus", ["authors-aminer", "authors-giles"])
def test_attribute_columns_raise_the_score_of_citations(weps_data, corpus):
    assert mean_f(f"{corpus}+columns") > mean_f(corpus)
