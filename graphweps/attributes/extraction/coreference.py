"""Whom the names, pronouns and words such as "her father" in a statement refer to."""

import re

from graphweps.attributes.extraction.phrases import bare_words, person_in
from graphweps.attributes.extraction.statements import Reference, Tie
from graphweps.attributes.extraction.vocabulary import ordinary_words
from graphweps.text.languages import MASK, Language

_NAMED = r"(?P<mention>{name}+(?P<whose>{whose})?)"
_UNNAMED = r"(?P<resumed>{resumed})|(?P<other>{somebody})|(?P<he>{he})|(?P<she>{she})|(?P<first>{first_person})"
_REFERENCE = (
    r"(?<![a-z])(?:(?<!\w)(?=\w)(?!{skipped} )|(?={name}))"
    rf"(?:{_NAMED}|{_UNNAMED}|(?P<run>{{proper_run}}))"
)
_NAME_REFERENCE = rf"(?![a-z ])(?<![a-z])(?:{_NAMED}|(?<!\w)(?P<run>{{proper_run}}))"
"""Enough, and several times as fast, for a statement without pronouns and the like."""
_BYLINE = r"(?i:\b{byline}) (?:\w+\.? )?{name}"
_EITHER = frozenset({"he", "she"})


class Coreference:
    """The coreference state of a page: who has been spoken of so far, and whom a pronoun would refer to."""

    def __init__(self, given_name: str, language: Language, *, own_page: bool) -> None:
        self._language = language
        self.own_page = own_page
        self._given_name = given_name
        self._other_names: set[str] = set()
        self._pronoun = ""
        """The person's, once a sentence has shown it."""
        self._is_author = False
        """The latest mention was a byline, so the pronouns below it are the story's."""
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

    @property
    def may_be_subject(self) -> bool:
        """Whether a sentence that leaves out its subject would be about the person."""
        return self.on_person and not self._is_author

    def turn_to(self, *, person: bool) -> None:
        self._taken = frozenset() if person else _EITHER

    def follow(self, references: list[Reference], text: str, words: frozenset[str], prose: bool) -> None:
        """Take note of a statement's subject."""
        language, first = self._language, references[0]
        subject = text[first.start : first.end]
        if first.tie is Tie.PRONOUN and not first.start and language.pattern("subject_pronoun").fullmatch(subject):
            self._pronoun = "he" if language.pattern("he").match(subject) else "she"
        byline = first.start > 2 and language.may_match("byline", words) and language.regex(_BYLINE).search(text)
        if MASK in text:
            self._is_author = bool(byline) and not self.own_page
        if prose and byline:
            self.turn_to(person=False)
        elif first.tie or (not prose and references[-1].tie):
            last = references[-1]
            ends_with_somebody = last.end > len(text) - 3 and text[last.start : last.end].strip(MASK)
            self._taken = frozenset({self._sex(ends_with_somebody)} - {"", self._pronoun} if ends_with_somebody else ())
        elif self.may_go_on and language.regex("(?={capital})(?!{first_person}){possessive} ").match(subject):
            # After "Her father was a miner", "she" is still the person.
            is_kin = subject.rpartition(" ")[2].lower() in language.words("kin")
            self._taken = frozenset({self._sex(subject) or "they"}) if is_kin else _EITHER
        else:
            self.turn_to(person=False)

    def references(self, text: str, words: frozenset[str], mention_ties: dict[int, Tie | None]) -> list[Reference]:
        """The references in a masked statement. `mention_ties` has the tie of each mention by its position."""
        found: list[Reference] = []
        template = _REFERENCE if self._language.may_match("unnamed", words) else _NAME_REFERENCE
        for match in self._language.regex(template).finditer(text):
            start, end = match.span()
            match match.lastgroup:
                case "run":
                    found += self._named(text, start, match[0])
                case "mention":
                    found += self._mention(match, words, mention_ties.get(start), is_first=not found)
                case "resumed" if found and found[-1].tie != found[0].tie:
                    found.append(Reference(start, start, found[0].tie))
                case "he" | "she" as pronoun:
                    is_ours = self._is_ours(pronoun, text, found)
                    found.append(Reference(start, end, Tie.PRONOUN if is_ours else None))
                case "first":
                    found.append(Reference(start, end, Tie.PRONOUN if self.own_page else None))
                case "other":
                    found.append(Reference(start, end, None))
        return found

    def _is_ours(self, pronoun: str, text: str, earlier: list[Reference]) -> bool:
        """Whether a pronoun refers to the person, given the references before it in its sentence."""
        fits = self._pronoun in ("", pronoun)
        if not earlier:
            return fits and pronoun not in self._taken and not self._is_author
        latest = next(
            reference for reference in reversed(earlier) if reference.end > reference.start or reference is earlier[0]
        )
        is_subject = not latest.tie and self._language.regex(r" {verb}\b").match(text, latest.end)
        if is_subject and self._sex(text[latest.start : latest.end]) == pronoun:
            return False  # "..., where her father was posted as he served"
        return earlier[0].tie is Tie.NAME or (fits and bool(earlier[0].tie))

    def _mention(
        self, match: re.Match[str], words: frozenset[str], tie: Tie | None, *, is_first: bool
    ) -> list[Reference]:
        """In "Ada Quill's father" and "the Ada Quill Museum", the mention is not who is spoken of."""
        language, text, (start, end) = self._language, match.string, match.span()
        before = text[max(0, start - 32) : start]
        may_follow_kin = not match["whose"] and language.may_match("kin_of", words)
        if may_follow_kin and language.regex(r"(?i)\b{kin_of}\Z").search(before):
            return [Reference(start, start, None)] * is_first + [Reference(start, end, None)]
        after = text.startswith(" ", end) and language.pattern("proper_run").match(text, end + 1)
        following = bare_words(after[0]) if after else ()
        has_article = following and language.regex(r"(?i){article}\Z").search(before)
        is_thing = not language.words("things").isdisjoint(following if has_article else following[:1])
        if after and not has_article and text.startswith(" of ", after.end()):
            is_thing = False  # A list of authors has lost the line break before "University of Tarn".
        is_thing |= tie is Tie.SHORT_NAME and bool(language.regex(r" {before_place} \Z").search(before))
        is_spouse = tie is Tie.SHORT_NAME and self._pronoun and self._sex(before[-6:]) not in ("", self._pronoun)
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
            if word in self._other_names or (not start and self._is_surname(word, text, end)):
                return [Reference(start, end, None)]
            if word not in self._language.words("given_names") and "." not in run:
                return []
        person = person_in(run, self._language)
        if not person:
            return []
        if person == (0, False) and self._language.regex(r"\b{before_thing},? \Z").search(
            text, max(0, start - 16), start
        ):
            return []
        if bare_words(run)[-1] in self._language.words("places") and text[max(0, start - 2) : start - 1].isdigit():
            return []  # "346 Howard Hall"
        self._other_names.add(bare_words(run)[-1])
        return [Reference(start + person[0], end, None)]

    def _is_surname(self, word: str, text: str, end: int) -> bool:
        """Whether a sentence's first word is its subject, and so somebody else's family name."""
        language = self._language
        if (
            word in ordinary_words(language)
            or word in language.words("stop")
            or language.pattern("adverb").fullmatch(word)
            or language.pattern("subjectless").match(text)
        ):
            return False
        return bool(language.regex(r" {verb} (?!{he}|{she}|{name})").match(text, end))

    def _sex(self, words: str) -> str:
        """The pronoun that words such as "her uncle" or "Mrs" call for, if any."""
        regex = self._language.regex
        return "he" if regex(r"\b{male}\b").search(words) else "she" if regex(r"\b{female}\b").search(words) else ""
