"""Named entities, by nltk's tagger, which reads about 7,000 words a second."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import Any

from graphweps.errors import SettingsError

_TOKEN = re.compile(r"\w+|[^\w\s]+")


def entities(text: str) -> list[str]:
    """The people, organisations and places that a text names, in lower case. The tagger needs capitals to find them."""
    models = _models()
    phrases = (phrase for line in text.splitlines() for phrase in _around_capitals(line))
    return [entity for phrase in phrases for entity in _in_phrase(phrase, *models)]


def _around_capitals(line: str) -> Iterator[str]:
    """The capitalised words with a token on each side. They are half of a web page, and hold 99% of its entities.

    >>> list(_around_capitals("she met Tom at the old harbour of New Bergen, far away"))
    ['met Tom at', 'of New Bergen ,']
    """
    tokens = _TOKEN.findall(line)
    near = {at + step for at, token in enumerate(tokens) if token != token.lower() for step in (-1, 0, 1)}
    for kept, positions in groupby(range(len(tokens)), near.__contains__):
        if kept:
            yield " ".join(tokens[at] for at in positions)


@lru_cache(maxsize=1 << 19)
def _in_phrase(phrase: str, tagger: Any, chunker: Any) -> tuple[str, ...]:
    from nltk import Tree

    chunks = chunker.parse(tagger.tag(phrase.split()))
    return tuple(" ".join(word for word, _ in chunk).lower() for chunk in chunks if isinstance(chunk, Tree))


@cache
def _models() -> tuple[Any, Any]:
    from nltk.chunk import ne_chunker
    from nltk.corpus import words
    from nltk.tag import PerceptronTagger

    try:
        words.ensure_loaded()
        return PerceptronTagger(), ne_chunker("binary")
    except LookupError as error:
        raise SettingsError(
            "terms = 'entities' needs nltk's entity tagger. Get it with "
            "`python -m nltk.downloader averaged_perceptron_tagger_eng maxent_ne_chunker_tab words`."
        ) from error
