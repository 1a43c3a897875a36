import gzip
import io
import os
import sys
import tracemalloc
import warnings
import zipfile
import zlib

import openpyxl
import pypdf
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pypdf.generic import DictionaryObject, NameObject, StreamObject

from graphweps.errors import GraphwepsError, GraphwepsWarning, InputError
from graphweps.markup import parse_page
from graphweps.readers.groupings import read_groupings
from graphweps.readers.pages import read_pages
from graphweps.readers.values import read_values
from graphweps.settings import Limits
from graphweps.signatures import COMMENT, PEOPLE_COLUMNS

MHTML = b"""From: <Saved by Blink>\r
Snapshot-Content-Location: https://example.org/ada\r
Content-Type: multipart/related; type="text/html"; boundary="B"\r
\r
--B\r
Content-Type: text/html\r
Content-Transfer-Encoding: quoted-printable\r
\r
<p class=3D"x">Zo=C3=AB Qu=\r
ill</p>\r
--B\r
Content-Type: text/html\r
\r
<p>An advertisement</p>\r
--B--\r
"""


def pdf(content=b"BT /F 12 Tf (Ada Quill) Tj ET", password=None):
    def dictionary(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    writer, stream, data = pypdf.PdfWriter(), StreamObject(), io.BytesIO()
    sheet = writer.add_blank_page(200, 200)
    font = dictionary(Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    sheet[NameObject("/Resources")] = dictionary(Font=dictionary(F=font))
    stream.set_data(content)
    sheet.replace_contents(stream.flate_encode())
    if password:
        writer.encrypt(password, algorithm="RC4-128")
    writer.write(data)
    return data.getvalue()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def record(url, body, status=200, headers="Content-Type: text/html", kind="response"):
    block = f"HTTP/1.1 {status} X\r\n{headers}\r\n\r\n".encode() + body
    head = f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: <{url}>\r\n"
    head += f"Content-Type: application/http;msgtype={kind}\r\n"
    return f"{head}Content-Length: {len(block)}\r\n\r\n".encode() + block + b"\r\n\r\n"


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def outcomes(path, **limits):
    return {page.id: page.problem or parse_page(page).text for page in read_pages(path, limits=Limits(**limits))}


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
        ("a.pdf", pdf(b"q Q " * 10_000), "unpacked, it has more than 5,000 bytes"),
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


def test_a_missing_extra_names_the_install_command(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdf", None)
    assert "pip install pypdf" in outcomes(write(tmp_path, {"d.pdf": FILES["d.PDF"]}))["d.pdf"]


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


def test_compressed_pages_are_refused_without_being_unpacked(tmp_path):
    packer = zlib.compressobj(1, wbits=31)
    bomb = b"".join(packer.compress(b" " * 1_000_000) for _ in range(30)) + packer.flush()
    response = record("https://example.org", bomb, headers="Content-Encoding: gzip")
    write(tmp_path, {"a.warc": response, "a.zip": zipped({"a.txt": b" " * 30_000_000})})
    tracemalloc.start()
    found = outcomes(tmp_path, page_bytes=1000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found == dict.fromkeys(
        ["https://example.org", "a.zip/a.txt"], "it has more than 1,000 bytes (limits.page_bytes)"
    )
    assert peak < 3_000_000


def xlsx():
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["page", "text"])
    book.active.append([1, "Ada"])
    book.save(data)
    with zipfile.ZipFile(data) as archive:  # Without the time of saving, so that the examples are the same each run.
        return zipped({name: archive.read(name) for name in archive.namelist() if name != "docProps/core.xml"})


SAMPLES = {
    "a.html": FILES["10.HTM"],
    "a.mhtml": MHTML,
    "a.pdf": pdf(),
    "a.zip": zipped({"a.txt": b"Ada", "b/é.html": b"<p>Ada"}),
    "a.warc": RECORDS[1] + RECORDS[-1],
    "a.warc.gz": gzip.compress(RECORDS[1], mtime=0),
    "a.csv": b'name,page,text,rank,person,attribute,value\nAda,1,"a\nb",1,1,email,x\n',
    "a.jsonl": b'{"name": "Ada", "text": "a", "rank": 1}\n{"results": [{"name": "Tom", "text": "b"}]}\n',
    "a.json": b'[{"id": 1, "text": ["a"]}]',
    "a.xlsx": xlsx(),
    "a.txt": b"1\tDate of birth\t1975\n",
    "a.xml": b'<?xml version="1.0" encoding="UTF-8"?><clustering><entity id="1"><doc rank="1"/></entity></clustering>',
}


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_any_bytes_give_a_result_or_a_graphweps_error(tmp_path, name, data):
    sample = SAMPLES[name]
    start = data.draw(st.integers(0, len(sample)))
    end = start + data.draw(st.sampled_from([0, 1, 4, len(sample)]))
    path = write(tmp_path, {name: sample[:start] + data.draw(st.binary(max_size=8)) + sample[end:]}) / name
    if data.draw(st.integers(0, 4)) == 4:
        path.write_bytes(data.draw(st.binary(max_size=200)))
    for read in (lambda path: [parse_page(page) for page in read_pages(path)], read_values, read_groupings):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", GraphwepsWarning)
            try:
                read(path)
            except GraphwepsError as error:
                assert name in str(error)
