"""Pages about several people of the name: disambiguation pages, listings, directories and family trees."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from graphweps.pages.page import Value
from graphweps.text.languages import Language
from graphweps.text.names import Mention
from graphweps.text.tokens import fold

_OPENING, _INTRODUCTION = 600, 1_500
_ANNOUNCED_AFTER = r"(?i)[\"”]? {namesakes.after}"
_ANNOUNCED_BEFORE = r"(?i){namesakes.before} [\"“]?\Z"
_DISAMBIGUATION = r"(?i) ?\({namesakes.disambiguation}\)"
_BIRTH = (
    r"(?i)[,:]?\s(?:\(|[–—-] )?(?:{namesakes.born}|{born})[^\n;)]{0,25}?\b(1[4-9]\d\d|20\d\d)\b"
    r"|,? \(?(?:c\. ?)?(?:\d{1,2} \w{3,9} |\w{3,9} \d{1,2}, )?(1[4-8]\d\d|19[0-6]\d) ?[–—-]"
)
_AGE = r"(?i)[,:]?\s(?:\(|[–—|-] )?{namesakes.age}"
_NUMERAL = re.compile(r" \(([IVX]{1,5})\)")
_BULLET = re.compile(r"^[\W\d]{0,8}\Z", re.M)
_ENTRY = re.compile(r"(?:,| [–—|(-]|\t|\n) ?([^\n]{4,150})$", re.M)
_CITATION = re.compile(r"\b(?:19|20)\d\d\b(?!-\d)|[\"“]")
_RELATIVE = r"\b{possessive} {adjectives}(?i:{kin}),? \Z"
_LISTING = r"(?i)\b{namesakes.directory}\b"
_ONE_EACH = {"occupation": "occupations", "phone": "phone numbers", "email": "email addresses"}
_FEWEST_ENTRIES = 3
_ENTRY_SPACING = 250
_FEWEST_FOR_RELATIVES, _KIN_REACH = 4, 100
# One person's pages disagree by a year or two.
_SAME_YEARS = 3


def several_namesakes(text: str, mentions: Sequence[Mention], values: Sequence[Value], language: Language) -> str:
    """The sign that a page is about several people of the name, or "". The text's first line is its title."""
    full = [mention for mention in mentions if mention.full]
    if announcement := _announcement(text, full, language):
        return f"lists people of this name: “{announcement}”"
    if len(full) < 2:
        return ""
    for what, read in _MARKS.items():
        marks = {mention: mark for mention in full if (mark := read(text, mention, language))}
        if people := _people(text, marks):
            shown = ", ".join(map(str, people[:5])) + (", ..." if len(people) > 5 else "")
            return f"the name comes with {len(people)} different {what}: {shown}"
    return _relatives(text, full, language) or _directory(text, full, values, language)


def is_named_as_relative(text: str, mention: Mention, language: Language) -> bool:
    """Whether words such as "her son" stand right before a mention."""
    return bool(language.regex(_RELATIVE).search(text, max(0, mention.start - 40), mention.start))


def _announcement(text: str, mentions: Sequence[Mention], language: Language) -> str:
    """The words with which a page opens by calling itself a list. A pointer to such a list elsewhere is not one."""
    for mention in mentions:
        if mention.start > _OPENING:
            break
        in_title = text.find("\n", 0, mention.start) < 0
        after = language.regex(_ANNOUNCED_AFTER).match(text, mention.end)
        after = after or (language.regex(_DISAMBIGUATION).match(text, mention.end) if in_title else None)
        if after:
            return " ".join(text[mention.start : after.end()].split())
        if before := language.regex(_ANNOUNCED_BEFORE).search(text, max(0, mention.start - 50), mention.start):
            return " ".join(text[before.start() : mention.end].split())
    return ""


def _relatives(text: str, mentions: Sequence[Mention], language: Language) -> str:
    """A parent and a child of one name, on a page that names them more than in passing.

    One person is written with and without "Jr.", so it takes two suffixes, a suffix that the introduction lacks,
    or a word such as "son" near the other form.
    """
    if len(mentions) < _FEWEST_FOR_RELATIVES or not any(mention.suffix for mention in mentions):
        return ""
    forms = {mention: _generation(text, mention, language) for mention in mentions}
    counts = Counter(forms.values())
    suffixes = sorted(filter(None, counts))
    if len(suffixes) > 1:
        return f"the name comes with {len(suffixes)} different generations: {', '.join(suffixes)}"
    subject = forms[mentions[0]]
    others = [mention for mention in mentions if forms[mention] != subject]
    if len(others) == 1 and is_named_as_relative(text, others[0], language):
        return ""  # A biography that names "her son Ada Quill Jr." once
    if not suffixes or (not subject and any(forms[mention] for mention in mentions[:2])):
        return ""  # A title without the suffix, and then the name in full
    if not subject and next(mention for mention in mentions if forms[mention]).start > _INTRODUCTION:
        return f"the name comes with {suffixes[0]} only after the page has introduced it without"
    for mention, form in forms.items():
        around = text[max(0, mention.start - _KIN_REACH) : mention.end + _KIN_REACH]
        if form != subject and (kin := language.regex(r"\b{namesakes.kin}\b").search(around.lower())):
            return f"the name comes with and without {suffixes[0]}, beside the word “{kin[0]}”"
    return ""


def _directory(text: str, mentions: Sequence[Mention], values: Sequence[Value], language: Language) -> str:
    """A run of entries that each begin with the name. A list of one author's works has that form too."""
    entries = _entries(text, mentions)
    if len(entries) < _FEWEST_ENTRIES:
        return ""
    if language.regex(_LISTING).search(text.partition("\n")[0]):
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
    if len(marks) < 2:
        return []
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


def _birth_year(text: str, mention: Mention, language: Language) -> int:
    found = language.regex(_BIRTH).match(text, mention.end)
    return int(found[1] or found[2]) if found else 0


def _age(text: str, mention: Mention, language: Language) -> int:
    found = language.regex(_AGE).match(text, mention.end)
    return int(found[1] or found[2]) if found else 0


def _initial(text: str, mention: Mention, language: Language) -> str:
    return fold(mention.middle)[:1].upper() if " " not in mention.middle else ""


def _generation(text: str, mention: Mention, language: Language) -> str:
    suffix = mention.suffix.rstrip(".").upper()
    following = text[mention.end : mention.end + 40].lower().split()[:1]
    if suffix == "SR" and not language.words("occupations").isdisjoint(following):
        return ""  # A senior engineer
    return {"JR": "Jr.", "JNR": "Jr.", "II": "Jr.", "SR": "Sr.", "SNR": "Sr."}.get(suffix, suffix)


def _numeral(text: str, mention: Mention, language: Language) -> str:
    found = _NUMERAL.match(text, mention.end)
    return found[1] if found else ""


_MARKS: dict[str, Callable[[str, Mention, Language], str | int]] = {
    "years of birth": _birth_year,
    "ages": _age,
    "middle initials": _initial,
    "generations": _generation,
    "numerals": _numeral,
}
