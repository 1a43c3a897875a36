"""Each person's values, merged across pages and spellings, and weighed by their evidence."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from graphweps.attributes.catalogue import built_in_matcher, describing_matcher, is_single_valued
from graphweps.attributes.links.columns import with_third_names
from graphweps.attributes.links.communal import communal_forms
from graphweps.attributes.matchers.matcher import Matcher, Scores
from graphweps.pages.page import Status, Value
from graphweps.people.records import Fact, PageRecord
from graphweps.settings import Settings
from graphweps.text.names import Name
from graphweps.text.urls import site_of

DOUBTFUL_BELOW = 0.7
"""A page that is placed with less confidence is doubtful."""
_MOST_COMPARED = 30
"""Only this many of a person's best supported forms are compared with each other, which keeps the work linear."""
_SAME_VALUE = 0.5
_SAME_SINGLE_VALUE = 0.25
"""Where a person has one value, a vaguer form that fits it, such as the year or the country, is that value."""
_REPEATED_SOURCE = 0.25
"""The weight of a page whose site or wording has been counted already."""

_Key = tuple[str, str]
"""An attribute, and the normal form of a value."""


class Placed(NamedTuple):
    """One of a person's pages, with the confidence that it is about them."""

    page: PageRecord
    confidence: float
    doubtful: bool


class _Sighting(NamedTuple):
    """A value on a page."""

    placed: Placed
    value: Value

    @property
    def weight(self) -> float:
        return self.placed.confidence * self.value.confidence


@dataclass
class _Form:
    """All sightings of one normalised value."""

    text: str
    sightings: list[_Sighting] = field(default_factory=list)

    @property
    def spellings(self) -> Counter[str]:
        return Counter(" ".join(sighting.value.text.split()) for sighting in self.sightings)

    @property
    def spelling(self) -> str:
        """The most frequent one, unless it is in capitals only and another is not."""
        spellings = self.spellings
        return max(spellings, key=lambda text: (not text.isupper(), spellings[text]))


def place(pages: Sequence[PageRecord], confidences: Mapping[str, float]) -> list[Placed]:
    """A person's pages, in order. Their surest page of their own defines who is meant, so it is never doubtful."""
    own = [page for page in pages if page.status != Status.SHARED]
    surest = max(own, key=lambda page: confidences.get(page.id, 1.0), default=None)
    placed = []
    for page in pages:
        confidence = confidences.get(page.id, 1.0)
        if page is surest:
            # The confidence of a page that stands alone says only whether it belongs to somebody else as well.
            confidence = max(confidence, DOUBTFUL_BELOW) if len(own) > 1 else 1.0
        placed.append(Placed(page, confidence, confidence < DOUBTFUL_BELOW))
    return placed


def merge_facts(people: Sequence[Sequence[Placed]], name: Name, settings: Settings | None) -> list[dict[Fact, float]]:
    """Each person's facts with the weight of their evidence, in sure and independent pages, from the heaviest down."""
    facts: list[dict[Fact, float]] = [{} for _ in people]
    for attribute, by_person in _collect(people, name, settings).items():
        ranked = [sorted(forms.values(), key=lambda form: -_weigh(form.sightings)) for forms in by_person.values()]
        tables = _compare([forms[:_MOST_COMPARED] for forms in ranked], describing_matcher(attribute, settings))
        for person, forms, table in zip(by_person, ranked, tables, strict=True):
            facts[person].update(_merge(attribute, forms, table, is_single_valued(attribute, settings)))
    return [dict(sorted(own.items(), key=lambda item: (-item[1], item[0].attribute))) for own in facts]


def _collect(
    people: Sequence[Sequence[Placed]], name: Name, settings: Settings | None
) -> dict[str, dict[int, dict[str, _Form]]]:
    """Forms by attribute and person, without the contact details that are nobody's own."""
    pages = {placed.page.id: placed.page for own in people for placed in own}
    communal = communal_forms((page.values for page in pages.values()), name)

    def read(page: PageRecord) -> list[tuple[_Key, Value]]:
        return [
            ((value.attribute, form), value)
            for value in with_third_names(page.values, name, built_in_matcher("third_name"))
            if (form := describing_matcher(value.attribute, settings).normalise(value.text))
            and not (value.passage and (value.attribute, form) in communal)
        ]

    found: dict[str, dict[int, dict[str, _Form]]] = defaultdict(lambda: defaultdict(dict))
    for person, placed, (attribute, form), value in _attributed(people, read):
        found[attribute][person].setdefault(form, _Form(form)).sightings.append(_Sighting(placed, value))
    return found


