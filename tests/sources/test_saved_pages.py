import gzip
import io
import os
import sys
import zlib

import pytest
from fastwarc.stream_io import BrotliWriter, ZstdWriter

from graphweps.errors import GraphwepsWarning, InputError
from graphweps.pages.html import parse_page
from graphweps.people.ids import PEOPLE_COLUMNS
from graphweps.sources.pages import read_pages
from graphweps.text.escaping import COMMENT
from tests.sources.made_up import MHTML, pdf, record, write, zipped


def outcomes(path, **limits):
    return {page.id: page.problem or parse_page(page).text for page in read_pages(path, limits=limits)}


FILES = {
    "10.HTM": "<meta charset=windows-1252><p>José’s dyes".encode("cp1252"),
    "2.html": "<p>Zoë".encode(),
    "2_files/frame.html": b"<p>An advertisement",
    "case_files/deep/a.Md": b"# Notes",
    "case_files/b.txt": "Zoë".encode("utf-16"),
    "c.mhtml": MHTML,
    "d.PDF": pdf(),
    "e.txt": "José Muñoz is a chemist.".encode("cp1252"),
    "empty.html": b"",
    "photo.jpg": b"\xff\xd8",
    "out/report.html": f"<!doctype html>\n<!-- {COMMENT} -->".encode(),
    "out/people.csv": ",".join(PEOPLE_COLUMNS).encode() + b"\n",
    **dict.fromkeys([".DS_Store", "Thumbs.db", "__MACOSX/._2.html", ".git/a.txt", "~$a.txt"], b"x"),
}


@pytest.mark.parametrize("packed", [False, True])
def test_a_folder_or_its_zip_gives_every_page_and_nothing_else(tmp_path, packed):
    path = write(tmp_path, {"a.ZIP": zipped(FILES)}) / "a.ZIP" if packed else write(tmp_path, FILES)
    with pytest.warns(GraphwepsWarning, match="left out: photo.jpg$"):
        assert list(outcomes(path).items()) == [
            ("2.html", "Zoë"),
            ("10.HTM", "José’s dyes"),
            ("c.mhtml", "Zoë Quill"),
            ("case_files/b.txt", "Zoë"),
            ("case_files/deep/a.Md", "# Notes"),
            ("d.PDF", "Ada Quill"),
            ("e.txt", "José Muñoz is a chemist."),
            ("empty.html", ""),
        ]


def test_a_single_file_is_a_page_unless_graphweps_wrote_it(tmp_path):
    [page] = read_pages(write(tmp_path, FILES) / "c.mhtml", "Zoë Quill")
    assert (page.id, page.url, page.name) == ("c.mhtml", "https://example.org/ada", "Zoë Quill")
    with pytest.raises(InputError, match="graphweps wrote this file"):
        read_pages(tmp_path / "out" / "people.csv")


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("a.html", bytes(range(32)) * 9, "binary data"),
        ("a.html", b"x" * 5001, "limits.page_bytes"),
        ("a.pdf", b"%PDF-1.4 cut off", "cannot be read"),
        ("a.pdf", pdf(b""), "holds no text"),
        ("a.pdf", pdf(password="secret"), "needs a password"),
        ("a.pdf", pdf(b"BT /F 1 Tf (%s) Tj ET" % (b"Ada " * 2000)), "unpacked, it has more than 5,000 bytes"),
        ("a.mhtml", b"Hello", "not an MHTML archive"),
        ("a.zip", b"Hello", "not a zip file"),
        ("a.zip", zipped({"a.txt": b"x" * 50_001}), "limits.archive_bytes"),
        ("a.warc", b"Hello\r\n", "not a readable WARC"),
        (
            "a.warc.gz",
            gzip.compress(record("https://example.org", b"x" * 500_000, kind="request")),
            "limits.archive_bytes",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_a_page_with_a_problem(tmp_path, name, content, problem):
    found = outcomes(write(tmp_path, {name: content, "good.txt": b"Ada"}), page_bytes=5000, archive_bytes=50_000)
    assert problem in found.pop(name)
    assert found == {"good.txt": "Ada"}


@pytest.mark.skipif(sys.platform != "linux", reason="needs links, pipes and file names of any bytes")
def test_links_pipes_and_odd_names_neither_hang_nor_stop_the_reading(tmp_path):
    write(tmp_path, {os.fsdecode(b" caf\xe9.txt"): b"Ada"})
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "gone.html").symlink_to(tmp_path / "nowhere")
    os.mkfifo(tmp_path / "pipe.txt")
    odd = "it is a broken link, or not a regular file"
    assert outcomes(tmp_path) == {"caf?.txt": "Ada", "gone.html": odd, "pipe.txt": odd}


