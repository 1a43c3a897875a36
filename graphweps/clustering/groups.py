"""What merging starts from: groups of nodes, and the constraints that keep groups apart."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from graphweps.constraints.arrays import NO_VALUE, Ints, Mask, count, group_codes
from graphweps.constraints.partition import Partition

Step = tuple[int, int, float]
"""A merge: the position of a node from each side, and the linkage value."""


@dataclass(frozen=True, eq=False)
class Groups:
    """Groups numbered from 0, with the cannot-links between them and the distinct values of each."""

    size: int
    cannot_links: tuple[Ints, Ints]
    distinct: dict[str, Ints]

    def merged(self, labels: Ints) -> Self:
        """The groups that result when those with equal labels become one."""
        distinct = {}
        for key, codes in self.distinct.items():
            shared, mixed = group_codes(labels, codes)
            # A group in which a hard must-link mixed values differs from every value, as a new code does.
            shared[mixed] = codes.max() + 1 + np.arange(mixed.sum())
            distinct[key] = shared
        first, second = self.cannot_links
        return type(self)(count(labels), (labels[first], labels[second]), distinct)

    def forbidden(self) -> Mask:
        """A square matrix that marks the pairs of groups which may not merge."""
        forbidden = np.eye(self.size, dtype=bool)
        forbidden[self.cannot_links] = forbidden.T[self.cannot_links] = True
        for codes in self.distinct.values():
            forbidden |= differ(codes[:, None], codes)
        return forbidden

    def partition(self) -> Partition:
        """The groups as a union-find, ready to be joined one pair at a time."""
        partition = Partition(self.size, self.distinct)
        for a, b in zip(*(ends.tolist() for ends in self.cannot_links), strict=True):
            partition.separate(a, b)
        return partition


def differ(codes: Ints, others: Ints) -> Mask:
    """Where both sides have a distinct value, and not the same."""
    different: Mask = (codes != others) & (codes != NO_VALUE) & (others != NO_VALUE)
    return different
