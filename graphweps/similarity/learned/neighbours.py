"""Each page's nearest pages, and what they tell of pairs that have little in common themselves."""

from functools import cached_property

import numpy as np
from scipy import sparse

from graphweps.engine.arrays import Floats, Ints, Mask
from graphweps.similarity.learned.constants import (
    HALF_TIE,
    NEIGHBOURS,
    PAGES_A_TERM,
    QUERY_TERMS,
    SHORTLIST,
    UNSAID_NEARBY,
)
from graphweps.similarity.learned.vectors import Cosines, keep_heaviest, unit_rows

_ROWS_AT_ONCE = 500


class Neighbourhoods:
    """The nearest pages under one view. Only `ordinary` pages are neighbours, so no other page links two pages."""

    def __init__(self, cosines: Cosines, ordinary: Mask, *, exact: bool) -> None:
        self.nearest = _nearest(cosines, ordinary, exact=exact)
        """A row for each page, with its cosine to each of its nearest pages."""
        ties = self.nearest.power(2)
        ties.data /= ties.data + HALF_TIE**2
        self.density: Floats = np.log1p(ties.sum(axis=1)) / 2
        """Local density: grows with the number of a page's nearest pages that are close."""
        self.members = ties + sparse.eye_array(len(ordinary), format="csr")
        """A row for each page, with the weight of each page in its neighbourhood."""
        self._ordinary = ordinary

    @cached_property
    def bottlenecks(self) -> "Bottlenecks":
        rows, cols = self.nearest.tocoo().coords
        kept = self._ordinary[rows]
        if not kept.all():
            # Any other page hangs from its nearest neighbour alone, so that no path passes through it.
            kept |= cols == self.nearest.argmax(axis=1)[rows]
        return Bottlenecks(len(self._ordinary), rows[kept], cols[kept], np.sqrt(self.nearest.data[kept]))

    def centroids(self, vectors: sparse.csr_array, terms: int) -> sparse.csr_array:
        """The unit vector of each neighbourhood, by its heaviest terms."""
        return unit_rows(keep_heaviest(self.members @ vectors, terms), UNSAID_NEARBY)


class Bottlenecks:
    """For any two pages, the weakest link of the strongest path between them: the level at which single link joins.

    Single link puts the pages in a row in which each cluster is a stretch. The answer is the weakest joint between two
    places in that row, and a table of minima over stretches of 1, 2, 4, ... joints gives it in constant time.
    """

    def __init__(self, size: int, rows: Ints, cols: Ints, strengths: Floats) -> None:
        stretch_of = [[page] for page in range(size)]
        joints_of: list[list[float]] = [[] for _ in range(size)]
        head = list(range(size))
        order = np.argsort(-strengths, kind="stable")
        for a, b, strength in zip(rows[order].tolist(), cols[order].tolist(), strengths[order].tolist(), strict=True):
            small, large = sorted((head[a], head[b]), key=lambda page: len(stretch_of[page]))
            if small != large:
                for page in stretch_of[small]:
                    head[page] = large
                stretch_of[large] += stretch_of[small]
                joints_of[large] += [strength, *joints_of[small]]
        heads = [page for page in range(size) if head[page] == page]
        self._place = np.argsort([page for first in heads for page in stretch_of[first]])
        joints = np.array([joint for first in heads for joint in (*joints_of[first], 0.0)])
        minima = [joints]
        while (step := 2 ** (len(minima) - 1)) < size:
            minima.append(np.minimum(minima[-1], np.roll(minima[-1], -step)))
        self._minima = np.array(minima)

    def strength(self, rows: Ints, cols: Ints) -> Floats:
        """For pairs of different pages; 0 where no path leads from one to the other."""
        first, second = self._place[rows], self._place[cols]
        start, stop = np.minimum(first, second), np.maximum(first, second)
        level = np.frexp(stop - start)[1] - 1
        weakest: Floats = np.minimum(self._minima[level, start], self._minima[level, stop - (1 << level)])
        return weakest


def _nearest(cosines: Cosines, eligible: Mask, *, exact: bool) -> sparse.csr_array:
    """Each page's cosines to its nearest eligible pages.

    The search that is not exact takes linear time. It looks up a page's heaviest terms, each among the pages where it
    weighs most.
    """
    size = len(eligible)
    if exact:
        rows, cols = np.nonzero(eligible & ~np.eye(size, dtype=bool))
    else:
        found = sum(_shortlists(vectors, eligible) for vectors in cosines.searchable)
        rows, cols = sparse.coo_array(found).coords
    starts = np.searchsorted(rows, np.arange(size + 1))
    return keep_heaviest(sparse.csr_array((cosines.between(rows, cols), cols, starts), shape=(size, size)), NEIGHBOURS)


def _shortlists(vectors: sparse.csr_array, eligible: Mask) -> sparse.csr_array:
    queries = keep_heaviest(vectors, QUERY_TERMS)
    index = keep_heaviest((sparse.diags_array(eligible.astype(float)) @ vectors).T.tocsr(), PAGES_A_TERM)
    blocks = []
    for start in range(0, queries.shape[0], _ROWS_AT_ONCE):
        block = queries[start : start + _ROWS_AT_ONCE] @ index
        own = start + np.repeat(np.arange(block.shape[0]), np.diff(block.indptr))
        block.data[block.indices == own] = 0
        blocks.append(keep_heaviest(block, SHORTLIST))
    return sparse.vstack(blocks, format="csr")
