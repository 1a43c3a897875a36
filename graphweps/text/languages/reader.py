"""Read a language's data file. Each list is expanded, and each pattern compiled, when it is first asked for."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

import msgspec

from graphweps.errors import InputError
from graphweps.text.characters import CAPITAL
from graphweps.text.plain import composed

MASK = "\x01"
"""Stands for each character of a mention, so that patterns need not know the name. They write it as `{name}`."""

_FOLDER = Path(__file__).parent
_BASE = "en"
_INHERITED = "english"
_BUILT_IN = {"name": MASK, "capital": CAPITAL}
_NEVER = "(?!)"
_REFERENCE = re.compile(r"\{([a-z][\w.]*)\}")
_LETTERS = re.compile(r"[^\W\d_]+")
_ASCII_LETTERS = "".join(character if character.isalpha() else " " for character in map(chr, range(128)))
_LINE_BREAK = re.compile(r"\n\s*")


class _File(msgspec.Struct, forbid_unknown_fields=True):
    name: str = ""
    capitalises_nouns: bool = False
    head_last: bool = False
    endings: dict[str, str] = {}
    words: dict[str, Any] = {}
    patterns: dict[str, Any] = {}


class Language:
    """The word lists and patterns of one file. What the file lacks is taken from `base`.

    >>> english = language("en")
    >>> "chemist" in english.words("occupations"), english.kinds("labels")["alma mater"]
    (True, 'school')
    """

    def __init__(self, path: Path, base: "Language | None" = None) -> None:
        try:
            data = msgspec.convert(tomllib.loads(composed(path.read_text(encoding="utf-8-sig"))), _File)
        except (tomllib.TOMLDecodeError, UnicodeDecodeError, msgspec.ValidationError) as error:
            raise InputError(f"{path}: not a language file in TOML and UTF-8: {error}") from None
        self.code = path.stem
        self.name = data.name or self.code
        self.capitalises_nouns = data.capitalises_nouns
        self.head_last = data.head_last
        """Whether "Institute" and its like end a name or stand before "of", and cannot stand just anywhere."""
        self.path, self._base = path, base
        self._endings = data.endings
        self._lists = {key: " ".join(texts).lower() for key, texts in _flattened(data.words, path)}
        self._sources = dict(_flattened(data.patterns, path))
        # Instance caches: a hit costs one dictionary look-up, and the extractor asks for each sentence.
        self.words = cache(self._words)
        self.defined = cache(self._defined)
        self.kinds = cache(self._kinds)
        self.pattern = cache(self._pattern)
        self.regex = cache(self._regex)
        self.head = lru_cache(maxsize=65_536)(self._head)

    def __repr__(self) -> str:
        return f"language({self.code!r})"

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return language, (self.code,)

    def _defined(self, table: str = "") -> Sequence[str]:
        """The names of the lists and patterns, or of those in a table such as `labels`. The base's come first."""
        prefix = f"{table}." if table else ""
        own = [key.removeprefix(prefix) for key in (*self._lists, *self._sources) if key.startswith(prefix)]
        return tuple(dict.fromkeys([*(self._base.defined(table) if self._base else ()), *own]))

    def defines(self, key: str) -> bool:
        """Whether the language's own file has this list or pattern."""
        return key in self._lists or key in self._sources

    def may_match(self, key: str, words: frozenset[str]) -> bool:
        """Whether a text with these words in lower case has one that the pattern needs, if the file lists such."""
        return key not in self._triggers or not self._triggers[key].isdisjoint(words)

    def paradigms(self, name: str) -> list[list[str]]:
        """The endings of each paradigm in a set, that of the base form first. Empty if the file has no such set."""
        paradigms = self._endings.get(name, "").split(",")
        return [[ending.strip("-") for ending in paradigm.split()] for paradigm in paradigms if paradigm.strip()]

    def base_form(self, word: str) -> str:
        """A word without its case ending, if a list inflects it. Letter case is kept."""
        lower = word.lower()
        head = self.head(lower.rpartition("-")[2])
        base = lower.removesuffix(head) + self._base_forms.get(head, head)
        return word if base == lower else word[0] + base[1:]

    def _words(self, key: str) -> frozenset[str]:
        """A word list, in lower case and with all inflected forms."""
        listed = self._lists.get(key, self._base._lists.get(key) if self._base else None)
        if listed is None:
            raise InputError(f"{self.path}: there is no word list or pattern {key!r}")
        found: set[str] = set()
        for entry in listed.split():
            name = entry.removeprefix("-")
            if name == f"@{_INHERITED}" and self._base:
                words: Iterable[str] = self._base.words(key)
            elif name.startswith("@"):
                words = self.words(name[1:])
            else:
                words = [form for form, _ in self._forms(name.removeprefix("*"))]
            (found.difference_update if entry.startswith("-") else found.update)(words)
        return frozenset(found)

    def _kinds(self, table: str) -> Mapping[str, str]:
        """For each entry of a table's lists, the name of its list."""
        return {entry: kind for kind in self.defined(table) for entry in self.words(f"{table}.{kind}")}

    def _pattern(self, key: str) -> re.Pattern[str]:
        """A pattern of the file, or one for any word of a list."""
        return self.regex(f"{{{key}}}")

    def _regex(self, template: str) -> re.Pattern[str]:
        """A regular expression in which `{key}` stands for a pattern or a word list."""
        try:
            return re.compile(_REFERENCE.sub(lambda reference: self._source(reference[1]), template))
        except (re.error, RecursionError) as error:
            raise InputError(f"{self.path}: {template} is no regular expression: {error}") from None

    def _head(self, word: str) -> str:
        """The listed word that ends a compound in lower case, such as "ologist", or else the word itself."""
        if not word.endswith(self.compound_heads):
            return word
        return next(head for head in self.compound_heads if word.endswith(head))

    @cached_property
    def compound_heads(self) -> tuple[str, ...]:
        """The entries that also count at the end of a longer word, longest first."""
        entries = [
            entry[1:] for text in self._lists.values() if "*" in text for entry in text.split() if entry[0] == "*"
        ]
        return tuple(sorted({form for entry in entries for form, _ in self._forms(entry)}, key=lambda w: (-len(w), w)))

    @cached_property
    def _triggers(self) -> dict[str, frozenset[str]]:
        """They hold only in the file that lists them."""
        return {key.removeprefix("triggers."): self.words(key) for key in self._lists if key.startswith("triggers.")}

    @cached_property
    def _base_forms(self) -> dict[str, str]:
        entries = [entry.lstrip("*") for text in self._lists.values() if "+" in text for entry in text.split()]
        forms = [pair for entry in entries for pair in self._forms(entry)]
        return dict(forms) | {base: base for _, base in forms}

    def _forms(self, entry: str) -> Iterator[tuple[str, str]]:
        """Each form of an entry such as `chemi+k`, with its base form."""
        stem, plus, name = entry.replace("_", " ").partition("+")
        if plus and name not in self._endings:
            raise InputError(f"{self.path}: {entry!r} names the endings {name!r}, which [endings] does not have")
        for endings in self.paradigms(name) if plus else [[""]]:
            forms = [stem + ending for ending in endings]
            yield from ((form, forms[0]) for form in forms)

    def _source(self, key: str) -> str:
        """A pattern with its references filled in. Those of an inherited pattern are this language's too."""
        if key in _BUILT_IN:
            return _BUILT_IN[key]
        owner = self._base if self._base and not self.defines(key) else self
        if key not in owner._sources:
            return _any_of(self.words(key))

        def filled(reference: re.Match[str]) -> str:
            return self._base._source(key) if reference[1] == _INHERITED and self._base else self._source(reference[1])

        alternatives = [_LINE_BREAK.sub("", text) for text in owner._sources[key]]
        return f"(?:{_REFERENCE.sub(filled, '|'.join(alternatives) or _NEVER)})"


