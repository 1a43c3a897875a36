"""Agglomeration on a sparse graph, many merges at a time.

Average and complete link are reducible: a merged cluster is never closer to a third than the closer
of its parts was. So some merges are certain long before their turn, and can be made together in array operations:

- Two clusters that are each other's nearest neighbours merge.
- A cluster joins its nearest neighbour if none of its other neighbours has a better link, since nothing can then
  change that link before its turn.
- Down to any value, clusters merge only within the components of the links that reach it. When the first two rules
  yield little, the best links are therefore settled on their own, as a much smaller graph.

The result is that of merging the best pair again and again. Equal values go by the earliest edge.
"""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

import numpy as np

from graphweps.engine.arrays import Floats, Ints, Mask, components, count, pair_keys, sort_with_order
from graphweps.engine.partition import Partition
from graphweps.engine.rules import Rules

UNIT = 1e12
"""Scores are summed as whole multiples of 1 / UNIT, so that a sum is the same in any order and ties stay ties."""

FEW_LINKS = 400
"""Up to here, one merge at a time is quicker than array operations."""

PART_SIZE = 1 << 14
"""So many clusters and their links fit into the processor's cache."""


class Links(NamedTuple):
    """The edges between each two clusters, taken together, in order of their earliest edges."""

    first: Ints
    second: Ints
    total: Floats
    """The sum or the minimum of the scores, times `UNIT`. A cannot-link scores minus infinity."""
    edges: Floats
    """How many edges there are, times `UNIT`."""
    earliest: Ints

    @classmethod
    def of(cls, first: Ints, second: Ints, scores: Floats) -> Self:
        """A link for each edge."""
        totals = np.multiply(scores, UNIT, dtype=float)
        return cls(first, second, np.rint(totals, out=totals), np.full(len(first), UNIT), np.arange(len(first)))

    def at(self, positions: Ints) -> Self:
        """A copy of the links at these positions."""
        first, second, total, edges, earliest = self
        return type(self)(first[positions], second[positions], total[positions], edges[positions], earliest[positions])

    def where(self, chosen: Mask) -> Self:
        """The chosen links."""
        return self.at(np.flatnonzero(chosen))

    def between(self, labels: Ints) -> Self:
        """The same links, with their ends renamed."""
        return self._replace(first=labels.take(self.first), second=labels.take(self.second))


class Criterion(NamedTuple):
    """How the edges between two clusters give one value. The sum is not reducible: it merges greedily, no more."""

    statistic: Literal["mean", "minimum", "sum"]
    missing_is_zero: bool = False

    def value(self, total: float, edges: float, pairs: float) -> float:
        """The value of one link between clusters that have so many pairs of nodes. See also `ClusterGraph.values`."""
        pairs = pairs * UNIT if self.missing_is_zero else edges
        if self.statistic == "mean":
            return total / pairs
        return (min(total, 0) if edges < pairs else total) / UNIT


class Merges(NamedTuple):
    """Links along which clusters merged."""

    earliest: Ints
    values: Floats


class Cutoff(NamedTuple):
    """The last link that may merge: those of equal value count up to this edge."""

    value: float
    edge: float = np.inf


@dataclass(frozen=True, eq=False)
class ClusterGraph:
    """Numbered clusters, and one link for each pair that has edges between them."""

    links: Links
    sizes: Floats
    rules: Rules
    criterion: Criterion

    def values(self) -> Floats:
        """The linkage value of each link."""
        first, second, total, edges, _ = self.links
        statistic, missing_is_zero = self.criterion
        pairs = self.sizes[first] * self.sizes[second] * UNIT if missing_is_zero else edges
        values: Floats = total / (pairs if statistic == "mean" else UNIT)
        if missing_is_zero and statistic == "minimum":
            np.minimum(values, 0, out=values, where=edges < pairs)
        return np.where(self.rules.forbid(first, second), -np.inf, values) if self.rules else values

    def within(self, chosen: Mask, links: Links) -> Self:
        """The chosen clusters, numbered anew, with these links among them."""
        renamed = links.between(np.cumsum(chosen) - 1)
        return type(self)(renamed, self.sizes[chosen], self.rules.within(chosen), self.criterion)

    def contracted(self, labels: Ints, wanted: Mask | bool = True) -> Self:
        """The graph in which clusters with equal labels are one, with only the `wanted` links."""
        links = self.links.between(labels)
        links = _combined(links, np.flatnonzero((links.first != links.second) & wanted), count(labels), self.criterion)
        return type(self)(
            links, np.bincount(labels, self.sizes).astype(float), self.rules.merged(labels), self.criterion
        )


