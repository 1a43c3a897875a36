"""Random walks among the nearest pages. Walks from the pages of one person end on the same pages.

A bottleneck path needs one chance link to cross from a person to a stranger. A walk seldom takes a link that is the
only one.
"""

from functools import cached_property

import numpy as np
from scipy import sparse

from graphweps.engine.arrays import Floats, Ints, Mask
from graphweps.similarity.learned.constants import SKETCH_COLUMNS, WALK_STEPS

_PAIRS_AT_ONCE = 2_000
_UNSEEN_PAGES = 3
"""Added to the number of pages, so that two pages alone do not make a prominent person."""


class Walks:
    """Where a walk from each page ends. `members` has the weight of each page in each page's neighbourhood.

    A walk enters only `ordinary` pages. Walks that are not `exact` are projected on random directions, which keeps
    their cosines to within about 0.06 and takes linear time.
    """

    def __init__(self, members: sparse.csr_array, ordinary: Mask, *, exact: bool) -> None:
        size = len(ordinary)
        links = members.maximum(members.T).tocoo()
        start, end = links.coords
        weights = links.data * (ordinary[end] | (start == end))
        steps = sparse.csr_array((weights / np.bincount(start, weights)[start], (start, end)), shape=(size, size))
        if exact or size <= SKETCH_COLUMNS:
            ends = np.eye(size)
        else:  # Unlike a Generator's, this stream is the same in every numpy.
            ends = np.random.RandomState(0).randint(2, size=(size, SKETCH_COLUMNS), dtype=np.int8) * 2.0 - 1
        for _ in range(WALK_STEPS):
            ends = steps @ ends
        ends /= np.sqrt(np.einsum("ij,ij->i", ends, ends))[:, None]
        self._ends, self._ordinary = ends, ordinary

    @cached_property
    def reach(self) -> Floats:
        """For each page, its mean overlap with the others: about the share of the pages that are in its region."""
        overlaps = self._ends @ (self._ordinary @ self._ends) - self._ordinary
        shares: Floats = (overlaps / (self._ordinary.sum() + _UNSEEN_PAGES)).clip(0).round(9)
        return shares

    def overlap(self, rows: Ints, cols: Ints) -> Floats:
        """The cosine of where the walks from two pages end."""
        ends = self._ends
        if 20 * len(rows) >= len(ends) ** 2:
            cosines = (ends @ ends.T)[rows, cols]
        else:
            parts = (slice(at, at + _PAIRS_AT_ONCE) for at in range(0, len(rows), _PAIRS_AT_ONCE))
            cosines = np.concatenate([[], *(np.einsum("ij,ij->i", ends[rows[p]], ends[cols[p]]) for p in parts)])
        overlaps: Floats = cosines.clip(0, 1).round(9)
        return overlaps
