"""Who each person is: their facts, their distinctive terms, and a label that tells them from their namesakes."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from graphweps.attributes.dates import normalise_date, readings
from graphweps.attributes.matcher import plain_words
from graphweps.attributes.phrases import normalise_phrase, telling_words
from graphweps.findings import Fact, PageRecord, Profile
from graphweps.names import Name, fold
from graphweps.page import Status
from graphweps.people.facts import merge_facts
from graphweps.safe_text import shorten
from graphweps.settings import Settings
from graphweps.special.substance import FILLER, count_telling_words

_TERMS = 10
_TERMS_IN_LABEL = 3
_PART_WIDTH = 44
_LEAST_SUPPORT = 0.35
"""A fact that one doubtful value gives stays out of the label."""
_VAGUE = 0.4
"""The weight of a phrase such as "member" or "the company" in the choice of a label."""
_VAGUE_POSTS = frozenset({"chair", "chairman", "chief", "editor", "fellow", "head", "member", "officer", "student"})
_LITTER = FILLER | {"doc", "dsc", "gif", "htm", "jpeg", "net", "pdf", "php", "png", "txt", "unknown"}
_NEAR_THE_NAME = 2.0
"""The weight of a term that stands in a title or in the passage around the name."""
_FEW_PAGES = 2
_TITLE_PARTS = re.compile(r"\s+[-–—|·•]+\s+")
_WORD = re.compile(r"[^\W_]+")
_WITHOUT_A_PAGE_OF_THEIR_OWN = {
    Status.TOO_LITTLE_TEXT: "Too little text to tell who",
    Status.SHARED: "Only on a page about several namesakes",
}


def describe(people: Sequence[Sequence[PageRecord]], name: Name, settings: Settings | None = None) -> list[Profile]:
    """A profile for each person, given as their pages. No two labels are equal. Takes time linear in the pages.

    >>> from graphweps.page import Value
    >>> told = {"occupation": "marine biologist", "affiliation": "University of Tarn", "date_of_birth": "4 May 1971"}
    >>> first = PageRecord(id="a", values=tuple(Value(*item) for item in told.items()))
    >>> second = PageRecord(id="b", terms={"cello": 0.6, "quartet": 0.4})
    >>> [profile.label for profile in describe([[first], [second]], Name("Ada Quill"))]
    ['Marine biologist, University of Tarn, born 1971', 'Mentions cello, quartet']
    """
    facts, terms = merge_facts(people, name, settings), _distinctive_terms(people, name)
    labels = _told_apart([_labels(*person, name) for person in zip(facts, terms, people, strict=True)])
    return [Profile(label, tuple(own), words) for label, own, words in zip(labels, facts, terms, strict=True)]


def _distinctive_terms(people: Sequence[Sequence[PageRecord]], name: Name) -> list[tuple[str, ...]]:
    """Each person's heaviest terms, discounted by how many of the namesakes have them too.

    Numbers, scraps and the words of file names are left out.
    """
    weights: list[dict[str, float]] = []
    for pages in people:
        weights.append(defaultdict(float))
        for page in [page for page in pages if page.status != Status.SHARED] or pages:
            near = set(_WORD.findall(f"{page.title} {page.passage}".lower()))
            for term, weight in page.terms.items():
                weights[-1][term] += weight * (_NEAR_THE_NAME if term in near else 1)
    holders = Counter(term for own in weights for term in own)
    rarity = {term: math.log(1 + len(people) / held) for term, held in holders.items() if _tells(term, name)}
    scores = (Counter({term: own[term] * rarity[term] for term in own if term in rarity}) for own in weights)
    return [tuple(term for term, _ in own.most_common(_TERMS)) for own in scores]


def _tells(term: str, name: Name) -> bool:
    is_word = not any(map(str.isdigit, term)) and (len(term) > 2 or not term.isascii())
    return is_word and term not in _LITTER and fold(term) not in name.words


def _labels(facts: Mapping[Fact, float], terms: Sequence[str], pages: Sequence[PageRecord], name: Name) -> list[str]:
    """A person's label, and then that label with each detail that may tell them from a namesake who has it too."""
    best = _best_values(facts)
    statuses = {page.status for page in pages}
    if len(statuses) == 1 and not best and (label := _WITHOUT_A_PAGE_OF_THEIR_OWN.get(statuses.pop())):
        return [label, f"{label} (page {pages[0].id})"]
    occupation, organisation = best.get("occupation"), best.get("affiliation") or best.get("school")
    parts = [part for part in (occupation, organisation, _birth(best)) if part]
    said = set(plain_words(" ".join(parts)))
    new_terms = _as_written([term for term in terms if fold(term) not in said], pages)
    # Scripts without spaces have pairs of characters for terms, which are no words.
    has_words = any(len(term) > 2 for term in terms)
    if not parts and (len(pages) <= _FEW_PAGES or not has_words) and (quoted := _quotation(pages, name, has_words)):
        parts.append(quoted)
    elif not (occupation and organisation) and new_terms and has_words:
        shown = _TERMS_IN_LABEL - bool(occupation or organisation)
        parts.append(f"mentions {', '.join(new_terms[:shown])}")
        new_terms = new_terms[shown:]
    details = [f"middle name {best['third_name']}"] if "third_name" in best else []
    details += [best[attribute] for attribute in ("nationality", "email") if attribute in best]
    details += new_terms[:2]
    details += [f"page {page.id}" for page in pages[:1]]
    if not parts:
        parts.append("no details")
    label = ", ".join(parts)
    label = label[0].upper() + label[1:]
    return [label, *(f"{label} ({detail})" for detail in details)]


