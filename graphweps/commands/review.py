"""`review`: answer the few questions that mend the most."""

from typing import TYPE_CHECKING

from graphweps.commands import options
from graphweps.commands.changes import say_changes
from graphweps.commands.console import ask, say, say_table
from graphweps.commands.decide import By
from graphweps.errors import InputError
from graphweps.text.escaping import counted

if TYPE_CHECKING:
    from graphweps.people.changes import Changes
    from graphweps.review.questions import Question
    from graphweps.review.session import Review

_PROMPT = "Same person? [y]es, [n]o, [x] not a person, [s]kip, [u]ndo, [q]uit: "
_WORDS = {word: word for word in ("yes", "no", "skip", "undo", "quit")} | dict.fromkeys(
    ("x", "not a person", "exclude"), "exclude"
)


def review(graph: options.Graph, name: options.PersonName = None, person: options.PersonId = None, by: By = "") -> None:
    """Answer the most useful questions, one at a time. Each answer is saved as a decision at once.

    A note follows the answer after a colon, as in `n: born in another year`.

    Example: `graphweps review out --person P1`
    """
    from graphweps.workspace.case import Case

    session = Case(graph, name).review(person, by)
    while True:
        if question := session.question():
            _show(question, session)
            answer, note = _read_answer()
        else:
            say("\nNo question is left that is worth asking.")
            answer, note = ask("Anything to take back?", ("undo", "quit")) if session.asked else "quit", ""
        if answer == "quit":
            break
        try:
            changes = session.undo() if answer == "undo" or not question else _record(session, question, answer, note)
        except InputError as error:
            say(str(error))
            continue
        if answer != "skip" and changes.cause:
            say("Undone." if answer == "undo" else "Saved.")
            say_changes(changes)
    people = counted(len(session.findings.people), "person", "people")
    say(f"\n{counted(session.answered, 'answer')} saved. The pages now give {people}.")


def _read_answer() -> tuple[str, str]:
    """An answer, typed in full or by its first letters, and its note. The end of input quits."""
    while True:
        try:
            typed, _, note = input(_PROMPT).partition(":")
        except EOFError:
            return "quit", ""
        start = typed.strip().lower()
        if answer := next((answer for word, answer in _WORDS.items() if start and word.startswith(start)), None):
            return answer, note
        say("A note follows the answer after a colon, as in `n: born in another year`.")


def _record(session: "Review", question: "Question", answer: str, note: str) -> "Changes":
    from graphweps.people.changes import Changes

    if answer != "exclude":
        return session.answer(answer, note)
    left, right = question.pages
    sides = {"left": [left], "right": [right], "both": [left, right], "neither": []}
    pages = sides[ask("Which is not about a person of this name?", tuple(sides))]
    return session.exclude(*pages, note=note) if pages else Changes("")


def _show(question: "Question", session: "Review") -> None:
    from graphweps.review.questions import side_by_side
    from graphweps.review.sentences import shared_terms
    from graphweps.review.steps import score_name

    findings = session.findings
    now = f"these are {'one person' if question.together else 'two people'} now"
    if question.person:
        now = f"{question.pages[0]} is a doubtful page of {question.person}"
    say(f"\nQuestion {session.asked + 1}: {now}, at {score_name(findings)} {question.similarity:.2f}", "bold")
    say_table(("", *question.pages), side_by_side(findings, question), even=True)
    if terms := shared_terms(findings, *question.pages):
        say(f"Both pages say: {', '.join(terms)}")
