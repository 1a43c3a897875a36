"""Make a decision from the words that a user gives, or say why it cannot be made."""

import difflib
import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from graphweps.attributes.catalogue import ATTRIBUTES, describing_matcher
from graphweps.errors import InputError
from graphweps.pages.page import Status
from graphweps.people.decisions import Decision, PageRef, Verdict
from graphweps.people.matching import PageFinder
from graphweps.people.records import Graphs, Grouped, Person
from graphweps.review.ledger import Ledger, not_undone, stand_in
from graphweps.review.tracing import trace, traces_of
from graphweps.review.values import Wanted, as_extracted
from graphweps.text.escaping import listed, printable, shorten

NEW_PERSON = "new"
_ANY = 10**9
_ARGUMENTS = {
    Verdict.SAME: (2, 2, "two pages or people"),
    Verdict.DIFFERENT: (2, 2, "two pages or people"),
    Verdict.EXCLUDE: (1, _ANY, "one or more pages or people"),
    Verdict.FORGET: (1, 2, "one page or two pages"),
    Verdict.MOVE: (2, _ANY, f"one or more pages, and then a person or '{NEW_PERSON}'"),
    Verdict.ALSO: (2, 2, "a page and a person"),
    Verdict.LABEL: (2, 2, "a person and a text, in quotes"),
    Verdict.REJECT: (2, 2, "a person or page, and ATTRIBUTE=VALUE"),
    Verdict.CONFIRM: (2, 2, "a person or page, and ATTRIBUTE=VALUE"),
    Verdict.UNDO: (0, 1, "nothing, or the id of a decision"),
}
_PERSON = re.compile(r"[Pp]\d+")


def means_a_person(graphs: Graphs, word: str) -> bool:
    """Whether a word has the form of a person's id. Where a page has the same id, it means the page."""
    return word not in graphs.pages and bool(_PERSON.fullmatch(word))


def to_verdict(word: object) -> Verdict:
    """The verdict of this name. Raises `InputError` with the choices."""
    if word not in tuple(Verdict):
        raise InputError(f"The decision is {word!r}. Choose from {', '.join(Verdict)}.")
    return Verdict(str(word))


def check_argument_count(verdict: Verdict, count: int) -> None:
    least, most, wanted = _ARGUMENTS[verdict]
    if not least <= count <= most:
        raise InputError(f"'{verdict}' takes {wanted}, not {count} argument{'s' * (count != 1)}.")


def new_decision(
    graphs: Graphs,
    log: Sequence[Decision],
    verdict: Verdict,
    arguments: Sequence[object],
    note: str = "",
    *,
    by: str = "",
    asked: bool = False,
    timed: bool = True,
) -> Decision:
    """The decision that these arguments mean, to follow `log`. People can be named where `graphs` has people.

    Raises `InputError` for an argument that cannot be used, or with the earlier decisions that this one contradicts.
    """
    check_argument_count(verdict, len(arguments))
    drafter = _Drafter(graphs, log)
    decision = replace(
        drafter.draft(verdict, [one.id if isinstance(one, Person) else str(one) for one in arguments]),
        time=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ") if timed else "",
        note=_one_line(note),
        by=_one_line(by),
        asked=asked,
    )
    digest = hashlib.sha256(f"{decision.key} {decision.by}".encode()).hexdigest()
    decision = replace(decision, id=f"d{len(log) + 1}-{digest[:6]}")
    drafter.check(decision)
    return decision


