"""Which terms a page gives under each setting."""

from collections import Counter

import nltk.data
import pytest

from graphweps.errors import SettingsError
from graphweps.pages.page import Document
from graphweps.settings import load_settings
from graphweps.similarity.tfidf import entities, hypernyms
from graphweps.similarity.tfidf.bags import bag_of_terms
from graphweps.text.names import Name


def terms(text, preset="monz-d", title="", snippet="", **changes):
    document = Document(id="1", title=title, text=text, snippet=snippet)
    return bag_of_terms(document, Name("Ada Quill"), load_settings(preset, **changes)).counts


def terms_or_skip(text, preset):
    try:
        return terms(text, preset)
    except SettingsError as error:
        pytest.skip(str(error))


@pytest.fixture
def no_language_data(monkeypatch, tmp_path):
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path))
    monkeypatch.setattr(nltk.data, "path", [])
    caches = (hypernyms.hypernyms, hypernyms._nouns, entities._models)
    for cached in caches:
        cached.cache_clear()
    yield
    for cached in caches:
        cached.cache_clear()


def test_surface_words_and_stems_leave_out_numbers_and_stop_words():
    text = "QUILL was diving in 1987, on the 3rd, and dives the reefs."
    assert terms(text, "monz-c", title="Reef") == {"reef": 1, "quill": 1, "diving": 1, "dives": 1, "reefs": 1}
    assert terms(text, "monz-d", title="Reef") == {"reef": 2, "quill": 1, "dive": 2}


def test_the_snippet_counts_only_where_there_is_no_text():
    assert (terms("kiln", snippet="reef"), terms(" ", snippet="reef")) == ({"kiln": 1}, {"reef": 1})


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("cello kiln Ada Quill reef tram", "kiln reef"),
        ("Ada Quill reef tram kiln Ada Quill", "reef kiln"),
        ("Ada Quill reef Ada Quill", "reef"),
        ("cello kiln reef", "cello kiln reef"),
    ],
)
def test_a_window_keeps_each_word_near_the_name_once(text, kept):
    assert terms(text, window=1) == Counter(kept.split() + ["ada", "quill"] * text.count("Ada"))


def test_hypernyms_are_shared_by_related_nouns():
    assert terms_or_skip("violins and a cello", "monz-e") == {"violin": 1, "cello": 1, "(bowed stringed instrument)": 2}
    assert terms("geese", "monz-e")["(anseriform bird)"] == 1


def test_entities_are_whole_names():
    found = terms_or_skip("Yesterday, Ada Quill met Tom Ashgrove in New Zealand and ate a pear.", "monz-k")
    assert found == {"ada quill": 1, "tom ashgrove": 1, "new zealand": 1}


@pytest.mark.parametrize(
    ("preset", "advice"),
    [("monz-e", "nltk.downloader wordnet"), ("monz-k", "nltk.downloader averaged_perceptron_tagger_eng")],
)
def test_missing_data_gives_one_message_that_says_how_to_get_it(no_language_data, cli, tmp_path, preset, advice):
    pages = tmp_path / "pages.csv"
    pages.write_text("name,id,text\nAda Quill,1,A potter in Eastmere\nBo Tarn,1,A pilot in Dunmarle\n")
    printed = cli("run", pages, "--preset", preset, "--jobs", 1, "--out", tmp_path / "out", status=1).output
    assert " ".join(printed.split()).count(advice) == 1
