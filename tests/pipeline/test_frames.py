"""Data frames in and out. All rows are made up."""

import pickle

import pandas as pd
import pytest

import graphweps as gw
from graphweps.sources.pages import read_pages
from tests.made_up import read_rows

pytestmark = pytest.mark.filterwarnings("ignore::graphweps.errors.GraphwepsWarning")

STORIES = [
    "{} opened the spring fair in Tarnwick on Monday, and thanked the many volunteers of the parish.",
    "The regional court heard {} as a witness in a long dispute about harbour dues and pilot boats.",
    "A new survey of upland bees was presented by {}, who has counted hives for eleven summers.",
]


@pytest.fixture
def frame():
    names = ["Jo Müller", "Müller, Jo", "Jo Mueller", *["Jo Möller"] * 3]
    return pd.DataFrame(
        {
            "name": names,
            "text": [
                story.format(name) for story, name in zip(STORIES * 2, ["Jo Müller"] * 3 + names[3:], strict=True)
            ],
            "E-Mail": ["jo@kiln.example", "jo@kiln.example", None, None, "j.m@bees.example", "j.m@bees.example"],
            "birth_year": [1950, None, 1988, 1960, 1990, None],
            "desk": pd.Categorical(list("aabbcc")),
        },
        index=pd.Index([60, 50, 40, 30, 20, 10], name="mention"),
    )


def groups(table):
    return sorted(sorted(rows.index) for _, rows in table.groupby("person"))


GROUPS = [[10, 20], [30], [40], [50, 60]]


def test_a_frame_of_several_names_comes_back_whole_with_its_people(frame):
    before = frame.copy()
    with pytest.warns(gw.GraphwepsWarning) as caught:
        results = gw.disambiguate(frame)
    table = pickle.loads(pickle.dumps(results)).to_pandas()
    pd.testing.assert_frame_equal(frame, before)
    pd.testing.assert_frame_equal(table.drop(columns=["person", "label", "confidence"]), before)
    assert groups(table) == GROUPS
    assert table["confidence"].between(0, 1).all()
    assert results.names == ["Jo Müller", "Jo Möller"]
    assert list(results["Mueller, Jo"].to_pandas().index) == [60, 50, 40]
    said = "\n".join(str(warning.message) for warning in caught)
    assert "'Jo Müller' are those listed under 'Jo Müller', 'Müller, Jo', 'Jo Mueller'" in said
    assert "used: name, text, E-Mail, birth_year (as date_of_birth). Ignored: desk, mention." in said


def test_a_name_picks_its_rows_and_those_of_its_aliases(frame):
    frame.loc[40, "name"] = "Joey Miller"
    assert list(gw.disambiguate(frame, "Jo Müller").to_pandas().index) == [60, 50]
    assert list(gw.disambiguate(frame, "Jo Müller", aliases="Joey Miller").to_pandas().index) == [60, 50, 40]


def test_a_corrected_result_keeps_the_frame(frame):
    table = gw.recluster(gw.decide(gw.disambiguate(frame, "Jo Müller"), "different", 60, 50)).to_pandas()
    assert groups(table) == [[40], [50], [60]]
    assert "desk" in table


@pytest.mark.parametrize("index", [[1] * 6, pd.MultiIndex.from_product([["a", "b"], [1, 2, 3]])])
def test_any_index_and_columns_named_like_the_new_ones_survive(frame, index):
    frame = frame.set_axis(index).assign(label="mine")
    table = gw.disambiguate(frame).to_pandas()
    assert table.index.equals(frame.index)
    assert list(table.columns[-4:]) == ["label", "person", "label_found", "confidence"]
    assert groups(table.reset_index(drop=True)) == [[0, 1], [2], [3], [4, 5]]


@pytest.mark.parametrize(
    "authors",
    [
        ["Tom Reed", "Jo Müller", "Eve Lark"],
        [{"name": "Tom Reed", "id": 1}, {"name": "Eve Lark", "id": 2}],
        "Tom Reed; Eve Lark",
        "Tom Reed, Jo Müller and Eve Lark",
        "['Tom Reed', 'Eve Lark']",
    ],
)
def test_other_columns_can_be_mapped_and_may_hold_lists(authors):
    frame = pd.DataFrame(
        {"story": [STORIES[0].format("Jo Müller")], "by": [authors], "website": ["https://news.example"]}
    )
    result = gw.disambiguate(frame, "Jo Müller", columns={"text": "story", "coauthor": "by", "website": None})
    values = [(value.attribute, value.text) for value in result.pages["0"].values]
    assert [value for value in values if value[0] in ("coauthor", "website")] == [
        ("coauthor", "Tom Reed"),
        ("coauthor", "Eve Lark"),
    ]


def test_frames_serve_as_values_and_as_gold(frame):
    bare, wide = frame[["name", "text"]], frame[["E-Mail", "birth_year"]]
    long = wide.rename_axis("page").reset_index().melt("page", var_name="attribute")
    gold = bare.assign(person=list("aabcdd"))
    for values in (wide, long):
        results = gw.disambiguate(bare, values=values)
        assert groups(results.to_pandas()) == GROUPS
    assert gw.evaluate(results, gold).f == gw.evaluate(results.to_pandas()["person"], gold["person"]).f == 1
    assert gw.evaluate(results, gold.assign(person="a")).f < 1


