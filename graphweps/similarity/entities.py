"""Named entities, by nltk's tagger."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from graphweps.errors import SettingsError


def entities(text: str) -> Iterator[str]:
    """The people, organisations and places that a text names, in lower case."""
    from nltk.tokenize import wordpunct_tokenize

    tagger, chunker = _models()
    for line in text.splitlines():
        if line != line.lower():
            for chunk in chunker.parse(tagger.tag(wordpunct_tokenize(line))):
                if not isinstance(chunk, tuple):
                    yield " ".join(word for word, _ in chunk).lower()


@cache
def _models() -> tuple[Any, Any]:
    from nltk.chunk import ne_chunker
    from nltk.tag import PerceptronTagger

    try:
        return PerceptronTagger(), ne_chunker("binary")
    except LookupError as error:
        raise SettingsError(
            "terms = 'entities' needs nltk's entity tagger. Get it with "
            "`python -m nltk.downloader averaged_perceptron_tagger_eng maxent_ne_chunker_tab words`."
        ) from error
