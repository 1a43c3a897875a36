"""Score results against gold labels, whether either is in memory or in files."""

from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from math import isnan, nan
from os import PathLike
from pathlib import Path
from statistics import fmean
from typing import Any

import networkx as nx

from graphweps.engine.clustering import Clustering
from graphweps.engine.clustering.frames import is_frame
from graphweps.engine.constraints import Kind
from graphweps.errors import InputError, warn
from graphweps.evaluation import clusters
from graphweps.evaluation.clusters import Comparison, Evaluation, Grouping, match_names
from graphweps.evaluation.constraints import ConstraintScores, Counts, count_constraints, informativeness, mean_scores
from graphweps.evaluation.ratios import Ratios, attribute_ratios, confidence_factors, mean_ratios, values_by_person
from graphweps.formats.edges import holds_edges
from graphweps.formats.frames import frame_groupings
from graphweps.formats.graph_json import GRAPH_FILE, read_graph
from graphweps.formats.groupings import read_groupings
from graphweps.people.ids import Roster
from graphweps.people.merging import merge_pages
from graphweps.people.records import EdgeClustering, Record
from graphweps.result import Result, record_of
from graphweps.text.escaping import listed
from graphweps.text.names import Name, name_key
from graphweps.workspace.edge_lists import cluster_edge_list
from graphweps.workspace.folder import OutputFolder
from graphweps.workspace.loading import graph_files
from graphweps.workspace.outputs import PEOPLE_FILE

Results = Result | Record | Clustering | Iterable[Result | Record] | str | PathLike[str]
Groupings = Results | Grouping | Mapping[str, Grouping] | Sequence[Collection[Any]]

_KINDS = {"must_link": Kind.MUST_LINK, "cannot_link": Kind.CANNOT_LINK, "both": None}


@dataclass(frozen=True)
class ConstraintEvaluation:
    """Kiesel's measures, as means over names. A measure that no name defines is NaN."""

    scores: dict[str, dict[str, ConstraintScores]]
    """For `must_link`, `cannot_link` and `both`: precision, recall and F in `absolute` and `transitive` count, and
    the same as `informative_absolute` and `informative_transitive`."""
    informativeness: float
    ratios: dict[str, Ratios]
    """Each attribute's values-per-referent and referents-per-value."""
    factors: dict[str, dict[str, float]]
    """The inverse ratios, in the form of the `attributes` setting: corpus-wide, or for one name problem-wide."""


def evaluate(result: Groupings, gold: Groupings, *, alpha: float = 0.5) -> Evaluation:
    """Extended BCubed and purity by the official WePS rules, for each name and on average.

    Either side is a result, several results, a path (an output folder, a `people.csv`, WePS XML), a list of clusters,
    or a mapping from person to page ids, with or without names above it. `alpha` is the weight of precision in F.

    >>> evaluate({"P1": ["a", "b"], "P2": ["c"]}, {"x": ["a", "b"], "y": ["c"]}).f
    1.0
    """
    answers, rosters = _read(result)
    evaluation = clusters.evaluate(answers, _read(gold)[0], alpha)
    scored = set(map(name_key, evaluation.names))
    if seen := [roster.name for roster in rosters if roster.trained_on_name and name_key(roster.name) in scored]:
        message = f"The model was trained on names that are scored here, which flatters the figures: {listed(seen)}"
        warn(message)
    return evaluation


def compare(result: Groupings, against: Groupings, gold: Groupings, *, alpha: float = 0.5) -> Comparison:
    """By how much `result` is ahead of `against` in F: for each name, and the mean with a paired bootstrap interval."""
    labels = _read(gold)[0]
    return clusters.compare(evaluate(result, labels, alpha=alpha), evaluate(against, labels, alpha=alpha))


