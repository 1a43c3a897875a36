"""The thesis's measure for most values: symmetric, capped soft tf-idf over Jaro-Winkler (its appendix B)."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import jellyfish

from graphweps.attributes.matchers.matcher import Indices, Match, Matcher, Scores, by_pair, plain, plain_words
from graphweps.attributes.matchers.phrases import FILLERS

_WORD_THRESHOLD = 0.9

word_similarity = lru_cache(maxsize=262_144)(jellyfish.jaro_winkler_similarity)


def content_words(text: str) -> str | None:
    """The words of a value, without those like "of" and "the" unless it has no others."""
    words = plain_words(text)
    return " ".join([word for word in words if word not in FILLERS] or words) or None


def address_words(text: str) -> str | None:
    """An email address as two words, the mailbox and the host."""
    return plain(text.replace("@", " "))


class SoftTfIdf:
    """Scores between the values of one attribute, whose words are weighted by their rarity among those values.

    >>> round(SoftTfIdf(["havrad", "harvard", "tarn"]).score("havrad", "harvard"), 2)
    0.92
    """

    def __init__(self, forms: Sequence[str]) -> None:
        counts = {form: Counter(form.replace(", ", " ").split()) for form in forms}
        frequencies = Counter(word for words in counts.values() for word in words)
        self._weights = {}
        for form, words in counts.items():
            weights = {word: count * math.log(len(counts) / frequencies[word]) for word, count in words.items()}
            norm = math.hypot(*weights.values()) or 1
            self._weights[form] = {word: weight / norm for word, weight in weights.items()}

    def score(self, a: str, b: str) -> float:
        """From 0 to 1. Equal values score 1, also where no word of theirs has any weight."""
        if a == b:
            return 1.0
        x, y = self._weights[a], self._weights[b]
        return min(round((_one_way(x, y) + _one_way(y, x)) / 2, 12), 1.0)


def _one_way(weights: dict[str, float], others: dict[str, float]) -> float:
    total = 0.0
    for word, weight in weights.items():
        similarity, other_weight = max((word_similarity(word, other), others[other]) for other in others)
        if similarity >= _WORD_THRESHOLD:
            total += weight * other_weight * similarity
    return total


def compare_softly(forms: Sequence[str], left: Indices, right: Indices) -> Scores:
    measure = SoftTfIdf(forms)
    return by_pair(lambda a, b: Match.of_score(measure.score(a, b)))(forms, left, right)


SOFT_TFIDF = Matcher(content_words, compare_softly)
