"""Where sentences and lines start and end, and the labels that lines open with."""

import re
from collections.abc import Iterator

from graphweps.extraction.phrases import ABBREVIATIONS
from graphweps.extraction.vocabulary import LABELS, LABELS_NEEDING_COLON

_LONGEST = 600
_WRAP = re.compile(
    r"\n(?<=[^\n]{50}[\w,]\n)"
    r"(?:(?=[a-z]+[ ,.] ?\w+ )|(?<=,\n)|(?<= a\n)|(?<= (?:of|in|at|an|to|on)\n)|(?<= (?:the|and)\n))"
)
_BOUNDARY = re.compile(r"[\n。！？.!?](?:(?<![.!?])\s*|\.\. +|(?:[\"”’)]|\[\d{1,3}\]){0,3} +(?=[\"“(]?[A-ZÀ-Þ]))")
_ABBREVIATED = re.compile(rf"(?:\b[A-Za-z]|\b(?:{ABBREVIATIONS}|Ph|Sc|Ed|Phil|Tel|No|vs))\Z")
_SURE_START = re.compile(r"(?:He|She|His|Her|The|In|It|After|[A-Z]{4,}:)\W")
_LABEL_WORDS = re.compile(r"[-•*#\s]{0,4}([A-Za-z][A-Za-z.() -]{1,28})")
_LABEL_END = re.compile(
    r"(?: \([a-z]{1,12}\))?[.*]{0,2} ?(?:(?P<colon>:(?!//)[\s*]*|\Z)|(?<= )(?=[A-Z\d+]|\(\d{3}\)|\S+[@/.]\w))"
)


def unwrapped(text: str) -> str:
    """The text with a space for each line break that only wraps a sentence."""
    return _WRAP.sub(" ", text)


def sentence_start(text: str, position: int, earliest: int) -> int:
    """The start of the sentence or line around a position, or of the first word after `earliest`."""
    line = text.rfind("\n", earliest, position)
    starts = [boundary.end() for boundary in _boundaries(text, max(line, earliest), position + 1)]
    if starts or not earliest:
        return min(position, max(starts, default=0))
    return text.find(" ", earliest - 1, position) + 1 or earliest


def sentence_end(text: str, start: int) -> tuple[int, int]:
    """Where the sentence or line ends, and where the next one starts. An endless one is cut."""
    limit = min(start + _LONGEST, len(text))
    for boundary in _boundaries(text, start, limit):
        return boundary.start() + len(boundary[0].rstrip()), boundary.end()
    return limit, limit


def _boundaries(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    for boundary in _BOUNDARY.finditer(text, start, end):
        at = boundary.start()
        shortens = text[at] == "." and text[at + 1 : at + 2] != "." and _ABBREVIATED.search(text, max(0, at - 5), at)
        if not shortens or _SURE_START.match(text, boundary.end()):
            yield boundary


def is_prose(text: str) -> bool:
    return len(text) > 160 or (len(text) > 40 and text[-1] in '.!?"”]' and not text.endswith("..."))


def opening_label(text: str) -> tuple[str, int]:
    """The kind of label that opens a line, and where its value starts. An unknown word with a colon is `other`.

    >>> opening_label("Date of birth 3 April 1975"), opening_label("Research: ice"), opening_label("Research Fellow")
    (('birth', 14), ('other', 10), ('', 0))
    """
    if not (match := _LABEL_WORDS.match(text)):
        return "", 0
    words = match[1].lower().split(" ")[:4]
    for count in range(len(words), 0, -1):
        label = " ".join(words[:count]).rstrip(". ")
        if (label in LABELS or count == 1) and (end := _LABEL_END.match(text, match.start(1) + len(label))):
            if label not in LABELS:
                return ("other", end.end()) if end["colon"] else ("", 0)
            if end["colon"] is not None or not (label in LABELS_NEEDING_COLON or is_prose(text) or text[0].islower()):
                return LABELS[label], end.end()
    return "", 0
