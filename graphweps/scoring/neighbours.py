"""Each page's nearest pages, and the chains that lead from one page to another through them."""

from itertools import pairwise

import numpy as np
from scipy import sparse

from graphweps.constraints.arrays import Floats, Ints, Mask
from graphweps.scoring.vectors import Likeness, heaviest

NEIGHBOURS = 7
_SHORTLIST = 30
_QUERY_TERMS, _PAGES_A_TERM = 50, 200
_ROWS_AT_ONCE = 500


def nearest(likeness: Likeness, eligible: Mask, *, exact: bool) -> sparse.csr_array:
    """A row for each page, with its likeness to the nearest eligible pages, from a shortlist by plain cosine.

    The search that is not exact takes linear time. It looks up a page's heaviest terms, each among the pages where it
    weighs most.
    """
    queries = likeness.vectors
    index = (sparse.diags_array(eligible.astype(float)) @ queries).T.tocsr()
    if not exact:
        queries, index = keep_heaviest(queries, _QUERY_TERMS), keep_heaviest(index, _PAGES_A_TERM)
    found = _best_products(queries, index, _SHORTLIST)
    found.data = likeness.between(*found.tocoo().coords)
    return keep_heaviest(found, NEIGHBOURS)


def keep_heaviest(matrix: sparse.csr_array, count: int) -> sparse.csr_array:
    """A copy with no more than `count` entries in a row."""
    matrix = matrix.sorted_indices()
    kept = np.ones(matrix.nnz, dtype=bool)
    for start, stop in pairwise(matrix.indptr.tolist()):
        if stop - start > count:
            kept[start:stop] = False
            kept[start + heaviest(matrix.data[start:stop], count)] = True
    matrix.data *= kept
    matrix.eliminate_zeros()
    return matrix


class Chains:
    """For any two pages, the weakest link of the strongest chain between them: the level at which single link joins.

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
        """For pairs of different pages; 0 where no chain leads from one to the other."""
        first, second = self._place[rows], self._place[cols]
        start, stop = np.minimum(first, second), np.maximum(first, second)
        level = np.frexp(stop - start)[1] - 1
        weakest: Floats = np.minimum(self._minima[level, start], self._minima[level, stop - (1 << level)])
        return weakest


def _best_products(queries: sparse.csr_array, index: sparse.csr_array, count: int) -> sparse.csr_array:
    blocks = []
    for start in range(0, queries.shape[0], _ROWS_AT_ONCE):
        block = queries[start : start + _ROWS_AT_ONCE] @ index
        own = start + np.repeat(np.arange(block.shape[0]), np.diff(block.indptr))
        block.data[block.indices == own] = 0
        blocks.append(keep_heaviest(block, count))
    return sparse.vstack(blocks, format="csr")
