"""From a page to the person's values."""

from collections.abc import Iterator

from graphweps.attributes import normalise
from graphweps.attributes.catalogue import traits
from graphweps.attributes.extraction.candidates import Grade
from graphweps.attributes.extraction.declared import card_values, linked_values
from graphweps.attributes.extraction.features import describe_values
from graphweps.attributes.extraction.model import Extractor, shipped_extractor
from graphweps.attributes.extraction.name_forms import third_names
from graphweps.attributes.extraction.occupations import implied_occupations
from graphweps.attributes.extraction.reading import Reading
from graphweps.attributes.extraction.statements import Statement
from graphweps.attributes.extraction.walk import read_statements
from graphweps.attributes.name_values import name_values
from graphweps.pages.page import Document, Value
from graphweps.text.names import Name

# Annotators pass over many true values, so what the wording states outright is kept at a lower confidence.
_LEAST_CONFIDENCE = {Grade.STATED: 0.12, Grade.IMPLIED: 0.25, Grade.NEARBY: 0.3}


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
    statements = read_statements(reading)
    values = [
        *card_values(reading),
        *third_names(reading),
        *name_values(reading.text, reading.mentions, name, reading.passage),
        *implied_occupations(reading, statements),
        *_weighed_values(reading, statements, extractor or shipped_extractor()),
        *linked_values(reading, statements),
    ]
    distinct: dict[tuple[str, str | None], Value] = {}
    for value in sorted(values, key=lambda value: (value.attribute, -value.confidence)):
        exact = traits(value.attribute).exact
        form = normalise(value.attribute, value.text) if exact else value.text.lower().rstrip(".")
        distinct.setdefault((value.attribute, form), value)
    return _without_partial_dates(list(distinct.values()))


def _without_partial_dates(values: list[Value]) -> list[Value]:
    """A year or a day of birth adds nothing to the whole date."""
    forms = {
        value: normalise(value.attribute, value.text) or ""
        for value in values
        if traits(value.attribute).matcher == "date"
    }
    whole = [form for form in forms.values() if "0000" not in form and "-00" not in form]
    parts = {part for form in whole for part in (f"{form[:4]}-00-00", f"0000{form[4:]}")}
    return [value for value in values if forms.get(value) not in parts]


def _weighed_values(reading: Reading, statements: list[Statement], extractor: Extractor) -> Iterator[Value]:
    for found, features in describe_values(reading, statements):
        confidence = extractor.confidence(features)
        if confidence >= (traits(found.attribute).least_confidence or _LEAST_CONFIDENCE[found.cue.grade]):
            passage = reading.passage(found.start, found.start + len(found.text))
            yield Value(found.attribute, found.text, round(confidence, 3), passage)
