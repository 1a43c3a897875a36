"""What a person does, where no page states it but a credit or a list of results shows it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import unquote

from graphweps.people.quotations import MOST_PAGES, is_prose, masked
from graphweps.people.records import PageRecord
from graphweps.text.languages import MASK, language, word_set
from graphweps.text.names import Name

_BESIDE = 5
"""The words on either side of a name that tell a list from a sentence."""
_LEAST_SHARE = 0.25
"""Of the pages that show the name. Among many pages, one credit may be a namesake's."""


class Activity(NamedTuple):
    """A role, the pages that show it, and the work that a credit names."""

    role: str
    pages: list[PageRecord]
    work: str


def activity(pages: Sequence[PageRecord], name: Name) -> Activity | None:
    """The role that most of the pages show.

    >>> results = PageRecord(id="a", title="Tarn Open Tennis Results", passage="Ada Quill def. Wren Marsh 6-1, 6-3")
    >>> activity([results], Name("Ada Quill")).role
    'tennis player'
    """
    texts = [(page, masked(f"{page.title}\n{page.passage}", name, page.language)) for page in pages[:MOST_PAGES]]
    named = [(page, text) for page, text in texts if MASK in text]
    shown = [(role, page, work) for page, text in named for role, work in _credits(page, text) or _entries(page, text)]
    for role, count in Counter(role for role, _, _ in shown).most_common(1):
        if count >= _LEAST_SHARE * len(named):
            works = Counter(work for other, _, work in shown if other == role and work)
            own = [page for other, page, _ in shown if other == role]
            return Activity(role.replace("_", " "), own, max(works, key=works.__getitem__, default=""))
    return None


def _credits(page: PageRecord, text: str) -> list[tuple[str, str]]:
    """The role in the first credit that fits, as in "photos by", with the work if the credit names it."""
    wording = language(page.language)
    for role in wording.defined("credits"):
        if found := wording.pattern(f"credits.{role}").search(text):
            return [(role, (found.groupdict().get("work") or "").strip(" -:"))]
    return []


def _entries(page: PageRecord, text: str) -> list[tuple[str, str]]:
    """The role of those whom such a page lists, if the name is an entry and not part of a sentence."""
    wording = language(page.language)
    before, _, rest = text.rpartition("\n")[2].partition(MASK)
    after = rest.lstrip(MASK)
    beside = [*before.rpartition("...")[2].split()[-_BESIDE:], *after.partition("...")[0].split()[:_BESIDE]]
    entry = " ".join(word for word in beside if word not in wording.words("conjunctions"))
    if not rest or is_prose(entry) or wording.pattern("is_subject").match(after):
        return []
    subjects = word_set(f"{page.title} {entry} {unquote(page.url)}")
    return [(role, "") for role in wording.defined("listed") if subjects & wording.words(f"listed.{role}")][:1]