@pytest.mark.parametrize(("name", "message"), [("nowhere", "No such file"), ("", "there are no pages in it")])
def test_a_missing_path_and_an_empty_folder(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        read_pages(tmp_path / name)


BODY = gzip.compress("<p>Zoë".encode(), mtime=0)
RECORDS = [
    record("https://example.org/a", b"", kind="request"),
    record("https://example.org/a", b"<p>Ada"),
    record("https://example.org/robots.txt", b"", 404),
    record("https://example.org/old", b"", 301),
    record("https://example.org/a.css", BODY, headers="Content-Type: text/css\r\nContent-Encoding: gzip"),
    record("https://example.org/a.doc", b"x", headers="Content-Type: application/msword"),
    record("https://example.org/gone", b"<p>Not found", 404),
    record("https://example.org/cv", pdf(), headers="content-type: application/pdf"),
    record(
        "https://example.org/b",
        b"%x\r\n%s\r\n0\r\n\r\n" % (len(BODY), BODY),
        headers="Content-Type: text/html; charset=utf-8\r\nContent-Encoding: gzip\r\nTransfer-Encoding: chunked",
    ),
]


@pytest.mark.parametrize("name", ["a.warc", "a.WARC.gz"])
def test_a_web_archive_gives_its_responses(tmp_path, name):
    write(tmp_path, {name: b"".join(map(gzip.compress, RECORDS) if name.endswith("gz") else RECORDS)})
    with pytest.warns(GraphwepsWarning, match="left out: https://example.org/a.doc$"):
        assert outcomes(tmp_path / name) == {
            "https://example.org/a": "Ada",
            "https://example.org/gone": "the server answered with status 404",
            "https://example.org/cv": "Ada Quill",
            "https://example.org/b": "Zoë",
        }


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_an_archive_that_breaks_off_keeps_its_first_pages_and_says_so(tmp_path, pack):
    data = pack(RECORDS[1]) + pack(record("https://example.org/b", b"<p>" + str(list(range(99))).encode()))[:-40]
    first, *rest = read_pages(write(tmp_path, {"a.warc": data}) / "a.warc")
    assert (first.url, first.html) == ("https://example.org/a", "<p>Ada")
    assert "the rest of the archive is damaged" in rest[-1].problem


def packed_with(writer):
    def pack(data):
        stream = Kept()
        with writer(stream) as packer:
            packer.write(data)
        return stream.getvalue()

    return pack


class Kept(io.BytesIO):
    def close(self):
        pass


CODINGS = {
    "gzip": gzip.compress,
    "deflate": zlib.compress,
    "br": packed_with(BrotliWriter),
    "zstd": packed_with(ZstdWriter),
    "identity": bytes,
}


@pytest.mark.parametrize("coding", CODINGS)
def test_a_coded_response_is_read_whole_or_refused_and_the_next_one_is_found(tmp_path, coding):
    words = " ".join(map(str, range(100_000)))
    responses = [
        record(f"https://example.org/{page}", CODINGS[coding](text.encode()), headers=f"Content-Encoding: {coding}")
        for page, text in (("large", " " * 2_000_000), ("long", words))
    ]
    assert outcomes(write(tmp_path, {"a.warc": b"".join(responses)}), page_bytes=1_000_000) == {
        "https://example.org/large": "it has more than 1,000,000 bytes (limits.page_bytes)",
        "https://example.org/long": words,
    }


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        (b"<p>Ada", "Content-Encoding: gzip\r\nTransfer-Encoding: chunked"),
        (b"<p>Ada", "Content-Encoding: br"),
        (b"<p>Ada", "Content-Encoding: zstd"),
        (zlib.compress(b"<p>Ada")[2:-4], "Content-Encoding: deflate"),
        (b"<html>Ada", "Content-Type: application/octet-stream"),
    ],
)
def test_a_response_is_read_though_its_headers_are_wrong(tmp_path, body, headers):
    assert outcomes(write(tmp_path, {"a.warc": record("https://a.example", body, headers=headers)})) == {
        "https://a.example": "Ada"
    }


