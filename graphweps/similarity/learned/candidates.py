"""The pairs worth comparing when there are too many pages to compare all."""

import numpy as np
from scipy import sparse

from graphweps.engine.arrays import Ints, pair_keys
from graphweps.similarity.learned.constants import AT_RANDOM, NEXT_WITH_VALUE


def candidate_pairs(neighbours: sparse.csr_array, shared_values: sparse.csr_array) -> tuple[Ints, Ints]:
    """Each page with its nearest pages, with the next few that share each of its values, and with some at random.

    Near pairs alone would mislead average link. It would see only the best pairs across two people, and none across
    two topics of one person. Between large clusters the random pairs outnumber them, and are a fair sample.
    """
    size = neighbours.shape[0]
    keys = [pair_keys(size, *neighbours.tocoo().coords)]
    values, pages = shared_values.T.tocsr().tocoo().coords
    for step in range(1, NEXT_WITH_VALUE + 1):
        same = values[step:] == values[:-step]
        keys.append(pair_keys(size, pages[step:][same], pages[:-step][same]))
    order = np.random.RandomState(0).permutation(size)  # Unlike a Generator's, its stream is the same in every numpy.
    keys += [pair_keys(size, order, np.roll(order, step)) for step in range(1, AT_RANDOM + 1)]
    rows, cols = np.divmod(np.unique(np.concatenate(keys)), size)
    return rows[rows != cols], cols[rows != cols]
