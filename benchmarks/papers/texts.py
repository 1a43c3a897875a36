"""The cosines of a corpus under many settings, with each page counted once for each kind of term."""

from collections.abc import Sequence

from benchmarks.common import Problem
from graphweps.engine.clustering import Similarities
from graphweps.settings import Settings
from graphweps.similarity.frequencies import Frequencies
from graphweps.similarity.tfidf.bags import Bag, bag_of_terms
from graphweps.similarity.tfidf.cosines import bag_cosines
from graphweps.text.tokens import stems


class Texts:
    """The pages of a corpus as bags of terms."""

    def __init__(self, problems: Sequence[Problem], *, keep_name: bool = True) -> None:
        self.problems, self._keep_name = problems, keep_name
        self._bags: dict[tuple[str, int], list[dict[str, Bag]]] = {}

    @property
    def tokenised(self) -> bool:
        """Whether the text has lost its capitals and the name, as the copy of WePS-2 in `pages.jsonl` has."""
        return not any(page.html for problem in self.problems for page in problem.pages)

    def frequencies(self, settings: Settings) -> Frequencies:
        """Over all names."""
        return Frequencies.count(bag.counts for bags in self._bags_for(settings) for bag in bags.values())

    def cosines(self, settings: Settings, frequencies: Frequencies | None = None) -> list[Similarities]:
        """For each name, as a run on the whole corpus gives them, or else with other document frequencies."""
        frequencies = frequencies or self.frequencies(settings)
        return [bag_cosines(bags, settings, frequencies) for bags in self._bags_for(settings)]

    def _bags_for(self, settings: Settings) -> list[dict[str, Bag]]:
        key = (settings.terms, settings.window)
        if key not in self._bags:
            self._bags[key] = [self._count(problem, settings) for problem in self.problems]
        return self._bags[key]

    def _count(self, problem: Problem, settings: Settings) -> dict[str, Bag]:
        bags = {document.id: bag_of_terms(document, problem.name, settings) for document in problem.documents}
        if not self._keep_name:
            for term in stems(problem.name.text):
                for bag in bags.values():
                    bag.counts.pop(term, None)
        return bags
