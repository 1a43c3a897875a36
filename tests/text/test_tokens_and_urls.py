"""The tokeniser in several scripts, and the sites of addresses."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphweps.text.tokens import WORD, cased_words, words
from graphweps.text.urls import site_of


@pytest.mark.parametrize("text", ["zoë s café 1987", "हिन्दी भाषा", "مُحَمَّد علي", "учёный химик"])
def test_words_in_place_are_the_words_that_are_counted(text):
    assert WORD.findall(text.replace(" ", ", ")) == words(text) == text.split()


@pytest.mark.parametrize(
    ("url", "site"),
    [
        ("https://ox.ac.uk", "ox.ac.uk"),
        ("http://www.bp.co.uk/a", "bp.co.uk"),
        ("https://de.news.tarn.example/", "tarn.example"),
        ("https://tarn.example\\@other.example/", "tarn.example"),
        ("quill.html", ""),
    ],
)
def test_the_site_is_the_registered_domain(url, site):
    assert site_of(url) == site


@given(st.text(st.characters(exclude_categories=()), max_size=60))
def test_a_long_text_has_the_words_of_its_parts(part):
    for split in (words, cased_words):
        assert split(f"{part} é—" * 200) == split(f"{part} é—") * 200
