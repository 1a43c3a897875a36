"""Rules on the values of nodes. Each stands for a cannot-link between many pairs, without an edge for any."""

import json
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

import numpy as np

from graphweps.engine.arrays import NO_VALUE, Ints, Mask, count, group_codes

RULES = ("distinct", "one_per")
"""The node attributes that hold rules, each as a dict such as `{"isbn": 7}`.

Under a key of `distinct`, nodes with different values never share a cluster. Under a key of `one_per`, nodes with the
same value never do.
"""


def rule_values(data: Mapping[str, Any], rule: str) -> dict[str, Any]:
    """A node's values under a rule, without the missing ones and empty text. GraphML gives the dict as JSON."""
    values = json.loads(given) if isinstance(given := data.get(rule, {}), str) else given
    return {key: value for key, value in values.items() if not is_missing(value) and value != ""}


def is_missing(value: object) -> bool:
    """Whether a value is None, NaN, or one of pandas' marks for a missing value."""
    try:
        return value is None or (isinstance(value, Hashable) and bool(value != value))
    except TypeError:  # `pandas.NA` is neither equal nor unequal to itself.
        return True


class Holdings(NamedTuple):
    """Which groups hold which values, as pairs in order of group and then of code. A group may hold many."""

    groups: Ints
    codes: Ints

    @classmethod
    def of(cls, groups: Ints, codes: Ints) -> Self:
        """From pairs in any order, which may repeat."""
        width = max(count(codes), 1)
        return cls(*np.divmod(np.unique(groups * width + codes), width))

    def shared(self, size: int, first: Ints, second: Ints) -> Mask:
        """Whether the two groups of each pair hold a common value. Only the side that has fewer is gone through."""
        held, width = np.bincount(self.groups, minlength=size), count(self.codes)
        fewer = np.where(held[first] <= held[second], first, second)
        pair = np.repeat(np.arange(len(first)), held[fewer])
        nth = np.arange(len(pair)) - (np.cumsum(held[fewer]) - held[fewer])[pair]
        wanted = (first + second - fewer)[pair] * width + self.codes[(np.cumsum(held) - held)[fewer[pair]] + nth]
        keys = self.groups * width + self.codes
        shared = np.zeros(len(first), dtype=bool)
        shared[pair[keys.take(keys.searchsorted(wanted), mode="clip") == wanted]] = True
        return shared


@dataclass(frozen=True, eq=False)
class Rules:
    """The values of numbered groups of nodes, as codes. Equal values have equal codes."""

    size: int
    distinct: dict[str, Ints] = field(default_factory=dict)
    one_per: dict[str, Holdings] = field(default_factory=dict)

    @classmethod
    def of(cls, size: int, node_data: Mapping[int, Mapping[str, Any]]) -> Self:
        """From the attributes of numbered nodes."""
        distinct, sources = (_codes(size, node_data, rule) for rule in RULES)
        one_per = {key: Holdings(np.flatnonzero(c != NO_VALUE), c[c != NO_VALUE]) for key, c in sources.items()}
        return cls(size, distinct, one_per)

    def __bool__(self) -> bool:
        return bool(self.distinct or self.one_per)

    def merged(self, labels: Ints) -> Self:
        """The values after groups with equal labels have become one."""
        distinct = {}
        for key, codes in self.distinct.items():
            shared, mixed = group_codes(labels, codes)
            # A group in which a hard must-link mixed values differs from every value, as a new code does.
            shared[mixed] = count(codes) + np.arange(mixed.sum())
            distinct[key] = shared
        one_per = {key: Holdings.of(labels[held.groups], held.codes) for key, held in self.one_per.items()}
        return type(self)(count(labels), distinct, one_per)

    def within(self, chosen: Mask) -> Self:
        """The values of the chosen groups, numbered anew."""
        one_per = {}
        for key, (groups, codes) in self.one_per.items():
            one_per[key] = Holdings((np.cumsum(chosen) - 1)[groups[chosen[groups]]], codes[chosen[groups]])
        distinct = {key: codes[chosen] for key, codes in self.distinct.items()}
        return type(self)(int(np.count_nonzero(chosen)), distinct, one_per)

    def broken_by(self, labels: Ints) -> Mask:
        """For each label, whether its groups would break a rule by becoming one."""
        broken = np.zeros(count(labels), dtype=bool)
        for codes in self.distinct.values():
            broken |= group_codes(labels, codes)[1]
        for groups, codes in self.one_per.values():
            unrepeated = Holdings.of(labels[groups], codes).groups
            broken |= np.bincount(labels[groups], minlength=len(broken)) > np.bincount(
                unrepeated, minlength=len(broken)
            )
        return broken

    def forbid(self, first: Ints, second: Ints) -> Mask:
        """Whether a rule keeps the two groups of each pair apart."""
        forbidden = np.zeros(len(first), dtype=bool)
        for codes in self.distinct.values():
            forbidden |= _differ(codes[first], codes[second])
        for held in self.one_per.values():
            forbidden |= held.shared(self.size, first, second)
        return forbidden

    def forbid_joining(self, groups: Ints, clusters: Ints, labels: Ints) -> Mask:
        """Whether a rule keeps each group out of a cluster, which is all groups with that label."""
        distinct = {key: np.tile(codes, 2) for key, codes in self.distinct.items()}
        one_per = {
            key: Holdings(np.append(held.groups, held.groups + self.size), np.tile(held.codes, 2))
            for key, held in self.one_per.items()
        }
        # The groups twice over: once as they are, and once merged into their clusters.
        both = type(self)(2 * self.size, distinct, one_per).merged(np.append(np.arange(self.size), labels + self.size))
        return both.forbid(groups, clusters + self.size)

    def matrix(self) -> Mask:
        """`forbid` for all pairs, as a square matrix. The diagonal means nothing."""
        forbidden = np.zeros((self.size, self.size), dtype=bool)
        for codes in self.distinct.values():
            forbidden |= _differ(codes[:, None], codes)
        for groups, codes in self.one_per.values():
            order = np.argsort(codes)
            for holders in np.split(groups[order], np.flatnonzero(np.diff(codes[order])) + 1):
                forbidden[np.ix_(holders, holders)] = True
        return forbidden

    def add_nothing(self, joining: Ints, joined: Ints) -> Mask:
        """Whether each group could join the other without ruling out any further merge for it."""
        harmless = np.ones(len(joining), dtype=bool)
        for codes in self.distinct.values():
            harmless &= (codes[joining] == NO_VALUE) | (codes[joining] == codes[joined])
        for held in self.one_per.values():
            harmless &= np.bincount(held.groups, minlength=self.size)[joining] == 0
        return harmless


def _codes(size: int, node_data: Mapping[int, Mapping[str, Any]], rule: str) -> dict[str, Ints]:
    codes: dict[str, Ints] = {}
    known: dict[object, int] = {}
    for node, data in node_data.items():
        for key, value in rule_values(data, rule).items() if rule in data else ():
            if key not in codes:
                codes[key] = np.full(size, NO_VALUE)
            codes[key][node] = known.setdefault(value, len(known))
    return codes


def _differ(codes: Ints, others: Ints) -> Mask:
    different: Mask = (codes != others) & (codes != NO_VALUE) & (others != NO_VALUE)
    return different
