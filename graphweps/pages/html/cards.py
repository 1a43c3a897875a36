"""People as microdata and microformats declare them, and the form that all cards share."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from graphweps.pages.html.depth import SHALLOW
from graphweps.pages.page import Card
from graphweps.text.plain import plain_summary

CARD_ROOTS = f':is([itemtype*="Person" i],[class]:is(.h-card,.vcard)){SHALLOW}'
"""A selector for the elements that may declare a person."""
MOST_CARDS = 200
LONGEST_VALUE = 1_000
CONTACTS = ("email", "telephone", "faxNumber")
"""The properties that a person may have by way of a `contactPoint`."""

_MOST_PROPERTIES = 200
_MOST_NODES = 300
_MOST_REFERENCES = 10
_LINKED = (*CONTACTS, "url", "sameAs", "image", "identifier")
_LISTS = ("jobTitle", "hasOccupation", "alternateName", "alumniOf", "award")
"""The properties of which one element may hold several values, a line each."""
_PLACES = ("address", "birthPlace")
_ITEM_ROOTS = "[itemscope],[itemtype]"
_BLOCKS = frozenset({"br", "dd", "div", "dt", "li", "p", "td", "tr"})
_UNREAD = "script,style,sup.reference"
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
_ORCID = re.compile(r"https?://(?:www\.)?orcid\.org/")


def is_person(kind: str) -> bool:
    """Whether a type is schema.org's Person, however it is abbreviated."""
    return kind.lower().rstrip("/").replace(":", "/").rpartition("/")[2] == "person"


def make_card(properties: Iterable[tuple[str, str]], roles: Iterable[str]) -> Card:
    """A card with each value once. `role` holds the properties, such as `author`, that refer to the person."""
    card: dict[str, dict[str, None]] = {}
    for key, value in chain(properties, (("role", role) for role in roles)):
        text = plain_summary(value[:LONGEST_VALUE]).encode(errors="replace").decode()
        if key in CONTACTS:
            text = re.sub(r"(?i)^(?:mailto|tel):", "", text).partition("?")[0]
        if text:
            card.setdefault(key, {})[text] = None
    if "name" not in card and "givenName" in card and "familyName" in card:
        card["name"] = {" ".join((*card["givenName"], *card["familyName"])): None}
    return {key: tuple(values) for key, values in card.items()}


def identifiers(address: str) -> list[tuple[str, str]]:
    """The address that a card has for an id, as a property if it is an ORCID iD. Any other names the card alone."""
    return [("identifier", address)] if _ORCID.match(address) else []


def element_cards(elements: list[Any]) -> Iterator[Card]:
    """A card for each of the elements that declares a person."""
    for element in elements[:MOST_CARDS]:
        classes = element.getattr("class", "").split()
        if any(map(is_person, element.getattr("itemtype", "").split())):
            yield make_card(_microdata(element), element.getattr("itemprop", "").split())
        elif "h-card" in classes or "vcard" in classes:
            roles = ["author"] if element.closest(".author,.p-author,.byline,.comment-author") is not None else []
            card = make_card(_microformat(element, is_classic="vcard" in classes), roles)
            if "name" not in card and len(text := element.text or "") < 100:  # A bare h-card is its own name.
                card = {**make_card([("name", text), ("url", element.getattr("href", ""))], ()), **card}
            if card.get("name") != card.get("worksFor") and not {"org", "p-org"} & set(classes):
                yield card


def _microdata(scope: Any) -> Iterator[tuple[str, str]]:
    yield from identifiers(scope.getattr("itemid", ""))
    for element in (*_own(scope, "[itemprop]", _ITEM_ROOTS), *_referred(scope)):
        for key in element["itemprop"].split()[:3]:
            if not element.hasattr("itemscope"):
                yield from _values(element, key)
                continue
            inner = {one["itemprop"]: one for one in reversed(_own(element, "[itemprop]", _ITEM_ROOTS))}
            if key == "contactPoint":
                yield from (pair for part in CONTACTS if part in inner for pair in _values(inner[part], part))
            else:
                yield from _values(inner.get("value", inner.get("name", element)), key)


