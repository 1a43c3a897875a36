"""Names of organisations, jobs, prizes and subjects, which match by the words that they share."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from graphweps.attributes.matchers.matcher import Indices, Matcher, Scores, plain_words
from graphweps.text.languages import language

FILLERS = frozenset({"a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "the", "to", "with"})
_ABBREVIATIONS = {
    "assoc": "association", "asst": "assistant", "centre": "center", "co": "company", "coll": "college",
    "corp": "corporation", "dept": "department", "inst": "institute", "intl": "international", "lab": "laboratory",
    "labs": "laboratory", "natl": "national", "prof": "professor", "saint": "st", "univ": "university",
}  # fmt: skip
_LEGAL_FORMS = frozenset({"ag", "gmbh", "inc", "llc", "llp", "ltd", "plc"})
_GENERIC = language().words("generic")
_GENERIC_WEIGHT = 0.15


def normalise_phrase(text: str) -> str | None:
    """The words that matter, with the usual abbreviations written out.

    >>> normalise_phrase("The Univ. of Tarn"), normalise_phrase("Quill & Marrow, Inc.")
    ('university tarn', 'quill marrow')
    """
    words = (word for word in plain_words(text) if word not in FILLERS and word not in _LEGAL_FORMS)
    return " ".join(_ABBREVIATIONS.get(word, word) for word in words) or None


def telling_words(form: str) -> list[str]:
    """The words of a normalised phrase that are not in the names of countless organisations and jobs."""
    return [word for word in form.split() if word not in _GENERIC]


def compare_phrases(forms: Sequence[str], left: Indices, right: Indices) -> Scores:
    """Phrases agree by the share of their words that they have in common, and contradict unless one holds the other.

    Generic words such as "university" weigh little, so that even equal phrases agree little if they have no others.
    """
    vocabulary: dict[str, int] = {}
    rows = [[vocabulary.setdefault(word, len(vocabulary)) for word in dict.fromkeys(form.split())] for form in forms]
    columns, starts = np.concatenate(rows), np.cumsum([0, *map(len, rows)])
    weights = np.array([_GENERIC_WEIGHT if word in _GENERIC else 1.0 for word in vocabulary])[columns]
    words = sparse.csr_array((np.sqrt(weights), columns, starts))
    words.sort_indices()
    shared = words[left].multiply(words[right]) @ np.ones(len(vocabulary))
    totals = np.add.reduceat(weights, starts[:-1])
    agreement = shared**2 / (totals[left] * totals[right]) * np.minimum(shared, 1)
    contradiction = 1 - shared / np.minimum(totals[left], totals[right])
    return np.column_stack([agreement, contradiction]).round(9).clip(0, 1)


PHRASE = Matcher(normalise_phrase, compare_phrases, gist=telling_words)
