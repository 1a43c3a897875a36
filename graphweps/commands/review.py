"""`review`: answer the few questions that mend the most."""

from typing import TYPE_CHECKING

from graphweps.commands import options
from graphweps.commands.console import ask, say, say_table
from graphweps.safe_text import counted, shorten

if TYPE_CHECKING:
    from graphweps.findings import PageRecord, Person
    from graphweps.result import Result
    from graphweps.review.questions import Question

_ANSWERS = ("yes", "no", "skip", "undo", "quit")
_MOST_ATTRIBUTES = 6


def review(graph: options.Graph, name: options.PersonName = None, person: options.PersonId = None) -> None:
    """Answer the most useful questions, one at a time. Each answer is saved as a decision at once.

    Example: `graphweps review out --person P1`
    """
    from graphweps.commands.summary import say_changes
    from graphweps.corrections import SavedName
    from graphweps.findings import Verdict
    from graphweps.folder import graph_file
    from graphweps.review.questions import next_question

    saved = SavedName(graph_file(graph, name))
    result = saved.current()
    subject = result.person(person) if person else None
    answered: list[tuple[str, str]] = []
    skipped: list[tuple[str, str]] = []
    history: list[list[tuple[str, str]]] = []
    while True:
        question = next_question(result, skipped, subject and _follow(subject, result))
        if question:
            _show(question, result, len(history) + 1)
            answer = ask("Same person?", _ANSWERS)
        else:
            say("\nNo question is left that is worth asking.")
            answer = ask("Anything to take back?", _ANSWERS[3:]) if history else "quit"
        if answer == "undo" and not history:
            say("There is nothing to undo yet. For earlier decisions, use: graphweps decide GRAPH forget PAGE PAGE")
        elif answer == "undo":
            pages = (last := history.pop()).pop()
            if last is answered:
                result, _ = saved.decide(Verdict.FORGET, pages, "undone", asked=True)
            say(f"Undone: {' and '.join(pages)}")
        elif question and answer == "skip":
            skipped.append(question.pages)
            history.append(skipped)
        elif question and answer in ("yes", "no"):
            result, changes = saved.decide(
                Verdict.SAME if answer == "yes" else Verdict.DIFFERENT, question.pages, asked=True
            )
            answered.append(question.pages)
            history.append(answered)
            say("Saved.")
            say_changes(changes, "Changes")
        else:
            break
    people = counted(len(result.people), "person", "people")
    say(f"\n{counted(len(answered), 'answer')} saved. The pages now give {people}.")


def _follow(subject: "Person", result: "Result") -> "Person":
    """The person who now holds most of the subject's pages. An answer may have merged them under another id."""
    return max(result.people, key=lambda person: len(person.pages.keys() & subject.pages.keys()))


def _show(question: "Question", result: "Result", number: int) -> None:
    from graphweps.explanation.sentences import attribute_label, person_label, shared_terms
    from graphweps.explanation.steps import score_name

    pages = [result.pages[page] for page in question.pages]
    values = [_values(page) for page in pages]
    attributes = sorted(values[0] | values[1], key=lambda attribute: not all(attribute in side for side in values))
    rows = [
        ("Title", *(page.title for page in pages)),
        ("URL", *(shorten(page.url, 120) for page in pages)),
        ("Says", *(page.passage for page in pages)),
        *(
            (attribute_label(a).capitalize(), *(side.get(a, "") for side in values))
            for a in attributes[:_MOST_ATTRIBUTES]
        ),
        ("Words", *(", ".join(list(page.terms)[:8]) for page in pages)),
        ("Now with", *(" and ".join(map(person_label, result.people_of(page.id))) for page in pages)),
        ("Stands for", *(counted(len(group), "page") for group in question.groups)),
    ]
    now = "one person" if question.together else "two people"
    say(f"\nQuestion {number}: these are {now} now, at {score_name(result)} {question.similarity:.2f}", "bold")
    say_table(("", *question.pages), [row for row in rows if any(row[1:])], even=True)
    if terms := shared_terms(result, *question.pages):
        say(f"Both pages say: {', '.join(terms)}")


def _values(page: "PageRecord") -> dict[str, str]:
    texts: dict[str, list[str]] = {}
    for value in sorted(page.values, key=lambda value: -value.confidence):
        texts.setdefault(value.attribute, []).append(value.text)
    return {attribute: shorten("; ".join(dict.fromkeys(found)), 100) for attribute, found in texts.items()}
