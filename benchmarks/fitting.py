"""Fit the default model to all corpora, or to all but the names that are about to be scored."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from benchmarks.common import Problem
from benchmarks.corpora import CORPORA, folds_of, for_development
from graphweps.people.records import PageRecord
from graphweps.pipeline.building import read_name
from graphweps.settings import load_settings
from graphweps.similarity import NamePages
from graphweps.similarity.learned import Model, name_digest
from graphweps.similarity.learned.constants import HIGHEST_PRIOR
from graphweps.training.augmented import LabelledName
from graphweps.training.model import Vocabulary, label_pages, make_samples, sample_of
from graphweps.training.weights import fit_weights

MEASURED_ONLY = "measured only"


@dataclass(frozen=True)
class ReadName:
    """One name of a corpus, parsed and extracted."""

    corpus: str
    group: str
    """The names of a group are left out of the fit together."""
    problem: Problem
    pages: NamePages
    records: list[PageRecord]

    @property
    def is_fitted(self) -> bool:
        return self.group != MEASURED_ONLY and not self.problem.mislabelled

    @cached_property
    def labelled(self) -> LabelledName:
        given = self.problem.gold_values if self.corpus == "weps1" else None
        return label_pages(self.pages, self.problem.gold, given)


def read_corpus(corpus: str) -> Iterator[ReadName]:
    problems, settings = CORPORA[corpus].load(), load_settings()
    for problem, fold in zip(problems, folds_of(problems), strict=True):
        is_reserved = corpus in ("weps2", "snippets") and not for_development(problem)
        group = MEASURED_ONLY if is_reserved else CORPORA[corpus].held_out_with or fold
        pages, records = read_name(problem.pages, problem.name, settings)
        problem.documents = pages.readable
        yield ReadName(corpus, group, problem, pages, records)


def read_corpora() -> list[ReadName]:
    return [name for corpus in CORPORA for name in read_corpus(corpus)]


class Fitting:
    """The labelled pairs of all names, by group.

    Only WePS-1 is augmented, and only its words enter the table of document frequencies.
    """

    def __init__(self, names: Iterable[ReadName]) -> None:
        self._names = [name for name in names if name.is_fitted]
        self._weps1: dict[str, list[LabelledName]] = defaultdict(list)
        for name in self._names:
            if name.corpus == "weps1":
                self._weps1[name.group].append(name.labelled)
        self.vocabulary = Vocabulary(labelled for group in self._weps1.values() for labelled in group)
        self.samples = [
            (group, sample)
            for group, names in sorted(self._weps1.items())
            for sample in make_samples(names, self.vocabulary)
        ]
        table = self.vocabulary.table()
        for name in self._names:
            if name.corpus != "weps1":
                weighted = replace(name.labelled, weight=CORPORA[name.corpus].weight)
                self.samples.append((name.group, sample_of(weighted, table, Random(0))))

    def model(self, without: str = "") -> Model:
        """The model that has seen nothing of one group."""
        seen = {name_digest(name.pages.name.text) for name in self._names if name.group != without}
        return Model(
            weights=fit_weights([sample for group, sample in self.samples if group != without], HIGHEST_PRIOR),
            highest_prior=HIGHEST_PRIOR,
            trained_on=tuple(sorted(seen)),
            frequencies=self.vocabulary.table([labelled.name.text for labelled in self._weps1.get(without, ())]),
        )
