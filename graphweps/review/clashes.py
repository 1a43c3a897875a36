"""Conflicts as a reader counts them: one for each thing that two people, or one person's pages, disagree on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

from graphweps.attributes.catalogue import title_of
from graphweps.engine.constraints import Clue, Conflict, Kind, Separation
from graphweps.people.pruning import is_pruned
from graphweps.people.records import DECISION, PATH_GAP, Person, Record
from graphweps.review.sentences import by_strength, describe_clue, in_words, page_label
from graphweps.review.steps import Step, constraint_step, separation_step
from graphweps.text.escaping import counted

_LONGEST_SHOWN_PATH = 4


@dataclass(frozen=True)
class Clash:
    """The constraints that were dropped over one attribute among the same people."""

    record: Record
    people: tuple[Person, ...]
    separation: Separation
    """The cannot-link of the strongest conflict."""
    conflict: Conflict | None
    """The strongest conflict, or None where the cannot-links were pruned as outliers."""
    count: int
    """How many constraints were dropped."""

    @property
    def subject(self) -> str:
        """What the pages disagree on, such as `Different date of birth: "1950" and "1988"`."""
        a, b, key = self.separation.a, self.separation.b, self.separation.distinct
        clues = _against(self.record.constraints.get_edge_data(a, b, default={}))
        if key:
            return f"Different {title_of(key)}"
        if not clues or not clues[0].values:
            return "A decision against the evidence" if clues and clues[0].origin == DECISION else "A cannot-link"
        text = describe_clue(clues[0])
        return text[0].upper() + text[1:]

    @property
    def outcome(self) -> str:
        """Which side gave way, and why."""
        a, b = (page_label(self.record, page) for page in (self.separation.a, self.separation.b))
        if self.conflict is None:
            reason = self.record.constraints[self.separation.a][self.separation.b]["reason"]
            text = f"{a} and {b} disagree. The difference was dropped as {reason}."
        elif self.conflict.kind is Kind.CANNOT_LINK:
            text = (
                f"{a} and {b} disagree, but must-links join them. "
                f"They stay together and the difference was overruled, because {_why_lost(self.record, self.conflict)}."
            )
        else:
            ends = in_words([page_label(self.record, page) for page in self.conflict.dropped])
            joined = in_words([person.id for person in self.people]) if len(self.people) > 1 else f"{a} and {b}"
            text = (
                f"{ends} share details that would have made one person of {joined}. "
                f"That must-link was dropped, because {_why_lost(self.record, self.conflict)}."
            )
        return text + (f" {counted(self.count - 1, 'more link')} went the same way." if self.count > 1 else "")

    @cached_property
    def steps(self) -> list[Step]:
        """The cannot-link, and the must-links of the cycle. Of a long cycle, only the dropped or the weakest one."""
        steps = [separation_step(self.record, self.separation)]
        if conflict := self.conflict:
            links = [link for link in _links(conflict) if set(link) != set(conflict.cannot_link)]
            if len(conflict.path) > _LONGEST_SHOWN_PATH:
                weakest = min(links, key=lambda link: self.record.constraints.edges[link]["strength"])
                links = [conflict.dropped if conflict.kind is Kind.MUST_LINK else weakest]
            steps += [constraint_step(self.record, *link) for link in links]
        return steps

    def __str__(self) -> str:
        return f"{self.subject}. {self.outcome}"


def clashes(record: Record, conflicts: Iterable[Conflict]) -> list[Clash]:
    """These conflicts gathered by their people and attribute, the strongest first."""
    ranked = sorted(conflicts, key=lambda conflict: -conflict.strength)
    return list(_gather(record, ((Separation(*one.cannot_link, one.distinct), one) for one in ranked)))


def all_clashes(record: Record) -> list[Clash]:
    """The clashes of all conflicts, and then those of the cannot-links that were pruned as outliers."""
    pruned = ((Separation(a, b), None) for a, b, edge in record.constraints.edges(data=True) if is_pruned(edge))
    return [*clashes(record, record.conflicts), *_gather(record, pruned)]


def _gather(record: Record, dropped: Iterable[tuple[Separation, Conflict | None]]) -> Iterator[Clash]:
    alike = defaultdict(list)
    for separation, conflict in dropped:
        pair = separation.a, separation.b
        clues = _against(record.constraints.get_edge_data(*pair, default={}))
        attribute = separation.distinct or (clues[0].origin if clues else "")
        people = frozenset(person.id for page in pair for person in record.people_of(page))
        alike[people or frozenset(pair), attribute].append((separation, conflict))
    for (separation, conflict), *others in alike.values():
        holders = {person.id: person for page in (separation.a, separation.b) for person in record.people_of(page)}
        yield Clash(record, tuple(holders.values()), separation, conflict, 1 + len(others))


def _against(edge: Mapping[str, Any]) -> list[Clue]:
    return by_strength(clue for clue in edge.get("clues", ()) if clue.kind is Kind.CANNOT_LINK)


def _links(conflict: Conflict) -> list[tuple[str, str]]:
    return [link for link in pairwise(conflict.path) if PATH_GAP not in link]


def _why_lost(record: Record, conflict: Conflict) -> str:
    """The rule of the resolution that settled a conflict, as a clause."""
    edges, resolution = record.constraints.edges, record.settings.resolution
    must_links = [edges[link] for link in _links(conflict)]
    if conflict.kind is Kind.CANNOT_LINK:
        winners = must_links
    elif conflict.distinct:
        return f"a person has only one {title_of(conflict.distinct)}"
    else:
        winners = [edges[conflict.cannot_link]]
    if all(edge["hard"] for edge in winners):
        return "a decision outranks all other evidence"
    if resolution == "taking-must-link":
        return "the settings let must-links win every conflict"
    if resolution == "multicut":
        return "giving that up costs the least evidence in all"
    least = min(edge["strength"] for edge in winners if not edge["hard"])
    weaker = "it is the weaker evidence" if f"{conflict.strength:.2f}" != f"{least:.2f}" else "it is no stronger"
    return f"{weaker} ({conflict.strength:.2f} against {least:.2f})"
