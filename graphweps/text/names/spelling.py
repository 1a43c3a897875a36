"""One word of a name, in all its spellings: with or without accents, with case endings, and in other scripts."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from anyascii import anyascii

from graphweps.text.characters import beyond_ascii
from graphweps.text.names.traditions import DECLENSIONS
from graphweps.text.tokens import CAPITAL, fold, is_unspaced

HANGUL = "\uac00-\ud7af"
LETTER = (
    "[A-Za-zÀ-ÖØ-öø-\u02af\u0386-\u0556\u0561-\u0587\u05d0-\u05f2\u0620-\u065f\u066e-\u06d3\u0900-\u0963"
    "\u0971-\u0df3\u10a0-\u135a\u1e00-\u1ffc]"
)
"""A letter that continues a word. Korean, like the scripts without spaces, sets no space after a name.

Naming the other scripts compiles ten times faster than leaving those out.
"""

_ACCENT = "[\u0300-\u036f]"
_DIGRAPHS = {"ss": "ßẞ", "ae": "äÄæÆ", "oe": "öÖøØœŒ", "ue": "üÜ"}
_WITHOUT_VOWELS = "[\u05d0-\u05ea\u0620-\u06d3\u0904-\u0d7f]"
"""Hebrew, Arabic and the Indic scripts, whose letters leave vowels out."""
_GREEK_OR_CYRILLIC_CAPITAL = "[\u0386-\u03a9\u0400-\u042f]"
_REST = rf"(?:{LETTER}|{_ACCENT}|['’](?={LETTER}{{2}}))"
_WHOLE = re.compile(rf"{_REST}{{2,30}}+")
_PROPER = re.compile(rf"{CAPITAL}{_REST}++|{_WITHOUT_VOWELS}{_REST}++")
_FOREIGN_START = _GREEK_OR_CYRILLIC_CAPITAL[1:-1] + _WITHOUT_VOWELS[1:-1]
_FOREIGN = re.compile(rf"[{_FOREIGN_START}]{_REST}++")
_OTHER_SCRIPT = re.compile(f"[{_FOREIGN_START}]")
_LACKS_VOWELS = re.compile(_WITHOUT_VOWELS)
_GOES_ON = re.compile(rf"{LETTER}|@")
_ENDING = re.compile(r"(?i)(?<=..)(?:nen|(?<=ss)on|(?<=tt)ir|e[cklł]|[aiu]s|[kt]?a|k?o|(?<!s)s|[rtiyýė])$")
"""The most that a case ending replaces in Latin script."""
_MAC = re.compile(r"(?i:mc)(?=\w)|Mac(?=[A-Z])")
"""The Gaelic prefix, which is written Mc or Mac and may stand apart. "Mack" and "Machado" lack it."""
_REACH = 80
_HUSHING = str.maketrans({"č": "ch", "š": "sh", "ž": "zh", "ż": "zh"})
_SOUNDS = [
    (re.compile(spellings), sound)
    for spellings, sound in (
        ("[^a-z]", ""),
        ("shch|szcz|s?t?sch|tch|[cs]z|[csz]h|kh|g", "h"),
        ("t[sz]|[cq]", "k"),
        ("x", "ks"),
        ("ph", "f"),
        ("w|ff$", "v"),
        ("o[uy](?!$)", "u"),
        ("[jy]", "i"),
        ("z", "s"),
        ("i+[eo](?=[^aeiou])|^ie", "e"),
        (r"(.)\1+", r"\1"),
        ("(?<=[ae])i(?=[aeu])", ""),
    )
]
"""Rewritten in this order, the usual romanisations of a word become equal."""


class Found(NamedTuple):
    """Where a text has the word."""

    start: int
    end: int
    declensions: frozenset[int] = frozenset()
    """If it has a case ending, the positions in `DECLENSIONS` of those that give it."""


class NameWord:
    """A given or family name.

    `others` are further names that stand for it, such as nicknames. A `romanised` word is also found in the other
    Latin spellings of its sounds, which for any other word would be different names.
    """

    def __init__(self, word: str, others: Iterable[str] = (), *, romanised: bool = False) -> None:
        self._word, self._others = word, frozenset(others)
        self._is_latin = is_latin(word)
        self._by_sound = romanised or not self._is_latin
        self._exact = re.compile(any_spelling(word))
        self._read = lru_cache(maxsize=1 << 12)(self._declensions_of)

    def find(self, text: str) -> Iterator[Found]:
        """Each place, in order. One may start inside a word, but never ends inside one."""
        rare = beyond_ascii(text)
        if self._ascii_stem and not self._accented.search(rare):
            # Searching for plain bytes is several times faster than for classes of letters.
            stems = self._ascii_stem.finditer(text.encode("ascii", "replace").lower())
            starts = {found.start() for found in stems}
        else:
            starts = {found.start() for found in self._stem.finditer(text)}
        if self._by_sound or _OTHER_SCRIPT.search(rare):
            proper = (_PROPER if self._by_sound else _FOREIGN).finditer(text)
            starts.update(found.start() for found in proper if self._read(found[0]) is not None)
        return filter(None, (self.at(text, position) for position in sorted(starts)))

    def before(self, text: str, end: int) -> Iterator[Found]:
        """Each place shortly before a position: first where it is spelt as typed, and then in any other form."""
        start = max(0, end - _REACH)
        for exact in self._exact.finditer(text, start, end):
            yield Found(*exact.span())
        for proper in self._may_be.finditer(text, start, end):
            if (declensions := self._read(proper[0])) is not None:
                yield Found(*proper.span(), declensions)

    def at(self, text: str, start: int) -> Found | None:
        """The word, if it starts at this position."""
        if (exact := self._exact.match(text, start)) and not _GOES_ON.match(text, exact.end()):
            return Found(start, exact.end())
        if text[start : start + 1].islower() or not (whole := _WHOLE.match(text, start)):
            return None
        declensions = self._read(whole[0])
        return None if declensions is None or text.startswith("@", whole.end()) else Found(*whole.span(), declensions)

    def _declensions_of(self, written: str) -> frozenset[int] | None:
        """The declensions that make this word into the written one: none if it is the same word, `None` if another."""
        if fold(written) in self._others:
            return frozenset()
        if not self._by_sound and is_latin(written) and fold(written[0]) != fold(self._word[0]):
            return None
        if _LACKS_VOWELS.match(written) or _LACKS_VOWELS.match(self._word):
            is_other_script = is_latin(written) != self._is_latin
            return frozenset() if is_other_script and consonants(written) == consonants(self._word) != "" else None
        if sound(written) == sound(self._word):
            return frozenset() if self._by_sound or not is_latin(written) else None
        return self._inflected.get(sound(written))

    @cached_property
    def _inflected(self) -> dict[str, frozenset[int]]:
        """The sounds of the word's inflected forms. Working on sounds lets a Latin spelling take Russian endings."""
        base = sound(self._word)
        forms: dict[str, set[int]] = defaultdict(set)
        for number, declension in enumerate(DECLENSIONS):
            for tail, endings in declension.endings.items():
                if base.endswith(sound(tail)) if sound(tail) else base[-1:] not in "aeiou":
                    for ending in endings.split():
                        forms[sound(base.removesuffix(sound(tail)) + anyascii(ending))].add(number)
        return {form: frozenset(numbers) for form, numbers in forms.items()}

    @cached_property
    def _stem(self) -> re.Pattern[str]:
        """The start that the word shares with its inflected forms."""
        if runs_on(self._word):
            return self._exact
        return re.compile(any_spelling(_stem_of(self._word)))

    @cached_property
    def _ascii_stem(self) -> re.Pattern[bytes] | None:
        """The stem in lower case, if that is its only spelling in ASCII."""
        stem = _stem_of(self._word)
        is_plain = stem.isascii() and stem.isalpha() and not _MAC.match(stem)
        return re.compile(stem.lower().encode()) if is_plain else None

    @cached_property
    def _accented(self) -> re.Pattern[str]:
        """A character beyond ASCII that a spelling of the stem may have."""
        return re.compile(f"[{beyond_ascii(self._stem.pattern)}]|{_ACCENT}")

    @cached_property
    def _may_be(self) -> re.Pattern[str]:
        """A proper name that may be a form of the word. In Latin script, that keeps its first letter."""
        if self._by_sound:
            return _PROPER
        letters = "".join(_variants().get(fold(word)[:1], "") for word in (self._word, *self._others))
        capitals = re.escape("".join(sorted(set(filter(str.isupper, letters)))))
        return re.compile(rf"[{capitals}{_FOREIGN_START}\u0460-\u0556]{_REST}++")


