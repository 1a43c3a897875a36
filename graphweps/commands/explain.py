"""`explain`: why a page is where it is, what holds a person together, or why two of either are together or apart."""

from typing import Annotated

from typer import Argument, Option

from graphweps.commands import options
from graphweps.commands.console import say, say_json


def explain(
    graph: options.Graph,
    subject: Annotated[str, Argument(metavar="PAGE|PERSON", help="A page's id or URL, or a person such as P1.")],
    other: Annotated[str | None, Argument(metavar="[PAGE|PERSON]", help="A second one, to compare.")] = None,
    name: options.PersonName = None,
    numbers: Annotated[bool, Option("--numbers", help="Add the scores behind each step.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Say why a page belongs to its person, or why two pages or people are together or apart.

    Example: `graphweps explain out P1 P3`
    """
    from graphweps.workspace.loading import load

    explanation = load(graph, name).explain(subject, other)
    if as_json:
        say_json(explanation)
    else:
        say("\n".join(explanation.lines(numbers)))
