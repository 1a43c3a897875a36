"""The rule by which each attribute in the settings gives constraints."""

import difflib
import math
from typing import NamedTuple

from graphweps.attributes.catalogue import ATTRIBUTES, MATCHERS, Attribute
from graphweps.attributes.matchers.matcher import Matcher
from graphweps.errors import SettingsError
from graphweps.settings import AttributeSettings, Settings

FACTORS_BY_CARDINALITY = {"1:1": (1.0, 1.0), "1:n": (0.25, 1.0), "n:1": (1.0, 0.0), "n:m": (0.25, 0.0)}
"""A value that only one person can have joins pages, and a value of which a person has only one separates them."""
_SHARED_BY_CHANCE = [MATCHERS[name] for name in ("date", "middle-name", "person", "phrase", "place")]
_USUAL_PAGES = 200


class Rule(NamedTuple):
    """An attribute's matcher and its two confidence factors."""

    matcher: Matcher
    must_link: float
    cannot_link: float

    def among(self, page_count: int) -> "Rule":
        """The rule for a name with so many pages.

        The more pages, the more namesakes share an employer or a birthday by chance, so that beyond the size of a
        usual search such matches count for less.
        """
        if page_count <= _USUAL_PAGES or self.matcher not in _SHARED_BY_CHANCE:
            return self
        return self._replace(must_link=self.must_link * math.sqrt(_USUAL_PAGES / page_count))


def read_rules(settings: Settings) -> dict[str, Rule]:
    """The rule of each attribute in the settings, with what they leave out filled in."""
    return {attribute: _rule(attribute, given) for attribute, given in settings.attributes.items()}


def check_attributes(settings: Settings) -> None:
    """Raise `SettingsError` if an attribute has an unknown matcher, or is new and has no cardinality."""
    read_rules(settings)


def _rule(attribute: str, given: AttributeSettings) -> Rule:
    if attribute in ATTRIBUTES:
        usual = ATTRIBUTES[attribute]
    elif given.cardinality:
        usual = Attribute(given.cardinality, "exact")
    else:
        close = "".join(f" Did you mean {name!r}?" for name in difflib.get_close_matches(attribute, ATTRIBUTES, n=1))
        raise SettingsError(
            f"attributes.{attribute} is not built in, so it needs a cardinality: "
            f"{', '.join(FACTORS_BY_CARDINALITY)}.{close}"
        )
    matcher = given.matcher or usual.matcher
    if matcher not in MATCHERS:
        raise SettingsError(
            f"attributes.{attribute}.matcher is {matcher!r}. Choose from {', '.join(MATCHERS)}, "
            "or add your own with register_matcher."
        )
    must_link, cannot_link = FACTORS_BY_CARDINALITY[given.cardinality or usual.cardinality]
    return Rule(
        MATCHERS[matcher],
        must_link if given.must_link is None else given.must_link,
        cannot_link if given.cannot_link is None else given.cannot_link,
    )
