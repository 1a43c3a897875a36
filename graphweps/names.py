"""The name that was searched for, and the places where a text mentions it in any of its usual forms."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from graphweps.errors import InputError

TITLES = re.compile(
    "mr|mrs|ms|mx|miss|dr|doctor|prof|professor|sir|dame|rev|reverend|hon|capt|captain|col|colonel|lt|lieutenant|sgt|"
    "sergeant|maj|gen|sen|senator|rep|gov|governor|judge|justice|mayor|president|coach|father|bishop|rabbi"
)
# Titles, and words that open a sentence or fill a headline. Capitalised beside a name, they are still no part of it.
_NO_NAME = re.compile(
    "about|after|also|although|an|and|are|as|at|because|before|biography|both|but|by|contact|during|email|for|from|"
    "had|has|have|he|her|here|his|home|however|if|in|interview|is|it|later|meanwhile|meet|name|new|news|not|now|"
    "obituary|of|on|once|or|our|page|photo|profile|said|says|she|since|so|that|the|then|this|though|to|today|until|vs|"
    f"was|what|when|where|which|while|who|why|with|yet|{TITLES.pattern}"
)
_STREET = re.compile("avenue|ave|county|road|street|st")
PARTICLES = "van|von|de|del|della|der|den|di|da|dos|du|la|le|bin|ibn|al|el|ter|ten"
_SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv"})
_STROKES = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_SEPARATORS = dict.fromkeys(map(ord, "_.,'’\"()-‐–·・"), " ")
_DIGRAPHS = {"ss": "ßẞ", "ae": "äÄæÆ", "oe": "öÖøØœŒ", "ue": "üÜ"}
_ACCENTS = "[\u0300-\u036f]"
# Thai, Chinese, Japanese and Korean set no space after a name, so their letters never continue a word.
_UNSPACED = "\u0e00-\u0eff\u3040-\u9fff\uac00-\ud7af"
_LETTER = rf"[^\W\d_{_UNSPACED}]"
_CAPITALS = "".join(letter if letter.isupper() else " " for letter in map(chr, range(0x530)))
CAPITAL = "[{}]".format("".join(run if len(run) < 3 else f"{run[0]}-{run[-1]}" for run in _CAPITALS.split()))
_WORD = rf"{CAPITAL}(?:{_LETTER}|{_ACCENTS}|['’-](?={_LETTER})){{1,24}}+"
_NICKNAME = r"""["“‘'(]\w[^\n"“”()]{0,20}["”’')]"""
_GAP = r"[^\S\n]{1,3}"
_REACH = 80

_SUFFIX = re.compile(r",? ?\b((?:[JS][Rr]|Jnr|Snr)\b\.?|(?:III|II|IV)\b)")
_WORD_BEFORE = re.compile(rf"""(?<!{_LETTER})(?:({_WORD})(\.?)[)"”]?{_GAP}|{CAPITAL}\. ?)\Z""")
_WORD_AFTER = re.compile(rf"(?:{_GAP}|-)({_WORD})")
_JOINED = re.compile(rf"{_LETTER}|[@_/]")
# The classes of letters take milliseconds to compile, so they stay out of the patterns that each name has of its own.
_WORD_START = re.compile(rf"(?<!{_LETTER})")
_GOES_ON = re.compile(rf"{_LETTER}|@")
_INITIALS = rf"(?:[ -]?{CAPITAL}(?:\.|\b(?!['’]))){{0,2}}"
_AFTER_GIVEN = re.compile(rf"(?!{_LETTER})(?:{_GAP}{_WORD}(?= ?(?:[\n,;:(\d]|\Z)))?{_INITIALS}")


class Mention(NamedTuple):
    """One place where a text names the person."""

    start: int
    end: int
    middle: str
    """Middle names or initials as written, but for those that the searched name has itself."""
    suffix: str
    """Jr., Sr. or a numeral, as written."""
    full: bool
    """Whether the given name stands there too, and not just the family name, alone or with initials."""


def fold(text: str) -> str:
    """The text without letter case and accents.

    >>> fold("Zoë Weiß")
    'zoe weiss'
    """
    if text.isascii():
        return text.lower()
    bare = re.sub(_ACCENTS, "", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare).translate(_STROKES)


def name_key(text: str) -> str:
    """What all spellings of one name in file names and tables have in common.

    >>> name_key("ADA_QUILL"), name_key(" Adá  Quill")
    ('ada quill', 'ada quill')
    """
    return " ".join(fold(text).translate(_SEPARATORS).split())


class Name:
    """A person's name, with any other names that the person goes by.

    >>> [(m.middle, m.full) for m in Name("Ada Quill").mentions("QUILL, Ada B. met Tom Quill. Dr. Quill left.")]
    [('B.', True), ('', False)]
    """

    def __init__(self, text: str, aliases: Iterable[str] = ()) -> None:
        self.text = text
        self.aliases = tuple(aliases)
        self._spellings = [_Spelling(spelling) for spelling in (text, *self.aliases)]
        self.words = tuple(name_key(" ".join(self._spellings[0].parts)).split())
        """The folded words of the name, given name first, without titles and suffixes."""

    def __repr__(self) -> str:
        return f"Name({self.text!r}, aliases={self.aliases!r})"

    def mentions(self, text: str) -> list[Mention]:
        """Every mention, in order and without overlaps, in time linear in the text.

        A family name that follows somebody else's given name is no mention.
        """
        found = [mention for spelling in self._spellings for mention in spelling.mentions(text)]
        if len(found) < 2:
            return found
        kept: list[Mention] = []
        for mention in sorted(found, key=lambda mention: (mention.start, -mention.end, not mention.full)):
            if not kept or mention.start >= kept[-1].end:
                kept.append(mention)
            elif mention.full and not kept[-1].full:
                kept[-1] = mention
        return kept


class _Spelling:
    """One name or alias. It scans for the family name alone, and then reads a bounded stretch on either side."""

    def __init__(self, text: str) -> None:
        self.parts = name_parts(text)
        self._own = {form for part in self.parts[1:-1] for form in (name_key(part), fold(part)[0])}
        self._is_unspaced = bool(re.match(f"[{_UNSPACED}]", self.parts[-1]))
        given = _any_spelling(self.parts[0])
        gap = r"[\s·・]{0,3}" if self._is_unspaced else r"\.?\s{1,3}"
        self._family = re.compile(_any_spelling(self.parts[-1]))
        self._given_before = re.compile(given + gap)
        self._given_after = re.compile(rf"(?:,\s{{0,2}}|{_GAP}){given}")

    def mentions(self, text: str) -> Iterator[Mention]:
        for start, end in self._family_names(text):
            if start and _JOINED.match(text, start - 1) and not self._is_unspaced:
                continue
            if mention := self._read(text, start, end):
                suffix = _SUFFIX.match(text, mention.end)
                yield mention._replace(end=suffix.end(), suffix=suffix[1]) if suffix else mention

    def _family_names(self, text: str) -> Iterator[tuple[int, int]]:
        return (found.span() for found in self._family.finditer(text) if not _GOES_ON.match(text, found.end()))

    def _read(self, text: str, start: int, end: int) -> Mention | None:
        if len(self.parts) == 1:
            return Mention(start, end, "", "", True)
        reach = max(0, start - _REACH)
        while given := self._given_before.search(text, reach, start):
            between = text[given.end() : start]
            if _WORD_START.match(text, given.start()) and self._can_stand_between(between):
                return Mention(given.start(), end, self._middle(between), "", True)
            reach = given.start() + 1
        initials_before, initials_after = _initials_patterns(self.parts[0][0])
        if initials := initials_before.search(text, max(0, start - 12), start):
            is_middle_initial = self._follows_other_name(text, initials.start())
            return None if is_middle_initial else Mention(initials.start(), end, self._middle(initials[1]), "", False)
        if self._follows_other_name(text, start):
            return None
        if (given := self._given_after.match(text, end)) and (rest := _AFTER_GIVEN.match(text, given.end())):
            if self._is_middle(rest[0]):
                return Mention(start, rest.end(), self._middle(rest[0]), "", True)
            return Mention(start, given.end(), "", "", True)
        if text[start].islower():
            return None
        if initials := initials_after.match(text, end):
            return Mention(start, initials.end(), self._middle(initials[1]), "", False)
        after = _WORD_AFTER.match(text, end)
        return None if after and not _NO_NAME.fullmatch(fold(after[1])) else Mention(start, end, "", "", False)

    def _follows_other_name(self, text: str, start: int) -> bool:
        before = _WORD_BEFORE.search(text, max(0, start - 28), start)
        if not before or before[2]:
            return False
        word = fold(before[1] or "")
        return not _NO_NAME.fullmatch(word) and word not in self._own

    def _middle(self, between: str) -> str:
        if not between:
            return ""
        words = re.sub(_NICKNAME, " ", between).strip(" -").split()
        return " ".join(word for word in words if name_key(word) not in self._own and not re.fullmatch(PARTICLES, word))

    def _can_stand_between(self, between: str) -> bool:
        return not between or bool(_middles_pattern(*self.parts[1:-1]).fullmatch(between) and self._is_middle(between))

    def _is_middle(self, between: str) -> bool:
        """Whether what stands between a given and a family name can belong to the same name."""
        words = [word for word in name_key(re.sub(_NICKNAME, " ", between)).split() if len(word) > 1] if between else []
        if words and ("\n" in between or (any(self._family_names(between)) and fold(self.parts[-1]) not in self._own)):
            return False
        return not any(_NO_NAME.fullmatch(word) or _STREET.fullmatch(word) for word in words)


def name_parts(text: str) -> list[str]:
    """The words of a searched name from given to family name, without titles and suffixes."""
    pieces = [re.sub(r'[_."()·・]', " ", piece).split() for piece in unicodedata.normalize("NFC", text).split(",")]
    pieces = [piece for piece in pieces if piece and name_key("".join(piece)) not in {*_SUFFIXES, "phd", "md"}]
    parts = [part for piece in reversed(pieces) for part in piece if name_key(part)]
    if not parts:
        raise InputError(f"{text!r} is not a name: it has no letters.")
    while len(parts) > 2 and fold(parts[-1]) in _SUFFIXES:
        parts.pop()
    while len(parts) > 2 and TITLES.fullmatch(fold(parts[0])):
        parts.pop(0)
    return parts


@lru_cache(maxsize=256)
def _middles_pattern(*own: str) -> re.Pattern[str]:
    """Up to three middle names, initials or nicknames, among them the searched name's own in any spelling."""
    word = "|".join([CAPITAL, _WORD, _NICKNAME, PARTICLES, *map(_any_spelling, own)])
    return re.compile(rf"(?:{_LETTER}\.(?:{_GAP})?|(?:{word})[\s-]{{1,2}}){{0,3}}")


@lru_cache(maxsize=256)
def _initials_patterns(letter: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Initials that start with the letter, before a family name and after one."""
    first = rf"(?={CAPITAL}){_any_spelling(letter)}"
    return (
        re.compile(rf"(?<![\w.])(?<!\b{CAPITAL}\. ){first}[. ]({_INITIALS}) ?\Z"),
        re.compile(rf",? {first}(?:\.|(?={CAPITAL}?[,;.]))({_INITIALS})"),
    )


def _any_spelling(word: str) -> str:
    """A pattern for the word in any letter case, with or without accents, and with ü as ue or ß as ss."""
    plain = fold(word)
    umlauts = {fold(letter) for letter in word.lower() if letter in "äöüø"}
    pieces = []
    for piece in re.findall("|".join([*_DIGRAPHS, "."]), plain):
        if piece in "-‐–'’":
            pieces.append("[-‐–'’ ]?")
            continue
        letters = "".join(f"[{re.escape(_variants().get(c, c + c.upper()))}]{_ACCENTS}?" for c in piece)
        if piece in _DIGRAPHS:
            letters = f"(?:{letters}|[{_DIGRAPHS[piece]}])"
        pieces.append(letters + ("[eE]?" if piece in umlauts else ""))
    return (" ?" if re.match(f"[{_UNSPACED}]", word) else "").join(pieces)


@cache
def _variants() -> dict[str, str]:
    """The Latin, Greek and Cyrillic letters that fold to each plain letter."""
    variants: dict[str, str] = defaultdict(str)
    for letter in filter(str.isalpha, map(chr, [*range(0x530), *range(0x1E00, 0x1F00)])):
        variants[fold(letter)] += letter
    return dict(variants)
