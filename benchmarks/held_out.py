"""The default on WePS-1 with nothing fitted to the name at hand: no frequencies, extractor, factors or weights."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from benchmarks.common import Problem, corpus_folder
from graphweps.building import Values, build_graphs
from graphweps.extraction import extract
from graphweps.extraction.model import Extractor
from graphweps.findings import Graphs
from graphweps.names import name_key
from graphweps.page import Status
from graphweps.readers.values import read_unscored
from graphweps.scoring import Model
from graphweps.settings import Settings, load_settings
from graphweps.training.copies import LabelledName
from graphweps.training.extractor import fit_extractor, label_candidates
from graphweps.training.factors import LabelledPairs, fit_factors, label_pairs
from graphweps.training.model import Examples, Vocabulary, fit_weights, label_pages, make_examples

FOLDS = 5


@dataclass(frozen=True)
class Fold:
    """Some names, and all that the default fits, fitted on the other names."""

    held_out: list[Problem]
    examples: Examples
    extractor: Extractor
    settings: Settings
    model: Model

    def graphs(self, problem: Problem) -> Graphs:
        values = extracted(problem, self.extractor)
        return build_graphs(problem.pages, problem.name, self.settings, values, model=self.model)


def held_out_graphs(problems: Sequence[Problem]) -> list[Graphs]:
    """The graphs of each problem, in their order, ready for `graphweps.grouping.group`."""
    graphs = {problem.name.text: fold.graphs(problem) for fold in fit_folds(problems) for problem in fold.held_out}
    return [graphs[problem.name.text] for problem in problems]


def fit_folds(problems: Sequence[Problem]) -> list[Fold]:
    """The names are dealt out in order of size, so that each fold has large and small ones."""
    unscored = {name_key(name): pages for name, pages in read_unscored(corpus_folder("weps1-train")).items()}
    candidates = {
        _key(problem): label_candidates(
            problem.documents, problem.name, problem.gold_values, unscored.get(_key(problem), set())
        )
        for problem in problems
        if problem.gold_values
    }
    ordered = sorted(problems, key=lambda problem: (not problem.gold_values, len(problem.pages), _key(problem)))
    folds = []
    for first in range(FOLDS):
        held_out = ordered[first::FOLDS]
        others = [problem for at, problem in enumerate(ordered) if at % FOLDS != first and not problem.mislabelled]
        extractor = fit_extractor(example for problem in others for example in candidates.get(_key(problem), ()))
        training = [
            label_pages(p.documents, p.name, p.gold, extracted(p, extractor), p.gold_values or None) for p in others
        ]
        pairs = [found for both in zip(training, others, strict=True) for found in _labelled_pairs(*both)]
        vocabulary = Vocabulary(training)
        examples = make_examples(training, vocabulary)
        model = Model(weights=fit_weights(examples), trained_on=(), frequencies=vocabulary.table())
        folds.append(Fold(held_out, examples, extractor, fit_factors(pairs, load_settings()), model))
    return folds


def extracted(problem: Problem, extractor: Extractor | None = None) -> Values:
    return {document.id: extract(document, problem.name, extractor) for document in problem.documents}


def _labelled_pairs(labelled: LabelledName, problem: Problem) -> list[LabelledPairs]:
    """Once with the extracted values, and once with the gold ones if there are any."""
    ordinary = [page for page in labelled.pages if page.status is Status.ORDINARY]
    versions: list[Mapping] = [{page.document.id: page.values for page in ordinary}]
    if problem.gold_values:
        versions.append({page.document.id: page.given_values for page in ordinary})
    return [label_pairs(values, problem.name, problem.gold, load_settings()) for values in versions]


def _key(problem: Problem) -> str:
    return name_key(problem.name.text)
