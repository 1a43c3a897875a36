"""Kiesel's clustering experiments on WePS-2, with its gold attributes."""

from argparse import Namespace

from benchmarks.common import load_weps1, load_weps2
from benchmarks.papers import joint_sets, single_sets
from benchmarks.papers.cases import KIESEL, Case, clustering_cases
from benchmarks.papers.report import Report
from benchmarks.papers.texts import Texts
from graphweps.similarity.frequencies import Frequencies


def run(report: Report, _options: Namespace) -> None:
    cases = weps2_cases()
    single_sets.figure_4_4(report, cases)
    single_sets.figure_4_5(report, cases)
    single_sets.figure_4_6(report, cases)
    single_sets.figure_4_7(report, cases)
    joint_sets.figures_4_8_and_4_9(report, cases)
    joint_sets.figure_4_10(report, cases)
    joint_sets.figure_4_11(report, cases)
    joint_sets.findings(report, cases)


def weps2_cases() -> list[Case]:
    """As in the thesis, the terms are those of WePS-2, and their document frequencies count WePS-1 too."""
    texts = Texts(load_weps2())
    own = texts.frequencies(KIESEL)
    both = own + Texts(load_weps1()).frequencies(KIESEL)
    frequencies = Frequencies(both.documents, {term: both.counts[term] for term in own.counts})
    values = [problem.gold_values for problem in texts.problems]
    return clustering_cases(texts.problems, values, texts.cosines(KIESEL, frequencies))
