"""The words for pages, people, clues and conflicts, shared by the terminal, GraphML and the report."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from graphweps.attributes.catalogue import title_of
from graphweps.engine.constraints import Clue, Conflict, Kind
from graphweps.people.records import Graphs, PageRecord, Person
from graphweps.text.escaping import shorten
from graphweps.text.tokens import words

SIGNS = {Kind.MUST_LINK: "=", Kind.CANNOT_LINK: "≠", Kind.NEUTRAL: "?"}
_VALUE_LENGTH = 80
_NAME_LENGTH = 60


def kind_label(kind: Kind) -> str:
    return kind.replace("_", "-")


def person_label(person: Person) -> str:
    """The clusters of an edge list have a number, and no label."""
    if person.id.isdigit():
        return f"cluster {person.id}"
    return f"{person.id} ({person.label})" if person.label else person.id


def page_name(page: PageRecord, name: str, length: int = _NAME_LENGTH) -> str:
    """A page's title or, where that says no more than the person's name, its opening words. Empty if it has neither.

    >>> page_name(PageRecord(id="7", title="Ada Quill", passage="Ada Quill fires pots."), "Ada Quill")
    'Ada Quill fires pots.'
    """
    return _page_name(page.title, page.passage, name, length)


@lru_cache(maxsize=1 << 13)
def _page_name(title: str, passage: str, name: str, length: int) -> str:
    if len(title) > length:  # The site's name is the first part to go.
        title = title.rpartition(" | ")[0] or title
    return shorten(title if set(words(title)) - set(words(name)) else passage or title, length)


def page_label(graphs: Graphs, page: str) -> str:
    """A page as a sentence names it, with the id that commands take."""
    name = page_name(graphs.pages[page], graphs.name)
    return f"“{name}” ({page})" if name else page


def in_words(items: Sequence[str]) -> str:
    """A list as a sentence has it.

    >>> in_words("abc"), in_words("a")
    ('a, b and c', 'a')
    """
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def quoted(text: str, length: int = _VALUE_LENGTH) -> str:
    return f'"{shorten(text, length)}"'


def are_equal(values: Iterable[str]) -> bool:
    """Whether the values differ in letter case and punctuation at most."""
    return len({tuple(words(value)) for value in values}) == 1


def describe_clue(clue: Clue) -> str:
    """One clue as a phrase.

    >>> describe_clue(Clue(Kind.CANNOT_LINK, 0.5, "date_of_birth", values=("1950", "1988")))
    'different date of birth: "1950" and "1988"'
    """
    if not clue.values:
        return f"{'hard ' * clue.hard}{kind_label(clue.kind)}" + (f" from {clue.origin}" if clue.origin else "")
    same = clue.kind is not Kind.CANNOT_LINK and are_equal(clue.values)
    values = dict.fromkeys(map(quoted, clue.values[:1] if same else clue.values))
    relation = "different" if clue.kind is Kind.CANNOT_LINK else "same" if same else "matching"
    return f"{relation} {title_of(clue.origin)}: {' and '.join(values)}"


def describe_clues(clues: Iterable[Clue]) -> str:
    """The clues of an edge on one line, strongest first."""
    return "; ".join(f"{describe_clue(clue)} ({clue.strength:.2f})" for clue in by_strength(clues))


def by_strength(clues: Iterable[Clue]) -> list[Clue]:
    return sorted(clues, key=lambda clue: (not clue.hard, -clue.strength))


def describe_conflict(conflict: Conflict) -> str:
    """The cycle of a conflict, and which of its constraints gave way."""
    a, b = conflict.cannot_link
    apart = f"they differ in {title_of(conflict.distinct)}" if conflict.distinct else "a cannot-link parts them"
    if conflict.one_per:
        apart = f"a cluster holds only one node of each {conflict.one_per}"
    loser = (
        "The cannot-link" if conflict.kind is Kind.CANNOT_LINK else "The must-link {} = {}".format(*conflict.dropped)
    )
    return (
        f"Must-links join {a} and {b} ({' = '.join(conflict.path)}), but {apart}. "
        f"{loser} (strength {conflict.strength:.2f}) was dropped."
    )


def shared_terms(graphs: Graphs, a: str, b: str, count: int = 6) -> list[str]:
    """The telling words that two pages have in common, the heaviest first."""
    first, second = graphs.pages[a].terms, graphs.pages[b].terms
    return sorted(first.keys() & second.keys(), key=lambda term: (-first[term] * second[term], term))[:count]
