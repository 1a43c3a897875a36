"""Constrained clustering of any nodes. With `graphweps.engine.constraints` this is the engine."""

from graphweps.engine.clustering.calls import cluster, cluster_by
from graphweps.engine.clustering.merging import Clustering, Merge
from graphweps.engine.clustering.similarities import Scale, Similarities

__all__ = ["Clustering", "Merge", "Scale", "Similarities", "cluster", "cluster_by"]
