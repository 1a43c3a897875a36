"""A page's text in pieces, with the name, the facts and the words sought marked."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from graphweps.attributes.catalogue import title_of
from graphweps.pages.page import Value
from graphweps.text.names import Name

Mark = Literal["", "name", "fact", "word"]
_SPACED_LETTER = r"[^\W\u0e00-\U000323af]"
"""A letter or digit of a script that puts spaces between its words."""


class Piece(NamedTuple):
    text: str
    mark: Mark = ""
    title: str = ""
    """For a fact, its attribute."""


def marked_lines(text: str, name: Name, values: Sequence[Value], words: Iterable[str] = ()) -> list[list[Piece]]:
    """The lines of a text that are not blank. Of marks that overlap, the first and then the longest is kept.

    >>> [line] = marked_lines("Ada Quill, potter", Name("Ada Quill"), [Value("occupation", "Potter")])
    >>> [tuple(piece) for piece in line]
    [('Ada Quill', 'name', ''), (', ', '', ''), ('potter', 'fact', 'occupation')]
    """
    spans: list[tuple[int, int, Mark, str]] = [(one.start, one.end, "name", "") for one in name.mentions(text)]
    spans += _spans(text, "fact", {value.text: title_of(value.attribute) for value in values})
    spans += _spans(text, "word", dict.fromkeys(words, ""))
    pieces, done = [], 0
    for start, end, mark, title in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start >= done:
            pieces += [Piece(text[done:start]), Piece(text[start:end], mark, title)]
            done = end
    lines: list[list[Piece]] = [[]]
    for piece in [*pieces, Piece(text[done:])]:
        first, *further = ([piece._replace(text=part)] if part else [] for part in piece.text.split("\n"))
        lines[-1] += first
        lines += further
    return [line for line in lines if any(piece.text.strip() for piece in line)]


def _spans(text: str, mark: Mark, titles: Mapping[str, str]) -> Iterator[tuple[int, int, Mark, str]]:
    """Where the phrases stand as whole words, whatever their case and the white space in them."""
    by_phrase = {" ".join(phrase.lower().split()): title for phrase, title in titles.items() if phrase.strip()}
    if by_phrase:
        patterns = (r"\s+".join(map(re.escape, one.split())) for one in sorted(by_phrase, key=len, reverse=True))
        for found in re.finditer(rf"(?<!{_SPACED_LETTER})(?:{'|'.join(patterns)})(?!{_SPACED_LETTER})", text, re.I):
            yield *found.span(), mark, by_phrase.get(" ".join(found[0].lower().split()), "")
