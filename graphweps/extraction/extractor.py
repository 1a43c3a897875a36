"""From a page to the person's values."""

from collections.abc import Iterator

from graphweps.attributes import normalise
from graphweps.extraction.declared import card_values, linked_values
from graphweps.extraction.features import describe_values
from graphweps.extraction.model import Extractor, shipped_extractor
from graphweps.extraction.name_forms import third_names
from graphweps.extraction.reading import Reading
from graphweps.extraction.statements import Statement
from graphweps.names import Name
from graphweps.page import Document, Value

_LEAST_CONFIDENCE = 0.3
# A wrong value of these joins or splits people by itself.
_LEAST_FOR = {"date_of_birth": 0.5, "email": 0.5}
_SAME_WHEN_NORMALISED = frozenset({"date_of_birth", "email", "fax", "orcid", "phone", "profile", "website"})


def extract(document: Document, name: Name, extractor: Extractor | None = None) -> list[Value]:
    """The values that a page gives for the person with the name, by attribute and then by falling confidence.

    >>> page = Document(id="made-up", text="Ada B. Quill (born 3 April 1975) is a chemist at Tarn University.")
    >>> for value in extract(page, Name("Ada Quill")):
    ...     print(f"{value.attribute}: {value.text}")
    affiliation: Tarn University
    date_of_birth: 3 April 1975
    occupation: chemist
    other_name: Ada B. Quill
    third_name: B.
    """
    reading = Reading(document, name)
    statements = list(reading.statements())
    values = [
        *card_values(reading),
        *third_names(reading),
        *_weighed_values(reading, statements, extractor or shipped_extractor()),
        *linked_values(reading, statements),
    ]
    distinct: dict[tuple[str, str | None], Value] = {}
    for value in sorted(values, key=lambda value: (value.attribute, -value.confidence)):
        exact = value.attribute in _SAME_WHEN_NORMALISED
        form = normalise(value.attribute, value.text) if exact else value.text.lower().rstrip(".")
        distinct.setdefault((value.attribute, form), value)
    return list(distinct.values())


def _weighed_values(reading: Reading, statements: list[Statement], extractor: Extractor) -> Iterator[Value]:
    for found, features in describe_values(reading, statements):
        confidence = extractor.confidence(features)
        if confidence >= _LEAST_FOR.get(found.attribute, _LEAST_CONFIDENCE):
            passage = reading.passage(found.start, found.start + len(found.text))
            yield Value(found.attribute, found.text, round(confidence, 3), passage)
