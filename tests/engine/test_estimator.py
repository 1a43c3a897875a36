"""The scikit-learn estimator."""

import numpy as np
import pytest
from scipy import sparse
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import adjusted_rand_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from graphweps.engine.estimator import ConstrainedClustering

POINTS = np.array([[0.0], [0.1], [0.3], [5.0], [5.1]])


@parametrize_with_checks([ConstrainedClustering(), ConstrainedClustering(affinity="rbf")])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_without_constraints_it_equals_agglomerative_clustering():
    features = np.random.default_rng(0).normal(size=(80, 4))
    peer = AgglomerativeClustering(None, metric="cosine", linkage="average", distance_threshold=0.8)
    assert adjusted_rand_score(ConstrainedClustering(0.2).fit_predict(features), peer.fit_predict(features)) == 1


def test_contradictory_constraints_are_resolved_and_reported():
    model = ConstrainedClustering(affinity="rbf")
    model.fit(POINTS, must_link=[(0, 1, 0.9), (1, 2, 0.6)], cannot_link=np.array([[0, 2, 0.8]]))
    assert (model.labels_.tolist(), model.n_clusters_) == ([0, 0, 1, 2, 2], 3)
    assert [conflict.dropped for conflict in model.conflicts_] == [(1, 2)]


@pytest.mark.parametrize("container", [np.array, sparse.csr_matrix, sparse.coo_array])
def test_precomputed_scores(container):
    scores = container(np.array([[1, 0.9, 0], [0.9, 1, 0.8], [0, 0.8, 1]]))
    assert ConstrainedClustering(affinity="precomputed").fit_predict(scores, cannot_link=[(0, 2)]).tolist() == [0, 0, 1]


def test_constraints_pass_through_a_pipeline():
    pipeline = make_pipeline(StandardScaler(), ConstrainedClustering(affinity="rbf"))
    assert pipeline.fit_predict(POINTS, constrainedclustering__cannot_link=[(3, 4)]).tolist() == [0, 0, 0, 1, 2]


def test_a_constraint_must_name_rows():
    with pytest.raises(ValueError, match="names 5"):
        ConstrainedClustering().fit(POINTS, must_link=[(0, 5)])
