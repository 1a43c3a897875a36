"""Groups of numbered nodes that grow by joining, and that know what keeps them apart."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from graphweps.constraints.arrays import NO_VALUE, Ints

Obstacle = tuple[int, int, str | None]
"""A node of each group, and the key under which their distinct values differ, or None for a cannot-link."""


class Partition:
    """A union-find that carries cannot-links and distinct values along, so that entailment is one look-up.

    A group is named by its root, which `find` gives. A join moves the cannot-links of the side that has fewer.
    """

    def __init__(self, size: int, distinct: Mapping[str, Ints]) -> None:
        self.parent = list(range(size))
        self._slot = list(range(size))
        """Under which number each root's cannot-links are filed."""
        self._apart: defaultdict[int, dict[int, tuple[int, int]]] = defaultdict(dict)
        self._holders: dict[str, dict[int, dict[int, int]]] = {}
        for key, codes in distinct.items():
            known = np.flatnonzero(codes != NO_VALUE)
            held = zip(known.tolist(), codes[known].tolist(), strict=True)
            self._holders[key] = {node: {code: node} for node, code in held}

    def find(self, node: int) -> int:
        """The root of a node's group."""
        parent = self.parent
        while (above := parent[node]) != node:
            parent[node] = parent[above]
            node = parent[above]
        return node

    def separate(self, a: int, b: int) -> None:
        """Record a cannot-link between two nodes of different groups."""
        slot, other = self._slot[self.find(a)], self._slot[self.find(b)]
        if other not in self._apart[slot]:
            self._apart[slot][other] = (a, b)
            self._apart[other][slot] = (b, a)

    def obstacle(self, group: int, other: int) -> Obstacle | None:
        """What forbids joining two groups, if anything does."""
        if (links := self._apart.get(self._slot[group])) and (pair := links.get(self._slot[other])):
            return *pair, None
        for key, holders in self._holders.items():
            if group in holders and other in holders:
                for code, a in holders[group].items():
                    for other_code, b in holders[other].items():
                        if code != other_code:
                            return a, b, key
        return None

    def join(self, group: int, other: int) -> None:
        """Add `other` to `group`, which stays the root. No cannot-link may separate them."""
        self.parent[other] = group
        apart, kept, emptied = self._apart, self._slot[group], self._slot[other]
        if len(apart.get(kept, ())) < len(apart.get(emptied, ())):
            kept, emptied = emptied, kept
            self._slot[group] = kept
        for third, pair in apart.pop(emptied, {}).items():
            apart[third].setdefault(kept, apart[third].pop(emptied))
            apart[kept].setdefault(third, pair)
        for holders in self._holders.values():
            moved = holders.pop(other, None)
            # Two different values already clash with every value, so a third need not be kept.
            if moved and len(holders.get(group, ())) < 2:
                holders[group] = moved | holders.get(group, {})
