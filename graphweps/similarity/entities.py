"""Named entities, by nltk's tagger, which reads about 6,000 words a second."""

from functools import cache, lru_cache
from typing import Any

from graphweps.errors import SettingsError


def entities(text: str) -> list[str]:
    """The people, organisations and places that a text names, in lower case. The tagger needs capitals to find them."""
    models = _models()
    return [entity for line in text.splitlines() if line != line.lower() for entity in _in_line(line, *models)]


@lru_cache(maxsize=1 << 19)
def _in_line(line: str, tagger: Any, chunker: Any) -> tuple[str, ...]:
    from nltk import Tree, wordpunct_tokenize

    chunks = chunker.parse(tagger.tag(wordpunct_tokenize(line)))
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
