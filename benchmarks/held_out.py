"""The default with nothing fitted to the name at hand: no frequencies, weights, extractor or factors."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from benchmarks.common import Problem, corpus_folder
from benchmarks.fitting import Fitting, ReadName, read_corpora
from graphweps.attributes.extraction import extract
from graphweps.attributes.extraction.model import Extractor
from graphweps.formats.values import read_unscored
from graphweps.pages.page import Status
from graphweps.people.records import Graphs
from graphweps.pipeline.building import Values, connect
from graphweps.settings import Settings, load_settings
from graphweps.similarity import choose_scorer
from graphweps.text.names import name_key
from graphweps.training.extractor import fit_extractor, label_candidates
from graphweps.training.factors import LabelledPairs, fit_factors, label_pairs


def held_out_graphs(problems: Sequence[Problem]) -> list[Graphs]:
    """The graphs of WePS-1 names, in their order, ready for `graphweps.pipeline.grouping.group`."""
    names = read_corpora()
    weps1 = [name for name in names if name.corpus == "weps1"]
    graphs = {name.problem.name.text: found for name, found in held_out(weps1, Fitting(names))}
    return [graphs[problem.name.text] for problem in problems]


def held_out(names: Sequence[ReadName], fitting: Fitting) -> Iterator[tuple[ReadName, Graphs]]:
    """Each name with its graphs, group by group."""
    weps1 = _Weps1([name for name in names if name.corpus == "weps1"])
    for group in dict.fromkeys(name.group for name in names):
        own = [name for name in names if name.group == group]
        scorer = choose_scorer(load_settings(), model=fitting.model(without=group))
        extractor, factors = weps1.fitted_without(group) if any(n.corpus == "weps1" for n in own) else (None, None)
        for name in own:
            if name.corpus == "weps1":
                values = extracted(name.problem, extractor)
                records = [replace(record, values=tuple(values.get(record.id, ()))) for record in name.records]
                yield name, connect(replace(name.pages, values=values), records, scorer, factors)
            else:
                yield name, connect(name.pages, name.records, scorer, load_settings())


def extracted(problem: Problem, extractor: Extractor | None = None) -> Values:
    return {document.id: extract(document, problem.name, extractor) for document in problem.documents}


class _Weps1:
    """What the extractor and the confidence factors are fitted to. They learn from WePS-1 alone."""

    def __init__(self, names: Sequence[ReadName]) -> None:
        unscored = {name_key(name): pages for name, pages in read_unscored(corpus_folder("weps1-train")).items()}
        fitted = [name for name in names if name.is_fitted]
        self._pairs = [(name.group, pairs) for name in fitted for pairs in _labelled_pairs(name)]
        self._candidates = [
            (
                name.group,
                label_candidates(p.documents, p.name, p.gold_values, unscored.get(name_key(p.name.text), set())),
            )
            for name in fitted
            if (p := name.problem).gold_values
        ]

    def fitted_without(self, left_out: str) -> tuple[Extractor, Settings]:
        extractor = fit_extractor(one for group, found in self._candidates if group != left_out for one in found)
        return extractor, fit_factors([pairs for group, pairs in self._pairs if group != left_out], load_settings())


def _labelled_pairs(name: ReadName) -> list[LabelledPairs]:
    """Once with the extracted values, and once with the gold ones if there are any."""
    ordinary = [page for page, status in name.pages.statuses.items() if status is Status.ORDINARY]
    problem = name.problem
    return [
        label_pairs({page: values.get(page, ()) for page in ordinary}, problem.name, problem.gold, load_settings())
        for values in filter(None, (name.pages.values, problem.gold_values))
    ]
