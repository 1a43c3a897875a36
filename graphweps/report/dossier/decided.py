"""Who decided what about a person, in words that cite the dossier's sources and name no other page."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from graphweps.attributes.catalogue import title_of
from graphweps.people.decisions import Verdict
from graphweps.report.dossier.records import Decided, Source
from graphweps.review.ledger import Ruling
from graphweps.text.escaping import counted

_SENTENCES = {
    Verdict.SAME: "One person: {both}",
    Verdict.DIFFERENT: "Different people: {first}, and {second}",
    Verdict.EXCLUDE: "Not about anyone of this name: {first}",
    Verdict.MOVE: "Moved to this person: {first}",
    Verdict.ALSO: "Also about this person: {first}",
    Verdict.LABEL: "Labelled {value}",
    Verdict.REJECT: "Rejected a value of {attribute}",
    Verdict.CONFIRM: "Confirmed {attribute}: {value}",
}


def decisions_on(rulings: Iterable[Ruling], sources: Mapping[str, Source]) -> Iterator[Decided]:
    """The decisions that touch the sources, oldest first. One that names anyone else's page loses its note."""
    own = {page for page, source in sources.items() if source.standing != "shared"}
    for ruling in rulings:
        if _concerns(ruling, sources, own):
            decision = ruling.decision
            what = _SENTENCES[ruling.verdict].format(
                first=_cited(ruling.first, sources),
                second=_cited(ruling.second, sources),
                both=_cited(ruling.pages, sources),
                attribute=title_of(decision.attribute),
                value=decision.values[0] if decision.values else "",
            )
            note = decision.note if own.issuperset(ruling.pages) else ""
            yield Decided(time=decision.time, by=decision.by, what=what, note=note)


def _concerns(ruling: Ruling, sources: Mapping[str, Source], own: set[str]) -> bool:
    """A shared page is in decisions about its other people too, so it counts only where a decision has no other."""
    deciding = ruling.second if ruling.verdict is Verdict.ALSO else ruling.pages
    return not own.isdisjoint(deciding) or all(page in sources for page in deciding)


def _cited(pages: Sequence[str], sources: Mapping[str, Source]) -> str:
    numbers = sorted({sources[page].number for page in pages if page in sources})
    others = sum(page not in sources for page in pages)
    parts = [" ".join(f"[{number}]" for number in numbers), counted(others, "other page") if others else ""]
    return " and ".join(filter(None, parts))
