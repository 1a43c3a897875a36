"""Walk a page from each mention for as long as it speaks of the person."""

from graphweps.attributes.extraction.coreference import Coreference
from graphweps.attributes.extraction.reading import PageKind, Reading
from graphweps.attributes.extraction.sentences import is_prose, opening_label, sentence_end, sentence_start
from graphweps.attributes.extraction.statements import THIRD_PARTY, Reference, Statement, Tie
from graphweps.text.languages import MASK, word_set

_OWN_PAGE_REACH = 4_000
"""So many characters of the person's own page are read whatever they say."""
_MOST_DRIFT = 8
"""A walk ends after so many lines below the name that do not refer to it. Any other statement counts as five."""
_LIST_LENGTH = 8
_LONGEST_NOTE = 160
_LISTS = frozenset({"affiliation", "award", "career", "relatives", "school"})
_ANYBODYS = frozenset({"email", "fax", "other", "phone", "website"})
"""Labels that, unlike "Education", do not bring the person's own page back to the person."""


def read_statements(reading: Reading) -> list[Statement]:
    """The statements that may be about the person, in order. No text is read twice."""
    coreference = Coreference(reading.name.words[0], reading.language, own_page=reading.kind is PageKind.OWN)
    entries = [mention.start for mention in reading.mentions]
    statements: list[Statement] = []
    position = 0
    for entry in sorted([*entries, reading.body]) if coreference.own_page else entries:
        if entry >= position:
            coreference.turn_to(person=coreference.own_page and entry == reading.body)
            start = sentence_start(reading.text, entry, max(position, entry - 300), reading.language)
            position = _Walk(reading, coreference, statements).run(start, entry)
    return statements


class _Walk:
    """The state that one line hands on to the next."""

    def __init__(self, reading: Reading, coreference: Coreference, statements: list[Statement]) -> None:
        self.reading = reading
        self.language = reading.language
        self.coreference = coreference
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
        reach = reading.body + _OWN_PAGE_REACH if self.coreference.own_page else 0
        while start < len(reading.text):
            end, following = sentence_end(reading.text, start, self.language)
            text, ties = self._masked(start, end)
            self._read(start, text, ties)
            start, previous = max(following, start + len(text)), start
            lost = self.drift > _MOST_DRIFT or self.depth > 4 * _MOST_DRIFT or not self.coreference.may_go_on
            if start > entry and ((lost and start >= reach) or previous < reading.body <= start):
                break
        return start

    def _read(self, start: int, text: str, ties: dict[int, Tie | None]) -> None:
        prose = is_prose(text)
        label, body = self._label(start, text, prose, named=bool(ties))
        continues = self.coreference.on_person
        if not (ties or label or self.coreference.may_go_on or self._returns_to_owner(text)):
            self.depth += 1
            return
        words = word_set(text)
        if self.language.regex(r"(?i){life_verb}\b").match(text):
            text = text[0].lower() + text[1:]
        references = self._references(text, words, ties, label, body, prose)
        tied = [reference.tie for reference in references if reference.tie]
        if not ties and not tied and self._is_third_party(text, words):
            self.coreference.turn_to(person=False)
        elif references:
            self.coreference.follow(references, text, words, prose)
            is_below_name = self.in_block or Tie.NAME in tied
            self.in_block = is_below_name and not prose and all(reference.tie for reference in references[-2:])
        elif (
            body
            and self.coreference.own_page
            and (label not in _ANYBODYS or self.language.pattern("contact_label").match(text))
        ):
            self.coreference.turn_to(person=True)
        self.depth = 0 if tied else self.depth + 1
        self.drift = 0 if tied else self.drift + (5 if prose or not self.in_block else 1) * (not label)
        is_story = not self.coreference.may_be_subject and text.endswith(".")  # A short sentence below a byline
        is_entry = self.coreference.on_person and (label or not (prose or is_story))
        tie = self._tie(start) if is_entry else None
        if body < len(text) and (tied or tie or ties or (continues and references)):
            self.statements.append(
                Statement(self.language, start, text, prose, references, tie, continues, words, label, body, self.depth)
            )

    def _returns_to_owner(self, text: str) -> bool:
        """Whether a statement on the person's own page says "I", or opens on their given name."""
        has_given_name = text.lower().startswith(f"{self.reading.name.words[0]} ")
        return self.coreference.own_page and (
            has_given_name or bool(self.language.pattern("first_person").search(text))
        )

    def _is_third_party(self, text: str, words: frozenset[str]) -> bool:
        """Whether a short statement turns to the publisher or the reporter, whose contacts will follow."""
        is_possible = len(text) <= _LONGEST_NOTE and self.language.may_match("third_party", words)
        return is_possible and bool(self.language.regex(THIRD_PARTY).search(text.lower()))

    def _references(
        self, text: str, words: frozenset[str], ties: dict[int, Tie | None], label: str, body: int, prose: bool
    ) -> list[Reference]:
        references = self.coreference.references(text, words, ties) if body < len(text) else []
        if label not in ("", "other", "career") and not ties and not prose:
            # A name after "Advisor:" is a value, and no new subject.
            return [reference for reference in references if reference.tie]
        if label == "relatives" and body and not self.language.pattern("spouse_label").match(text):
            return [reference._replace(tie=None) for reference in references]
        if (
            not ties
            and not label
            and self.coreference.may_be_subject
            and self.language.regex(r"\W*{subjectless}\b").match(text)
        ):
            verb = self.language.regex(r" {verb}\b")
            has_subject = any(not ref.tie and verb.match(text, ref.end) for ref in references)
            return references if has_subject else [Reference(-1, 0, Tie.PRONOUN), *references]
        return references

    def _label(self, start: int, text: str, prose: bool, *, named: bool) -> tuple[str, int]:
        """The label that a line has or stands below, and where its value starts."""
        label, body = opening_label(text, self.language)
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
        if self.in_block and self.drift <= _MOST_DRIFT:
            return Tie.BLOCK
        return Tie.PAGE if self.coreference.own_page and start >= self.reading.body else Tie.FOLLOWS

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
