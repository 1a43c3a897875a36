"""Pages on which the name belongs to a street, a ship, a school, an award or a firm, and to no person."""

import re
from collections.abc import Sequence

from graphweps.names import Mention, fold

_NOUNS = {
    "a street": "Street Road Avenue Ave Boulevard Blvd Drive Lane Way Highway Parkway Expressway Square Plaza",
    "a place": "Park Bridge Airport Stadium Arena Building Hall Gardens Playground Reserve Trail Tower",
    "a school": "School Elementary Academy College Kindergarten",
    "an institution": "Library Hospital Center Centre Theatre Theater Auditorium Hospice",
    "an award": "Award Awards Prize Medal Scholarship Fellowship Trophy Cup Bursary",
    "a firm": "Ltd Limited Inc LLC GmbH Corporation Dealerships Motors Cafe Restaurant Steakhouse Pub Inn Hotel",
}
_KINDS = {fold(noun): kind for kind, nouns in _NOUNS.items() for noun in nouns.split()}
_QUALIFIERS = "Memorial|High|Middle|Primary|Junior|Senior|Public|Community|International|Regional|Medical|State|Charter"
_NOUN = re.compile(rf"(?:,(?= (?:Inc|Ltd|LLC)))?(?: (?:{_QUALIFIERS}|(café|{'|'.join(_KINDS)}))(?![\w-])){{1,4}}", re.I)
# "Ada Quill Park Ranger" and "Ada Quill School of Nursing" can be a person and her job, with the line break lost.
_GOES_ON = re.compile(r" (?:of\b|for\b|and\b|&|[A-Z])")
_POINTS_AT_THING = re.compile(r"(?:\b(?:the|at|annual)|\b\d{1,5},?) \Z", re.I)
_SHIP = re.compile(r"\b(?:(USS|USNS|HMS|HMAS|HMCS|RMS|RNLB|SS|S\.S\.|MV|M/V|RV|R/V)|(?i:aboard|on board) the) \Z")
_ARTICLE = re.compile(r"\bthe \Z", re.I)
_IS_A = re.compile(
    r" (?:is|was) an? (?:[\w-]{1,20},? ){0,4}?"
    r"(ship|boat|ferry|yacht|trawler|schooner|vessel|café|pub|hotel|restaurant)\b"
)
_REACH = 14
# A school's pupils shorten its name now and then. A page that tells more of the eponym is about her.
_THINGS_PER_OTHER_MENTION = 4


def named_thing(text: str, mentions: Sequence[Mention]) -> str:
    """The thing that bears the name, if next to no mention can be of a person, or else ""."""
    readings = [_thing(text, mention) if mention.full else ("", False) for mention in mentions]
    certain = [thing for thing, sure in readings if sure]
    if not certain:
        return ""
    known = set(certain)
    things = sum(thing in known for thing, _ in readings)
    others = sum(
        thing not in known and not _before(_ARTICLE, text, mention)
        for (thing, _), mention in zip(readings, mentions, strict=True)
    )
    return f"the name stands for {certain[0]}" if things >= _THINGS_PER_OTHER_MENTION * others else ""


def _thing(text: str, mention: Mention) -> tuple[str, bool]:
    """What the mention may name other than a person, and whether it surely does."""
    written = " ".join(text[mention.start : mention.end].split())
    if ship := _before(_SHIP, text, mention):
        return f"a ship: {ship[1] or 'the'} {written}", True
    if (described := _IS_A.match(text, mention.end)) and _before(_ARTICLE, text, mention):
        return f"a {described[1]}: the {written}", True
    noun = _NOUN.match(text, mention.end)
    if not noun or not noun[1] or not noun[1][0].isupper():
        return "", False
    sure = not _GOES_ON.match(text, noun.end()) or bool(_before(_POINTS_AT_THING, text, mention))
    return f"{_KINDS[fold(noun[1])]}: {written}{noun[0]}", sure


def _before(pattern: re.Pattern[str], text: str, mention: Mention) -> re.Match[str] | None:
    return pattern.search(text, max(0, mention.start - _REACH), mention.start)
