"""Which of the people is the one that a user knows something about."""

import difflib
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import mode
from typing import Literal, NamedTuple

import numpy as np

from graphweps.attributes.catalogue import ATTRIBUTES, describing_matcher, is_single_valued, title_of
from graphweps.engine.constraints import Closure
from graphweps.errors import InputError
from graphweps.people.membership import affinities
from graphweps.people.records import Fact, Findings, PageRecord, Person
from graphweps.review.apart import keeping_apart
from graphweps.review.sentences import quoted
from graphweps.text.escaping import counted
from graphweps.text.names import Name
from graphweps.text.tokens import content_words, stem, stems
from graphweps.text.word_frequencies import zipf

Facts = Mapping[str, str | Sequence[str]]
FindVerdict = Literal["match", "possible", "ruled_out"]

_VERDICTS: tuple[FindVerdict, ...] = ("match", "possible", "ruled_out")
_MATCH = 0.5
"""The share of what the user knows that has to fit."""
_NEAR_BEST = 0.8
_ROOT = 6
"""The fewest letters of a stem that may stand for a longer one."""
_WEIGHT_BY_ZIPF = ((4.0, 5.5), (1.0, 0.25))
"""An everyday word such as "studies" counts less than "glaciers", even where only one person has it."""
_WORDS_FOR_A_FACT = 0.6
"""What a fact counts for when its words are on a person's pages, but not as a value of that attribute."""


@dataclass(frozen=True)
class Candidate:
    """How well one person fits."""

    person: str
    label: str
    verdict: FindVerdict
    score: float
    """The share of what was given that fits, from 0 to 1. Not a probability."""
    reasons: tuple[str, ...]


class _Fit(NamedTuple):
    """One person against one thing that the user knows."""

    share: float = 0.0
    reason: str = ""
    rules_out: bool = False
    settles: bool = False


def find(findings: Findings, about: str = "", facts: Facts | None = None, page: str | None = None) -> list[Candidate]:
    """All people, best first. Nobody is a match unless about half of what is given fits them."""
    words = _Words(findings)
    tests = [words.fits(about)] if about.strip() else []
    for attribute, texts in (facts or {}).items():
        known = _known_attribute(findings, attribute)
        each = texts if isinstance(texts, list | tuple | set) else [texts]
        tests += [_fact_fits(findings, words, known, str(text)) for text in each]
    if page is not None:
        tests.append(list(_page_fits(findings, findings.page(page))))
    if not tests:
        raise InputError("Say what you know: a description, a fact or a page.")

    fits_by_person = list(zip(*tests, strict=True))
    # What fits nobody may simply be on no page, so it counts against everyone at half weight.
    total = sum(1 if any(fit.share for fit in fits) else 0.5 for fits in tests)
    scores = [sum(fit.share for fit in fits) / total for fits in fits_by_person]
    open_ = [(score, fits) for score, fits in zip(scores, fits_by_person, strict=True) if not _ruled_out(fits)]
    settled = any(fit.settles for _, fits in open_ for fit in fits)
    bar = math.inf if settled else max(_MATCH, _NEAR_BEST * max((score for score, _ in open_), default=0))
    candidates = [
        Candidate(
            person.id,
            person.label,
            "ruled_out"
            if _ruled_out(fits)
            else "match"
            if score >= bar or any(f.settles for f in fits)
            else "possible",
            round(score, 3),
            tuple(fit.reason for fit in sorted(fits, key=lambda fit: not fit.rules_out) if fit.reason),
        )
        for person, score, fits in zip(findings.people, scores, fits_by_person, strict=True)
    ]
    return sorted(candidates, key=lambda candidate: (_VERDICTS.index(candidate.verdict), -candidate.score))


def _ruled_out(fits: Sequence[_Fit]) -> bool:
    """A page that is known to be theirs outranks a value, which may have been misread."""
    return any(fit.rules_out for fit in fits) and not any(fit.settles for fit in fits)


class _Words:
    """What each person's own pages say, as far as the saved graph keeps it."""

    def __init__(self, findings: Findings) -> None:
        self._name = {stem(word) for word in Name(findings.name).words}
        self._language = mode(page.language or "en" for page in findings.pages.values())
        self._pages: list[Counter[str]] = []
        for person in findings.people:
            records = (findings.pages[page] for page in person.own_pages(findings.pages))
            self._pages.append(Counter(term for record in records for term in set(stems(_text(record).casefold()))))

    def fits(self, text: str) -> list[_Fit]:
        """Each word counts for more, the rarer it is and the more of a person's pages have it."""
        words = {self._known_form(word): word for word in content_words(text) if stem(word) not in self._name}
        weights = {term: self._weight(term, word) for term, word in words.items()}
        total = sum(weights.values())
        fits = []
        for pages in self._pages:
            found = sorted((term for term in words if term in pages), key=lambda term: -weights[term])
            share = sum(weights[term] * (1 - 0.3 / pages[term]) for term in found) / total if found else 0.0
            fits.append(_Fit(share, f"their pages say: {', '.join(words[term] for term in found)}" * bool(found)))
        return fits

    def _weight(self, term: str, word: str) -> float:
        """A word that nobody has may be the user's own turn of phrase, so it counts against everyone at half weight."""
        holders, people = sum(term in pages for pages in self._pages), len(self._pages)
        among_people = math.log(1 + people / holders) if holders else math.log(1 + people) / 2
        return among_people * float(np.interp(zipf(word, self._language), *_WEIGHT_BY_ZIPF))

    def _known_form(self, word: str) -> str:
        """The word's stem or, if nobody has that, the closest longer or shorter one: glaciolog, glaciologist."""
        term = stem(word.casefold())
        related = [
            other
            for pages in self._pages
            for other in pages
            if other == term
            or (min(len(other), len(term)) >= _ROOT and (other.startswith(term) or term.startswith(other)))
        ]
        return min(related, key=lambda other: (abs(len(other) - len(term)), other), default=term)


