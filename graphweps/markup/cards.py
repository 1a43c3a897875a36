"""People as microdata and microformats declare them, and the form that all cards share."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from graphweps.markup.depth import SHALLOW
from graphweps.markup.text import plain_summary
from graphweps.page import Card

CARD_ROOTS = f':is([itemtype*="Person" i],[class]:is(.h-card,.vcard)){SHALLOW}'
"""A selector for the elements that may declare a person."""
MOST_CARDS = 200
LONGEST_VALUE = 1_000

_MOST_PROPERTIES = 200
_ADDRESSES = ("url", "sameAs", "email", "image")
_MICROFORMAT_ROOTS = ".h-card,.vcard"
_MICROFORMAT_PROPERTIES = {
    "fn": "name",
    "p-name": "name",
    "given-name": "givenName",
    "additional-name": "additionalName",
    "family-name": "familyName",
    "honorific-prefix": "honorificPrefix",
    "honorific-suffix": "honorificSuffix",
    "nickname": "alternateName",
    "title": "jobTitle",
    "job-title": "jobTitle",
    "role": "jobTitle",
    "org": "worksFor",
    "email": "email",
    "tel": "telephone",
    "url": "url",
    "bday": "birthDate",
    "birthplace": "birthPlace",
    "locality": "address",
    "note": "description",
}
_MICROFORMAT_PREFIX = re.compile(r"^(?:p|u|dt)-")


def is_person(kind: str) -> bool:
    """Whether a type is schema.org's Person, however it is abbreviated."""
    return kind.lower().rstrip("/").replace(":", "/").rpartition("/")[2] == "person"


def make_card(properties: Iterable[tuple[str, str]], roles: Iterable[str]) -> Card:
    """A card with each value once. `role` holds the properties, such as `author`, that refer to the person."""
    card: dict[str, dict[str, None]] = {}
    for key, value in chain(properties, (("role", role) for role in roles)):
        text = plain_summary(value[:LONGEST_VALUE]).encode(errors="replace").decode()
        if key in ("email", "telephone", "faxNumber"):
            text = re.sub(r"(?i)^(?:mailto|tel):", "", text).partition("?")[0]
        if text:
            card.setdefault(key, {})[text] = None
    if "name" not in card and "givenName" in card and "familyName" in card:
        card["name"] = {" ".join((*card["givenName"], *card["familyName"])): None}
    return {key: tuple(values) for key, values in card.items()}


def element_cards(elements: list[Any]) -> Iterator[Card]:
    """A card for each of the elements that declares a person."""
    for element in elements[:MOST_CARDS]:
        classes = element.getattr("class", "").split()
        if any(map(is_person, element.getattr("itemtype", "").split())):
            yield make_card(_microdata(element), element.getattr("itemprop", "").split())
        elif "h-card" in classes or "vcard" in classes:
            roles = ["author"] if element.closest(".author,.p-author,.byline,.comment-author") is not None else []
            card = make_card(_microformat(element), roles)
            if "name" not in card and len(text := element.text or "") < 100:  # A bare h-card is its own name.
                card = {**make_card([("name", text), ("url", element.getattr("href", ""))], ()), **card}
            if card.get("name") != card.get("worksFor") and not {"org", "p-org"} & set(classes):
                yield card


def _microdata(scope: Any) -> Iterator[tuple[str, str]]:
    for element in _own(scope, "[itemprop]", "[itemscope],[itemtype]"):
        named = element.query_selector('[itemprop~="name"]') if element.hasattr("itemscope") else None
        for key in element["itemprop"].split()[:3]:
            yield key, _value(element if named is None else named, key)


def _microformat(root: Any) -> Iterator[tuple[str, str]]:
    for element in _own(root, "[class]", _MICROFORMAT_ROOTS):
        for name in element["class"].split()[:10]:
            if key := _MICROFORMAT_PROPERTIES.get(name) or _MICROFORMAT_PROPERTIES.get(
                _MICROFORMAT_PREFIX.sub("", name)
            ):
                yield key, _value(element, key)


def _own(root: Any, selector: str, roots: str) -> list[Any]:
    """The matching elements below `root` that belong to it, and not to a card or an item inside it."""
    found = root.query_selector_all(selector + SHALLOW)[:_MOST_PROPERTIES]
    return [element for element in found if element != root and element.parent_element.closest(roots) == root]


def _value(element: Any, key: str) -> str:
    """What an element says to a machine, or else to a reader."""
    sources = ("content", "datetime", *(("href", "src") if key in _ADDRESSES else ()))
    sources += {"abbr": ("title",), "data": ("value",), "img": ("alt",)}.get(element.tag, ())
    text: str = next(filter(None, map(element.getattr, sources)), None) or element.text or ""
    return text
