"""What merging starts from: groups of nodes, and the constraints that keep groups apart."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from graphweps.engine.arrays import Ints, Mask, count, pair_keys
from graphweps.engine.partition import Partition
from graphweps.engine.rules import Rules

Step = tuple[int, int, float]
"""A merge: the position of a node from each side, and the linkage value."""


@dataclass(frozen=True, eq=False)
class Groups:
    """Groups numbered from 0, with the cannot-links between them and the values of each under the rules."""

    size: int
    cannot_links: tuple[Ints, Ints]
    rules: Rules

    def merged(self, labels: Ints) -> Self:
        """The groups that result when those with equal labels become one."""
        size, (first, second) = count(labels), (labels[ends] for ends in self.cannot_links)
        keys = pair_keys(size, first, second)
        unrepeated = np.flatnonzero(_look_up(keys, keys) <= np.arange(len(keys)))
        return type(self)(size, (first[unrepeated], second[unrepeated]), self.rules.merged(labels))

    def disputed(self, reach: Ints) -> Mask:
        """The groups that could not become one with all others of the same label in `reach`."""
        disputed = self.rules.broken_by(reach)
        first, second = (reach[ends] for ends in self.cannot_links)
        disputed[first[first == second]] = True
        return disputed[reach]

    def within(self, chosen: Mask, reach: Ints) -> Self:
        """The chosen groups, numbered anew, with only the cannot-links whose ends have the same label in `reach`."""
        (first, second), position = self.cannot_links, np.cumsum(chosen) - 1
        inside = np.flatnonzero(reach[first] == reach[second])
        cannot_links = position[first[inside]], position[second[inside]]
        return type(self)(int(chosen.sum()), cannot_links, self.rules.within(chosen))

    def rules_out(self, first: Ints, second: Ints) -> Mask:
        """Marks most of these pairs of groups that may not merge, and none that may."""
        forbidden: Mask = _look_up(pair_keys(self.size, *self.cannot_links), pair_keys(self.size, first, second)) >= 0
        return forbidden | self.rules.forbid(first, second)

    def forbidden(self) -> Mask:
        """A square matrix that marks the pairs of groups which may not merge."""
        forbidden = np.eye(self.size, dtype=bool) | self.rules.matrix()
        forbidden[self.cannot_links] = forbidden.T[self.cannot_links] = True
        return forbidden

    def partition(self) -> Partition:
        """The groups as a union-find, ready to be joined one pair at a time."""
        partition = Partition(self.rules)
        for a, b in zip(*(ends.tolist() for ends in self.cannot_links), strict=True):
            partition.separate(a, b)
        return partition


def _look_up(keys: Ints, wanted: Ints) -> Ints:
    """The position of each wanted key among `keys`, or -1, from a hash table that forgets keys when they collide.

    Both uses only prune work that is done exactly later, and this is several times faster than sorting.
    """
    if not len(keys):
        return np.full(len(wanted), -1)
    table = np.zeros(4 * len(keys) + 1, dtype=np.int32)
    table[keys % len(table)] = np.arange(len(keys))
    positions = table[wanted % len(table)]
    return np.where(keys.take(positions) == wanted, positions, -1)
