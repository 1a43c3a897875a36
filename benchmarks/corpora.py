"""The labelled sets on which the default is fitted and measured. None is distributed: see docs/model.md."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from benchmarks.common import Problem, corpus_folder, load_corpus, load_weps1, load_weps2
from graphweps.formats.groupings import read_groupings
from graphweps.pages.page import Page
from graphweps.sources.pages import read_pages
from graphweps.text.names import Name, name_key

FOLDS = 5
_LAST_FOR_DEVELOPMENT = "james patterson"


class Corpus(NamedTuple):
    """A set of names, and its part in the fit."""

    kind: str
    load: Callable[[], list[Problem]]
    weight: float
    """What one of its names counts in the fit. Real namesakes outweigh pseudo-names.

    A WePS-1 name counts once in each of its four or five augmented forms.
    """
    held_out_with: str = ""
    """Sets that share a language or stories are left out of the fit together. Any other is dealt into folds."""


def for_development(problem: Problem) -> bool:
    """Whether a WePS-2 name is in the half that may be fitted to. The other half is only measured."""
    return name_key(problem.name.text) <= _LAST_FOR_DEVELOPMENT


def folds_of(problems: Sequence[Problem]) -> list[str]:
    """Each name's fold. The names are dealt out in order of size, so that each fold has large and small ones."""
    order = sorted(problems, key=lambda p: (not p.gold_values, len(p.pages), name_key(p.name.text)))
    fold = {problem.name.text: f"fold {at % FOLDS}" for at, problem in enumerate(order)}
    return [fold[problem.name.text] for problem in problems]


@cache
def _table(corpus: str) -> list[Problem]:
    folder = corpus_folder(corpus)
    return load_corpus(folder / "pages.jsonl", folder / "gold.csv", folder / "attributes.csv")


def _with_columns(corpus: str) -> list[Problem]:
    """Citations with their co-authors, venue and affiliation, as the columns of a table give them."""
    problems = []
    for problem in _table(corpus):
        values = defaultdict(list, problem.gold_values)
        problems.append(
            replace(problem, pages=[replace(page, values=tuple(values[page.id])) for page in problem.pages])
        )
    return problems


def _snippets() -> list[Problem]:
    return [
        replace(problem, pages=[Page(page.id, title=page.title, snippet=page.snippet) for page in problem.pages])
        for problem in load_weps2()
    ]


def _modern() -> list[Problem]:
    folder = corpus_folder("modern")
    gold = read_groupings(folder / "gold.csv")
    return [Problem(Name(name), read_pages(folder / name, name), people, {}) for name, people in gold.items()]


OTHER_LANGUAGES = "other languages"
_PSEUDO = {"bg": "Slavic", "pl": "Slavic", "ru": "Slavic", "sl": "Slavic", "pl-ru-sl": "Slavic"}
_PSEUDO |= {"de-silver": "German", "es-silver": "Spanish", "ja-silver": "Japanese"}
CORPORA = {
    "weps1": Corpus("WePS", load_weps1, 1),
    "weps2": Corpus("WePS", load_weps2, 3),
    "snippets": Corpus("snippets", _snippets, 6),
    **{
        f"pseudo-{key}": Corpus(OTHER_LANGUAGES, partial(_table, f"pseudo-{key}"), 0.8, family)
        for key, family in _PSEUDO.items()
    },
    "pseudo-en-silver": Corpus("English news", partial(_table, "pseudo-en-silver"), 1, "English news"),
    "modern": Corpus("modern", _modern, 8, "German"),
    "authors-aminer": Corpus("authors", partial(_table, "authors-aminer"), 1),
    "authors-giles": Corpus("authors", partial(_table, "authors-giles"), 3),
    "authors-aminer+columns": Corpus("authors, with columns", partial(_with_columns, "authors-aminer"), 0.25),
    "authors-giles+columns": Corpus("authors, with columns", partial(_with_columns, "authors-giles"), 1),
}
