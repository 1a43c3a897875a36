"""The report's answers to "why apart?", against those of `explain`."""

from itertools import combinations

import pytest

from graphweps.engine.constraints import Clue, Kind
from graphweps.pages.page import Status
from graphweps.people.decisions import Decision, PageRef, Verdict
from graphweps.people.records import PageRecord
from graphweps.pipeline.grouping import group
from graphweps.report.gaps import gaps
from graphweps.report.selection import select
from graphweps.review.explain import explain
from tests.report.made_up import cast, graphs_of, made_up


def crowd():
    """People on a page each, most of whom read alike but contradict each other. The last page is blank."""
    ids = list(map(str, range(26)))
    pages = [PageRecord(id=page) for page in ids[:-1]] + [PageRecord(id=ids[-1], status=Status.TOO_LITTLE_TEXT)]
    clashing = list(combinations(ids[:22], 2))
    clues = [(a, b, Clue(Kind.CANNOT_LINK, 0.8, "date_of_birth", values=(a, b))) for a, b in clashing]
    log = [Decision(Verdict.DIFFERENT, (PageRef(a), PageRef(b))) for a, b in (("23", "24"), ("22", "25"))]
    return group(graphs_of(pages, dict.fromkeys(clashing, 0.9) | {("0", "22"): 0.3}, clues), log)


@pytest.mark.parametrize("record", [crowd(), made_up([2] * 24, distinct=True), made_up([3, 2, 1, 1]), group(*cast())])
def test_every_pair_gets_the_reason_that_explain_gives(record):
    found = gaps(record, select(record))
    listed = {gap.people: gap.text for gap in found.listed}
    for (earlier, one), (later, other) in combinations(enumerate(record.people), 2):
        digit = int(found.obstacles[later][earlier : earlier + 1] or 0)
        short = found.sentences.get(digit, "Nothing rules out")
        explanation = explain(record, one, other)
        assert short in explanation.summary
        assert listed.get((one.id, other.id), short) in explanation.summary
        if not digit and (one.id, other.id) not in listed:
            assert all(step.strength <= found.ceiling < record.threshold for step in explanation.steps)
