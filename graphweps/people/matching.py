"""Recognise a page in a later run, after it was renamed or fetched again, and never mistake another page for it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from graphweps.pages.page import Status
from graphweps.people.decisions import PageRef
from graphweps.people.records import PageRecord

_FIELDS = {"id": "id", "url": "url", "content": "content_hash"}
MATCH_RULES = ("", "url", "content", "url content", "id content")
"""What `PageRef.match` can be."""
Versions = Mapping[str, Collection[str]]
"""By page id, the content hashes that a page had before it changed."""
NO_VERSIONS: Versions = {}


class PageFinder:
    """Finds the page that a reference means, among the pages of one run."""

    def __init__(self, pages: Iterable[PageRecord]) -> None:
        self._index: dict[tuple[str, str], list[PageRecord]] = defaultdict(list)
        for page in pages:
            for field in _FIELDS.values():
                if value := getattr(page, field):
                    self._index[field, value].append(page)

    def find(self, ref: PageRef) -> str | None:
        """The id of the one page that fits, or None if none does or several do.

        An id alone counts only where nothing else was recorded, since ids such as ranks pass to other pages.
        """
        if ref.match:
            return self._only(ref, ref.match)
        if not ref.url and not ref.content_hash:
            return self._only(ref, "id")
        rules = ("id url content", "url content", "url", "id content", "content")
        return next(filter(None, (self._only(ref, rule) for rule in rules)), None)

    def reference(self, page: PageRecord) -> PageRef:
        """A reference that fits this page and, once the page has gone, none of its copies or of those at its URL."""
        ref = page.ref
        if all(len(self._fitting(ref, rule)) < 2 for rule in ("url", "content")):
            return ref
        return replace(ref, match=next((rule for rule in MATCH_RULES[1:] if self._only(ref, rule)), "id content"))

    def is_unique(self, page: PageRecord, rule: str) -> bool:
        """Whether the page has the fields that the rule names, and no other page has the same."""
        return self._only(page.ref, rule) is not None

    def _only(self, ref: PageRef, rule: str) -> str | None:
        pages = self._fitting(ref, rule)
        return pages[0].id if len(pages) == 1 else None

    def _fitting(self, ref: PageRef, rule: str) -> Sequence[PageRecord]:
        wanted = [(_FIELDS[word], getattr(ref, _FIELDS[word])) for word in rule.split()]
        candidates = min((self._index.get(key, ()) for key in wanted), key=len)
        if len(wanted) == 1:
            return candidates
        return [page for page in candidates if all(getattr(page, field) == value for field, value in wanted)]


def match_pages(
    earlier: Collection[PageRecord], present: Collection[PageRecord], versions: Versions = NO_VERSIONS
) -> dict[str, str]:
    """Today's id of each earlier page that is still there. No two pages get the same one.

    A page is recognised by its URL and content together. Either alone is enough only if no other page of either run
    has it. An address can pass to another page, so at the same URL the id or some of the words must agree too.
    """
    by_id = {page.id: page for page in present}
    found = {
        page.id: page.id
        for page in earlier
        if page.id in by_id and (by_id[page.id].ref == page.ref or page.content_hash in versions.get(page.id, ()))
    }
    if len(found) in (len(earlier), len(present)):
        return found
    taken = set(found.values())
    twins: dict[tuple[str, str], tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for side, (pages, matched) in enumerate(((earlier, found.keys()), (present, taken))):
        for page in pages:
            if page.id not in matched and page.content_hash:
                twins[page.url, page.content_hash][side].append(page.id)
    for old, new in twins.values():
        if len(old) == len(new):
            found.update(zip(old, new, strict=True))
    taken = set(found.values())
    before, now = PageFinder(earlier), PageFinder(present)
    for rule in ("url", "content"):
        for page in earlier:
            if page.id not in found and before.is_unique(page, rule):
                successor = now.find(replace(page.ref, match=rule))
                if successor is None or successor in taken:
                    continue
                if rule == "content" or successor == page.id or resembles(page, by_id[successor]):
                    found[page.id] = successor
                    taken.add(successor)
    return found


def resembles(old: PageRecord, new: PageRecord) -> bool:
    """Whether one page could be a version of the other: they share a telling word, or one has none to go by."""
    if old.content_hash == new.content_hash or not (_has_words(old) and _has_words(new)):
        return True
    return not old.terms.keys().isdisjoint(new.terms)


def _has_words(page: PageRecord) -> bool:
    return bool(page.terms) and page.automatic_status in (Status.ORDINARY, Status.SHARED)
