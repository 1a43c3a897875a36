"""What a later run says has become of the people."""

import itertools

import pytest

from graphweps.people.ids import Roster, keep_ids
from tests import made_up


def grouped(people):
    pairs = [pair for person in people.split() for pair in itertools.combinations(person, 2)]
    return made_up.result(people.replace(" ", ""), dict.fromkeys(pairs, 0.9))


@pytest.mark.parametrize(
    ("later", "said"),
    [
        ("abcde fgh", []),
        ("abcde fgh x", ["P3 is new"]),
        ("abcde", ["P2 has no pages left"]),
        ("abcdefgh", ["P2 merged into P1"]),
        ("abc de fgh", ["P3 split from P1"]),
        ("abc defgh", ["2 pages moved from P1 to P2"]),
        ("abcdh efg", ["1 page moved from P1 to P2", "1 page moved from P2 to P1"]),
        ("abc deh fg", ["P3 split from P1", "1 page moved from P2 to P3"]),
    ],
)
def test_no_page_changes_hands_in_silence(later, said):
    _, changes = keep_ids(grouped(later).record, Roster.of(grouped("abcde fgh")))
    assert list(map(str, changes)) == said
