"""Gather a page's candidates, and describe each distinct value to the model."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from graphweps.attributes.extraction.candidates import Candidate
from graphweps.attributes.extraction.contacts import numbers, websites
from graphweps.attributes.extraction.education import degrees
from graphweps.attributes.extraction.emails import emails
from graphweps.attributes.extraction.institutions import institutions
from graphweps.attributes.extraction.name_forms import nicknames, written_names
from graphweps.attributes.extraction.occupations import find_posts, occupations
from graphweps.attributes.extraction.origins import origins
from graphweps.attributes.extraction.reading import Reading
from graphweps.attributes.extraction.relations import relations
from graphweps.attributes.extraction.statements import Statement

_COUNTED = 20_000
"""Over so many characters, a value's repetitions are counted."""


class Described(NamedTuple):
    """A distinct value of a page: its most telling occurrence, and the features of them all."""

    candidate: Candidate
    features: tuple[str, ...]


def describe_values(reading: Reading, statements: list[Statement]) -> list[Described]:
    occurrences = defaultdict(list)
    for candidate in _candidates(reading, statements):
        occurrences[candidate.attribute, candidate.text.lower().rstrip(".")].append(candidate)
    distinct = Counter(attribute for attribute, _ in occurrences)
    return [_describe(reading, found, distinct[attribute] - 1) for (attribute, _), found in occurrences.items()]


def _candidates(reading: Reading, statements: list[Statement]) -> Iterator[Candidate]:
    if not reading.mentions:
        return
    yield from written_names(reading)
    yield from emails(reading, statements)
    for statement in statements:
        yield from relations(statement)
        if statement.depth and not statement.tie:
            continue
        posts = find_posts(statement)
        yield from occupations(statement, posts)
        yield from institutions(statement, posts)
        yield from degrees(statement)
        yield from origins(statement)
        yield from nicknames(statement)
        yield from numbers(statement)
        yield from websites(reading, statement)


def _describe(reading: Reading, occurrences: list[Candidate], rivals: int) -> Described:
    """Each feature comes twice: once for all attributes, and once for the value's own."""
    best = min(occurrences, key=lambda found: (-found.cue.grade, found.depth, found.distance))
    first = min(found.start for found in occurrences)
    shared = [
        "bias",
        f"grade={best.cue.grade.name.lower()}",
        f"tie={best.tie}",
        f"page={reading.kind}",
        f"distance={_step(best.distance, 5, 30, 100)}",
        f"depth={_step(best.depth, 1, 3, 7, 15)}",
        f"occurrences={_step(len(occurrences), 2, 4)}",
        f"rivals={_step(rivals, 1, 4, 12)}",
        f"written={_step(reading.text.count(best.text, 0, _COUNTED), 2, 4, 8)}",
        f"position={'head' if first < reading.body else _step(first - reading.body, 500, 2_000, 6_000)}",
        f"mentions={_step(len(reading.mentions), 3, 8, 25)}",
    ]
    own = [
        *shared,
        *best.traits,
        f"{best.cue.name}&{'prose' if best.prose else 'line'}",
        *sorted({f"cue={found.cue.name}" for found in occurrences}),
    ]
    return Described(best, (*shared, *(f"{best.attribute}:{feature}" for feature in own)))


def _step(number: int, *steps: int) -> str:
    """The range that a number is in, named by its lower end."""
    return f"{(0, *steps)[bisect_right(steps, number)]}+"