class _Drafter:
    """Reads arguments as the pages and people of one result."""

    def __init__(self, graphs: Graphs, log: Sequence[Decision]) -> None:
        self.graphs, self.log = graphs, log
        self.traces = trace(graphs.pages, log, traces_of(graphs))
        self.finder = PageFinder(graphs.pages.values())

    def draft(self, verdict: Verdict, words: Sequence[str]) -> Decision:
        """The decision, still without its time, author and id."""
        blank = Decision(verdict, (), said=shorten(" ".join((verdict, *words)), 200))
        match verdict:
            case Verdict.UNDO:
                return self._undo(words)
            case Verdict.FORGET:
                return replace(blank, pages=self._to_forget(words))
            case Verdict.LABEL:
                return self._label(blank, *words)
            case Verdict.REJECT | Verdict.CONFIRM:
                return self._fact(blank, *words)
            case Verdict.EXCLUDE:
                first, second = self._all_of(words), []
            case Verdict.MOVE:
                first = self._all_of(words[:-1])
                second = [] if words[-1] == NEW_PERSON else self._beside(first, words[-1])
            case Verdict.ALSO:
                first = [self._page(words[0])]
                second = self._beside(first, words[1])
            case _:
                first, second = self._two_sides(verdict, *words)
        return blank.on(self._refs(first), self._refs(second))

    def check(self, decision: Decision) -> None:
        """Refuse a decision that cannot hold together with the earlier ones."""
        if decision.verdict not in (Verdict.SAME, Verdict.DIFFERENT, Verdict.EXCLUDE, Verdict.MOVE, Verdict.ALSO):
            return
        log = [*self.log, decision]
        ledger = Ledger(self.graphs.pages, log, self.traces | trace(self.graphs.pages, [decision], {}))
        chain = next((chain for chain in ledger.contradictions() if any(one is decision for one in chain)), [])
        if not chain and decision.verdict is Verdict.MOVE:
            move = ledger.rulings.pop()
            chain = ledger.chain(move.first, [page for page in self.graphs.pages if page not in set(move.pages)])
        if earlier := "".join(f"\n  {one}" for one in chain if one is not decision):
            handle = next(one.handle for one in chain if one is not decision)
            raise InputError(
                f"'{decision.wording}' contradicts what was decided before:{earlier}\n"
                f"Forget one of these first, as with `undo {handle}`."
            )

    def _person(self, word: str) -> Person | None:
        if isinstance(self.graphs, Grouped) and means_a_person(self.graphs, word):
            return self.graphs.person(word)
        return None

    def _page(self, word: str) -> str:
        if person := self._person(word):
            raise InputError(
                f"{person.id} is a person, and a page is needed here. Theirs: {listed(list(person.pages))}"
            )
        page = self.graphs.page(word)
        if page.status is Status.UNREADABLE:
            raise InputError(f"{page.id} could not be read ({page.reason}). Mend it and run again, then decide.")
        return page.id

    def _pages(self, word: str) -> list[str]:
        """A page, or the pages of a person."""
        return self._pages_of(person) if (person := self._person(word)) else [self._page(word)]

    def _all_of(self, words: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(page for word in words for page in self._pages(word)))

    def _pages_of(self, person: Person) -> list[str]:
        """The pages that stand for a person, surest first: not those shared with others, unless there are no more."""
        statuses = {page: self.graphs.pages[page].status for page in person.pages}
        own = [page for page, status in statuses.items() if status is not Status.SHARED] or list(statuses)
        return sorted(own, key=lambda page: (statuses[page] is not Status.ORDINARY, -person.pages[page]))

    def _whole_person(self, word: str) -> tuple[str, list[str]]:
        """The id and the pages of a person, who may be given by one of their pages."""
        if person := self._person(word):
            return person.id, self._pages_of(person)
        page = self._page(word)
        if not isinstance(self.graphs, Grouped):
            return "", [page]
        if len(people := self.graphs.people_of(page)) != 1:
            whose = listed([person.id for person in people]) or "nobody"
            raise InputError(f"A person is needed here, such as P1. The page {page} is about {whose}.")
        return people[0].id, self._pages_of(people[0])

    def _beside(self, pages: Sequence[str], word: str) -> list[str]:
        """A person's other pages."""
        if not (rest := [page for page in self._whole_person(word)[1] if page not in pages]):
            raise InputError(f"{word} has no page besides {listed(pages)}, so this would change nothing.")
        return rest

    def _two_sides(self, verdict: Verdict, a: str, b: str) -> tuple[list[str], list[str]]:
        """Two pages or people. A page and its own person mean the page and the rest of that person."""
        first, second = self._pages(a), self._pages(b)
        if first == second:
            raise InputError(f"'{verdict}' takes two different pages or people, but {a} and {b} are the same.")
        if len(first) > len(second):
            first = [page for page in first if page not in second]
        second = [page for page in second if page not in first]
        if all(self.graphs.pages[page].automatic_status is Status.SHARED for page in first + second):
            raise InputError(
                "Both pages are about several people. Pair each with a page about just the person you mean."
            )
        return first, second

    def _refs(self, pages: Iterable[str]) -> tuple[PageRef, ...]:
        return tuple(self.finder.reference(self.graphs.pages[page]) for page in pages)

    def _label(self, blank: Decision, word: str, text: str) -> Decision:
        if not (text := _one_line(text)):
            raise InputError("The label is empty. To take a label back, use undo.")
        person, pages = self._whole_person(word)
        return replace(blank, pages=self._refs(pages), values=(text,), person=person)

    def _fact(self, blank: Decision, word: str, fact: str) -> Decision:
        person, pages = self._person(word), self._pages(word)
        attribute, text = self._attribute_and_value(fact)
        typed = Wanted(self.graphs, attribute, [text])
        facts = [fact for fact in person.facts if fact.attribute == attribute] if person else []
        spellings = [one for f in facts if typed.is_spelt(f.value, *f.spellings) for one in (f.value, *f.spellings)]
        records = [self.graphs.pages[page] for page in pages]
        values = [value for page in records for value in (*page.values, *as_extracted(page).values)]
        if not spellings and not any(map(typed.is_given_by, values)):
            if blank.verdict is Verdict.REJECT:
                known = [f.value for f in facts] or [value.text for value in values if value.attribute == attribute]
                there = listed(list(map(repr, dict.fromkeys(known)))) or "none"
                raise InputError(f"{word} has no {attribute} {text!r} to reject. It has {there}.")
            if not describing_matcher(attribute, self.graphs.settings).normalise(text):
                raise InputError(f"{text!r} cannot be read as a value of {attribute}.")
        spelt = tuple(dict.fromkeys(map(_one_line, [text, *spellings])))
        return replace(
            blank, pages=self._refs(pages), attribute=attribute, values=spelt, person=person.id if person else ""
        )

    def _attribute_and_value(self, fact: str) -> tuple[str, str]:
        label, _, text = map(_one_line, fact.partition("="))
        if not label or not text:
            raise InputError(f"{fact!r} is not ATTRIBUTE=VALUE, such as date_of_birth=1974.")
        on_pages = (value.attribute for page in self.graphs.pages.values() for value in as_extracted(page).values)
        known = sorted({*ATTRIBUTES, *self.graphs.settings.attributes, *on_pages})
        if (attribute := label if label in known else re.sub(r"[\s-]+", "_", label.lower())) not in known:
            close = difflib.get_close_matches(attribute, known, n=1)
            advice = f"Did you mean {close[0]}?" if close else f"Choose from {', '.join(known)}."
            raise InputError(f"There is no attribute {label!r}. {advice}")
        return attribute, text

    def _undo(self, words: Sequence[str]) -> Decision:
        standing = [one for one in not_undone(self.log) if not words or one.handle == words[0]]
        if not standing:
            raise InputError(f"There is no decision {' '.join((*words, 'to undo'))}. decisions.csv lists them all.")
        return Decision(Verdict.UNDO, (), values=(standing[-1].handle,), said=f"undo {standing[-1].wording}")

    def _to_forget(self, words: Sequence[str]) -> tuple[PageRef, ...]:
        """A page that has gone, or was renamed, can still be named by the id in the log."""
        ledger = Ledger(self.graphs.pages, self.log, self.traces)
        standing = [*ledger.rulings, *ledger.stranded]
        decided = {page for ruling in standing for page in ruling.pages}
        logged = {
            ref.id: today
            for one in self.log
            for ref, today in zip((*one.pages, *one.others), self.traces[one.key].pages, strict=True)
            if ref.id not in self.graphs.pages or (ref.id not in decided and isinstance(today, PageRef))
        }
        pages = [logged.get(word) or (word if word in self.graphs.pages else self._page(word)) for word in words]
        first, *second = map(stand_in, pages)
        if not any(one.is_between([first], second) if second else first in one.pages for one in standing):
            raise InputError(f"There is no decision on {' and '.join(words)} to forget.")
        return tuple(self._refs([page])[0] if isinstance(page, str) else page for page in pages)


def _one_line(text: str) -> str:
    return printable(str(text)).strip()
