"""The language in which to read a page too short for word frequencies to tell."""

from graphweps.attributes.extraction.vocabulary import is_occupation
from graphweps.pages.page import Document
from graphweps.text.languages import Language, language, language_codes
from graphweps.text.names import Name
from graphweps.text.tokens import cased_words, fold

_SHORT = 300
_ENOUGH = 2


def reading_language(document: Document, name: Name) -> Language:
    """The page's language, unless it is short and another language's lists know clearly more of its words.

    >>> reading_language(Document(id="made-up", text="Ada Quill ist Chemikerin."), Name("Ada Quill"))
    language('de')
    """
    told = language(document.language)
    if len(document.text) > _SHORT:
        return told
    text = document.text or document.snippet[:_SHORT]
    mentions = name.mentions(text)
    in_name = {word for mention in mentions for word in cased_words(text[mention.start : mention.end])}
    words = {word for word in cased_words(f"{document.title} {text}") if fold(word) not in name.words} - in_name
    own = _known(words, told)
    if own > _ENOUGH or len(words) < _ENOUGH or not mentions:
        return told
    others = [other for other in map(language, language_codes()) if other.defines("occupations")]
    best = max(others, key=lambda other: _known(words, other))
    return best if _known(words, best) >= max(_ENOUGH, own + 1) else told


def _known(words: set[str], wording: Language) -> int:
    """How many words are the language's occupations, labels, months, or stop words in lower case."""
    stop, labels, months = wording.words("stop"), wording.kinds("labels"), wording.words("months")
    lower = {word.lower() for word in words}
    return len(words & stop) + sum(word in labels or word in months or is_occupation(word, wording) for word in lower)
