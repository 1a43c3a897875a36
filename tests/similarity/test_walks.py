"""Random walks against their definition, on made-up graphs."""

import numpy as np
import pytest
from scipy import sparse

from graphweps.similarity.learned.constants import WALK_STEPS
from graphweps.similarity.learned.walks import Walks


def neighbourhoods(size, groups, seed):
    """Each page has five neighbours in its own group."""
    random = np.random.default_rng(seed)
    rows = np.repeat(np.arange(size), 5)
    cols = (rows + groups * random.integers(1, size // groups, len(rows))) % size
    return sparse.csr_array((random.random(len(rows)), (rows, cols)), shape=(size, size)) + sparse.eye_array(size)


@pytest.mark.parametrize("seed", range(3))
def test_overlap_and_reach_are_those_of_the_matrix_power(seed):
    members = neighbourhoods(60, 4, seed)
    links = np.maximum(members.toarray(), members.toarray().T)
    ends = np.linalg.matrix_power(links / links.sum(axis=1, keepdims=True), WALK_STEPS)
    ends /= np.linalg.norm(ends, axis=1, keepdims=True)
    cosines = ends @ ends.T
    walks = Walks(members, np.ones(60, dtype=bool), exact=True)
    rows, cols = np.triu_indices(60, 1)
    assert walks.overlap(rows, cols) == pytest.approx(cosines[rows, cols], abs=1e-8)
    assert walks.overlap(rows[:9], cols[:9]) == pytest.approx(cosines[rows[:9], cols[:9]], abs=1e-8)
    assert walks.reach == pytest.approx((cosines.sum(axis=1) - 1) / 63, abs=1e-8)


def test_the_projection_for_large_names_is_close():
    members, ordinary = neighbourhoods(600, 30, 0), np.ones(600, dtype=bool)
    pairs = np.triu_indices(600, 1)
    exact, projected = (Walks(members, ordinary, exact=exact).overlap(*pairs) for exact in (True, False))
    assert 0 < np.abs(exact - projected).mean() < 0.04


def test_no_walk_passes_through_a_page_about_both():
    members = sparse.csr_array([[1.0, 0, 0], [0, 1, 0], [1, 1, 1]])
    pair = np.array([0]), np.array([1])
    assert Walks(members, np.array([True, True, True]), exact=True).overlap(*pair) > 0.9
    assert Walks(members, np.array([True, True, False]), exact=True).overlap(*pair) == 0
