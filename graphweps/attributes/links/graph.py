"""The constraint graph of one name, from the attribute values on its pages."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import networkx as nx
import numpy as np

from graphweps.attributes.links.columns import Sums, read_columns
from graphweps.attributes.links.communal import discount_communal
from graphweps.attributes.links.large import distinct_values, sharing_pairs
from graphweps.attributes.links.rules import Rule, read_rules
from graphweps.attributes.matchers.matcher import Indices
from graphweps.engine.constraints import Clue, Kind, add_clues
from graphweps.errors import warn
from graphweps.pages.page import Value
from graphweps.settings import Addition, Matching, Settings
from graphweps.text.escaping import counted, shorten
from graphweps.text.names import Name

MOST_EDGES = 50_000
"""A name with more edges than this is treated as one above `all_pairs_limit`."""
_EDGES_OF_ANY_NAME, _EDGES_A_PAGE = 5_000, 12
"""The same bound under the learned model, which weighs partial matches itself. It keeps the graph linear in size."""


def build_constraints(values: Mapping[str, Sequence[Value]], name: Name, settings: Settings) -> nx.Graph:
    """The unresolved constraint graph: every page a node, in the order given, and the clues on the edges.

    >>> from graphweps.settings import load_settings
    >>> born = {"a": "4 May 1971", "b": "1971", "c": "1938"}
    >>> values = {page: [Value("date_of_birth", date)] for page, date in born.items()}
    >>> for a, b, edge in build_constraints(values, Name("Ada Quill"), load_settings("kiesel")).edges(data=True):
    ...     print(a, b, edge["kind"], edge["strength"])
    a b must_link 0.5
    a c cannot_link 0.5
    b c cannot_link 0.5
    """
    matches = Matches(values, name, settings)
    if matches.unread:
        page, value = matches.unread[0]
        message = (
            f"{name.text}: {counted(len(matches.unread), 'value')} could not be read and gave no constraint, such as "
            f"the {value.attribute} {shorten(value.text, 60)!r} of page {page}"
        )
        warn(message)
    return matches.graph(settings)


class Matches:
    """The values of a name's pages, matched once, for graphs under any factors, matching and addition."""

    def __init__(self, values: Mapping[str, Sequence[Value]], name: Name, settings: Settings) -> None:
        self.pages = list(values)
        matchers = {attribute: rule.matcher for attribute, rule in read_rules(settings).items()}
        columns = read_columns(values.values(), name, matchers)
        self.unread = [(self.pages[page], value) for column in columns.values() for page, value in column.unread]
        """The values that are none of their attribute, such as a date that does not exist, each with its page."""
        self._columns = {attribute: column for attribute, column in columns.items() if column.forms}
        discount_communal(self._columns, name)
        self._sums: dict[tuple[str, Matching, Addition], Sums] = {}

    def graph(self, settings: Settings) -> nx.Graph:
        """The graph under `settings`, whose attributes are among the first ones and keep those matchers."""
        rules = {
            attribute: rule.among(len(self.pages))
            for attribute, rule in read_rules(settings).items()
            if attribute in self._columns and (rule.must_link or rule.cannot_link)
        }
        if len(self.pages) <= settings.all_pairs_limit:
            rows, cols = np.triu_indices(len(self.pages), 1)
            sums = {attribute: self.sums(attribute, settings) for attribute in rules}
            kept = _worth_an_edge(sums, rules, len(rows), settings)
            linear = max(_EDGES_OF_ANY_NAME, _EDGES_A_PAGE * len(self.pages))
            if len(kept) <= (min(linear, MOST_EDGES) if settings.scoring == "model" else MOST_EDGES):
                return self._graph(rows, cols, kept, sums, rules, settings)
        return self._large_graph(rules, settings)

    def sums(self, attribute: str, settings: Settings) -> Sums:
        """An attribute's strengths for all pairs of pages, numbered as by `numpy.triu_indices`."""
        key = (attribute, settings.matching, settings.addition)
        if key not in self._sums:
            rows, cols = np.triu_indices(len(self.pages), 1)
            self._sums[key] = self._columns[attribute].add_up(rows, cols, settings.matching, settings.addition)
        return self._sums[key]

    @property
    def attributes(self) -> list[str]:
        """The attributes for which some page has a value."""
        return list(self._columns)

    def _large_graph(self, rules: Mapping[str, Rule], settings: Settings) -> nx.Graph:
        columns = {attribute: self._columns[attribute] for attribute in rules}
        joining = (column for attribute, column in columns.items() if rules[attribute].must_link)
        rows, cols = sharing_pairs(joining, len(self.pages))
        sums = {key: column.add_up(rows, cols, settings.matching, settings.addition) for key, column in columns.items()}
        graph = self._graph(rows, cols, _worth_an_edge(sums, rules, len(rows), settings), sums, rules, settings)
        for attribute, column in columns.items():
            factor = rules[attribute].cannot_link
            for page, distinct in distinct_values(attribute, column, factor, settings.constraint_threshold):
                if distinct:
                    graph.nodes[self.pages[page]].setdefault("distinct", {}).update(distinct)
        return graph

    def _graph(
        self,
        rows: Indices,
        cols: Indices,
        kept: Indices,
        sums: Mapping[str, Sums],
        rules: Mapping[str, Rule],
        settings: Settings,
    ) -> nx.Graph:
        clues: dict[int, list[Clue]] = defaultdict(list)
        for attribute, rule in rules.items():
            texts = self._columns[attribute].texts
            wanted = np.isin(sums[attribute].pairs, kept)
            found = zip(*(part[wanted].tolist() for part in sums[attribute]), strict=True)
            for pair, must_link, cannot_link, left, right in found:
                compared = (texts[left], texts[right])
                if strength := rule.must_link * must_link:
                    clues[pair].append(Clue(Kind.MUST_LINK, strength, attribute, values=compared))
                if strength := rule.cannot_link * cannot_link:
                    clues[pair].append(Clue(Kind.CANNOT_LINK, strength, attribute, values=compared))
        graph = nx.Graph()
        graph.add_nodes_from(self.pages)
        for pair, row, col in zip(kept.tolist(), rows[kept].tolist(), cols[kept].tolist(), strict=True):
            add_clues(graph, self.pages[row], self.pages[col], clues[pair], settings.addition)
        return graph


def _worth_an_edge(sums: Mapping[str, Sums], rules: Mapping[str, Rule], pair_count: int, settings: Settings) -> Indices:
    """The pairs whose clues of one kind total at least `weakest_edge`, which no addition of them can exceed."""
    must_link, cannot_link = np.zeros((2, pair_count))
    for attribute, rule in rules.items():
        found = sums[attribute]
        must_link[found.pairs] += rule.must_link * found.must_link
        cannot_link[found.pairs] += rule.cannot_link * found.cannot_link
    total = np.maximum(must_link, cannot_link)
    return np.flatnonzero((total > 0) & (total >= min(settings.weakest_edge, settings.constraint_threshold)))
