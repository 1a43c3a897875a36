"""Strength addition: the paper's example and its nine properties (Kiesel 2012, section 3.2.2)."""

from fractions import Fraction
from functools import reduce

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphweps.engine.constraints import Clue, Kind, add_clues, add_strengths
from graphweps.errors import InputError

MUST, CANNOT, NEUTRAL = Kind.MUST_LINK, Kind.CANNOT_LINK, Kind.NEUTRAL
OPPOSITE = {MUST: CANNOT, CANNOT: MUST, NEUTRAL: NEUTRAL}

strengths = st.integers(1, 99).map(lambda hundredths: hundredths / 100)
kinds = st.sampled_from([MUST, CANNOT])
clues = st.builds(Clue, kinds, strengths)
clue_lists = st.lists(clues, max_size=5)
both_additions = pytest.mark.parametrize("addition", ["maximum", "multiplication"])


def signed(total):
    return -total.strength if total.kind == CANNOT else total.strength


def test_figure_3_3():
    figure = [Clue(MUST, 0.4), Clue(MUST, 0.35), Clue(CANNOT, 0.48)]
    assert add_strengths(figure, "multiplication") == (MUST, 0.25)
    assert add_strengths(figure, "maximum") == (CANNOT, 0.48)


def test_four_exact_matches_reach_0_9375():
    assert add_strengths([Clue(MUST, 0.5)] * 4).strength == 0.9375


def test_three_matches_at_factor_4_7_equal_one():
    three = add_strengths([Clue(MUST, 0.5)] * 3).strength
    assert add_strengths([Clue(MUST, 4 / 7 * three)]) == (MUST, 0.5)


def test_multiplication_does_not_saturate():
    assert add_strengths([Clue(MUST, 0.9)] * 400 + [Clue(CANNOT, 0.9)] * 401) == (CANNOT, 0.9)


@both_additions
@given(kinds, strengths, strengths)
def test_1_strengthening(addition, kind, s, t):
    total = add_strengths([Clue(kind, s), Clue(kind, t)], addition)
    assert total.kind == kind
    assert total.strength >= max(s, t)


@both_additions
@given(strengths, strengths)
def test_2_weakening(addition, s, t):
    assert add_strengths([Clue(MUST, s), Clue(CANNOT, t)], addition).strength <= max(s, t)


@both_additions
@given(clues, st.sampled_from(Kind))
def test_3_neutral_constraint(addition, clue, kind):
    assert add_strengths([clue, Clue(kind, 0)], addition) == (clue.kind, clue.strength)
    assert add_strengths([Clue(kind, 0), Clue(NEUTRAL, 0)], addition) == (NEUTRAL, 0)


@given(strengths, clue_lists)
def test_4_inverse_constraints_cancel_under_multiplication(s, others):
    assert add_strengths([Clue(MUST, s), Clue(CANNOT, s), *others]) == add_strengths(others)


@given(strengths, clues)
def test_4_maximum_breaks_the_inverse_property_with_its_thresholded_neutral(s, clue):
    total = add_strengths([Clue(MUST, s), Clue(CANNOT, s), clue], "maximum")
    assert total == ((clue.kind, clue.strength) if clue.strength > s else (NEUTRAL, 0))


@both_additions
@given(clue_lists, st.randoms())
def test_5_commutative(addition, addends, random):
    assert add_strengths(random.sample(addends, len(addends)), addition) == add_strengths(addends, addition)


@given(clues, clues, clues)
def test_5_multiplication_is_associative(a, b, c):
    left = add_strengths([Clue(*add_strengths([a, b])), c])
    right = add_strengths([a, Clue(*add_strengths([b, c]))])
    assert signed(left) == pytest.approx(signed(right), abs=1e-7)


@both_additions
@given(clue_lists, st.integers(0, 5))
def test_5_an_edge_adds_up_the_same_in_any_two_parts(addition, addends, cut):
    graph = nx.Graph()
    add_clues(graph, "a", "b", addends[:cut], addition)
    add_clues(graph, "b", "a", addends[cut:], addition)
    edge = graph.edges["a", "b"]
    assert (edge["kind"], edge["strength"]) == add_strengths(addends, addition)
    assert edge["clues"] == tuple(addends)


@both_additions
@given(clue_lists)
def test_6_type_equality(addition, addends):
    total = add_strengths(addends, addition)
    swapped = [Clue(OPPOSITE[clue.kind], clue.strength) for clue in addends]
    assert add_strengths(swapped, addition) == (OPPOSITE[total.kind], total.strength)


@both_additions
@given(st.lists(st.builds(Clue, kinds, st.floats(0, 1, exclude_max=True)), max_size=6))
def test_7_closeness(addition, addends):
    total = add_strengths(addends, addition)
    assert 0 <= total.strength <= 1
    assert (total.kind == NEUTRAL) == (total.strength == 0)


@both_additions
@given(kinds, st.floats(0, 1, exclude_max=True), st.integers(1, 2000))
def test_8_asymptotic_bounds(addition, kind, s, times):
    assert add_strengths([Clue(kind, s)] * times, addition).strength < 1
    assert add_strengths([Clue(kind, 1 - 1e-15)] * times, addition).strength < 1


@given(clue_lists)
def test_9_conflicting_certainties_have_no_sum(others):
    assert add_strengths([Clue(CANNOT, 1), *others]) == (CANNOT, 1)
    with pytest.raises(InputError, match="no sum"):
        add_strengths([Clue(MUST, 1), Clue(CANNOT, 1), *others])


def times(a, b):
    """The paper's rules for multiplication, on exact signed strengths."""
    strong, weak = sorted((a, b), key=abs, reverse=True)
    doubt = (1 - abs(strong)) * (1 - abs(weak)) if a * b >= 0 else (1 - abs(strong)) / (1 - abs(weak))
    return (1 - doubt) * (1 if strong > 0 else -1)


@given(clue_lists)
def test_multiplication_equals_the_papers_rules(addends):
    expected = reduce(times, (Fraction(signed(clue)) for clue in addends), 0)
    assert signed(add_strengths(addends)) == pytest.approx(float(expected), abs=1e-11)


def test_a_hard_clue_decides_alone_and_the_others_are_kept():
    graph = nx.Graph([("a", "b", {"kind": "must_link", "strength": 1})])
    add_clues(graph, "a", "b", [Clue(CANNOT, 0.1, hard=True)])
    edge = graph.edges["a", "b"]
    assert (edge["kind"], edge["strength"], edge["hard"], len(edge["clues"])) == (CANNOT, 1, True, 2)
