"""How alike two pages are: by the learned model, by the papers' tf-idf, or by the caller's own method."""

from graphweps.settings import Settings
from graphweps.similarity.frequencies import Frequencies
from graphweps.similarity.learned import LearnedScorer, Model, load_model
from graphweps.similarity.own import OwnScorer, OwnSimilarity
from graphweps.similarity.scorer import NamePages, Scorer, Scores
from graphweps.similarity.tfidf.cosines import TfidfScorer, cosine_scores, count_frequencies

__all__ = ["NamePages", "OwnSimilarity", "Scorer", "Scores", "choose_scorer", "cosine_scores", "count_frequencies"]


def choose_scorer(
    settings: Settings,
    frequencies: Frequencies | None = None,
    similarity: OwnSimilarity | None = None,
    model: Model | None = None,
) -> Scorer:
    """The caller's `similarity` if there is one, or else the method that the settings name."""
    if similarity is not None:
        return OwnScorer(similarity, settings)
    if settings.scoring == "cosine":
        return TfidfScorer(settings, frequencies)
    return LearnedScorer(model or load_model(settings.model), settings.all_pairs_limit)
