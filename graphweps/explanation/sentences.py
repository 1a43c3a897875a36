"""The words for clues, conflicts and people, shared by the terminal, GraphML and the report."""

from collections.abc import Iterable

from graphweps.constraints import Clue, Conflict, Kind
from graphweps.findings import Graphs, Person
from graphweps.safe_text import shorten

SIGNS = {Kind.MUST_LINK: "=", Kind.CANNOT_LINK: "≠", Kind.NEUTRAL: "?"}
_ATTRIBUTE_LABELS = {"third_name": "middle name", "orcid": "ORCID", "relatives": "relative"}
_VALUE_LENGTH = 80


def attribute_label(attribute: str) -> str:
    return _ATTRIBUTE_LABELS.get(attribute, attribute.replace("_", " "))


def kind_label(kind: Kind) -> str:
    return kind.replace("_", "-")


def person_label(person: Person) -> str:
    """The clusters of an edge list have a number, and no label."""
    if person.id.isdigit():
        return f"cluster {person.id}"
    return f"{person.id} ({person.label})" if person.label else person.id


def nouns(graphs: Graphs) -> tuple[str, str]:
    """What to call a node and a cluster. An edge list has neither pages nor people."""
    return ("page", "person") if graphs.name else ("node", "cluster")


def quoted(text: str, length: int = _VALUE_LENGTH) -> str:
    return f'"{shorten(text, length)}"'


def describe_clue(clue: Clue) -> str:
    """One clue as a phrase.

    >>> describe_clue(Clue(Kind.CANNOT_LINK, 0.5, "date_of_birth", values=("1950", "1988")))
    'different date of birth: "1950" and "1988"'
    """
    if not clue.values:
        return f"{'hard ' * clue.hard}{kind_label(clue.kind)}" + (f" from {clue.origin}" if clue.origin else "")
    values = list(dict.fromkeys(map(quoted, clue.values)))
    relation = "different" if clue.kind is Kind.CANNOT_LINK else "same" if len(values) == 1 else "matching"
    return f"{relation} {attribute_label(clue.origin)}: {' and '.join(values)}"


def describe_clues(clues: Iterable[Clue]) -> str:
    """The clues of an edge on one line, strongest first."""
    return "; ".join(f"{describe_clue(clue)} ({clue.strength:.2f})" for clue in by_strength(clues))


def by_strength(clues: Iterable[Clue]) -> list[Clue]:
    return sorted(clues, key=lambda clue: (not clue.hard, -clue.strength))


def describe_conflict(conflict: Conflict) -> str:
    """The cycle of a conflict, and which of its constraints gave way."""
    a, b = conflict.cannot_link
    apart = f"they differ in {attribute_label(conflict.distinct)}" if conflict.distinct else "a cannot-link parts them"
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
