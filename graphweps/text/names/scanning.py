"""Find one form of a name in a text: scan for the family name, then read a bounded stretch on either side."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from anyascii import anyascii

from graphweps.text.languages import language, language_codes
from graphweps.text.names.parsing import plain_name
from graphweps.text.names.spelling import HANGUL, LETTER, Found, NameWord, any_spelling, is_latin, runs_on, sound
from graphweps.text.names.traditions import (
    DECLENSIONS,
    LINKING_WORDS,
    PARTICLES,
    WORDS,
    is_slavic,
    other_givens,
    patronymic_stem,
)
from graphweps.text.tokens import CAPITAL, fold

_WORD = rf"{CAPITAL}(?:{LETTER}|[\u0300-\u036f]|['’-](?={LETTER})){{1,24}}+"
_NICKNAME = re.compile(r"""["“„«‘'(]\w[^\n"“”()]{0,20}["”“»’')]""")
_GAP = r"[^\S\n]{1,3}"
_LINK = "|".join(sorted(LINKING_WORDS))
_CONTEXT = 150

_SUFFIX = re.compile(
    r",? ?\b((?:[JS][Rr]|Jnr|Snr)\b\.?|(?:III|II|IV)\b|(?<=\w )[js]r\."
    # Spelt out, these also start job titles.
    r"|(?<=\w )(?:J[uú]nior|Senior|Filho|Neto)(?= ?(?:[,.;(]|\Z)| (?:is|was|has|é|foi|ist|war|est|es)\b))"
)
_WORD_BEFORE = re.compile(rf"""(?<!{LETTER})(?:({_WORD})(\.?)[)"”]?{_GAP}|{CAPITAL}\. ?)\Z""")
_WORD_AFTER = re.compile(rf"(?:{_GAP}|-)({_WORD})")
_LAST_WORD = re.compile(r"\b(\w{2,})[ -]\Z")
_SECOND_SURNAME = re.compile(rf"[ -]({_WORD})(?! {CAPITAL})")
"""Not after "y" or "de", where another person or a place stands more often."""
_JOINED = re.compile(rf"{LETTER}|[@_/]")
_WORD_START = re.compile(rf"(?<!{LETTER})")
_AFTER_GIVEN = re.compile(r"\.?\s{1,3}")
_AFTER_UNSPACED_GIVEN = re.compile(r"[\s·・]{0,3}")
_BEFORE_INVERTED_GIVEN = re.compile(rf",\s{{0,2}}|{_GAP}")
_INITIALS = rf"(?:[ -]?{CAPITAL}(?:\.|\b(?!['’]))){{0,2}}"
_INVERTED_MIDDLE = re.compile(rf"(?:{_GAP}{_WORD}(?= ?(?:[\n,;:(\d]|\Z)))?{_INITIALS}")
_PARTICLES_AFTER = re.compile(rf"(?: (?:{PARTICLES})\b){{1,3}}")
_HONORIFICS = tuple(WORDS["honorifics"])
_ENGLISH = re.compile(r"\b(?:the|and|with|for|from|that|his|she|at|to)\b|\b(?:is|was) an?\b")
_NO_NAME = WORDS["openers"] | WORDS["titles"]


class Mention(NamedTuple):
    """One place where a text names the person."""

    start: int
    end: int
    middle: str
    """Middle names, patronymics or initials as written, but for those that the searched name has itself."""
    suffix: str
    """Jr., Sr. or a numeral, as written."""
    full: bool
    """Whether the given name stands there too, and not just the family name, alone or with initials."""
    second_surname: str = ""
    """What follows the first surname of a Spanish or Portuguese name."""
    inflected: bool = False
    """Whether the name has a case ending."""


