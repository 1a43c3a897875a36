"""The learned probability that two pages share a person."""

from graphweps.similarity.learned.model import Model, load_model, name_digest
from graphweps.similarity.learned.pairs import LearnedScorer

__all__ = ["LearnedScorer", "Model", "load_model", "name_digest"]
