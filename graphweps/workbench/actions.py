"""From a form that was sent to the library call that it stands for."""

from urllib.parse import unquote

from werkzeug.datastructures import MultiDict

from graphweps.errors import InputError
from graphweps.people.changes import Changes
from graphweps.review.session import Review
from graphweps.workspace.case import Case, StaleView


def items(fields: MultiDict[str, str]) -> list[str]:
    """The pages, people and values that a form names. They are percent-encoded, since forms alter some characters."""
    return list(dict.fromkeys(unquote(item) for item in fields.getlist("item") if item))


def decide(case: Case, form: MultiDict[str, str], by: str) -> Changes:
    """Make the decision that a form stands for."""
    verb, *arguments = _words(form)
    note, version = form.get("note", ""), form.get("version", "")
    return case.decide(verb, *arguments, note=note, by=by, version=version, views=False)


def _words(form: MultiDict[str, str]) -> list[str]:
    """The verb and arguments of `graphweps decide`: those of a button, or the items and what was chosen or typed."""
    if whole := form.get("decision", "").split():
        return list(map(unquote, whole))
    verb, arguments = form.get("verb", ""), items(form)
    if verb in ("move", "also"):
        if not form.get("target"):
            raise InputError("Choose the person first.")
        arguments.append(form["target"])
    if "text" in form:
        arguments.append(f"{form['attribute']}={form['text']}" if "attribute" in form else form["text"])
    return [verb, *arguments]


def answer(case: Case, review: Review, form: MultiDict[str, str]) -> Changes:
    """Answer the question that the form shows, which must still be the review's current one."""
    given, note, question = form["answer"], form.get("note", ""), review.question()
    if form.get("version") != case.version or items(form) != list(question.pages if question else ()):
        raise StaleView("The question has changed meanwhile.")
    if given == "undo":
        return review.undo()
    if question and given in ("left", "right"):
        return review.exclude(question.pages[given == "right"], note=note)
    return review.answer(given, note=note)