def _referred(scope: Any) -> Iterator[Any]:
    """The properties that `itemref` brings in from elsewhere on the page."""
    references = scope.getattr("itemref", "").split()[:_MOST_REFERENCES]
    body = scope.closest("html") if references else None
    for element in (body.get_element_by_id(reference) for reference in references if body is not None):
        if element is None:
            continue
        if element.hasattr("itemprop"):
            yield element
        if not element.hasattr("itemscope"):
            outer = element.closest(_ITEM_ROOTS)
            found = element.query_selector_all(f"[itemprop]{SHALLOW}")[:_MOST_PROPERTIES]
            yield from (one for one in found if one != element and one.parent_element.closest(_ITEM_ROOTS) == outer)


def _microformat(root: Any, is_classic: bool) -> Iterator[tuple[str, str]]:
    """In an h-card only classes with a prefix are properties, so that a heading's "title" is no job."""
    for element in _own(root, "[class]", _MICROFORMAT_ROOTS):
        for name in element["class"].split()[:10]:
            bare = _MICROFORMAT_PREFIX.sub("", name)
            key = _MICROFORMAT_PROPERTIES.get(name) or _MICROFORMAT_PROPERTIES.get(bare)
            if key and (bare != name or is_classic):
                key = "faxNumber" if key == "telephone" and _is_fax(element) else key
                yield from _marked_value(element, key) or _values(element, key)


def _is_fax(number: Any) -> bool:
    kinds = number.query_selector_all(f".type{SHALLOW}")[:_MOST_REFERENCES]
    return any("fax" in text.lower() for kind in kinds for _, text in _values(kind, "type"))


def _marked_value(element: Any, key: str) -> list[tuple[str, str]]:
    """The microformats' value class pattern: children of the class `value` or `value-title` hold the value.

    So does the `organization-name` of an employer that is given with its unit.
    """
    parts = [
        part.getattr("title", "") if part.matches(".value-title") else "".join(text for _, text in _values(part, key))
        for part in element.query_selector_all(f":is(.value,.value-title,.organization-name){SHALLOW}")[
            :_MOST_REFERENCES
        ]
        if part != element
    ]
    return [(key, "".join(parts))] if parts else []


def _own(root: Any, selector: str, roots: str) -> list[Any]:
    """The matching elements below `root` that belong to it, and not to a card or an item inside it."""
    found = root.query_selector_all(selector + SHALLOW)[:_MOST_PROPERTIES]
    return [element for element in found if element != root and element.parent_element.closest(roots) == root]


def _values(element: Any, key: str) -> list[tuple[str, str]]:
    """What an element says to a machine, or else to a reader."""
    sources = ("content", "datetime", *(("href", "src") if key in _LINKED else ()))
    sources += {"abbr": ("title",), "data": ("value",), "img": ("alt",)}.get(element.tag, ())
    if stated := next(filter(None, map(element.getattr, sources)), None):
        return [(key, stated)]
    lines = [line.strip(" ,") for line in _lines(element) if line.strip(" ,")]
    if key in _LISTS:
        return [(key, line) for line in lines]
    return [(key, (", " if key in _PLACES else " ").join(lines))]


def _lines(element: Any) -> list[str]:
    """An element's text with a line for each block, without styles, scripts and footnote marks."""
    pieces: list[str] = []
    stack = list(reversed(element.child_nodes[:_MOST_NODES]))
    while stack and len(pieces) < _MOST_NODES:
        node = stack.pop()
        if isinstance(node, str):
            pieces.append(node)
        elif node.tag == "#text":
            pieces.append(re.sub(r"\s+", " ", node.text[:LONGEST_VALUE]))
        elif not node.tag.startswith("#") and not node.matches(_UNREAD):
            gap = "\n" if node.tag in _BLOCKS else ""
            pieces.append(gap)
            stack += [gap, *reversed(node.child_nodes[:_MOST_NODES])]
    return "".join(pieces).split("\n")
