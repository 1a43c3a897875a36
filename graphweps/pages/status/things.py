"""Pages on which the name belongs to a street, a ship, a school, an award or a firm, and to no person."""

import re
from collections.abc import Sequence

from graphweps.text.languages import Language
from graphweps.text.names import Mention

_NOUN = r"(?i)(?:,(?= (?:Inc|Ltd|LLC)))?(?: (?:{things.qualifier}|({named_thing_nouns}))(?![\w-])){1,4}"
_POINTS_AT_THING = r"(?i)(?:\b{things.points_at}|\b\d{1,5},?) \Z"
_ARTICLE = r"(?i)\b{article}\Z"
_REACH = 24
# A school's pupils shorten its name now and then. A page that tells more of the eponym is about her.
_THINGS_PER_OTHER_MENTION = 4


def named_thing(text: str, mentions: Sequence[Mention], language: Language) -> str:
    """The thing that bears the name, if next to no mention can be of a person, or else ""."""
    readings = [_thing(text, mention, language) if mention.full else ("", False) for mention in mentions]
    certain = [thing for thing, sure in readings if sure]
    if not certain:
        return ""
    known = set(certain)
    things = sum(thing in known for thing, _ in readings)
    others = sum(
        thing not in known and not _before(language.regex(_ARTICLE), text, mention)
        for (thing, _), mention in zip(readings, mentions, strict=True)
    )
    return f"the name stands for {certain[0]}" if things >= _THINGS_PER_OTHER_MENTION * others else ""


def _thing(text: str, mention: Mention, language: Language) -> tuple[str, bool]:
    """What the mention may name other than a person, and whether it surely does."""
    written = " ".join(text[mention.start : mention.end].split())
    if leading := _before(language.regex(r"\b{things.before} \Z"), text, mention):
        return f"a place or an institution: {leading[0]}{written}", True
    if ship := _before(language.regex(r"\b{things.ship} \Z"), text, mention):
        return f"a ship: {ship['prefix'] or 'the'} {written}", True
    described = language.regex(r" {things.is_a}\b").match(text, mention.end)
    if described and _before(language.regex(_ARTICLE), text, mention):
        return f"a {described['kind']}: the {written}", True
    noun = language.regex(_NOUN).match(text, mention.end)
    if not noun or not noun[1] or not noun[1][0].isupper():
        return "", False
    goes_on = language.regex(" {things.goes_on}").match(text, noun.end())
    sure = not goes_on or bool(_before(language.regex(_POINTS_AT_THING), text, mention))
    kind = language.kinds("named_things").get(noun[1].lower(), "a_thing").replace("_", " ")
    return f"{kind}: {written}{noun[0]}", sure


def _before(pattern: re.Pattern[str], text: str, mention: Mention) -> re.Match[str] | None:
    return pattern.search(text, max(0, mention.start - _REACH), mention.start)
