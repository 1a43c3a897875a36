"""Whom the names, pronouns and words such as "her father" in a statement refer to."""

import re

from graphweps.extraction.phrases import PROPER_RUN, any_of, bare_words, person_in
from graphweps.extraction.statements import MASK, Reference, Tie
from graphweps.extraction.vocabulary import KIN, OTHERS, THINGS

_KIN = any_of(KIN)
_ADJECTIVES = r"(?:(?!and |of |to |as )[a-z-]{3,12}[ -]){0,2}"
FIRST_PERSON = re.compile(r"\b(?:I(?=[ '’][a-z])|[Mm]y\b|me\b)")
_REFERENCE = re.compile(
    rf"(?<!\w)(?=[{MASK}\w])(?!(?:the|of|and|in|to|a|for|that|on|with|as|at|by|from) )"
    rf"(?:(?P<mention>{MASK}+(?P<whose>['’]s? {_ADJECTIVES}{any_of(KIN | OTHERS)}\b)?)"
    r"|(?P<resumed>(?:(?<=[,);] )|(?<= and )|(?<= but ))(?:then |later |now )?"
    r"(?:was|is|has|had|became|served|works|worked|studied|graduated|joined|received|died)\b)"
    rf"|(?P<other>(?:(?:[Hh]is|[Hh]er|[Mm]y) {_ADJECTIVES})?{_KIN}\b(?! of\b|['’]s (?:book|author|writer))"
    rf"|(?:[Hh]is|[Hh]er|[Mm]y) {_ADJECTIVES}{any_of(OTHERS)}\b|[Ww]eb ?master\b|[Mm]aintained by\b)"
    rf"|(?P<he>[Hh](?:e|is)\b)|(?P<she>(?:[Ss]he|[Hh]er)\b)|(?P<first>{FIRST_PERSON.pattern})"
    rf"|(?P<run>{PROPER_RUN}))"
)
_KIN_OF = re.compile(
    rf"(?i:\b(?:{_KIN}|assistant|secretary|spokes\w+|student|friend) (?:of|to|for) (?:the late )?(?:\w{{2,4}}\.? )?)\Z"
)
_NAMED_AFTER = re.compile(rf" ({PROPER_RUN})")
_NO_PERSON_AFTER = re.compile(r"\b(?:[Ii]n|[Aa]t|[Tt]he|from|near|for|joined|attended|an?|[a-z]+ of|\d+),? \Z")
_BYLINE = re.compile(rf"(?i:\bby:?|\bauthor:|\bfrom:) (?:\w+\.? )?{MASK}")
_EITHER = frozenset({"he", "she"})
_HE = re.compile(r"\b(?:\w*father|\w*son|brother|husband|uncle|nephew|dad|Mr)\b")
_SHE = re.compile(r"\b(?:\w*mother|\w*daughter|sister|wife|aunt|niece|widow|m[ou]m|Mrs|Ms|Miss)\b")


class Cast:
    """Who has been spoken of so far on a page."""

    def __init__(self, given_name: str, *, own_page: bool) -> None:
        self.own_page = own_page
        self._given_name = given_name
        self._other_names: set[str] = set()
        self._pronoun = ""
        """The person's, once a sentence has shown it."""
        self._taken = _EITHER
        """The pronouns that would now refer to somebody else."""

    @property
    def on_person(self) -> bool:
        """Whether the latest subject is the person."""
        return not self._taken

    @property
    def may_go_on(self) -> bool:
        """Whether a pronoun could still refer to the person."""
        return self._taken != _EITHER

    def turn_to(self, *, person: bool) -> None:
        self._taken = frozenset() if person else _EITHER

    def follow(self, references: list[Reference], text: str, prose: bool) -> None:
        """Take note of a statement's subject."""
        first = references[0]
        words = text[first.start : first.end]
        if first.tie is Tie.PRONOUN and not first.start and words in ("He", "She"):
            self._pronoun = words.lower()
        if prose and first.start > 2 and _BYLINE.search(text):
            self.turn_to(person=False)
        elif first.tie or (not prose and references[-1].tie):
            last = _sex(text[references[-1].start : references[-1].end])
            self._taken = frozenset({last} - {"", self._pronoun} if references[-1].end > len(text) - 3 else ())
        elif self.may_go_on and words.startswith(("His ", "Her ")):
            # After "Her father was a miner", "she" is still the person.
            self._taken = frozenset({_sex(words) or "they"}) if words.rpartition(" ")[2] in KIN else _EITHER
        else:
            self.turn_to(person=False)

    def references(self, text: str, mention_ties: dict[int, Tie | None]) -> list[Reference]:
        """The references in a masked statement. `mention_ties` has the tie of each mention by its position."""
        found: list[Reference] = []
        for match in _REFERENCE.finditer(text):
            start, end = match.span()
            match match.lastgroup:
                case "run":
                    found += self._named(text, start, match[0])
                case "mention":
                    found += self._mention(match, mention_ties.get(start), is_first=not found)
                case "resumed" if found and found[-1].tie != found[0].tie:
                    found.append(Reference(start, start, found[0].tie))
                case "he" | "she" as pronoun:
                    ours = found[0].tie if found else pronoun not in self._taken
                    is_new = found and found[0].tie is Tie.NAME
                    fits = is_new or self._pronoun in ("", pronoun)
                    found.append(Reference(start, end, Tie.PRONOUN if ours and fits else None))
                case "first":
                    found.append(Reference(start, end, Tie.PRONOUN if self.own_page else None))
                case "other":
                    found.append(Reference(start, end, None))
        return found

    def _mention(self, match: re.Match[str], tie: Tie | None, *, is_first: bool) -> list[Reference]:
        """In "Ada Quill's father" and "the Ada Quill Museum", the mention is not who is spoken of."""
        text, (start, end) = match.string, match.span()
        before = text[max(0, start - 32) : start]
        if _KIN_OF.search(before) and not match["whose"]:
            return [Reference(start, start, None)] * is_first + [Reference(start, end, None)]
        after = _NAMED_AFTER.match(text, end)
        words = bare_words(after[1]) if after else ()
        is_thing = not THINGS.isdisjoint(words if before.lower().endswith("the ") else words[:1])
        is_thing |= tie is Tie.SHORT_NAME and before.endswith(" in ")
        is_spouse = tie is Tie.SHORT_NAME and self._pronoun and _sex(before[-6:]) not in ("", self._pronoun)
        if tie is Tie.NAME and not start and not self.own_page:
            self._pronoun = ""  # It may be a namesake's turn.
        return [Reference(start, end, None if match["whose"] or is_thing or is_spouse else tie)]

    def _named(self, text: str, start: int, run: str) -> list[Reference]:
        end = start + len(run)
        if text.startswith(f" {MASK}", end):
            return []
        if " " not in run:
            word = bare_words(run)[0]
            if word == self._given_name:
                return [Reference(start, end, Tie.SHORT_NAME)]
            if word in self._other_names:
                return [Reference(start, end, None)]
        person = person_in(run)
        if not person or (not person[1] and _NO_PERSON_AFTER.search(text, max(0, start - 16), start)):
            return []
        self._other_names.add(bare_words(run)[-1])
        return [Reference(start + person[0], end, None)]


def _sex(words: str) -> str:
    return "he" if _HE.search(words) else "she" if _SHE.search(words) else ""
