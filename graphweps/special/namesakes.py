"""Pages about several people of the name: disambiguation pages, listings, directories and family trees."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from graphweps.names import Mention, fold
from graphweps.page import Value

_OPENING = 600
_ANNOUNCED_AFTER = re.compile(
    r"[\"”]? (?:(?:may|can|could) (?:also )?refer to|is the name of(?=:| several| the following)|profiles\b)", re.I
)
_ANNOUNCED_BEFORE = re.compile(
    r"(?<!other )(?<!more )\b(?:(?:people|persons|professionals) (?:named|called|with the name)"
    r"|(?:[2-9]|\d[\d,]{1,8})\+? (?:people|profiles|(?:public )?records)(?: found)? (?:for|matching))"
    r" [\"“]?\Z",
    re.I,
)
_DISAMBIGUATION = re.compile(r" \(disambiguation\)", re.I)
_BIRTH = re.compile(
    r"[,:]?\s(?:\(|[–—-] )?(?:was )?(?:born|b\.|birth|\*):?[^\n;)]{0,25}?\b(1[4-9]\d\d|20\d\d)\b"
    r"|,? \(?(?:c\. ?)?(?:\d{1,2} \w{3,9} |\w{3,9} \d{1,2}, )?(1[4-8]\d\d|19[0-6]\d) ?[–—-]",
    re.I,
)
_AGE = re.compile(r"[,:]?\s(?:\(|[–—|-] )?(?:aged?:? (\d\d)\b|(\d\d)(?: years old|(?=[,)] [A-Za-z])))", re.I)
_NUMERAL = re.compile(r" \(([IVX]{1,5})\)")
_BULLET = re.compile(r"^[\W\d]{0,8}\Z", re.M)
_ENTRY = re.compile(r"(?:,| [–—|(-]|\t|\n) ?([^\n]{4,150})$", re.M)
_CITATION = re.compile(r"\b(?:19|20)\d\d\b(?!-\d)|[\"“]")
_LISTING = re.compile(
    r"\b(?:directory|(?:people|name|person) (?:search|finder)|white ?pages|phone ?book|public records|find people)\b",
    re.I,
)
_ONE_EACH = {"occupation": "occupations", "phone": "phone numbers", "email": "email addresses"}
_FEWEST_ENTRIES = 3
_ENTRY_SPACING = 250
# One person's pages disagree by a year or two.
_SAME_YEARS = 3


def several_namesakes(text: str, mentions: Sequence[Mention], values: Sequence[Value]) -> str:
    """The sign that a page is about several people of the name, or "". The text's first line is its title."""
    full = [mention for mention in mentions if mention.full]
    if announcement := _announcement(text, full):
        return f"lists people of this name: “{announcement}”"
    if len(full) < 2:
        return ""
    for what, read in _MARKS.items():
        marks = {mention: mark for mention in full if (mark := read(text, mention))}
        if people := _people(text, marks):
            shown = ", ".join(map(str, people[:5])) + (", ..." if len(people) > 5 else "")
            return f"the name comes with {len(people)} different {what}: {shown}"
    return _directory(text, full, values)


def _announcement(text: str, mentions: Sequence[Mention]) -> str:
    """The words with which a page opens by calling itself a list. A pointer to such a list elsewhere is not one."""
    for mention in mentions:
        if mention.start > _OPENING:
            break
        in_title = text.find("\n", 0, mention.start) < 0
        after = _ANNOUNCED_AFTER.match(text, mention.end) or (in_title and _DISAMBIGUATION.match(text, mention.end))
        if after:
            return " ".join(text[mention.start : after.end()].split())
        if before := _ANNOUNCED_BEFORE.search(text, max(0, mention.start - 50), mention.start):
            return " ".join(text[before.start() : mention.end].split())
    return ""


def _directory(text: str, mentions: Sequence[Mention], values: Sequence[Value]) -> str:
    """A run of entries that each begin with the name. A list of one author's works has that form too."""
    entries = _entries(text, mentions)
    if len(entries) < _FEWEST_ENTRIES:
        return ""
    if _LISTING.search(text.partition("\n")[0]):
        return f"a directory with {len(entries)} entries under the name"
    for attribute, what in _ONE_EACH.items():
        texts = [value.text for value in values if value.attribute == attribute]
        found = {next((fold(text) for text in texts if text in entry), "") for entry in entries} - {""}
        if len(found) >= _FEWEST_ENTRIES:
            return f"entries under the name give {len(found)} different {what}"
    return ""


def _entries(text: str, mentions: Sequence[Mention]) -> set[str]:
    """What follows the name in the longest run of short lines that open with it."""
    runs: list[set[str]] = [set()]
    last = 0
    for mention in mentions:
        entry = _opens_line(text, mention) and _ENTRY.match(text, mention.end)
        if entry and not _CITATION.search(entry[1]) and text.find("\n", 0, mention.start) >= 0:
            if mention.start - last > _ENTRY_SPACING:
                runs.append(set())
            runs[-1].add(entry[1])
            last = mention.end
    return max(runs, key=len)


def _people(text: str, marks: Mapping[Mention, str | int]) -> list[str | int]:
    """The different marks, if they show several people of whom none is the page's subject."""
    counts = Counter(marks.values())
    years = sorted(value for value in counts if isinstance(value, int))
    for year in years:
        if year in counts:
            counts[year] += sum(counts.pop(year + step, 0) for step in range(1, _SAME_YEARS + 1))
    if len(counts) < 2 or max(counts.values()) > 2 / 3 * len(marks):
        return []
    # Of two people, one may be a relative who is named once in passing.
    listed = all(_opens_line(text, b) and b.start - a.end <= _ENTRY_SPACING for a, b in pairwise(marks))
    return sorted(counts) if len(counts) > 2 or min(counts.values()) >= 2 or listed else []


def _opens_line(text: str, mention: Mention) -> bool:
    return bool(_BULLET.search(text, max(0, mention.start - 8), mention.start))


def _birth_year(text: str, mention: Mention) -> int:
    found = _BIRTH.match(text, mention.end)
    return int(found[1] or found[2]) if found else 0


def _age(text: str, mention: Mention) -> int:
    found = _AGE.match(text, mention.end)
    return int(found[1] or found[2]) if found else 0


def _initial(text: str, mention: Mention) -> str:
    return fold(mention.middle)[:1].upper() if " " not in mention.middle else ""


def _generation(text: str, mention: Mention) -> str:
    suffix = mention.suffix.rstrip(".").upper()
    return {"JR": "Jr.", "JNR": "Jr.", "II": "Jr.", "SR": "Sr.", "SNR": "Sr."}.get(suffix, suffix)


def _numeral(text: str, mention: Mention) -> str:
    found = _NUMERAL.match(text, mention.end)
    return found[1] if found else ""


_MARKS: dict[str, Callable[[str, Mention], str | int]] = {
    "years of birth": _birth_year,
    "ages": _age,
    "middle initials": _initial,
    "generations": _generation,
    "numerals": _numeral,
}
