"""Short phrases from a person's pages: a role with the words that go with it, a title, or a clause around the name."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from graphweps.people.records import PageRecord
from graphweps.text.escaping import shorten
from graphweps.text.languages import MASK, language
from graphweps.text.names import Mention, Name
from graphweps.text.names.traditions import WORDS
from graphweps.text.tokens import WORD, fold, is_unspaced, words
from graphweps.text.urls import host_of

_WIDTH = 80
_ROLE_WIDTH = 56
_ROW_WIDTH = 56
_MOST_QUALIFIERS = 4
MOST_PAGES = 25
"""Only a person's surest pages are quoted from."""
_FEW_PAGES = 10
"""Among more pages that give a role, a wording that only one has is a stray."""
_NEAR = 40
"""In bytes, which hold about as much in any script. The words this near the name describe its bearer."""
_TITLE_PARTS = re.compile(r"\s+[-–—|·•»>/]+\s+|\s*(?:\||::)\s*|\s+:\s+|(?:(?<=\.\w\w)|(?<=\.\w{3})):\s+")
_NO_WORDING = re.compile(r"[@{}<>=]|://|www\.|\d{3}\W{1,2}\d{3}\W\d{3}")
"""An address, a phone number or markup."""
_ROW_END = re.compile(r"\.\.\.|[…|]|(?<=\w{4})\. ")
_RULE = re.compile(r" ?[-_=]{3,} ?")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_BRACKET = re.compile(r"[()\[\]]")
_CLAUSE_END = re.compile(r"[,;:!?“”„«»\"|…，、。「」『』]|\.\.+|(?<=\w{3})\.(?= |\Z)|\s[-–—]\s")


class Quote(NamedTuple):
    """Words from a page."""

    text: str
    page: PageRecord


def is_telling(word: str, name: Name, code: str) -> bool:
    """Whether a word in lower case may say something about a person: no number, function word or page furniture."""
    return _is_telling(word, name.words, code)


@lru_cache(maxsize=1 << 16)
def _is_telling(word: str, of_name: tuple[str, ...], code: str) -> bool:
    is_word = not any(map(str.isdigit, word)) and (len(word) > 2 or is_unspaced(word))
    return is_word and word not in _idle_words(code) and fold(word) not in of_name


@cache
def _idle_words(code: str) -> frozenset[str]:
    keys = ("stop", "filler", "furniture")
    return frozenset().union(*(language(one).words(key) for one in (code, "en") for key in keys))


def telling_words(text: str, name: Name, code: str) -> list[str]:
    return [word for word in words(text) if is_telling(word, name, code)]


def masked(text: str, name: Name, code: str) -> str:
    """The text with a mask for each character of a full mention, as the patterns of a language expect it."""
    for mention in name.mentions(text, code):
        if mention.full:
            text = text[: mention.start] + MASK * (mention.end - mention.start) + text[mention.end :]
    return text


def role_in_full(role: str, pages: Sequence[PageRecord], name: Name) -> str:
    """A role as the pages most often put it beside the name, such as "minister of health" for "minister"."""
    phrases: Counter[str] = Counter()
    giving = [(page, passages) for page in pages if (passages := _passages(page, role))][:MOST_PAGES]
    for page, passages in giving:
        texts = [page.passage, *passages]
        beside = (phrase for text in texts for phrase in _role_phrases(role, text, name, page.language))
        phrases.update(dict.fromkeys([*beside, *_with_field(role, passages[0], page.language)], 1))
    usual = [phrase for phrase, count in phrases.items() if count > 1 or len(giving) <= _FEW_PAGES]
    return max(usual, key=lambda phrase: (phrases[phrase], -len(phrase)), default=role)


def _passages(page: PageRecord, role: str) -> list[str]:
    """The passages of a page that give a role, or any role."""
    roles = (value for value in page.values if value.attribute == "occupation")
    return [value.passage for value in roles if not role or value.text.lower() == role.lower()]


def _with_field(role: str, passage: str, code: str) -> list[str]:
    """The role with its field or body, as in "Professor of Law", unless the passage has the role twice."""
    ends = [found.end() for found in re.finditer(rf"(?i)\b{re.escape(role)}\b", passage)]
    field = language(code).pattern("role_field").match(passage, ends[0]) if len(ends) == 1 else None
    return [role + field[0]] if field and len(role + field[0]) <= _ROLE_WIDTH else []


