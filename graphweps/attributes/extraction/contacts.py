"""Phone and fax numbers, and web sites."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from graphweps.attributes.extraction.candidates import LABELLED, Candidate, Cue, Cues, Grade, owned
from graphweps.attributes.extraction.reading import PageKind, Reading
from graphweps.attributes.extraction.statements import Statement
from graphweps.pages.page import Link

_HYPHENS = str.maketrans("\u2010\u2011\u2012\u2212", "----")
_DIGITS = re.compile(r"[0-9][0-9][ .)/\u2010-\u2013\u2212-]{0,3}[0-9]{2}[ .)/\u2010-\u2013\u2212-]{0,3}[0-9]{2}")
_NUMBER = re.compile(
    r"(?<![\w/.,$#=-])(?!\(?[12]\d{3} ?[-–] ?[12]\d{3}\b)"
    r"(?:\(?\+ ?)?\(?\d(?:[ .()/–-]{0,3}\d){6,14}+(?: ?(?:ext\.?|x) ?\d{1,5})?(?![\w/])"
)
_PHONE_SHAPE = re.compile(
    r"\(?\+|(?:1[ .-])?\(?\d{3}\)?[ .-]{1,2}\d{3}[ .-]{1,2}\d{4}\Z|\(?0\d{1,4}\)? \d{3,4} ?\d{3,4}\Z"
)
_NUMBER_CUES = Cues("phone", fax=Grade.STATED, label=Grade.STATED, call=Grade.STATED)
_SWITCHBOARD = r"(?i){switchboard}\W{0,4}\Z"
_TOLL_FREE = re.compile(r"\W*(?:1\W*)?8(?:00|33|44|55|66|77|88)\W+\d{3}\W*\d{4}\Z|\(?0800")
_FAX_AFTER = re.compile(r"(?i: ?\(fax\)| fax\b(?![.: ]*[\d(+]))")
_URL = re.compile(r"(?i:\bhttps?://|\bwww\.)[^\s<>\"'()\[\]]{3,200}(?<![.,;:!?])")
_BARE_HOST = re.compile(r"[\w-]{1,63}(?:\.[\w-]{2,63}){1,4}(?:/\S{0,150})?\Z")
_SITE_CUES = Cues("website", label=Grade.STATED)


def numbers(statement: Statement) -> Iterator[Candidate]:
    """Phone and fax numbers, but for those that are plainly an organisation's."""
    if not _DIGITS.search(statement.text):
        return
    text = statement.text.translate(_HYPHENS)
    for match in _NUMBER.finditer(text):
        number = match[0] if match[0].count("(") == match[0].count(")") else match[0].lstrip("(")
        if _TOLL_FREE.match(number) or statement.follows(_SWITCHBOARD, match.start(), 40):
            continue
        if statement.is_third_partys(match.start()):
            continue
        cue = _NUMBER_CUES.before(statement, match.start())
        is_fax = (cue.name == "fax" if cue else statement.label == "fax") or _FAX_AFTER.match(text, match.end())
        if is_fax or statement.label == "phone":
            cue = LABELLED
        elif not _PHONE_SHAPE.match(number) and (not cue or cue.name == "call"):
            continue
        start = match.end() - len(number)
        yield from owned(statement, "fax" if is_fax else "phone", start, number, cue or Cue("shape", Grade.IMPLIED))


def linked_numbers(reading: Reading) -> Iterator[tuple[str, Link]]:
    """A number that only a `tel:` link holds, on the person's own page, where the link speaks of them."""
    for link in reading.document.links if reading.kind is PageKind.OWN else ():
        is_personal = link.href.lower().startswith("tel:") and (
            reading.language.regex("(?i){me}").search(link.text) or reading.name.mentions(link.text)
        )
        if is_personal and _NUMBER.fullmatch(number := unquote(link.href[4:]).strip("/ ")):
            yield number, link


def websites(reading: Reading, statement: Statement) -> Iterator[Candidate]:
    """Addresses that are labelled as the person's site, or that spell the name."""
    text = statement.text
    matches = list(_URL.finditer(text)) if "ww" in text or "//" in text or "WW" in text else []
    if statement.label == "website" and not matches:
        matches = list(filter(None, [_BARE_HOST.match(text, statement.body)]))
    for match in matches:
        url = reading.text[statement.start + match.start() : statement.start + match.end()]
        cue = LABELLED if statement.label == "website" else _SITE_CUES.before(statement, match.start())
        named = reading.spells_name(url.partition("//")[2].partition("/")[0] or url.partition("/")[0])
        if cue or named:
            cue = cue or Cue("name", Grade.IMPLIED)
            yield from owned(statement, "website", match.start(), url, cue, "named" if named else "unnamed")
