"""The fit to merges, on made-up numbers."""

import numpy as np
import pytest
from scipy.cluster.hierarchy import cut_tree, linkage

from graphweps.evaluation.clusters import score
from graphweps.training.weights import gains


def grouping(labels):
    return {int(label): set(map(str, np.flatnonzero(labels == label))) for label in set(labels)}


@pytest.mark.parametrize("seed", range(5))
def test_the_gain_of_a_merge_is_the_change_in_the_scorers_f(seed):
    random = np.random.default_rng(seed)
    people = np.unique(random.integers(0, 5, 20), return_inverse=True)[1]
    tree = linkage(random.random(190), "average")
    scores = [score(grouping(labels), grouping(people)).f for labels in cut_tree(tree).T]
    assert gains(tree, people) == pytest.approx(np.diff(scores))
