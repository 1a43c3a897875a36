"""Academic degrees, which match by their level."""

import re

from graphweps.attributes.matchers.matcher import Matcher, equality, plain_words, whole

_LEVELS = {
    "doctor": re.compile(r"\b(?:doctor\w*|dr|ph ?d|d ?phil|ed ?d|d ?sc|md|jd)\b"),
    "master": re.compile(r"\b(?:master\w*|m ?(?:a|s|sc|ba|ed|eng|fa|ls|phil)|llm)\b"),
    "bachelor": re.compile(r"\b(?:bachelor\w*|b ?(?:a|s|sc|ba|ed|eng|fa)|ab|llb)\b"),
}


def normalise_degree(text: str) -> str | None:
    """The level of a usual degree, and the plain words of any other.

    >>> normalise_degree("Ph.D."), normalise_degree("Master's degree"), normalise_degree("Diploma")
    ('doctor', 'master', 'diploma')
    """
    words = " ".join(plain_words(text))
    return next((level for level, pattern in _LEVELS.items() if pattern.search(words)), words or None)


DEGREE = Matcher(normalise_degree, equality, whole)
