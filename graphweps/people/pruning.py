"""Pruning outlier constraints: cannot-links that would cut a large person in two on the word of a few pages.

A page with a wrong birth year, or a namesake's page, merges early with part of a well-covered person. Its cannot-links
then keep that whole part from the rest, however alike the two are. Pruning marks them, and deletes nothing: an edge
gets the status `dropped` and a `reason`, and a node's distinct value moves to its `dropped_distinct`.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

from graphweps.attributes.catalogue import traits
from graphweps.engine.clustering import Scale, Similarities
from graphweps.engine.constraints import EdgeStatus, Kind, add_clues
from graphweps.people.records import Graphs

_PAGES_PER_OUTLIER = 7
_LEAST_MEAN_PROBABILITY = 0.6
_FORMAT_1_ORIGIN = "similar pages"
"""Graphs of format 1 cancel a pruned cannot-link by a must-link with this origin."""


class _Outliers(NamedTuple):
    edges: list[tuple[str, str]]
    distinct: list[tuple[str, str]]
    """Each as a page and the key of its value."""
    reason: str


def prune_outliers(graphs: Graphs, clusters: Sequence[Sequence[str]]) -> Graphs:
    """The graphs with the outlier cannot-links between these clusters dropped, or the same object if there are none.

    Two clusters must be large and alike, and few pages of one must hold all that keeps them apart. Only probabilities
    say how alike is alike, so other similarities prune nothing.
    """
    if graphs.similarities.scale is not Scale.PROBABILITY:
        return graphs
    pruned = graphs
    for first, second in _alike(clusters, graphs.similarities):
        if outliers := _outliers(pruned, first, second):
            if pruned is graphs:
                pruned = replace(graphs, constraints=graphs.constraints.copy())
            _drop(pruned.constraints, outliers)
    return pruned


def is_pruned(edge: Mapping[str, Any]) -> bool:
    """Whether pruning dropped this constraint. One that lost a conflict has no `reason`, but a `Conflict`."""
    return "reason" in edge


def unpruned(graphs: Graphs) -> Graphs:
    """The graphs as they were built, without the marks of an earlier pruning."""
    nodes = [page for page, dropped in graphs.constraints.nodes(data="dropped_distinct") if dropped]
    edges = [
        (a, b, edge["clues"])
        for a, b, edge in graphs.constraints.edges(data=True)
        if is_pruned(edge) or edge["clues"][-1].origin == _FORMAT_1_ORIGIN
    ]
    if not nodes and not edges:
        return graphs
    constraints = graphs.constraints.copy()
    for node in map(constraints.nodes.__getitem__, nodes):
        node["distinct"] = dict(sorted({**node.get("distinct", {}), **node.pop("dropped_distinct")}.items()))
    for a, b, clues in edges:
        constraints[a][b].clear()
        constraints[a][b]["clues"] = ()
        built = [clue for clue in clues if clue.origin != _FORMAT_1_ORIGIN]
        add_clues(constraints, a, b, built, graphs.settings.addition)
    return replace(graphs, constraints=constraints)


def _alike(clusters: Sequence[Sequence[str]], probabilities: Similarities) -> Iterator[tuple[set[str], set[str]]]:
    """The pairs of large clusters whose pages probably share a person, on average."""
    large = [set(cluster) for cluster in clusters if len(cluster) >= _PAGES_PER_OUTLIER]
    if len(large) < 2:
        return
    size = len(large) + 1
    home = np.full(len(probabilities.nodes), len(large))
    for number, cluster in enumerate(large):
        home[[probabilities.index[page] for page in cluster]] = number
    rows, cols, values = probabilities.edges()
    cells = np.minimum(home[rows], home[cols]) * size + np.maximum(home[rows], home[cols])
    means = np.bincount(cells, values, size**2) / np.maximum(np.bincount(cells, minlength=size**2), 1)
    for a, b in combinations(range(len(large)), 2):
        if means[a * size + b] >= _LEAST_MEAN_PROBABILITY:
            yield large[a], large[b]


def _outliers(graphs: Graphs, first: set[str], second: set[str]) -> _Outliers | None:
    """All that keeps two clusters apart, if it rests on few pages of one of them."""
    constraints, least = graphs.constraints, graphs.settings.constraint_threshold
    edges = [
        (a, b, edge)
        for a, b, edge in constraints.edges(first, data=True)
        if b in second and edge["kind"] is Kind.CANNOT_LINK and edge["strength"] >= least and not is_pruned(edge)
    ]
    ours, theirs = _distinct(constraints, first), _distinct(constraints, second)
    keys = [key for key in ours.keys() & theirs.keys() if set(ours[key].values()) != set(theirs[key].values())]
    origins = [clue.origin for *_, edge in edges for clue in edge["clues"] if clue.kind is Kind.CANNOT_LINK]
    if not (edges or keys) or not all(traits(origin.split()[0]).fallible for origin in (*origins, *keys)):
        return None
    holders = {page for edge in edges for page in edge[:2]}.union(*(ours[key] | theirs[key] for key in keys))
    doubted = min(first, second, key=lambda cluster: len(cluster & holders) / len(cluster))
    if (few := len(doubted & holders)) * _PAGES_PER_OUTLIER > len(doubted):
        return None
    others = len(first) + len(second) - len(doubted)
    return _Outliers(
        [edge[:2] for edge in edges],
        [(page, key) for key in sorted(keys) for page in (ours if doubted is first else theirs)[key]],
        f"an outlier: it rests on {few} of {len(doubted)} pages that are otherwise very like {others} others",
    )


def _drop(constraints: nx.Graph, outliers: _Outliers) -> None:
    for a, b in outliers.edges:
        constraints[a][b].update(status=EdgeStatus.DROPPED, reason=outliers.reason)
    for page, key in outliers.distinct:
        node = constraints.nodes[page]
        node["dropped_distinct"] = {**node.get("dropped_distinct", {}), key: node["distinct"][key]}
        node["distinct"] = {other: value for other, value in node["distinct"].items() if other != key}


def _distinct(constraints: nx.Graph, cluster: set[str]) -> dict[str, dict[str, str]]:
    """The cluster's distinct values, by key and page."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for page in cluster:
        for key, value in constraints.nodes[page].get("distinct", {}).items():
            found[key][page] = value
    return found
