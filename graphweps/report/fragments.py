"""Parts of a view that were rendered before. A decision leaves most cards and rows as they were."""

from collections.abc import Callable


class Fragments:
    """The last HTML of each place in a template, with what it was made from.

    >>> fragments = Fragments()
    >>> [fragments.reuse("title", made_from, lambda: html) for made_from, html in ((1, "a"), (1, "b"), (2, "c"))]
    ['a', 'a', 'c']
    """

    def __init__(self) -> None:
        self._kept: dict[str, tuple[object, str]] = {}

    def reuse(self, place: str, made_from: object, caller: Callable[[], str]) -> str:
        """For a template's `call` block, whose body is rendered only if `made_from` differs from the last time."""
        if place not in self._kept or self._kept[place][0] != made_from:
            self._kept[place] = made_from, caller()
        return self._kept[place][1]
