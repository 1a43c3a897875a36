"""`decide` and `restore`: correct a result, and bring back an earlier one."""

from typing import Annotated

from typer import Argument, BadParameter, Option

from graphweps.commands import options
from graphweps.commands.changes import say_changes
from graphweps.commands.console import say
from graphweps.errors import InputError
from graphweps.text.escaping import counted

_VERBS = ("same", "different", "exclude", "move", "also", "label", "reject", "confirm", "undo", "forget", "merge")
By = Annotated[str, Option("--by", metavar="WHO", help="Who decides. It is logged with the decision.")]


def decide(
    graph: options.Graph,
    verb: Annotated[str, Argument(metavar="VERB", help=", ".join(_VERBS))],
    arguments: Annotated[
        list[str] | None, Argument(metavar="[ARGUMENT]...", help="Pages by id or URL, people such as P2, or a value.")
    ] = None,
    note: Annotated[str, Option(metavar="TEXT", help="Why you decided so.")] = "",
    by: By = "",
    dry_run: Annotated[bool, Option("--dry-run", help="Only show what would change.")] = False,
    name: options.PersonName = None,
) -> None:
    """Correct people and facts. A decision outranks all automatic evidence, and holds in later runs into the folder.

    - `same A B`, `different A B`: each a page or a person
    - `exclude A...`: pages or people that are nobody of this name
    - `move PAGE... PERSON|new`: these pages only
    - `also PAGE PERSON`: the page is about this person too
    - `label PERSON TEXT`
    - `reject|confirm PERSON|PAGE ATTRIBUTE=VALUE`
    - `undo [ID]`: the last decision, or the one with this id
    - `forget PAGE [PAGE]`: all decisions on a page or a pair
    - `merge FILE`: add a colleague's decisions.csv

    Example: `graphweps decide out move staff.html P2 --by Ines --note "asked her"`
    """
    from graphweps.workspace.case import Case

    words = arguments or []
    _check_usage(verb, len(words))
    case = Case(graph, name)
    if verb == "merge":
        changes, disagreements = case.merge(words[0], dry_run=dry_run)
    else:
        changes, disagreements = case.decide(verb, *words, note=note, by=by, dry_run=dry_run), []
    say(f"Dry run, nothing is recorded: {changes.cause}" if dry_run else f"Recorded: {changes.cause}")
    if changes:
        say_changes(changes, "It would change" if dry_run else "Changes")
    else:
        say("No page moves, and no fact changes.")
    if disagreements:
        say(f"\n{counted(len(disagreements), 'contradiction')}. Settle each with `undo ID`:", "bold")
    for number, decisions in enumerate(disagreements, 1):
        for at, decision in enumerate(decisions):
            say(f"{f'{number}.' if at == 0 else '':>4} {decision.handle}  {decision}")


def restore(
    graph: options.Graph,
    state: Annotated[
        int | None, Option(metavar="N", min=1, show_default="the last", help="The number of the state in `earlier`.")
    ] = None,
    name: options.PersonName = None,
) -> None:
    """Bring back the pages and people from before a run that replaced them. All decisions hold.

    The present state is kept too, so restoring again goes back to it.

    Example: `graphweps restore out`
    """
    from graphweps.workspace.case import Case

    case = Case(graph, name)
    changes = case.restore(state)
    people = counted(len(case.result.people), "person", "people")
    say(f"Restored {case.name}: {people} on {counted(len(case.result.pages), 'page')}.")
    say_changes(changes)


def _check_usage(verb: str, count: int) -> None:
    from graphweps.review.decisions import check_argument_count, to_verdict

    if verb not in _VERBS:
        raise BadParameter(f"{verb!r} is not one of {', '.join(_VERBS)}.", param_hint="VERB")
    if verb == "merge":
        if count != 1:
            raise BadParameter("'merge' takes one file of decisions.")
        return
    try:
        check_argument_count(to_verdict(verb), count)
    except InputError as error:
        raise BadParameter(str(error)) from None
