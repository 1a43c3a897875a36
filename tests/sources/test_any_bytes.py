"""Whatever a file holds, each reader gives a result or a graphweps error that names the file."""

import gzip
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from graphweps.errors import GraphwepsError
from graphweps.formats.decisions_csv import read_decisions
from graphweps.formats.edges import read_edges
from graphweps.formats.groupings import read_groupings
from graphweps.formats.values import read_values
from graphweps.pages.html import parse_page
from graphweps.sources.pages import read_pages
from tests.sources.made_up import MHTML, parquet, record, write, xlsx, zipped

pytestmark = pytest.mark.filterwarnings("ignore::graphweps.errors.GraphwepsWarning")


def pages(path):
    return [parse_page(page) for page in read_pages(path)]


def nodes(path):
    return read_edges(write(path.parent, {"e.csv": b"from,to,score\na,b,1"}) / "e.csv", nodes=path, distinct=["isbn"])


def result_list(path):
    return pages(write(path.parents[1], {"web_pages/a/1.html": b"<p>Ada"}))


CODED = record("https://example.org/b", gzip.compress(b"<p>Ada", mtime=0), headers="Content-Encoding: gzip")
GRAPHML = b"""<graphml xmlns="http://graphml.graphdrawing.org/xmlns"><key id="w" for="edge" attr.name="weight">
<default>1</default></key><graph><node id="a"/><edge source="a" target="b"><data key="w">0.5</data></edge></graph>
</graphml>"""
REPLY = b"""{"searchParameters": {"q": "Ada Quill -x", "page": 2}, "error": null,
"organic": [{"position": 1, "link": "https://a.example", "title": "Ada", "extra_snippets": ["a"]}], "news": []}"""
SAMPLES = [
    (pages, "a.html", "<meta charset=windows-1252><p class=vcard>José’s <a href=//a>dyes</a>".encode("cp1252")),
    (pages, "a.txt", "Zoë Quill\n".encode("utf-16")),
    (pages, "a.mhtml", MHTML),
    (pages, "b.html", b'<x><template shadowrootmode=open>Ada</template><iframe srcdoc="<p>Tom"></iframe>'),
    (pages, "a.zip", zipped({"a.txt": b"Ada", "b/é.html": b"<p>Ada"})),
    (pages, "a.warc", record("https://example.org/a", b"<p>Ada") + CODED),
    (pages, "a.warc.gz", gzip.compress(CODED, mtime=0)),
    (pages, "a.csv", b'name,id,text,rank\nAda,1,"a\nb",1\nTom,2,c,2\n'),
    (pages, "a.tsv", "name\ttext\nAda\ta\nTom\tb\nAda\tc\n".encode("utf-16")),
    (pages, "a.jsonl", b'{"name": "Ada", "text": "a", "rank": 1}\n{"results": [{"name": "Tom", "text": "b"}]}\n'),
    (pages, "a.json", b'[{"id": 1, "text": ["a"]}]'),
    (pages, "b.json", REPLY),
    (pages, "b.tsv", b'name\ttext\tcoauthors\tfetched\nAda\t"a" b\t["Tom Reed"]\t2026-01-02\n'),
    (pages, "a.md", b"| name | text |\n|---|---|\n| Ada | a \\| b |\n"),
    (pages, "a.wacz", zipped({"datapackage.json": b"{}", "archive/a.warc": CODED})),
    (pages, "a.parquet", parquet(text=["Ada"], email=[["a@b.example"]])),
    (pages, "a.xlsx", xlsx([["page", "text"], [1, "Ada"]])),
    (result_list, "metadata/a.xml", b'<corpus><doc rank="1" url="a" title="b"><snippet>c</snippet></doc></corpus>'),
    (read_values, "a.csv", b"name,page,attribute,value,confidence\nAda,1,email,x,0.5\n"),
    (read_values, "a.txt", b"1\tDate of birth\t1975\n"),
    (read_groupings, "a.csv", b"name,page,person\nAda,1,1\n"),
    (
        read_groupings,
        "a.xml",
        b'<?xml version="1.0" encoding="UTF-8"?><clustering><entity><doc rank="1"/></entity></clustering>',
    ),
    (read_decisions, "a.csv", b"decision,page,other_page,note\nsame,a,b,c\nexclude,a,,\n"),
    (read_edges, "a.csv", b"source,target,kind,strength,hard\na,b,similarity,0.5,\na,c,must_link,1,true\n"),
    (read_edges, "a.jsonl", b'{"source": "a", "target": "b", "score": 0.5}\n'),
    (read_edges, "a.graphml", GRAPHML),
    (nodes, "a.csv", b"node,isbn\na,1\nb,2\n"),
]
WORDS = [
    b"",
    b"a",
    b"b",
    b"-1",
    b"1e999",
    b"9" * 5000,
    b"null",
    b"[]",
    b"{}",
    b'"',
    b",",
    b"\n",
    b"\0",
    b"\xff",
    b"utf-7",
]


@st.composite
def damaged(draw, sample):
    """Random bytes, or the sample with some bytes or one word changed, or cut short."""
    kind = draw(st.integers(0, 4))
    if kind == 4:
        return draw(st.binary(max_size=200))
    if kind >= 2:
        start, end = draw(st.sampled_from([word.span() for word in re.finditer(rb"[\w.-]+", sample)]))
        return sample[:start] + draw(st.sampled_from(WORDS)) + sample[end:]
    start = draw(st.integers(0, len(sample)))
    end = start + draw(st.sampled_from([0, 1, 4, len(sample)]))
    return sample[:start] + draw(st.binary(max_size=8)) + sample[end:]


each_sample = pytest.mark.parametrize(
    ("read", "name", "sample"), SAMPLES, ids=[f"{read.__name__} {name}" for read, name, _ in SAMPLES]
)


@each_sample
def test_the_samples_are_sound(tmp_path, read, name, sample):
    found = read(write(tmp_path, {name: sample}) / name)
    assert found
    assert not any(getattr(item, "problem", "") for item in found)


@each_sample
@settings(max_examples=30, derandomize=True, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_any_bytes_give_a_result_or_a_graphweps_error(tmp_path, read, name, sample, data):
    path = write(tmp_path, {name: data.draw(damaged(sample))}) / name
    try:
        read(path)
    except GraphwepsError as error:
        assert str(tmp_path) in str(error)
