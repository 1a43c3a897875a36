"""What the library returns: a thin face over the records of `people/`."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import networkx as nx

from graphweps.arguments import methods_explain_types
from graphweps.engine.clustering import Clustering, Merge
from graphweps.engine.constraints import Conflict
from graphweps.engine.writable import writable
from graphweps.errors import InputError
from graphweps.people.decisions import Decision
from graphweps.people.edge_lists import edge_clustering
from graphweps.people.ids import PEOPLE_COLUMNS, Roster
from graphweps.people.records import BuiltGraph, PageRecord, Person, Record
from graphweps.people.rows import GivenRows
from graphweps.report import notebook_html
from graphweps.review.explain import Explanation, explain
from graphweps.review.find import Candidate, Facts, find
from graphweps.settings import Settings
from graphweps.text.escaping import counted


class _RecordAttributes:
    """The attributes that a `Result` reads from its record."""

    name: str
    aliases: tuple[str, ...]
    settings: Settings
    threshold: float
    pages: dict[str, PageRecord]
    conflicts: tuple[Conflict, ...]
    decisions: tuple[Decision, ...]
    merges: tuple[Merge, ...]
    people: tuple[Person, ...]
    retired: tuple[str, ...]


@methods_explain_types
@dataclass(frozen=True, eq=False, repr=False)
class Result(_RecordAttributes):
    """The people of one name, with both graphs and all the evidence.

    `people` lists them, those with most pages first. `constraints` and `similarity` are networkx graphs over the ids
    in `pages`, and `merges` and `conflicts` say how the one became the other.
    """

    record: Record
    rows: GivenRows | None = None
    """The data frame that the pages came from, if any."""

    @cached_property
    def constraints(self) -> nx.Graph:
        """The constraint graph, with the clues, their sum and a status on each edge. It is copied when first read."""
        return writable(self.record.constraints.copy())

    @cached_property
    def similarity(self) -> nx.Graph:
        """The similarity graph, with each score as the edge's `weight`. It is built when first read."""
        return self.record.similarities.to_graph()

    @property
    def clustered(self) -> bool:
        """False for a graph that was only built."""
        return not isinstance(self.record, BuiltGraph)

    def person(self, person_id: str | Person) -> Person:
        """The person with this id. `3` and `p3` both mean `P3`."""
        return self.record.grouped().person(person_id)

    def people_of(self, page: str) -> list[Person]:
        """Whom a page is about: nobody for noise, several people for a shared page."""
        return self.record.people_of(page)

    def explain(self, page: str | Person, other: str | Person | None = None) -> Explanation:
        """Why a page belongs to its person, what holds a person together, or why two are together or apart.

        Each of the two is a page or a person. Print the answer for plain sentences.
        """
        return explain(self.record.grouped(), page, other)

    def find(self, about: str = "", *, facts: Facts | None = None, page: str | None = None) -> list[Candidate]:
        """Rank the people by a description, by facts such as `{"date_of_birth": "1971"}`, or by a page of theirs."""
        return find(self.record.findings(), about, facts, page)

    def to_pandas(self) -> Any:
        """The frame that was given, with each row's `person`, `label` and `confidence`.

        Without one, the rows of `people.csv` with each person's label.
        """
        if self.rows:
            return self.rows.with_people({self.name: self.people})
        try:
            import pandas
        except ImportError as error:
            raise InputError("to_pandas needs the pandas extra: pip install pandas") from error
        table = pandas.DataFrame(Roster.of(self.record).rows(), columns=PEOPLE_COLUMNS)
        labels = {person.id: person.label for person in self.people}
        return table.assign(label=[labels.get(person, "") for person in table["person"]])

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("_") or attribute == "record":  # Unpickling asks before there is a record.
            raise AttributeError(attribute)
        return getattr(self.record, attribute)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *_RecordAttributes.__annotations__]

    def __repr__(self) -> str:
        people = counted(len(self.people), "person", "people")
        return f"<Result for {self.name!r}: {people} on {counted(len(self.pages), 'page')}>"

    def _repr_html_(self) -> str:
        return notebook_html(self.record)


def record_of(result: Result | Record | Clustering) -> Record:
    """The record behind a result that a caller hands in. Anything else raises `InputError`."""
    if isinstance(result, Result):
        return result.record
    if isinstance(result, Record):
        return result
    if isinstance(result, Clustering):
        return edge_clustering(result)
    raise InputError(f"Give a Result, as `disambiguate` and `load` return it, not a {type(result).__name__}.")
