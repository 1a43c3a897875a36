"""What a dossier holds. Every format is written from these records, and the JSON format is these records."""

from dataclasses import dataclass
from typing import Literal

Standing = Literal["sure", "doubtful", "shared"]


@dataclass(frozen=True, kw_only=True)
class Source:
    """One of the person's pages. Of a page that they share with namesakes, no words are kept."""

    number: int
    page: str
    standing: Standing
    confidence: float
    title: str
    url: str
    origin: str
    """The file, archive or service that the page came from."""
    captured: str
    hash: str
    passage: str
    note: str
    """Why the page is less than whole."""
    tie: str
    """What connects the page to another source."""


@dataclass(frozen=True)
class Citation:
    """Where a fact stands. The quote is empty for a value that was given without a passage."""

    source: int
    spelling: str
    quote: str


@dataclass(frozen=True, kw_only=True)
class CitedFact:
    attribute: str
    value: str
    support: float
    disputed: bool
    confirmed: bool
    citations: tuple[Citation, ...]


@dataclass(frozen=True, kw_only=True)
class Decided:
    """A decision that holds for the person's pages."""

    time: str
    by: str
    what: str
    note: str


@dataclass(frozen=True)
class NearMiss:
    """Another page that came close to the person. Nothing of its content is kept."""

    page: str
    similarity: float
    reason: str


@dataclass(frozen=True, kw_only=True)
class Dossier:
    format: str = "graphweps-dossier"
    format_version: int = 1
    version: str
    """Of graphweps."""
    date: str
    name: str
    aliases: tuple[str, ...]
    person: str
    label: str
    case_pages: int
    case_people: int
    queries: tuple[str, ...]
    decisions: tuple[Decided, ...]
    facts: tuple[CitedFact, ...]
    """Those that a sure page gives, or that a decision confirms."""
    doubtful_facts: tuple[CitedFact, ...]
    """Those that only doubtful pages give, which may be a namesake's."""
    sources: tuple[Source, ...]
    near_misses: tuple[NearMiss, ...]
