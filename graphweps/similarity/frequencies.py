"""In how many documents each term occurs."""

import heapq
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

    def commonest(self, limit: int) -> set[str]:
        """The `limit` terms that are in most documents. Ties go by spelling."""
        least = min(heapq.nlargest(limit, self.counts.values()), default=0)
        ranked = sorted((-count, term) for term, count in self.counts.items() if count >= least)
        return {term for _, term in ranked[:limit]}
