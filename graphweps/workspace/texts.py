"""The stored pages of a case: their versions, their plain text, and a search in it."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from pathlib import Path

from graphweps.errors import InputError, warn
from graphweps.formats.page_store import PAGES_FILE, PageStore, read_page_store
from graphweps.pages.html import parse_page
from graphweps.pages.page import Page
from graphweps.people.records import Record
from graphweps.text.escaping import counted, listed
from graphweps.text.excerpts import excerpt
from graphweps.text.tokens import fold, is_unspaced

_QUERY_PART = re.compile(r'["“„«]([^"“”»]+)["”“»]|(\S+)')
_HOW_TO_ADD = "To store it, run again with all the inputs, and with pages in --write, as is the default."


@dataclass(frozen=True)
class Hit:
    """A page that has the words."""

    page: str
    title: str
    url: str
    people: tuple[str, ...]
    passage: str
    """The sentence around the first occurrence."""
    count: int


class Texts:
    """The page store beside a record. Each page is parsed once, and a successor takes over the texts of `earlier`."""

    def __init__(self, folder: Path, record: Record, earlier: "Texts | None" = None) -> None:
        self._file, self._record = folder / PAGES_FILE, record
        self._texts: dict[str, tuple[str, str]] = earlier._texts if earlier else {}

    def earlier_hashes(self) -> dict[str, set[str]]:
        return self._store.earlier_hashes() if self._file.exists() else {}

    def versions(self, page: str) -> list[Page]:
        """Every version of a page, and last the one that the record was made from."""
        record = self._record.page(page)
        versions = dict(self._versions.get(record.id, {}))
        if not (current := versions.pop(record.content_hash, None)):
            raise InputError(f"The case of {self._record.name} does not hold the text of {record.id}. {_HOW_TO_ADD}")
        return [*versions.values(), current]

    def text(self, page: str) -> str:
        return self._text(page)[0]

    def search(self, query: str) -> list[Hit]:
        """The pages with every word and quoted phrase of the query, whatever the letter case and accents."""
        parts = [_pattern(phrase or word) for phrase, word in _QUERY_PART.findall(str(query))]
        if not (patterns := [pattern for pattern in parts if pattern]):
            raise InputError("Give some words to search for.")
        pages = self._record.pages.values()
        stored = [page for page in pages if page.content_hash in self._versions.get(page.id, ())]
        if lacking := sorted(self._record.pages.keys() - {page.id for page in stored}):
            warn(f"The text of {counted(len(lacking), 'page')} is not stored: {listed(lacking)}. {_HOW_TO_ADD}")
        hits = []
        for page in stored:
            text, folded = self._text(page.id)
            found = [list(pattern.finditer(folded)) for pattern in patterns]
            if all(found):
                people = tuple(person.id for person in self._record.people_of(page.id))
                passage = _passage(text, folded, min(found, key=len)[0])
                hits.append(Hit(page.id, page.title, page.url, people, passage, sum(map(len, found))))
        return sorted(hits, key=lambda hit: -hit.count)

    @cached_property
    def _store(self) -> PageStore:
        if not self._file.exists():
            raise InputError(f"The case of {self._record.name} does not hold the text of its pages. {_HOW_TO_ADD}")
        return read_page_store(self._file)

    @cached_property
    def _versions(self) -> dict[str, dict[str, Page]]:
        versions: dict[str, dict[str, Page]] = {}
        for entry in self._store.entries:
            versions.setdefault(entry.page.id, {})[entry.content_hash] = entry.page
        return versions

    def _text(self, page: str) -> tuple[str, str]:
        """The text, and its folded form."""
        record = self._record.page(page)
        if (key := f"{record.id} {record.content_hash}") not in self._texts:
            document = parse_page(self.versions(page)[-1], self._record.settings.limits)
            heads = (head for head in (document.title, document.snippet) if head not in document.text)
            text = "\n".join((*heads, document.text)).strip()
            self._texts[key] = text, fold(text)
        return self._texts[key]


def _pattern(phrase: str) -> re.Pattern[str] | None:
    """Whole words in this order. Scripts without spaces have no word boundaries to ask for."""
    if not (words := fold(phrase).strip(' ,;:!?"“”()').removesuffix(".").split()):
        return None
    start, end = ("" if is_unspaced(edge) else r"\w" for edge in (words[0][0], words[-1][-1]))
    body = r"\W+".join(map(re.escape, words))
    return re.compile((start and r"(?<![^\W\u2e80-\ua4cf])") + body + (end and r"(?![^\W\u2e80-\ua4cf])"))


def _passage(text: str, folded: str, found: re.Match[str]) -> str:
    """Folding changes lengths, so the place is found by its line, and within the line character by character."""
    line = text.split("\n")[folded.count("\n", 0, found.start())]
    column = found.start() - folded.rfind("\n", 0, found.start()) - 1
    start = column if line.isascii() else bisect_right(list(accumulate(len(fold(c)) for c in line)), column)
    return excerpt(line, min(start, len(line)), min(start + len(found[0]), len(line)))
