"""Average and complete link where only some pairs have a score. Clusters with no score between them never merge."""

import heapq
from collections.abc import Iterator
from operator import add

import numpy as np

from graphweps.clustering.groups import Groups, Step
from graphweps.clustering.similarities import Similarities
from graphweps.constraints.arrays import Ints, Mask, components
from graphweps.settings import Linkage, MissingPairs

Link = tuple[float, int, int, int]
"""The edges between two clusters: the sum or minimum of their scores, their number, the earliest, and the best."""


class SparseMerging:
    """Clusters with a link to each neighbour, and a heap of the links that reach the threshold.

    A merge moves the links of the side that has fewer, so a large cluster absorbs a small one cheaply.
    Equal values go by the earliest edge, which is node order.
    """

    def __init__(
        self,
        similarities: Similarities,
        labels: Ints,
        groups: Groups,
        linkage: Linkage,
        missing_pairs: MissingPairs,
        threshold: float,
    ) -> None:
        self._average, self._missing_is_zero = linkage == "average", missing_pairs == "zero"
        self._threshold = threshold
        rows, cols, scores = similarities.edges()
        kept = _within_reach(groups.size, labels[rows], labels[cols], scores >= np.float64(threshold))
        self._rows, self._cols = rows[kept], cols[kept]
        self._scores: list[float] = scores[kept].tolist()
        self._ends: tuple[list[int], list[int]] = labels[self._rows].tolist(), labels[self._cols].tolist()
        self._partition = groups.partition()
        self._sizes: list[int] = np.bincount(labels).tolist()
        self._links: list[dict[int, Link]] = [{} for _ in range(groups.size)]
        for edge, (a, b, score) in enumerate(zip(*self._ends, self._scores, strict=True)):
            self._add_link(a, b, (score, 1, edge, edge))
        self._rebuild_heap()

    def _rebuild_heap(self) -> None:
        """One entry for each link. Merges outdate most entries, and starting afresh is cheaper than popping them."""
        self._heap = [
            (-value, link[2])
            for a, links in enumerate(self._links)
            for b, link in links.items()
            if a < b and (value := self._value(a, b, link)) >= self._threshold
        ]
        heapq.heapify(self._heap)
        self._pops_until_rebuild = (len(self._links) + sum(map(len, self._links))) // 16

    def steps(self) -> Iterator[Step]:
        """Merge the most similar pair of clusters that may merge, until none reaches the threshold."""
        find, (firsts, seconds) = self._partition.find, self._ends
        while self._heap:
            if self._pops_until_rebuild < 0:
                self._rebuild_heap()
                continue
            self._pops_until_rebuild -= 1
            negated, edge = heapq.heappop(self._heap)
            a, b = find(firsts[edge]), find(seconds[edge])
            if a == b or (link := self._links[a].get(b)) is None or link[2] != edge:
                continue
            if self._partition.obstacle(a, b):
                del self._links[a][b], self._links[b][a]
            elif self._value(a, b, link) == -negated:
                yield int(self._rows[link[3]]), int(self._cols[link[3]]), -negated
                self._merge(a, b)
            elif self._missing_is_zero:  # One side has grown, which lowers all of its links.
                self._offer(a, b, link)

    def _value(self, a: int, b: int, link: Link) -> float:
        pairs = self._sizes[a] * self._sizes[b] if self._missing_is_zero else link[1]
        if self._average:
            return link[0] / pairs
        return link[0] if pairs == link[1] else 0.0

    def _offer(self, a: int, b: int, link: Link) -> None:
        if (value := self._value(a, b, link)) >= self._threshold:
            heapq.heappush(self._heap, (-value, link[2]))

    def _add_link(self, a: int, b: int, link: Link) -> Link:
        if other := self._links[a].get(b):
            total = (add if self._average else min)(link[0], other[0])
            ahead = (self._scores[link[3]], other[3]) > (self._scores[other[3]], link[3])
            link = total, link[1] + other[1], min(link[2], other[2]), link[3] if ahead else other[3]
        self._links[a][b] = self._links[b][a] = link
        return link

    def _merge(self, a: int, b: int) -> None:
        if len(self._links[a]) < len(self._links[b]):
            a, b = b, a
        self._partition.join(a, b)
        self._sizes[a] += self._sizes[b]
        moved, self._links[b] = self._links[b], {}
        del moved[a], self._links[a][b]
        for neighbour, link in moved.items():
            del self._links[neighbour][b]
            if (combined := self._add_link(a, neighbour, link)) is not link:
                self._offer(a, neighbour, combined)


def _within_reach(size: int, first: Ints, second: Ints, strong: Mask) -> Ints:
    """The edges between groups that a chain of strong edges connects. No others can come to share a cluster."""
    reach = components(size, first[strong], second[strong])
    return np.flatnonzero((first != second) & (reach[first] == reach[second]))
