"""Groups of numbered nodes that grow by joining, and that know what keeps them apart."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np

from graphweps.engine.arrays import NO_VALUE
from graphweps.engine.rules import Rules

Holders = dict[int, dict[int, int]]
"""By group and by the code of a value, a node of the group that has the value."""


class Separation(NamedTuple):
    """Two nodes that may not share a cluster. Where neither key is set, a cannot-link joins them."""

    a: Any
    b: Any
    distinct: str | None = None
    """The key under which their values differ."""
    one_per: str | None = None
    """The key under which they have the same value, which a cluster may hold only once."""


class Partition:
    """A union-find that carries cannot-links and rules along, so that entailment is one look-up.

    A group is named by its root, which `find` gives. A join moves the cannot-links of the side that has fewer.
    """

    def __init__(self, rules: Rules) -> None:
        self.parent = list(range(rules.size))
        self._slot = list(range(rules.size))
        """Under which number each root's cannot-links are filed."""
        self._apart: defaultdict[int, dict[int, tuple[int, int]]] = defaultdict(dict)
        self._has_rules = bool(rules)
        self._distinct: dict[str, Holders] = {}
        for key, codes in rules.distinct.items():
            known = np.flatnonzero(codes != NO_VALUE)
            self._distinct[key] = _holders(known.tolist(), codes[known].tolist())
        self._one_per = {
            key: _holders(held.groups.tolist(), held.codes.tolist()) for key, held in rules.one_per.items()
        }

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

    def obstacle(self, group: int, other: int) -> Separation | None:
        """What forbids joining two groups, if anything does, with a node of the first group first."""
        if (links := self._apart.get(self._slot[group])) and (pair := links.get(self._slot[other])):
            return Separation(*pair)
        return next(iter(self.broken_rules((group,), (other,))), None) if self._has_rules else None

    def broken_rules(self, groups: Collection[int], others: Collection[int]) -> list[Separation]:
        """One pair of nodes for each key whose rule keeps some of `groups` from some of `others`."""
        found = []
        for key, holders in self._distinct.items():
            these, those = _held(holders, groups), _held(holders, others)
            pairs = ((a, b) for code, a in these.items() for other_code, b in those.items() if code != other_code)
            if pair := next(pairs, None):
                found.append(Separation(*pair, distinct=key))
        for key, holders in self._one_per.items():
            these, those = _held(holders, groups), _held(holders, others)
            if common := these.keys() & those.keys():
                found.append(Separation(these[min(common)], those[min(common)], one_per=key))
        return found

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
        if self._has_rules:
            self._join_values(group, other)

    def _join_values(self, group: int, other: int) -> None:
        for holders in self._distinct.values():
            moved = holders.pop(other, None)
            # Two different values already clash with every value, so a third need not be kept.
            if moved and len(holders.get(group, ())) < 2:
                holders[group] = moved | holders.get(group, {})
        for holders in self._one_per.values():
            fewer, more = sorted((holders.pop(other, {}), holders.get(group, {})), key=len)
            more.update(fewer)
            holders[group] = more


def _held(holders: Holders, groups: Collection[int]) -> dict[int, int]:
    held = [holders[group] for group in groups if group in holders]
    return held[0] if len(held) == 1 else {code: node for values in held for code, node in values.items()}


def _holders(nodes: list[int], codes: list[int]) -> Holders:
    holders: Holders = {}
    for node, code in zip(nodes, codes, strict=True):
        holders.setdefault(node, {})[code] = node
    return holders