def _quotation(pages: Sequence[PageRecord], name: Name, has_words: bool) -> str:
    """The first title that says something besides the name, without its empty parts. Without words, a passage."""
    own = [page for page in pages if page.status != Status.SHARED]
    for text in [page.title for page in own] + [page.passage for page in own if not has_words]:
        text = " – ".join(part for part in _TITLE_PARTS.split(text) if count_telling_words(part, name))
        if count_telling_words(text, name) >= 2:
            return f"“{shorten(text, 60)}”"
    return ""


def _as_written(terms: Sequence[str], pages: Sequence[PageRecord]) -> list[str]:
    """The terms with their capitals, where the passages and titles give them only so."""
    words = set(_WORD.findall(" ".join(f"{page.title} {page.passage}" for page in pages)))
    spellings = ((term, term.capitalize(), term.upper()) for term in terms)
    return [next((form for form in forms if form in words), forms[0]) for forms in spellings]


def _best_values(facts: Mapping[Fact, float]) -> dict[str, str]:
    """For each attribute, the value that suits a label best."""

    def worth(fact: Fact) -> float:
        form = normalise_phrase(fact.value) or ""
        is_vague = form in _VAGUE_POSTS if fact.attribute == "occupation" else not telling_words(form)
        return facts[fact] * (_VAGUE if is_vague else 1)

    ranked = sorted((fact for fact in facts if facts[fact] >= _LEAST_SUPPORT), key=worth, reverse=True)
    return {fact.attribute: shorten(fact.value, _PART_WIDTH) for fact in reversed(ranked)}


def _birth(best: Mapping[str, str]) -> str:
    date = normalise_date(best.get("date_of_birth", ""))
    years = {reading.year for reading in readings(date)} - {0} if date else set()
    if len(years) == 1:
        return f"born {years.pop()}"
    return f"born in {best['birthplace']}" if "birthplace" in best else ""


def _told_apart(choices: list[list[str]]) -> list[str]:
    """The first of each person's labels that nobody else has among theirs, or else their first with a number."""
    uses = Counter(label for own in choices for label in set(map(fold, own)))
    return [
        next((label for label in own if uses[fold(label)] == 1), f"{own[0]} (person {number})")
        for number, own in enumerate(choices, 1)
    ]
