"""What programs really hand in: empty cells, numpy numbers, sparse matrices and misspelt names."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import graphweps as gw

NAME = "Ada Quill"
PAGES = [
    gw.Page("a", text="Ada Quill is a chemist who studies dyes and mordants in Leeds."),
    gw.Page("b", text="Captain Ada Quill flies freight planes over the Andes."),
    gw.Page("c", text="Ada Quill won the county quilting prize with her log cabin pattern."),
]
STAFF = {"attributes": {"staff": {"cardinality": "1:1"}}, "scoring": "cosine", "threshold": 0.9}


def groups(result):
    return sorted("".join(person.pages) for person in result.people)


@pytest.mark.parametrize("empty", [None, float("nan"), np.nan, pd.NA, pd.NaT, "", " "])
def test_an_empty_cell_is_no_value_and_no_text(empty):
    pages = [gw.Page(page.id, text=page.text, title=empty, url=empty, html=empty) for page in PAGES]
    result = gw.disambiguate(pages, NAME, values={page: {"staff": empty} for page in "abc"}, **STAFF)
    assert groups(result) == ["a", "b", "c"]
    assert (result.pages["a"].title, result.pages["a"].values) == ("", ())


def test_numbers_and_labels_are_read_as_in_files(tmp_path):
    values = {"a": {"Staff": 7}, "b": [gw.Value("staff", np.float64(7), np.float64(0.9))], "c": {"Date of birth": 1974}}
    result = gw.save(gw.disambiguate(PAGES, NAME, values=values, **STAFF), tmp_path)
    assert groups(result) == ["ab", "c"]
    assert result.find(facts={"date_of_birth": 1974})[0].person == result.people_of("c")[0].id


def test_what_cannot_be_meant_is_refused(tmp_path):
    with pytest.raises(gw.InputError, match=r"Page a: .* from 0 to 1"):
        gw.disambiguate(PAGES, NAME, values={"a": [gw.Value("email", "a@x.example", 90)]})
    with pytest.raises(gw.InputError, match="Page a: `html` is bytes"):
        gw.disambiguate([gw.Page("a", html=b"<p>Ada Quill")], NAME)
    for write in (gw.save, gw.export):
        with pytest.raises(gw.InputError):
            write(np.eye(2), tmp_path / "out.csv")


def test_what_a_sparse_matrix_does_not_store_is_unknown():
    matrix = sparse.coo_array(([0.9, 0.8], ([0, 1], [1, 2])), shape=(3, 3))
    assert groups(gw.disambiguate(PAGES, NAME, similarity=matrix, linkage="average")) == ["abc"]


def test_a_name_that_no_page_mentions_is_pointed_out():
    with pytest.warns(gw.GraphwepsWarning, match="No page mentions 'Ada Quil'"):
        gw.disambiguate(PAGES, "Ada Quil")


def test_find_uses_the_matcher_that_an_attribute_declares():
    died = {"died": {"cardinality": "1:n", "matcher": "date"}}
    result = gw.disambiguate(PAGES, NAME, values={"a": {"died": "3 May 1999"}}, attributes=died)
    best = result.find(facts={"died": "1999-05-03"})[0]
    assert (best.person, best.verdict) == (result.people_of("a")[0].id, "match")


def test_reclustering_says_when_it_lacks_the_weakest_constraints():
    with pytest.warns(gw.GraphwepsWarning, match="weaker than 0.1 were not kept"):
        gw.recluster(gw.disambiguate(PAGES, NAME), constraint_threshold=0.01)


@pytest.mark.parametrize(
    "known",
    [{"about": "chemistry"}, {"about": "CHEMISTS"}, {"about": "chemist", "facts": {"nationality": "Peru"}}],
    ids=str,
)
def test_find_takes_other_word_forms_and_facts_that_no_page_gives(known):
    pages = [*PAGES, gw.Page("d", text="The chemist Ada Quill of Leeds explains dyes and mordants.")]
    result = gw.disambiguate(pages, NAME)
    assert [one.person for one in result.find(**known) if one.verdict == "match"] == [result.people_of("a")[0].id]
