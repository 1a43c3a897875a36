"""The parts of a written name that tell namesakes apart: Jr. and Sr., second surnames, patronymics and the like."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from graphweps.attributes.catalogue import normalise
from graphweps.pages.page import Value
from graphweps.text.names import CAPITAL, Mention, Name, plain_name
from graphweps.text.names.traditions import patronymic_stem

_SURE = 0.95
_STARTS_A_POST = re.compile(rf" {CAPITAL}\w")
"""As in "Ada Quill, Sr. Engineer"."""


def name_values(
    text: str, mentions: Sequence[Mention], name: Name, passage: Callable[[int, int], str]
) -> Iterator[Value]:
    """A value for each such part. `passage` gives the excerpt around a span.

    A page introduces its subject in full, so a part of the first full mention is sure. Any other may be a father's or
    a son's, and is as sure as the share of the mentions that have it.
    """
    full = [mention for mention in mentions if mention.full]
    holders: dict[tuple[str, str], list[tuple[str, Mention]]] = defaultdict(list)
    for mention in full:
        for attribute, part in _parts(text, mention, name):
            if form := normalise(attribute, part):
                holders[attribute, form].append((part, mention))
    for (attribute, _), found in holders.items():
        part, first = found[0]
        share = 1.0 if first == full[0] else (len(found) / len(full)) ** 2
        yield Value(attribute, part, round(_SURE * share, 3), passage(first.start, first.end))


def _parts(text: str, mention: Mention, name: Name) -> Iterator[tuple[str, str]]:
    if not (mention.suffix.lower().startswith("s") and _STARTS_A_POST.match(text, mention.end)):
        yield "generation", mention.suffix
    yield "second_surname", mention.second_surname
    # Mentions leave out the searched middle names. They are needed to contradict those of a namesake.
    written = f" {plain_name(text[mention.start : mention.end])} " if name.middle_names else ""
    searched = [middle for middle in name.middle_names if f" {plain_name(middle)} " in written]
    yield from (("third_name", middle) for middle in searched)
    yield from (("patronymic", middle) for middle in (*searched, *mention.middle.split()) if patronymic_stem(middle))
