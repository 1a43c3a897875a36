"""Two logs of one case as one, and where their authors disagree."""

from collections.abc import Iterator, Sequence
from itertools import product

from graphweps.people.decisions import Decision, Verdict
from graphweps.people.records import Graphs
from graphweps.review.ledger import Ledger, Ruling
from graphweps.review.ordering import in_order, lacking
from graphweps.review.tracing import trace, traces_of
from graphweps.review.values import Wanted


def combine(ours: Sequence[Decision], theirs: Sequence[Decision]) -> list[Decision]:
    """All decisions of both logs once, in the order of their times. Of two forms of one decision, theirs counts."""
    added = lacking(theirs, ours)
    replaced = {one.id for one in added if one.id}
    kept = [one for one in ours if one.id not in replaced]
    return in_order([*kept, *added], kept)


def disagreements(graphs: Graphs, ours: Sequence[Decision], theirs: Sequence[Decision]) -> list[list[Decision]]:
    """The sets of decisions that cannot all hold in the combined log, and the pairs of which the later one won."""
    log = combine(ours, theirs)
    ledger = Ledger(graphs.pages, log, trace(graphs.pages, log, traces_of(graphs)))
    only_ours, only_theirs = ({one.key for one in lacking(a, b)} for a, b in ((ours, theirs), (theirs, ours)))
    pairs = dict.fromkeys([*ledger.refinements, *_rival_descriptions(graphs, ledger)])
    return [
        *ledger.contradictions(),
        *([a, b] for a, b in pairs if all(not own.isdisjoint((a.key, b.key)) for own in (only_ours, only_theirs))),
    ]


def _rival_descriptions(graphs: Graphs, ledger: Ledger) -> Iterator[tuple[Decision, Decision]]:
    """Two labels for one person, and a value that one decision rejects and another confirms."""

    def overlap(a: Ruling, b: Ruling) -> bool:
        return not set(a.first).isdisjoint(b.first)

    labels = ledger.with_verdict(Verdict.LABEL)
    for at, later in enumerate(labels):
        rivals = (one for one in labels[:at] if overlap(one, later) and one.decision.values != later.decision.values)
        yield from ((one.decision, later.decision) for one in rivals)
    for rejected, confirmed in product(*map(ledger.with_verdict, (Verdict.REJECT, Verdict.CONFIRM))):
        if overlap(rejected, confirmed) and Wanted.by(graphs, rejected.decision).is_subject_of(confirmed.decision):
            yield rejected.decision, confirmed.decision
