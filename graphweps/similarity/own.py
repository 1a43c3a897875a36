"""Scores that the caller brings: a function of two documents, a graph or a matrix."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, TypeAlias

import networkx as nx
import numpy as np
from scipy import sparse

from graphweps.engine.clustering import Similarities
from graphweps.errors import InputError
from graphweps.pages.page import Document
from graphweps.settings import Settings, change_settings
from graphweps.similarity.scorer import NamePages, Scores
from graphweps.similarity.tfidf.cosines import TfidfScorer
from graphweps.text.escaping import listed

OwnSimilarity: TypeAlias = Callable[[Document, Document], float] | nx.Graph | np.ndarray | Sequence[Sequence[float]]


@dataclass(frozen=True)
class OwnScorer:
    """The caller's scores. The words that describe each page come from tf-idf."""

    similarity: OwnSimilarity
    settings: Settings

    def score(self, pages: NamePages) -> Scores:
        described = TfidfScorer(change_settings(self.settings, document_frequencies="local")).score(pages)
        given = _as_similarities(self.similarity, pages.documents)
        return replace(described, similarities=given.subset(described.similarities.nodes))


def _as_similarities(similarity: Any, documents: Sequence[Document]) -> Similarities:
    ids = [document.id for document in documents]
    if isinstance(similarity, nx.Graph):
        if unknown := [repr(node) for node in sorted(set(similarity) - set(ids), key=repr)]:
            raise InputError(f"The similarity graph has nodes that are no page ids: {listed(unknown)}")
        return Similarities.from_graph(similarity)
    if callable(similarity):
        readable = [position for position, document in enumerate(documents) if not document.problem]
        rows, cols = np.array(list(combinations(readable, 2)), dtype=np.intp).reshape(-1, 2).T
        scores = [similarity(documents[row], documents[col]) for row, col in zip(rows, cols, strict=True)]
        return Similarities.from_pairs(ids, rows, cols, scores)
    if sparse.issparse(similarity):
        stored = sparse.coo_array(similarity)
        similarity = np.full(stored.shape, np.nan)
        similarity[stored.coords] = stored.data
    return Similarities.from_matrix(ids, similarity)
