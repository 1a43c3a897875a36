"""Made-up files of each kind."""

import io
import zipfile

import openpyxl
import pypdf
from pypdf.generic import DictionaryObject, NameObject, StreamObject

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


def xlsx(rows):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(data)
    with zipfile.ZipFile(data) as archive:  # Without the time of saving, so that the bytes are the same each run.
        return zipped({name: archive.read(name) for name in archive.namelist() if name != "docProps/core.xml"})