class Form:
    """One order of a name's words, given name first.

    With `two_surnames`, the last word is a first surname that a second may follow.
    """

    def __init__(self, parts: Sequence[str], nicknames: Sequence[str] = (), *, two_surnames: bool = False) -> None:
        self._parts, self._two_surnames = parts, two_surnames
        self._own = {form for part in parts[1:-1] for form in (plain_name(part), fold(part)[0], sound(part))}
        self._runs_on = runs_on(parts[-1])
        romanised = is_slavic(parts[-1]) or any(map(patronymic_stem, parts[1:-1]))
        self._given = NameWord(parts[0], other_givens(parts[0]).union(map(fold, nicknames)), romanised=romanised)
        self._family = NameWord(parts[-1], romanised=romanised)

    def mentions(self, text: str, code: str) -> Iterator[Mention]:
        """The mentions in a text of the language with this code."""
        for family in self._family.find(text):
            if family.start and _JOINED.match(text, family.start - 1) and not self._runs_on:
                continue
            if mention := self._read(text, family, code):
                suffix = _SUFFIX.match(text, mention.end)
                yield mention._replace(end=suffix.end(), suffix=suffix[1]) if suffix else mention

    def _read(self, text: str, family: Found, code: str) -> Mention | None:
        inflected = bool(family.declensions)
        if mention := self._given_first(text, family):
            return self._with_second_surname(text, mention, code)
        inverted = self._family_first(text, family) if len(self._parts) > 1 else None
        if inflected and not inverted and not _may_inflect(text, family):
            return None
        if len(self._parts) == 1:
            return Mention(family.start, family.end, "", "", True, inflected=inflected)
        start, end = self._with_own_words(text, family.start), family.end
        initials_before, initials_after = _initials_patterns(self._parts[0][0])
        if initials := initials_before.search(text, max(0, start - 12), start):
            if self._follows_other_name(text, initials.start(), code):
                return None
            return Mention(initials.start(), end, self._middle(initials[1]), "", False, inflected=inflected)
        if self._follows_other_name(text, start, code):
            return None
        if inverted:
            return inverted._replace(start=start)
        if text[family.start].islower() or (self._runs_on and _has_given_name(text, end)):
            return None
        if initials := initials_after.match(text, end):
            return Mention(start, initials.end(), self._middle(initials[1]), "", False, inflected=inflected)
        after = _WORD_AFTER.match(text, end)
        if after and not _is_no_name(after[1], code):
            return None
        return Mention(start, end, "", "", False, inflected=inflected)

    def _given_first(self, text: str, family: Found) -> Mention | None:
        if len(self._parts) == 1:
            return None
        gap = _AFTER_UNSPACED_GIVEN if self._runs_on else _AFTER_GIVEN
        for given in self._given.before(text, family.start):
            if not (space := gap.match(text, given.end, family.start)) or not _WORD_START.match(text, given.start):
                continue
            between = text[space.end() : family.start]
            if self._can_stand_between(between) and self._agree(text, given, family):
                inflected = bool(given.declensions or family.declensions)
                return Mention(given.start, family.end, self._middle(between), "", True, inflected=inflected)
        return None

    def _family_first(self, text: str, family: Found) -> Mention | None:
        """A mention such as "Quill, Ada B.", "Quill Jr., Ada" or "Quill, Piet van der"."""
        suffix = _SUFFIX.match(text, family.end)
        gap = _BEFORE_INVERTED_GIVEN.match(text, suffix.end() if suffix else family.end)
        if not gap or not (given := self._given.at(text, gap.end())) or not self._agree(text, family, given):
            return None
        rest = _WORD_AFTER.match(text, given.end)
        if not rest or not patronymic_stem(rest[1]):
            rest = _INVERTED_MIDDLE.match(text, given.end)
        middle = rest[0] if rest and self._is_middle(rest[0]) else ""
        end = given.end + len(middle)
        if (particles := _PARTICLES_AFTER.match(text, end)) and self._own.issuperset(particles[0].split()):
            end = particles.end()
        inflected = bool(given.declensions or family.declensions)
        return Mention(family.start, end, self._middle(middle), suffix[1] if suffix else "", True, inflected=inflected)

    def _agree(self, text: str, first: Found, last: Found) -> bool:
        """Whether the case endings of two words, if they have any, can be those of one name in this text.

        A man's given name does not decline without his family name: "Roberta Quill" is no form of "Robert Quill".
        """
        if not first.declensions:
            return not last.declensions or _may_inflect(text, last._replace(start=first.start))
        if last.declensions:
            in_english = _ENGLISH.search(_around(text, first.start, last.end))
            return not in_english and not first.declensions.isdisjoint(last.declensions)
        # "Anna" declines before a family name that does not, and so does any name before "Tarnenko".
        may_stay = sound(self._parts[0]).endswith("a") or sound(self._parts[-1]).endswith(("o", "e", "u"))
        return may_stay and _may_inflect(text, first._replace(end=last.end))

    def _with_own_words(self, text: str, start: int) -> int:
        """Where the family name starts, with those of its particles and first surnames that the text has."""
        while self._own and (before := _LAST_WORD.search(text, max(0, start - 28), start)) and self._is_own(before[1]):
            start = before.start()
        return start

    def _with_second_surname(self, text: str, mention: Mention, code: str) -> Mention:
        found = self._two_surnames and _SECOND_SURNAME.match(text, mention.end)
        if not found or _SUFFIX.match(text, mention.end) or not _can_be_iberian_surname(found[1], code):
            return mention
        in_one_case = found[1].isupper() == text[mention.start : mention.end].isupper()
        return mention._replace(end=found.end(), second_surname=found[1]) if in_one_case else mention

    def _follows_other_name(self, text: str, start: int, code: str) -> bool:
        before = _WORD_BEFORE.search(text, max(0, start - 28), start)
        if not before or before[2]:
            return False
        return not _is_no_name(before[1] or "", code)

    def _middle(self, between: str) -> str:
        words = _NICKNAME.sub(" ", between).strip(" -").split() if between else []
        return " ".join(word for word in words if not self._is_own(word) and not _is_link(word))

    def _is_own(self, word: str) -> bool:
        return plain_name(word) in self._own or (len(word) > 3 and sound(word) in self._own)

    def _can_stand_between(self, between: str) -> bool:
        return not between or bool(_middles_pattern(*self._parts[1:-1]).fullmatch(between) and self._is_middle(between))

    def _is_middle(self, between: str) -> bool:
        """Whether what stands between a given and a family name can belong to the same name."""
        words = [word for word in plain_name(_NICKNAME.sub(" ", between)).split() if len(word) > 1]
        if not words:
            return True
        repeats_family = any(not found.declensions for found in self._family.find(between))
        if "\n" in between or (repeats_family and fold(self._parts[-1]) not in self._own):
            return False
        return _NO_NAME.isdisjoint(words) and WORDS["streets"].isdisjoint(words)


