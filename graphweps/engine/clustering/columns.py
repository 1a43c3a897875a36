"""What the tables of an edge list mean, whether they come as files or as data frames."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from graphweps.engine.constraints import Node
from graphweps.engine.constraints.clues import STRENGTH_NAMES
from graphweps.errors import SettingsError, warn

ColumnChoices = Mapping[str, str | None]
"""The user's own headings for some of the roles in `CHOOSABLE`."""

CHOOSABLE = ("source", "target", "score", "node")
SPELLINGS = {
    "source": ("source", "unique_id_l", "id_l", "from"),
    "target": ("target", "unique_id_r", "id_r", "to"),
    "score": STRENGTH_NAMES,
    "node": ("node", "unique_id", "id"),
}
"""The headings that are found unasked, the preferred one first. Splink's are among them."""

DATASETS = ("source_dataset_l", "source_dataset_r")
"""Where Splink says which of several linked tables an id belongs to."""
DATASET = "source_dataset"
"""The same, in a table of nodes."""


def chosen_columns(columns: ColumnChoices | None) -> dict[str, str]:
    """The choices that were made."""
    if unknown := [role for role in columns or {} if role not in CHOOSABLE]:
        raise SettingsError(f"columns has the key {unknown[0]!r}. Choose from {', '.join(CHOOSABLE)}.")
    return {role: column for role, column in (columns or {}).items() if column is not None}


def ids_repeat(memberships: Iterable[tuple[Node, Any]]) -> bool:
    """Whether an id occurs in two data sets. Taken as they are, such ids would fuse different records."""
    seen: dict[Node, Any] = {}
    return any(seen.setdefault(node, dataset) != dataset for node, dataset in memberships)


def warn_of_strangers(nodes: Iterable[Node], known: Collection[Node], where: str) -> None:
    """Point out nodes that are missing where they should be, since that is how a misspelt id shows."""
    if strangers := [node for node in nodes if node not in known]:
        which = repr(strangers[0]) + (f" and {len(strangers) - 1:,} more" if len(strangers) > 1 else "")
        warn(f"Not in {where}, but clustered all the same: {which}.")
