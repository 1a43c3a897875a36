"""Where sentences and lines start and end, and the labels that lines open with."""

import re
from collections.abc import Iterator
from functools import cache

from graphweps.text.languages import Language

_LONGEST = 600
_WRAP = r"\n(?<=[^\n]{50}[\w,]\n)(?:(?=[a-zß-ÿа-я]+[ ,.] ?\w+ )|(?<=,\n)|{wrapped})"
_BOUNDARY = (
    r"[\n。！？.!?](?:(?<![.!?])\s*|\.\. +|(?:[\"”’)]|\[\d{1,3}\]){0,3} +(?={opening})"
    r"(?!(?<=\W\d\. )\w+ \d{4}|(?<=\W\d\d\. )\w+ \d{4}))"  # Not in "3. Mai 1975"
)
_LABEL_WORDS = re.compile(r"[-•*#\s]{0,4}([^\W\d_](?:[^\W\d_]|[.()'’ -]){1,28}+)")
_LABEL_END = re.compile(
    r"(?: \([a-z]{1,12}\))?[.*]{0,2} ?(?:(?P<colon>:(?!//)[\s*]*|\Z)|(?<= )(?=[A-ZÀ-ÞĆŁŚŻА-Я\d+]|\(\d{3}\)|\S+[@/.]\w))"
)


def unwrapped(text: str, language: Language) -> str:
    """The text with a space for each line break that only wraps a sentence."""
    return language.regex(_WRAP).sub(" ", text)


def sentence_start(text: str, position: int, earliest: int, language: Language) -> int:
    """The start of the sentence or line around a position, or of the first word after `earliest`."""
    line = text.rfind("\n", earliest, position)
    starts = [boundary.end() for boundary in _boundaries(text, max(line, earliest), position + 1, language)]
    if starts or not earliest:
        return min(position, max(starts, default=0))
    return text.find(" ", earliest - 1, position) + 1 or earliest


def sentence_end(text: str, start: int, language: Language) -> tuple[int, int]:
    """Where the sentence or line ends, and where the next one starts. An endless one is cut."""
    limit = min(start + _LONGEST, len(text))
    for boundary in _boundaries(text, start, limit, language):
        return boundary.start() + len(boundary[0].rstrip()), boundary.end()
    return limit, limit


def _boundaries(text: str, start: int, end: int, language: Language) -> Iterator[re.Match[str]]:
    for boundary in language.regex(_BOUNDARY).finditer(text, start, end):
        at = boundary.start()
        is_stop = text[at] == "." and text[at + 1 : at + 2] != "."
        shortens = is_stop and language.regex(r"{shortened}\Z").search(text, max(0, at - 5), at)
        if not shortens or language.regex(r"{sure_opening}\W").match(text, boundary.end()):
            yield boundary


def is_prose(text: str) -> bool:
    return len(text) > 160 or (len(text) > 40 and text[-1] in '.!?"”]' and not text.endswith("..."))


def opening_label(text: str, language: Language) -> tuple[str, int]:
    """The kind of label that opens a line, and where its value starts. An unknown word with a colon is `other`.

    >>> from graphweps.text.languages import language
    >>> [opening_label(line, language("en")) for line in ("Date of birth 1975", "Research: ice", "Research Fellow")]
    [('birth', 14), ('other', 10), ('', 0)]
    """
    if not (match := _LABEL_WORDS.match(text)):
        return "", 0
    labels = language.kinds("labels")
    words = match[1].lower().split(" ")[:4]
    if words[0].rstrip(".") not in _first_words_of_labels(language) and ":" not in text:
        return "", 0
    for count in range(len(words), 0, -1):
        label = " ".join(words[:count]).rstrip(". ")
        if (label in labels or count == 1) and (end := _LABEL_END.match(text, match.start(1) + len(label))):
            if label not in labels:
                return ("other", end.end()) if end["colon"] else ("", 0)
            needs_colon = label in language.words("labels_needing_colon") or is_prose(text) or text[0].islower()
            if end["colon"] is not None or not needs_colon:
                return labels[label], end.end()
    return "", 0


@cache
def _first_words_of_labels(language: Language) -> frozenset[str]:
    return frozenset(label.partition(" ")[0].rstrip(".") for label in language.kinds("labels"))