def _stem_of(word: str) -> str:
    return _ENDING.sub("", word) or word


def runs_on(word: str) -> bool:
    """Whether the word is in a script that sets no space after a name."""
    return is_unspaced(word) or HANGUL[0] <= word[:1] <= HANGUL[-1]


@lru_cache(maxsize=1 << 16)
def sound(word: str) -> str:
    """A key that a Greek or Cyrillic word shares with its usual Latin spellings.

    >>> {sound(word) for word in ("Варницкий", "Varnitsky", "Varnitskiy", "Warnicki")}
    {'varniki'}
    """
    key = anyascii(word.lower().translate(_HUSHING)).lower()
    for spellings, letters in _SOUNDS:
        key = spellings.sub(letters, key)
    return key


@lru_cache(maxsize=1 << 16)
def consonants(word: str) -> str:
    """The consonants of a word's sound, which scripts without vowels and kindred languages keep."""
    return re.sub(r"(.)\1+", r"\1", re.sub("[aeiouv]", "", sound(word)))


def is_latin(word: str) -> bool:
    """Whether the word starts with a Latin letter."""
    return fold(word[:1]) < "\u0370"


def any_spelling(word: str) -> str:
    """A pattern for the word in any letter case, with or without accents, and with ü as ue or ß as ss."""
    if prefix := _MAC.match(word):
        return f"[Mm][Aa]?[Cc] ?{any_spelling(word[prefix.end() :])}"
    umlauts = {fold(letter) for letter in word.lower() if letter in "äöüø"}
    pieces = []
    for piece in re.findall("|".join([*_DIGRAPHS, "."]), fold(word)):
        if piece in "-‐–'’":
            pieces.append("[-‐–'’ ]?")
            continue
        letters = "".join(f"[{re.escape(_variants().get(c, c + c.upper()))}]{_ACCENT}?" for c in piece)
        if piece in _DIGRAPHS:
            letters = f"(?:{letters}|[{_DIGRAPHS[piece]}])"
        pieces.append(letters + ("[eE]?" if piece in umlauts else ""))
    return (" ?" if runs_on(word) else "").join(pieces)


@cache
def _variants() -> dict[str, str]:
    """The Latin, Greek and Cyrillic letters that fold to each plain letter."""
    variants: dict[str, str] = defaultdict(str)
    for letter in filter(str.isalpha, map(chr, [*range(0x530), *range(0x1E00, 0x1F00)])):
        variants[fold(letter)] += letter
    return dict(variants)
