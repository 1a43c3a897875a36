"""Extended BCubed for many partitions of the same pages at once, as a search over thresholds needs it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from graphweps.evaluation.clusters import Grouping
from graphweps.training.tuning import leave_one_out

Table = NDArray[np.float64]


def best_candidate(scores: Table, mislabelled: Sequence[bool]) -> int:
    """From names x candidates x (P, R, F), the candidate with the best F on the names whose gold is sound."""
    return int(scores[np.logical_not(mislabelled), :, 2].mean(axis=0).argmax())


def cross_validate(scores: Table, mislabelled: Sequence[bool]) -> Table:
    """Each name's scores at the candidate that is best on the other names whose gold is sound."""
    sound = np.logical_not(mislabelled)
    held_out = scores[:, best_candidate(scores, mislabelled)].copy()
    held_out[sound] = leave_one_out(scores[sound])
    return held_out


class PartitionScorer:
    """Gives what `score` gives, for answers in which no page is in two clusters.

    >>> PartitionScorer("abc", {"x": "ab", "y": "c"})(np.array([[0, 0, 1], [0, 1, 2]])).round(2)
    array([[1.  , 1.  , 1.  ],
           [1.  , 0.67, 0.8 ]])
    """

    def __init__(self, pages: Sequence[str], gold: Grouping) -> None:
        labelled = sorted(set().union(*gold.values()))
        position = {page: number for number, page in enumerate(pages)}
        self._columns = np.array([position.get(page, len(pages)) for page in labelled])
        member = np.array([[page in person for person in gold.values()] for page in labelled], dtype=float)
        shared = member @ member.T
        self._pairs = np.nonzero(shared)
        self._recall_share = 1 / (shared[self._pairs] * np.count_nonzero(shared, axis=1)[self._pairs[0]])

    def __call__(self, labels: NDArray[np.intp]) -> Table:
        """Precision, recall and F for each row of labels, which are below the number of pages."""
        runs, size = labels.shape
        with_left_out = np.column_stack([labels, np.full(runs, size)])
        clusters = (with_left_out[:, self._columns] + np.arange(runs)[:, None] * (size + 1)).T.copy()
        precision_share = 1 / np.bincount(clusters.ravel())[clusters]
        first, second = self._pairs
        right = clusters[first] == clusters[second]
        right_by_page = np.add.reduceat(right, np.flatnonzero(np.diff(first, prepend=-1)), dtype=np.intp)
        precision = (right_by_page * precision_share).mean(axis=0)
        recall = self._recall_share @ right / len(clusters)
        return np.column_stack([precision, recall, 2 * precision * recall / (precision + recall)])