def agglomerate(graph: ClusterGraph, threshold: float) -> Merges:
    """The merges whose value reaches the threshold, in order. Takes O(m log m) for each of some tens of rounds."""
    earliest, values = _joined([merges for part in _parts(graph) for merges in _merges(part, Cutoff(threshold))])
    order = np.lexsort((earliest, -values))
    return Merges(earliest[order], values[order])


def _parts(graph: ClusterGraph) -> Iterator[ClusterGraph]:
    """Runs of clusters that no link connects, as when records are sorted by block. Each has about `PART_SIZE`."""
    links, size = graph.links, len(graph.sizes)
    earlier, furthest = np.minimum(links.first, links.second), np.arange(size)
    np.maximum.at(furthest, earlier, np.maximum(links.first, links.second))
    gaps = np.flatnonzero(np.maximum.accumulate(furthest) == np.arange(size)) + 1
    stops = gaps[np.diff(gaps // PART_SIZE, append=-1) != 0]
    if len(stops) < 3:
        yield graph
        return
    sizes = np.diff(stops, prepend=0)
    part = np.repeat(np.arange(len(stops), dtype=np.min_scalar_type(len(stops))), sizes).take(earlier)
    positions = np.split(np.argsort(part, kind="stable"), np.cumsum(np.bincount(part, minlength=len(stops)))[:-1])
    for start, stop, own in zip(stops - sizes, stops, map(links.at, positions), strict=True):
        renamed = own._replace(first=own.first - start, second=own.second - start)
        chosen = np.zeros(size, dtype=bool)
        chosen[start:stop] = True
        yield ClusterGraph(renamed, graph.sizes[start:stop], graph.rules.within(chosen), graph.criterion)


def _merges(graph: ClusterGraph, cutoff: Cutoff) -> Iterator[Merges]:
    rounds_pay = True
    while (strong := _reach(graph.links, values := graph.values(), cutoff)).any():
        links, size = graph.links, len(graph.sizes)
        # A cluster without a strong link will never merge again, so its links no longer matter.
        alive = np.zeros(size, dtype=bool)
        strong_links = np.flatnonzero(strong)
        alive[links.first.take(strong_links)] = alive[links.second.take(strong_links)] = True
        living = int(np.count_nonzero(alive))
        if len(values) <= FEW_LINKS:
            yield _in_turn(graph.within(alive, links.where(alive[links.first] & alive[links.second])), cutoff)
            return
        if rounds_pay or living < 6:
            merged = _certain(graph, values, strong_links)
            merges = Merges(links.earliest[merged], values[merged])
            rounds_pay = 6 * len(merged) >= living
        else:
            merges = _best_part(graph, values, strong_links, living // 2)
            merged = links.earliest.searchsorted(np.sort(merges.earliest))
        yield merges
        wanted: Mask | bool = True
        if 8 * living < 7 * size:
            graph, wanted = graph.within(alive, links), alive.take(links.first) & alive.take(links.second)
        labels = components(len(graph.sizes), graph.links.first[merged], graph.links.second[merged])
        graph = graph.contracted(labels, wanted)


def _reach(links: Links, values: Floats, cutoff: Cutoff) -> Mask:
    reach: Mask = values >= cutoff.value
    later = links.earliest.searchsorted(int(cutoff.edge), side="right") if cutoff.edge < np.inf else len(values)
    reach[later:] &= values[later:] > cutoff.value
    return reach


def _certain(graph: ClusterGraph, values: Floats, strong: Ints) -> Ints:
    """The links along which clusters are sure to merge. The best link is always one of them."""
    (first, second, *_), size, none = graph.links, len(graph.sizes), len(values)
    ends, offered = (first.take(strong), second.take(strong)), values.take(strong)
    best, choice = np.full(size, offered.min() - 1), np.full(size, none)
    for end in ends:
        np.maximum.at(best, end, offered)
    for end in ends:
        top = np.flatnonzero(offered == best.take(end))
        np.minimum.at(choice, end[top], strong[top])
    clusters = np.flatnonzero(choice != none)
    chosen = choice[clusters]
    nearest = first[chosen] + second[chosen] - clusters
    mutual = choice[nearest] == chosen
    if graph.criterion.missing_is_zero:  # A link then changes whenever either side grows.
        return np.compress(mutual & (clusters < nearest), chosen)
    lead = best.take(first) - best.take(second)
    tied = np.flatnonzero(lead == 0)
    lead[tied] = choice[second[tied]] - choice[first[tied]]
    behind = np.where(lead > 0, second, first)
    behind[chosen] = size
    preceded = np.zeros(size + 1, dtype=bool)
    preceded[behind] = True
    undisturbed = ~preceded[clusters] & graph.rules.add_nothing(clusters, nearest)
    return chosen[np.where(mutual, clusters < nearest, undisturbed)]


def _best_part(graph: ClusterGraph, values: Floats, strong: Ints, wanted: int) -> Merges:
    """The merges down to the `wanted`-th best link, found among the clusters that those links connect."""
    links, offered = graph.links, values.take(strong)
    wanted = min(wanted, len(strong))
    value = np.partition(offered, -wanted)[-wanted]
    best = offered > value
    level = np.flatnonzero(offered == value)[: wanted - np.count_nonzero(best)]
    best[level] = True
    reach = components(len(graph.sizes), links.first[strong[best]], links.second[strong[best]])
    part = graph.within(np.bincount(reach)[reach] > 1, links.where(reach.take(links.first) == reach.take(links.second)))
    return _joined(list(_merges(part, Cutoff(value, links.earliest[strong[level[-1]]]))))


def _in_turn(graph: ClusterGraph, cutoff: Cutoff) -> Merges:
    """The merges of a small graph, one at a time from a heap. An entry that a merge has outdated is passed over."""
    partition, sizes, criterion = Partition(graph.rules), graph.sizes.tolist(), graph.criterion
    links: list[dict[int, tuple[float, float, int]]] = [{} for _ in sizes]
    heap: list[tuple[float, int, int, int]] = []

    def rank(a: int, b: int) -> tuple[float, int]:
        total, edges, earliest = links[a][b]
        return -criterion.value(total, edges, sizes[a] * sizes[b]), earliest

    def offer(a: int, b: int) -> None:
        if (key := rank(a, b)) <= (-cutoff.value, cutoff.edge):
            heapq.heappush(heap, (*key, a, b))

    for a, b, total, edges, earliest in zip(*(column.tolist() for column in graph.links), strict=True):
        links[a][b] = links[b][a] = total, edges, earliest
        offer(a, b)
    merged, values = [], []
    while heap:
        negated, earliest, a, b = heapq.heappop(heap)
        a, b = sorted((partition.find(a), partition.find(b)), key=lambda cluster: -len(links[cluster]))
        if a == b or partition.obstacle(a, b):
            continue
        if rank(a, b) != (negated, earliest):
            if criterion.missing_is_zero and links[a][b][2] == earliest:  # A side has grown, which lowers its links.
                offer(a, b)
            continue
        merged.append(earliest)
        values.append(-negated)
        partition.join(a, b)
        sizes[a] += sizes[b]
        del links[a][b], links[b][a]
        for third, link in links[b].items():
            del links[third][b]
            if other := links[a].get(third):
                total = min(link[0], other[0]) if criterion.statistic == "minimum" else link[0] + other[0]
                link = total, link[1] + other[1], min(link[2], other[2])
            links[a][third] = links[third][a] = link
            if other:
                offer(a, third)
    return Merges(np.array(merged, dtype=np.intp), np.array(values, dtype=float))


def _combined(links: Links, kept: Ints, size: int, criterion: Criterion) -> Links:
    """The `kept` links, with those between the same two clusters folded into the earliest."""
    keys, order = sort_with_order(pair_keys(size, links.first, links.second).take(kept))
    repeats = np.flatnonzero(keys[1:] == keys[:-1]) + 1
    leaders = np.maximum.accumulate(np.where(np.diff(repeats, prepend=-1) > 1, repeats - 1, 0))
    folded, into = order[repeats], order[leaders]
    remaining = np.ones(len(kept), dtype=bool)
    remaining[folded] = False
    at, position = kept[remaining], (np.cumsum(remaining) - 1)[into]
    combined = links.at(at)
    (np.minimum if criterion.statistic == "minimum" else np.add).at(combined.total, position, links.total[kept[folded]])
    np.add.at(combined.edges, position, links.edges[kept[folded]])
    return combined


def _joined(parts: list[Merges]) -> Merges:
    nothing = Merges(np.empty(0, dtype=np.intp), np.empty(0))
    return Merges(*map(np.concatenate, zip(nothing, *parts, strict=True)))
