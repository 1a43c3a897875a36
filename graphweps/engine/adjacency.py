"""The edges of a networkx graph as arrays, gathered without a loop in Python."""

from collections.abc import Hashable, Mapping
from itertools import chain, compress
from typing import Any

import networkx as nx
import numpy as np

from graphweps.engine.arrays import Ints


def edge_arrays(graph: nx.Graph, index: Mapping[Hashable, int]) -> tuple[Ints, Ints, list[dict[str, Any]]]:
    """The position in `index` of both ends of each edge, and its attributes, in the order of `graph.edges`."""
    if graph.is_multigraph() or graph.is_directed():
        edges = list(graph.edges(data=True))
        rows, cols = np.array([(index[a], index[b]) for a, b, _ in edges], dtype=np.intp).reshape(-1, 2).T
        return rows, cols, [data for _, _, data in edges]
    adjacency = dict(graph.adjacency())
    positions = np.fromiter(map(index.__getitem__, adjacency), np.intp, len(adjacency))
    rows = positions.repeat(np.fromiter(map(len, adjacency.values()), np.intp, len(adjacency)))
    cols = np.fromiter(map(index.__getitem__, chain.from_iterable(adjacency.values())), np.intp, len(rows))
    turn = np.empty(len(index), dtype=np.intp)
    turn[positions] = np.arange(len(positions))
    once = turn[rows] <= turn[cols]
    attributes = chain.from_iterable(neighbours.values() for neighbours in adjacency.values())
    return rows[once], cols[once], list(compress(attributes, once.tobytes()))
