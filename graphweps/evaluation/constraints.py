"""Precision, recall and informativeness of a set of constraints (Kiesel 2012, section 3.3).

Every measure looks at all pairs of pages, so time and memory are quadratic in the pages of one name.
"""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

import networkx as nx
import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from graphweps.engine.constraints import Closure, EdgeStatus, Kind, Node

_Mask = NDArray[np.bool_]
_Labels = NDArray[np.intp]


class Counts(NamedTuple):
    """The constraints of one name that are right, that are wrong, and that a complete set would add."""

    correct: int
    incorrect: int
    missing: int

    @property
    def precision(self) -> float:
        """Not a number where there is no constraint."""
        return self.correct / (self.correct + self.incorrect) if self.correct + self.incorrect else math.nan

    @property
    def recall(self) -> float:
        """Not a number where there is nothing to find."""
        return self.correct / (self.correct + self.missing) if self.correct + self.missing else math.nan

    def f(self, alpha: float = 0.5) -> float:
        """The F-measure, in which `alpha` is the weight of precision."""
        if not self.correct:
            return 0.0 if self.incorrect or self.missing else math.nan
        return 1 / (alpha / self.precision + (1 - alpha) / self.recall)


class ConstraintCounts(NamedTuple):
    """Constraints counted pair by pair, and counted without those that follow from others."""

    absolute: Counts
    transitive: Counts


class ConstraintScores(NamedTuple):
    """Means over names."""

    precision: float
    recall: float
    f: float


def count_constraints(
    graph: nx.Graph,
    gold: Mapping[str, Collection[Node]],
    *,
    kind: Kind | None = None,
    informative_for: Iterable[Collection[Node]] | None = None,
) -> ConstraintCounts:
    """Count the closure of a resolved graph's active constraints against the pages of each person in `gold`.

    Pages outside the gold are not counted. With a `kind`, constraints of the other kind count as absent; a complete
    set always has both. With the clusters of an unconstrained run as `informative_for`, only the constraints that
    those clusters break are counted, which gives informative precision and recall.

    >>> graph = nx.Graph([("a", "b"), ("b", "c")])
    >>> nx.set_edge_attributes(graph, dict.fromkeys(graph.edges, {"kind": "must_link", "status": "active"}))
    >>> absolute, transitive = count_constraints(graph, {"one": {"a", "b"}, "other": {"c"}})
    >>> absolute, transitive.precision
    (Counts(correct=1, incorrect=2, missing=2), 0.5)
    """
    pairs = _Pairs(list(dict.fromkeys(page for pages in gold.values() for page in sorted(pages, key=str))))
    same = pairs.together(gold.values())
    must, cannot = pairs.constrained(graph)
    must, cannot = must & (kind != Kind.CANNOT_LINK), cannot & (kind != Kind.MUST_LINK)
    joined, correctly_joined = pairs.components(must), pairs.components(must & same)

    wanted_must, wanted_cannot = same, ~same
    if informative_for is not None:
        together = pairs.together(informative_for)
        must, cannot = must & ~together, cannot & together
        wanted_must, wanted_cannot = same & ~together, ~same & together
    right_must, right_cannot = must & same, cannot & ~same

    correct = int(right_must.sum() + right_cannot.sum())
    made, wanted = int(must.sum() + cannot.sum()), int(wanted_must.sum() + wanted_cannot.sum())
    people, merges = pairs.first_groups(gold.values()), pairs.merges(right_must)
    transitive = Counts(
        correct=merges + pairs.separations(right_cannot, correctly_joined),
        incorrect=(pairs.merges(must) - merges)
        + (pairs.separations(cannot, joined) - pairs.separations(right_cannot, joined)),
        missing=(pairs.merges(wanted_must) - merges)
        + (pairs.separations(wanted_cannot, people) - pairs.separations(right_cannot, people)),
    )
    return ConstraintCounts(Counts(correct, made - correct, wanted - correct), transitive)


