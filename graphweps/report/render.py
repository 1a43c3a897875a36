"""Fill the templates."""

from jinja2 import Template

from graphweps.findings import Findings, Person
from graphweps.signatures import COMMENT

_PEOPLE = Template(
    "<h1>{{ name }}</h1><ul>{% for person in people %}"
    "<li>{{ person.id }} {{ person.label }}: {{ person.pages | join(', ') }}{% endfor %}</ul>",
    autoescape=True,
)


def report_html(findings: Findings, only: Person | None = None) -> bytes:
    """One self-contained page on all the people or, with `only`, on one of them."""
    body = _PEOPLE.render(name=findings.name, people=[only] if only else findings.people)
    return f'<!DOCTYPE html>\n<!-- {COMMENT} -->\n<meta charset="utf-8">{body}'.encode()


def notebook_html(findings: Findings) -> str:
    """The people in brief."""
    return _PEOPLE.render(name=findings.name, people=findings.people)
