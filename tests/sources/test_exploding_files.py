"""Small files that stand for gigabytes or hours, under the default limits. Pages of that kind are in tests/pages."""

import gzip
import io
import struct
import subprocess
import sys
import zipfile

import pyarrow
import pytest

from tests.sources.made_up import drawing_pdf, parquet, record, write, xlsx, zipped

SCRIPT = """
import resource, sys
from graphweps.errors import InputError
from graphweps.sources.pages import read_pages
from graphweps.formats.groupings import read_groupings
import openpyxl, pyarrow.parquet
with open("/proc/self/statm") as status:
    cap = int(status.read().split()[0]) * resource.getpagesize() + 300_000_000
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
for path in sys.argv[1:]:
    try:
        print(read_groupings(path) if path.endswith(".xml") else read_pages(path)[0].problem or "read", flush=True)
    except InputError as error:
        print(error, flush=True)
"""


def repeating_zip(copies):
    """An archive whose directory lists the same 10 MB over and over."""
    data = zipped({"a.txt": b" " * 10_000_000})
    start, end = data.rindex(b"PK\1\2"), data.rindex(b"PK\5\6")
    ending = struct.pack("<4s4H2LH", b"PK\5\6", 0, 0, copies, copies, (end - start) * copies, start, 0)
    return data[:start] + data[start:end] * copies + ending


def wide_workbook(rows):
    """Each row has one cell, in the last of 16,384 columns."""
    with zipfile.ZipFile(io.BytesIO(xlsx([["text"]]))) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    cells = "".join(f'<row r="{n}"><c r="XFD{n}"><v>1</v></c></row>' for n in range(2, rows))
    sheet = "xl/worksheets/sheet1.xml"
    return zipped(files | {sheet: files[sheet].replace(b"</sheetData>", f"{cells}</sheetData>".encode())})


def exploding():
    spaces = gzip.compress(b" " * 10_000_000)
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    nested = b"".join(b"Content-Type: multipart/related; boundary=%d\n\n--%d\n" % (n, n) for n in range(900))
    request = b"WARC/1.0\r\nWARC-Type: request\r\nContent-Length: 10000000000\r\n\r\n"
    return {
        "repeats.zip": (repeating_zip(1000), "limits.archive_bytes"),
        "repeats.xlsx": (repeating_zip(1000), "limits.archive_bytes"),
        "page.zip": (zipped({"a.txt": b" " * 21_000_000}), "limits.page_bytes"),
        "wide.xlsx": (wide_workbook(50_000), "limits.archive_bytes"),
        "endless.warc.gz": (gzip.compress(request) + spaces * 1000, "limits.archive_bytes"),
        "body.warc": (
            record("https://example.org", spaces * 100, headers="Content-Encoding: gzip"),
            "limits.page_bytes",
        ),
        "pages.warc.gz": (
            gzip.compress(record("https://example.org", b"Ada " * 4_000_000)) * 110,
            "limits.archive_bytes",
        ),
        "headers.warc.gz": (gzip.compress(b"WARC/1.0\r\nWARC-Type:") + spaces * 5, "headers never end"),
        "forms.pdf": (drawing_pdf(5000), "limits.page_bytes"),
        "rows.parquet": (parquet(text=pyarrow.nulls(30_000_000, pyarrow.int8())), "limits.archive_bytes"),
        "nested.mhtml": (nested + b"x\n" * 1_000_000, "multipart sections"),
        "many.csv": (b"text\n" + b"x\n" * 100_001, "limits.pages_per_name"),
        "columns.csv": (b"text," * 100_000 + b"\nx", "the column text twice"),
        "accents.csv": (("name,text\na" + "\u0301\u0316" * 200_000 + ",x").encode(), "read"),
        "laughs.xml": (f'<!DOCTYPE c [<!ENTITY e0 "x">{entities}]><clustering>&e10;</clustering>'.encode(), "entities"),
    }


@pytest.mark.skipif(sys.platform != "linux", reason="needs limits on address space")
def test_exploding_files_are_refused_under_a_cap_on_memory_and_time(tmp_path):
    files = exploding()
    write(tmp_path, {name: data for name, (data, _) in files.items()})
    command = [sys.executable, "-c", SCRIPT, *(tmp_path / name for name in files)]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
    for (name, (_, expected)), outcome in zip(files.items(), run.stdout.splitlines(), strict=True):
        assert expected in outcome.replace(str(tmp_path), ""), name
