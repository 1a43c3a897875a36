"""In how many documents each term occurs."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self


@dataclass(frozen=True)
class Frequencies:
    """A number of documents, and for each term how many of them hold it. `msgspec.json` reads and writes it as it is.

    >>> both = Frequencies.count([["reef", "reef"], ["reef", "cello"]]) + Frequencies.count([["cello"]])
    >>> both.documents, both.counts
    (3, {'cello': 2, 'reef': 2})
    """

    documents: int = 0
    counts: dict[str, int] = field(default_factory=dict, repr=False)

    @classmethod
    def count(cls, documents: Iterable[Iterable[str]]) -> Self:
        """Count documents, each given as its terms."""
        counts: Counter[str] = Counter()
        total = 0
        for terms in documents:
            counts.update(set(terms))
            total += 1
        return cls(total, dict(sorted(counts.items())))

    @classmethod
    def total(cls, tables: Iterable["Frequencies"]) -> Self:
        """The sum of many tables, in time linear in their size."""
        counts: Counter[str] = Counter()
        documents = 0
        for table in tables:
            counts.update(table.counts)
            documents += table.documents
        return cls(documents, dict(counts))

    def __add__(self, other: "Frequencies") -> Self:
        return self.total([self, other])

    def capped(self, limit: int) -> Self:
        """Only the `limit` terms that are in most documents, or all for a limit of 0. Ties go by spelling."""
        if not 0 < limit < len(self.counts):
            return self
        least = sorted(self.counts.values())[-limit]
        ranked = sorted((-count, term) for term, count in self.counts.items() if count >= least)
        return type(self)(self.documents, {term: -count for count, term in ranked[:limit]})