def test_a_revisit_is_the_page_that_it_refers_to(tmp_path):
    def revisit(host, original):
        return record(f"https://{host}", b"", kind="revisit", warc=f"WARC-Refers-To-Target-URI: https://{original}\r\n")

    data = record("https://a", b"<p>Ada") + revisit("a", "a") + revisit("b", "a") + revisit("c", "elsewhere")
    assert outcomes(write(tmp_path, {"a.warc": data})) == {
        "https://a": "Ada",
        "https://b": "Ada",
        "https://c": "the archive only refers to an earlier capture, which it does not hold",
    }


@pytest.mark.parametrize("name", ["a.wacz", "a.zip", "a.warc.wet.gz"])
def test_a_crawl_in_any_wrapping_says_where_and_when(tmp_path, name):
    data = gzip.compress(record("https://a.example", b"<p>Ada", warc="WARC-Date: 2026-01-02T03:04:05.678Z\r\n"))
    wacz = zipped({"datapackage.json": b"{}", "pages/pages.jsonl": b"{}", "archive/data.warc.gz": data})
    [page] = read_pages(write(tmp_path, {name: data if "wet" in name else wacz}) / name)
    assert (page.id, page.html, page.source, page.captured) == (
        "https://a.example",
        "<p>Ada",
        name,
        "2026-01-02T03:04:05Z",
    )


@pytest.mark.parametrize(
    ("name", "content", "text"),
    [
        ("a.html", "<meta charset=utf-8>Köhl".encode() + b"\xe9", "Köhl\ufffd"),
        ("a.txt", "Jürgen Köhl, Bäcker ".encode() + b"\xe9", "Jürgen Köhl, Bäcker \ufffd"),
        ("a.html", "<meta charset=gbk>郑伟".encode("gbk"), "郑伟"),
        (
            "a.warc",
            record("https://a", b"<meta charset=utf-8>I\xf1aki", headers="Content-Type: text/html; charset=l2"),
            "Ińaki",
        ),
        ("a.mht", MHTML.replace(b"html\r\nContent-T", b"html; charset=cp1251\r\nContent-T"), "ZoГ« Quill"),
        ("a.mht", MHTML.replace(b"text/html\r\nContent-T", b"application/xhtml+xml\r\nContent-T"), "Zoë Quill"),
        (
            "a.html",
            b"<html data-sfz>Wait<!--" + zipped({"index.html": b"<p>Ada", "f/index.html": b"no"}) + b"-->",
            "Ada",
        ),
        ("a.pdf", pdf(password=""), "Ada Quill"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_page_reads_as_in_a_browser(tmp_path, name, content, text):
    assert list(outcomes(write(tmp_path, {name: content})).values()) == [text]


@pytest.mark.parametrize("packed", [False, True])
def test_asset_folders_in_any_language_are_passed_over(tmp_path, packed):
    files = {
        "a.html": b"Ada",
        "a_soubory/f.html": b"",
        "b c.htm": '<img src="./b%20c_lêers/x">'.encode(),
        "b c_lêers/f.html": b"",
        "a_interviews/i.html": b"",
    }
    path = write(tmp_path, {"a.zip": zipped(files)}) / "a.zip" if packed else write(tmp_path, files)
    assert set(outcomes(path)) == {"a.html", "b c.htm", "a_interviews/i.html"}


@pytest.mark.parametrize(
    ("files", "table"),
    [
        (["x/a.html", "b.html"], "url,saved as\nhttps://b,b.html\nhttps://a,x\\a.html"),
        (["a.html", "b.html"], "id,link\nb,https://b\na,https://a"),
        (["001.html", "002.html"], "rank,url\n1,https://a\n2,https://b"),
        (["Ada - dyes.html", "Crew_ Ada.html"], "title,url\nCrew: Ada,https://b\nAda | dyes,https://a"),
    ],
)
def test_a_results_table_gives_the_pages_beside_it_their_urls(tmp_path, files, table):
    write(tmp_path, {**dict.fromkeys(files, b"<p>Ada"), "results.csv": table.encode()})
    assert {page.id: page.url for page in read_pages(tmp_path)} == {files[0]: "https://a", files[1]: "https://b"}


def test_an_interim_response_is_not_the_page(tmp_path):
    final = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n<p>Ada Quill"
    (tmp_path / "a.warc").write_bytes(record("https://a.example", final, 103, "Link: </a.css>; rel=preload"))
    assert [page.html for page in read_pages(tmp_path / "a.warc")] == ["<p>Ada Quill"]
