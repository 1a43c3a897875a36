"""Whole sentences to quote from a page."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from graphweps.text.escaping import shorten
from graphweps.text.names import Name

_LONGEST = 400
_ENOUGH = 110
"""A passage of fewer characters takes the next sentence too."""
_SEARCHED = 30_000
_MENTIONS_TRIED = 12
_LINES_BELOW = 4
"""A sentence further below the name is about something else, as the note under a list is."""
_LEAST_BYTES = 36
"""Anything shorter is a heading or a label. Bytes, because scripts with more bytes to a character say more in each."""
_STOPS = "。！？؟।.!?"
_CLOSERS = "\"'”’»«“)]」』"
_BREAK = re.compile(
    rf"[。！？؟।][{re.escape(_CLOSERS)}]*\s*|[.!?](?:[{re.escape(_CLOSERS)}]|\[\d{{1,3}}\]){{0,4}}\s+|\n"
)
# An initial, an ordinal such as the German "3.", or a short title such as "Dr." or "Prof."
_ABBREVIATION = re.compile(
    r"(?<!\w)(?:\w|\d\d|[A-Z][b-df-hj-np-tv-z]{1,2}|Prof|Gov|Gen|Sen|Rep|Rev|Col|Capt|Inc|Co|No|Hon|Univ|vs|ул|им"
    r"|Jan|Feb|Mar|Aug|Sept?|Nov|Dec)\Z"
)
_FOOTNOTES = re.compile(r"\[\d{1,3}\]")


def passage(text: str, name: Name, summaries: Sequence[str] = ()) -> str:
    """The first whole sentences that hold the name. `summaries` are a search snippet or the page's own description.

    Where no sentence holds the name, a summary that does stands in, then the line or table row with the name, and
    where that is a mere heading, a sentence just below it.

    >>> passage("Home\\nAda Quill\\nIn 1990 Dr. Ada B. Quill built a kiln. It stands.\\nShop", Name("Ada Quill"))
    'In 1990 Dr. Ada B. Quill built a kiln. It stands.'
    >>> passage("Ada Quill\\nPotter\\nShe built her first kiln at the age of nine.", Name("Ada Quill"))
    'She built her first kiln at the age of nine.'
    """
    mentions = list(takewhile(lambda mention: mention.end <= _SEARCHED, name.mentions(text)))
    full = [mention for mention in mentions if mention.full][:_MENTIONS_TRIED]
    for mention in full:
        start, end = _sentence_at(text, mention.start, mention.end)
        if _is_sentence(text[start:end]):
            return _with_next(text, start, end)
    if summary := next((summary for summary in summaries if name.mentions(summary)), ""):
        return shorten(summary, _LONGEST)
    line = max((excerpt(text, mention.start, mention.end) for mention in full or mentions[:1]), key=len, default="")
    is_row = sum(word[0].isdigit() for word in line.split()) > 1
    if full and (is_row or len(line.encode(errors="replace")) >= _LEAST_BYTES):
        return line
    start = (full or mentions)[0].start if mentions else 0
    below = _sentences(text, _sentence_at(text, start, start)[0], min(start + 5 * _LONGEST, len(text)))
    near = islice(below, _LINES_BELOW + 1 if mentions else None)
    if span := next((span for span in near if _is_sentence(text[slice(*span)])), None):
        return _with_next(text, *span)
    return line or shorten(next(filter(None, summaries), text), _LONGEST)


def excerpt(text: str, start: int, end: int) -> str:
    """The sentence or line around `text[start:end]`. One that is too long is cut between words, with `…` at the cuts.

    >>> excerpt("It rained. She moved to Fiji in May. Nobody knew.", 24, 28)
    'She moved to Fiji in May.'
    """
    first, last = _sentence_at(text, start, end)
    if last - first > _LONGEST and start - first > _LONGEST // 3:
        first = text.find(" ", start - _LONGEST // 3, start) + 1 or start - _LONGEST // 3
        return "…" + _tidy(text[first:last])
    return _tidy(text[first:last])


def _sentence_at(text: str, start: int, end: int) -> tuple[int, int]:
    """The span of the sentences that overlap a span. The search reaches no further than any passage could."""
    spans = _sentences(text, max(start - _LONGEST, 0), min(end + _LONGEST + 1, len(text)))
    overlapping = [span for span in takewhile(lambda span: span[0] < max(end, start + 1), spans) if span[1] > start]
    return (overlapping[0][0], overlapping[-1][1]) if overlapping else (start, end)


def _sentences(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The spans of the sentences and lines in a part of the text, each with the white space after it."""
    for found in _BREAK.finditer(text, start, end):
        if _ends_sentence(text, start, found):
            yield start, found.end()
            start = found.end()
    if start < end:
        yield start, end


def _ends_sentence(text: str, start: int, found: re.Match[str]) -> bool:
    goes_on = text[found.end() : found.end() + 1].islower()
    if found[0] == "\n":  # Plain text may be wrapped in the middle of a sentence.
        return not (found.start() - start > 50 and (goes_on or text[found.start() - 1] == ","))
    if "\n" in found[0]:
        return True
    return not goes_on and not (found[0][0] == "." and _ABBREVIATION.search(text, found.start() - 5, found.start()))


def _is_sentence(text: str) -> bool:
    text = _FOOTNOTES.sub("", text).rstrip().rstrip(_CLOSERS)
    is_whole = text.endswith(tuple(_STOPS)) and not text.endswith("..")
    return is_whole and len(text) <= _LONGEST and len(text.encode(errors="replace")) >= _LEAST_BYTES


def _with_next(text: str, start: int, end: int) -> str:
    """A short sentence with the one that follows it in its paragraph."""
    if end - start < _ENOUGH and text[end - 1] != "\n":
        _, further = _sentence_at(text, end, end)
        if _is_sentence(text[start:further]):
            end = further
    return _tidy(text[start:end])


def _tidy(text: str) -> str:
    return shorten(_FOOTNOTES.sub("", text), _LONGEST)
