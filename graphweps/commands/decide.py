"""`decide`: correct a result, for good."""

from typing import Annotated, Literal

from typer import Argument, BadParameter, Option

from graphweps.commands import options
from graphweps.commands.console import say
from graphweps.errors import InputError


def decide(
    graph: options.Graph,
    decision: Annotated[
        Literal["same", "different", "exclude", "forget"], Argument(metavar="same|different|exclude|forget")
    ],
    page: options.PageId,
    other: options.OtherPageId = None,
    note: Annotated[str, Option(metavar="TEXT", help="Why you decided so.")] = "",
    name: options.PersonName = None,
) -> None:
    """Say that two pages are about the same person or different people, or that one is about nobody of this name.

    A decision outranks all automatic evidence, takes effect at once and holds in later runs into the folder.
    `forget` takes back those on a pair, or all on one page.

    Example: `graphweps decide out different home.html staff.html --note "asked her"`
    """
    from graphweps.commands.summary import say_changes
    from graphweps.corrections import SavedName
    from graphweps.explanation.sentences import person_label
    from graphweps.findings import Verdict
    from graphweps.folder import graph_file
    from graphweps.review.decisions import check_page_count

    pages = [page] if other is None else [page, other]
    try:
        check_page_count(Verdict(decision), len(pages))
    except InputError as error:
        raise BadParameter(str(error)) from None
    result, changes = SavedName(graph_file(graph, name)).decide(Verdict(decision), pages, note)
    say(f"Recorded: {result.decisions[-1]}")
    for ref in result.decisions[-1].pages:
        if result.clustered and ref.id in result.pages:
            say(f"  {ref.id}: {' and '.join(map(person_label, result.people_of(ref.id))) or 'nobody'}")
    say_changes(changes, "Changes")
