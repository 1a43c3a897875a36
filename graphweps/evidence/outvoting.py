"""Cannot-links that would cut a large person in two on the word of a stray page.

A page with a wrong birth year, or a namesake's page, merges early with part of a well-covered person. Its cannot-links
then keep that whole part from the rest, however alike the two are.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

import networkx as nx
import numpy as np

from graphweps.clustering import Scale, Similarities, cluster_by
from graphweps.constraints import Clue, Kind, add_clues, among
from graphweps.page import Status
from graphweps.settings import Settings

OUTVOTED = "similar pages"
"""The origin of the clue that cancels an outvoted cannot-link."""
_FALLIBLE = ("birthplace", "date_of_birth", "third_name")
_PAGES_PER_STRAY = 7
_ALIKE = 0.6
_ROUNDS = 3


def outvote_strays(
    constraints: nx.Graph, similarities: Similarities, statuses: Mapping[str, Status], settings: Settings
) -> None:
    """Cancel, in place, the cannot-links between two large and alike groups if few pages of one group hold them all.

    Only births and middle names can be outvoted, and only by probabilities: no other score says how alike is alike.
    """
    if similarities.scale is not Scale.PROBABILITY:
        return
    ordinary = [page for page, status in statuses.items() if status is Status.ORDINARY]
    for _ in range(_ROUNDS):
        binding = among(constraints, ordinary)
        if len(binding) < 2 * _PAGES_PER_STRAY or not _separates(binding, settings):
            return
        probabilities = similarities.subset(ordinary)
        groups = cluster_by(settings, probabilities, binding).clusters
        if not sum(_outvote(constraints, a, b, settings) for a, b in _alike(groups, probabilities)):
            return


def _separates(constraints: nx.Graph, settings: Settings) -> bool:
    has_distinct = any(distinct for _, distinct in constraints.nodes(data="distinct"))
    return has_distinct or any(_bars(edge, settings) for *_, edge in constraints.edges(data=True))


def _bars(edge: Mapping[str, Any], settings: Settings) -> bool:
    return edge["kind"] is Kind.CANNOT_LINK and edge["strength"] >= settings.constraint_threshold


def _alike(groups: Sequence[Sequence[str]], probabilities: Similarities) -> Iterator[tuple[set[str], set[str]]]:
    """The pairs of large groups whose pages probably share a person, on average."""
    large = [set(group) for group in groups if len(group) >= _PAGES_PER_STRAY]
    size = len(large) + 1
    home = np.full(len(probabilities.nodes), len(large))
    for number, group in enumerate(large):
        home[[probabilities.index[page] for page in group]] = number
    rows, cols, values = probabilities.edges()
    cells = np.minimum(home[rows], home[cols]) * size + np.maximum(home[rows], home[cols])
    means = np.bincount(cells, values, size**2) / np.maximum(np.bincount(cells, minlength=size**2), 1)
    return ((large[a], large[b]) for a, b in combinations(range(len(large)), 2) if means[a * size + b] >= _ALIKE)


def _outvote(constraints: nx.Graph, first: set[str], second: set[str], settings: Settings) -> bool:
    """Remove what keeps two groups apart, if it rests on strays."""
    edges = [(a, b, e) for a, b, e in constraints.edges(first, data=True) if b in second and _bars(e, settings)]
    ours, theirs = _distinct(constraints, first), _distinct(constraints, second)
    keys = [key for key in ours.keys() & theirs.keys() if set(ours[key].values()) != set(theirs[key].values())]
    origins = [clue.origin for *_, edge in edges for clue in edge["clues"] if clue.kind is Kind.CANNOT_LINK]
    if not (edges or keys) or not all(origin.split()[0] in _FALLIBLE for origin in (*origins, *keys)):
        return False
    holders = {page for edge in edges for page in edge[:2]}.union(*(ours[key] | theirs[key] for key in keys))
    doubted = min(first, second, key=lambda group: len(group & holders) / len(group))
    if len(doubted & holders) * _PAGES_PER_STRAY > len(doubted):
        return False
    for a, b, edge in edges:
        add_clues(constraints, a, b, [Clue(Kind.MUST_LINK, edge["strength"], OUTVOTED)], settings.addition)
    for key in keys:
        for page in (ours if doubted is first else theirs)[key]:
            del constraints.nodes[page]["distinct"][key]
    return True


def _distinct(constraints: nx.Graph, group: set[str]) -> dict[str, dict[str, str]]:
    """The group's distinct values, by key and page."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for page in group:
        for key, value in constraints.nodes[page].get("distinct", {}).items():
            found[key][page] = value
    return found
