"""How precise the default's active constraints are on WePS-1, how far they reach, and what they do to BCubed F.

Each name is measured with confidence factors that were fitted without it.
"""

import argparse
import math
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import networkx as nx

from benchmarks.common import Problem, load_weps1, markdown_table
from graphweps.building import build_graphs
from graphweps.constraints import EdgeStatus, Kind
from graphweps.errors import GraphwepsWarning
from graphweps.evaluation.clusters import score
from graphweps.evaluation.constraints import count_constraints, mean_scores
from graphweps.evaluation.ratios import one_person_pages
from graphweps.evidence import build_constraints
from graphweps.findings import Graphs
from graphweps.grouping import group
from graphweps.names import name_key
from graphweps.page import Status
from graphweps.result import Result
from graphweps.settings import Settings, load_settings
from graphweps.training.factors import LabelledPairs, fit_factors, label_pairs

MISLABELLED = "george clinton"
"""This name's gold file is a near copy of another name's, and does not fit its pages. Nothing is fitted to it."""


@dataclass
class Run:
    """One name with its extracted values or with its gold ones."""

    problem: Problem
    graphs: Graphs
    with_gold_values: bool

    @property
    def key(self) -> str:
        return name_key(self.problem.name.text)

    def on_one_person_pages(self) -> "Run":
        """The run, judged without the pages that the gold gives to several people, as the thesis judges constraints."""
        gold = one_person_pages(self.problem.gold)
        return replace(self, problem=replace(self.problem, gold=gold))

    def labelled_pairs(self) -> LabelledPairs:
        values = {page.id: page.values for page in self.graphs.pages.values() if page.status is Status.ORDINARY}
        return label_pairs(values, self.problem.name, self.problem.gold, self.graphs.settings)

    def result(self, settings: Settings) -> Result:
        values = {page.id: page.values for page in self.graphs.pages.values()}
        return group(replace(self.graphs, constraints=build_constraints(values, self.problem.name, settings)))

    def f(self, result: Result) -> float:
        return score({person.id: set(person.pages) for person in result.people}, self.problem.gold).f


def runs_of(problem: Problem, settings: Settings) -> Iterator[Run]:
    yield Run(problem, build_graphs(problem.pages, problem.name, settings), False)
    if problem.gold_values:
        yield Run(problem, build_graphs(problem.pages, problem.name, settings, problem.gold_values), True)


def active_edges(result: Result, gold: Mapping[str, set[str]], kind: Kind) -> list[tuple[str, str, bool]]:
    """The active edges of one kind between labelled pages, each with whether it is right."""
    people = {page: {person for person in gold if page in gold[person]} for pages in gold.values() for page in pages}
    return [
        (a, b, people[a].isdisjoint(people[b]) == (kind is Kind.CANNOT_LINK))
        for a, b, edge in result.constraints.edges(data=True)
        if edge["status"] == EdgeStatus.ACTIVE and edge["kind"] == kind and a in people and b in people
    ]


def constraint_row(measured: Sequence[tuple[Run, Result]], kind: Kind) -> list[object]:
    edges = [active_edges(result, run.problem.gold, kind) for run, result in measured]
    verdicts = [[right for *_, right in own] for own in edges if own]
    reached = pages = 0
    for (run, _), own in zip(measured, edges, strict=True):
        if kind is Kind.MUST_LINK or len(run.problem.gold) > 1:
            reached += len({page for edge in own for page in edge[:2]})
            pages += len(set().union(*run.problem.gold.values()))
    counts = [count_constraints(result.constraints, run.problem.gold, kind=kind) for run, result in measured]
    absolute, transitive = map(mean_scores, zip(*counts, strict=True))
    total = sum(map(len, verdicts))
    precisions = [sum(map(sum, verdicts)) / total, fmean(map(fmean, verdicts))] if total else [math.nan] * 2
    return [total, *precisions, reached / pages, absolute.precision, absolute.recall, transitive.recall]


def effect_row(measured: Sequence[tuple[Run, Result]]) -> list[object]:
    """Without constraints, the values still inform the learned probability."""
    free = [run.f(group(replace(run.graphs, constraints=nx.empty_graph(run.graphs.pages)))) for run, _ in measured]
    bound = [run.f(result) for run, result in measured]
    changes = [after - before for before, after in zip(free, bound, strict=True)]
    return [len(measured), fmean(free), fmean(bound), min(changes), max(changes)]


def report(runs: Sequence[Run], settings: Settings) -> None:
    examples = [(run.key, run.labelled_pairs()) for run in runs if run.key != MISLABELLED]
    held_out = {
        key: fit_factors([pairs for other, pairs in examples if other != key], settings)
        for key in {run.key for run in runs}
    }
    measured = [(run, run.result(held_out[run.key])) for run in runs]
    extracted = [(run, result) for run, result in measured if not run.with_gold_values]
    sound = [(run, result) for run, result in extracted if run.key != MISLABELLED]
    given = [(run, result) for run, result in measured if run.with_gold_values and run.key != MISLABELLED]
    parts = {
        "extracted": extracted,
        "extracted, sound gold": sound,
        "extracted, one-person pages": [(run.on_one_person_pages(), result) for run, result in sound],
        "gold": given,
    }
    columns = ["Values", "Names", "Kind", "Edges", "P", "P by name", "Pages reached", "Closure P", "R", "Transitive R"]
    kinds = (Kind.MUST_LINK, Kind.CANNOT_LINK)
    rows = [[label, len(part), kind, *constraint_row(part, kind)] for label, part in parts.items() for kind in kinds]
    print(markdown_table(columns, rows))

    columns = ["Values", "Names", "F without constraints", "F with", "Worst change", "Best change"]
    print(markdown_table(columns, [["extracted", *effect_row(extracted)], ["gold", *effect_row(given)]]))

    print("[attributes]")
    for attribute, rule in fit_factors([pairs for _, pairs in examples], settings).attributes.items():
        print(f"{attribute} = {{ must_link = {rule.must_link}, cannot_link = {rule.cannot_link} }}")


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    warnings.simplefilter("ignore", GraphwepsWarning)
    settings = load_settings()
    report([run for problem in load_weps1() for run in runs_of(problem, settings)], settings)


if __name__ == "__main__":
    main()