def _role_phrases(role: str, text: str, name: Name, code: str) -> Iterator[str]:
    """The stretch from the role up to the name that follows it, and a clause in apposition that opens on the role."""
    for mention in name.mentions(text, code)[:2]:
        before = _CLAUSE_END.split(text[: mention.start].rstrip(", "))[-1]
        after, *rest = _CLAUSE_END.split(text[mention.end :].removeprefix(",").lstrip(), maxsplit=1)
        starts = [found.start() for found in re.finditer(rf"(?i)\b{re.escape(role)}\b(?!\()", before)]
        phrases = [
            before[_with_proper_names(before, start, name, code) :]
            for start in starts[-1:]
            if not _goes_on_after_a_name(before[start + len(role) :])
        ]
        is_cut = text[mention.end :].removeprefix(",").lstrip()[len(after) :].startswith(("..", "…"))
        if (
            rest
            and not is_cut
            and text.startswith(",", mention.end)
            and role.lower() in " ".join(after.lower().split()[:4])
        ):
            phrases.append(_trimmed(_outside_open_brackets(after)[0], code))
        for phrase in phrases:
            if len(role) < len(phrase) <= _ROLE_WIDTH and _is_whole(phrase, name, code):
                yield phrase


def _with_proper_names(text: str, start: int, name: Name, code: str) -> int:
    """Where a role starts with the proper name that qualifies it, as in "Labour leader". That is taken whole or not.

    Other languages put such a name after the role, or join the two.
    """
    if code not in ("en", ""):
        return start
    first = start
    for word in reversed(list(re.finditer(r"(\S+) ", text[:start]))):
        lists = (language(code).words("stop"), language(code).words("news"), WORDS["openers"])
        is_ordinary = any(word[1].lower() in listed for listed in lists)
        if word.end() != first or not word[1][0].isupper() or word[1].endswith("-") or is_ordinary:
            break
        first = word.start()
    qualifier = text[first:start].split()
    return first if len(qualifier) <= _MOST_QUALIFIERS and name.words[-1] not in map(fold, qualifier) else start


def _goes_on_after_a_name(text: str) -> bool:
    """Whether what follows a role is its holder and more of the sentence, as in "president Tom Reed thanked"."""
    *earlier, last = text.split() or [""]
    return last.islower() and any(word.istitle() for word in earlier)


def _trimmed(text: str, code: str) -> str:
    """The text without function words at either end."""
    kept, stop_words = text.removesuffix(" .").strip(" -*").split(" "), language(code).words("stop")
    for end in (0, -1):
        while len(kept) > 1 and kept[end] in stop_words:
            kept.pop(end)
    return " ".join(kept)


def _is_whole(phrase: str, name: Name, code: str) -> bool:
    """Whether a phrase ends on a telling word, or on an abbreviation, and leaves no bracket open."""
    last = phrase.rstrip(")").rpartition(" ")[2]
    return phrase.count("(") == phrase.count(")") and (last.isupper() or bool(telling_words(last, name, code)))


def best_title(pages: Sequence[PageRecord], name: Name, terms: Sequence[str], *, own: bool) -> str:
    """The title that is richest in the person's distinctive terms. With `own`, only one that holds the name counts."""
    titles = {}
    for page in pages[:MOST_PAGES]:
        if (not own or name.mentions(page.title)) and (title := plain_title(page, name)):
            told = set(telling_words(title, name, page.language))
            if len(told) >= (2 if own else 1):
                titles[title] = (len(told) > 1, len(told.intersection(terms)) / math.sqrt(len(told)))
    return max(titles, key=titles.__getitem__, default="")


def plain_title(page: PageRecord, name: Name) -> str:
    """A page's title without its parts that name the site or say nothing."""
    host = host_of(page.url).replace("-", "")
    parts = [part for part in _TITLE_PARTS.split(page.title) if _says_something(part, host, name, page.language)]
    return shorten(max(_outside_open_brackets(" – ".join(dict.fromkeys(parts))), key=len), _WIDTH)


def _says_something(part: str, host: str, name: Name, code: str) -> bool:
    told = telling_words(part, name, code)
    return bool(told) and "://" not in part and "=" not in part and not all(fold(word) in host for word in told)


def table_row(pages: Sequence[PageRecord], name: Name) -> Quote | None:
    """The name with the cells that follow it in a list or a table, such as an age, a town or a year."""
    for page in pages[:MOST_PAGES]:
        for mention in name.mentions(page.passage, page.language)[:1]:
            cells = _outside_open_brackets(_ROW_END.split(page.passage[mention.end :], maxsplit=1)[0])[0]
            row = shorten(page.passage[mention.start : mention.end] + _RULE.sub(" ", cells), _ROW_WIDTH).rstrip(" ,;:")
            told = " ".join(word for word in WORD.findall(row) if is_telling(word.lower(), name, page.language))
            if (
                mention.full
                and told
                and not is_prose(told)
                and any(map(str.isdigit, row))
                and not _NO_WORDING.search(cells)
            ):
                return Quote(row, page)
    return None


