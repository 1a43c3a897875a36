"""From the pages of one name to a probability for each pair."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse, special

from graphweps.clustering import Scale, Similarities
from graphweps.names import Name
from graphweps.page import Document, Status, Value
from graphweps.scoring.model import Model
from graphweps.settings import Settings
from graphweps.similarity.terms import content_words


@dataclass(frozen=True)
class Scored:
    """The probabilities of one name, and what they rest on."""

    similarities: Similarities
    terms: dict[str, dict[str, float]]
    model: Model

    def contributions(self, pairs: Sequence[tuple[str, str]]) -> list[dict[str, float]]:
        """For each pair, named log-odds that sum to the logit of its probability."""
        logits = [float(special.logit(self.similarities.between(a, b) or 1e-6)) for a, b in pairs]
        return [{"prior": self.model.prior, "page text": logit - self.model.prior} for logit in logits]


def score_pages(
    documents: Sequence[Document],
    name: Name,
    values: Mapping[str, Sequence[Value]],
    model: Model,
    settings: Settings,
    statuses: Mapping[str, Status],
) -> Scored:
    """The probability that two pages share a person, for every pair of the documents."""
    counts = [
        Counter(w for w in content_words(f"{d.title} {d.snippet} {d.content}") if w not in name.words)
        for d in documents
    ]
    held = Counter(word for count in counts for word in count)
    column = {word: number for number, word in enumerate(held)}
    matrix = sparse.lil_array((len(documents), len(column) + 1))
    terms = {}
    for row, (document, count) in enumerate(zip(documents, counts, strict=True)):
        weights = {word: (1 + np.log(n)) * np.log((len(counts) + 10) / held[word]) for word, n in count.items()}
        norm = np.linalg.norm(list(weights.values()))
        matrix[row, [column[word] for word in weights]] = [weight / norm for weight in weights.values()]
        terms[document.id] = {word: round(float(weight / norm), 4) for word, weight in Counter(weights).most_common(40)}
    cosines = (matrix.tocsr() @ matrix.tocsr().T).toarray()
    square = special.expit(np.minimum(model.prior + model.text * cosines, 9)).round(6)
    return Scored(Similarities.from_matrix([d.id for d in documents], square, Scale.PROBABILITY), terms, model)
