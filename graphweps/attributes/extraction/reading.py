"""One page as it bears on one name: the mentions, and whether the page is the person's own."""

import re
from bisect import bisect_left
from enum import StrEnum
from functools import cached_property
from urllib.parse import unquote

from graphweps.attributes.extraction.phrases import bare_words
from graphweps.attributes.extraction.sentences import opening_label, unwrapped
from graphweps.attributes.extraction.short_pages import reading_language
from graphweps.attributes.extraction.vocabulary import ordinary_words
from graphweps.pages.page import Document
from graphweps.pages.status.namesakes import is_named_as_relative
from graphweps.text.excerpts import excerpt
from graphweps.text.names import Mention, Name
from graphweps.text.tokens import fold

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
        self.language = reading_language(document, name)
        head = "".join(f"{part}\n" for part in (document.title, document.snippet, document.description) if part)
        self.body = len(head)
        self.text = head + unwrapped(document.text, self.language)
        self.mentions = self._mentions()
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
        """The sentence or line around a span, after its label if that has the line above to itself."""
        reach = max(0, start - PASSAGE_LENGTH)
        line = self.text.rfind("\n", reach, start)
        above = self.text.rfind("\n", reach, max(line, 0)) + 1
        label, body = opening_label(self.text[above:line], self.language) if above else ("", 0)
        return excerpt(self.text, above if label and above + body >= line else start, end)

    def spells_name(self, address: str) -> bool:
        """Whether a web or mail address has the family name, with the given name or its initial beside it."""
        plain = fold(unquote(address[:500]))
        return self.name.words[-1] in plain and bool(self._spelled.search(plain))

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

    def _mentions(self) -> list[Mention]:
        """All but a family name on a page without the full name, and "her son Ada Quill Jr." on Ada Quill's page."""
        text = self.text
        mentions = self.name.mentions_below(text[: self.body], text[self.body :], self.language.code)
        first = next((mention for mention in mentions if mention.full), None)
        if not first:
            return [mention for mention in mentions if " " in text[mention.start : mention.end]]
        others = (mention for mention in mentions if mention.full and mention.suffix[:1] != first.suffix[:1])
        relatives = {mention for mention in others if is_named_as_relative(text, mention, self.language)}
        return [mention for mention in mentions if mention not in relatives]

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
        language = self.language
        words = [word for word in around if len(word) > 1 and word.isalpha() and word not in language.words("titles")]
        is_plain = ordinary_words(language).issuperset(words) and language.words("things").isdisjoint(words)
        return len(words) <= 4 and is_plain and not any(map(language.pattern("byline").fullmatch, words))
