"""A page as a bag of terms, of the kind that the settings ask for."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from graphweps.pages.page import Document
from graphweps.settings import Settings
from graphweps.similarity.tfidf.entities import entities
from graphweps.similarity.tfidf.hypernyms import hypernyms
from graphweps.text.names import Name
from graphweps.text.tokens import content_words, stem


class Bag(NamedTuple):
    """How often a page has each term."""

    counts: dict[str, int]
    spellings: dict[str, str]
    """For each stem, the word that the page uses most for it."""


def bag_of_terms(document: Document, name: Name, settings: Settings) -> Bag:
    """The terms of a page's title and text, but for words with digits. As in both papers, the name is a term too.

    A page without text is known by its summaries.

    >>> bag_of_terms(Document(id="1", text="Ada Quill: 12 reefs, reef divers"), Name("Ada Quill"), Settings()).counts
    {'ada': 1, 'quill': 1, 'reef': 2, 'diver': 1}
    """
    body = document.text.strip() or f"{document.description}\n{document.snippet}"
    passages = _windows(f"{document.title}\n{body}", name, settings.window)
    if settings.terms == "entities":
        return Bag(Counter(entities(passages)), {})
    ranked = Counter(content_words(passages)).most_common()
    found = {word: count for word, count in ranked if not _has_digit(word)}
    if settings.terms == "surface":
        return Bag(found, {})
    counts: dict[str, int] = {}
    spellings: dict[str, str] = {}
    for word, count in found.items():
        term = stem(word)
        counts[term] = counts.get(term, 0) + count
        spellings.setdefault(term, word)
        if settings.terms == "hypernyms":
            for broader in hypernyms(word):
                counts[broader] = counts.get(broader, 0) + count
    return Bag(counts, spellings)


def _has_digit(word: str) -> bool:
    return not word.isalpha() and any(map(str.isdigit, word))


def _windows(text: str, name: Name, size: int) -> str:
    """The mentions of the name with `size` words on each side. With no size or no mention, the whole text."""
    mentions = name.mentions(text) if size else []
    if not mentions:
        return text
    kept = text[: mentions[0].start].split()[-size:]
    for mention, following in pairwise(mentions):
        between = text[mention.end : following.start].split()
        kept.append(text[mention.start : mention.end])
        kept += between if len(between) <= 2 * size else [*between[:size], "\n", *between[-size:]]
    kept += [text[mentions[-1].start : mentions[-1].end], *text[mentions[-1].end :].split()[:size]]
    return " ".join(kept)
