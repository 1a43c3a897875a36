"""Extended BCubed and purity of a grouping, by the rules of the WePS campaigns, and comparisons over names."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from graphweps.errors import InputError, warn
from graphweps.text.escaping import listed
from graphweps.text.names.spellings import Spellings

Grouping = Mapping[Any, Collection[str]]
"""The page ids of each person. A page may belong to several."""

_RESAMPLES = 10_000


class Scores(NamedTuple):
    """The measures of one name. `precision`, `recall` and `f` are extended BCubed."""

    precision: float
    recall: float
    f: float
    purity: float
    inverse_purity: float


class Interval(NamedTuple):
    """A mean over names with its 95% bootstrap interval."""

    mean: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.mean:.3f} [{self.low:.3f}, {self.high:.3f}]"


@dataclass(frozen=True)
class Evaluation:
    """The means over names, and the scores of each name. F is the mean of each name's F."""

    precision: float
    recall: float
    f: float
    purity: float
    inverse_purity: float
    names: dict[str, Scores]
    baselines: dict[str, Scores]
    """The means of `all_in_one` and `one_in_one` over the same names."""


@dataclass(frozen=True)
class Comparison:
    """One result's F minus another's: by name, and their mean with its paired bootstrap interval."""

    differences: dict[str, float]
    interval: Interval


def f_measure(precision: float, recall: float, alpha: float = 0.5) -> float:
    """The weighted harmonic mean. An `alpha` of 1 is precision alone, and 0 is recall alone.

    >>> f_measure(1.0, 0.25)
    0.4
    """
    if not 0 <= alpha <= 1:
        raise InputError(f"alpha is {alpha}. It must lie between 0 and 1.")
    if alpha in (0, 1):
        return precision if alpha else recall
    return 1 / (alpha / precision + (1 - alpha) / recall) if precision and recall else 0.0


def score(answer: Grouping, gold: Grouping, alpha: float = 0.5) -> Scores:
    """Score one name. Pages that the gold lacks are ignored; those that the answer lacks form one extra cluster.

    >>> score({"p1": {"a", "b"}, "p2": {"c", "d", "unlabelled"}}, {"x": {"a", "b", "c", "d"}})
    Scores(precision=1.0, recall=0.5, f=0.6666666666666666, purity=1.0, inverse_purity=0.5)
    """
    people = [set(pages) for pages in gold.values() if pages]
    labelled = set().union(*people)
    if not labelled:
        raise InputError("The gold labels no page, so there is nothing to score.")
    clusters = [labelled.intersection(pages) for pages in answer.values()]
    clusters = [pages for pages in (*clusters, labelled.difference(*clusters)) if pages]
    precision, purity = _precision_and_purity(clusters, people)
    recall, inverse_purity = _precision_and_purity(people, clusters)
    return Scores(precision, recall, f_measure(precision, recall, alpha), purity, inverse_purity)


def evaluate(answers: Mapping[str, Grouping], gold: Mapping[str, Grouping], alpha: float = 0.5) -> Evaluation:
    """Score every name that both have, however each spells it. Names on one side only are left out with a warning."""
    golds = match_gold(answers, gold, "the result")
    for name, people in golds.items():
        found, known = (set[str]().union(*side.values()) for side in (answers[name], people))
        if found and found.isdisjoint(known):
            ids = f"Ids look like {min(found)!r} in the result and {min(known)!r} in the gold."
            warn(f"{name or 'The result'}: the gold labels none of its pages, so the score says nothing. {ids}")
    scores = {name: score(answers[name], people, alpha) for name, people in golds.items()}
    baselines = {
        baseline.__name__: _mean(score(baseline(people), people, alpha) for people in golds.values())
        for baseline in (all_in_one, one_in_one)
    }
    return Evaluation(*_mean(scores.values()), scores, baselines)


def compare(a: Evaluation, b: Evaluation) -> Comparison:
    """By how much `a` is ahead of `b` in F, on the names that both scored."""
    matches = match_names(a.names, b.names, ("the result", "the other result"))
    differences = {name: a.names[name].f - b.names[match].f for name, match in matches.items()}
    return Comparison(differences, bootstrap(differences.values()))