def han_mentions(text: str, family: str, given: str) -> Iterator[Mention]:
    """Where Chinese characters read as a name that was typed in pinyin."""
    reading = fold(family + given.replace("-", ""))
    for character in set() if text.isascii() else set(text):
        if runs_on(character) and anyascii(character).lower() == fold(family):
            for found in re.finditer(f"{character}.{{{given.count('-') + 1}}}", text):
                if anyascii(found[0]).lower() == reading:
                    yield Mention(*found.span(), "", "", True)


def _has_given_name(text: str, end: int) -> bool:
    """Whether a Chinese, Japanese or Korean family name goes on with somebody's given name."""
    return "\u3400" <= text[end : end + 1] <= HANGUL[-1] and not text.startswith(_HONORIFICS, end)


def _is_link(word: str) -> bool:
    """Whether a word is a particle or a connector. With a capital it may be a name, such as Al, or an initial."""
    return word.rstrip("-'’") in (*LINKING_WORDS, "d", "v.", "v.d.")


def _around(text: str, start: int, end: int) -> str:
    return f"{text[max(0, start - _CONTEXT) : start]}@{text[end : end + _CONTEXT]}"


def _may_inflect(text: str, found: Found) -> bool:
    """Whether the text around a name is in a language that has its case ending. "Woods" is no form of "Wood"."""
    context = _around(text, found.start, found.end)
    if not is_latin(text[found.start]):
        context += text[found.start].lower()
    return not _ENGLISH.search(context) and any(re.search(DECLENSIONS[n].signs, context) for n in found.declensions)


def _is_no_name(word: str, code: str) -> bool:
    """Whether a capitalised word beside a family name is a title or an ordinary word, and not another person's name."""
    return fold(word) in _NO_NAME or word.lower() in _ordinary_words(code)


@cache
def _ordinary_words(code: str) -> frozenset[str]:
    """The function words and occupations of a language other than English, where many of those are names too."""
    if code == "en" or code not in language_codes():
        return frozenset()
    return language(code).words("stop") | language(code).words("occupations")


def _can_be_iberian_surname(word: str, code: str) -> bool:
    """Whether a word is neither a role nor commoner in English than in Spanish, as those of a headline are."""
    from wordfreq import zipf_frequency

    if any(_is_no_name(word, other) for other in (code, "es", "pt")):
        return False
    return zipf_frequency(word, "en", "small") <= zipf_frequency(word, "es", "small")


@lru_cache(maxsize=256)
def _middles_pattern(*own: str) -> re.Pattern[str]:
    """Up to three middle names, initials or nicknames, with their particles. A connector follows another surname."""
    word = "|".join([CAPITAL, _WORD, _NICKNAME.pattern, *map(any_spelling, own)])
    particles = rf"(?:(?:{PARTICLES}|do|dal|ben|abu|[sd]/o|a/[lp]|['’]t)[\s-]{{1,2}}|d['’]){{0,3}}"
    middle = rf"{LETTER}\.(?:{_GAP})?|(?:{word})[\s-]{{1,2}}"
    return re.compile(rf"{particles}(?:(?:{middle})(?:(?:{_LINK})[\s-]{{1,2}}|d['’]){{0,3}}){{0,3}}")


@lru_cache(maxsize=256)
def _initials_patterns(letter: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Initials that start with the letter, before a family name and after one."""
    first = rf"(?={CAPITAL}){any_spelling(letter)}"
    return (
        re.compile(rf"(?<![\w.])(?<!\b{CAPITAL}\. ){first}[. ]({_INITIALS}) ?\Z"),
        re.compile(rf",? {first}(?:\.|(?={CAPITAL}?[,;.]))({_INITIALS})"),
    )
