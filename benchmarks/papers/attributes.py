"""Kiesel's measurements of attributes and constraints before any clustering: Tables 2.2, 4.1, 4.2, Figures 4.1-4.3."""

from argparse import Namespace
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product
from statistics import correlation, fmean, pstdev
from typing import Any, get_args

from benchmarks.common import Problem, corpus_folder, new_plot
from benchmarks.papers import printed
from benchmarks.papers.cases import EXACT, KIESEL, KINDS, ONE_MATCH, SOURCES, Case, Method, Source, labelled_case
from benchmarks.papers.report import Report, beside, label
from graphweps.engine.constraints import Kind
from graphweps.evaluation.constraints import count_constraints, mean_scores
from graphweps.evaluation.ratios import attribute_ratios, mean_ratios
from graphweps.formats.groupings import read_groupings
from graphweps.formats.values import read_values
from graphweps.settings import Addition, Matching
from graphweps.text.names import Name, name_key
from graphweps.training.tuning import CONSTRAINT_THRESHOLDS

_ORIGINS = "CAWAWAAWAACWAAWCWCCWWAWCCCCACW"
"""Where each WePS-2 name, in alphabetical order, was drawn from: Wikipedia, ACL'08 or the census."""
_MEASURES = ("P absolute", "P transitive", "R absolute", "R transitive")
_PRINTED_SETS = {Kind.CANNOT_LINK: printed.CANNOT_LINKS, Kind.MUST_LINK: printed.MUST_LINKS}
_PRINTED_RATIOS = (printed.VALUES_PER_REFERENT, printed.REFERENTS_PER_VALUE)
_RATIO_NAMES = ("values per referent", "referents per value")

Measures = tuple[float, float, float, float]


def run(report: Report, _options: Namespace) -> None:
    cases = gold_cases()
    single_sets = {source: measure(cases, EXACT.only(source))[0] for source in SOURCES}
    _table_2_2(report, cases)
    _table_4_1(report, cases)
    for kind in KINDS:
        rows = [
            [label(attribute), *beside(single_sets[Source(attribute, kind)], paper)]
            for attribute, paper in _PRINTED_SETS[kind].items()
        ]
        report.table(f"Kiesel, Table 4.2: {kind.replace('_', '-')}s", ["Attribute", *_MEASURES], rows)
    _figure_4_1(report, cases, single_sets)
    _figure_4_2(report, cases)
    _figure_4_3(report, cases)


def gold_cases() -> list[Case]:
    """All WePS-2 names with their gold attributes. No page text is needed."""
    folder = corpus_folder("weps2-test")
    values = {name_key(name): found for name, found in read_values(folder / "AE").items()}
    gold = sorted(read_groupings(folder / "gold_standard").items())
    return [labelled_case(Problem(Name(name), [], people, {}), values[name_key(name)]) for name, people in gold]


def measure(cases: Sequence[Case], method: Method, thresholds: Iterable[float] = ONE_MATCH) -> list[Measures]:
    """At each constraint threshold, the means of `_MEASURES` over the names."""
    counts = [[count_constraints(graph, case.gold) for graph in case.resolved(method, thresholds)] for case in cases]
    measures = []
    for step in zip(*counts, strict=True):
        absolute, transitive = map(mean_scores, zip(*step, strict=True))
        measures.append((absolute.precision, transitive.precision, absolute.recall, transitive.recall))
    return measures


def _table_2_2(report: Report, cases: Sequence[Case]) -> None:
    pooled = attribute_ratios([person for case in cases for person in case.people], KIESEL)
    for side, title in enumerate(_RATIO_NAMES):
        rows = []
        for attribute, paper in _PRINTED_RATIOS[side].items():
            by_name = [case.ratios[attribute][side] for case in cases if attribute in case.ratios]
            ours = (fmean(by_name), min(by_name), max(by_name), pooled[attribute][side])
            rows.append([label(attribute), *beside(ours, paper, 2)])
        report.table(f"Kiesel, Table 2.2: {title}", ["Attribute", "Mean", "Minimum", "Maximum", "Pooled"], rows)


def _table_4_1(report: Report, cases: Sequence[Case]) -> None:
    rows = []
    for (part, paper), origins in zip(printed.CORPUS.items(), ("W", "A", "C", "WAC"), strict=True):
        chosen = [case for case, origin in zip(cases, _ORIGINS, strict=True) if origin in origins]
        people, pages = [len(case.gold) for case in chosen], [len(case.values) for case in chosen]
        rows.append([part, *beside((fmean(people), pstdev(people), fmean(pages), pstdev(pages)), paper, 2)])
    report.table("Kiesel, Table 4.1", ["Names from", "People, mean", "People, SD", "Pages, mean", "Pages, SD"], rows)


