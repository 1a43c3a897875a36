"""Which of several spellings stand for one name. An accent may be missing, but a different one makes another name."""

import unicodedata
from collections.abc import Iterable
from itertools import chain, combinations

from graphweps.text.names.parsing import name_keys, parse_name
from graphweps.text.tokens import fold

_ONE_ACCENT = str.maketrans({"ø": "ö", "ș": "ş", "ț": "ţ"})
"""Letters that keyboards and code pages put for each other."""
_MOST_COMPARED = 100


def accents_agree(a: str, b: str) -> bool:
    """False if two spellings put different accents on the same letter.

    >>> accents_agree("Lê Hùng", "Hung, Le"), accents_agree("Lê Hùng", "Lê Hưng")
    (True, False)
    """
    pairs = zip(_letters(a), _letters(b), strict=False)
    return not any(ours != theirs and fold(ours) == fold(theirs) not in (ours, theirs) for ours, theirs in pairs)


def _letters(name: str) -> list[str]:
    text = unicodedata.normalize("NFC", "".join(parse_name(name).parts)).casefold()
    return [letter for letter in text.translate(_ONE_ACCENT) if letter.isalpha()]


def gather_spellings(spellings: Iterable[str]) -> dict[str, str]:
    """The name that each spelling stands for: the first of its spellings, unless a later one is plainer or has accents.

    `Mueller` joins `Müller`, but not `Muller` alone, since `ue` may be two letters. `Hùng` and `Hưng` are two names,
    and `Hung` beside both is a third.

    >>> list(gather_spellings(["Jo Mueller", "JO MULLER", "Jo Müller", "Jo Möller"]).values())
    ['Jo Müller', 'Jo Müller', 'Jo Müller', 'Jo Möller']
    """
    keys = {spelling: name_keys(spelling) for spelling in spellings}
    with_umlauts = {other: key for key, *others in keys.values() for other in others}
    groups: dict[str, list[str]] = {}
    for spelling, (key, *_) in keys.items():
        groups.setdefault(with_umlauts.get(key, key), []).append(spelling)
    names: dict[str, str] = {}
    for group in chain.from_iterable(map(_by_accents, groups.values())):
        best = min(group, key=lambda spelling: (spelling.isascii(), "," in spelling or "_" in spelling))
        names |= dict.fromkeys(group, best)
    return {spelling: names[spelling] for spelling in keys}


def _by_accents(spellings: list[str]) -> list[list[str]]:
    """Spellings that differ only in accents, in groups. Two are together if they agree with just the same others."""
    accented = [spelling for spelling in spellings if not spelling.isascii()][:_MOST_COMPARED]
    groups: dict[tuple[bool, ...], list[str]] = {}
    for spelling in spellings:
        groups.setdefault(tuple(accents_agree(spelling, other) for other in accented), []).append(spelling)
    return list(groups.values())


class Spellings:
    """Names, to be looked up by any spelling.

    >>> names = Spellings(["Jo Müller", "Lê Hùng", "Lê Hưng"])
    >>> [names.find(name) for name in ("Mueller, Jo", "LÊ HƯNG", "Le Hung")]
    ['Jo Müller', 'Lê Hưng', None]
    """

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._by_key: dict[str, list[str]] = {}
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        for key in name_keys(name):
            self._by_key.setdefault(key, []).append(name)

    def find(self, spelling: str) -> str | None:
        """The name that is spelt just so, or else the one that the spelling stands for. None if several fit."""
        near = (name for key in name_keys(spelling) for name in self._by_key.get(key, ()))
        fitting = [name for name in near if accents_agree(name, spelling)]
        if spelling in fitting:
            return spelling
        return fitting[0] if fitting and all(accents_agree(*pair) for pair in combinations(fitting, 2)) else None