@pytest.mark.parametrize(
    ("change", "arguments", "message"),
    [
        (lambda frame: frame.iloc[:0], {}, "no rows"),
        (lambda frame: frame.drop(columns="name"), {}, "Say whose pages these are"),
        (lambda frame: frame.rename(columns={"text": "story"}), {}, "needs one of the columns text.*columns="),
        (lambda frame: frame, {"columns": {"text": "story"}}, "no column 'story'. It has name"),
        (lambda frame: frame.assign(rank="first"), {}, "row 60: rank is 'first'"),
        (lambda frame: frame, {"decisions": [("same", 60, 50)]}, "for one name"),
    ],
)
def test_a_frame_that_cannot_be_used_is_refused_with_the_cause(frame, change, arguments, message):
    with pytest.raises(gw.InputError, match=message):
        gw.disambiguate(change(frame), **arguments)


def test_only_spellings_of_one_name_are_gathered(tmp_path):
    names = ["Li Xu", "Li Xue", "Jo Muller", "Jo Mueller", "J. Muller", "Tom Reed Jr.", "Tom Reed Sr.", "王伟", "王玮"]
    pd.DataFrame({"name": names, "text": "x"}).to_csv(tmp_path / "a.csv")
    assert [page.name for page in read_pages(tmp_path / "a.csv")] == names


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_the_program_gives_a_table_back_with_its_people(cli, tmp_path, frame, suffix):
    path = tmp_path / f"mentions.{suffix}"
    getattr(frame.rename(columns={"text": "story"}), f"to_{suffix}")(path)
    for _ in range(2):
        printed = cli("run", path, "--column", "text=story", "--out", tmp_path / "out", "--jobs", "1").stdout
    assert "story (as text), E-Mail" in " ".join(printed.split())
    table = pd.DataFrame(read_rows(tmp_path / "out" / "rows.csv")).astype({"mention": int}).set_index("mention")
    assert groups(table) == GROUPS
    assert list(table["desk"]) == list(frame["desk"])


def mentions(names="Ada Quill", **columns):
    table = pd.DataFrame({"name": names, "text": STORIES, **columns})
    return table.assign(text=[story.format(name) for story, name in zip(STORIES, table["name"], strict=True)])


def given_values(table, attribute):
    pages = gw.disambiguate(table).pages.values()
    return [[value.text for value in page.values if value.attribute == attribute] for page in pages]


@pytest.mark.parametrize(
    ("names", "gathered"),
    [
        (["Lê Hùng", "Lê Hưng", "Hùng, Lê"], ["Lê Hùng", "Lê Hưng"]),
        (["Lê Hùng", "Le Hung", "Lê Hưng"], ["Lê Hùng", "Le Hung", "Lê Hưng"]),
        (["Jo Müller", "Jo Muller", "Jo Mueller"], ["Jo Müller"]),
        (["José Garcia", "Jose García", "JOSE GARCIA"], ["José Garcia"]),
        (["Ion Ştefan", "Ion Ștefan", "Ion Stefan"], ["Ion Ştefan"]),
    ],
)
def test_accents_may_be_missing_but_not_different(names, gathered):
    found = gw.disambiguate(mentions(names))
    assert (found.names if isinstance(found, gw.Results) else [found.name]) == gathered


def test_a_name_without_accents_does_not_pick_two_names():
    table = mentions(["Lê Hùng", "Lê Hưng", "Lê Hùng"])
    assert list(gw.disambiguate(table, "LE HƯNG").to_pandas().index) == [1]
    with pytest.raises(gw.InputError, match="may be any of Lê Hùng, Lê Hưng"):
        gw.disambiguate(table, "Le Hung")


def test_names_with_different_accents_each_have_a_folder(tmp_path):
    for name in ("Lê Hùng", "Lê Hưng"):
        gw.save(gw.disambiguate(mentions(name)), tmp_path)
    assert {row["name"] for row in read_rows(tmp_path / "people.csv")} == {"Lê Hùng", "Lê Hưng"}
    assert gw.load(tmp_path, "LE HƯNG").name == "Lê Hưng"


def test_two_stored_spellings_of_a_name_both_stay(tmp_path):
    for name, folder in (("Jo Müller", "a"), ("Jo Muller", "b")):
        gw.save(gw.disambiguate(mentions(name)), tmp_path / folder)
    (tmp_path / "b" / "Jo Muller").rename(tmp_path / "a" / "Jo Muller")
    gw.Case(tmp_path / "a", "Jo Muller").decide("same", "0", "1")
    assert {row["name"] for row in read_rows(tmp_path / "a" / "people.csv")} == {"Jo Müller", "Jo Muller"}
    assert [len(gw.load(tmp_path / "a", name).decisions) for name in ("Jo Müller", "Jo Muller")] == [0, 1]


