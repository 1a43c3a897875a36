"""Labelled names remade into what users bring, so that one model serves them all.

A corpus has whole pages from one search engine. Users also have snippets, bare text, three pages, copies, a crowd of
strangers, or short notices in one style.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, TypeVar

from graphweps.names import Name
from graphweps.page import Document, Status, Value
from graphweps.similarity.terms import content_words

_Item = TypeVar("_Item")
_MOST_PAGES, _MOST_CHARACTERS = 150, 100_000
_PAGES_FOR_FULL_WEIGHT, _RETELLINGS = 20, 12
_FEW, _CROWD, _SEVERAL, _HANDFUL, _STRANGERS, _RETOLD = 0.3, 2.0, 1.0, 0.5, 1.0, 0.2
"""How much each kind of remade name counts, against a real one."""
_STAND_IN = Name("Ada Quillfeather")
"""Takes the place of each real name where the people of several names are pooled."""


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


def copies_of(labelled: LabelledName, random: Random) -> Iterator[LabelledName]:
    """The name in every form: with all its pages, and with a few, some of them repeated."""
    pages = sample(labelled.pages, _MOST_PAGES, random)
    whole = replace(labelled, pages=pages, weight=min(1, labelled.labelled_count / _PAGES_FOR_FULL_WEIGHT))
    for form in _FORMS:
        yield _in_form(whole, form)
    if any(page.given_values for page in pages):
        yield _in_form(whole, _given_values)
    known = [page for page in pages if page.person]
    for form in _FORMS if len(known) > 8 else ():
        few = sample(known, random.randint(2, 8), random)
        yield _in_form(replace(labelled, pages=_with_repeats(few, random), weight=_FEW), form)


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
        return LabelledName(_STAND_IN, pages[:_MOST_PAGES], sources, weight)

    well_known = [pages for pages in people.values() if len(pages) >= 5]
    for form in (*_FORMS, _given_values):
        for _ in range(2):
            yield _in_form(pool(_CROWD, everyone, lambda: int(1 / random.uniform(0.03, 1))), form)
            some = sample(well_known, random.randint(2, 5), random)
            yield _in_form(pool(_SEVERAL, some, lambda: random.randint(3, 25)), form)
            handful = pool(_HANDFUL, sample(everyone, random.randint(2, 4), random), lambda: random.randint(1, 3))
            yield _in_form(replace(handful, pages=_with_repeats(handful.pages, random)), form)
        yield _in_form(pool(_STRANGERS, sample(everyone, random.randint(5, 60), random), lambda: 1), form)
    subjects = [max(pages, key=lambda page: len({value.attribute for value in page.values})) for pages in everyone]
    for _ in range(_RETELLINGS):
        yield LabelledName(_STAND_IN, _retold(subjects, random), sources, _RETOLD)


def sample(items: Sequence[_Item], count: int, random: Random) -> list[_Item]:
    """At most `count` of the items, in their order."""
    return [items[at] for at in sorted(random.sample(range(len(items)), min(count, len(items))))]


def _with_repeats(pages: Sequence[LabelledPage], random: Random) -> list[LabelledPage]:
    """Now and then, some of the pages twice."""
    return [*pages, *(sample(pages, random.randint(1, 3), random) if random.random() < 0.3 else ())]


def _retold(pages: Sequence[LabelledPage], random: Random) -> list[LabelledPage]:
    """Short notices on a few of the people. Each has part of what one page says, after a stock phrase that all use."""
    told = []
    for page in pages:
        text = page.document.content
        start = next((mention.end for mention in _STAND_IN.mentions(text[:20_000])), 0)
        if len(words := text[start : start + 600].split()) > 30:
            told.append((page, words))
    small_talk = [word for _, words in told for word in words if word.islower()]
    length = random.randint(12, 50)
    stock = [" ".join(sample(small_talk, random.randint(2, length // 3), random)) for _ in range(random.randint(1, 4))]
    notices = []
    for page, words in sample(told, random.randint(2, 8), random):
        for _ in range(random.randint(1, 5)):
            kept = " ".join(word for word in words[:length] if random.random() < 0.6)
            document = Document(id=page.document.id, content=f"{random.choice(stock)} {_STAND_IN.text} {kept}")
            values = [value for value in page.values if random.random() < 0.6]
            notices.append(LabelledPage(document, values, Status.ORDINARY, page.person))
    return notices


def _renamed(page: LabelledPage, name: Name) -> LabelledPage:
    given, family = (re.compile(rf"\b{re.escape(name.words[at])}\b", re.IGNORECASE) for at in (0, -1))

    def rename(text: str) -> str:
        return given.sub("Ada", family.sub("Quillfeather", text[:_MOST_CHARACTERS]))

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
    return replace(page, document=Document(id=page.document.id, content=page.document.text))


def _search_result(page: LabelledPage, name: Name) -> LabelledPage:
    """Title, snippet and URL alone, and only the values that stand in them."""
    old = page.document
    document = Document(
        id=old.id, title=old.title[:160], snippet=old.snippet or _snippet(old.content, name), url=old.url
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