def _attributed(
    people: Sequence[Sequence[Placed]], read: Callable[[PageRecord], list[tuple[_Key, Value]]]
) -> Iterator[tuple[int, Placed, _Key, Value]]:
    """Each value with the person whom it is about.

    On a page about several namesakes, the values of one passage belong together. They go to a person if that person
    alone has one of them on a page of their own.
    """
    claims: dict[tuple[str, object], list[tuple[int, Placed, dict[_Key, Value]]]] = defaultdict(list)
    for person, pages in enumerate(people):
        own = [(placed, *item) for placed in pages if placed.page.status != Status.SHARED for item in read(placed.page)]
        yield from ((person, *item) for item in own)
        known = {key for _, key, _ in own}
        for placed in (placed for placed in pages if known and placed.page.status == Status.SHARED):
            passages: dict[object, dict[_Key, Value]] = defaultdict(dict)
            for key, value in read(placed.page):
                passages[value.passage or key][key] = value
            for passage, told in passages.items():
                if not known.isdisjoint(told):
                    claims[placed.page.id, passage].append((person, placed, told))
    for (person, placed, told), *rivals in claims.values():
        if not rivals:
            yield from ((person, placed, key, value) for key, value in told.items())


def _compare(people: list[list[_Form]], matcher: Matcher) -> list[Scores]:
    """For each person, the square table of matches between their forms, from one call of the matcher."""
    numbers: dict[str, int] = {}
    owned = [[numbers.setdefault(form.text, len(numbers)) for form in forms] for forms in people]
    left, right = np.array([(a, b) for own in owned for a in own for b in own]).T
    tables = np.split(matcher.compare(list(numbers), left, right), np.cumsum([len(own) ** 2 for own in owned]))
    return [table.reshape(len(own), len(own), 2) for own, table in zip(owned, tables, strict=False)]


def _merge(attribute: str, forms: list[_Form], table: Scores, single: bool) -> Iterator[tuple[Fact, float]]:
    """One fact for each group of forms that agree, with none among them that contradict."""
    agreement, contradiction = table[..., 0].tolist(), table[..., 1].tolist()
    least = _SAME_SINGLE_VALUE if single else _SAME_VALUE
    groups: list[list[int]] = []
    for i in range(len(table)):
        for group in groups:
            if any(agreement[i][j] >= least for j in group) and not any(contradiction[i][j] for j in group):
                group.append(i)
                break
        else:
            groups.append([i])
    for group in groups:
        # The more a value says, the better it agrees with itself: a whole date, a town, a name and not its initial.
        # The sort is stable, so among equals the best supported form stays first.
        group.sort(key=lambda i: (_is_doubtful(forms[i].sightings), -agreement[i][i]))
        disputed = single and any(contradiction[group[0]])
        yield _fact(attribute, [forms[i] for i in group], disputed)
    for form in forms[len(table) :]:
        yield _fact(attribute, [form], single)


def _fact(attribute: str, forms: list[_Form], disputed: bool) -> tuple[Fact, float]:
    sightings = [sighting for form in forms for sighting in form.sightings]
    pages = tuple(dict.fromkeys(sighting.placed.page.id for sighting in sightings))
    spellings = tuple(spelling for form in forms for spelling in form.spellings)
    weight = _weigh(sightings)
    support = round(1 - 1 / (1 + weight) ** 2, 3)
    return Fact(attribute, forms[0].spelling, pages, spellings, disputed, support, _is_doubtful(sightings)), weight


def _is_doubtful(sightings: Iterable[_Sighting]) -> bool:
    return all(sighting.placed.doubtful for sighting in sightings)


def _weigh(sightings: Sequence[_Sighting]) -> float:
    """The sum of the sightings' weights. A page and its copies count once, and a site or a wording in full once."""
    if len(sightings) == 1:
        return sightings[0].weight
    total = 0.0
    pages: set[str] = set()
    sources: set[str] = set()
    for sighting in sorted(sightings, key=lambda sighting: -sighting.weight):
        page = sighting.placed.page
        if (copy := page.content_hash or page.id) not in pages:
            own = {site_of(page.url), sighting.value.passage} - {""}
            total += sighting.weight * (1 if sources.isdisjoint(own) else _REPEATED_SOURCE)
            pages.add(copy)
            sources |= own
    return total