@pytest.mark.parametrize("missing", [None, pd.NA, "-"])
def test_a_row_without_a_name_comes_back_without_a_person(missing):
    with pytest.warns(gw.GraphwepsWarning, match="row 1: 1 row without a name"):
        table = gw.disambiguate(mentions(["Ada Quill", missing, "Ada Quill"])).to_pandas()
    assert list(table["person"].isna()) == [False, True, False]


def test_levels_of_the_index_and_the_columns_may_be_of_any_shape():
    table = mentions().set_axis(pd.MultiIndex.from_tuples([(1, "a"), (1, "b"), (2, "a")], names=["k", "k"]))
    table.columns = pd.MultiIndex.from_tuples([("name", ""), ("text", "")])
    assert gw.disambiguate(table).to_pandas()["person"].notna().all()


def test_columns_that_gave_nothing_are_reported_as_ignored():
    table = gw.disambiguate(mentions(position=["judge", None, "potter"], body="More words")).to_pandas()
    assert table.attrs["columns_ignored"] == ["position", "body"]
    with pytest.raises(gw.InputError, match="keep it out with"):
        gw.disambiguate(mentions(rank="Major"))


def test_several_columns_make_one_text_under_any_of_its_names(tmp_path):
    mentions(lead="News.").to_csv(tmp_path / "a.csv")
    page = read_pages(tmp_path / "a.csv", columns={"body": ["lead", "text"]})[0]
    assert page.text == "News.\n" + STORIES[0].format("Ada Quill")


def test_a_mistyped_attribute_is_pointed_out():
    with pytest.warns(gw.GraphwepsWarning, match="Did you mean 'email'"):
        gw.disambiguate(mentions(contact="a@kiln.example"), columns={"emial": "contact"})


def test_placeholders_are_no_values_and_an_item_of_a_list_is_one():
    assert given_values(mentions(affiliation=["Unknown", "?", "not available"]), "affiliation") == [[], [], []]
    table = mentions(coauthors=[["García López, Ana María"], "['Tom Reed', None]", []])
    assert given_values(table, "coauthor") == [["García López, Ana María"], ["Tom Reed"], []]


def test_gold_has_the_ids_of_the_frame_and_is_not_scored_against_itself_in_silence():
    table = mentions(doc_id=list("xyz"), email=["a@kiln.example"] * 3, person=1)
    result = gw.disambiguate(table)
    assert gw.evaluate(result, table).f == 1
    with pytest.warns(gw.GraphwepsWarning, match="own column 'person' is scored"):
        gw.evaluate(result.to_pandas(), table)


def test_results_are_looked_up_as_a_collection_is(frame):
    results = gw.disambiguate(frame)
    assert results[pd.Series([1]).to_numpy()[0]].name == "Jo Möller"
    assert ("Jo Mueller" in results, "Ada Quill" in results) == (True, False)


def test_a_frame_in_place_of_a_path_is_refused(frame):
    with pytest.raises(gw.InputError, match="`path` takes a string or a path"):
        read_pages(frame)


def test_a_decision_reaches_the_rows(cli, tmp_path, frame):
    frame.assign(note="=1+1").to_csv(tmp_path / "a.csv")
    cli("run", tmp_path / "a.csv", "--out", tmp_path / "out", "--jobs", "1")
    before = pd.read_csv(tmp_path / "out" / "rows.csv", index_col="mention")
    gw.Case(tmp_path / "out", "Jo Möller").decide("same", "1", "2")
    after = pd.read_csv(tmp_path / "out" / "rows.csv", index_col="mention")
    assert groups(after) == [[10, 20, 30], [40], [50, 60]]
    pd.testing.assert_frame_equal(after.iloc[:, 3:], before.iloc[:, 3:])


def test_a_case_says_that_it_takes_no_frame(frame, tmp_path):
    with pytest.raises(gw.InputError, match="A case takes Pages"):
        gw.Case(tmp_path, "Jo Müller").add(frame)


def test_the_program_keeps_different_accents_apart_across_tables(cli, tmp_path):
    mentions("Le Hung", id=list("abc")).to_csv(tmp_path / "a.csv")
    mentions(["Lê Hùng", "Lê Hưng", "Lê Hưng"]).to_csv(tmp_path / "b.csv")
    cli("run", tmp_path / "a.csv", tmp_path / "b.csv", "--out", tmp_path / "out", "--jobs", "1")
    names = [row["name"] for row in read_rows(tmp_path / "out" / "people.csv")]
    assert (names.count("Le Hung"), names.count("Lê Hưng")) == (4, 2)


def test_gold_is_matched_by_any_spelling_but_not_by_other_accents():
    results = gw.disambiguate(mentions(["Lê Hùng", "Lê Hưng", "Jo Müller"]))
    evaluation = gw.evaluate(results, mentions(["Lê Hùng", "Lê Hưng", "Jo Mueller"], person="a"))
    assert (len(evaluation.names), evaluation.f) == (3, 1)
