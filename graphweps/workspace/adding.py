"""Add pages to those that a case has: each is new, already there, or a later version of one of them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from graphweps.formats.page_store import StoredPage
from graphweps.pages.html import parse_page
from graphweps.pages.page import Page
from graphweps.pipeline.building import content_hash
from graphweps.settings import Limits
from graphweps.text.tokens import content_words

_LEAST_OVERLAP = 0.6
"""The share of the shorter text's words that the other must have, for two pages without a URL to be one."""
_LEAST_OVERLAP_AT_URL = 0.1


def add_pages(
    kept: Sequence[StoredPage], pages: Sequence[Page], limits: Limits
) -> tuple[list[StoredPage], dict[str, str]]:
    """The entries of a page store with these pages added, and the id that each of the pages has there.

    The pages that were there keep their ids and their order. A new page whose id is taken gets `~2` after it.
    """
    current = {entry.page.id: entry for entry in kept if not entry.superseded}
    superseded = [entry for entry in kept if entry.superseded]
    arriving = [StoredPage(content_hash(page), page) for page in pages]
    ids = _recognised(current, arriving, limits) if current else {}
    taken = {*current, *(page.id for page in pages if page.id not in ids)}
    for entry in arriving:
        if (page_id := ids.get(entry.page.id)) is None:
            page_id = ids[entry.page.id] = _free_id(entry.page.id, taken) if entry.page.id in current else entry.page.id
            taken.add(page_id)
        entry = StoredPage(entry.content_hash, replace(entry.page, id=page_id)) if page_id != entry.page.id else entry
        if not (old := current.get(page_id)):
            current[page_id] = entry
        elif old.content_hash == entry.content_hash:
            current[page_id] = StoredPage(
                old.content_hash, replace(old.page, values=entry.page.values or old.page.values)
            )
        else:
            current[page_id], loser = (entry, old) if _supersedes(entry.page, old.page) else (old, entry)
            superseded.append(StoredPage(loser.content_hash, loser.page, superseded=True))
    versions = {(entry.page.id, entry.content_hash): entry for entry in superseded if entry.content_hash}
    earlier = (entry for (page_id, hashed), entry in versions.items() if current[page_id].content_hash != hashed)
    return [*current.values(), *earlier], ids


def _recognised(current: dict[str, StoredPage], arriving: Sequence[StoredPage], limits: Limits) -> dict[str, str]:
    """For each arriving page that the case has, in any version, the id that it has there."""
    by_url: dict[str, list[StoredPage]] = defaultdict(list)
    by_content: dict[tuple[str, str], list[StoredPage]] = defaultdict(list)
    for entry in current.values():
        by_url[entry.page.url].append(entry)
        by_content[entry.page.url, entry.content_hash].append(entry)
    urls = Counter(entry.page.url for entry in arriving)

    def unchanged(new: StoredPage) -> list[StoredPage]:
        return by_content[new.page.url, new.content_hash] if new.content_hash else []

    def unchanged_under_its_id(new: StoredPage) -> list[StoredPage]:
        return [old for old in unchanged(new) if old.page.id == new.page.id]

    def alone_at_its_url(new: StoredPage) -> list[StoredPage]:
        there = by_url[url] if (url := new.page.url) and urls[url] == len(by_url[url]) == 1 else []
        return [old for old in there if _is_version_at_url(old.page, new.page, limits)]

    def edited_under_its_id(new: StoredPage) -> list[StoredPage]:
        old = current.get(new.page.id)
        return [old] if old and _is_same_page(old.page, new.page, limits) else []

    ids: dict[str, str] = {}
    claimed: set[str] = set()
    for candidates in (unchanged_under_its_id, unchanged, alone_at_its_url, edited_under_its_id):
        for new in (entry for entry in arriving if entry.page.id not in ids):
            if found := next((old.page.id for old in candidates(new) if old.page.id not in claimed), None):
                ids[new.page.id] = found
                claimed.add(found)
    return ids


def _is_same_page(old: Page, new: Page, limits: Limits) -> bool:
    """Whether two pages with one id are one page. Ids such as ranks come again, so their words must agree too."""
    if old.id.startswith(("http://", "https://")):
        return True
    if old.url and new.url and old.url != new.url:
        return False
    if old.problem or new.problem:
        return True
    first, second = _words(old, limits), _words(new, limits)
    return len(first & second) >= _LEAST_OVERLAP * max(min(len(first), len(second)), 1)


def _is_version_at_url(old: Page, new: Page, limits: Limits) -> bool:
    """Whether two pages with one URL are one page. An address can change hands, so the id or words must agree."""
    if old.id == new.id or _fullness(old) != _fullness(new):
        return True
    first, second = _words(old, limits), _words(new, limits)
    return len(first & second) >= _LEAST_OVERLAP_AT_URL * min(len(first), len(second))


def _words(page: Page, limits: Limits) -> set[str]:
    return set(content_words(parse_page(page, limits).content)) - set(content_words(page.name))


def _supersedes(new: Page, old: Page) -> bool:
    """The fuller page wins, so that a failed download displaces nothing. Of equals, the later one does."""
    if _fullness(new) != _fullness(old):
        return _fullness(new) > _fullness(old)
    return not (new.captured and old.captured) or new.captured >= old.captured


def _fullness(page: Page) -> tuple[bool, bool, bool]:
    return not page.problem, bool(page.html or page.text), not page.note


def _free_id(page_id: str, taken: set[str]) -> str:
    return next(free for number in count(2) if (free := f"{page_id}~{number}") not in taken)
