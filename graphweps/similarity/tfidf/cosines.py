"""The papers' similarity: the cosine of two pages' tf-idf vectors."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from graphweps.engine.clustering import Scale, Similarities
from graphweps.pages.page import Document
from graphweps.settings import Settings
from graphweps.similarity.background import load_background
from graphweps.similarity.frequencies import Frequencies
from graphweps.similarity.scorer import NamePages, Scores
from graphweps.similarity.tfidf.bags import Bag, bag_of_terms
from graphweps.text.names import Name
from graphweps.text.tokens import fold, words

_TOP_TERMS = 40


@dataclass(frozen=True)
class TfidfScorer:
    """Scores all pairs by their cosine."""

    settings: Settings
    frequencies: Frequencies | None = None
    """The document frequencies of the whole input, where that has several names."""

    def score(self, pages: NamePages) -> Scores:
        return Scores(*cosine_scores(pages.readable, pages.name, self.settings, self.frequencies))


def count_frequencies(documents: Sequence[Document], name: Name, settings: Settings) -> Frequencies:
    """One name's share of the document frequencies of a whole input."""
    return Frequencies.count(bag_of_terms(document, name, settings).counts for document in documents)


def cosine_scores(
    documents: Sequence[Document], name: Name, settings: Settings, frequencies: Frequencies | None = None
) -> tuple[Similarities, dict[str, dict[str, float]]]:
    """The cosines of all pairs, and each page's heaviest words. Without `frequencies`, these pages are the input."""
    bags = {document.id: bag_of_terms(document, name, settings) for document in documents}
    vectors, terms = _unit_vectors(list(bags.values()), settings, frequencies)
    own = {*name.words, *words(fold(" ".join((name.text, *name.aliases))))}
    top_terms = {page: _heaviest(vectors, row, terms, bag, own) for row, (page, bag) in enumerate(bags.items())}
    return _cosines(list(bags), vectors), top_terms


def bag_cosines(bags: Mapping[str, Bag], settings: Settings, frequencies: Frequencies | None = None) -> Similarities:
    """The same cosines from pages that are counted already, for trying several weightings."""
    return _cosines(list(bags), _unit_vectors(list(bags.values()), settings, frequencies)[0])


def _unit_vectors(bags: Sequence[Bag], settings: Settings, frequencies: Frequencies | None) -> tuple[Any, list[str]]:
    """A sparse row of length 1 for each page, or of zeros for a page without terms, and the term of each column."""
    from scipy import sparse

    idf = _inverse_frequencies(Frequencies.count(bag.counts for bag in bags), settings, frequencies)
    column = {term: number for number, term in enumerate(idf)}
    columns: list[int] = []
    weights: list[float] = []
    ends = [0]
    for bag in bags:
        kept = [term for term in bag.counts if term in idf]
        tf = np.array([bag.counts[term] for term in kept], float)
        # Monz & Weerkamp also divide by a constant of the page, which a cosine cancels.
        row = (tf if settings.term_frequency == "absolute" else 1 + np.log(tf)) * [idf[term] for term in kept]
        columns += [column[term] for term in kept]
        weights += (row / np.linalg.norm(row)).tolist()
        ends.append(len(columns))
    return sparse.csr_array((weights, columns, ends), shape=(len(bags), len(idf)), dtype=float), list(idf)


def _inverse_frequencies(own: Frequencies, settings: Settings, whole_input: Frequencies | None) -> dict[str, float]:
    """log((N + 1) / df) for the terms in use. The 1 keeps a weight on terms that every page has."""
    corpus = own if whole_input is None or settings.document_frequencies == "local" else whole_input
    background = load_background(settings) if settings.document_frequencies == "background" else Frequencies()
    allowed = corpus.capped(settings.max_terms).counts if settings.max_terms else own.counts
    terms = [term for term in own.counts if term in allowed]
    counts = [max(own.counts[term], corpus.counts.get(term, 0)) + background.counts.get(term, 0) for term in terms]
    documents = max(own.documents, corpus.documents) + background.documents
    return dict(zip(terms, np.log((documents + 1) / np.array(counts, float)).tolist(), strict=True))


def _cosines(pages: list[str], vectors: Any) -> Similarities:
    # Rounding gives identical pages a cosine of exactly 1, so that they merge at any threshold.
    return Similarities.from_matrix(pages, (vectors @ vectors.T).toarray().round(9), Scale.COSINE)


def _heaviest(vectors: Any, row: int, terms: Sequence[str], bag: Bag, own: set[str]) -> dict[str, float]:
    """The words that describe a page, which the name's `own` do not."""
    entries = slice(*vectors.indptr[row : row + 2])
    columns, weights = vectors.indices[entries], vectors.data[entries]
    top = {terms[columns[at]]: round(float(weights[at]), 4) for at in np.lexsort((columns, -weights))[:_TOP_TERMS]}
    spelt = {bag.spellings.get(term, term): weight for term, weight in top.items()}
    return {word: weight for word, weight in spelt.items() if not own.issuperset(words(fold(word)))}
