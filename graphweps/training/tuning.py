"""Choose both thresholds on labelled names, and measure the choice on names that had no say in it."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphweps.attributes.links import Matches
from graphweps.engine.arrays import Ints
from graphweps.errors import GraphwepsWarning, InputError, warn
from graphweps.evaluation.clusters import Grouping, match_gold, score
from graphweps.people.membership import assign
from graphweps.people.merging import as_decided, merge_pages, merge_pruning
from graphweps.people.pruning import prune_outliers
from graphweps.people.records import Graphs
from graphweps.settings import Settings, change_settings
from graphweps.text.names import Name
from graphweps.workspace.batch import NameInput, with_frequencies
from graphweps.workspace.workers import Workers

THRESHOLDS = np.arange(41) / 40
CONSTRAINT_THRESHOLDS = np.arange(17) / 16

Grid = NDArray[np.float64]
"""BCubed precision, recall and F at each constraint threshold and each similarity threshold of `grid_axes`."""
_Cut = tuple[Sequence[str], Ints, float]
"""The ordinary pages, the cluster of each, and the threshold that gave them."""


@dataclass(frozen=True)
class Tuning:
    """The best settings for all names. Each table has a row of precision, recall and F for each name."""

    settings: Settings
    before: NDArray[np.float64]
    """At the thresholds that were given."""
    fitted: NDArray[np.float64]
    held_out: NDArray[np.float64] | None
    """At the thresholds that are best for all other names. A lone name has none."""


class _Job(NamedTuple):
    given: NameInput
    gold: Grouping


class _Searched(NamedTuple):
    grid: Grid
    warnings: list[str]


def tune(grids: Sequence[Grid], settings: Settings) -> Tuning:
    """The thresholds with the best mean F. Ties go to those nearest to `settings`."""
    constraint_thresholds, thresholds = np.meshgrid(*grid_axes(settings), indexing="ij")
    distances = np.hypot(constraint_thresholds - settings.constraint_threshold, thresholds - settings.threshold)
    order = np.argsort(distances, axis=None, kind="stable")
    scores = np.reshape(grids, (len(grids), -1, 3))[:, order]
    best = _best(scores[..., 2].sum(axis=0))
    tuned = change_settings(
        settings, threshold=thresholds.flat[order[best]], constraint_threshold=constraint_thresholds.flat[order[best]]
    )
    return Tuning(tuned, scores[:, 0], scores[:, best], leave_one_out(scores) if len(grids) > 1 else None)


def leave_one_out(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    """From names x candidates x (P, R, F), each name's scores at the candidate with the best F on the other names.

    >>> f = np.array([[0.9, 0.5], [0.6, 0.7], [0.6, 0.8]])
    >>> leave_one_out(np.dstack([f, f, f]))[:, 2]
    array([0.5, 0.6, 0.6])
    """
    f = scores[..., 2]
    return scores[np.arange(len(scores)), _best(f.sum(axis=0) - f)]


def search_names(
    inputs: Sequence[NameInput], gold: Mapping[str, Grouping], workers: Workers
) -> Iterator[tuple[str, Grid]]:
    """The grid of each name that has labels, as it finishes. Document frequencies come from all names."""
    golds = match_gold([given.name for given in inputs], gold, "the input")
    counted = with_frequencies(inputs, workers)
    jobs = [_Job(given, golds[given.name]) for given in counted if given.name in golds]
    for job, searched in workers.map(_search, jobs):
        if isinstance(searched, BaseException):
            raise searched
        for message in searched.warnings:
            warn(message)
        yield job.given.name, searched.grid


def search_grid(graphs: Graphs, gold: Grouping) -> Grid:
    """What a run would score at each pair of thresholds. The linkages merge once for each constraint threshold."""
    values = {page.id: page.values for page in graphs.pages.values()}
    matches = Matches(values, Name(graphs.name, graphs.aliases), graphs.settings)
    constraint_thresholds, thresholds = grid_axes(graphs.settings)
    scorer = _Scorer(graphs, gold)
    rows = []
    for constraint_threshold in constraint_thresholds if matches.attributes else constraint_thresholds[:1]:
        settings = change_settings(graphs.settings, constraint_threshold=constraint_threshold)
        rows.append([scorer.at(*cut) for cut in _cuts(replace(graphs, settings=settings), matches, thresholds)])
    return np.broadcast_to(rows, (len(constraint_thresholds), len(thresholds), 3))


def grid_axes(settings: Settings) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The constraint thresholds and the similarity thresholds to try: the usual steps, and those of `settings`."""
    return np.union1d(CONSTRAINT_THRESHOLDS, settings.constraint_threshold), np.union1d(THRESHOLDS, settings.threshold)


def _cuts(graphs: Graphs, matches: Matches, thresholds: NDArray[np.float64]) -> Iterator[_Cut]:
    """One sequence of merges, cut at each threshold. Where a run would prune outliers, the pages merge anew."""
    graphs = replace(graphs, constraints=matches.graph(graphs.settings))
    found, without_outliers = merge_pages(graphs, 0.0), None
    for labels, threshold in zip(found.labels_over(thresholds), thresholds.tolist(), strict=True):
        if labels.tobytes() == without_outliers or prune_outliers(graphs, _clusters(found.nodes, labels)) is graphs:
            without_outliers = labels.tobytes()
            yield found.nodes, labels, threshold
        else:
            anew = as_decided(*merge_pruning(graphs, threshold))
            yield anew.nodes, anew.labels, threshold


def _clusters(pages: Sequence[str], labels: Ints) -> list[list[str]]:
    clusters: dict[int, list[str]] = {}
    for page, label in zip(pages, labels.tolist(), strict=True):
        clusters.setdefault(label, []).append(page)
    return list(clusters.values())


class _Scorer:
    """Attaches the special pages as a run does, and scores each distinct outcome once."""

    def __init__(self, graphs: Graphs, gold: Grouping) -> None:
        self._graphs, self._gold = graphs, gold
        self._known: dict[tuple[bytes, float | None], tuple[float, float, float]] = {}

    def at(self, pages: Sequence[str], labels: Ints, threshold: float) -> tuple[float, float, float]:
        graphs = self._graphs
        attaching = graphs.settings.special_pages
        key = (labels.tobytes(), threshold if attaching else None)
        if key not in self._known:
            clusters = _clusters(pages, labels)
            answer: Grouping = dict(enumerate(clusters))
            if attaching:
                people = assign(clusters, graphs.pages, graphs.similarities, graphs.constraints, threshold)
                answer = dict(enumerate(people))
            self._known[key] = score(answer, self._gold)[:3]
        return self._known[key]


def _search(job: _Job) -> _Searched:
    with warnings.catch_warnings(record=True, action="always", category=GraphwepsWarning) as caught:
        graphs = job.given.graphs()
        if not any(page in graphs.pages for pages in job.gold.values() for page in pages):
            raise InputError(f"{graphs.name}: the gold labels none of its pages. Ids look like {min(graphs.pages)!r}.")
        grid = search_grid(graphs, job.gold)
    messages = dict.fromkeys(str(warning.message) for warning in caught or ())
    if graphs.trained_on_name:
        messages["The model was trained on some of these names, which flatters even the held-out score."] = None
    return _Searched(grid, list(messages))


def _best(f: NDArray[np.float64]) -> NDArray[np.intp]:
    """The first of the best candidates, where sums that differ by rounding alone count as equal."""
    return np.asarray(f.round(9).argmax(axis=-1))