def _text(page: PageRecord) -> str:
    return " ".join([page.title, page.passage, *page.terms, *(f"{v.text} {v.passage}" for v in page.values)])


def _fact_fits(findings: Findings, words: _Words, attribute: str, text: str) -> list[_Fit]:
    matcher = describing_matcher(attribute, findings.settings)
    if (wanted := matcher.normalise(text)) is None:
        raise InputError(f"{text!r} cannot be read as a value of {attribute}.")
    held = [
        (position, fact, form)
        for position, person in enumerate(findings.people)
        for fact in person.facts
        if fact.attribute == attribute
        for form in dict.fromkeys(map(matcher.normalise, (fact.value, *fact.spellings)))
        if form is not None
    ]
    forms = {form: number for number, form in enumerate(dict.fromkeys([wanted, *(form for *_, form in held)]))}
    theirs = np.array([forms[form] for *_, form in held], dtype=np.intp)
    matches = matcher.compare(list(forms), np.zeros_like(theirs), theirs).tolist() if held else []
    by_person = defaultdict(list)
    for (position, fact, _), (agreement, contradiction) in zip(held, matches, strict=True):
        by_person[position].append((agreement, contradiction, fact))

    single = is_single_valued(attribute, findings.settings)
    in_words = words.fits(text)
    return [_fact_fit(by_person[position], in_words[position], single) for position in range(len(findings.people))]


def _fact_fit(compared: Sequence[tuple[float, float, Fact]], in_words: _Fit, single: bool) -> _Fit:
    if compared:
        agreement, _, fact = max(compared, key=lambda entry: (entry[0], len(entry[2].pages)))
        stated = f"{title_of(fact.attribute)} is {quoted(fact.value)}, on {counted(len(fact.pages), 'page')}"
        if single and all(contradiction > _MATCH for _, contradiction, _ in compared):
            return _Fit(0.0, stated, rules_out=True)
        if single and any(agrees and not contradicts for agrees, contradicts, _ in compared):
            agreement = max(agreement, 0.8)
        if agreement > _WORDS_FOR_A_FACT * in_words.share:
            return _Fit(agreement, stated)
    return _Fit(_WORDS_FOR_A_FACT * in_words.share, in_words.reason)


def _page_fits(findings: Findings, page: PageRecord) -> Iterator[_Fit]:
    closure = Closure(findings.constraints)
    groups = [person.own_pages(findings.pages) for person in findings.people]
    [near] = affinities(findings.similarities, groups, [page.id])
    owners = findings.people_of(page.id)
    theirs = owners[0].own_pages(findings.pages) if len(owners) == 1 else [page.id]
    for position, person in enumerate(findings.people):
        if page.id in person.pages:
            yield _Fit(1.0, f"{page.id} is one of their pages", settles=len(owners) == 1)
        elif obstacle := keeping_apart(findings, closure, theirs, groups[position]):
            yield _Fit(0.0, " ".join([obstacle.text, *obstacle.reasons[:1]]), rules_out=True)
        elif round(affinity := near.get(position, 0.0), 2):
            yield _Fit(affinity, f"their pages score {affinity:.2f} with {page.id}")
        else:
            yield _Fit()


def _known_attribute(findings: Findings, attribute: str) -> str:
    known = [*ATTRIBUTES, *findings.settings.attributes, *_attributes_of(findings.people)]
    spellings = {
        spelling.lower(): name for name in known for spelling in (name, title_of(name), name.replace("_", " "))
    }
    if found := spellings.get(attribute.strip().lower().replace("_", " ").replace("-", " ")) or spellings.get(
        attribute.lower()
    ):
        return found
    close = difflib.get_close_matches(attribute, known, n=1)
    advice = f"Did you mean {close[0]}?" if close else f"Choose from {', '.join(dict.fromkeys(known))}."
    raise InputError(f"There is no attribute {attribute!r}. {advice}")


def _attributes_of(people: Iterable[Person]) -> list[str]:
    return sorted({fact.attribute for person in people for fact in person.facts})
