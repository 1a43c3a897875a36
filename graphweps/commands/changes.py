"""How changes are shown in the terminal."""

from pathlib import Path
from typing import TYPE_CHECKING

from graphweps.commands.console import say, say_json

if TYPE_CHECKING:
    from graphweps.people.changes import Changes


def say_changes(changes: "Changes", heading: str = "Changes", *, whole: bool = False) -> None:
    """Print the changes under a heading, or nothing if there are none."""
    if lines := changes.lines(whole=whole):
        say(f"{heading}:")
        for line in lines:
            say(f"  {line}")


def say_last_changes(graph: Path, name: str | None, as_json: bool) -> None:
    """`inspect --changes`: what the last run or decision changed."""
    from graphweps.workspace.case import Case

    changes = Case(graph, name).changes
    if as_json:
        say_json(changes)
    elif not changes.cause:
        say("No changes are on record. The next run or decision in an output folder will record its own.")
    elif changes:
        say_changes(changes, f"Changed by {changes.cause}", whole=True)
    else:
        say(f"Nothing was changed by {changes.cause}.")
