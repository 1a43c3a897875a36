"""`graphweps background`, and the table that it writes."""

import json

import pytest

from tests.made_up import write_names

TABLE = {
    "format": "graphweps-background",
    "format_version": 1,
    "terms": "stems",
    "frequencies": {"documents": 2, "counts": {"kiln": 1, "reef": 2}},
}


@pytest.fixture
def pages(tmp_path):
    folder = tmp_path / "pages"
    folder.mkdir()
    (folder / "a.html").write_text("<p>The reefs, the reef and a kiln.</p><script>hidden()</script>")
    (folder / "b.txt").write_text("Reefs")
    return folder


@pytest.fixture
def refusal(cli, tmp_path):
    """The message with which a run on two names stops."""

    def run(*flags):
        write_names(tmp_path / "names.jsonl", 2)
        outcome = cli("run", tmp_path / "names.jsonl", "--preset", "monz-h", *flags, "--out", tmp_path / "o", status=1)
        assert not (tmp_path / "o").exists()
        return " ".join(outcome.output.split())

    return run


def test_it_counts_pages_and_needs_no_name(cli, pages, tmp_path):
    assert "2 terms in 2 pages" in cli("background", pages, "--out", tmp_path / "table.json").stdout
    assert json.loads((tmp_path / "table.json").read_text()) == TABLE


def test_the_preset_chooses_the_terms_and_the_run_must_agree(cli, pages, refusal, tmp_path):
    table = tmp_path / "table.json"
    cli("background", pages, "--preset", "monz-c", "--out", table)
    assert json.loads(table.read_text())["frequencies"]["counts"] == {"kiln": 1, "reef": 1, "reefs": 2}
    assert "counts surface, but this run has terms = 'stems'" in refusal("--background", table)


def test_it_replaces_its_own_table_but_no_other_file(cli, pages, tmp_path):
    for _ in range(2):
        cli("background", pages, "--out", tmp_path / "table.json")
    cli("background", pages, "--out", pages / "b.txt", status=1)
    assert (pages / "b.txt").read_text() == "Reefs"


def test_pages_without_words_are_refused(cli, tmp_path):
    (tmp_path / "pages.csv").write_text("id,text\n1,1987 and 1988\n")
    assert "any text to count" in cli("background", tmp_path / "pages.csv", "--out", tmp_path / "t", status=1).output


def test_a_run_without_a_table_says_how_to_build_one(refusal, tmp_path):
    assert "graphweps background PAGES" in refusal()
    assert "No such file" in refusal("--background", tmp_path / "absent.json")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("term,count\nreef,2\n", "not a table from `graphweps background`"),
        (json.dumps(TABLE)[:-9], "truncated"),
        (json.dumps(TABLE | {"format_version": 2, "frequencies": []}), "needs a newer graphweps"),
        (json.dumps(TABLE | {"frequencies": {"documents": 1, "counts": {"reef": 2}}}), "'reef' is counted in 2 of 1"),
        (json.dumps(TABLE | {"frequencies": {"documents": 0, "counts": {}}}), "no documents"),
        (json.dumps(TABLE | {"frequencies": {"documents": 2}}), "no terms"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(refusal, tmp_path, content, cause):
    (tmp_path / "table.json").write_text(content)
    message = refusal("--background", tmp_path / "table.json")
    assert "table.json" in message
    assert cause in message


def test_a_table_that_an_editor_saved_with_a_byte_order_mark_is_read(cli, tmp_path):
    write_names(tmp_path / "names.jsonl", 1)
    (tmp_path / "table.json").write_text(json.dumps(TABLE, indent=2), encoding="utf-8-sig", newline="\r\n")
    flags = ["--preset", "monz-h", "--background", tmp_path / "table.json", "--out", tmp_path / "out"]
    assert "2 people" in cli("run", tmp_path / "names.jsonl", *flags).stdout
