"""Email addresses, phone and fax numbers, and web sites."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from graphweps.attributes import normalise
from graphweps.extraction.candidates import LABELLED, LOOSE, Candidate, Cue, Grade, cue_before, cues, owned
from graphweps.extraction.reading import PageKind, Reading
from graphweps.extraction.statements import MASK, Statement, Tie
from graphweps.extraction.vocabulary import FUNCTION_WORDS, ROLES
from graphweps.names import fold

_AT = r" ?[\[({<] ?(?:at|AT|@) ?[\])}>] ?| @ | AT "
_DOT = r" ?[\[({<] ?(?:dot|DOT|\.) ?[\])}>] ?| dot | DOT "
_PART = r"[A-Za-z0-9-]{1,63}+"
_DOMAIN = rf"{_PART}(?:(?:\.|{_DOT}){_PART}){{1,5}}"
# A plain " at " is a disguise only before a spelled-out dot: "she works at tarn.example" is no address.
_FROM_AT = re.compile(rf"(?:@|{_AT}){_DOMAIN}| at (?={_PART}(?:\.{_PART})?(?:{_DOT})){_DOMAIN}")
_AT_SIGNS = re.compile(r"@|at[\])}> ](?<=[\[({< ]at.)(?:(?<! )| ?[\])}>]|(?=\S+ [\[(]?dot\b))|AT\b(?<=[\[({< ]AT)")
_MAILBOX = re.compile(rf"(?<![\w.+%-])[A-Za-z0-9][\w.+%-]{{0,63}}(?:(?:{_DOT})[\w-]{{1,30}}){{0,2}}\Z")
_NUMBER = re.compile(
    r"(?<![\w/.,$#=-])(?!\(?[12]\d{3} ?[-–] ?[12]\d{3}\b)"
    r"(?:\(?\+ ?)?\(?\d(?:[ .()/–-]{0,3}\d){6,14}+(?: ?(?:ext\.?|x) ?\d{1,5})?(?![\w/])"
)
_PHONE_SHAPE = re.compile(
    r"\(?\+|(?:1[ .-])?\(?\d{3}\)?[ .-]{1,2}\d{3}[ .-]{1,2}\d{4}\Z|\(?0\d{1,4}\)? \d{3,4} ?\d{3,4}\Z"
)
_PHONE_LABEL = r"(?:tele)?phone|tel|ph|voice(?: mail)?|mobile|cell|direct|office|[tpm](?=[.:])"
_NUMBER_CUES = cues(
    fax=(Grade.STATED, r"(?i:\bfax(?:/\w+)?|\bfacsimile|\bf(?=[.:]))(?: number| no)?\W{0,4}"),
    label=(Grade.STATED, rf"(?i:\b(?:{_PHONE_LABEL}))(?: number| no)?(?: is)?\W{{0,4}}"),
    call=(Grade.STATED, rf"(?i:\b(?:call|reached|contact(?:ed)?|ring|phone)\b(?! us))[\w {MASK}]{{0,35}} "),
)
_FAX_AFTER = re.compile(r"(?i: ?\(fax\)| fax\b(?![.: ]*[\d(+]))")
_URL = re.compile(r"(?i:\bhttps?://|\bwww\.)[^\s<>\"'()\[\]]{3,200}(?<![.,;:!?])")
_BARE_HOST = re.compile(r"[\w-]{1,63}(?:\.[\w-]{2,63}){1,4}(?:/\S{0,150})?\Z")
_SITE_CUES = cues(label=(Grade.STATED, r"(?i:\b(?:web ?site|home ?page|web ?page|web|blog))(?: is| at)?\W{1,4}"))


def emails(reading: Reading, statements: list[Statement]) -> Iterator[Candidate]:
    """Addresses that spell the name, anywhere on the page, and others where the text is about the person."""
    pending = iter(statements)
    statement = next(pending, None)
    for start, address in _addresses(reading.text):
        while statement and statement.start + len(statement.text) <= start:
            statement = next(pending, None)
        here = statement if statement and statement.start <= start else None
        owner = here.owner(start - here.start, start - here.start + len(address)) if here else None
        for candidate in _email(reading, address, start, owner[0] if owner else None, here.depth if here else 0):
            is_labelled = here and here.label == "email" and candidate.tie is Tie.BLOCK
            yield candidate._replace(cue=LABELLED) if is_labelled and candidate.cue.grade < Grade.STATED else candidate
    for link in reading.document.links:
        if link.href[:7].lower() == "mailto:" and "@" not in link.text:
            address = unquote(link.href[7:]).partition("?")[0].strip()
            is_name = any(mention.full for mention in reading.name.mentions(link.text))
            says_me = reading.kind is PageKind.OWN and re.search(r"(?i)\bme\b|^e-?mail$", link.text)
            tie = Tie.NAME if is_name else Tie.PAGE if says_me else None
            for candidate in _email(reading, address, reading.mentions[0].start, tie, 0):
                yield candidate._replace(cue=Cue("link", Grade.STATED)) if tie else candidate


def _addresses(text: str) -> Iterator[tuple[int, str]]:
    """Each address and its position. The search starts from the at signs, which are few."""
    end = 0
    for sign in _AT_SIGNS.finditer(text):
        if sign.start() >= end and (domain := _FROM_AT.search(text, max(0, sign.start() - 3), sign.end() + 200)):
            mailbox = _MAILBOX.search(text, max(end, domain.start() - 80), domain.start())
            if mailbox and domain.start() <= sign.start() and mailbox[0].lower() not in FUNCTION_WORDS:
                end = domain.end()
                yield mailbox.start(), text[mailbox.start() : end]


def _email(reading: Reading, written: str, start: int, tie: Tie | None, depth: int) -> Iterator[Candidate]:
    address = normalise("email", written)
    if not address or not address.rpartition(".")[2].isalpha():
        return
    cue = _mailbox_cue(reading, *address.split("@"))
    if cue and (tie or cue.grade is Grade.STATED or (cue.grade is Grade.IMPLIED and reading.kind is PageKind.OWN)):
        text = written if written.lower() == address else address
        yield Candidate("email", text, start, cue, tie or Tie.FOLLOWS, reading.distance(start), depth)


def _mailbox_cue(reading: Reading, mailbox: str, host: str) -> Cue | None:
    """How well an address fits the name, or `None` if it is a role's or spells somebody else's name."""
    given, family = reading.name.words[0], reading.name.words[-1]
    letters = re.findall(r"[^\W\d_]+", fold(mailbox))
    joined = "".join(letters)
    if (
        reading.spells_name(mailbox)
        or joined in (family, family + given[0])
        or re.fullmatch(f"{family}.{given[0]}", joined)
    ):
        return Cue("name", Grade.STATED)
    if reading.spells_name(host) or (joined == given and family in host):
        return Cue("host", Grade.STATED)
    if mailbox in ROLES or not ROLES.isdisjoint(letters):
        return None
    initials = 2 <= len(joined) <= 3 and joined[0] == given[0] and joined[-1] == family[0]
    shortened = joined.startswith((family[:5], given[0] + family[:4], given[:3] + family[:1]))
    if joined == given or initials or (len(letters) == 1 and shortened):
        return Cue("part", Grade.IMPLIED)
    return None if family in joined or len(letters) > 1 else LOOSE


def numbers(statement: Statement) -> Iterator[Candidate]:
    """Phone and fax numbers."""
    text = statement.text
    for match in _NUMBER.finditer(text):
        number = match[0] if match[0].count("(") == match[0].count(")") else match[0].lstrip("(")
        cue = cue_before(text, match.start(), _NUMBER_CUES)
        is_fax = (cue.name == "fax" if cue else statement.label == "fax") or _FAX_AFTER.match(text, match.end())
        if is_fax or statement.label == "phone":
            cue = LABELLED
        elif not _PHONE_SHAPE.match(number) and (not cue or cue.name == "call"):
            continue
        start = match.end() - len(number)
        yield from owned(statement, "fax" if is_fax else "phone", start, number, cue or Cue("shape", Grade.IMPLIED))


def websites(reading: Reading, statement: Statement) -> Iterator[Candidate]:
    """Addresses that are labelled as the person's site, or that spell the name."""
    text = statement.text
    matches = list(_URL.finditer(text)) if "ww" in text or "//" in text or "WW" in text else []
    if statement.label == "website" and not matches:
        matches = list(filter(None, [_BARE_HOST.match(text, statement.body)]))
    for match in matches:
        url = reading.text[statement.start + match.start() : statement.start + match.end()]
        cue = LABELLED if statement.label == "website" else cue_before(text, match.start(), _SITE_CUES)
        named = reading.spells_name(url.partition("//")[2].partition("/")[0] or url.partition("/")[0])
        if cue or named:
            cue = cue or Cue("name", Grade.IMPLIED)
            yield from owned(statement, "website", match.start(), url, cue, "named" if named else "unnamed")
