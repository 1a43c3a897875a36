"""One page as it bears on one name: the mentions, and whether the page is the person's own."""

import re
from bisect import bisect_left
from enum import StrEnum
from functools import cached_property
from urllib.parse import unquote

from graphweps.extraction.phrases import bare_words
from graphweps.extraction.sentences import sentence_start, unwrapped
from graphweps.extraction.vocabulary import ORDINARY_WORDS, THINGS
from graphweps.names import TITLES, Mention, Name, fold
from graphweps.page import Document

PASSAGE_LENGTH = 200
_TITLE_PARTS = re.compile(r"\s[-–—|·•]\s|[:|,(]")


class PageKind(StrEnum):
    OWN = "own"
    """A home page, profile or biography: its title or first heading is the name and little else."""
    ABOUT = "about"
    """The name is in its title."""
    OTHER = "other"


class Reading:
    """Positions count in `text`, which joins the title, the summaries and, from `body` on, the page itself."""

    def __init__(self, document: Document, name: Name) -> None:
        self.document = document
        self.name = name
        head = "".join(f"{part}\n" for part in (document.title, document.snippet, document.description) if part)
        self.body = len(head)
        self.text = head + unwrapped(document.text)
        self.mentions = name.mentions(self.text)
        if not any(mention.full for mention in self.mentions):
            self.mentions = [mention for mention in self.mentions if " " in self.text[mention.start : mention.end]]
        self._starts = [mention.start for mention in self.mentions]
        self.kind = self._kind()

    def mentions_from(self, start: int, end: int) -> range:
        """The indices of the mentions that start in a span."""
        return range(bisect_left(self._starts, start), bisect_left(self._starts, end))

    def distance(self, position: int) -> int:
        """How many characters lie between a position and the nearest mention."""
        index = bisect_left(self._starts, position)
        near = self.mentions[max(0, index - 1) : index + 1]
        return min(max(0, mention.start - position, position - mention.end) for mention in near)

    def passage(self, start: int, end: int) -> str:
        """A short excerpt around a span, from the mention before it if that is near enough."""
        earliest = max(0, min(start, end - PASSAGE_LENGTH + 40))
        before = self.mentions_from(earliest, start + 1)
        first = sentence_start(self.text, self._starts[before[-1]] if before else start, earliest)
        last = max(end, first + PASSAGE_LENGTH)
        if last >= len(self.text):
            return " ".join(self.text[first:].split())
        last = max(end, self.text.rfind(" ", end, last), self.text.rfind("\n", end, last))
        return " ".join(self.text[first:last].split()) + " …"

    def spells_name(self, address: str) -> bool:
        """Whether a web or mail address has the family name, with the given name or its initial beside it."""
        return bool(self._spelled.search(fold(unquote(address[:500]))))

    def is_boilerplate(self, position: int) -> bool:
        """Whether a position is in a line that the markup sets apart as navigation or the like."""
        if len(self.document.content) in (0, len(self.document.text)):
            return False
        reach = max(self.body, position - PASSAGE_LENGTH)
        start = max(reach, self.text.rfind("\n", reach, position) + 1)
        return self.text[start : position + PASSAGE_LENGTH].partition("\n")[0] in self._boilerplate

    @cached_property
    def _boilerplate(self) -> set[str]:
        return set(self.document.text.split("\n")) - set(self.document.content.split("\n"))

    @cached_property
    def _spelled(self) -> re.Pattern[str]:
        given, family, initial = map(re.escape, (self.name.words[0], self.name.words[-1], self.name.words[0][0]))
        gap = r"[\W_]?"
        middle = "|".join(["[a-z]", *map(re.escape, self.name.words[1:-1])])
        forms = rf"(?:{given}|(?<![a-z]){initial}){gap}(?:(?:{middle}){gap}){{0,2}}{family}|{family}{gap}{given}"
        return re.compile(family if len(self.name.words) == 1 else forms)

    def _kind(self) -> PageKind:
        full = [mention for mention in self.mentions if mention.full]
        if full and full[0].end <= len(self.document.title):
            return PageKind.OWN if self._stands_alone(full[0]) else PageKind.ABOUT
        heading = next((mention for mention in full if mention.start >= self.body), None)
        if heading and self._stands_alone(heading):
            line = self.text[max(self.body, heading.start - 80) : heading.end].rpartition("\n")[2]
            opens_page = (self.document.content or self.document.text).startswith(line)
            if opens_page or self.spells_name(self.document.url):
                return PageKind.OWN
        return PageKind.OTHER

    def _stands_alone(self, mention: Mention) -> bool:
        """Whether the mention's part of its line has no words but titles and those of "Welcome to my home page"."""
        before = self.text[max(0, mention.start - 80) : mention.start].rpartition("\n")[2]
        after = self.text[mention.end : mention.end + 80].partition("\n")[0]
        around = bare_words(f"{_TITLE_PARTS.split(before)[-1]} {_TITLE_PARTS.split(after)[0]}")
        words = [word for word in around if len(word) > 1 and word.isalpha() and not TITLES.fullmatch(word)]
        is_plain = ORDINARY_WORDS.issuperset(words) and THINGS.isdisjoint(words) and "by" not in words
        return len(words) <= 4 and is_plain
