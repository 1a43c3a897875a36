"""A review: questions one at a time, and each answer as a decision. The terminal and the workbench both use it."""

from typing import Protocol

from graphweps.errors import InputError
from graphweps.people.changes import Changes
from graphweps.people.records import Findings, Person, Record
from graphweps.review.questions import Question, next_question

ANSWERS = ("yes", "no", "skip")


class _Result(Protocol):
    @property
    def record(self) -> Record: ...


class _Case(Protocol):
    @property
    def result(self) -> _Result: ...

    def decide(
        self, verb: str, *arguments: str, note: str = ..., by: str = ..., asked: bool = ..., views: bool = ...
    ) -> Changes: ...


class Review:
    """Questions about a whole name, or about one person with their doubtful pages first.

    Answers about the whole name also move its threshold. Answers about one person never do.
    """

    def __init__(self, case: _Case, person: str | Person | None = None, by: str = "", *, views: bool = True) -> None:
        self._case, self._by, self._views = case, by, views
        self._subject = None if person is None else self.findings.person(person)
        self._history: list[tuple[Question, str | None]] = []
        """Each question with the handle of the decision that answered it, or None if it was skipped."""
        self._open: tuple[Findings, int, Question | None] | None = None

    @property
    def findings(self) -> Findings:
        return self._case.result.record.findings()

    @property
    def answered(self) -> int:
        """How many answers of this session stand."""
        return sum(handle is not None for _, handle in self._history)

    @property
    def asked(self) -> int:
        """How many questions were answered or skipped."""
        return len(self._history)

    def question(self) -> Question | None:
        """The most useful question, or None if none is worth asking."""
        findings = self.findings
        if not self._open or self._open[0] is not findings or self._open[1] != self.asked:
            skipped = [question.pages for question, handle in self._history if handle is None]
            subject = self._follow(findings)
            gone = self._subject is not None and subject is None
            self._open = findings, self.asked, None if gone else next_question(findings, skipped, subject)
        return self._open[2]

    def answer(self, answer: str, note: str = "") -> Changes:
        """Answer the question that was last asked with `yes`, `no` or `skip`."""
        if answer not in ANSWERS:
            raise InputError(f"The answer is {answer!r}. Choose from {', '.join(ANSWERS)}.")
        question = self._asked()
        if answer == "skip":
            self._history.append((question, None))
            return Changes("skip")
        verb, arguments = question.decision(same=answer == "yes")
        return self._record(question, verb, arguments, note, asked=self._subject is None)

    def exclude(self, *pages: str, note: str = "") -> Changes:
        """Answer that one of the question's pages, or both, is not about a person of this name."""
        question = self._asked()
        if not pages or not set(pages) <= set(question.pages):
            raise InputError(f"Say which is not about a person: {' or '.join(question.pages)}, or both.")
        return self._record(question, "exclude", pages, note)

    def undo(self) -> Changes:
        """Take back this session's last answer or skip, and no decision that somebody else made meanwhile."""
        if not self._history:
            raise InputError("There is nothing to undo yet. For earlier decisions, use: graphweps decide GRAPH undo")
        handle = self._history[-1][1]
        changes = self._case.decide("undo", handle, by=self._by, views=self._views) if handle else Changes("undo skip")
        self._history.pop()
        self._open = None
        return changes

    def _asked(self) -> Question:
        """The question that the user saw. Another run may have given its page ids to other pages since."""
        seen, number, question = self._open or (None, -1, None)
        if number != self.asked:
            seen, question = None, self.question()
        if not question:
            raise InputError("No question is left that is worth asking.")
        now = self.findings.pages
        if seen and any(page not in now or now[page].ref != seen.pages[page].ref for page in question.pages):
            self._open = None
            raise InputError("The pages of this question have changed meanwhile, so the answer was not saved.")
        return question

    def _record(
        self, question: Question, verb: str, arguments: tuple[str, ...], note: str, *, asked: bool = False
    ) -> Changes:
        changes = self._case.decide(verb, *arguments, note=note, by=self._by, asked=asked, views=self._views)
        self._history.append((question, changes.decision))
        return changes

    def _follow(self, findings: Findings) -> Person | None:
        """The person under review. An answer may have merged them under another id, or left them no page."""
        if not (subject := self._subject):
            return None
        heirs = [person for person in findings.people if not person.pages.keys().isdisjoint(subject.pages)]
        return max(heirs, key=lambda p: (p.id == subject.id, len(p.pages.keys() & subject.pages.keys())), default=None)
