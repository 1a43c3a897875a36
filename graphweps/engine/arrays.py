"""Graph operations on numbered nodes, with edges as two arrays of ends."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]

NO_VALUE = -1
"""The code of a node that has no distinct value under a key."""


def components(size: int, rows: Ints, cols: Ints) -> Ints:
    """Each node's connected component, numbered in order of their first nodes."""
    parent: Ints = np.arange(size)
    while len(rows):
        np.minimum.at(parent, np.maximum(rows, cols), np.minimum(rows, cols))
        parent = roots(parent)
        rows, cols = parent[rows], parent[cols]
        crossing = np.flatnonzero(rows != cols)
        rows, cols = rows[crossing], cols[crossing]
    return numbered(parent)


def roots(parent: Ints) -> Ints:
    """The root of each node of a forest, in which a root is its own parent."""
    while not np.array_equal(parent, grandparent := parent[parent]):
        parent = grandparent
    return parent


def numbered(root: Ints) -> Ints:
    """Labels from 0 up, in order of the roots."""
    labels: Ints = (np.cumsum(root == np.arange(len(root))) - 1)[root]
    return labels


def count(labels: Ints) -> int:
    """How many groups there are, given labels from 0 up."""
    return int(labels.max(initial=-1)) + 1


def pair_keys(size: int, rows: Ints, cols: Ints) -> Ints:
    """One number for each unordered pair. The numbers sort in node order."""
    keys: Ints = np.minimum(rows, cols, dtype=np.int64)
    keys *= size
    keys += np.maximum(rows, cols)
    return keys


def sort_with_order(keys: Ints) -> tuple[Ints, Ints]:
    """Keys from 0 up in rising order, and where each came from. Equal keys keep their order."""
    bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        order = np.argsort(keys, kind="stable")
        return keys[order], order
    # Sorting plain numbers is several times faster than argsort, so each key carries its position in its low bits.
    packed = keys << bits
    packed |= np.arange(len(keys))
    packed.sort()
    return packed >> bits, packed & ((1 << bits) - 1)


def group_codes(labels: Ints, codes: Ints) -> tuple[Ints, Mask]:
    """One of the distinct values in each group, and whether the group holds others too."""
    known = np.flatnonzero(codes != NO_VALUE)
    groups, values = labels[known], codes[known]
    shared = np.full(count(labels), NO_VALUE)
    shared[groups] = values
    mixed = np.zeros(len(shared), dtype=bool)
    mixed[groups[shared[groups] != values]] = True
    return shared, mixed