def typical_clause(
    pages: Sequence[PageRecord], name: Name, terms: Sequence[str], test: Callable[[str], bool], role: str = ""
) -> Quote | None:
    """Of the clauses around the name that pass the test, the one whose nearest words recur most on the other pages.

    In any language, those words are mostly the person's role. The passages that give `role`, or any, are searched too.
    """
    clauses = []
    for page in pages[:MOST_PAGES]:
        for text in dict.fromkeys([page.passage, *_passages(page, role)[:1]]):
            for mention in sorted(name.mentions(text, page.language), key=lambda mention: not mention.full)[:1]:
                clause = _clause(text, mention, name, page.language)
                besides = clause.replace(text[mention.start : mention.end], " ")
                says_enough = len(set(telling_words(besides, name, page.language))) >= 2
                if says_enough and not _NO_WORDING.search(clause) and test(clause):
                    clauses.append((Quote(clause, page), _nearest_words(text, mention, name, page.language)))
    counts = Counter(word for _, near in clauses for word in near)

    def worth(clause: tuple[Quote, dict[str, bool]]) -> float:
        return sum(counts[word] - 1 + 3 * is_role + (word in terms) / 2 for word, is_role in clause[1].items())

    return max(clauses, key=worth)[0] if clauses else None


def _nearest_words(text: str, mention: Mention, name: Name, code: str) -> dict[str, bool]:
    """The telling words beside a mention, and whether each is an occupation."""
    before = text[: mention.start].encode(errors="replace")[-_NEAR:].decode(errors="ignore")
    after = text[mention.end :].encode(errors="replace")[: _NEAR // 2].decode(errors="ignore")
    roles = language(code).words("occupations")
    return {word: word in roles for word in telling_words(f"{before} {after}", name, code)}


def is_prose(text: str) -> bool:
    """Whether some words are in lower case or in a script without case, unlike those of a menu or a list of names."""
    return sum(word == word.lower() and word.isalpha() for word in WORD.findall(text)) >= 2 or is_unspaced(text)


def _clause(text: str, mention: Mention, name: Name, code: str) -> str:
    """The clause that holds a mention, with its neighbours while it says little, cut between words to fit a label."""
    breaks = [found.span() for found in _CLAUSE_END.finditer(text)]
    starts = [0, *(end for _, end in breaks if end <= mention.start)]
    ends = [*(start for start, _ in breaks if start >= mention.end), len(text)]
    if starts[-1] and not WORD.search(text, starts[-1], mention.start) and text[starts[-1] - 1] == ",":
        starts.pop()
    if not WORD.search(text, mention.end, ends[0]) and text.startswith(",", ends[0]):
        ends.pop(0)
    before, after = text[starts[-1] : mention.start], text[mention.end : ends[0]]
    room = _WIDTH // (2 if is_unspaced(text[mention.start]) else 1) - (mention.end - mention.start)
    before = "".join(reversed(_fitting(reversed(_pieces(before)), max(room * 2 // 3, room - len(after)), name, code)))
    after = "".join(_fitting(_pieces(after), room - len(before), name, code))
    before, after = _outside_open_brackets(before)[-1], _outside_open_brackets(after)[0]
    return _trimmed(f"{before}{text[mention.start : mention.end]}{after}".strip(), code)


def _outside_open_brackets(text: str) -> list[str]:
    """The text, split at the brackets that have no partner in it."""
    lone = [found.start() for found in _BRACKET.finditer(_BRACKETED.sub(lambda pair: " " * len(pair[0]), text))]
    return [text[start + 1 : end] for start, end in zip([-1, *lone], [*lone, len(text)], strict=True)]


def _pieces(text: str) -> list[str]:
    """The words and the spaces between them, or the characters of a script without spaces."""
    return list(text) if is_unspaced(text.lstrip()) else re.findall(r"\s+|\S+", text)


def _fitting(pieces: Iterable[str], room: int, name: Name, code: str) -> list[str]:
    """As many pieces as fit. If some do not, those that are kept end on a telling word and an ellipsis."""
    kept: list[str] = []
    for piece in pieces:
        if (room := room - len(piece)) < 0:
            while kept and not telling_words(kept[-1], name, code):
                kept.pop()
            return [*kept, "…"]
        kept.append(piece)
    return kept
