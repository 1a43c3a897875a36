"""People as JSON-LD declares them."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from graphweps.pages.html.cards import CONTACTS, LONGEST_VALUE, MOST_CARDS, identifiers, is_person, make_card
from graphweps.pages.page import Card

_Node = Mapping[str, Any]
_NAME_KEYS = ("@value", "value", "name", "legalName")
_DEEPEST_VALUE = 3
_MOST_VALUES = 100
_LONGEST_REPAIRED = 20_000
"""Repairing is slow, and more than linear on some input."""


def json_ld_cards(scripts: Iterable[str]) -> list[Card]:
    """A card for each Person, at any depth. The nodes of one `@id` are merged, across all the scripts of a page."""
    merged: dict[str | int, dict[str, Any]] = {}
    people: dict[str | int, None] = {}
    roles: defaultdict[str | int, dict[str, None]] = defaultdict(dict)
    nodes = [found for script in scripts for found in _nodes(_parse(script))]  # Kept, so that `id` stays unique.
    for role, node in nodes:
        identity = _identity(node, merged)
        roles[identity][role] = None
        if _is_person(node):
            people[identity] = None
        known = merged.setdefault(identity, {})
        for key, value in node.items():
            term = _term(key)
            known[term] = [*_as_list(known[term]), *_as_list(value)][:_MOST_VALUES] if term in known else value
    flattener = _Flattener(merged)
    return [make_card(flattener.properties(one), roles[one]) for one in list(people)[:MOST_CARDS]]


def _identity(node: _Node, merged: Mapping[str | int, _Node]) -> str | int:
    """A node's `@id`, unless it is empty or a template has given it to somebody of another name too."""
    identity = node.get("@id")
    if not isinstance(identity, str) or not identity.strip("#/ "):
        return id(node)
    names = _as_list(merged.get(identity, {}).get("name", []))
    return id(node) if names and node.get("name", names[0]) not in names else identity


def _term(key: str) -> str:
    """A property without the prefix or the address of its vocabulary."""
    return key.rpartition("/")[2].removeprefix("schema:")


def _is_person(node: _Node) -> bool:
    return any(isinstance(kind, str) and is_person(kind) for kind in _as_list(node.get("@type")))


def _parse(script: str) -> Any:
    """The value in a script, which may be wrapped in a comment or CDATA. Templates often leave it slightly broken."""
    text = script.replace("<![CDATA[", "", 1)
    start = min((index for index in (text.find("{"), text.find("[")) if index >= 0), default=0)
    try:
        return json.JSONDecoder(strict=False, parse_int=str, parse_float=str).raw_decode(text, start)[0]
    except RecursionError:
        return None
    except ValueError:
        return _repaired(text[start:]) if "Person" in text and len(text) <= _LONGEST_REPAIRED else None


def _repaired(text: str) -> Any:
    from json_repair import loads

    try:
        return loads(text, skip_json_loads=True)
    except (ValueError, RecursionError):
        return None


def _nodes(root: Any) -> Iterator[tuple[str, _Node]]:
    """Every object in document order, with the property that holds it."""
    stack = [("", root)]
    while stack:
        role, value = stack.pop()
        if isinstance(value, list):
            stack.extend((role, item) for item in reversed(value))
        elif isinstance(value, dict):
            yield role, value
            stack.extend(("" if key.startswith("@") else key, item) for key, item in reversed(value.items()))


class _Flattener:
    """Values as text. Each object is worked out once, however many references lead to it."""

    def __init__(self, merged: Mapping[str | int, _Node]) -> None:
        self._merged = merged
        self._known: dict[tuple[int, str, int], str] = {}

    def properties(self, identity: str | int) -> Iterator[tuple[str, str]]:
        yield from identifiers(str(identity))
        for key, values in self._merged[identity].items():
            for value in _as_list(values)[:_MOST_VALUES] if not key.startswith("@") else ():
                if key == "contactPoint" and isinstance(value, dict):
                    yield from ((part, self._text(self._whole(value).get(part), part, 1)) for part in CONTACTS)
                else:
                    yield key, self._text(value, key, 0)
                if key == "worksFor" and isinstance(value, dict) and (role := self._whole(value).get("roleName")):
                    yield "jobTitle", self._text(role, "", 1)

    def _whole(self, node: _Node) -> _Node:
        """A node with all that the page says of it."""
        identity = node.get("@id")
        return self._merged.get(id(node)) or self._merged.get(identity if isinstance(identity, str) else "", node)

    def _text(self, value: Any, key: str, depth: int) -> str:
        """A thing by its name, a place by its address, and a Role by what it wraps under the same `key`."""
        if isinstance(value, list):
            value = value[0] if value else None
        if not isinstance(value, dict) or depth == _DEEPEST_VALUE:
            return value[:LONGEST_VALUE] if isinstance(value, str) else ""
        node = self._whole(value)

        def texts(*keys: str) -> list[str]:
            return [text for inner in keys if (text := self._text(node.get(inner), "", depth + 1))]

        if (place := (id(node), key, depth)) not in self._known:
            names = texts("url", "@id") if key in ("sameAs", "url") else texts(*_NAME_KEYS, key, "address")
            address = [*texts("addressLocality", "addressRegion"), *map(_country, texts("addressCountry"))]
            self._known[place] = names[0] if names else ", ".join(address or texts("url"))
        return self._known[place]


def _country(text: str) -> str:
    """A country by its name and not its ISO code, since "Berlin, DE" would be read as a town in Delaware."""
    if len(text) != 2:
        return text
    from babel import Locale

    name: str = Locale("en").territories.get(text.upper(), text)
    return name


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
