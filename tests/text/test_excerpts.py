"""All texts are made up."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphweps.text.excerpts import excerpt, passage
from graphweps.text.names import Name


@pytest.mark.parametrize(
    ("name", "before", "sentence"),
    [
        ("Ada Quill", "Menu\nAda Quill\nIt rained. ", "On Jan. 5, Prof. Ada B. Quill opened a kiln in St. Ives."),
        ("Ada Quill", "Es regnete. ", "Am 12. Mai eröffnete Dr. Ada Quill z. B. eine Töpferei."),
        ("Ада Квилл", "Шёл дождь. ", "В мае Ада Квилл открыла мастерскую."),
        ("山田花子", "雨が降った。", "五月に山田花子が新しい窯を開いた。"),
        ("ليلى حداد", "هل أمطرت؟ ", "في مايو افتتحت ليلى حداد ورشة للفخار."),
    ],
)
def test_a_passage_is_the_whole_sentence_with_the_name(name, before, sentence):
    assert passage(f"{before}{sentence}\nContact", Name(name)) == sentence


def test_wrapped_lines_are_joined_and_footnote_marks_removed():
    text = "The kiln at the end of the harbour road was built by Ada Quill[3] and her\nbrother in 1990.[4]\nShop"
    assert passage(text, Name("Ada Quill")).endswith("by Ada Quill and her brother in 1990.")


def test_a_page_without_sentences_gives_its_summary_or_its_longest_line_with_the_name():
    text = "Ada Quill\nPhotos\nAda Quill at the wheel\nShop"
    assert passage(text, Name("Ada Quill"), ["", "Pots by Ada Quill"]) == "Pots by Ada Quill"
    assert passage(text, Name("Ada Quill"), ["Cheap pots"]) == "Ada Quill at the wheel"


def test_an_endless_line_is_cut_around_the_span():
    text = "clay " * 500 + "Fiji " + "glaze " * 500
    found = excerpt(text, 2500, 2504)
    assert (found[:5], found[-6:], "Fiji" in found) == ("…clay", "glaze…", True)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(["Ada Quill", "Quill", ". ", "\n", " ", "。", "[1]", "x" * 150, "Dr", "\ud800"])))
def test_any_text_gives_one_short_line(parts):
    found = passage("".join(parts), Name("Ada Quill"))
    assert len(found) <= 401
    assert "\n" not in found


def test_a_list_gives_the_row_with_the_name_and_not_the_note_below():
    rest = "\nBo Lin\nTom Reed\nEd Marsh\nIda Fenn\nAll times are provisional until next Monday."
    assert passage(f"Results\n2 Ada Quill 41 Tarn{rest}", Name("Ada Quill")) == "2 Ada Quill 41 Tarn"
    assert passage(f"Results\nAda Quill{rest}", Name("Ada Quill")) == "Ada Quill"