def mean_scores(counts: Iterable[Counts], alpha: float = 0.5) -> ConstraintScores:
    """Precision, recall and F averaged over the names. Precision leaves out the names without a constraint."""
    names = list(counts)
    scores = ([name.precision for name in names], [name.recall for name in names], [name.f(alpha) for name in names])
    defined = ([score for score in column if not math.isnan(score)] for column in scores)
    return ConstraintScores(*(fmean(column) if column else math.nan for column in defined))


def informativeness(graph: nx.Graph, clusters: Iterable[Collection[Node]]) -> float:
    """The share of the closure's constraints that the clusters break. Not a number where there is none."""
    groups = list(clusters)
    clustered = {node for group in groups for node in group}
    pairs = _Pairs([node for node in graph if node in clustered])
    must, cannot = pairs.constrained(graph)
    together = pairs.together(groups)
    made = must | cannot
    return float(np.where(together, cannot, must)[made].mean()) if made.any() else math.nan


class _Pairs:
    """All pairs of some pages. A set of pairs is a mask over them."""

    def __init__(self, pages: Sequence[Node]) -> None:
        self._positions = {page: position for position, page in enumerate(pages)}
        self._rows, self._cols = np.triu_indices(len(pages), 1)

    def together(self, groups: Iterable[Collection[Node]]) -> _Mask:
        """The pairs that share a group."""
        square = np.zeros((len(self._positions),) * 2, dtype=bool)
        for members in map(self._members, groups):
            square[np.ix_(members, members)] = True
        return square[self._rows, self._cols]

    def first_groups(self, groups: Iterable[Collection[Node]]) -> _Labels:
        """For each page, the first group that holds it, or one past the last."""
        members = list(map(self._members, groups))
        labels = np.full(len(self._positions), len(members))
        for label in reversed(range(len(members))):
            labels[members[label]] = label
        return labels

    def constrained(self, graph: nx.Graph) -> tuple[_Mask, _Mask]:
        """The must-links and the cannot-links of the closure."""
        closure = Closure(graph)
        components = closure.components
        label_of = {node: label for label, nodes in enumerate(components) for node in nodes}
        separated = [
            (a, b)
            for a, b, edge in graph.edges(data=True)
            if edge.get("status") == EdgeStatus.ACTIVE and edge["kind"] == Kind.CANNOT_LINK
        ]
        marked = [nodes[0] for nodes in components if any(graph.nodes[node].get("distinct") for node in nodes)]
        separated += [pair for pair in combinations(marked, 2) if closure.relation(*pair) == Kind.CANNOT_LINK]
        apart = np.zeros((len(components) + 1,) * 2, dtype=bool)
        apart[[label_of[a] for a, _ in separated], [label_of[b] for _, b in separated]] = True
        labels = np.array([label_of.get(page, len(components)) for page in self._positions], dtype=np.intp)
        first, second = labels[self._rows], labels[self._cols]
        return (first == second) & (first < len(components)), (apart | apart.T)[first, second]

    def components(self, links: _Mask) -> _Labels:
        ends, shape = (self._rows[links], self._cols[links]), (len(self._positions),) * 2
        _, labels = connected_components(sparse.coo_array((links[links], ends), shape=shape), directed=False)
        return np.asarray(labels, dtype=np.intp)

    def merges(self, links: _Mask) -> int:
        """The fewest must-links that imply these."""
        return len(self._positions) - len(np.unique(self.components(links)))

    def separations(self, links: _Mask, labels: _Labels) -> int:
        """The number of pairs of groups that these cannot-links keep apart."""
        a, b = labels[self._rows[links]], labels[self._cols[links]]
        return len(np.unique(np.minimum(a, b) * (labels.max(initial=0) + 1) + np.maximum(a, b)))

    def _members(self, group: Collection[Node]) -> list[int]:
        return [self._positions[page] for page in group if page in self._positions]
