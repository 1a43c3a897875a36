"""All names here are made up."""

import pickle
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphweps.errors import InputError
from graphweps.names import Name, name_key


def read(name, text, aliases=()):
    return [(text[m.start : m.end], m.middle, m.suffix, m.full) for m in Name(name, aliases).mentions(text)]


@pytest.mark.parametrize(
    ("name", "written", "middle", "suffix"),
    [
        ("Ada Quill", "Ada Quill", "", ""),
        ("ADA_QUILL", "ada quill", "", ""),
        ("Ada Quill", "ADA B. QUILL", "B.", ""),
        ("Ada Quill", "Ada B Quill", "B", ""),
        ("Ada Quill", "Ada B.C. Quill", "B.C.", ""),
        ("Ada Quill", "Ada Beatrice Maud Quill", "Beatrice Maud", ""),
        ("Ada Quill", 'Ada B. "Addie" Quill', "B.", ""),
        ("Ada Quill", "Ada\nQuill", "", ""),
        ("Ada Quill", "Quill, Ada", "", ""),
        ("Ada Quill", "QUILL Ada", "", ""),
        ("Ada Quill", "Quill, Ada B.", "B.", ""),
        ("Ada Quill", "Quill, Ada Beatrice", "Beatrice", ""),
        ("Ada Quill", "Ada Quill, Jr.", "", "Jr."),
        ("Ada Quill", "Ada B. Quill III", "B.", "III"),
        ("Ada Quill", "Adá Quíll", "", ""),
        ("Ada Quill", "Ada\u0301 Qui\u0301ll", "", ""),
        ("Quill, Ada", "Ada Quill", "", ""),
        ("Dr. Ada Quill, Jr.", "Ada Quill", "", ""),
        ("Jörg Weißmüller", "Joerg Weissmueller", "", ""),
        ("Joerg Weissmueller", "Jörg Weißmüller", "", ""),
        ("Jörg Weißmüller", "JORG WEISSMULLER", "", ""),
        ("Anne-Marie O'Quill", "Anne Marie O’Quill", "", ""),
        ("Ada Maud Quill", "Ada Maud Quill", "", ""),
        ("Ada Maud Quill", "Ada M. Quill", "", ""),
        ("Ada Maud Quill", "Ada Quill", "", ""),
        ("Piet van der Quill", "Piet J. van der Quill", "J.", ""),
        ("Quillon", "QUILLON", "", ""),
        ("Ада Квилл", "Ада Петровна КВИЛЛ", "Петровна", ""),
        ("Άντα Κουίλης", "ΑΝΤΑ ΚΟΥΙΛΗΣ", "", ""),
        ("آدا كويل", "آدا كويل", "", ""),
        ("आदा क्विल", "आदा क्विल", "", ""),
    ],
)
def test_full_forms(name, written, middle, suffix):
    assert read(name, f"see {written}; more") == [(written, middle, suffix, True)]


@pytest.mark.parametrize("written", ["A. Quill", "A.B. Quill", "A. B. Quill", "Quill, A.", "Quill AB", "Quill"])
def test_short_forms_are_not_full(written):
    assert [(text, full) for text, _, _, full in read("Ada Quill", f"see {written}; more")] == [(written, False)]


@pytest.mark.parametrize(
    "text",
    [
        "Tom Quill",
        "T. Quill",
        "Tom A. Quill",
        "Wren (Marsh) Quill",
        "T. A. Quill",
        "Ada and Tom Quill",
        "Ada And Tom Quill",
        "Tom Quill, Ada Marsh",
        "Nevada Quill",
        "Ada Quillon",
        "a quill pen",
        "Quill Press",
        "ada.quill@example.org",
    ],
)
def test_other_people_and_things(text):
    assert read("Ada Quill", text) == []


@pytest.mark.parametrize("name", ["林羽笔", "林 羽笔"])
def test_scripts_without_spaces(name):
    assert read(name, "教授林羽笔是化学家") == [("林羽笔", "", "", True)]


def test_aliases_are_mentions_and_survive_pickling():
    name = pickle.loads(pickle.dumps(Name("Ada Quill", ["Addie Quill", "Ada Marsh"])))
    assert [m.full for m in name.mentions("Addie Quill, born Ada Marsh, is Ada Quill")] == [True] * 3


@pytest.mark.parametrize("separator", ["\n", " "])
def test_a_heading_does_not_swallow_the_next_mention(separator):
    assert [middle for _, middle, _, _ in read("Ada Quill", f"Ada Quill{separator}Ada B. Quill is")] == ["", "B."]


def test_keys_and_words():
    assert name_key("ADA_QUILL") == name_key("Adá  Quill") != name_key("Ada Quill 2")
    assert Name("Quill, Dr. Ada Maud").words == ("ada", "maud", "quill")


def test_a_name_needs_letters():
    with pytest.raises(InputError, match="not a name"):
        Name(" _ ")


@given(st.lists(st.sampled_from(["Ada", "Quill", "A.", "B", ",", " ", " ", "\n", "Jr.", "("])).map("".join))
def test_mentions_are_ordered_and_hold_the_family_name(text):
    mentions = Name("Ada Quill", ["Quill Ada"]).mentions(text)
    assert all(a.end <= b.start for a, b in pairwise(mentions))
    assert all("Quill" in text[m.start : m.end] or "Ada" in text[m.start : m.end] for m in mentions)
