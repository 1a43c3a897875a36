"""Walk a page from each mention for as long as it speaks of the person."""

import re
from collections.abc import Iterator

from graphweps.extraction.cast import Cast
from graphweps.extraction.reading import PageKind, Reading
from graphweps.extraction.sentences import is_prose, opening_label, sentence_end, sentence_start
from graphweps.extraction.statements import MASK, Reference, Statement, Tie

_OWN_PAGE_REACH = 4_000
"""So many characters of the person's own page are read whatever they say."""
_PATIENCE = 8
"""A walk ends after so many lines that do not refer to the person. A sentence counts as four."""
_LIST_LENGTH = 8
_LISTS = frozenset({"affiliation", "award", "career", "relatives", "school"})
_ANYBODYS = frozenset({"email", "fax", "other", "phone", "website"})
"""Labels that, unlike "Education", do not bring the person's own page back to the person."""
_TELEGRAPHIC = re.compile(r"\W*(?:Born|Won|Son|Daughter|Wife|Husband|Member|Currently|Former|Now|Beloved|\w+ed)\b")


def read_statements(reading: Reading) -> list[Statement]:
    """The statements that may be about the person, in order. No text is read twice."""
    cast = Cast(reading.name.words[0], own_page=reading.kind is PageKind.OWN)
    entries = [mention.start for mention in reading.mentions]
    statements: list[Statement] = []
    position = 0
    for entry in sorted([*entries, reading.body]) if cast.own_page else entries:
        if entry >= position:
            cast.turn_to(person=cast.own_page and entry == reading.body)
            start = sentence_start(reading.text, entry, max(position, entry - 300))
            for statement in _Walk(reading, cast).statements(start, entry):
                position = statement.start + len(statement.text)
                if statement.tie or statement.continues or MASK in statement.text or not statement.depth:
                    statements.append(statement)
    return statements


class _Walk:
    """The state that one line hands on to the next."""

    def __init__(self, reading: Reading, cast: Cast) -> None:
        self.reading = reading
        self.cast = cast
        self.label = ""
        self.label_lines = 0
        """How many more lines the label holds for."""
        self.past_relatives = False
        self.in_block = False
        self.depth = 0
        self.drift = 0

    def statements(self, start: int, entry: int) -> Iterator[Statement]:
        reading = self.reading
        reach = reading.body + _OWN_PAGE_REACH if self.cast.own_page else 0
        while start < len(reading.text):
            end, following = sentence_end(reading.text, start)
            statement = self._read(start, end)
            yield statement
            following = max(following, start + len(statement.text))
            lost = self.drift > _PATIENCE or self.depth > 4 * _PATIENCE or not self.cast.may_go_on
            if following > entry and ((lost and start >= reach) or start < reading.body <= following):
                return
            start = following

    def _read(self, start: int, end: int) -> Statement:
        text, ties = self._masked(start, end)
        prose = is_prose(text)
        label, body = self._label(text, prose, named=bool(ties))
        continues = self.cast.on_person
        references = self.cast.references(text, ties) if body < len(text) else []
        if label not in ("", "other", "career") and not ties and not prose:
            references = [reference for reference in references if reference.tie]
        if references:
            self._follow(references, text, prose)
        elif body and self.cast.own_page and (label not in _ANYBODYS or text.startswith("Contact")):
            self.cast.turn_to(person=True)
        if any(reference.tie for reference in references):
            self.depth = self.drift = 0
        else:
            self.depth += 1
            self.drift += 4 if prose else 0 if label else 1
        tie = self._tie(start) if self.cast.on_person and (label or not prose or _TELEGRAPHIC.match(text)) else None
        return Statement(start, text, prose, references, tie, continues, label, body, self.depth)

    def _label(self, text: str, prose: bool, *, named: bool) -> tuple[str, int]:
        """The label that a line has or stands below, and where its value starts."""
        label, body = opening_label(text)
        if label:
            self.label = label
            self.label_lines = 0 if body < len(text) else _LIST_LENGTH if label in _LISTS else 1
            self.label_lines += label == "birth"  # The place, below the date
        elif self.label_lines and not named and (self.label in _LISTS or not prose):
            self.label_lines -= 1
            label = self.label
        else:
            self.label_lines = 0
        # In a family tree, a birth below "Father:" is the father's. An infobox gives the person's own first.
        self.past_relatives = not named and (self.past_relatives or label == "relatives")
        return ("other" if self.past_relatives and label.startswith("birth") else label), body

    def _follow(self, references: list[Reference], text: str, prose: bool) -> None:
        self.cast.follow(references, text, prose)
        is_heading = any(reference.tie is Tie.NAME for reference in references)
        self.in_block = not prose and references[-1].tie is not None and (self.in_block or is_heading)

    def _tie(self, start: int) -> Tie | None:
        if self.depth and self.reading.is_boilerplate(start):
            return None
        if self.in_block and self.drift <= _PATIENCE:
            return Tie.BLOCK
        return Tie.PAGE if self.cast.own_page and start >= self.reading.body else Tie.FOLLOWS

    def _masked(self, start: int, end: int) -> tuple[str, dict[int, Tie | None]]:
        """The text of a statement, lengthened to the end of its last mention, and the tie of each mention."""
        text = self.reading.text
        pieces, ties, position = [], {}, start
        for index in self.reading.mentions_from(start, end):
            mention = self.reading.mentions[index]
            pieces += [text[position : mention.start], MASK * (mention.end - mention.start)]
            ties[mention.start - start] = self._mention_tie(index)
            position = mention.end
        return "".join(pieces) + text[position:end].rstrip(), ties

    def _mention_tie(self, index: int) -> Tie | None:
        """A family name alone is somebody else's when another bearer of it has just been named."""
        text, mentions = self.reading.text, self.reading.mentions
        mention = mentions[index]
        if mention.full:
            return Tie.NAME
        since = text[max(mentions[index - 1].end if index else 0, mention.start - 400) : mention.start]
        rival = self.reading.kind is PageKind.OTHER and f" {text[mention.start : mention.end]}" in since
        return None if rival else Tie.SHORT_NAME
