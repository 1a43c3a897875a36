"""Each kind of table gives the same result however it was saved, and so does the program."""

import csv
import io
import json
import re
import unicodedata

import pytest

import graphweps as gw
from graphweps.errors import GraphwepsWarning, InputError
from graphweps.formats.decisions_csv import read_decisions
from graphweps.formats.edges import read_edges
from graphweps.formats.groupings import read_groupings
from graphweps.formats.values import read_values
from graphweps.pages.page import Page, Value
from graphweps.people.decisions import Decision, PageRef, Verdict
from graphweps.sources.pages import read_pages
from tests.made_up import people_in, read_rows
from tests.sources.made_up import MHTML, parquet, pdf, record, write, xlsx, zipped

pytestmark = pytest.mark.filterwarnings("error::graphweps.errors.GraphwepsWarning")

NAME = "Zoë Quill"
LONG = "dyes " * 30_000 + "end"


def delimited(rows, delimiter=",", end="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=end).writerows(rows)
    return text.getvalue()


FORMS = {
    "clean.csv": lambda rows: delimited(rows).encode(),
    "bom.csv": lambda rows: delimited(rows).encode("utf-8-sig"),
    "utf-16.tsv": lambda rows: delimited(rows, "\t", "\r\n").encode("utf-16"),
    "windows-1252.csv": lambda rows: delimited(rows, end="\r\n").encode("cp1252"),
    "semicolons.csv": lambda rows: re.sub(r"\b0\.", "0,", delimited(rows, ";")).encode(),
    "headings.csv": lambda rows: delimited([[f" {h.replace('_', ' ').title()} " for h in rows[0]], *rows[1:]]).encode(),
    "empty-rows.csv": lambda rows: delimited(rows, end="\n\n,,\n").encode(),
    "title.csv": lambda rows: delimited([["Export of 3 May, by page"], [], *rows]).encode(),
    "long-cells.csv": lambda rows: delimited([[*row, LONG] for row in rows]).encode(),
    "fenced.csv": lambda rows: f"```csv\n{delimited(rows)}```\n".encode(),
    "book.xlsx": lambda rows: xlsx([["Export"], [], *rows]),
    "table.parquet": lambda rows: parquet(**{name: list(map(str, cells)) for name, *cells in zip(*rows, strict=True)}),
    "lines.jsonl": lambda rows: "\n".join(json.dumps(dict(zip(rows[0], r, strict=True))) for r in rows[1:]).encode(),
}

PAGES = [
    ["name", "id", "text"],
    [NAME, "007", "Zoë Quill is a chemist who studies dyes, mordants and pigments in Leeds."],
    [NAME, "NA", "Zoë Quill flew freight planes over the Andes for an airline in Lima."],
    [NAME, "é", "Zoë Quill breeds gentle queens and sells heather honey on the moor."],
]
VALUES = [
    ["name", "page", "attribute", "value", "confidence"],
    [NAME, "007", "date_of_birth", "03/04/1975", 0.9],
    [NAME, "NA", "date_of_birth", "March 4, 1975", 1],
    [NAME, "é", "date_of_birth", "3 April 1975", 1],
]
GOLD = [["name", "page", "person"], [NAME, "007", "a"], [NAME, "NA", "b"], [NAME, "é", "a"]]
DECISIONS = [["decision", "page", "other_page", "note"], ["same", "007", "é", "her café"], ["exclude", "NA", "", ""]]
EDGES = [["source", "target", "kind", "strength"], ["007", "é", "similarity", 0.9], ["007", "NA", "cannot_link", 0.25]]


def edges(path):
    scores, constraints = read_edges(path)
    return scores.nodes, scores.values.tolist(), list(constraints.edges(data="strength"))


TABLES = {
    "pages": (read_pages, PAGES, [Page(page, text=text, name=NAME) for _, page, text in PAGES[1:]]),
    "attributes": (read_values, VALUES, {NAME: {page: [Value(*value)] for _, page, *value in VALUES[1:]}}),
    "gold": (read_groupings, GOLD, {NAME: {"a": {"007", "é"}, "b": {"NA"}}}),
    "decisions": (
        read_decisions,
        DECISIONS,
        [
            Decision(Verdict.SAME, (PageRef("007"), PageRef("é")), "", "her café"),
            Decision(Verdict.EXCLUDE, (PageRef("NA"),), "", ""),
        ],
    ),
    "edges": (edges, EDGES, (("007", "é", "NA"), [pytest.approx(0.9)], [("007", "NA", pytest.approx(0.25))])),
}


def saved(folder, rows, form="clean.csv"):
    return write(folder, {form: FORMS[form](rows)}) / form


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("table", TABLES)
def test_every_table_in_every_form(tmp_path, table, form):
    read, rows, expected = TABLES[table]
    assert read(saved(tmp_path, rows, form)) == expected


@pytest.mark.parametrize("table", ["pages", "attributes", "gold", "decisions"])
def test_page_ids_match_however_their_accents_are_stored(tmp_path, table):
    read, rows, expected = TABLES[table]
    rows = [[unicodedata.normalize("NFD", cell) if cell in ("é", NAME) else cell for cell in row] for row in rows]
    assert read(saved(tmp_path, rows)) == expected


@pytest.mark.parametrize("table", ["pages", "attributes", "gold"])
def test_a_name_left_to_a_merged_cell_is_refused(tmp_path, table):
    read, rows, _ = TABLES[table]
    with pytest.raises(InputError, match="line 3: name is empty, though other rows have one"):
        read(saved(tmp_path, [*rows[:2], ["", *rows[2][1:]]]))


def test_values_that_a_spreadsheet_destroyed_are_named_and_left_out(tmp_path):
    rows = [["page", "attribute", "value"], ["a", "phone", "4.41633E+11"], ["a", "dob", "27457"], ["a", "zip", "27457"]]
    with pytest.warns(GraphwepsWarning, match=r"line 2: .* left out: 4.41633E\+11, 27457\. Format the column as text"):
        assert read_values(saved(tmp_path, rows)) == {"": {"a": [Value("zip", "27457")]}}


def test_a_person_who_may_be_a_missing_value_is_pointed_out(tmp_path):
    with pytest.warns(GraphwepsWarning, match="line 2: 'NA' is taken for a person's id"):
        assert read_groupings(saved(tmp_path, [["page", "person"], ["a", "NA"]])) == {"": {"NA": {"a"}}}


@pytest.mark.parametrize("form", ["utf-16.tsv", "windows-1252.csv", "semicolons.csv", "book.xlsx"])
def test_the_program_takes_saved_tables(cli, tmp_path, form):
    out, attributes = (
        tmp_path / "out",
        saved(tmp_path / "values", [*VALUES, [NAME, "7", "email", "a@b.example", 1]], form),
    )
    run = ["run", saved(tmp_path, PAGES, form), "--attributes", attributes, "--out", out, "--write", "people,graph"]
    assert "not in the input: 7" in cli(*run).stderr
    apart = [{a, b} for a, b, edge in gw.load(out).edges() if edge["kind"] == "cannot_link"]
    assert apart == [{"NA", "é"}]  # The ambiguous date of 007 contradicts neither.
    write(out / NAME, {"decisions.csv": FORMS["semicolons.csv" if "xlsx" in form else form](DECISIONS)})
    cli(*run)
    people = people_in(out)
    assert people["007"] == people["é"] != people["NA"] == set()
    assert json.loads(cli("evaluate", out, saved(tmp_path / "gold", GOLD, form), "--json").stdout)["f"] == 1


def test_the_program_lists_every_page_of_a_mixed_folder_and_counts_the_unreadable(cli, tmp_path):
    files = {
        "a/b/one.HTM": b'<link rel="canonical" href="https://example.org/one"><p>Ada Quill studies dyes.',
        "two.mhtml": MHTML,
        "three.pdf": pdf(),
        "more.zip": zipped({"four.md": b"# Ada Quill\nA pilot.", "five.txt": b"Ada Quill. " * 500}),
        "crawl.warc": record("https://example.org/six", b"<p>Ada Quill")
        + record("https://example.org/seven", b"", 404),
    }
    write(tmp_path, {"limits.toml": b"[limits]\npage_bytes = 5000"})
    run = ["run", write(tmp_path / "pages", files), "--name", "Ada Quill", "--config", tmp_path / "limits.toml"]
    printed = cli(*run, "--out", tmp_path / "out", "--write", "people").stdout
    rows = {row["page"]: row for row in read_rows(tmp_path / "out" / "people.csv")}
    unreadable = {page: row["reason"] for page, row in rows.items() if row["status"] == "unreadable"}
    assert unreadable == {
        "more.zip/five.txt": "it has more than 5,000 bytes (limits.page_bytes)",
        "https://example.org/seven": "the server answered with status 404",
    }
    assert set(rows) - set(unreadable) == {
        "a/b/one.HTM", "two.mhtml", "three.pdf", "more.zip/four.md", "https://example.org/six"
    }  # fmt: skip
    assert rows["a/b/one.HTM"]["url"] == "https://example.org/one"
    assert "Unreadable: 2 pages" in printed
    assert all(reason in printed for reason in unreadable.values())


def test_gold_labels_that_differ_in_case_or_accent_form_are_one_person(tmp_path):
    rows = [["page", "person"], ["a", "Chemist"], ["b", "chemist"], ["c", "José"], ["d", "Jose\u0301"]]
    with pytest.warns(GraphwepsWarning, match="line 3: 'chemist' is taken for the same person as 'Chemist'"):
        assert read_groupings(saved(tmp_path, rows)) == {"": {"Chemist": {"a", "b"}, "José": {"c", "d"}}}
