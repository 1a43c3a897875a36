"""The tables of `traditions.toml`: titles, particles, suffixes, case endings and the marks of a naming tradition."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from graphweps.text.tokens import fold

if TYPE_CHECKING:
    from nicknames import NickNamer


class Declension(NamedTuple):
    """The case endings of a group of languages, and a pattern for text in them."""

    signs: str
    endings: Mapping[str, str]


_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
WORDS = {key: frozenset(text.split()) for key, text in _DATA["words"].items()}
GENERATIONS: dict[str, str] = {word: number for number, text in _DATA["generations"].items() for word in text.split()}
KOREAN_FAMILIES: dict[str, str] = _DATA["korean"]
DECLENSIONS = tuple(Declension(**table) for table in _DATA["declensions"])
PARTICLES = "|".join(sorted(WORDS["particles"], key=lambda particle: (-len(particle), particle)))
LINKING_WORDS = WORDS["particles"] | WORDS["connectors"]

_PATRONYMIC_ENDINGS = tuple(map(fold, WORDS["patronymic_endings"]))
_PATRONYMIC = re.compile(
    rf"(\w{{2,}}?)(?:{'|'.join(e.rstrip('aа') for e in _PATRONYMIC_ENDINGS)})[aeiouymаеиоуым]{{0,2}}"
)
_SLAVIC_ENDINGS = tuple(WORDS["slavic_endings"])
_SYLLABLE = "(?:[zcs]h|[hkg]y|hw|hs|ts|[b-df-hj-np-tw-z])?[aeiouy]{1,3}(?:ng|[nklm])?"
_SYLLABLES = re.compile(rf"({_SYLLABLE})(?:-?({_SYLLABLE}))?")
_FEWEST_NICKNAMES = 3
"""A given name with this many nicknames is a full name, and no short form of another."""


def patronymic_stem(word: str) -> str:
    """The father's name in an East Slavic patronymic of any case, or else nothing.

    >>> patronymic_stem("Petrovich"), patronymic_stem("Петровны"), patronymic_stem("Maud")
    ('petr', 'петр', '')
    """
    found = _PATRONYMIC.fullmatch(fold(word))
    return found[1] if found else ""


def is_slavic(family: str) -> bool:
    """Whether a family name ends like one that is at home in Cyrillic, and so has several Latin spellings."""
    return len(family) > 4 and fold(family).endswith(_SLAVIC_ENDINGS)


def is_iberian(parts: Sequence[str]) -> bool:
    """Whether a name looks Spanish or Portuguese, so that it may have two surnames."""
    given, *rest = map(fold, parts)
    return given in WORDS["iberian_givens"] or any(
        word in WORDS["iberian_families"] or word.endswith("ez") for word in rest
    )


def is_iberian_given(word: str) -> bool:
    return fold(word) in WORDS["iberian_givens"] or fold(word) in WORDS["shared_givens"]


def east_asian_given(family: str, rest: Sequence[str]) -> str:
    """The given name with a hyphen between its syllables, if the words make a Chinese or Korean name.

    >>> east_asian_given("Qiao", ["Wenlan"]), east_asian_given("Kim", ["Min", "Jun"])
    ('wen-lan', 'min-jun')
    """
    found = fold(family) in WORDS["east_asian_families"] and _SYLLABLES.fullmatch(fold("-".join(rest)))
    return "-".join(filter(None, found.groups())) if found else ""


def other_givens(given: str) -> set[str]:
    """The nicknames of a given name, or the names that it is short for, folded.

    The `nicknames` table comes from genealogy and has strays, so a pair from it must also sound related.
    """
    given = fold(given)
    found = {word for group in _DATA["equivalents"] if given in group.split() for word in group.split()}
    short = _nicknamer().nicknames_of(given)
    pairs = [(nickname, given) for nickname in short if len(nickname) <= len(given) or nickname.endswith(("y", "ie"))]
    if len(short) < _FEWEST_NICKNAMES or any(len(other) > len(given) + 1 for other in short):
        pairs += [(given, full) for full in _nicknamer().canonicals_of(given) if len(full) > len(given)]
    found.update(word for a, b in pairs if a[:2] == b[:2] or a[:3] in b for word in (a, b))
    return found - {given}


@cache
def _nicknamer() -> "NickNamer":
    from nicknames import NickNamer

    return NickNamer()
