"""Looking into an element costs as much as it holds, so only those near the root are looked into."""

from typing import Any

_DEEPEST = 100


def is_shallow(element: Any) -> bool:
    """Whether an element lies no deeper than designed pages go. No node has more than a hundred of these above it."""
    depth = 0
    while element is not None and depth <= _DEEPEST:
        element, depth = element.parent, depth + 1
    return element is None
