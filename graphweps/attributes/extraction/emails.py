"""Email addresses in the text, plain or disguised, and behind mailto links."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from graphweps.attributes import normalise
from graphweps.attributes.extraction.candidates import LABELLED, Candidate, Cue, Grade
from graphweps.attributes.extraction.phrases import bare_words
from graphweps.attributes.extraction.reading import PageKind, Reading
from graphweps.attributes.extraction.statements import Statement, Tie
from graphweps.pages.page import Link
from graphweps.text.languages import MASK
from graphweps.text.tokens import LETTERS, fold

_AT = r" ?[\[({<] ?(?:at|AT|@) ?[\])}>] ?| @ | AT "
_DOT = r" ?[\[({<] ?(?:dot|DOT|\.) ?[\])}>] ?| dot | DOT "
_PART = r"[A-Za-z0-9-]{1,63}+"
_DOMAIN = rf"{_PART}(?:(?:\.|{_DOT}){_PART}){{1,5}}"
_FROM_AT = re.compile(rf"(?:@|{_AT}| at ){_DOMAIN}")
# Each starts with a literal, which makes it many times faster over a whole page than one pattern for all.
_AT_SIGNS = (
    re.compile("@"),
    re.compile(r"at(?<=[\[({< ]at)(?: ?[\])}>]|(?= [a-z0-9-]{1,63}(?:\.[a-z]| [\[(]?dot\b)))"),
    re.compile(r"AT\b(?<=\WAT)"),
)
_MAILBOX = re.compile(rf"(?<![\w.+%-])[A-Za-z0-9][\w.+%-]{{0,63}}(?:(?:{_DOT})[\w-]{{1,30}}){{0,2}}\Z")
_CONTACT_PAGE_LENGTH = 1_200


def emails(reading: Reading, statements: list[Statement]) -> Iterator[Candidate]:
    """Addresses that spell the name, anywhere on the page, and less telling ones where the text is about the person."""
    pending = iter(statements)
    statement = next(pending, None)
    for start, written in _written_addresses(reading.text, reading.language.words("function_words")):
        while statement and statement.start + len(statement.text) <= start:
            statement = next(pending, None)
        here = statement if statement and statement.start <= start else None
        owner = here.owner(start - here.start, start - here.start + len(written)) if here else None
        address = _address(written)
        grade = _fit(reading, address)
        if grade is None or _is_prose(reading, start, written):
            continue
        if here and grade < Grade.STATED and here.is_third_partys(start - here.start):
            continue
        if here and owner and here.label == "email" and grade < Grade.STATED and owner[0] is not Tie.FOLLOWS:
            cue = LABELLED if owner[0] is Tie.BLOCK else Cue("label", Grade.IMPLIED)
        elif grade is Grade.STATED or (grade is Grade.IMPLIED and (owner or reading.kind is not PageKind.OTHER)):
            cue = Cue("name" if grade is Grade.STATED else "part", Grade.STATED)
        elif owner and owner[0] is Tie.NAME and owner[1] < 20:
            cue = Cue("beside", Grade.IMPLIED)
        else:
            continue
        text = written if written.lower() == address else address
        tie = owner[0] if owner else Tie.PAGE
        yield Candidate("email", text, start, cue, tie, reading.distance(start), here.depth if here else 0)


def linked_emails(reading: Reading, statements: list[Statement]) -> Iterator[tuple[str, Link]]:
    """Addresses that only a link holds, on a page about the person or a short one that gives a contact."""
    links = [link for link in reading.document.links if link.href.startswith(("mailto:", "MAILTO:", "Mailto:"))]
    if reading.kind is PageKind.OTHER:
        is_contact = len({link.href for link in links}) == 1 or any(map(_is_entry, statements))
        if not is_contact or len(reading.document.content) > _CONTACT_PAGE_LENGTH:
            return
    roles, regex = reading.language.words("roles"), reading.language.regex
    for link in links:
        address = _address(unquote(link.href).partition("?")[0])
        grade = _fit(reading, address)
        if grade is None or "@" in link.text or not roles.isdisjoint(set(bare_words(link.text)) - {"contact", "mail"}):
            continue
        is_name = any(m.full and m.end == len(link.text) for m in reading.name.mentions(link.text))
        on_own_page = reading.kind is PageKind.OWN and (grade is Grade.IMPLIED or regex("(?i){me}").search(link.text))
        invites = regex("(?i){invitation}").search(link.text) or not any(map(str.isalpha, link.text))
        if is_name or (invites and (grade is Grade.STATED or on_own_page)):
            yield address, link


def _is_prose(reading: Reading, start: int, written: str) -> bool:
    """Whether what looks like an address is "she works at tarn.example", or the end of "Ada Quill@tarn.example"."""
    given, family = reading.name.words[0], reading.name.words[-1]
    mailbox, plain_at, host = written.partition(" at ")
    if plain_at and "dot" not in host and not reading.spells_name(mailbox):
        return True
    before = fold(reading.text[max(0, start - 30) : start])
    return before.endswith(f"{given} ") and fold(written).startswith(f"{family}@")


def _is_entry(statement: Statement) -> bool:
    """Whether a line opens with the name, as in a directory."""
    return not statement.prose and statement.text[:7].count(MASK) > 0 and statement.tie is Tie.BLOCK


def _written_addresses(text: str, no_mailboxes: frozenset[str]) -> Iterator[tuple[int, str]]:
    """Each address and its position. The search starts from the at signs, which are few."""
    end = 0
    for sign in sorted(match.start() for pattern in _AT_SIGNS for match in pattern.finditer(text)):
        if sign >= end and (domain := _FROM_AT.search(text, max(0, sign - 3), sign + 200)):
            mailbox = _MAILBOX.search(text, max(end, domain.start() - 80), domain.start())
            if mailbox and domain.start() <= sign and mailbox[0].lower() not in no_mailboxes:
                end = domain.end()
                yield mailbox.start(), text[mailbox.start() : end]


def _address(written: str) -> str:
    address = normalise("email", written[:400]) or ""
    return address if address.rpartition(".")[2].isalpha() else ""


def _fit(reading: Reading, address: str) -> Grade | None:
    """How well an address fits the name, or `None` if it is a role's or spells somebody else's name."""
    mailbox, _, host = address.partition("@")
    given, family = reading.name.words[0], reading.name.words[-1]
    words = re.findall(LETTERS, fold(mailbox))
    letters = "".join(words)
    if not address or "webmaster" in letters:
        return None
    family_first = letters.startswith(family) and (letters == family or given[0] in letters[len(family) :][:2])
    if reading.spells_name(mailbox) or (family_first and len(letters) <= len(family) + 2):
        return Grade.STATED
    if reading.spells_name(host) or (letters == given and family in host):
        return Grade.STATED
    is_department = mailbox != given and mailbox in reading.language.words("fields")
    if is_department or not reading.language.words("roles").isdisjoint([mailbox, *words]):
        return None
    initials = 2 <= len(letters) <= 3 and letters[0] == given[0] and letters[-1] == family[0]
    shortened = letters.startswith((given[0] + family[:4], given[:3] + family[:1])) or family.startswith(letters[:6])
    if letters == given or initials or (len(words) == 1 and len(letters) > 3 and shortened):
        return Grade.IMPLIED
    return None if family in letters or len(words) > 1 else Grade.NEARBY
