"""Kiesel's clustering with constraints from many attributes: Figures 4.8 to 4.11 and section 4.2.4."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Any, get_args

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
    Weighting,
    curve,
    grids,
    held_out,
)
from benchmarks.papers.partitions import Table
from benchmarks.papers.report import Report, beside
from graphweps.evaluation.constraints import count_constraints, mean_scores
from graphweps.settings import Addition, Linkage, Matching, Resolution
from graphweps.training.tuning import THRESHOLDS, leave_one_out

WEIGHTINGS: tuple[Weighting, ...] = get_args(Weighting)
_RESOLUTIONS: tuple[Resolution, ...] = ("taking-must-link", "raising-threshold")
"""The thesis has no multicut."""
METHODS = [
    Method(matching=matching, addition=addition, resolution=resolution)
    for resolution, addition, matching in product(_RESOLUTIONS, get_args(Addition), get_args(Matching))
]
_SOFT_METHODS = [method for method in METHODS if method.matching == "soft"]


def figures_4_8_and_4_9(report: Report, cases: Sequence[Case]) -> None:
    precision = {source: _precision(cases, source) for source in SOURCES}
    by_precision = sorted(SOURCES, key=lambda source: -precision[source])

    figure, axes = new_plot(2, 2, (10, 7), sharey=True)
    for kind, row in zip(KINDS, axes, strict=True):
        for linkage, axis in zip(ALGORITHMS, row, strict=True):
            methods = {addition: Method(addition=addition) for addition in get_args(Addition)}
            _one_at_a_time(axis, cases, [source for source in by_precision if source.kind is kind], methods, linkage)
    axes[0, 0].legend()
    report.plot("Kiesel, Figure 4.8: adding constraint sets of one kind", "kiesel-4.8.png", figure)

    attributes = [source.attribute for source in by_precision]
    each_attribute_first = sorted(by_precision, key=lambda s: attributes.index(s.attribute) < by_precision.index(s))
    figure, axes = new_plot(1, 2, (10, 4.6), sharey=True)
    for linkage, axis in zip(ALGORITHMS, axes, strict=True):
        methods = {f"{method.addition}, {method.resolution}": method for method in _SOFT_METHODS}
        _one_at_a_time(axis, cases, each_attribute_first, methods, linkage)
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    report.plot("Kiesel, Figure 4.9: adding constraint sets of both kinds", "kiesel-4.9.png", figure)


def figure_4_10(report: Report, cases: Sequence[Case]) -> None:
    figure, axes = new_plot(1, 2, (9, 3.8), sharey=True)
    for (linkage, name), axis in zip(ALGORITHMS.items(), axes, strict=True):
        for method in _SOFT_METHODS:
            axis.plot(THRESHOLDS, curve(cases, method, linkage), label=f"{method.addition}, {method.resolution}")
        axis.plot(THRESHOLDS, curve(cases, UNCONSTRAINED, linkage), "k:", label="unconstrained")
        axis.set(title=name, xlabel="similarity threshold", ylabel="BCubed F")
        axis.label_outer()
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    report.plot("Kiesel, Figure 4.10: all gold attributes on WePS-2", "papers-constraints.png", figure)

    rows = []
    for (name, paper), method in zip(printed.END_POINTS.items(), (UNCONSTRAINED, EXACT), strict=True):
        rows.append([name, *beside(end_points(cases, method), paper)])
    report.table("Kiesel, section 4.2.4: the end points", ["", "P at 0", "R at 0", "P at 1", "R at 1"], rows)


def end_points(cases: Sequence[Case], method: Method) -> Table:
    """Precision and recall of single link at similarity threshold 0, then at 1."""
    return np.ravel(np.mean([case.grid(method, "single", ONE_MATCH)[0, [0, -1], :2] for case in cases], axis=0))


def figure_4_11(report: Report, cases: Sequence[Case]) -> None:
    scores, unconstrained = weighted_scores(cases), held_out(cases, UNCONSTRAINED).mean()
    report.plot("Kiesel, Figure 4.11: weighting", "kiesel-4.11.png", weighting_plot(scores, unconstrained))
    weighting_table(report, "Kiesel, Figure 4.11: cross-validated F of single link", scores, unconstrained)


def findings(report: Report, cases: Sequence[Case]) -> None:
    base, scores = held_out(cases, UNCONSTRAINED), weighted_scores(cases)
    unweighted, corpus_wide, problem_wide = np.moveaxis(scores, 1, 0)
    best = int(unweighted.mean(axis=1).argmax())
    every_method = np.concatenate([grids(cases, method, "single") for method in METHODS], axis=1)
    nested = leave_one_out(every_method.reshape(len(cases), -1, 3))[:, 2]
    both = held_out(cases, Method())
    one_kind = [held_out(cases, Method().only(*(s for s in SOURCES if s.kind is kind))) for kind in KINDS]
    raising = [method.resolution == "raising-threshold" for method in METHODS]
    claims = [
        (f"The best unweighted method ({describe(METHODS[best])}) beats no constraints", unweighted[best], base),
        ("So does the method chosen by cross-validation too", nested, base),
        ("So does the method of the `kiesel` preset", both, base),
        (
            "Constraints help the single pass",
            held_out(cases, Method(), "single-pass"),
            held_out(cases, UNCONSTRAINED, "single-pass"),
        ),
        ("Single link beats the single pass, both constrained", both, held_out(cases, Method(), "single-pass")),
        ("Both kinds beat cannot-links alone", both, one_kind[0]),
        ("Both kinds beat must-links alone", both, one_kind[1]),
        ("Corpus-wide weights hurt (mean of 8 methods)", unweighted.mean(axis=0), corpus_wide.mean(axis=0)),
        (
            "Problem-wide weights, an oracle, help with raising-threshold (mean of 4)",
            problem_wide[raising].mean(axis=0),
            unweighted[raising].mean(axis=0),
        ),
    ]
    note = (
        f"On {len(cases)} names of WePS-2 with gold attributes. Both thresholds are cross-validated, as in the thesis."
    )
    report.findings("Kiesel, findings", claims, note)


def weighted_scores(cases: Sequence[Case]) -> Table:
    """`METHODS` x `WEIGHTINGS` x names: the cross-validated F of single link."""
    return np.array([[held_out(cases, replace(method, weighting=w)) for w in WEIGHTINGS] for method in METHODS])


def weighting_table(report: Report, title: str, scores: Table, unconstrained: float) -> None:
    rows = [[describe(method), *means] for method, means in zip(METHODS, scores.mean(axis=2), strict=True)]
    note = f"Without constraints: {unconstrained:.3f}. Problem-wide weights come from the name's own gold: an oracle."
    report.table(title, ["Method", *WEIGHTINGS], rows, note)


def weighting_plot(scores: Table, unconstrained: float, with_gold: Table | None = None) -> Any:
    figure, axis = new_plot(size=(8.5, 4))
    for column, (weighting, marker) in enumerate(zip(WEIGHTINGS, "osD", strict=True)):
        places, style = np.arange(len(METHODS)) + 0.22 * (column - 1), f"C{column}{marker}"
        oracle = " (oracle)" if weighting == "problem-wide" else ""
        axis.plot(scores[:, column].mean(axis=1), places, style, label=weighting + oracle)
        if with_gold is not None:
            name = None if column else "hollow: gold attributes"
            axis.plot(with_gold[:, column].mean(axis=1), places, style, fillstyle="none", label=name)
    axis.axvline(unconstrained, color="black", linestyle=":", label="unconstrained")
    axis.set_yticks(range(len(METHODS)), map(describe, METHODS))
    axis.set(xlabel="BCubed F of single link, cross-validated")
    axis.invert_yaxis()
    figure.legend(loc="outside lower center", ncols=5)
    return figure


def describe(method: Method) -> str:
    return f"{method.matching}, {method.addition}, {method.resolution}"


def _precision(cases: Sequence[Case], source: Source) -> float:
    counts = (count_constraints(case.resolved(EXACT.only(source))[0], case.gold).absolute for case in cases)
    return float(np.nan_to_num(mean_scores(counts).precision))


def _one_at_a_time(
    axis: Any, cases: Sequence[Case], sources: Sequence[Source], methods: dict[str, Method], linkage: Linkage
) -> None:
    steps = range(len(sources) + 1)
    for name, method in methods.items():
        axis.plot([held_out(cases, method.only(*sources[:step]), linkage).mean() for step in steps], ".-", label=name)
    axis.axhline(held_out(cases, UNCONSTRAINED, linkage).mean(), color="black", linestyle=":")
    axis.set_xticks(steps, ["none", *map(str, sources)], rotation=50, ha="right")
    axis.set(title=ALGORITHMS[linkage], ylabel="BCubed F")
