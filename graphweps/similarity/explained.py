"""Which pairs keep the parts of their score. Keeping them for all pairs would take quadratic space."""

from collections.abc import Iterable

import numpy as np
from scipy import sparse

from graphweps.engine.clustering import Similarities
from graphweps.similarity.scorer import Pair

_NEAREST = 3


def explained_pairs(similarities: Similarities, merged: Iterable[Pair]) -> list[Pair]:
    """The pairs that explanations rest on, in node order: those in `merged`, and each page with its nearest pages."""
    nodes, index = similarities.nodes, similarities.index
    pairs = {(index[a], index[b]) for a, b in merged}
    rows, cols, values = similarities.edges()
    distances = sparse.csr_array((2 - values.astype(float), (rows, cols)), shape=(len(nodes), len(nodes)))
    both_ways = distances + distances.T
    for node in range(len(nodes)):
        row = slice(*both_ways.indptr[node : node + 2])
        nearest = both_ways.indices[row][np.argsort(both_ways.data[row], kind="stable")[:_NEAREST]]
        pairs.update((node, other) for other in nearest.tolist())
    return [(nodes[a], nodes[b]) for a, b in sorted({(min(pair), max(pair)) for pair in pairs})]
