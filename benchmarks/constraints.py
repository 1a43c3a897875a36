"""How precise the default's active constraints are on WePS-1, how far they reach, and what they do to BCubed F.

Each name is measured with an extractor, factors and a model that were fitted without it.
"""

import argparse
import math
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple
from unittest.mock import patch

import networkx as nx

from benchmarks.common import Problem, load_weps1, markdown_table
from benchmarks.held_out import extracted, held_out_graphs
from graphweps.attributes.links import build_constraints
from graphweps.engine.constraints import EdgeStatus, Kind
from graphweps.errors import GraphwepsWarning
from graphweps.evaluation.clusters import score
from graphweps.evaluation.constraints import count_constraints, mean_scores
from graphweps.evaluation.ratios import one_person_pages
from graphweps.pages.page import Status
from graphweps.pages.status import classify_pages
from graphweps.people.records import Findings, Graphs
from graphweps.pipeline.grouping import group
from graphweps.settings import Settings, load_settings
from graphweps.training.factors import LabelledPairs, fit_factors, label_pairs

Gold = Mapping[str, set[str]]


class Run(NamedTuple):
    gold: Gold
    result: Findings

    @property
    def f(self) -> float:
        return score({person.id: set(person.pages) for person in self.result.people}, self.gold).f


def active_edges(run: Run, kind: Kind) -> list[tuple[str, str, bool]]:
    """The active edges of one kind between labelled pages, each with whether it is right."""
    gold = run.gold
    people = {page: {person for person in gold if page in gold[person]} for pages in gold.values() for page in pages}
    return [
        (a, b, people[a].isdisjoint(people[b]) == (kind is Kind.CANNOT_LINK))
        for a, b, edge in run.result.constraints.edges(data=True)
        if edge["status"] == EdgeStatus.ACTIVE and edge["kind"] == kind and a in people and b in people
    ]


def constraint_row(runs: Sequence[Run], kind: Kind) -> list[object]:
    edges = [active_edges(run, kind) for run in runs]
    verdicts = [[right for *_, right in own] for own in edges if own]
    reached = pages = 0
    for run, own in zip(runs, edges, strict=True):
        if kind is Kind.MUST_LINK or len(run.gold) > 1:
            reached += len({page for edge in own for page in edge[:2]})
            pages += len(set().union(*run.gold.values()))
    counts = [count_constraints(run.result.constraints, run.gold, kind=kind) for run in runs]
    absolute, transitive = map(mean_scores, zip(*counts, strict=True))
    total = sum(map(len, verdicts))
    precisions = [sum(map(sum, verdicts)) / total, fmean(map(fmean, verdicts))] if total else [math.nan] * 2
    return [total, *precisions, reached / pages, absolute.recall, transitive.recall]


def report(problems: Sequence[Problem], graphs: Sequence[Graphs]) -> None:
    pairs = list(zip(problems, graphs, strict=True))
    runs = [Run(problem.gold, group(own)) for problem, own in pairs]
    sound = [run for run, problem in zip(runs, problems, strict=True) if not problem.mislabelled]
    parts = {
        "all": runs,
        "sound": sound,
        "sound, one-person pages": [run._replace(gold=one_person_pages(run.gold)) for run in sound],
        "sound, shipped factors": [Run(p.gold, group(_as_shipped(p, own))) for p, own in pairs if not p.mislabelled],
    }
    columns = ["Gold", "Names", "Kind", "Edges", "P", "P by name", "Pages reached", "R", "Transitive R"]
    kinds = (Kind.MUST_LINK, Kind.CANNOT_LINK)
    rows = [[label, len(part), kind, *constraint_row(part, kind)] for label, part in parts.items() for kind in kinds]
    print(markdown_table(columns, rows))

    variants = {
        "none": [Run(p.gold, group(replace(own, constraints=nx.empty_graph(own.pages)))) for p, own in pairs],
        "without pruning": [Run(p.gold, _without_pruning(own)) for p, own in pairs],
        "default": runs,
    }
    rows = []
    for label, variant in variants.items():
        changes = [run.f - free.f for run, free in zip(variant, variants["none"], strict=True)]
        rows.append([label, fmean(run.f for run in variant), min(changes), max(changes)])
    print(markdown_table(["Constraints", "F", "Worst change of a name", "Best change"], rows))


def _without_pruning(graphs: Graphs) -> Findings:
    with patch("graphweps.people.merging.prune_outliers", lambda graphs, _: graphs):
        return group(graphs)


def _as_shipped(problem: Problem, graphs: Graphs) -> Graphs:
    """The graphs under the preset's own factors, which have seen the name."""
    settings, values = load_settings(), {page.id: page.values for page in graphs.pages.values()}
    return replace(graphs, settings=settings, constraints=build_constraints(values, problem.name, settings))


def labelled_pairs(problem: Problem, settings: Settings) -> Iterator[LabelledPairs]:
    """The pairs of ordinary pages with their extracted values, and again with the gold ones if there are any."""
    found = extracted(problem)
    statuses = classify_pages(problem.documents, problem.name, found)
    ordinary = [page for page, (status, _) in statuses.items() if status is Status.ORDINARY]
    for values in filter(None, (found, problem.gold_values)):
        yield label_pairs({page: values.get(page, ()) for page in ordinary}, problem.name, problem.gold, settings)


def print_factors(problems: Sequence[Problem]) -> None:
    settings = load_settings()
    names = [pairs for problem in problems if not problem.mislabelled for pairs in labelled_pairs(problem, settings)]
    print("[attributes]")
    for attribute, rule in fit_factors(names, settings).attributes.items():
        print(f"{attribute} = {{ must_link = {rule.must_link}, cannot_link = {rule.cannot_link} }}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true", help="only print the preset's factors, fitted on all the names")
    refit = parser.parse_args().fit
    warnings.simplefilter("ignore", GraphwepsWarning)
    problems = load_weps1()
    if refit:
        print_factors(problems)
    else:
        report(problems, held_out_graphs(problems))


if __name__ == "__main__":
    main()
