"""`explain`: why one page is where it is, or why two are together or apart."""

from graphweps.commands import options
from graphweps.commands.console import say, say_json


def explain(
    graph: options.Graph,
    page: options.PageId,
    other: options.OtherPageId = None,
    name: options.PersonName = None,
    as_json: options.AsJson = False,
) -> None:
    """Say why a page belongs to its person, or why two pages are together or apart.

    Example: `graphweps explain out home.html keynote.html`
    """
    from graphweps.folder import load

    explanation = load(graph, name).explain(page, other)
    if as_json:
        say_json(explanation)
    else:
        say(str(explanation))
