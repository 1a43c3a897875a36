import json
import pickle

import openpyxl
import pytest

from graphweps.errors import GraphwepsWarning, InputError, SettingsError
from graphweps.pages.page import Page
from graphweps.sources.pages import open_pages, read_pages

URL = "https://example.org/ada"
RESULT = {"title": "Ada", "link": URL, "snippet": "Chemist"}


def saved(tmp_path, name, text, encoding="utf-8"):
    (tmp_path / name).write_text(text, encoding=encoding)
    return tmp_path / name


def lines(*records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def test_every_format_gives_the_same_pages(tmp_path):
    header, rows = (
        ["Query", "ID", "href", "Body", "Position"],
        [["Ada Quill", "NA", URL, "Zoë", 2], ["Ada Quill", "007", None, "b", 1]],
    )
    records = [dict(zip(header, row, strict=True)) for row in rows]
    book = openpyxl.Workbook()
    for row in [header, *rows]:
        book.active.append(row)
    book.save(tmp_path / "a.XLSX")
    for name, delimiter in [("a.csv", ","), ("a.tsv", "\t")]:
        saved(tmp_path, name, "\n".join(delimiter.join(str(cell or "") for cell in row) for row in [header, *rows]))
    saved(tmp_path, "a.jsonl", lines(*records), "utf-16")
    saved(tmp_path, "a.json", json.dumps(records, indent=1), "utf-8-sig")
    saved(tmp_path, "lines.json", lines(*records))
    for path in tmp_path.iterdir():
        assert read_pages(path) == [
            Page("007", text="b", rank=1, name="Ada Quill"),
            Page("NA", text="Zoë", url=URL, rank=2, name="Ada Quill"),
        ], path


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "response",
    [
        {"search_parameters": {"q": '"Ada Quill"'}, "organic_results": [RESULT]},
        {"searchParameters": {"q": "Ada Quill"}, "organic": [RESULT]},
        {"queries": {"request": [{"searchTerms": "Ada Quill"}]}, "items": [RESULT]},
        {
            "query": {"original": "Ada Quill"},
            "web": {"results": [{"title": "Ada", "url": URL, "description": "Chemist"}]},
        },
        {
            "queryContext": {"originalQuery": "Ada Quill"},
            "webPages": {"value": [{"name": "Ada", "url": URL, "displayUrl": URL, "snippet": "Chemist"}]},
        },
        [{"query": "Ada Quill", "results": [RESULT]}],
    ],
)
def test_responses_of_search_apis(tmp_path, response, indent):
    path = saved(tmp_path, "response.json", json.dumps(response, indent=indent))
    assert read_pages(path) == [Page(URL, title="Ada", snippet="Chemist", url=URL, name="Ada Quill")]


