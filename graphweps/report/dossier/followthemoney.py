"""A dossier as FollowTheMoney entities, one JSON object a line, for Aleph and its relatives.

The model has no place for doubt, so only the sure facts and sources are written.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import msgspec
import phonenumbers
from babel import Locale

from graphweps.attributes.catalogue import normalise, title_of
from graphweps.report.dossier import wording
from graphweps.report.dossier.records import CitedFact, Dossier, Source

_Entity = dict[str, Any]


def _date(value: str) -> str | None:
    """As much of an ISO date as is known from its year on."""
    found = re.match(r"[12]\d{3}(-(?!00)\d\d){0,2}", normalise("date_of_birth", value) or "")
    return found[0] if found else None


def _phone(value: str) -> str | None:
    try:
        number = phonenumbers.parse(value)
    except phonenumbers.NumberParseException:
        return None
    valid = phonenumbers.is_valid_number(number)
    return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164) if valid else None


def _country(value: str) -> str | None:
    wanted = normalise("nationality", value)
    codes = (code for code, name in Locale("en").territories.items() if normalise("nationality", name) == wanted)
    return next((code.lower() for code in codes if code.isalpha()), None) if wanted else None


def _url(value: str) -> str | None:
    return value if re.match(r"https?://", value, re.IGNORECASE) else f"http://{value}"


_PROPERTIES: dict[str, tuple[str, Callable[[str], str | None]]] = {
    "birthplace": ("birthPlace", str),
    "date_of_birth": ("birthDate", _date),
    "degree": ("education", str),
    "email": ("email", lambda value: normalise("email", value)),
    "generation": ("nameSuffix", str),
    "major": ("education", str),
    "nationality": ("nationality", _country),
    "occupation": ("position", str),
    "other_name": ("alias", str),
    "phone": ("phone", _phone),
    "profile": ("website", _url),
    "school": ("education", str),
    "third_name": ("middleName", str),
    "website": ("website", _url),
}
"""The property of a Person that takes an attribute, and how a value is put into its form."""
_LINKS = {
    "affiliation": ("Organization", "UnknownLink", "subject", "object", "role"),
    "coauthor": ("Person", "Associate", "person", "associate", "relationship"),
    "mentor": ("Person", "Associate", "person", "associate", "relationship"),
    "relatives": ("Person", "Family", "person", "relative", "relationship"),
}
"""For a value that is an entity: its schema, the link's schema, and the link's properties for its ends and kind."""


def dossier_entities(dossier: Dossier) -> bytes:
    """The person, a document for each sure source, and the organisations and people that they are linked to.

    A value that fits no property, or not its property's form, becomes a note.
    """
    documents = {source.number: _document(source) for source in dossier.sources if source.standing == "sure"}
    proof = {number: document["id"] for number, document in documents.items()}
    person_id = _id(dossier.name, dossier.person, dossier.sources[0].hash)
    properties: defaultdict[str, list[str]] = defaultdict(list)
    linked: list[_Entity] = []
    for fact in dossier.facts:
        target, convert = _PROPERTIES.get(fact.attribute, ("", str))
        if fact.attribute in _LINKS:
            linked += _link(person_id, fact, proof)
        elif target and (value := convert(fact.value)):
            properties[target].append(value)
        else:
            properties["notes"].append(f"{title_of(fact.attribute)}: {fact.value}")
    properties["alias"] += dossier.aliases
    made = f"{dossier.person} in a dossier of {dossier.date}, made with graphweps {dossier.version}."
    person = _entity(
        person_id,
        "Person",
        name=[dossier.name],
        summary=[dossier.label],
        description=[made],
        proof=list(proof.values()),
        **properties,
    )
    entities = {entity["id"]: entity for entity in (person, *linked, *documents.values())}
    return msgspec.json.Encoder().encode_lines(list(entities.values()))


def _link(person_id: str, fact: CitedFact, proof: Mapping[int, str]) -> Iterator[_Entity]:
    schema, link_schema, start, end, kind = _LINKS[fact.attribute]
    other_id = _id(person_id, schema, fact.value)
    cited = [citation for citation in fact.citations if citation.source in proof]
    yield _entity(other_id, schema, name=[fact.value])
    yield _entity(
        _id(person_id, fact.attribute, other_id),
        link_schema,
        **{start: [person_id], end: [other_id], kind: [title_of(fact.attribute)]},
        description=[citation.quote for citation in cited],
        proof=[proof[citation.source] for citation in cited],
    )


def _document(source: Source) -> _Entity:
    return _entity(
        _id(source.url or source.page, source.hash),
        "Document",
        fileName=[source.page],
        title=[source.title],
        sourceUrl=[source.url] if re.match(r"https?://", source.url, re.IGNORECASE) else [],
        retrievedAt=[source.captured.removesuffix("Z")[:19]],
        summary=[source.passage],
        notes=[wording.details(source)],
    )


def _entity(entity_id: str, schema: str, **properties: Sequence[str]) -> _Entity:
    filled = {name: list(dict.fromkeys(filter(None, values))) for name, values in properties.items() if any(values)}
    return {"id": entity_id, "schema": schema, "properties": filled}


def _id(*parts: str) -> str:
    return "graphweps-" + hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:40]