def _figure_4_1(report: Report, cases: Sequence[Case], single_sets: dict[Source, Measures]) -> None:
    figure, axes = new_plot(1, 2, (9, 3.8))
    ratios = mean_ratios(case.ratios for case in cases)
    rows = []
    for side, (kind, axis) in enumerate(zip(KINDS, axes, strict=True)):
        ours = [(ratios[key][side], single_sets[Source(key, kind)][0]) for key in KIESEL.attributes]
        paper = [(_PRINTED_RATIOS[side][key][0], _PRINTED_SETS[kind][key][0]) for key in KIESEL.attributes]
        for attribute, point, marker in zip(KIESEL.attributes, ours, "osD^v<>P", strict=True):
            axis.plot(*point, marker, label=None if side else label(attribute))
        axis.set(xlabel=_RATIO_NAMES[side], ylabel=f"{kind.replace('_', '-')} precision")
        ours_r, paper_r = (correlation(*zip(*points, strict=True)) for points in (ours, paper))
        rows.append([f"{_RATIO_NAMES[side]} and {kind.replace('_', '-')} precision", *beside([ours_r], [paper_r])])
    figure.legend(loc="outside right center")
    report.plot("Kiesel, Figure 4.1: an attribute's ratio and its precision", "kiesel-4.1.png", figure)
    report.table("Kiesel, Figure 4.1: correlation", ["Between", "r"], rows, "In brackets: r of the printed tables.")


def _figure_4_2(report: Report, cases: Sequence[Case]) -> None:
    thresholds = CONSTRAINT_THRESHOLDS[CONSTRAINT_THRESHOLDS <= 0.5]
    sources = [Source(attribute, kind) for kind, attribute in zip(KINDS, ("date_of_birth", "occupation"), strict=True)]
    sources += [Source("school", kind) for kind in KINDS]
    figure, axes = new_plot(2, 4, (11, 4.8), sharex=True)
    rows = []
    for source, (top, bottom) in zip(sources, axes.T, strict=True):
        measures = measure(cases, Method(addition="maximum").only(source), thresholds)
        top.plot(thresholds, [step[:2] for step in measures], ".-", label=("absolute", "transitive"))
        bottom.plot(thresholds, [step[2:] for step in measures], ".-")
        top.set(title=str(source))
        rows.append([source, *(measures[step][column] for step in (-1, -2, 2) for column in (0, 2))])
    _label_thresholds(axes[0, 0], axes[1, 0], figure)
    report.plot("Kiesel, Figure 4.2: soft matching under a lower threshold", "kiesel-4.2.png", figure)
    columns = [f"{measure} at {thresholds[step]}" for step in (-1, -2, 2) for measure in "PR"]
    report.table("Kiesel, Figure 4.2: in absolute count", ["Constraints", *columns], rows)


def _figure_4_3(report: Report, cases: Sequence[Case]) -> None:
    occupation = Method().only(Source("occupation", Kind.MUST_LINK))
    figure, (left, right) = new_plot(1, 2, (9, 3.6))
    for matching, addition in product(get_args(Matching), get_args(Addition)):
        measures = measure(cases, replace(occupation, matching=matching, addition=addition), CONSTRAINT_THRESHOLDS)
        left.plot(CONSTRAINT_THRESHOLDS, [step[0] for step in measures], ".-", label=f"{matching}, {addition}")
        right.plot(CONSTRAINT_THRESHOLDS, [step[2] for step in measures], ".-")
    _label_thresholds(left, right, figure)
    report.plot("Kiesel, Figure 4.3: must-links from occupations", "kiesel-4.3.png", figure)
    threshold, *paper = printed.STRICT_OCCUPATION
    precision, _, recall, _ = measure(cases, occupation, [threshold])[0]
    rows = [[f"{threshold}", *beside((precision, recall), paper)]]
    report.table("Kiesel, Figure 4.3: soft matching and multiplication", ["Constraint threshold", "P", "R"], rows)


def _label_thresholds(precision_axis: Any, recall_axis: Any, figure: Any) -> None:
    precision_axis.set(ylabel="precision")
    figure.legend(loc="outside right center")
    recall_axis.set(ylabel="recall")
    figure.supxlabel("constraint threshold", fontsize="medium")
