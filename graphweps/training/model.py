"""Fit the model and its table of document frequencies to labelled pages."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from random import Random

import numpy as np

from graphweps.errors import InputError
from graphweps.evaluation.clusters import Grouping, match_gold
from graphweps.pages.page import Status, Value
from graphweps.pipeline.building import read_name
from graphweps.similarity import NamePages
from graphweps.similarity.frequencies import Frequencies
from graphweps.similarity.learned import Model, name_digest
from graphweps.similarity.learned.constants import HIGHEST_PRIOR
from graphweps.similarity.learned.copies import find_copies
from graphweps.similarity.learned.features import FEATURES, Comparison
from graphweps.similarity.learned.passages import read_passages
from graphweps.text.escaping import listed
from graphweps.text.names import Name, name_key
from graphweps.training.augmented import LabelledName, LabelledPage, forms_of, pools_of, sample
from graphweps.training.weights import Sample, fit_weights
from graphweps.workspace.batch import NameInput

NAMES_FOR_A_TERM = 3
"""A term enters the table only if this many names have it, which keeps personal data out."""
NAMES_TO_STAND_ALONE = 20
"""Fewer names give too thin a table, and had better adjust a model than replace it."""
_PAGES_COUNTED, _NAMES_A_POOL, _PAGES_A_SAMPLE = 120, 7, 250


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
    golds = match_gold([given.name for given in inputs], gold, "the input")
    left_out = set(map(name_key, without))
    kept = [given for given in inputs if given.name in golds and name_key(given.name) not in left_out]
    if not kept:
        raise InputError("--without leaves no labelled name to learn from.")
    return [(given, golds[given.name]) for given in kept]


def read_labelled(given: NameInput, gold: Grouping) -> LabelledName:
    """Read, parse and extract the pages of one name."""
    pages, _ = read_name(given.pages(), Name(given.name, given.aliases), given.settings)
    return label_pages(pages, gold, given.values)


def label_pages(
    pages: NamePages, gold: Grouping, given_values: Mapping[str, Sequence[Value]] | None = None
) -> LabelledName:
    """One name as training takes it, without copies. A model learns to weigh `given_values` too."""
    people: dict[str, list[str]] = {document.id: [] for document in pages.readable}
    for person, members in gold.items():
        for page in people.keys() & set(members):
            people[page].append(str(person))
    if gold and not any(people.values()):
        known = f" Ids look like {next(iter(people))!r}." if people else ""
        raise InputError(f"{pages.name.text}: the gold labels none of its readable pages.{known}")
    copies = find_copies(pages)
    for copy, original in copies.items():
        people[original] = people[original] or people[copy]
    labelled = [
        LabelledPage(
            document,
            pages.values[document.id],
            pages.statuses[document.id],
            people[document.id][0] if len(people[document.id]) == 1 else None,
            given_values.get(document.id, ()) if given_values else None,
        )
        for document in pages.readable
        if document.id not in copies
    ]
    return LabelledName(pages.name, labelled, frozenset([pages.name.text]))


def fit_model(names: Sequence[LabelledName], base: Model | None = None) -> Model:
    """A model from labelled names. With a `base`, the names add to its table and move its weights."""
    vocabulary = Vocabulary(names, base)
    highest_prior = base.highest_prior if base else HIGHEST_PRIOR
    weights = fit_weights(make_samples(names, vocabulary), highest_prior, base.weights if base else None)
    trained_on = {*(base.trained_on if base else ()), *(name_digest(labelled.name.text) for labelled in names)}
    return Model(
        weights=weights,
        highest_prior=highest_prior,
        trained_on=tuple(sorted(trained_on)),
        frequencies=vocabulary.table(),
    )


def make_samples(names: Sequence[LabelledName], vocabulary: Vocabulary) -> list[Sample]:
    """The names and their augmented forms. The order of the names makes no difference."""
    random = Random(0)
    found = []
    for forms in _augmented(sorted(names, key=lambda labelled: name_key(labelled.name.text)), random):
        table = vocabulary.table(without=forms[0].sources)
        found += [sample_of(form, table, random) for form in forms if form.labelled_count > 1]
    if not found:
        raise InputError("There is nothing to learn from: no name has two labelled pages.")
    return found


def _count_terms(labelled: LabelledName) -> Frequencies:
    documents = [page.document for page in sample(labelled.pages, _PAGES_COUNTED, Random(0))]
    passages = read_passages(documents, labelled.name, [()] * len(documents))
    terms = passages.spellings.terms
    pages_with = np.bincount(passages.cell_column, minlength=len(terms)).tolist()
    return Frequencies(len(documents), {term: count for term, count in zip(terms, pages_with, strict=False) if count})


def _augmented(names: Sequence[LabelledName], random: Random) -> Iterator[list[LabelledName]]:
    """Lists of augmented names that have the same sources."""
    for labelled in names:
        yield list(forms_of(labelled, random))
    pools = max(1, round(len(names) / _NAMES_A_POOL))
    for first in range(pools if len(names) > 1 else 0):
        yield list(pools_of(names[first::pools], random))


def sample_of(labelled: LabelledName, table: Frequencies, random: Random) -> Sample:
    """Some of a name's labelled pages, compared in the company of all its pages."""
    pages = labelled.pages
    comparison = Comparison(
        [page.document for page in pages],
        labelled.name,
        [page.values for page in pages],
        np.array([page.status is Status.ORDINARY for page in pages]),
        table,
    )
    known = np.array(sample([at for at, page in enumerate(pages) if page.person], _PAGES_A_SAMPLE, random))
    features = dict(comparison.features(*(known[ends] for ends in np.triu_indices(len(known), 1))))
    people = np.unique([pages[at].person or "" for at in known.tolist()], return_inverse=True)[1]
    return Sample(np.array([features[feature] for feature in FEATURES], dtype=np.float32).T, people, labelled.weight)
