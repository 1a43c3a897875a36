"""A name as a user types it: cleaned of titles, credentials and stray characters, and put in its usual order."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from graphweps.errors import InputError
from graphweps.text.names.traditions import GENERATIONS, WORDS, is_slavic, patronymic_stem
from graphweps.text.tokens import CAPITAL, fold, is_unspaced

_SEPARATORS = dict.fromkeys(map(ord, "_.,'’\"()-‐–·・"), " ")
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_QUOTES = "\"'“”„‟‘’‚«»‹›「」『』`"
_NICKNAME = re.compile(rf"(?<=\S) (?:[{_QUOTES}]([^{_QUOTES}]+)[{_QUOTES}]|\(([^()]+)\))(?= \S)")
_QUALIFIER = re.compile(r"(?<=\S) ?\(([^()]*)\)$")
_REMARK = re.compile(rf"({CAPITAL}[^,]* [^,]+), ([a-z]{{4,}}[a-z ]*)")
_PUNCTUATION = re.compile(r'[."“”„«»()\[\]<>·・;:!?*]')
_PRONOUNS = re.compile(r"(?i)\((?:she|he|they)/[a-z/]+\)")
_SUFFIXES = {"1": "Sr.", "2": "Jr.", "3": "III", "4": "IV"}


class TypedName(NamedTuple):
    """The parts of what a user typed."""

    parts: tuple[str, ...]
    """The words of the name itself. An inverted name is turned round."""
    nicknames: tuple[str, ...] = ()
    suffix: str = ""
    """Sr., Jr., III or IV."""
    qualifier: str = ""
    """A remark at the end, as in "Ada Quill (chemist)" or "Ada Quill, chemist"."""


def plain_name(text: str) -> str:
    """The words of a name as they stand, without letter case, accents and punctuation.

    >>> plain_name("ADA_QUILL"), plain_name("Quill,  Adá")
    ('ada quill', 'quill ada')
    """
    return " ".join(fold(text).translate(_SEPARATORS).split())


def clean_name(text: str) -> str:
    """The name as one would search for it.

    >>> clean_name('“Prof. Dr. med. Ada+Quill, PhD”'), clean_name("Tarrock Jr., William")
    ('Ada Quill', 'William Tarrock Jr.')
    """
    name = parse_name(text)
    return " ".join(filter(None, [*(f"{p}." if len(p) == 1 and p.isupper() else p for p in name.parts), name.suffix]))


def name_key(text: str) -> str:
    """What the spellings of one name in commands, file names and tables have in common.

    >>> name_key("ADA_QUILL"), name_key("Quill, Dr. Adá"), name_key("Ada Quill Junior (chemist)")
    ('ada quill', 'ada quill', 'ada quill jr chemist')
    """
    name = parse_name(text)
    return plain_name(" ".join([*name.parts, name.suffix, name.qualifier]))


def name_keys(text: str) -> tuple[str, ...]:
    """The name's key, and its key with umlauts written out if it has any."""
    spelt_out = unicodedata.normalize("NFC", text).lower().translate(_SPELT_OUT)
    return (name_key(text),) if spelt_out == text.lower() else tuple(dict.fromkeys(map(name_key, (text, spelt_out))))


def same_name(a: str, b: str) -> bool:
    """Whether two texts spell one name. Müller is both Muller and Mueller, but Xu is not Xue."""
    return not set(name_keys(a)).isdisjoint(name_keys(b))


def name_parts(text: str) -> list[str]:
    """The words of a name, without titles and suffixes. Raises `InputError` if there are none."""
    if parts := parse_name(text).parts:
        return list(parts)
    raise InputError(f"{text!r} is not a name: it has no letters.")


@lru_cache(maxsize=1 << 14)
def parse_name(text: str) -> TypedName:
    """Take a typed name apart. A title or a suffix is taken off only while two words remain."""
    text = _tidied(text)
    nicknames = tuple(quoted or bracketed for quoted, bracketed in _NICKNAME.findall(text))
    text, *qualifier = _QUALIFIER.split(_NICKNAME.sub("", text))
    if remark := _REMARK.fullmatch(text):
        text, qualifier = remark[1], [remark[2], *qualifier]
    pieces = [words for piece in text.split(",") if (words := piece.split())]
    trailing = _take_trailing(pieces)
    parts = [
        part
        for words in reversed(pieces)
        for word in words
        for part in _PUNCTUATION.sub(" ", word).split()
        if plain_name(part)
    ]
    generations = [_SUFFIXES[GENERATIONS[word]] for word in map(_bare, trailing) if word in GENERATIONS]
    return TypedName(
        _in_order(_without_titles(parts)), nicknames, "".join(generations[:1]), " ".join(qualifier).strip()
    )


def _tidied(text: str) -> str:
    """The text without what copying from a page or an address brings along."""
    text = _PRONOUNS.sub("", unquote(text))
    if len(text.split()) == 1 and not is_unspaced(text):
        text = text.replace("\N{ZERO WIDTH SPACE}", " ")
    text = "".join(character for character in text if unicodedata.category(character) not in ("Cf", "So"))
    text = unicodedata.normalize("NFKC", text.replace("\N{VARIATION SELECTOR-16}", ""))
    text = " ".join(re.sub("[+_]", " ", text).split()).replace("Ph. D", "PhD")
    return text.strip(f"{_QUOTES} ") if text[:1] in _QUOTES and text[-1:] in _QUOTES else text


def _bare(word: str) -> str:
    return fold(word).replace(".", "").strip(_QUOTES)


def _take_trailing(pieces: list[list[str]]) -> list[str]:
    """Remove the credentials and suffixes that end each piece between commas, and return them."""
    taken = []
    for words in reversed(pieces):
        while words and sum(map(len, pieces)) > 2 and _trails(words, pieces[0]):
            taken.append(words.pop())
    return taken


def _trails(words: list[str], first_piece: list[str]) -> bool:
    """Whether the last word of a piece is a suffix or a credential, by a list or by its capitals."""
    word, bare = words[-1], _bare(words[-1])
    if words is first_piece and len(words) == 1:
        return False
    if bare in GENERATIONS or bare in WORDS["credentials"]:
        return True
    stands_out = word.isupper() and not first_piece[0].isupper()
    is_acronym = stands_out and word.isascii() and word.isalpha() and 2 < len(word) < 7
    if words is first_piece:
        is_doubtful = bare in WORDS["doubtful_credentials"] and (stands_out or "." in word)
        return is_doubtful or (is_acronym and set(bare).isdisjoint("aeiouy"))
    follows_whole_name = len(first_piece) > 1 and fold(first_piece[0]) not in WORDS["particles"]
    return follows_whole_name and len(words) == 1 and (is_acronym or bare in WORDS["doubtful_credentials"])


def _without_titles(parts: list[str]) -> list[str]:
    titles = WORDS["titles"] | {"sr"}
    if len(parts) > 3 and parts[0].lower() == "the" and plain_name(parts[1]) in titles:
        parts = parts[1:]
    while len(parts) > 2 and titles.issuperset(plain_name(parts[0]).split()):
        parts, titles = parts[1:], WORDS["titles"] | WORDS["title_parts"]
    return parts


def _in_order(parts: list[str]) -> tuple[str, ...]:
    """East Slavic papers put the family name before the given name and the patronymic."""
    if len(parts) == 3 and is_slavic(parts[0]) and patronymic_stem(parts[2]) and not patronymic_stem(parts[1]):
        return (*parts[1:], parts[0])
    return tuple(parts)