@cache
def language_codes() -> tuple[str, ...]:
    """The ISO 639 codes of the languages that have a file."""
    return tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))


@cache
def language(code: str = _BASE) -> Language:
    """The language with this ISO 639 code, or English if it has no file."""
    if code not in language_codes():
        return language(_BASE)
    return _read(code)


@cache
def _read(code: str) -> Language:
    return Language(_FOLDER / f"{code}.toml", None if code == _BASE else _read(_BASE))


def word_set(text: str) -> frozenset[str]:
    """The runs of letters in a text, in lower case, as `Language.may_match` takes them."""
    lower = text.lower()
    return frozenset(lower.translate(_ASCII_LETTERS).split() if lower.isascii() else _LETTERS.findall(lower))


def _flattened(table: Mapping[str, Any], path: Path, prefix: str = "") -> Iterator[tuple[str, list[str]]]:
    """The dotted key and the texts of each entry."""
    for key, value in table.items():
        texts = value if isinstance(value, list) else [value]
        if isinstance(value, dict):
            yield from _flattened(value, path, f"{prefix}{key}.")
        elif all(isinstance(text, str) for text in texts):
            yield prefix + key, texts
        else:
            raise InputError(f"{path}: {prefix}{key} must be text in quotes")


def _any_of(words: Iterable[str]) -> str:
    """A pattern for any of the words, the same whatever their order. Branching on the first letter makes it faster."""
    ordered = sorted(words, key=lambda word: (word[0], -len(word), word))
    branches = (
        f"{re.escape(first)}(?:{'|'.join(re.escape(word[1:]) for word in group)})"
        for first, group in groupby(ordered, key=lambda word: word[0])
    )
    return f"(?:{'|'.join(branches) or _NEVER})"
