"""Cosines from text: terms, their weights and document frequencies."""

from graphweps.similarity.cosines import cosine_scores, count_frequencies

__all__ = ["cosine_scores", "count_frequencies"]
