"""A page as it comes in, as it reads once parsed, and what is found on it."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Value:
    """What one page gives for one attribute of the person, in the page's own spelling."""

    attribute: str
    text: str
    confidence: float = 1.0
    passage: str = ""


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
    values: tuple[Value, ...] = field(default=(), repr=False)
    """Attribute values that came with the page, as in the columns of a table. They count beside those in its text."""
    source: str = field(default="", compare=False)
    """Where the page came from: the name of its file or archive, or the search service."""
    captured: str = field(default="", compare=False)
    """When the page was fetched, in ISO 8601 and UTC, where its source says so."""
    query: str = field(default="", compare=False)
    """The search that found the page."""
    note: str = field(default="", compare=False)
    """Why the page is less than whole, as when only its snippet could be had."""


class Link(NamedTuple):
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
    language: str = ""
    """The ISO 639 code of the page's language, where it could be told."""
    problem: str = ""


class Status(StrEnum):
    """The part that a page plays. Only ordinary pages carry closure and merges."""

    ORDINARY = "ordinary"
    SHARED = "shared"
    """About several namesakes."""
    NOISE = "noise"
    """About nobody of this name."""
    TOO_LITTLE_TEXT = "too_little_text"
    UNREADABLE = "unreadable"
