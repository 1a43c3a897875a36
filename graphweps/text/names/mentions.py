"""The name that was searched for, and the places where a text mentions it in any of its usual forms."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from anyascii import anyascii

from graphweps.text.names.parsing import name_parts, parse_name, plain_name
from graphweps.text.names.scanning import Form, Mention, han_mentions
from graphweps.text.names.spelling import HANGUL, runs_on
from graphweps.text.names.traditions import (
    KOREAN_FAMILIES,
    LINKING_WORDS,
    WORDS,
    east_asian_given,
    is_iberian,
    is_iberian_given,
)
from graphweps.text.tokens import fold

_ARTICLE = re.compile("(?i)([ae]l)-(.+)")
_CONTEXT = 150
_PAGE_LENGTHS = range(1_000, 500_000)


class Name:
    """A person's name, with any other names that the person goes by.

    >>> [(m.middle, m.full) for m in Name("Ada Quill").mentions("QUILL, Ada B. met Tom Quill. Dr. Quill left.")]
    [('B.', True), ('', False)]
    """

    def __init__(self, text: str, aliases: Iterable[str] = ()) -> None:
        self.text = text
        self.aliases = tuple(aliases)
        parts, *_ = map(name_parts, (text, *self.aliases))
        self.words = tuple(plain_name(" ".join(parts)).split())
        """The folded words of the name, given name first, without titles and suffixes."""
        self.suffix = parse_name(text).suffix
        self.middle_names = tuple(part for part in _up_to_first_surname(parts)[1:-1] if fold(part) not in LINKING_WORDS)
        # A page's text is searched for its values, for its passage, for its status and for its terms.
        self._remembered = lru_cache(maxsize=1024)(_search)

    def __reduce__(self) -> tuple[object, tuple[str, tuple[str, ...]]]:
        return Name, (self.text, self.aliases)

    def __repr__(self) -> str:
        return f"Name({self.text!r}, aliases={self.aliases!r})"

    def mentions(self, text: str, language: str = "") -> list[Mention]:
        """Every mention, in order and without overlaps, in time linear in the text.

        A family name that follows somebody else's given name is no mention. With the code of the text's `language`,
        its roles and function words are not taken for such names.
        """
        search = self._remembered if len(text) in _PAGE_LENGTHS else _search
        return list(search((self.text, *self.aliases), text, "" if language == "en" else language))

    def replace_mentions(self, text: str, replacement: str, language: str = "") -> str:
        """The text with `replacement` in place of every mention.

        >>> Name("Ada Quill").replace_mentions("Ada B. Quill met Tom Quill. Dr. Quill left.", "X")
        'X met Tom Quill. Dr. X left.'
        """
        for mention in reversed(self.mentions(text, language)):
            text = text[: mention.start] + replacement + text[mention.end :]
        return text

    def mentions_below(self, head: str, body: str, language: str = "") -> list[Mention]:
        """The mentions in `head + body`, where `head` is whole lines. The body's may be known from another search."""
        # The start of the body tells whether an ending in the head is a case ending.
        above = [one for one in self.mentions(head + body[:_CONTEXT], language) if one.end <= len(head)]
        shift = len(head)
        return above + [Mention(one.start + shift, one.end + shift, *one[2:]) for one in self.mentions(body, language)]


def _search(names: tuple[str, ...], text: str, language: str) -> list[Mention]:
    found = [mention for typed in names for mention in _mentions(typed, text, language)]
    if len(found) < 2:
        return found
    kept: list[Mention] = []
    for mention in sorted(found, key=lambda mention: (mention.start, -mention.end, not mention.full)):
        if not kept or mention.start >= kept[-1].end:
            kept.append(mention)
        elif mention.full and not kept[-1].full:
            kept[-1] = mention
    return kept


def _mentions(typed: str, text: str, language: str) -> Iterator[Mention]:
    for form in _forms(typed):
        yield from form.mentions(text, language)
    for given, family in _east_asian_orders(parse_name(typed).parts):
        yield from han_mentions(text, family, given)


@lru_cache(maxsize=256)
def _forms(typed: str) -> list[Form]:
    """The name as typed, and the other ways to write it that its tradition has."""
    parts, nicknames, *_ = parse_name(typed)
    short = _up_to_first_surname(parts)
    forms = [Form(short, nicknames, two_surnames=len(parts) > 1 and is_iberian(parts))]
    others = dict.fromkeys([parts, *_other_orders(parts), *_other_particles(parts)])
    return forms + [Form(other, nicknames) for other in others if other != short]


def _up_to_first_surname(parts: Sequence[str]) -> tuple[str, ...]:
    """A Spanish or Portuguese name without its second surname. Any other name is left whole."""
    rest = list(parts[:-1])
    while rest and fold(rest[-1]) in LINKING_WORDS:
        rest.pop()
    has_two = len(rest) > 1 and len(rest[-1]) > 2 and is_iberian(parts) and not is_iberian_given(rest[-1])
    return tuple(rest if has_two else parts)


@lru_cache(maxsize=256)
def _east_asian_orders(parts: tuple[str, ...]) -> list[tuple[str, str]]:
    """The given and family name of a romanised Chinese or Korean name, whichever was typed first."""
    orders = ((parts[0], parts[1:]), (parts[-1], parts[:-1]))
    return [(given, family) for family, rest in orders if (given := east_asian_given(family, rest))]


def _other_orders(parts: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """The name with its given name first, where it was typed with its family name first."""
    yield from _east_asian_orders(parts)
    joined = "".join(parts)
    if all("\u3400" <= character <= HANGUL[-1] for character in joined):
        if len(parts) == 2:
            yield from [(joined,), parts[::-1]]
        if 1 < len(joined) < 4:
            family, *given = map(anyascii, joined)
            is_korean = joined[0] >= HANGUL[0]
            yield "-".join(given), KOREAN_FAMILIES.get(family.lower(), family) if is_korean else family
    elif len(parts) > 1 and not runs_on(joined):
        if fold(parts[0]) in WORDS["leading_families"]:
            yield parts[::-1]
        elif len(parts[0]) > 2 and parts[0].isupper() and not parts[-1].isupper():
            yield (*parts[1:], parts[0])


def _other_particles(parts: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """The name with its particles set apart from the family name, or run into it."""
    if len(parts) > 1 and (article := _ARTICLE.fullmatch(parts[-1])):
        yield (*parts[:-1], "al", "el", article[2])
    first = len(parts) - 1
    while first > 1 and fold(parts[first - 1]) in WORDS["particles"]:
        first -= 1
    if first < len(parts) - 1:
        yield (*parts[:first], "-".join(parts[first:]))
