"""Fit the model and its table of document frequencies to labelled pages."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from graphweps.batch import NameInput
from graphweps.constraints.arrays import Floats, Ints, Mask
from graphweps.errors import InputError
from graphweps.evaluation.clusters import Grouping, match_names
from graphweps.extraction import extract
from graphweps.markup import parse_page
from graphweps.names import Name, name_key
from graphweps.page import Document, Status, Value
from graphweps.safe_text import listed
from graphweps.scoring import Model, name_digest
from graphweps.scoring.features import FEATURES, Comparison
from graphweps.scoring.passages import read_passages
from graphweps.similarity.frequencies import Frequencies
from graphweps.special import classify_pages
from graphweps.training.copies import LabelledName, LabelledPage, copies_of, pools_of, sample

NAMES_FOR_A_TERM = 3
"""A term enters the table only if this many names have it, which keeps personal data out."""
NAMES_TO_STAND_ALONE = 20
"""Fewer names give too thin a table, and had better adjust a model than replace it."""
_PAGES_COUNTED, _NAMES_A_POOL, _PAIRS_A_KIND = 120, 7, 250
_PENALTY, _PULL_TO_BASE = 0.02, 0.5


class Examples(NamedTuple):
    """Labelled pairs: a row of `FEATURES` for each, whether its pages share a person, and how much it counts."""

    features: Floats
    same: Mask
    weights: Floats


class Vocabulary:
    """Document frequencies by name, so that a name's pages can be weighed by a table that has never seen them."""

    def __init__(self, names: Iterable[LabelledName], base: Model | None = None) -> None:
        self._base = base.frequencies if base else Frequencies()
        self._by_name = {labelled.name.text: _count_terms(labelled) for labelled in names}
        self._total = Frequencies.total(self._by_name.values())
        self._names_with = Counter(term for table in self._by_name.values() for term in table.counts)
        self._general = [term for term, names in self._names_with.items() if names >= NAMES_FOR_A_TERM]

    def table(self, without: Collection[str] = ()) -> Frequencies:
        """The general terms of all names but these, on top of the base."""
        left_out = [self._by_name[name] for name in without]
        less, fewer = Frequencies.total(left_out), Counter(term for table in left_out for term in table.counts)
        counts = {
            term: self._total.counts[term] - less.counts.get(term, 0)
            for term in self._general
            if self._names_with[term] - fewer[term] >= NAMES_FOR_A_TERM
        }
        enough_names = len(self._by_name) - len(left_out) >= NAMES_FOR_A_TERM
        both = self._base + Frequencies((self._total.documents - less.documents) * enough_names, counts)
        return Frequencies(both.documents, dict(sorted(both.counts.items())))


def with_labels(
    inputs: Sequence[NameInput], gold: Mapping[str, Grouping], without: Collection[str] = ()
) -> list[tuple[NameInput, Grouping]]:
    """Each input that the gold labels, with its people. The names in `without` must be among the inputs."""
    keys = {name_key(given.name) for given in inputs}
    if unknown := [name for name in without if name_key(name) not in keys]:
        raise InputError(f"--without names what is not in the input: {listed(unknown)}")
    labelled = {name: people for name, people in gold.items() if any(people.values())}
    matches = match_names([given.name for given in inputs], labelled, ("the input", "the gold"))
    left_out = set(map(name_key, without))
    kept = [given for given in inputs if given.name in matches and name_key(given.name) not in left_out]
    if not kept:
        raise InputError("--without leaves no labelled name to learn from.")
    return [(given, labelled[matches[given.name]]) for given in kept]


def read_labelled(given: NameInput, gold: Grouping) -> LabelledName:
    """Read, parse and extract the pages of one name."""
    name = Name(given.name, given.aliases)
    parsed = (parse_page(page, given.settings.limits) for page in given.pages())
    documents = [document for document in parsed if not document.problem]
    values = {document.id: extract(document, name) for document in documents}
    return label_pages(documents, name, gold, values, given.values)


def label_pages(
    documents: Sequence[Document],
    name: Name,
    gold: Grouping,
    values: Mapping[str, Sequence[Value]],
    given_values: Mapping[str, Sequence[Value]] | None = None,
) -> LabelledName:
    """One name as training takes it. `values` are the extracted ones; a model learns to weigh given ones as well."""
    statuses = classify_pages(documents, name, values)
    people: dict[str, list[str]] = {document.id: [] for document in documents}
    for person, pages in gold.items():
        for page in people.keys() & set(pages):
            people[page].append(str(person))
    if gold and not any(people.values()):
        known = f" Ids look like {documents[0].id!r}." if documents else ""
        raise InputError(f"{name.text}: the gold labels none of its readable pages.{known}")
    labelled = [
        LabelledPage(
            document,
            values[document.id],
            statuses[document.id][0],
            people[document.id][0] if len(people[document.id]) == 1 else None,
            given_values.get(document.id, ()) if given_values else None,
        )
        for document in documents
    ]
    return LabelledName(name, labelled, frozenset([name.text]))