def evaluate_constraints(result: Results, gold: Groupings, *, alpha: float = 0.5) -> ConstraintEvaluation:
    """How right, complete and informative the active constraints are, and how telling each attribute is."""
    if isinstance(result := _clustered(result), str | PathLike):
        result = map(read_graph, graph_files(Path(result)))
    results = {one.name: one for one in _records(result)}
    labels = _read(gold)[0]
    counts: dict[str, dict[str, list[Counts]]] = {label: {} for label in _KINDS}
    informative, ratios = [], []
    for name, match in match_names(results, labels).items():
        one, people = results[name], labels[match]
        unconstrained = _unconstrained_clusters(one)
        informative.append(informativeness(one.constraints, unconstrained))
        for label, kind in _KINDS.items():
            for prefix, basis in (("", None), ("informative_", unconstrained)):
                counted = count_constraints(one.constraints, people, kind=kind, informative_for=basis)
                for way, count in counted._asdict().items():
                    counts[label].setdefault(prefix + way, []).append(count)
        if not isinstance(one, EdgeClustering):
            values = {page.id: page.values for page in one.pages.values()}
            ratios.append(attribute_ratios(values_by_person(values, Name(name), people, one.settings), one.settings))
    means = mean_ratios(ratios)
    return ConstraintEvaluation(
        {label: {way: mean_scores(names, alpha) for way, names in ways.items()} for label, ways in counts.items()},
        fmean([share for share in informative if not isnan(share)] or [nan]),
        means,
        confidence_factors(means),
    )


def _clustered(given: Any) -> Any:
    """The clusters of a file of edges. Anything else passes through."""
    is_edges = isinstance(given, str | PathLike) and Path(given).is_file() and holds_edges(Path(given))
    return cluster_edge_list(Path(given)) if is_edges else given


def _records(given: Any) -> list[Record]:
    return [record_of(one) for one in ([given] if isinstance(given, Result | Record | Clustering) else given)]


def _unconstrained_clusters(result: Record) -> list[tuple[str, ...]]:
    bare = replace(result, constraints=nx.empty_graph(result.pages))
    return merge_pages(bare, result.settings.threshold).clusters


def _read(given: Any) -> tuple[Mapping[str, Grouping], list[Roster]]:
    """The groupings by name, and the rosters behind them where they are results."""
    if (framed := frame_groupings(_with_named_nodes(given))) is not None:
        return framed, []
    if isinstance(given := _clustered(given), str | PathLike):
        path = Path(given)
        if path.name != GRAPH_FILE and not (path / GRAPH_FILE).is_file():
            home = path.parent if path.name == PEOPLE_FILE else path
            folders = OutputFolder(home).name_folders() if home.is_dir() else []
            rosters = list(filter(None, (folder.roster() for folder in folders)))
            from_rosters = rosters and path.is_dir() and not (path / PEOPLE_FILE).exists()
            return _groupings(rosters) if from_rosters else read_groupings(path), rosters
        given = read_graph(graph_files(path)[0])
    if isinstance(given, Mapping):
        named = given if all(isinstance(people, Mapping) for people in given.values()) else {"": given}
        return {name: _as_text(people) for name, people in named.items()}, []
    if isinstance(given, list | tuple) and given and all(isinstance(one, list | tuple | Set) for one in given):
        return {"": _as_text(dict(enumerate(given)))}, []
    rosters = [Roster.of(record.grouped()) for record in _records(given)]
    return _groupings(rosters), rosters


def _with_named_nodes(given: Any) -> Any:
    """A frame whose nodes that are tuples have their names. A table would read them as lists. All else passes."""
    if not is_frame(given) or "node" not in given.columns:
        return given
    return given.assign(node=[str(node) if isinstance(node, tuple) else node for node in given["node"]])


def _groupings(rosters: Iterable[Roster]) -> dict[str, Grouping]:
    return {roster.name: {person.id: person.pages for person in roster.people} for roster in rosters}


def _as_text(people: Mapping[Any, Collection[Any]]) -> Grouping:
    for person, pages in people.items():
        if not isinstance(pages, Iterable):
            raise InputError(
                f"{person!r} has {pages!r} in place of its members. "
                "Map each group to its members, or give a data frame with the columns node and cluster."
            )
    return {person: set(map(str, pages)) for person, pages in people.items()}
