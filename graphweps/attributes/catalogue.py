"""The matchers by name, and the attributes that graphweps knows."""

from collections.abc import Callable
from typing import NamedTuple

from graphweps.attributes import dates, degrees, identifiers, person_names, phrases, places, soft_tfidf
from graphweps.attributes.matcher import UNRELATED, Match, Matcher, by_pair
from graphweps.errors import SettingsError
from graphweps.settings import Cardinality, Settings


class Attribute(NamedTuple):
    """An attribute's cardinality, as values to people, and the name of its matcher."""

    cardinality: Cardinality
    matcher: str


MATCHERS = {
    "date": dates.DATE,
    "degree": degrees.DEGREE,
    "email": identifiers.EMAIL,
    "exact": identifiers.EXACT,
    "middle-name": person_names.MIDDLE_NAME,
    "nationality": places.NATIONALITY,
    "orcid": identifiers.ORCID,
    "person": person_names.PERSON,
    "phone": identifiers.PHONE,
    "phrase": phrases.PHRASE,
    "place": places.PLACE,
    "url": identifiers.URL,
    # The thesis's own
    "graded-date": dates.GRADED_DATE,
    "prefix": person_names.PREFIX,
    "soft-tfidf": soft_tfidf.SOFT_TFIDF,
    "soft-tfidf-email": Matcher(soft_tfidf.address_words, soft_tfidf.compare_softly),
    "soft-tfidf-nationality": Matcher(places.normalise_nationality, soft_tfidf.compare_softly),
    "soft-tfidf-place": Matcher(places.normalise_place, soft_tfidf.compare_softly),
}
_BUILT_IN_MATCHERS = frozenset(MATCHERS)

ATTRIBUTES = {
    "affiliation": Attribute("n:m", "phrase"),
    "award": Attribute("n:m", "phrase"),
    "birthplace": Attribute("1:n", "place"),
    "date_of_birth": Attribute("1:n", "date"),
    "degree": Attribute("n:m", "degree"),
    "email": Attribute("n:1", "email"),
    "fax": Attribute("n:1", "phone"),
    "location": Attribute("n:m", "place"),
    "major": Attribute("n:m", "phrase"),
    "mentor": Attribute("n:m", "person"),
    "nationality": Attribute("n:m", "nationality"),
    "occupation": Attribute("n:m", "phrase"),
    "orcid": Attribute("1:1", "orcid"),
    "other_name": Attribute("n:m", "phrase"),
    "phone": Attribute("n:1", "phone"),
    "profile": Attribute("n:1", "url"),
    "relatives": Attribute("n:m", "person"),
    "school": Attribute("n:m", "phrase"),
    "third_name": Attribute("n:m", "middle-name"),
    "website": Attribute("n:1", "url"),
    "work": Attribute("n:m", "phrase"),
}
SINGLE_VALUED = frozenset({"birthplace", "date_of_birth", "orcid", "third_name"})
"""The attributes of which a person has one value. Some have several third names, but few."""


def built_in_matcher(attribute: str) -> Matcher:
    """The matcher of a known attribute, and the exact one for any other."""
    return MATCHERS[ATTRIBUTES[attribute].matcher if attribute in ATTRIBUTES else "exact"]


def describing_matcher(attribute: str, settings: Settings | None) -> Matcher:
    """The matcher that merges an attribute's values into facts: the built-in one, or else the declared one.

    A registered matcher is passed over, so that a saved graph gives the same facts in any process.
    """
    declared = settings.attributes.get(attribute) if settings and attribute not in ATTRIBUTES else None
    if declared and declared.matcher in _BUILT_IN_MATCHERS:
        return MATCHERS[declared.matcher]
    return built_in_matcher(attribute)


def is_single_valued(attribute: str, settings: Settings | None) -> bool:
    """Whether a person has one value of the attribute."""
    declared = settings.attributes.get(attribute) if settings else None
    return attribute in SINGLE_VALUED or bool(declared and declared.cardinality in ("1:1", "1:n"))


def normalise(attribute: str, text: str) -> str | None:
    """The canonical form of a value by the built-in rules, or `None` if the text is no value of the attribute.

    >>> normalise("date_of_birth", "3 April 1975"), normalise("date_of_birth", "unknown")
    ('1975-04-03', None)
    """
    return built_in_matcher(attribute).normalise(text)


def register_matcher(name: str, function: Callable[[str, str], float | None]) -> None:
    """Let settings name `function` as the matcher of an attribute.

    It gets two values as written, and returns a score from 0 (they contradict) to 1 (they agree), or `None` where
    they say nothing about each other. It must not depend on their order.
    """
    if name in _BUILT_IN_MATCHERS:
        raise SettingsError(f"{name!r} is a built-in matcher. Register yours under another name.")

    def match(a: str, b: str) -> Match:
        score = function(a, b)
        if score is not None and not 0 <= score <= 1:
            raise SettingsError(f"The matcher {name!r} gave {score!r} for {a!r} and {b!r}. Scores run from 0 to 1.")
        return UNRELATED if score is None else Match.of_score(score)

    MATCHERS[name] = Matcher(lambda text: text.strip() or None, by_pair(match))
