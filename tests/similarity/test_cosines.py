"""The papers' cosines, against scikit-learn's tf-idf."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import squareform
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.metrics.pairwise import cosine_similarity

from graphweps.pages.page import Document
from graphweps.settings import load_settings
from graphweps.similarity import cosine_scores, count_frequencies
from graphweps.similarity.background import encode_background
from graphweps.similarity.frequencies import Frequencies
from graphweps.text.names import Name

NAME = Name("Ada Quill")
WORDS = ["cello", "glacier", "harbour", "kiln", "reef", "seaplane", "tram", "vellum"]
TEXTS = st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=12).map(" ".join), min_size=2, max_size=7)


def documents(texts):
    return [Document(id=str(number), text=text) for number, text in enumerate(texts)]


def cosines(texts, counted=None, **changes):
    settings = load_settings("monz-c", **changes)
    frequencies = count_frequencies(documents(counted), NAME, settings) if counted else None
    return cosine_scores(documents(texts), NAME, settings, frequencies)[0].values


def by_scikit_learn(texts, counted, *, sublinear=True, vocabulary=None):
    """Its idf is 1 + log(N / df), so an empty document and taking off the 1 give log((N + 1) / df)."""
    counter = CountVectorizer(vocabulary=vocabulary).fit(counted)
    weights = TfidfTransformer(smooth_idf=False, sublinear_tf=sublinear).fit(counter.transform([*counted, ""]))
    weights.idf_ = weights.idf_ - 1
    expected = squareform(cosine_similarity(weights.transform(counter.transform(texts))), checks=False)
    return pytest.approx(expected, abs=1e-6)


@given(TEXTS, TEXTS, st.sampled_from(["absolute", "normalised"]))
def test_global_frequencies_count_the_other_names(texts, others, term_frequency):
    expected = by_scikit_learn(texts, texts + others, sublinear=term_frequency == "normalised")
    assert cosines(texts, texts + others, term_frequency=term_frequency) == expected


@given(TEXTS, TEXTS)
def test_local_frequencies_do_not(texts, others):
    assert cosines(texts, texts + others, document_frequencies="local") == by_scikit_learn(texts, texts)


def test_a_background_adds_to_the_frequencies_of_the_input(tmp_path):
    texts, others, crawl = ["reef reef tram", "reef kiln", "tram cello"], ["kiln"], ["reef", "reef harbour", "vellum"]
    table = tmp_path / "crawl.json"
    table.write_bytes(encode_background(Frequencies.count(map(str.split, crawl)), load_settings("monz-c")))
    found = cosines(texts, texts + others, document_frequencies="background", background=table)
    assert found == by_scikit_learn(texts, texts + others + crawl)


def test_the_cap_keeps_the_terms_on_most_pages_of_the_whole_input():
    texts, others = ["reef tram tram kiln", "reef kiln", "tram cello", "cello"], ["tram reef", "reef tram"]
    expected = by_scikit_learn(texts, texts + others, vocabulary=["reef", "tram"])
    assert cosines(texts, texts + others, max_terms=2) == expected


def test_identical_pages_have_a_cosine_of_one_and_a_page_without_terms_of_zero():
    assert np.array_equal(cosines(["reef tram tram kiln"] * 2 + ["the 1987"]), [1, 0, 0])


def test_top_terms_are_words_of_the_page_heaviest_first_without_the_name():
    texts = ["Ada Quill: glaciers, glaciers and a glacier above the harbours", "harbours"]
    _, terms = cosine_scores(documents(texts), NAME, load_settings("monz-d"))
    assert list(terms["0"]) == ["glaciers", "harbours"]
