"""One name under any of Kiesel's ways to make constraints, with the work that they share done once."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Literal, NamedTuple

import networkx as nx
import numpy as np

from benchmarks.common import Problem
from benchmarks.papers.partitions import PartitionScorer, Table, cross_validate
from graphweps.attributes.links import Matches
from graphweps.engine.clustering import Clustering, Similarities
from graphweps.engine.constraints import Constraints, Kind, resolve
from graphweps.engine.constraints.conflicts import Resolved
from graphweps.evaluation.ratios import Ratios, attribute_ratios, confidence_factors, mean_ratios, values_by_person
from graphweps.pages.page import Value
from graphweps.settings import Addition, Linkage, Matching, Resolution, Settings, change_settings, load_settings
from graphweps.training.tuning import CONSTRAINT_THRESHOLDS, THRESHOLDS, leave_one_out

KIESEL = load_settings("kiesel")
KINDS = (Kind.CANNOT_LINK, Kind.MUST_LINK)
ALGORITHMS: dict[Linkage, str] = {"single-pass": "Single pass", "single": "Single link"}
ONE_MATCH = (0.5,)
"""The thesis's constraint threshold wherever it names no other."""

Weighting = Literal["unweighted", "corpus-wide", "problem-wide"]
Values = Mapping[str, Sequence[Value]]


class Source(NamedTuple):
    """What the thesis calls a single constraint set: one attribute's constraints of one kind."""

    attribute: str
    kind: Kind

    def __str__(self) -> str:
        return f"{self.attribute.replace('_', ' ')} ({'ml' if self.kind is Kind.MUST_LINK else 'cl'})"


SOURCES = tuple(Source(attribute, kind) for kind in KINDS for attribute in KIESEL.attributes)


@dataclass(frozen=True)
class Method:
    """A way to make constraints. The defaults are those of the `kiesel` preset."""

    sources: frozenset[Source] = frozenset(SOURCES)
    matching: Matching = "soft"
    addition: Addition = "multiplication"
    resolution: Resolution = "raising-threshold"
    weighting: Weighting = "unweighted"

    def only(self, *sources: Source) -> "Method":
        return replace(self, sources=frozenset(sources))


EXACT = Method(matching="exact", addition="maximum")
UNCONSTRAINED = Method().only()


