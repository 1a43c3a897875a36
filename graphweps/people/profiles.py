"""Who each person is: their facts, their distinctive terms, and a label that tells them from their namesakes."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from graphweps.pages.page import Status
from graphweps.people.facts import Placed, merge_facts, place
from graphweps.people.labels import Portrait, told_apart
from graphweps.people.quotations import is_telling
from graphweps.people.records import PageRecord, Profile
from graphweps.settings import Settings
from graphweps.text.names import Name
from graphweps.text.tokens import words

_TERMS = 10
_NEAR_THE_NAME = 2.0
"""The weight of a term that stands in a title or in the passage around the name."""


def describe(
    people: Sequence[Sequence[PageRecord]],
    name: Name,
    settings: Settings | None = None,
    confidences: Sequence[Mapping[str, float]] | None = None,
) -> list[Profile]:
    """A profile for each person, given as their pages. No two labels are equal. Takes time linear in the pages.

    `confidences` holds, for each person, how sure each of their pages is. Without it, all are sure.

    >>> from graphweps.pages.page import Value
    >>> told = {"occupation": "marine biologist", "affiliation": "University of Tarn", "date_of_birth": "4 May 1971"}
    >>> first = PageRecord(id="a", values=tuple(Value(*item) for item in told.items()))
    >>> second = PageRecord(id="b", title="Ada Quill - Tarn Cello Quartet | Home")
    >>> [profile.label for profile in describe([[first], [second]], Name("Ada Quill"))]
    ['Marine biologist, University of Tarn, born 1971', '“Tarn Cello Quartet”']
    """
    placed = [place(pages, confidences[person] if confidences else {}) for person, pages in enumerate(people)]
    facts, terms = merge_facts(placed, name, settings), _distinctive_terms(placed, name)
    labels = told_apart([Portrait(*person, name).labels() for person in zip(placed, facts, terms, strict=True)])
    return [Profile(label, tuple(own), found) for label, own, found in zip(labels, facts, terms, strict=True)]


def _distinctive_terms(people: Sequence[Sequence[Placed]], name: Name) -> list[tuple[str, ...]]:
    """Each person's heaviest telling terms, discounted by how many of the namesakes have them too."""
    weights: list[dict[str, float]] = []
    for placed in people:
        weights.append(defaultdict(float))
        for page, confidence, _ in [one for one in placed if one.page.status != Status.SHARED] or placed:
            near = set(words(f"{page.title} {page.passage}"))
            for term, weight in page.terms.items():
                if is_telling(term, name, page.language):
                    weights[-1][term] += confidence * weight * (_NEAR_THE_NAME if term in near else 1)
    holders = Counter(term for own in weights for term in own)
    scores = (Counter({term: own[term] * math.log(1 + len(people) / holders[term]) for term in own}) for own in weights)
    return [tuple(term for term, _ in own.most_common(_TERMS)) for own in scores]