def bootstrap(values: Iterable[float]) -> Interval:
    """The mean of one value a name, with the percentile interval from resampling names. Same values, same interval."""
    sample = np.sort(np.fromiter(values, float))
    random = np.random.default_rng(0)
    means = [random.choice(sample, (_RESAMPLES // 100, len(sample))).mean(axis=1) for _ in range(100)]
    low, high = np.quantile(means, [0.025, 0.975])
    return Interval(float(sample.mean()), float(low), float(high))


def all_in_one(gold: Grouping) -> Grouping:
    """The baseline that takes all pages for one person."""
    return {"all": set().union(*gold.values())}


def one_in_one(gold: Grouping) -> Grouping:
    """The baseline that takes each page for a different person."""
    return {page: {page} for pages in gold.values() for page in pages}


def match_gold(names: Collection[str], gold: Mapping[str, Grouping], side: str) -> dict[str, Grouping]:
    """The people of each name for which the gold labels a page. `side` says in messages where the names are from."""
    labelled = {name: people for name, people in gold.items() if any(people.values())}
    return {name: labelled[match] for name, match in match_names(names, labelled, (side, "the gold")).items()}


def match_names(
    ours: Collection[str], theirs: Collection[str], sides: tuple[str, str] = ("the result", "the gold")
) -> dict[str, str]:
    """Each of our names with its spelling among theirs. A lone name matches a lone side that gives none."""
    if len(ours) == len(theirs) == 1 and "" in (*ours, *theirs):
        return dict(zip(ours, theirs, strict=True))
    spellings = Spellings(theirs)
    matches = {name: found for name in ours if (found := spellings.find(name)) is not None}
    if not matches:
        raise InputError(f"No name is in both {sides[0]} ({_some(ours)}) and {sides[1]} ({_some(theirs)}).")
    for side, alone in zip(sides, (set(ours) - set(matches), set(theirs) - set(matches.values())), strict=True):
        if alone:
            warn(f"Left out, since only {side} has them: {_some(alone)}")
    return matches


def _mean(names: Iterable[Scores]) -> Scores:
    return Scores(*map(fmean, zip(*names, strict=True)))


def _some(names: Collection[str]) -> str:
    return listed(sorted(map(repr, names))) or "none"


def _precision_and_purity(clusters: Sequence[set[str]], classes: Sequence[set[str]]) -> tuple[float, float]:
    """With the two sides swapped, these are recall and inverse purity.

    Pages with the same clusters and classes score alike and count as one kind, so no pair of pages is ever visited.
    """
    clusters_of, classes_of = _memberships(clusters), _memberships(classes)
    kinds = Counter((clusters_of[page], classes_of[page]) for page in sorted(clusters_of))
    kinds_in_cell = defaultdict(list)
    for kind in kinds:
        for cluster in kind[0]:
            for class_ in kind[1]:
                kinds_in_cell[cluster, class_].append(kind)

    @cache
    def reach(own: frozenset[int]) -> int:
        return len(set().union(*(clusters[cluster] for cluster in own)))

    precision = 0.0
    for (own, true), count in kinds.items():
        near = dict.fromkeys(kind for cluster in own for class_ in true for kind in kinds_in_cell[cluster, class_])
        right = sum(kinds[kind] * min(1, len(true & kind[1]) / len(own & kind[0])) for kind in near)
        precision += count * right / reach(own)

    largest_overlap: dict[Hashable, int] = defaultdict(int)
    for (cluster, _), cell in kinds_in_cell.items():
        largest_overlap[cluster] = max(largest_overlap[cluster], sum(kinds[kind] for kind in cell))
    return precision / len(clusters_of), sum(largest_overlap.values()) / sum(map(len, clusters))


def _memberships(groups: Sequence[set[str]]) -> dict[str, frozenset[int]]:
    numbers = defaultdict(list)
    for number, pages in enumerate(groups):
        for page in pages:
            numbers[page].append(number)
    return {page: frozenset(found) for page, found in numbers.items()}
