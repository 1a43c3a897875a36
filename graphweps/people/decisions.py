"""What a user has decided, and on which pages. Plain data."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property


@dataclass(frozen=True, slots=True)
class PageRef:
    """Enough about a page to recognise it after it was renamed or fetched again."""

    id: str
    url: str = ""
    content_hash: str = ""
    match: str = ""
    """Where another page had the same URL or content: which of `id`, `url` and `content` must all agree."""


class Verdict(StrEnum):
    """What a decision says."""

    SAME = "same"
    DIFFERENT = "different"
    EXCLUDE = "exclude"
    """The pages are not about anyone of this name."""
    FORGET = "forget"
    """Takes back the earlier decisions on a pair, or all those on one page."""
    MOVE = "move"
    """These pages, and no others, go to another person or form a new one."""
    ALSO = "also"
    """The page is about one more person."""
    LABEL = "label"
    REJECT = "reject"
    CONFIRM = "confirm"
    UNDO = "undo"
    """Takes back one earlier decision."""


TWO_SIDED = (Verdict.SAME, Verdict.DIFFERENT, Verdict.ALSO)
PAIRED = (Verdict.SAME, Verdict.DIFFERENT, Verdict.FORGET)
"""The verdicts whose two sides, where each is one page, are both in a decision's `pages`."""


@dataclass(frozen=True)
class Decision:
    """A user's correction, which outranks all automatic evidence. A person is given by their pages, surest first."""

    verdict: Verdict
    pages: tuple[PageRef, ...]
    time: str = ""
    note: str = ""
    asked: bool = False
    """Whether it answers a question of `review` about the whole name. Such answers also move the threshold."""
    others: tuple[PageRef, ...] = ()
    """The second side, as `sides` gives it."""
    attribute: str = ""
    values: tuple[str, ...] = ()
    """The spellings of a rejected or confirmed value, a label, or the `handle` of the decision that is undone."""
    person: str = ""
    """The id that the person had at the time, where a label or a fact is that of a person and not of a page."""
    id: str = ""
    """Such as `d12-3fa9c1`, for the twelfth decision. Rows that were written by hand or by release 1.0 have none."""
    by: str = ""
    said: str = ""
    """The decision as it was given, such as `same P1 P7`."""

    @property
    def sides(self) -> tuple[tuple[PageRef, ...], tuple[PageRef, ...]]:
        """The pages that it is about, and those that they are joined to or parted from."""
        if self.verdict in PAIRED and not self.others:
            return self.pages[:1], self.pages[1:]
        return self.pages, self.others

    def on(self, first: tuple[PageRef, ...], second: tuple[PageRef, ...]) -> Decision:
        """The same decision with these `sides`."""
        if self.verdict in PAIRED and len(first) == 1 and len(second) <= 1:
            first, second = first + second, ()
        return replace(self, pages=first, others=second)

    @cached_property
    def key(self) -> str:
        """A hash of what is decided, and of its id or else its time. The note and the author do not count."""
        refs = [[(ref.id, ref.url, ref.content_hash, ref.match) for ref in side] for side in self.sides]
        parts = (self.verdict.value, refs, self.attribute, self.values, self.id or self.time)
        return hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]

    @property
    def handle(self) -> str:
        """What `undo` calls this decision."""
        return self.id or f"d0-{self.key}"

    @property
    def wording(self) -> str:
        """The verdict and its arguments."""
        value = "=".join(filter(None, (self.attribute, *self.values[:1])))
        return self.said or " ".join(filter(None, (self.verdict, *(ref.id for ref in self.pages + self.others), value)))

    @property
    def problem(self) -> str:
        """What a decision that was read from a file lacks, or has too much of. Empty if it is well formed."""
        first, second = self.sides
        if not first and self.verdict is not Verdict.UNDO:
            return f"'{self.verdict}' needs a page"
        if not second and self.verdict in TWO_SIDED:
            return f"'{self.verdict}' takes two pages, so it needs an other_page"
        if second and self.verdict not in (*TWO_SIDED, Verdict.FORGET, Verdict.MOVE):
            return f"'{self.verdict}' takes one page in a row, and no other_page"
        if not self.attribute and self.verdict in (Verdict.REJECT, Verdict.CONFIRM):
            return f"'{self.verdict}' needs an attribute"
        if not self.values and self.verdict in (Verdict.REJECT, Verdict.CONFIRM, Verdict.LABEL, Verdict.UNDO):
            return f"'{self.verdict}' needs a value"
        return ""

    def __str__(self) -> str:
        details = "; ".join(filter(None, (self.time, self.by and f"by {self.by}", self.note)))
        return self.wording + (f" ({details})" if details else "")


@dataclass(frozen=True, slots=True)
class Trace:
    """What a case knows of a decision beyond the log."""

    pages: tuple[str | PageRef, ...]
    """For each of the decision's `pages` and `others`: today's id or, if it has gone, the page as last seen."""
    former: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The pages that changed hands by the decision, each with its people before. Taking it back restores these ids."""
