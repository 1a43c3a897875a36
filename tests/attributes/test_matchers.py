"""Normalising and matching of each kind of value. All values are made up, but for the thesis's own examples."""

import math

import jellyfish
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphweps.attributes import normalise
from graphweps.attributes.catalogue import MATCHERS
from graphweps.attributes.matchers.person_names import added_names_in, middle_name_in
from graphweps.attributes.matchers.soft_tfidf import SoftTfIdf, word_similarity
from graphweps.text.names import Name


def match(matcher, a, b, *others):
    rules = MATCHERS[matcher]
    forms = list(dict.fromkeys(map(rules.normalise, (a, b, *others))))
    return tuple(rules.compare(forms, np.array([0]), np.array([forms.index(rules.normalise(b))]))[0])


def test_figure_b1():
    assert jellyfish.jaro_similarity("harvard", "havrad") == pytest.approx(0.897, abs=0.001)
    assert word_similarity("harvard", "havrad") == pytest.approx(0.918, abs=0.001)


def test_figure_b2():
    others = ("University of Tarn", "Marrow College")
    havrad, university = math.log(4 / 1), math.log(4 / 2)
    agreement, contradiction = match("soft-tfidf", "Havrad University", "Harvard", *others)
    assert agreement == pytest.approx(havrad / math.hypot(havrad, university) * 0.918, abs=0.001)
    assert contradiction == pytest.approx(1 - agreement)


def test_soft_tfidf_is_capped_where_two_words_match_one():
    assert SoftTfIdf(["marrow marrows", "marrow", "marrows x"]).score("marrow marrows", "marrow") == 1


def test_equal_values_score_one_without_any_weight():
    assert match("soft-tfidf", "The Tarn", "TARN") == (1, 0)


@pytest.mark.parametrize(
    "text",
    [
        "25 April 1975", "April 25, 1975", "Apr. 25th 1975", "1975-04-25", "1975/4/25", "4/25/1975", "25.04.1975",
        "25-Apr-1975", "25APR1975", "25 APR 75", "4/25/75", "19750425", "the 25th of April, 1975", "1975 April 25",
        "Friday, April 25, 1975", "1975-04-25T00:00:00Z", "1975-04-25 00:00:00", "April 25, 1975 (age 51)",
        "25. April 1975", "25 avril 1975", "25 de abril de 1975", "1975年4月25日",
        "25 aprile 1975", "25 kwietnia 1975 r.", "25 апреля 1975 года", "Freitag, 25. April 1975", "25 IV 1975",
        "25 Nisan 1975", "25. huhtikuuta 1975", "٢٥ أبريل ١٩٧٥", "1975년 4월 25일",
    ],
)  # fmt: skip
def test_spellings_of_a_date(text):
    assert normalise("date_of_birth", text) == "1975-04-25"


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("c. 1975", "1975-00-00"), ("1975.0", "1975-00-00"), ("04/1975", "1975-04-00"), ("April 25", "0000-04-25"),
        ("1975-04-03", "1975-04-03"), ("4/25/05", "1905-04-25 or 2005-04-25"), ("31 February 1975", None),
        ("unknown", None), ("45", None), ("1970s", None), ("1975 or 1976", None), ("9" * 5000, None),
        ("3 maggio 1975", "1975-05-03"), ("3 Brumaire 1975", None), ("before 1975", None),
        ("3 listopada 1975", "1975-10-03 or 1975-11-03"),
    ],
)  # fmt: skip
def test_partial_and_impossible_dates(text, form):
    assert normalise("date_of_birth", text) == form


@pytest.mark.parametrize("matcher", ["date", "graded-date"])
@pytest.mark.parametrize("reading", ["3 April 1975", "4 March 1975", "1975"])
def test_ambiguous_date_contradicts_neither_reading(matcher, reading):
    assert match(matcher, "03/04/1975", reading)[1] == 0
    assert match(matcher, "03/04/1975", "3 April 1940")[1] > 0


@pytest.mark.parametrize(
    ("other", "score"),
    [("4/25", 1), ("April 1989", 1), ("26 April 1989", 0.75), ("25 May 1989", 0.5), ("1981", 0.25), ("1990", 0)],
)
def test_the_thesis_scores_for_dates(other, score):
    assert match("graded-date", "25 April 1989", other) == (score, 1 - score)


