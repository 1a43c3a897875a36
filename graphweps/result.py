"""The result of one name, as the library hands it out."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import networkx as nx

from graphweps.errors import InputError
from graphweps.explanation.explain import Explanation, explain
from graphweps.explanation.find import Candidate, Facts, find
from graphweps.findings import Findings
from graphweps.people.ids import Roster
from graphweps.report import notebook_html
from graphweps.safe_text import counted
from graphweps.signatures import PEOPLE_COLUMNS


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Result(Findings):
    """The people of one name, with both graphs and all the evidence.

    `people` lists them, those with most pages first. `constraints` and `similarity` are networkx graphs over the ids
    in `pages`, and `merges` and `conflicts` say how the one became the other.
    """

    @cached_property
    def similarity(self) -> nx.Graph:
        """The similarity graph, with each score as the edge's `weight`. It is built when first read."""
        return self.similarities.to_graph()

    def explain(self, page: str, other: str | None = None) -> Explanation:
        """Why a page belongs to its person, or why two pages are together or apart. Print it for plain sentences."""
        return explain(self, page, other)

    def find(self, about: str = "", *, facts: Facts | None = None, page: str | None = None) -> list[Candidate]:
        """Rank the people by a description, by facts such as `{"date_of_birth": "1971"}`, or by a page of theirs."""
        return find(self, about, facts, page)

    def to_pandas(self) -> Any:
        """The rows of `people.csv` as a pandas `DataFrame`, with each person's label."""
        try:
            import pandas
        except ImportError as error:
            raise InputError("to_pandas needs the pandas extra: pip install pandas") from error
        table = pandas.DataFrame(Roster.of(self).rows(), columns=PEOPLE_COLUMNS)
        labels = {person.id: person.label for person in self.people}
        return table.assign(label=[labels.get(person, "") for person in table["person"]])

    def __repr__(self) -> str:
        people = counted(len(self.people), "person", "people")
        return f"<Result for {self.name!r}: {people} on {counted(len(self.pages), 'page')}>"

    def _repr_html_(self) -> str:
        return notebook_html(self)
