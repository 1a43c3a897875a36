"""Walk a page from each mention for as long as it speaks of the person."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from enum import StrEnum
from urllib.parse import unquote

from graphweps.extraction.phrases import ABBREVIATIONS, bare_words
from graphweps.extraction.statements import MASK, Cast, Reference, Statement, Tie
from graphweps.extraction.vocabulary import LABELS, ORDINARY_WORDS
from graphweps.names import TITLES, Mention, Name, fold
from graphweps.page import Document

_LONGEST_STATEMENT = 600
_OWN_PAGE_REACH = 6_000
_PASSAGE = 200
_LIST_LENGTH = 8
_LISTS = frozenset({"affiliation", "award", "career", "relatives", "school"})

_WRAP = re.compile(
    r"\n(?<=[^\n]{50}[\w,]\n)(?:(?=[a-z]+[ ,.] ?\w+ )|(?<=,\n)|(?<= (?:of|in|at|an|to|on)\n)|(?<= (?:the|and)\n)|(?<= a\n))"
)
_BOUNDARY = re.compile(r"\n\s*|[.!?](?:[\"”’)]|\[\d{1,3}\]){0,3} +(?=[\"“(]?[A-ZÀ-Þ])|[。！？]")
_ABBREVIATED = re.compile(rf"(?:\b[A-Za-z]|\b(?:{ABBREVIATIONS}|Ph|Sc|Ed|Phil|Tel|No|vs))\Z")
_LABEL = re.compile(r"[-•*#\s]{0,4}([A-Za-z][A-Za-z.() -]{1,28}?)[.*]{0,2} ?(?::[\s*]*|\t\s*|\Z)")
_TITLE_PARTS = re.compile(r"\s[-–—|·•]\s|[:|,(]")
_BYLINE = re.compile(rf"(?i:\bby:?|\bauthor:|\bfrom:) (?:\w+\.? )?{MASK}")


class PageKind(StrEnum):
    OWN = "own"
    """A home page or profile: its title or first heading is the name and little else."""
    ABOUT = "about"
    """The name is in its title."""
    OTHER = "other"


class Reading:
    """One page as it bears on one name. Positions count in `text`, which joins title, summaries and body."""

    def __init__(self, document: Document, name: Name) -> None:
        self.document = document
        self.name = name
        head = "".join(f"{part}\n\n" for part in (document.title, document.snippet, document.description) if part)
        self._body = len(head)
        self.text = head + _WRAP.sub(" ", document.text)
        self.mentions = name.mentions(self.text)
        if not any(mention.full for mention in self.mentions):
            self.mentions = [mention for mention in self.mentions if " " in self.text[mention.start : mention.end]]
        self._starts = [mention.start for mention in self.mentions]
        self.kind = self._kind()

    def passage(self, start: int, end: int) -> str:
        """A short excerpt around a span, from the mention before it if that is near enough."""
        earliest = max(0, min(start, end - _PASSAGE + 40))
        index = bisect_left(self._starts, start + 1) - 1
        anchor = self._starts[index] if index >= 0 and self._starts[index] >= earliest else start
        first = self._statement_start(anchor, earliest)
        words = self.text[first : max(end, first + _PASSAGE) + 1].split()
        cut = first + _PASSAGE < len(self.text) and end < first + _PASSAGE - len(words[-1])
        return " ".join(words[:-1]) + " …" if cut else " ".join(words)

    def distance(self, position: int) -> int:
        """How many characters lie between a position and the nearest mention."""
        index = bisect_left(self._starts, position)
        near = self.mentions[max(0, index - 1) : index + 1]
        return min(max(0, mention.start - position, position - mention.end) for mention in near)

    def spells_name(self, address: str) -> bool:
        """Whether a part of a web or mail address has the family name, and the given name or its initial beside it."""
        given, family = (re.escape(word) for word in (self.name.words[0], self.name.words[-1]))
        if given == family:
            return family in fold(unquote(address))
        gap, initial = r"[\W_]?", re.escape(self.name.words[0][0])
        pattern = (
            rf"{given}{gap}(?:[a-z]{gap})?{family}|{family}{gap}{given}|(?<![a-z]){initial}{gap}(?:[a-z]{gap})?{family}"
        )
        return bool(re.search(pattern, fold(unquote(address))))

    def statements(self) -> Iterator[Statement]:
        """The statements that may be about the person, in order. None is read twice."""
        cast = Cast(self.name.words[0], self.kind is PageKind.OWN, set())
        entries = sorted([*self._starts, self._body]) if self.kind is PageKind.OWN else self._starts
        position = 0
        for entry in entries:
            if entry >= position:
                for statement in self._walk(self._statement_start(entry, max(position, entry - 300)), entry, cast):
                    position = statement.start + len(statement.text)
                    if statement.tie or any(reference.tie for reference in statement.references):
                        yield statement

    def _walk(self, start: int, entry: int, cast: Cast) -> Iterator[Statement]:
        label, listed, depth, lost, in_block = "", 0, 0, 0, False
        cast.on_person = self.kind is PageKind.OWN and entry == self._body
        while start < len(self.text):
            end, following = self._statement_end(start)
            text, ties = self._masked(start, end)
            end = start + len(text)
            prose = len(text) > 160 or (len(text) > 40 and text[-1] in '.!?"”]')
            own_label, body = _label(text)
            if own_label:
                label, listed = own_label, 0
            elif (listed := listed + 1) > (_LIST_LENGTH if label in _LISTS else 1) or ties or prose:
                label = label if label in _LISTS and not ties and listed <= _LIST_LENGTH else ""
            if own_label and body < len(text) and label not in _LISTS - {"relatives"}:
                listed = _LIST_LENGTH

            continues = cast.on_person
            references = cast.references(text, ties) if body < len(text) else []
            if label and not ties:
                references = [ref for ref in references if ref.tie or (prose and ref.start > body)]
            if references:
                cast.on_person = _is_subject(references, text, prose)
                in_block = not prose and cast.on_person and references[-1].tie is not None and (in_block or bool(ties))
            elif own_label and self.kind is PageKind.OWN:
                cast.on_person = True
            ours = any(reference.tie for reference in references)
            depth, lost = (0, 0) if ours else (depth + 1, lost + (4 if prose else 0 if label else 1))
            tie = self._tie(in_block and lost <= 8, start) if cast.on_person else None
            yield Statement(start, text, prose, references, tie, continues, label, body, depth)

            within_own_page = self.kind is PageKind.OWN and start < self._body + _OWN_PAGE_REACH
            if start >= entry or end > entry:
                if not within_own_page and (lost > 8 or depth > 30 or not cast.on_person):
                    return
                if start < self._body <= following:
                    return
            start = max(following, end)

    def _tie(self, in_block: bool, start: int) -> Tie:
        if in_block:
            return Tie.BLOCK
        return Tie.PAGE if self.kind is PageKind.OWN and start >= self._body else Tie.FOLLOWS

    def _masked(self, start: int, end: int) -> tuple[str, dict[int, Tie | None]]:
        """The text of a statement, lengthened to the end of its last mention, and the tie of each mention."""
        pieces, ties, position = [], {}, start
        for index in range(bisect_left(self._starts, start), bisect_left(self._starts, end)):
            mention = self.mentions[index]
            pieces += [self.text[position : mention.start], MASK * (mention.end - mention.start)]
            ties[mention.start - start] = self._mention_tie(index)
            position = mention.end
        return "".join(pieces) + self.text[position:end].rstrip(), ties

    def _mention_tie(self, index: int) -> Tie | None:
        """A family name alone is somebody else's when another bearer of it has just been named."""
        mention = self.mentions[index]
        if mention.full:
            return Tie.NAME
        since = self.text[max(self.mentions[index - 1].end if index else 0, mention.start - 400) : mention.start]
        rival = self.kind is PageKind.OTHER and f" {self.text[mention.start : mention.end]}" in since
        return None if rival else Tie.SHORT_NAME

    def _boundaries(self, start: int, end: int) -> Iterator[re.Match[str]]:
        for boundary in _BOUNDARY.finditer(self.text, start, end):
            at = boundary.start()
            if self.text[at] != "." or not _ABBREVIATED.search(self.text, max(0, at - 5), at):
                yield boundary

    def _statement_start(self, position: int, earliest: int) -> int:
        line = self.text.rfind("\n", earliest, position)
        starts = [boundary.end() for boundary in self._boundaries(max(line, earliest), position + 1)]
        if starts or not earliest:
            return min(position, max(starts, default=0))
        return self.text.find(" ", earliest - 1, position) + 1 or earliest

    def _statement_end(self, start: int) -> tuple[int, int]:
        """Where the statement ends, and where the next one starts."""
        limit = min(start + _LONGEST_STATEMENT, len(self.text))
        for boundary in self._boundaries(start, limit):
            return boundary.start() + len(boundary[0].rstrip()), boundary.end()
        return limit, limit

    def _kind(self) -> PageKind:
        title_end = len(self.document.title)
        first = next((mention for mention in self.mentions if mention.full), None)
        if first and first.end <= title_end:
            return PageKind.OWN if self._stands_alone(first) else PageKind.ABOUT
        heading = next((mention for mention in self.mentions if mention.full and mention.start >= self._body), None)
        if heading and self._stands_alone(heading):
            opens_page = "\n" not in self.text[self._body : heading.start].strip()
            if opens_page or self.spells_name(self.document.url):
                return PageKind.OWN
        return PageKind.OTHER

    def _stands_alone(self, mention: Mention) -> bool:
        """Whether the mention's part of its line has no words but titles and those of "Welcome to my home page"."""
        before = self.text[max(0, mention.start - 80) : mention.start].rpartition("\n")[2]
        after = self.text[mention.end : mention.end + 80].partition("\n")[0]
        words = bare_words(f"{_TITLE_PARTS.split(before)[-1]} {_TITLE_PARTS.split(after)[0]}")
        words = [word for word in words if word.isalpha() and not TITLES.fullmatch(word)]
        return len(words) <= 4 and "by" not in words and ORDINARY_WORDS.issuperset(words)


def _label(text: str) -> tuple[str, int]:
    """The kind of label that opens a line, and where it ends. Any unknown word before a colon is of the kind `other`."""
    if match := _LABEL.match(text):
        if kind := LABELS.get(match[1].lower()):
            return kind, match.end()
        if ":" in match[0] and " " not in match[1] and not text.startswith("//", match.end()):
            return "other", match.end()
    return "", 0


def _is_subject(references: list[Reference], text: str, prose: bool) -> bool:
    """Whether the person is whom the following statements will speak of."""
    if prose and _BYLINE.search(text) and not references[0].start < 3:
        return False
    return references[0].tie is not None or (not prose and references[-1].tie is not None)
