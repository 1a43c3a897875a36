"""Walk a page from each mention for as long as it speaks of the person."""

import re

from graphweps.extraction.cast import FIRST_PERSON, Cast
from graphweps.extraction.phrases import any_of
from graphweps.extraction.reading import PageKind, Reading
from graphweps.extraction.sentences import is_prose, opening_label, sentence_end, sentence_start
from graphweps.extraction.statements import MASK, Reference, Statement, Tie
from graphweps.extraction.vocabulary import KIN

_OWN_PAGE_REACH = 4_000
"""So many characters of the person's own page are read whatever they say."""
_PATIENCE = 8
"""A walk ends after so many lines below the name that do not refer to it. Any other statement counts as five."""
_LIST_LENGTH = 8
_LISTS = frozenset({"affiliation", "award", "career", "relatives", "school"})
_ANYBODYS = frozenset({"email", "fax", "other", "phone", "website"})
"""Labels that, unlike "Education", do not bring the person's own page back to the person."""
_WORD = re.compile(r"[^\W\d]+")
_TELEGRAPHIC = re.compile(
    r"\W*(?:Born|Married|Educated|Studied|Graduated|Attended|Served|Worked|Received|Won|Survived|Elected|Appointed"
    rf"|Joined|Became|Member of|Currently|Formerly|(?:[A-Z][a-z]+ )?(?i:{any_of(KIN)}) (?:of|to))\b"
)
"""Sentences of biographies and death notices that leave out their subject."""
_VERB = re.compile(r" (?:is|was|has|had|became|[a-z]+ed)\b")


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
            position = _Walk(reading, cast, statements).run(start, entry)
    return statements


class _Walk:
    """The state that one line hands on to the next."""

    def __init__(self, reading: Reading, cast: Cast, statements: list[Statement]) -> None:
        self.reading = reading
        self.cast = cast
        self.statements = statements
        self.label = ""
        self.label_lines = 0
        """How many more lines the label holds for."""
        self.past_relatives = False
        self.in_block = False
        self.depth = 0
        self.drift = 0

    def run(self, start: int, entry: int) -> int:
        """Read from `start`, past `entry`, until the page has moved on. Returns where that is."""
        reading = self.reading
        reach = reading.body + _OWN_PAGE_REACH if self.cast.own_page else 0
        while start < len(reading.text):
            end, following = sentence_end(reading.text, start)
            text, ties = self._masked(start, end)
            self._read(start, text, ties)
            start, previous = max(following, start + len(text)), start
            lost = self.drift > _PATIENCE or self.depth > 4 * _PATIENCE or not self.cast.may_go_on
            if start > entry and ((lost and start >= reach) or previous < reading.body <= start):
                break
        return start

    def _read(self, start: int, text: str, ties: dict[int, Tie | None]) -> None:
        prose = is_prose(text)
        label, body = self._label(start, text, prose, named=bool(ties))
        continues = self.cast.on_person
        if not (ties or label or self.cast.may_go_on or (self.cast.own_page and FIRST_PERSON.search(text))):
            self.depth += 1
            return
        references = self._references(text, ties, label, body, prose)
        if references:
            self.cast.follow(references, text, prose)
            is_heading = any(reference.tie is Tie.NAME for reference in references)
            self.in_block = not prose and all(ref.tie for ref in references[-2:]) and (self.in_block or is_heading)
        elif body and self.cast.own_page and (label not in _ANYBODYS or text.startswith("Contact")):
            self.cast.turn_to(person=True)
        refers = any(reference.tie for reference in references)
        self.depth = 0 if refers else self.depth + 1
        self.drift = 0 if refers else self.drift + (5 if prose or not self.in_block else 1) * (not label)
        is_entry = self.cast.on_person and (label or not prose)
        tie = self._tie(start) if is_entry else None
        if body < len(text) and (refers or tie or ties or (continues and references)):
            words = frozenset(_WORD.findall(text.lower()))
            self.statements.append(
                Statement(start, text, prose, references, tie, continues, words, label, body, self.depth)
            )

    def _references(
        self, text: str, ties: dict[int, Tie | None], label: str, body: int, prose: bool
    ) -> list[Reference]:
        references = self.cast.references(text, ties) if body < len(text) else []
        if label not in ("", "other", "career") and not ties and not prose:
            # A name after "Advisor:" is a value, and no new subject.
            return [reference for reference in references if reference.tie]
        if label == "relatives" and body and not text.startswith(("Husband", "Wife")):
            return [reference._replace(tie=None) for reference in references]
        if not ties and not label and self.cast.on_person and _TELEGRAPHIC.match(text):
            has_subject = any(not ref.tie and _VERB.match(text, ref.end) for ref in references)
            return references if has_subject else [Reference(-1, 0, Tie.PRONOUN), *references]
        return references

    def _label(self, start: int, text: str, prose: bool, *, named: bool) -> tuple[str, int]:
        """The label that a line has or stands below, and where its value starts."""
        label, body = opening_label(text)
        if label:
            self.label = label
            self.label_lines = 0 if body < len(text) else _LIST_LENGTH if label in _LISTS else 1
            self.label_lines += label == "birth"  # The place, below the date
        elif self.label_lines and not named and start > self.reading.body and (self.label in _LISTS or not prose):
            self.label_lines -= 1
            label = self.label
        else:
            self.label_lines = 0
        # In a family tree, a birth below "Father:" is the father's. An infobox gives the person's own first.
        self.past_relatives = not named and (self.past_relatives or label == "relatives")
        return ("other" if self.past_relatives and label.startswith("birth") else label), body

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