def test_the_preferred_spelling_wins_and_markup_in_a_text_column_is_html(tmp_path):
    path = saved(tmp_path, "a.jsonl", lines({"content": "short", "text": "long"}, {"text": "", "content": "<html>x"}))
    assert read_pages(path) == [Page("1", text="long"), Page("2", html="<html>x")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
def test_interleaved_names_are_read_one_at_a_time_from_the_file(tmp_path, suffix, encoding):
    names = ["Ada Quill", "ADA_QUILL", "Tom Reed", "Zoë Lark", "ada quill", "Tom Reed"] * 20
    records = [{"name": name, "text": f"café {n}\n" + "dyes " * 400 + "end"} for n, name in enumerate(names)]
    table = "name,text\n" + "".join('{name},"{text}"\n\n'.format(**record) for record in records)
    with pytest.warns(GraphwepsWarning, match="'Ada Quill' are those listed under 'Ada Quill', 'ADA_QUILL', 'ada q"):
        sources = open_pages(saved(tmp_path, f"a.{suffix}", table if suffix == "csv" else lines(*records), encoding))
    assert [source.name for source in sources] == ["Ada Quill", "Tom Reed", "Zoë Lark"]
    for source in sources:
        assert len(stored := pickle.dumps(source)) < 8000
        expected = [r["text"] for r in records if r["name"][0].upper() == source.name[0]]
        assert [page.text for page in pickle.loads(stored).read()] == expected


def test_name_picks_or_labels(tmp_path):
    named = saved(tmp_path, "a.csv", "query,title\nAda Quill dyes,a\nTom Reed,b\nAda Quill Marlow,c")
    assert read_pages(named, "tom reed") == [Page("1", title="b", name="Tom Reed")]
    with pytest.warns(GraphwepsWarning, match="'Ada Quill', 'Ada Quill Marlow'"):
        assert [(page.name, page.title) for page in read_pages(named, "Ada Quill")] == [
            ("Ada Quill", "a"),
            ("Ada Quill", "c"),
        ]
    with pytest.raises(InputError, match=r"no pages for 'Eve Lark'\. It has Ada Quill, Tom Reed"):
        read_pages(named, "Eve Lark")
    assert read_pages(saved(tmp_path, "b.csv", "title\na"), "Eve Lark") == [Page("1", title="a", name="Eve Lark")]


def test_duplicate_ids_are_named_and_kept(tmp_path):
    with pytest.warns(GraphwepsWarning, match="duplicate page ids.*a~3"):
        pages = read_pages(saved(tmp_path, "a.csv", "id,text\na,1\na,2\na~2,3"))
    assert [(page.id, page.text) for page in pages] == [("a", "1"), ("a~3", "2"), ("a~2", "3")]


def test_half_a_surrogate_pair_is_replaced(tmp_path):
    assert read_pages(saved(tmp_path, "a.jsonl", r'{"id": 7, "title": "Ada \ud83d", "rank": NaN}')) == [
        Page("7", title="Ada ?")
    ]


def test_a_folder_of_tables_joins_names_and_names_the_other_tables(tmp_path):
    saved(tmp_path, "a.jsonl", lines({"name": "Ada Quill", "text": "a"}))
    saved(tmp_path, "b.csv", "name,text\nADA QUILL,b")
    saved(tmp_path, "gold.csv", "name,page,person\nAda Quill,1,1")
    with pytest.warns(GraphwepsWarning, match="gold.csv.*left out"):
        assert read_pages(tmp_path) == [Page("1", text="a", name="Ada Quill"), Page("2", text="b", name="Ada Quill")]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.jsonl", '{"text": "a"}\n\n{"text": "b\n', "line 3, column 10: not valid JSON"),
        ("a.jsonl", '{"text": "a\n{"text": "b"}\n', "line 1, column 12: not valid JSON"),
        ("a.jsonl", '{"text": "a"}\n"b"', "line 2: expected a JSON object"),
        ("a.json", '[\n{"text": "a"},\n]', "line [23], column .*: not valid JSON"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.json", '[{"text": {"a": 1, "b": 2}}]', "item 1: text holds nested JSON"),
        ("a.jsonl", "", "no pages"),
        ("a.csv", "id,url\n1,x", "A page needs one of the columns text, html, snippet, title"),
        ("a.csv", "text,rank\na,first", "line 2: rank is 'first'"),
        ("a.csv", "text,rank\na,1e20", "line 2: rank is '1e20'"),
        ("a.csv", "url\nhttps://a.example", "lists addresses, not pages.*graphweps fetch"),
        ("a.txt", "# To read\nhttps://a.example\n", "lists addresses, not pages.*graphweps fetch"),
        ("a.csv", "name,text\nAda Quill,a\n,b", "line 3: name is empty"),
        ("a.docx", "", "unknown type of file"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_tables_are_refused_before_any_name_is_read(tmp_path, name, text, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        open_pages(saved(tmp_path, name, text))


def test_limits_refuse_a_page_or_a_name(tmp_path):
    path = saved(tmp_path, "a.csv", "text\nshort\nmuch longer")
    short, long = read_pages(path, limits={"page_bytes": 5, "pages_per_name": 2})
    assert (short.problem, long.problem, long.text) == ("", "it has more than 5 bytes (limits.page_bytes)", "")
    with pytest.raises(InputError, match=r"more than 1 pages for one name \(limits.pages_per_name\)"):
        read_pages(path, limits={"pages_per_name": 1})
    with pytest.raises(SettingsError, match="page_bytes"):
        read_pages(path, limits={"page_byte": 1})


def test_a_total_row_is_not_a_name(tmp_path):
    with pytest.warns(GraphwepsWarning, match="line 3: names without any content or URL were left out: Total"):
        pages = read_pages(saved(tmp_path, "a.csv", "name,text,rank\nAda Quill,a,1\nTotal,,1"))
    assert pages == [Page("1", text="a", rank=1, name="Ada Quill")]


@pytest.mark.parametrize("rank", ["1000", "1000.0", "1,000", "1.000", "1\xa0000", "1E+03"])
def test_a_rank_with_a_separator_for_thousands(tmp_path, rank):
    assert read_pages(saved(tmp_path, "a.csv", f"text;rank\na;{rank}"))[0].rank == 1000


def test_columns_named_like_attributes_are_values(tmp_path):
    table = 'text,Birth year,Co-authors,email,fetched\na,1950.0,"van Reed, Tom A.; Eve Lark",n/a,2026-01-02 04:00+01:00'
    [page] = read_pages(saved(tmp_path, "a.csv", table))
    assert sorted(value.text for value in page.values) == ["1950", "Eve Lark", "van Reed, Tom A."]
    assert (page.source, page.captured) == ("a.csv", "2026-01-02T03:00:00Z")