def fit_model(names: Sequence[LabelledName], base: Model | None = None) -> Model:
    """A model from labelled names. With a `base`, the names add to its table and move its weights."""
    vocabulary = Vocabulary(names, base)
    weights = fit_weights(make_examples(names, vocabulary), base)
    trained_on = {*(base.trained_on if base else ()), *(name_digest(labelled.name.text) for labelled in names)}
    return Model(weights=weights, trained_on=tuple(sorted(trained_on)), frequencies=vocabulary.table())


def make_examples(names: Sequence[LabelledName], vocabulary: Vocabulary) -> Examples:
    """Pairs from the names and from their remade copies. The order of the names makes no difference."""
    random = Random(0)
    found = []
    for remade in _remade(sorted(names, key=lambda labelled: name_key(labelled.name.text)), random):
        table = vocabulary.table(without=remade[0].sources)
        found += [_examples(copy, table, random) for copy in remade if copy.labelled_count > 1]
    if not found:
        raise InputError("There is nothing to learn from: no name has two labelled pages.")
    return Examples(*map(np.concatenate, zip(*found, strict=True)))


def fit_weights(examples: Examples, base: Model | None = None) -> dict[str, float]:
    """Logistic regression in which no weight takes the wrong sign: agreement never counts against a pair."""
    from scipy.optimize import minimize
    from scipy.special import expit

    features, same, weights = examples
    if base is None and len(set(same)) < 2:
        raise InputError("Training takes both pages that share a person and pages that do not.")
    start = np.array([base.weights[feature] if base else 0.0 for feature in FEATURES])
    penalty = _PULL_TO_BASE if base else _PENALTY

    def loss(fitted: Floats) -> tuple[float, Floats]:
        log_odds, shift = features @ fitted, fitted - start
        value = weights @ (np.logaddexp(0, log_odds) - same * log_odds) + penalty / 2 * shift @ shift
        return float(value), (weights * (expit(log_odds) - same)) @ features + penalty * shift

    bounds = [(0 if feature.sign > 0 else None, 0 if feature.sign < 0 else None) for feature in FEATURES.values()]
    best = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-14, "maxcor": 30})
    return {feature: round(float(weight), 2) + 0.0 for feature, weight in zip(FEATURES, best.x, strict=True)}


def _count_terms(labelled: LabelledName) -> Frequencies:
    documents = [page.document for page in sample(labelled.pages, _PAGES_COUNTED, Random(0))]
    passages = read_passages(documents, labelled.name, [()] * len(documents))
    return Frequencies.count(map(passages.terms.__getitem__, bag.terms.tolist()) for bag in passages.bags)


def _remade(names: Sequence[LabelledName], random: Random) -> Iterator[list[LabelledName]]:
    """Lists of copies that have the same sources."""
    for labelled in names:
        yield list(copies_of(labelled, random))
    pools = max(1, round(len(names) / _NAMES_A_POOL))
    for first in range(pools if len(names) > 1 else 0):
        yield list(pools_of(names[first::pools], random))


def _examples(labelled: LabelledName, table: Frequencies, random: Random) -> Examples:
    pages = labelled.pages
    comparison = Comparison(
        [page.document for page in pages],
        labelled.name,
        [page.values for page in pages],
        np.array([page.status is Status.ORDINARY for page in pages]),
        table,
    )
    known = np.flatnonzero([bool(page.person) for page in pages])
    rows, cols = (known[ends] for ends in np.triu_indices(len(known), 1))
    people = np.array([page.person or "" for page in pages])
    same = people[rows] == people[cols]
    chosen, shares = _stratified_sample(same, random)
    features = dict(comparison.features(rows[chosen], cols[chosen]))
    return Examples(
        np.column_stack([features[feature] for feature in FEATURES]), same[chosen], labelled.weight * shares
    )


def _stratified_sample(same: Mask, random: Random) -> tuple[Ints, Floats]:
    """Some pairs of either kind, each with the share of all pairs that it stands for."""
    chosen, shares = [], []
    for kind in (np.flatnonzero(same).tolist(), np.flatnonzero(~same).tolist()):
        drawn = sample(kind, _PAIRS_A_KIND, random)
        chosen += drawn
        shares += [len(kind) / len(drawn) / len(same) for _ in drawn]
    return np.array(chosen), np.array(shares)
