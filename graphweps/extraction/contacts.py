"""Phone and fax numbers, and web sites."""

import re
from collections.abc import Iterator

from graphweps.extraction.candidates import LABELLED, Candidate, Cue, Grade, cue_before, cues, owned
from graphweps.extraction.reading import Reading
from graphweps.extraction.statements import MASK, Statement

_DIGITS = re.compile(r"[0-9][0-9][ .)/–-]{0,3}[0-9]{2}[ .)/–-]{0,3}[0-9]{2}")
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
_SWITCHBOARD = re.compile(
    r"(?i:\b(?:switchboard|reception|front desk|main|general|head office|enquiries|customer \w+|toll[- ]free|us))"
    r"(?i: (?:office|line|number|(?:tele)?phone|tel|at|on))*\W{0,4}\Z"
)
_TOLL_FREE = re.compile(r"\W*(?:1\W*)?8(?:00|33|44|55|66|77|88)\W+\d{3}\W*\d{4}\Z|\(?0800")
_FAX_AFTER = re.compile(r"(?i: ?\(fax\)| fax\b(?![.: ]*[\d(+]))")
_URL = re.compile(r"(?i:\bhttps?://|\bwww\.)[^\s<>\"'()\[\]]{3,200}(?<![.,;:!?])")
_BARE_HOST = re.compile(r"[\w-]{1,63}(?:\.[\w-]{2,63}){1,4}(?:/\S{0,150})?\Z")
_SITE_CUES = cues(label=(Grade.STATED, r"(?i:\b(?:web ?site|home ?page|web ?page|web|blog))(?: is| at)?\W{1,4}"))


def numbers(statement: Statement) -> Iterator[Candidate]:
    """Phone and fax numbers, but for those that are plainly an organisation's."""
    text = statement.text
    for match in _NUMBER.finditer(text) if _DIGITS.search(text) else ():
        number = match[0] if match[0].count("(") == match[0].count(")") else match[0].lstrip("(")
        if _TOLL_FREE.match(number) or _SWITCHBOARD.search(text, max(0, match.start() - 40), match.start()):
            continue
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
