"""What each view shows. A view takes the case and the address's parameters, and gives its template's variables."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from werkzeug.datastructures import MultiDict

from graphweps.attributes.catalogue import ATTRIBUTES, title_of
from graphweps.errors import InputError
from graphweps.people.records import Fact, Findings, PageRecord, Person
from graphweps.report import sections
from graphweps.report.bundles import bundle_constraints
from graphweps.report.picture import draw
from graphweps.report.render import report_context
from graphweps.report.selection import select
from graphweps.review.explain import explain, page_or_person
from graphweps.review.reasons import best_quote
from graphweps.review.sentences import shared_terms
from graphweps.review.steps import similarity_step
from graphweps.text.names import Name
from graphweps.workbench.actions import items
from graphweps.workbench.desk import Desk
from graphweps.workbench.marking import Piece, marked_lines
from graphweps.workspace.case import Case

Context = dict[str, Any]
_MARKED_TERMS = 12
_MOST_HITS = 200


@dataclass(frozen=True)
class Visit:
    """One request for a view of one name."""

    desk: Desk
    case: Case
    parameters: MultiDict[str, str]

    @property
    def findings(self) -> Findings:
        return self.case.result.record.findings()


@dataclass(frozen=True)
class Reading:
    """A page with its stored text, or with the reason why there is none."""

    page: PageRecord
    lines: list[list[Piece]]
    problem: str = ""


def overview(visit: Visit) -> Context:
    """The report without its picture, which would double the time of each action. The browser asks for it later."""
    return report_context(visit.findings, select(visit.findings))


def graph(visit: Visit) -> Context:
    """The whole report."""
    findings, context = visit.findings, overview(visit)
    if findings.people:
        context["picture"] = draw(findings, context["selection"], bundle_constraints(findings, context["selection"]))
    return context


def page(visit: Visit) -> Context:
    findings = visit.findings
    record = findings.page(visit.parameters.get("id", ""))
    return {
        "reading": _reading(visit, record, visit.parameters.get("words", "").replace('"', " ").split()),
        "explanation": explain(findings, record.id),
        "attributes": _attributes(findings),
    }


def person(visit: Visit) -> Context:
    findings = visit.findings
    subject = findings.person(visit.parameters.get("id", ""))
    return {
        "card": sections.card(subject, subject.pages),
        "quote_of": lambda fact: _quote(findings, fact),
        "explanation": explain(findings, subject),
        "attributes": _attributes(findings),
    }


def compare(visit: Visit) -> Context:
    findings, given = visit.findings, items(visit.parameters)
    if len(given) != 2:
        raise InputError("Choose two different pages or people to compare.")
    first, second = (page_or_person(findings, one) for one in given)
    return {"sides": _sides(visit, (first, second)), "explanation": explain(findings, first, second)}


def review(visit: Visit) -> Context:
    subject = visit.parameters.get("person", "")
    session = visit.desk.review(visit.case, subject)
    question = session.question()
    return {
        "subject": subject,
        "answered": session.answered,
        "asked": session.asked,
        "question": question,
        "sides": _sides(visit, question.pages) if question else [],
        "step": similarity_step(visit.findings, *question.pages) if question else None,
    }


def search(visit: Visit) -> Context:
    words = visit.parameters.get("words", "").strip()
    hits = visit.case.search(words) if words else []
    name, sought = _name(visit.findings), words.replace('"', " ").split()
    return {
        "words": words,
        "found": len(hits),
        "hits": [(hit, marked_lines(hit.passage, name, (), sought)) for hit in hits[:_MOST_HITS]],
    }


def export(visit: Visit) -> Context:
    return {}


VIEWS: dict[str, Callable[[Visit], Context]] = {
    view.__name__: view for view in (overview, graph, page, person, compare, review, search, export)
}


def _sides(visit: Visit, pair: Sequence[str | Person]) -> list[Reading | sections.Card]:
    """Two pages or people to show side by side. In two pages, the words that they share are marked."""
    findings, pages = visit.findings, [one for one in pair if isinstance(one, str)]
    words = shared_terms(findings, pages[0], pages[1], _MARKED_TERMS) if len(pages) == 2 else []
    return [
        _reading(visit, findings.pages[one], words) if isinstance(one, str) else sections.card(one, one.pages)
        for one in pair
    ]


def _reading(visit: Visit, record: PageRecord, words: Iterable[str]) -> Reading:
    try:
        text, problem = visit.case.text(record.id), ""
    except InputError as error:
        text, problem = "", str(error)
    return Reading(record, marked_lines(text or record.passage, _name(visit.findings), record.values, words), problem)


def _name(findings: Findings) -> Name:
    return Name(findings.name, findings.aliases)


def _quote(findings: Findings, fact: Fact) -> str:
    """The passage in which the fact's first page gives it."""
    spellings = (fact.value, *fact.spellings)
    for record in map(findings.pages.__getitem__, fact.pages[:1]):
        return best_quote(record, [value.text for value in record.values if value.text in spellings])
    return ""


def _attributes(findings: Findings) -> list[str]:
    return sorted({*ATTRIBUTES, *findings.settings.attributes}, key=lambda attribute: title_of(attribute).lower())
