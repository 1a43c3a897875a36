"""Data augmentation: labelled names turned into what users bring, so that one model serves them all.

A corpus has whole pages from one search engine. Users also have snippets, bare text, three pages, or a crowd of
strangers.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, TypeVar

from graphweps.pages.page import Document, Status, Value
from graphweps.text.names import Name, name_parts
from graphweps.text.tokens import content_words

_Item = TypeVar("_Item")
_MOST_PAGES, _MOST_CHARACTERS = 150, 100_000
_PAGES_FOR_FULL_WEIGHT, _MOST_BEARERS_OF_A_RARE_NAME = 20, 20
# How much each kind of augmented name counts, against a real one:
_FEW = 0.05  # a few of a real name's pages
_CROWD = 0.15  # dozens of people, most with one page
_SEVERAL = 0.25  # a few people with many pages each
_HANDFUL = 1.25  # a few people with a few pages each
_STRANGERS = 0.5  # one page for each person
_STAND_IN = Name("Ada Quillfeather")
"""Takes the place of each real name where the people of several names are pooled."""
_COMMON_STAND_IN = Name("David Miller", [_STAND_IN.text])
"""A crowd has a common name. A few strangers may have any, so that no name is rare enough to join them."""


@dataclass(frozen=True)
class LabelledPage:
    """A page with the person that it is about."""

    document: Document
    values: Sequence[Value]
    status: Status
    person: str | None
    """None for a page without a label, or with several. Such a page still gives context."""
    given_values: Sequence[Value] | None = None
    """From a file of attributes, where that has the name."""


@dataclass(frozen=True)
class LabelledName:
    """The pages of one name, or of one that is made from several."""

    name: Name
    pages: Sequence[LabelledPage]
    sources: frozenset[str]
    """The real names that the pages come from."""
    weight: float = 1.0
    """How much its pairs count together."""

    @property
    def labelled_count(self) -> int:
        return sum(page.person is not None for page in self.pages)


def forms_of(labelled: LabelledName, random: Random) -> Iterator[LabelledName]:
    """The name in every form: with all its pages, and with a few."""
    pages = sample(labelled.pages, _MOST_PAGES, random)
    whole = replace(labelled, pages=pages, weight=min(1, labelled.labelled_count / _PAGES_FOR_FULL_WEIGHT))
    for form in _FORMS:
        yield _in_form(whole, form)
    if any(page.given_values for page in pages):
        yield _in_form(whole, _given_values)
    known = [page for page in pages if page.person]
    for form in _FORMS if len(known) > 8 else ():
        few = sample(known, random.randint(2, 8), random)
        yield _in_form(replace(labelled, pages=few, weight=_FEW), form)


def pools_of(names: Sequence[LabelledName], random: Random) -> Iterator[LabelledName]:
    """Names made of the people of several: a crowd, strangers with a page each, and a few people with many pages."""
    people = defaultdict(list)
    for labelled in names:
        for page in labelled.pages:
            if page.person:
                people[labelled.name.text, page.person].append(_renamed(page, labelled.name))
    everyone = sample(list(people.values()), 60, random)
    sources = frozenset().union(*(labelled.sources for labelled in names))

    def pool(weight: float, groups: Sequence[Sequence[LabelledPage]], size: Callable[[], int]) -> LabelledName:
        pages = [page for group in groups for page in sample(group, size(), random)]
        name = _COMMON_STAND_IN if len(groups) > _MOST_BEARERS_OF_A_RARE_NAME else _STAND_IN
        return LabelledName(name, pages[:_MOST_PAGES], sources, weight)

    well_known = [pages for pages in people.values() if len(pages) >= 5]
    for form in (*_FORMS, _given_values):
        yield _in_form(pool(_CROWD, everyone, lambda: int(1 / random.uniform(0.03, 1))), form)
        some = sample(well_known, random.randint(2, 5), random)
        yield _in_form(pool(_SEVERAL, some, lambda: random.randint(3, 25)), form)
        handful = pool(_HANDFUL, sample(everyone, random.randint(2, 4), random), lambda: random.randint(1, 3))
        yield _in_form(handful, form)
        yield _in_form(pool(_STRANGERS, sample(everyone, random.randint(5, 60), random), lambda: 1), form)


def sample(items: Sequence[_Item], count: int, random: Random) -> list[_Item]:
    """At most `count` of the items, in their order."""
    return [items[at] for at in sorted(random.sample(range(len(items)), min(count, len(items))))]


def _renamed(page: LabelledPage, name: Name) -> LabelledPage:
    """The page under the stand-in. A real name that stayed would be a rare term that gives its person away."""
    typed = name_parts(name.text)
    given, family = (re.compile(rf"\b{re.escape(typed[at])}\b", re.IGNORECASE) for at in (0, -1))

    def rename(text: str) -> str:
        text = given.sub("Ada", family.sub("Quillfeather", text[:_MOST_CHARACTERS]))
        # Other spellings, case endings and scripts without spaces.
        return name.replace_mentions(text, f" {_STAND_IN.text} ")

    document = page.document
    parts = ("text", "content", "title", "snippet", "description")
    texts: dict[str, Any] = {part: rename(getattr(document, part)) for part in parts}
    values = [replace(value, text=rename(value.text)) for value in page.values]
    given_values = page.given_values and [replace(value, text=rename(value.text)) for value in page.given_values]
    person = f"{name.text} {page.person}"
    return LabelledPage(replace(document, **texts), values, page.status, person, given_values)


def _in_form(labelled: LabelledName, form: Callable[[LabelledPage, Name], LabelledPage]) -> LabelledName:
    return replace(labelled, pages=[form(page, labelled.name) for page in labelled.pages])


def _whole(page: LabelledPage, name: Name) -> LabelledPage:
    return page


def _given_values(page: LabelledPage, name: Name) -> LabelledPage:
    return page if page.given_values is None else replace(page, values=page.given_values)


def _bare_text(page: LabelledPage, name: Name) -> LabelledPage:
    """No markup, title, snippet or URL."""
    return replace(
        page, document=Document(id=page.document.id, content=page.document.text, language=page.document.language)
    )


def _search_result(page: LabelledPage, name: Name) -> LabelledPage:
    """Title, snippet and URL alone, and only the values that stand in them."""
    old = page.document
    document = Document(
        id=old.id,
        title=old.title[:160],
        snippet=old.snippet or _snippet(old.content, name),
        url=old.url,
        language=old.language,
    )
    values = [value for value in page.values if value.text in f"{document.title}\n{document.snippet}"]
    return replace(page, document=document, values=values)


def _word_list(page: LabelledPage, name: Name) -> LabelledPage:
    """A search result with the page's words in lower case, without the name, stop words, numbers or lines."""
    result = _search_result(page, name)
    text = f"{page.document.text[:_MOST_CHARACTERS]} {result.document.title} {result.document.snippet}"
    content = " ".join(word for word in content_words(text) if word.isalpha() and word not in name.words)
    return replace(result, document=replace(result.document, content=content))


def _snippet(text: str, name: Name) -> str:
    """What a search engine would show: a line's worth around the first two mentions."""
    pieces: list[str] = []
    shown = 0
    for mention in name.mentions(text[:_MOST_CHARACTERS]):
        if mention.full and mention.start >= shown and len(pieces) < 2:
            shown = mention.end + 60
            pieces.append(" ".join(f" {text} "[max(0, mention.start - 30) : shown].split(" ")[1:-1]))
    return " ... ".join(pieces).replace("\n", " ")


_FORMS = (_whole, _bare_text, _search_result, _word_list)
