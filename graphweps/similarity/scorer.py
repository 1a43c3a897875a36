"""What every way of scoring pairs of pages takes and gives."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from graphweps.engine.clustering import Similarities
from graphweps.pages.page import Document, Status, Value
from graphweps.text.names import Name

Pair = tuple[str, str]


@dataclass(frozen=True)
class NamePages:
    """The parsed pages of one name. At least one is readable."""

    name: Name
    documents: Sequence[Document]
    """In the order of the input, the unreadable ones included."""
    values: Mapping[str, Sequence[Value]] = field(default_factory=dict)
    statuses: Mapping[str, Status] = field(default_factory=dict)
    """A page that is not listed is ordinary."""

    @property
    def readable(self) -> list[Document]:
        return [document for document in self.documents if not document.problem]


@dataclass(frozen=True)
class Scores:
    """The similarities of the readable pages, and what they rest on."""

    similarities: Similarities
    terms: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """By page id, the most telling words with their weights, heaviest first."""
    contributions: Callable[[Sequence[Pair]], list[dict[str, float]]] | None = None
    """Gives the named log-odds that sum to the score of each pair, if the method has such parts."""
    copies: Mapping[str, str] = field(default_factory=dict)
    """Each page that repeats another, with that page. A copy has a score with its original alone."""
    trained_on_name: bool = False


class Scorer(Protocol):
    """A method that says how alike the pages of one name are."""

    def score(self, pages: NamePages) -> Scores: ...
