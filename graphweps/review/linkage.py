"""How close groups of pages are to each other, as the run's linkage measures it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from graphweps.people.records import Graphs


class Closeness(NamedTuple):
    """Two groups, by their positions, with the lower one first."""

    groups: tuple[int, int]
    score: float
    pages: tuple[str, str]
    """The most similar pair of pages across them, in the order of `groups`."""


def closeness(graphs: Graphs, groups: Sequence[Iterable[str]]) -> Iterator[Closeness]:
    """Each pair of disjoint groups with a known similarity, the closest first. Takes O(m log m) for m similarities."""
    nodes, index, size = graphs.similarities.nodes, graphs.similarities.index, len(groups)
    home = np.full(len(nodes), -1)
    for number, group in enumerate(groups):
        home[[index[page] for page in group if page in index]] = number
    rows, cols, values = graphs.similarities.edges()
    within = (home[rows] == home[cols]) & (home[rows] >= 0)
    counts = np.bincount(home[home >= 0], minlength=size)
    squared_lengths = counts + 2 * np.bincount(home[rows[within]], values[within], size)

    across = (home[rows] != home[cols]) & (home[rows] >= 0) & (home[cols] >= 0)
    if not across.any():
        return
    rows, cols, values = rows[across], cols[across], values[across].astype(float)
    rows, cols = np.where(home[rows] < home[cols], (rows, cols), (cols, rows))
    order = np.lexsort((-values, home[cols], home[rows]))
    rows, cols, values = rows[order], cols[order], values[order]
    _, starts, known = np.unique(home[rows] * size + home[cols], return_index=True, return_counts=True)
    first, second = home[rows[starts]], home[cols[starts]]

    pairs = counts[first] * counts[second] if graphs.settings.missing_pairs == "zero" else known
    match graphs.settings.linkage:
        case "single":
            scores = values[starts]
        case "complete":
            scores = np.where(known < pairs, 0.0, values[starts + known - 1])
        case "average":
            scores = np.add.reduceat(values, starts) / pairs
        case _:  # The cosine of the centroids, for vectors of length 1.
            scores = np.add.reduceat(values, starts) / np.sqrt(squared_lengths[first] * squared_lengths[second])
    for at in np.argsort(-scores, kind="stable"):
        closest = nodes[rows[starts[at]]], nodes[cols[starts[at]]]
        yield Closeness((int(first[at]), int(second[at])), float(scores[at]), closest)
