"""Labelled pages as training takes them. The people are made up."""

from random import Random

import pytest

from graphweps import Page
from graphweps.pipeline.building import read_name
from graphweps.settings import load_settings
from graphweps.text.names import Name
from graphweps.training.augmented import pools_of
from graphweps.training.model import label_pages


def labelled(name, texts, gold):
    pages = [Page(str(number), text=text) for number, text in enumerate(texts)]
    return label_pages(read_name(pages, Name(name), load_settings())[0], gold)


def test_a_label_on_a_copy_passes_to_its_original():
    texts = ["Ada Quill studies glaciers.", "Ada Quill studies glaciers.", "Ada Quill bakes bread."]
    found = labelled("Ada Quill", texts, {"x": {"1"}, "y": {"2"}})
    assert [(page.document.id, page.person) for page in found.pages] == [("0", "x"), ("2", "y")]


@pytest.mark.parametrize(
    ("name", "text", "trace"),
    [
        ("Jürgen Quöll", "Jürgen Quöll ist Arzt, sagt Quöll.", "öll"),
        ("Иван Квилов", "Это книга Ивана Квилова.", "Квилов"),
        ("田中太郎", "田中太郎さんは医者です。", "田中"),
    ],
)
def test_pooled_pages_keep_nothing_of_their_real_name(name, text, trace):
    pools = pools_of([labelled(name, [text], {"x": {"0"}})], Random(0))
    contents = [page.document.content for pool in pools for page in pool.pages]
    assert any("Quillfeather" in content for content in contents)
    assert not any(trace in content for content in contents)
