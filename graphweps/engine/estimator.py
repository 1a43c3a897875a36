"""The engine as a scikit-learn estimator. Importing this module imports scikit-learn."""

from typing import Any, Literal, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.metrics.pairwise import cosine_similarity, rbf_kernel
from sklearn.utils.validation import validate_data

from graphweps.engine.clustering import Scale, Similarities, cluster
from graphweps.errors import SettingsError
from graphweps.settings import Addition, Linkage, MissingPairs, Resolution


class ConstrainedClustering(ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """Agglomerative clustering under must-links and cannot-links that may be uncertain and contradict each other.

    Args:
        threshold: The least linkage value at which two clusters merge.
        affinity: The similarity of two rows of `X`: their `"cosine"`, or `"rbf"` for `exp(-gamma * distance²)`.
            With `"precomputed"`, `X` is a square matrix of scores from 0 to 1, dense or sparse.
        gamma: For `"rbf"`. By default 1 / the number of features.
        linkage: By default average link on features, and single link on precomputed scores.
        missing_pairs, constraint_threshold, resolution, addition: As for `graphweps.cluster`.

    Attributes:
        labels_: The cluster of each sample, numbered in order of their first samples.
        n_clusters_: The number of clusters.
        merges_, conflicts_: As in `graphweps.Clustering`, with row numbers as nodes.

    >>> X = [[1.0, 0.0], [0.9, 0.1], [0.8, 0.3], [0.0, 1.0]]
    >>> ConstrainedClustering(threshold=0.9).fit_predict(X, cannot_link=[(0, 2)]).tolist()
    [0, 0, 1, 2]
    """

    def __init__(
        self,
        threshold: float = 0.5,
        *,
        affinity: Literal["cosine", "rbf", "precomputed"] = "cosine",
        gamma: float | None = None,
        linkage: Linkage | None = None,
        missing_pairs: MissingPairs = "ignore",
        constraint_threshold: float = 0.5,
        resolution: Resolution = "raising-threshold",
        addition: Addition = "multiplication",
    ) -> None:
        self.threshold = threshold
        self.affinity = affinity
        self.gamma = gamma
        self.linkage = linkage
        self.missing_pairs = missing_pairs
        self.constraint_threshold = constraint_threshold
        self.resolution = resolution
        self.addition = addition

    def fit(self, X: Any, y: object = None, *, must_link: Any = None, cannot_link: Any = None) -> Self:
        """Cluster the rows of `X`. Constraints are rows `(i, j)` or `(i, j, strength)` of row numbers."""
        found = cluster(
            self._similarity(X),
            must_link=must_link,
            cannot_link=cannot_link,
            threshold=self.threshold,
            linkage=self.linkage,
            missing_pairs=self.missing_pairs,
            constraint_threshold=self.constraint_threshold,
            resolution=self.resolution,
            addition=self.addition,
        )
        self.labels_ = found.labels
        self.n_clusters_ = len(found.clusters)
        self.merges_, self.conflicts_ = found.merges, found.conflicts
        return self

    def _similarity(self, X: Any) -> Any:
        if self.affinity == "precomputed":
            return validate_data(self, X, accept_sparse=("csr", "csc", "coo"), ensure_all_finite="allow-nan")
        if self.affinity not in ("cosine", "rbf"):
            raise SettingsError(f"affinity is {self.affinity!r}. Choose from cosine, rbf, precomputed.")
        X = validate_data(self, X, accept_sparse="csr", dtype=np.float64)
        # The rbf kernel is a cosine too, between points of its feature space. Negative cosines keep their sign.
        matrix = cosine_similarity(X) if self.affinity == "cosine" else rbf_kernel(X, gamma=self.gamma)
        return Similarities(range(len(matrix)), Scale.COSINE, matrix[~np.tri(len(matrix), dtype=bool)])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.input_tags.pairwise = tags.input_tags.allow_nan = self.affinity == "precomputed"
        return tags
