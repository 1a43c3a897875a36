"""The word lists, in lower case."""

import tomllib
from collections.abc import Set
from functools import lru_cache
from importlib import resources

from graphweps.attributes.dates import MONTHS
from graphweps.attributes.places import COUNTRIES, REGIONS

_LISTS = tomllib.loads((resources.files(__package__) / "vocabulary.toml").read_text(encoding="utf-8"))


def _entries(text: str) -> frozenset[str]:
    return frozenset(entry.replace("_", " ") for entry in text.split())


AREAS = frozenset(name.lower() for area in (*COUNTRIES, *REGIONS) for name in area.names)
DEMONYMS = frozenset(demonym.lower() for area in (*COUNTRIES, *REGIONS) for demonym in area.demonyms)
AWARDS = _entries(_LISTS["awards"])
FIELDS = _entries(_LISTS["fields"])
GIVEN_NAMES = _entries(_LISTS["given_names"])
KIN = _entries(_LISTS["kin"])
MODIFIERS = _entries(_LISTS["modifiers"]) | FIELDS - DEMONYMS
OCCUPATIONS = _entries(_LISTS["occupations"])
OTHERS = _entries(_LISTS["others"])
PLACES = _entries(_LISTS["places"])
ROLES = _entries(_LISTS["roles"])
SCHOOLS = _entries(_LISTS["schools"])
ORGANISATIONS = _entries(_LISTS["organisations"]) | SCHOOLS
# Many people are called Hall or West.
THINGS = ORGANISATIONS | AWARDS | PLACES - {"hall", "hill", "lane", "north", "park", "west"}
LABELS_NEEDING_COLON = _entries(_LISTS["labels_needing_colon"])
FUNCTION_WORDS = _entries(_LISTS["function_words"])
LABELS = {label: kind for kind, labels in _LISTS["labels"].items() for label in _entries(labels)}

MONTH_NAMES = frozenset(month.lower()[:length] for month in MONTHS for length in (3, 4, None))
ORDINARY_WORDS = _entries(_LISTS["common"]).union(
    AWARDS, DEMONYMS, FUNCTION_WORDS, KIN, MODIFIERS, MONTH_NAMES, OCCUPATIONS, ORGANISATIONS, PLACES
)

_OCCUPATION_ENDINGS = ("ologist", "ographer", "ician", "therapist", "physicist", "scientist", "chemist", "turist")
_ENDINGS_AND_SPACE = tuple(f"{ending} " for ending in _OCCUPATION_ENDINGS)


def has_occupation(words: Set[str]) -> bool:
    """Whether any of the words, which are in lower case and have no hyphens, names an occupation."""
    return not OCCUPATIONS.isdisjoint(words) or any(map(f"{' '.join(words)} ".__contains__, _ENDINGS_AND_SPACE))


@lru_cache(maxsize=65_536)
def is_occupation(word: str) -> bool:
    """Whether a word in lower case names an occupation.

    >>> [is_occupation(word) for word in ("co-founder", "glaciologist", "editor-in-chief", "glacier")]
    [True, True, True, False]
    """
    if "-" in word:
        word = word.removesuffix("-in-chief").removesuffix("-elect").rpartition("-")[2]
    return word in OCCUPATIONS or word.endswith(_OCCUPATION_ENDINGS)
