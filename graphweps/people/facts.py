"""Each person's values, merged across pages and spellings."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from graphweps.attributes.catalogue import built_in_matcher, describing_matcher, is_single_valued
from graphweps.attributes.matcher import Matcher, Scores
from graphweps.evidence.columns import with_third_names
from graphweps.findings import Fact, PageRecord
from graphweps.names import Name
from graphweps.page import Status
from graphweps.settings import Settings

_MOST_COMPARED = 30
"""Only this many of a person's best supported forms are compared with each other, which keeps the work linear."""
_SAME_VALUE = 0.5
_SAME_SINGLE_VALUE = 0.25
"""Where a person has one value, a vaguer form that fits it, such as the year or the country, is that value."""


@dataclass
class _Form:
    """The pages that give one normalised value, each with its confidence, and how they spell it."""

    text: str
    pages: dict[str, float] = field(default_factory=dict)
    spellings: Counter[str] = field(default_factory=Counter)

    @property
    def support(self) -> float:
        return sum(self.pages.values())

    @property
    def spelling(self) -> str:
        """The most frequent one, unless it is in capitals only and another is not."""
        return max(self.spellings, key=lambda text: (not text.isupper(), self.spellings[text]))


def merge_facts(
    people: Sequence[Sequence[PageRecord]], name: Name, settings: Settings | None
) -> list[dict[Fact, float]]:
    """Each person's facts with their support, the sum of their pages' confidences, from the best supported down."""
    facts: list[dict[Fact, float]] = [{} for _ in people]
    for attribute, by_person in _collect(people, name, settings).items():
        ranked = [sorted(forms.values(), key=lambda form: -form.support) for forms in by_person.values()]
        tables = _compare([forms[:_MOST_COMPARED] for forms in ranked], describing_matcher(attribute, settings))
        for person, forms, table in zip(by_person, ranked, tables, strict=True):
            facts[person].update(_merge(attribute, forms, table, is_single_valued(attribute, settings)))
    return [dict(sorted(own.items(), key=lambda item: (-item[1], item[0].attribute))) for own in facts]


def _collect(
    people: Sequence[Sequence[PageRecord]], name: Name, settings: Settings | None
) -> dict[str, dict[int, dict[str, _Form]]]:
    """Forms by attribute and person. A shared page gives none, since its values may be a namesake's."""
    found: dict[str, dict[int, dict[str, _Form]]] = defaultdict(lambda: defaultdict(dict))
    for person, pages in enumerate(people):
        for page in (page for page in pages if page.status != Status.SHARED):
            for value in with_third_names(page.values, name, built_in_matcher("third_name")):
                if text := describing_matcher(value.attribute, settings).normalise(value.text):
                    form = found[value.attribute][person].setdefault(text, _Form(text))
                    form.pages[page.id] = max(value.confidence, form.pages.get(page.id, 0))
                    form.spellings[" ".join(value.text.split())] += 1
    return found


def _compare(people: list[list[_Form]], matcher: Matcher) -> list[Scores]:
    """For each person, the square table of matches between their forms, from one call of the matcher."""
    numbers: dict[str, int] = {}
    owned = [[numbers.setdefault(form.text, len(numbers)) for form in forms] for forms in people]
    left, right = np.array([(a, b) for own in owned for a in own for b in own]).T
    tables = np.split(matcher.compare(list(numbers), left, right), np.cumsum([len(own) ** 2 for own in owned]))
    return [table.reshape(len(own), len(own), 2) for own, table in zip(owned, tables, strict=False)]


def _merge(attribute: str, forms: list[_Form], table: Scores, single: bool) -> Iterator[tuple[Fact, float]]:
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
        group.sort(key=lambda i: (-agreement[i][i], -forms[i].support, -len(forms[i].spelling)))
        disputed = single and any(contradiction[group[0]])
        yield _fact(attribute, [forms[i] for i in group], disputed)
    for form in forms[len(table) :]:
        yield _fact(attribute, [form], single)


def _fact(attribute: str, forms: list[_Form], disputed: bool) -> tuple[Fact, float]:
    pages: dict[str, float] = {}
    for form in forms:
        pages |= {page: max(confidence, pages.get(page, 0)) for page, confidence in form.pages.items()}
    spellings = tuple(spelling for form in forms for spelling in form.spellings)
    return Fact(attribute, forms[0].spelling, tuple(pages), spellings, disputed), sum(pages.values())
