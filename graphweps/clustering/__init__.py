"""Constrained clustering of any nodes. With `graphweps.constraints` this is the engine."""

from graphweps.clustering.engine import cluster, cluster_by
from graphweps.clustering.merging import Clustering, Merge
from graphweps.clustering.similarities import Scale, Similarities

__all__ = ["Clustering", "Merge", "Scale", "Similarities", "cluster", "cluster_by"]
