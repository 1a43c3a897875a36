"""Names of months, weekdays and countries in the major languages, from the Unicode CLDR as Babel ships it.

The tables take a moment to load, so callers turn to them only for a word that is not English.
"""

import pickle
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from graphweps.attributes.matchers.matcher import plain_words

if TYPE_CHECKING:
    from babel import Locale

_IN_LATIN_SCRIPT = "de fr es pt it nl pl tr"
_WIDELY_READ = f"{_IN_LATIN_SCRIPT} ru uk ar ja zh ko"
_OTHERS = "bg ca cs da el et fa fi he hi hr hu id lt lv no ro sk sl sr sv"


def _locales(codes: str) -> Iterator["Locale"]:
    from babel import Locale

    return map(Locale, codes.split())


@cache
def month_numbers() -> dict[str, set[int]]:
    """The months that each word may name. Listopad is November in Polish, and October in Croatian."""
    by_width: dict[str, dict[str, set[int]]] = {"abbreviated": defaultdict(set), "wide": defaultdict(set)}
    for locale in _locales(f"{_WIDELY_READ} {_OTHERS}"):
        for context in ("format", "stand-alone"):
            for width, numbers in by_width.items():
                for number, name in locale.months[context][width].items():
                    if not any(map(str.isdigit, name)):
                        numbers[max(plain_words(name), key=len)].add(number)
    return {**by_width["abbreviated"], **by_width["wide"]}


@cache
def weekday_words() -> frozenset[str]:
    """The words in the full names of the days."""
    names = (name for locale in _locales(_WIDELY_READ) for name in locale.days["format"]["wide"].values())
    return frozenset(word for name in names for word in plain_words(name))


def english_country_name(words: str) -> str:
    """The English name of the country that has these plain words in another language, or else nothing.

    >>> english_country_name("allemagne"), english_country_name("германия"), english_country_name("tarn")
    ('Germany', 'Germany', '')
    """
    code = _country_codes(_IN_LATIN_SCRIPT if words.isascii() else _WIDELY_READ).get(words, "")
    return _territories("en").get(code, "").replace("&", "and") if code else ""


@cache
def _country_codes(languages: str) -> dict[str, str]:
    tables = map(_territories, languages.split())
    return {" ".join(plain_words(name)): code for table in tables for code, name in table.items() if code.isalpha()}


@cache
def _territories(language: str) -> dict[str, str]:
    """Read from Babel's file, since a `Locale` first merges all of a language's data, which takes thrice as long."""
    from babel.localedata import resolve_locale_filename

    names: dict[str, str] = pickle.loads(Path(resolve_locale_filename(language)).read_bytes())["territories"]
    return names
