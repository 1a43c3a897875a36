"""`reject` and `confirm`: the values that they leave on the pages, and the constraints that those values give."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

import msgspec
import networkx as nx

from graphweps.attributes.catalogue import built_in_matcher, describing_matcher, is_single_valued
from graphweps.attributes.links import Matches
from graphweps.attributes.links.columns import with_third_names
from graphweps.engine.constraints import Clue, add_clues
from graphweps.pages.page import Value
from graphweps.people.decisions import Decision, Verdict
from graphweps.people.records import Displaced, Graphs, PageRecord
from graphweps.review.ledger import Ledger, Ruling
from graphweps.text.names import Name

_SIGHTINGS = 4
"""A constraint from a confirmed value counts as if it had been found this many times."""


class Wanted:
    """Tells the value that a decision is about from others, whatever the spelling."""

    def __init__(self, graphs: Graphs, attribute: str, spellings: Iterable[str]) -> None:
        self.attribute = attribute
        self._name = Name(graphs.name, graphs.aliases)
        self._normalise = describing_matcher(attribute, graphs.settings).normalise
        self._forms = set(map(self._form, spellings))

    @classmethod
    def by(cls, graphs: Graphs, decision: Decision) -> "Wanted":
        return cls(graphs, decision.attribute, decision.values)

    def is_spelt(self, *texts: str) -> bool:
        return any(self._form(text) in self._forms for text in texts)

    def is_subject_of(self, decision: Decision) -> bool:
        return decision.attribute == self.attribute and self.is_spelt(*decision.values)

    def is_given_by(self, value: Value) -> bool:
        """Whether this is the value, or another name from which it follows as a middle name."""
        derived = self.attribute == "third_name"
        values = with_third_names([value], self._name, built_in_matcher(self.attribute)) if derived else [value]
        return any(one.attribute == self.attribute and self.is_spelt(one.text) for one in values)

    def _form(self, text: str) -> str:
        return self._normalise(text) or " ".join(text.casefold().split())


def with_values(graphs: Graphs, ledger: Ledger) -> Graphs:
    """The graphs with the values as decided, and with new clues for each page and attribute whose values changed."""
    if not (rulings := ledger.with_verdict(Verdict.REJECT, Verdict.CONFIRM)):
        return graphs
    values = {page.id: page.values for page in graphs.pages.values()}
    confirmed: dict[tuple[str, str], list[Wanted]] = {}
    for ruling in rulings:
        wanted = Wanted.by(graphs, ruling.decision)
        if ruling.verdict is Verdict.REJECT:
            values |= {page: tuple(v for v in values[page] if not wanted.is_given_by(v)) for page in ruling.first}
            continue
        for page, own in _confirming(graphs, values, ruling, wanted).items():
            values[page] = own
            confirmed.setdefault((page, wanted.attribute), []).append(wanted)
    pages = {
        page.id: page
        if values[page.id] == page.values
        else replace(page, values=values[page.id], extracted=page.values)
        for page in graphs.pages.values()
    }
    changed = {
        (page.id, attribute)
        for page in pages.values()
        if page.extracted is not None
        for value in set(page.values) ^ set(page.extracted)
        for attribute in (value.attribute, *["third_name"] * (value.attribute == "other_name"))
    }
    return _relinked(replace(graphs, pages=pages), changed | set(confirmed), confirmed)


def without_values(graphs: Graphs) -> Graphs:
    """The inverse of `with_values`, for the constraints. `as_extracted` is that for a page."""
    if not graphs.displaced.edges and not graphs.displaced.distinct:
        return graphs
    constraints = graphs.constraints.copy()
    for a, b, clues in graphs.displaced.edges:
        set_clues(constraints, a, b, clues, graphs)
    nx.set_node_attributes(constraints, graphs.displaced.distinct, "distinct")
    return replace(graphs, constraints=constraints, displaced=Displaced())


def as_extracted(page: PageRecord) -> PageRecord:
    """The page with the values that it had before any decision."""
    return page if page.extracted is None else replace(page, values=page.extracted, extracted=None)


def set_clues(constraints: nx.Graph, a: str, b: str, clues: Collection[Clue], graphs: Graphs) -> None:
    """Replace the clues of a pair. Without any, the pair has no edge."""
    constraints.remove_edges_from([(a, b)])
    if clues:
        add_clues(constraints, a, b, clues, graphs.settings.addition)


def _confirming(
    graphs: Graphs, values: Mapping[str, tuple[Value, ...]], ruling: Ruling, wanted: Wanted
) -> dict[str, tuple[Value, ...]]:
    """The values of the pages that give the confirmed one, now certain. If none gives it, one page is made to."""
    giving = {}
    for page in ruling.first:
        if found := [value for value in graphs.pages[page].values if wanted.is_given_by(value)]:
            rest = (value for value in values[page] if not wanted.is_given_by(value))
            giving[page] = (*rest, *(replace(value, confidence=1.0) for value in found))
    if giving:
        return giving
    decision, single = ruling.decision, is_single_valued(wanted.attribute, graphs.settings)
    page = min(ruling.first, key=lambda page: single and any(v.attribute == wanted.attribute for v in values[page]))
    kept = (value for value in values[page] if not (single and value.attribute == wanted.attribute))
    passage = f"Confirmed by {decision.by or 'a decision'}. The page itself does not say so."
    return {page: (*kept, Value(wanted.attribute, decision.values[0], 1.0, passage))}


def _relinked(
    graphs: Graphs, changed: Collection[tuple[str, str]], confirmed: Mapping[tuple[str, str], list[Wanted]]
) -> Graphs:
    """Match the changed attributes again, and put their clues on the edges of the changed pages."""
    settings, attributes = graphs.settings, {attribute for _, attribute in changed}
    if not (rules := {attribute: rule for attribute, rule in settings.attributes.items() if attribute in attributes}):
        return graphs
    alone = msgspec.structs.replace(settings, attributes=rules, weakest_edge=0.0)
    values = {page.id: page.values for page in graphs.pages.values()}
    fresh = Matches(values, Name(graphs.name, graphs.aliases), alone).graph(alone)
    pages = sorted({page for page, _ in changed})
    constraints, edges = graphs.constraints.copy(), []

    def is_stale(clue: Clue, pair: tuple[str, str]) -> bool:
        return any((page, clue.origin) in changed for page in pair)

    def weighed(clue: Clue, pair: tuple[str, str]) -> Clue:
        """Only a clue that binds already gets stronger: a confirmed occupation is still shared with strangers."""
        ends = zip(pair, clue.values, strict=False)
        is_confirmed = any(one.is_spelt(text) for page, text in ends for one in confirmed.get((page, clue.origin), ()))
        binds = clue.strength >= settings.constraint_threshold
        return replace(clue, strength=1 - (1 - clue.strength) ** _SIGHTINGS) if is_confirmed and binds else clue

    for pair in sorted({graphs.in_order(a, b) for graph in (constraints, fresh) for a, b in graph.edges(pages)}):
        old, new = (graph.get_edge_data(*pair, default={}).get("clues", ()) for graph in (constraints, fresh))
        clues = (*(c for c in old if not is_stale(c, pair)), *(weighed(c, pair) for c in new if is_stale(c, pair)))
        if set(clues) != set(old) and (old or sum(clue.strength for clue in clues) >= settings.weakest_edge):
            edges.append((*pair, old))
            set_clues(constraints, *pair, clues, graphs)

    distinct = {}
    for page in pages:
        before, after = (graph.nodes[page].get("distinct", {}) for graph in (constraints, fresh))
        if before != (now := {key: value for key, value in before.items() if key.split()[0] not in rules} | after):
            distinct[page], constraints.nodes[page]["distinct"] = before, now
    return replace(graphs, constraints=constraints, displaced=Displaced(tuple(edges), distinct))
