"""What the tables of an edge list mean, whether they come as files or as data frames."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from graphweps.constraints import Node
from graphweps.errors import InputError, SettingsError, warn

ColumnChoices = Mapping[str, str | None]
"""The user's own headings for some of the roles in `CHOOSABLE`."""

CHOOSABLE = ("source", "target", "score", "node")
SPELLINGS = {
    "source": ("source", "unique_id_l", "id_l", "from"),
    "target": ("target", "unique_id_r", "id_r", "to"),
    "score": ("strength", "match_probability", "score", "similarity", "probability", "weight"),
    "node": ("node", "unique_id", "id"),
}
"""The headings that are found unasked, the preferred one first. Splink's are among them."""

DATASETS = ("source_dataset_l", "source_dataset_r")
"""Where Splink says which of several linked tables an id belongs to."""


def chosen_columns(columns: ColumnChoices | None) -> dict[str, str]:
    """The choices that were made."""
    if unknown := [role for role in columns or {} if role not in CHOOSABLE]:
        raise SettingsError(f"columns has the key {unknown[0]!r}. Choose from {', '.join(CHOOSABLE)}.")
    return {role: column for role, column in (columns or {}).items() if column is not None}


def is_similarity(kind: object) -> bool:
    """Whether the `kind` of an edge marks a score and not a constraint."""
    return isinstance(kind, str) and kind.strip().lower() == "similarity"


def check_datasets(memberships: Iterable[tuple[Node, Any]], where: str) -> None:
    """Refuse ids that are unique only within their data set: taken as they are, they would fuse different records."""
    seen: dict[Node, Any] = {}
    for node, dataset in memberships:
        if seen.setdefault(node, dataset) != dataset:
            raise InputError(
                f"{where}: the id {node!r} occurs in the data sets {seen[node]!r} and {dataset!r}. "
                "Make the ids unique, for example by putting the name of the data set before each."
            )


def warn_of_strangers(nodes: Iterable[Node], known: Collection[Node], where: str) -> None:
    """Point out nodes that are missing where they should be, since that is how a misspelt id shows."""
    if strangers := [node for node in nodes if node not in known]:
        which = repr(strangers[0]) + (f" and {len(strangers) - 1:,} more" if len(strangers) > 1 else "")
        warn(f"Not in {where}, but clustered all the same: {which}.")
