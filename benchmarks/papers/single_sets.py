"""Kiesel's clustering with one attribute's constraints of one kind: Figures 4.4 to 4.7."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from statistics import fmean
from typing import get_args

import numpy as np

from benchmarks.common import new_plot
from benchmarks.papers import printed
from benchmarks.papers.cases import (
    ALGORITHMS,
    EXACT,
    KINDS,
    ONE_MATCH,
    SOURCES,
    UNCONSTRAINED,
    Case,
    Method,
    Source,
    curve,
)
from benchmarks.papers.partitions import Table
from benchmarks.papers.report import Report, beside, label
from graphweps.engine.clustering import cluster
from graphweps.engine.constraints import Kind
from graphweps.evaluation.clusters import all_in_one, one_in_one, score
from graphweps.evaluation.constraints import Counts, count_constraints
from graphweps.settings import Addition, Matching
from graphweps.training.tuning import THRESHOLDS

_COUNTINGS = ("absolute", "transitive", "informative absolute", "informative transitive")
_ALPHAS = np.linspace(0, 1, 21)
_CORRELATED_STEPS = np.arange(0, len(THRESHOLDS), 4)


def figure_4_4(report: Report, cases: Sequence[Case]) -> None:
    figure, axis = new_plot()
    rows = []
    for linkage, name in ALGORITHMS.items():
        f = curve(cases, UNCONSTRAINED, linkage)
        axis.plot(THRESHOLDS, f, label=name)
        paper = (printed.BEST_THRESHOLDS[linkage], printed.SINGLE_PASS_F[0] if linkage == "single-pass" else None)
        rows.append([name, *beside((THRESHOLDS[f.argmax()], f.max()), paper)])
    f = curve(cases, Method().only(Source("affiliation", Kind.MUST_LINK)), "single-pass")
    paper = (None, printed.SINGLE_PASS_F[1])
    rows.append(["Single pass with affiliation (ml)", *beside((THRESHOLDS[f.argmax()], f.max()), paper)])
    for baseline, style in ((all_in_one, "--"), (one_in_one, ":")):
        f_baseline = fmean(score(baseline(case.gold), case.gold).f for case in cases)
        axis.axhline(f_baseline, color="grey", linestyle=style, label=label(baseline.__name__))
    axis.set(xlabel="similarity threshold", ylabel="BCubed F")
    axis.legend()
    report.plot("Kiesel, Figure 4.4: without constraints", "kiesel-4.4.png", figure)
    report.table("Kiesel, Figure 4.4: the peaks", ["Algorithm", "Best threshold", "F"], rows)


def figure_4_5(report: Report, cases: Sequence[Case]) -> None:
    sources = [Source(attribute, Kind.CANNOT_LINK) for attribute in ("school", "occupation")]
    sources += [Source(attribute, Kind.MUST_LINK) for attribute in ("nationality", "occupation")]
    figure, axes = new_plot(2, 2, (9, 6), sharex=True, sharey=True)
    for source, axis in zip(sources, axes.flat, strict=True):
        for matching, addition in product(get_args(Matching), get_args(Addition)):
            method = replace(Method().only(source), matching=matching, addition=addition)
            axis.plot(THRESHOLDS, curve(cases, method, "single-pass"), label=f"{matching}, {addition}")
        axis.plot(THRESHOLDS, curve(cases, UNCONSTRAINED, "single-pass"), "k:", label="unconstrained")
        axis.set(title=str(source), xlabel="similarity threshold", ylabel="BCubed F")
        axis.label_outer()
    axes[0, 0].legend()
    report.plot("Kiesel, Figure 4.5: the single pass with one constraint set", "kiesel-4.5.png", figure)


def figure_4_6(report: Report, cases: Sequence[Case]) -> None:
    threshold = THRESHOLDS[curve(cases, UNCONSTRAINED, "single-pass").argmax()]
    totals = {}
    for source, (counts,) in zip(SOURCES, _counts(cases, [threshold]), strict=True):
        totals[source] = np.array([(*name[0][:2], *name[2][:2]) for name in counts]).sum(axis=0)
    figure, axes = new_plot(1, 2, (10, 4.4), sharey=True)
    for kind, axis in zip(KINDS, axes, strict=True):
        shown = {source.attribute: total for source, total in totals.items() if source.kind is kind}
        names = ("correct", "incorrect", "correct and informative", "incorrect and informative")
        for column, (name, heights) in enumerate(zip(names, np.transpose([*shown.values()]), strict=True)):
            places = np.arange(len(shown)) + 0.4 * (column % 2) - 0.2
            axis.bar(places, heights, 0.4, color=f"C{column % 2}", alpha=1 if column > 1 else 0.35, label=name)
        axis.set_xticks(range(len(shown)), map(label, shown), rotation=40, ha="right")
        axis.set(title=f"{kind.replace('_', '-')}s", yscale="log")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    report.plot("Kiesel, Figure 4.6: constraints that the single pass would break", "kiesel-4.6.png", figure)
    for kind in KINDS:
        totals[Source("all", kind)] = sum(total for source, total in totals.items() if source.kind is kind)
    rows = [[source, *total, total[2:].sum() / max(total[:2].sum(), 1)] for source, total in totals.items()]
    report.table("Kiesel, Figure 4.6: counts", ["Constraints", "TP", "FP", "ITP", "IFP", "Informativeness"], rows)


def figure_4_7(report: Report, cases: Sequence[Case]) -> None:
    def f(method: Method) -> Table:
        return np.array([case.grid(method, "single-pass", ONE_MATCH)[0, _CORRELATED_STEPS, 2] for case in cases])

    thresholds = THRESHOLDS[_CORRELATED_STEPS]
    gains = np.concatenate([f(EXACT.only(source)) - f(UNCONSTRAINED) for source in SOURCES])
    counts = _counts(cases, list(thresholds))
    figure, (top, bottom) = new_plot(2, 1, (7, 5.5), sharex=True)
    rows = []
    for counting, name in enumerate(_COUNTINGS):
        best = [
            _best_correlation([case[counting] for source in counts for case in source[step]], gains[:, step])
            for step in range(len(thresholds))
        ]
        r, alpha = np.transpose(best)
        top.plot(thresholds, r, ".-", label=name)
        bottom.plot(thresholds, alpha, ".-")
        rows.append([name, np.nanmean(r), thresholds[np.nanargmin(r)], np.nanmean(alpha)])
    top.set(ylabel="best correlation r")
    figure.legend(loc="outside lower center", ncols=4)
    bottom.set(xlabel="similarity threshold", ylabel="its α (1 is precision alone)")
    report.plot("Kiesel, Figure 4.7: constraint F against the gain in clustering F", "kiesel-4.7.png", figure)
    report.table("Kiesel, Figure 4.7: over all thresholds", ["Count", "Mean r", "Weakest at", "Mean α"], rows)


def _counts(cases: Sequence[Case], thresholds: Sequence[float]) -> list[list[list[tuple[Counts, ...]]]]:
    """Sources x similarity thresholds x names x `_COUNTINGS`, informative for the unconstrained single pass."""
    clusters = [
        [cluster(case.cosines, threshold=t, linkage="single-pass").clusters for t in thresholds] for case in cases
    ]
    counts = []
    for source in SOURCES:
        by_name = []
        for case, clusterings in zip(cases, clusters, strict=True):
            (graph,) = case.resolved(EXACT.only(source))
            plain = count_constraints(graph, case.gold)
            by_name.append([(*plain, *count_constraints(graph, case.gold, informative_for=c)) for c in clusterings])
        counts.append([list(names) for names in zip(*by_name, strict=True)])
    return counts


def _best_correlation(counts: Sequence[Counts], gains: Table) -> tuple[float, float]:
    """The highest correlation of constraint F with the gains, among sets that have a constraint, and its alpha."""
    made = [at for at, found in enumerate(counts) if found.correct + found.incorrect]
    f = [[counts[at].f(alpha) for at in made] for alpha in _ALPHAS]
    if len(made) < 3 or not gains[made].std():
        return np.nan, np.nan
    with np.errstate(invalid="ignore"):
        r = np.corrcoef(gains[made], f)[0, 1:]
    return np.nanmax(r), _ALPHAS[np.nanargmax(r)]