class Case:
    """One name with its values and, where it is to be clustered, its cosines."""

    def __init__(self, problem: Problem, values: Values, cosines: Similarities | None = None) -> None:
        self.gold, self.name, self.values, self._cosines = problem.gold, problem.name, values, cosines
        self.mislabelled = problem.mislabelled
        self.corpus_ratios: Mapping[str, Ratios] = {}
        self._matches = Matches(values, problem.name, KIESEL)
        self._constraints: dict[Method, Constraints] = {}
        self._scores: dict[Hashable, Table] = {}
        """By the constraints that reach a threshold, and by their closure."""

    @cached_property
    def people(self) -> list[list[Value]]:
        """The values of each person."""
        return values_by_person(self.values, self.name, self.gold, KIESEL)

    @cached_property
    def ratios(self) -> dict[str, Ratios]:
        return attribute_ratios(self.people, KIESEL)

    def graph(self, method: Method) -> nx.Graph:
        """The unresolved constraint graph."""
        settings = _settings(method.sources, method.matching, method.addition)
        if method.weighting != "unweighted":
            ratios = self.ratios if method.weighting == "problem-wide" else self.corpus_ratios
            settings = change_settings(settings, attributes=confidence_factors(ratios))
        return self._matches.graph(settings)

    def resolved(self, method: Method, thresholds: Iterable[float] = ONE_MATCH) -> list[nx.Graph]:
        """The resolved constraint graph at each constraint threshold."""
        graph = self.graph(method)
        return [resolve(graph, threshold=threshold, resolution=method.resolution)[0] for threshold in thresholds]

    def grid(self, method: Method, linkage: Linkage, thresholds: Iterable[float] = CONSTRAINT_THRESHOLDS) -> Table:
        """Constraint thresholds x similarity thresholds x (P, R, F)."""
        present = frozenset(source for source in method.sources if source.attribute in self._matches.attributes)
        before_resolution = replace(method, sources=present, resolution="raising-threshold")
        if before_resolution not in self._constraints:
            self._constraints[before_resolution] = replace(Constraints.from_graph(self.graph(method)), edge_data={})
        constraints = self._constraints[before_resolution]
        rows = []
        for threshold in thresholds:
            strong = np.abs(constraints.signed) >= threshold
            edges = (constraints.rows[strong], constraints.cols[strong], constraints.signed[strong])
            one_kind = len(np.unique(np.sign(edges[2]))) < 2
            key = (linkage, one_kind or method.resolution, *(hash(column.tobytes()) for column in edges))
            if key not in self._scores:
                self._scores[key] = self._score(Resolved(constraints, threshold, method.resolution), linkage)
            rows.append(self._scores[key])
        return np.array(rows)

    def _score(self, resolved: Resolved, linkage: Linkage) -> Table:
        """Many methods and thresholds end in the same closure, which is clustered only once."""
        forbidden = np.zeros((len(resolved.labels),) * 2, dtype=bool)
        forbidden[tuple(resolved.labels[ends] for ends in resolved.cannot_links())] = True
        key = (linkage, resolved.labels.tobytes(), np.packbits(forbidden | forbidden.T).tobytes())
        if key not in self._scores:
            labels = Clustering(self.cosines, resolved, linkage, 0.0, "ignore").labels_over(THRESHOLDS)
            self._scores[key] = self._scorer(labels)
        return self._scores[key]

    @property
    def cosines(self) -> Similarities:
        assert self._cosines is not None
        return self._cosines

    @cached_property
    def _scorer(self) -> PartitionScorer:
        return PartitionScorer(self.cosines.nodes, self.gold)


def labelled_case(problem: Problem, values: Values) -> Case:
    """The thesis's set-up for measuring constraints: labelled pages only, and no values on pages of several people."""
    pages = [page for person in problem.gold.values() for page in person]
    return Case(problem, {page: values.get(page, ()) if pages.count(page) == 1 else () for page in sorted(pages)})


def clustering_cases(
    problems: Sequence[Problem], values: Sequence[Values], cosines: Sequence[Similarities]
) -> list[Case]:
    """The set-up for clustering: every page, whether labelled or not."""
    cases = [
        Case(problem, {page: found.get(page, ()) for page in similarities.nodes}, similarities)
        for problem, found, similarities in zip(problems, values, cosines, strict=True)
    ]
    corpus_ratios = mean_ratios(case.ratios for case in cases if not case.mislabelled)
    for case in cases:
        case.corpus_ratios = corpus_ratios
    return cases


def grids(cases: Sequence[Case], method: Method, linkage: Linkage) -> Table:
    """Names x constraint thresholds x similarity thresholds x (P, R, F). The strictest come first, to win ties."""
    return np.array([case.grid(method, linkage)[::-1] for case in cases])


def held_out(cases: Sequence[Case], method: Method, linkage: Linkage = "single") -> Table:
    """The F of each name, with both thresholds cross-validated."""
    scores = grids(cases, method, linkage).reshape(len(cases), -1, 3)
    return cross_validate(scores, [case.mislabelled for case in cases])[:, 2]


def curve(cases: Sequence[Case], method: Method, linkage: Linkage) -> Table:
    """The mean F at each similarity threshold, with the constraint threshold cross-validated."""
    return np.array([leave_one_out(step)[:, 2].mean() for step in np.moveaxis(grids(cases, method, linkage), 2, 0)])


@cache
def _settings(sources: frozenset[Source], matching: Matching, addition: Addition) -> Settings:
    factors = {
        attribute: {kind.value: float(Source(attribute, kind) in sources) for kind in KINDS}
        for attribute in KIESEL.attributes
    }
    return change_settings(KIESEL, attributes=factors, matching=matching, addition=addition, weakest_edge=0)