@pytest.mark.parametrize(
    ("matcher", "a", "b"),
    [
        ("email", "Ada.Quill@Tarn.example.", "ada.quill (at) tarn [dot] example"),
        ("phone", "+1 (555) 010-4477", "555.010.4477"),
        ("phone", "+44 (0)20 7946 0018", "020 7946 0018"),
        ("phone", "+47 22 12 34 56", "22 12 34 56"),
        ("phone", "0049 30 901820", "030 / 901820"),
        ("phone", "+7 495 123-45-67", "8 (495) 123-45-67"),
        ("phone", "1-312-555-0134", "(312) 555-0134"),
        ("place", "Tarn, Allemagne", "Tarn, Германия"),
        ("middle-name", "Петровича", "Petrovich"),
        ("generation", "Jr.", "II"),
        ("person", "Quill, Tom", "Dr. Tom Quill"),
        ("url", "https://www.tarn.example/quill/", "tarn.example/quill/index.html"),
        ("orcid", "https://orcid.org/0000-0002-1825-009x", "000000021825009X"),
        ("place", "Tarn, KY", "Tarn Kentucky, U.S.A."),
        ("soft-tfidf-place", "Tarn, KY", "Tarn, Kentucky"),
        ("soft-tfidf-place", "U.K.", "Britain"),
        ("soft-tfidf-nationality", "Scottish", "British"),
        ("phrase", "The University of Tarn", "Tarn Univ."),
        ("degree", "Ph.D.", "doctorate"),
        ("prefix", "B.", "Brook"),
        ("person", "Tom B. Quill", "Tom Quill"),
    ],
)
def test_spellings_of_one_value_agree(matcher, a, b):
    assert match(matcher, a, b) == (1, 0)


@pytest.mark.parametrize(
    ("matcher", "a", "b"),
    [
        ("email", "aquill@tarn.example", "aquill@tarm.example"),
        ("phone", "555 010 4477", "555 010 4478"),
        ("phone", "555 010 4477 x1", "555 010 4477 x2"),
        ("phone", "+1 312 555 0134", "+1 212 555 0134"),
        ("phone", "+44 20 7946 0018", "+1 207 946 0018"),
        ("place", "Tarn, Frankreich", "Tarn, Spain"),
        ("middle-name", "Владимирович", "Владиславович"),
        ("generation", "Jr.", "Sr."),
        ("url", "tarn.example/staff?id=1", "tarn.example/staff?id=2"),
        ("place", "Tarn, Ohio", "Tarn, Utah"),
        ("place", "Tarn, Ohio", "France"),
        ("middle-name", "B.", "Clare"),
        ("middle-name", "Bea", "Brook"),
        ("date", "4 May 1971", "1938"),
        ("person", "Tom B. Quill", "Tom C. Quill"),
    ],
)
def test_different_values_contradict(matcher, a, b):
    assert match(matcher, a, b) == (0, 1)


@pytest.mark.parametrize(
    ("matcher", "a", "b"),
    [
        ("place", "Tarn", "Ohio"),
        ("place", "Tarn, Ohio", "USA"),
        ("place", "Tarn, Scotland", "United Kingdom"),
        ("place", "Washington", "Washington, D.C."),
        ("place", "Tarn, Georgia", "United States"),
        ("place", "Tarn, Marrow Co.", "Ohio"),
        ("place", "Tarn, South Wales", "Wales"),
        ("place", "New England", "Vermont"),
        ("middle-name", "B.", "Brook"),
        ("middle-name", "B. C.", "Clare"),
        ("date", "4 May", "1971"),
        ("nationality", "Irish-American", "USA"),
        ("phrase", "University", "university"),
    ],
)
def test_vaguer_values_neither_contradict_nor_prove(matcher, a, b):
    agreement, contradiction = match(matcher, a, b)
    assert contradiction == 0
    assert agreement <= 0.5


@pytest.mark.parametrize(
    ("other_name", "middle", "added"),
    [
        ("Ada Brook Quill", "Brook", "Brook"),
        ("Quill, Ada B.", "B.", "B"),
        ("Ada Quill Marrow", None, "Marrow"),
        ('Prof. Ada "Ace" Quill Jr.', None, None),
        ("Tom B. Quill", None, None),
    ],
)
def test_third_names_from_other_names(other_name, middle, added):
    name = Name("Ada Quill")
    assert (middle_name_in(other_name, name), added_names_in(other_name, name)) == (middle, added)


PIECES = ["Tarn", "tarm", "Ohio", "UK", "B.", "May", "4", "1971", "/", "a@b.example", "555 010 4477", ",", "the", "é"]


@pytest.mark.parametrize("name", list(MATCHERS))
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=4).map(" ".join) | st.text(max_size=8), max_size=5))
def test_matchers_are_symmetric_and_bounded_and_their_facets_hold(name, texts):
    matcher = MATCHERS[name]
    if forms := list(dict.fromkeys(filter(None, map(matcher.normalise, texts)))):
        left, right = np.indices((len(forms),) * 2).reshape(2, -1)
        matches = matcher.compare(forms, left, right)
        assert matches == pytest.approx(matcher.compare(forms, right, left))
        assert ((matches >= 0) & (matches <= 1)).all()
        assert not matches[left == right, 1].any()
        facets = [matcher.facets(form) if matcher.facets else {} for form in forms]
        for a, b, (_, contradiction) in zip(left, right, matches, strict=True):
            assert contradiction or all(facets[b].get(facet, value) == value for facet, value in facets[a].items())
