"""The learned probability that two pages share a person."""

from graphweps.scoring.model import Model, load_model, name_digest
from graphweps.scoring.pairs import Scored, score_pages

__all__ = ["Model", "Scored", "load_model", "name_digest", "score_pages"]
