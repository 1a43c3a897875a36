"""A page as it comes in, as it reads once parsed, and what is found on it."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum


@dataclass(frozen=True, slots=True)
class Page:
    """One page that mentions a name. Any one of `text`, `html`, `snippet` and `title` is enough."""

    id: str
    _: KW_ONLY
    text: str = field(default="", repr=False)
    html: str = field(default="", repr=False)
    title: str = ""
    snippet: str = field(default="", repr=False)
    url: str = ""
    rank: int | None = None
    name: str = ""
    """The name that was searched for, where the input gives one."""
    problem: str = ""
    """Why the page could not be read. Such a page is reported and belongs to nobody."""


@dataclass(frozen=True, slots=True)
class Link:
    """A hyperlink, with the words that it shows."""

    href: str
    text: str


Card = Mapping[str, tuple[str, ...]]
"""A person as a page declares one in JSON-LD, microdata or h-card, keyed by schema.org property names."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    """A page after parsing: plain text with a line for each block, and what the markup says besides."""

    id: str
    text: str = ""
    """All that a reader sees."""
    content: str = ""
    """The text without what is marked as navigation, banners, sign-in forms and share buttons."""
    title: str = ""
    snippet: str = ""
    description: str = ""
    """The page's summary of itself, from its meta tags."""
    url: str = ""
    links: tuple[Link, ...] = ()
    """The absolute links: http, mailto and tel."""
    cards: tuple[Card, ...] = ()
    problem: str = ""


@dataclass(frozen=True, slots=True)
class Value:
    """What one page gives for one attribute of the person, in the page's own spelling."""

    attribute: str
    text: str
    confidence: float = 1.0
    passage: str = ""


class Status(StrEnum):
    """The part that a page plays. Only ordinary pages carry closure and merges."""

    ORDINARY = "ordinary"
    SHARED = "shared"
    """About several namesakes."""
    NOISE = "noise"
    """About nobody of this name."""
    TOO_LITTLE_TEXT = "too_little_text"
    UNREADABLE = "unreadable"
