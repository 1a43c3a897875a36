import csv
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from graphweps.errors import GraphwepsWarning, InputError
from graphweps.evaluation.clusters import all_in_one, bootstrap, compare, evaluate, f_measure, one_in_one, score
from graphweps.formats.groupings import read_groupings
from graphweps.text.names import name_key

groupings = st.dictionaries(st.integers(0, 5), st.sets(st.sampled_from("abcdefghij"), min_size=1), min_size=1)


def pairwise_precision(answer, gold):
    """Appendix A of Kiesel 2012, a pair of pages at a time."""

    def shared(grouping, a, b):
        return sum(a in pages and b in pages for pages in grouping.values())

    pages = set().union(*gold.values())
    return fmean(
        fmean(min(1, shared(gold, a, b) / shared(answer, a, b)) for b in pages if shared(answer, a, b)) for a in pages
    )


@given(groupings, groupings)
def test_bcubed_equals_the_definition(answer, gold):
    labelled = set().union(*gold.values())
    cleaned = {key: pages & labelled for key, pages in answer.items()} | {"rest": labelled.difference(*answer.values())}
    scores = score(answer, gold)
    assert scores.precision == pytest.approx(pairwise_precision(cleaned, gold))
    assert scores.recall == pytest.approx(pairwise_precision(gold, cleaned))


@given(groupings)
def test_the_gold_scores_one(gold):
    assert score(gold, gold) == pytest.approx((1, 1, 1, 1, 1))


def test_purity_counts_the_largest_overlap():
    scores = score({1: "abc", 2: "de"}, {"x": "ab", "y": "cd", "z": "e"})
    assert (scores.purity, scores.inverse_purity) == (3 / 5, 4 / 5)


def test_pages_left_out_are_one_cluster():
    gold = {"x": {"a", "b"}, "y": {"c", "d"}}
    assert score({}, gold) == score(all_in_one(gold), gold)
    assert score(one_in_one(gold), gold)[:2] == (1, 0.5)


def test_alpha_moves_f_from_recall_to_precision():
    assert [f_measure(0.8, 0.2, alpha) for alpha in (0, 0.5, 1)] == pytest.approx([0.2, 0.32, 0.8])
    with pytest.raises(InputError, match="between 0 and 1"):
        f_measure(0.8, 0.2, 2)


def test_f_is_averaged_over_names_however_they_are_spelled():
    gold = {"ADA_QUILL": {1: "ab"}, "BO_MARSH": {1: "a", 2: "b", 3: "c"}}
    found = evaluate({"Ada Quill": {1: "a", 2: "b"}, "Bo Marsh": {1: "abc"}}, gold)
    assert list(found.names) == ["Ada Quill", "Bo Marsh"]
    assert found.f == pytest.approx((2 / 3 + 1 / 2) / 2)


def test_names_on_one_side_are_reported():
    one = {1: "ab"}
    with pytest.warns(GraphwepsWarning, match="only the gold has them: 'Bo Marsh'"):
        assert evaluate({"Ada Quill": one}, {"Ada Quill": one, "Bo Marsh": one}).f == 1
    with pytest.raises(InputError, match="No name is in both"):
        evaluate({"Ada Quill": one}, {"Bo Marsh": one})
    assert evaluate({"Ada Quill": one}, {"": one}).f == 1


def test_compare_pairs_the_names():
    gold = {name: {1: "ab"} for name in ("Ada Quill", "Bo Marsh")}
    split = {1: "a", 2: "b"}
    found = compare(evaluate(gold, gold), evaluate({"BO_MARSH": split, "ADA_QUILL": {1: "ab"}}, gold))
    assert found.differences == pytest.approx({"Ada Quill": 0, "Bo Marsh": 1 / 3})
    assert found.interval == pytest.approx((1 / 6, 0, 1 / 3))


def test_bootstrap_agrees_with_scipy_in_any_order():
    values = np.random.default_rng(1).beta(5, 1, 30)
    expected = stats.bootstrap([values], np.mean, method="percentile", random_state=1).confidence_interval
    assert bootstrap(values)[1:] == pytest.approx(tuple(expected), abs=0.003)
    assert bootstrap(values) == bootstrap(values[::-1])


@pytest.mark.parametrize("run", ["sample-run", "ALL_IN_ONE_BASELINE", "ONE_IN_ONE_BASELINE", "COMBINED_BASELINE"])
def test_equal_to_the_official_scorer(weps_data, run):
    folder = weps_data / "weps2-test"
    gold = read_groupings(folder / "gold_standard")
    answers = {
        "sample-run": read_groupings(folder / "scoring" / "sample-run"),
        "ALL_IN_ONE_BASELINE": {name: all_in_one(people) for name, people in gold.items()},
        "ONE_IN_ONE_BASELINE": {name: one_in_one(people) for name, people in gold.items()},
        "COMBINED_BASELINE": {name: {**all_in_one(people), **one_in_one(people)} for name, people in gold.items()},
    }[run]
    with (folder / "scoring" / f"{run}.eval").open() as file:
        official = {name_key(row["topic"]): row for row in csv.DictReader(file, delimiter="\t")}
    for alpha in (0.5, 0.2):
        names = evaluate(answers, gold, alpha).names
        assert len(names) == 30
        for name, scores in names.items():
            columns = ("BEP", "BER", f"FMeasure_{alpha}_BEP-BER", "P", "IP", f"FMeasure_{alpha}_P-IP")
            ours = (*scores, f_measure(scores.purity, scores.inverse_purity, alpha))
            assert ours == pytest.approx([float(official[name_key(name)][key]) for key in columns], abs=0.00501), name
