"""Made-up files of each kind."""

import io
import zipfile
import zlib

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
    if password is not None:
        writer.encrypt(password, "owner", algorithm="RC4-128")
    writer.write(data)
    return data.getvalue()


def drawing_pdf(copies):
    """A small PDF whose page draws a form with much text many times over."""

    def stream(entries, content):
        packed = zlib.compress(content)
        return b"<<%s/Filter/FlateDecode/Length %d>>stream\n%s\nendstream" % (entries, len(packed), packed)

    font = b"/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>"
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 4 0 R/Resources<</XObject<</X 5 0 R>>>>>>",
        stream(b"", b"/X Do " * copies),
        stream(b"/Subtype/Form/BBox[0 0 99 99]/Resources<<%s>>" % font, b"BT /F 9 Tf (Ada) Tj ET " * 5000),
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % entry for entry in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


def parquet(**columns):
    from pyarrow import parquet, table

    data = io.BytesIO()
    parquet.write_table(table(columns), data, compression="zstd", store_schema=False)
    return data.getvalue()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def record(url, body, status=200, headers="Content-Type: text/html", kind="response", warc=""):
    block = f"HTTP/1.1 {status} X\r\n{headers}\r\n\r\n".encode() + body
    head = f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: <{url}>\r\n"
    head += f"{warc}Content-Type: application/http;msgtype={kind}\r\n"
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
