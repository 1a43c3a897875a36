"""People as JSON-LD declares them."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from graphweps.markup.cards import LONGEST_VALUE, MOST_CARDS, is_person, make_card
from graphweps.page import Card

_Node = Mapping[str, Any]
_NAME_KEYS = ("name", "legalName", "@value", "value")
_ADDRESS_KEYS = ("addressLocality", "addressRegion", "addressCountry")
_DEEPEST_VALUE = 3
_MOST_VALUES = 100


def json_ld_cards(scripts: Iterable[str]) -> list[Card]:
    """A card for each Person, at any depth. References by `@id` are followed across all the scripts of a page."""
    nodes = [found for script in scripts for found in _nodes(_parse(script))]
    by_id: dict[str, _Node] = {}
    roles: defaultdict[str | int, dict[str, None]] = defaultdict(dict)
    people: dict[str | int, dict[str, Any]] = {}
    for role, node in nodes:
        identity = node["@id"] if isinstance(node.get("@id"), str) else id(node)
        roles[identity][role] = None
        if isinstance(identity, str) and len(node) > len(by_id.get(identity, ())):
            by_id[identity] = node
        if any(isinstance(kind, str) and is_person(kind) for kind in _as_list(node.get("@type"))):
            people.setdefault(identity, {}).update(node)
    flattener = _Flattener(by_id)
    return [make_card(flattener.properties(people[one]), roles[one]) for one in list(people)[:MOST_CARDS]]


def _parse(script: str) -> Any:
    """The value in a script, which may be wrapped in a comment or CDATA. Broken JSON declares nothing."""
    text = script.replace("<![CDATA[", "", 1)
    start = min((index for index in (text.find("{"), text.find("[")) if index >= 0), default=0)
    try:
        return json.JSONDecoder(strict=False, parse_int=str, parse_float=str).raw_decode(text, start)[0]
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

    def __init__(self, by_id: Mapping[str, _Node]) -> None:
        self._by_id = by_id
        self._known: dict[tuple[int, str, int], str] = {}

    def properties(self, person: _Node) -> Iterator[tuple[str, str]]:
        for key, values in person.items():
            if not key.startswith("@"):
                for value in _as_list(values)[:_MOST_VALUES]:
                    yield key.removeprefix("schema:"), self._text(value, key, 0)

    def _text(self, value: Any, key: str, depth: int) -> str:
        """A thing by its name, a place by its address, and a Role by what it wraps under the same `key`."""
        if isinstance(value, list):
            value = value[0] if value else None
        if not isinstance(value, dict) or depth == _DEEPEST_VALUE:
            return value[:LONGEST_VALUE] if isinstance(value, str) else ""
        node = self._by_id.get(value["@id"], value) if isinstance(value.get("@id"), str) else value

        def texts(*keys: str) -> list[str]:
            return [text for inner in keys if (text := self._text(node.get(inner), "", depth + 1))]

        if (place := (id(node), key, depth)) not in self._known:
            names = texts(*_NAME_KEYS, key, "address")
            self._known[place] = names[0] if names else ", ".join(texts(*_ADDRESS_KEYS) or texts("url"))
        return self._known[place]


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
