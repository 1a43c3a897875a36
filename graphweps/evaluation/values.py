"""Score attribute values by the rules of the WePS-2 attribute extraction task."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from graphweps.pages.page import Value
from graphweps.text.names import name_key

SCORED_ATTRIBUTES = (
    *("affiliation", "award", "birthplace", "date_of_birth", "degree", "email", "fax", "major", "mentor"),
    *("nationality", "occupation", "other_name", "phone", "relatives", "school", "website"),
)
ALL = "all"
SCORE_COLUMNS = ("attribute", "gold", "found", "correct", "precision", "recall", "F")

ValuesByPage = Mapping[str, Sequence[Value]]


class ValueScores(NamedTuple):
    """Counts of distinct values by page, and the measures that follow. One with nothing to divide by is 0."""

    gold: int
    found: int
    correct: int

    @property
    def precision(self) -> float:
        return self.correct / self.found if self.found else 0.0

    @property
    def recall(self) -> float:
        return self.correct / self.gold if self.gold else 0.0

    @property
    def f(self) -> float:
        return 2 * self.correct / (self.found + self.gold) if self.correct else 0.0


def official_form(text: str) -> str:
    """A value as the official scorer compares it. Letter case counts.

    >>> official_form(' "The University of Tarn, Marrow." ')
    'University of Tarn Marrow'
    """
    text = text.strip().strip('"').strip().removesuffix(".")
    return text.replace(",", "", 1).replace("the ", "", 1).replace("The ", "", 1)


def score_values(
    answers: Mapping[str, ValuesByPage], gold: Mapping[str, ValuesByPage], unscored: Mapping[str, Set[str]]
) -> dict[str, ValueScores]:
    """The scores of each attribute and of `ALL`, summed over the names of the gold. Each argument is keyed by name."""
    answered = {name_key(name): pages for name, pages in answers.items()}
    skipped = {name_key(name): pages for name, pages in unscored.items()}
    counts: tuple[Counter[str], ...] = (Counter(), Counter(), Counter())
    for name, pages in gold.items():
        key = name_key(name)
        true, found = (_entries(values, skipped.get(key, set())) for values in (pages, answered.get(key, {})))
        for count, entries in zip(counts, (true, found, true & found), strict=True):
            count.update(attribute for _, attribute, _ in entries)
    scores = {attribute: ValueScores(*(count[attribute] for count in counts)) for attribute in SCORED_ATTRIBUTES}
    return scores | {ALL: ValueScores(*(count.total() for count in counts))}


def score_rows(scores: Mapping[str, ValueScores]) -> Iterable[Sequence[str | float | None]]:
    """Rows for `SCORE_COLUMNS`, with `None` for a measure that is undefined."""
    for attribute, score in scores.items():
        measures = (
            score.precision if score.found else None,
            *((score.recall, score.f) if score.gold else (None, None)),
        )
        yield (attribute, *score, *measures)


def _entries(pages: ValuesByPage, skipped: Set[str]) -> set[tuple[str, str, str]]:
    return {
        (page, value.attribute, official_form(value.text))
        for page, values in pages.items()
        if page not in skipped
        for value in values
        if value.attribute in SCORED_ATTRIBUTES
    }
