"""One saved page: HTML, MHTML, plain text, Markdown or PDF."""

import email
import io
import re
import zipfile
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import IO

from graphweps.errors import InputError
from graphweps.formats.decoding import decode_page
from graphweps.formats.reading import check_expansion, too_large, utc_time
from graphweps.pages.page import Page
from graphweps.settings import Limits
from graphweps.sources.pdf import read_pdf
from graphweps.text.escaping import well_formed

MEDIA_TYPES = {
    ".html": "text/html",
    ".htm": "text/html",
    ".xhtml": "application/xhtml+xml",
    ".mhtml": "multipart/related",
    ".mht": "multipart/related",
    ".txt": "text/plain",
    ".md": "text/markdown",
    ".markdown": "text/markdown",
    ".pdf": "application/pdf",
}
_MULTIPART = re.compile(rb"[\r\n]content-type:\s*multipart/", re.IGNORECASE)
_MOST_MULTIPARTS = 20
_VAGUE_TYPES = ("", "application/octet-stream", "binary/octet-stream", "application/unknown", "*/*")
_HTML_START = re.compile(rb"\s*<(?:!doctype\s+html|html|head|body)", re.IGNORECASE)
_SINGLE_FILE_DATE = re.compile(r"saved date: (\w{3} \w{3} \d\d \d{4} [\d:]{8}) GMT([+-]\d{4})")

Opener = Callable[[], AbstractContextManager[IO[bytes]]]


def media_type_of(content_type: str, data: bytes) -> str:
    """The type that a header gives, unless the data show better. Servers send many PDFs as plain bytes."""
    declared = content_type.partition(";")[0].strip().lower()
    if data.startswith(b"%PDF-"):
        return "application/pdf"
    return "text/html" if declared in _VAGUE_TYPES and _HTML_START.match(data) else declared


def read_saved_page(page_id: str, content_type: str, open_file: Opener, limits: Limits, url: str = "") -> Page:
    """The page in a file. Never raises: whatever keeps it from being read becomes its `problem`.

    `content_type` may name a charset. Where nothing does, the country of the `url` helps to guess it.
    """
    try:
        data = _read(open_file, limits)
        media_type = media_type_of(content_type, data)
        if media_type == "application/pdf":
            return read_pdf(page_id, data, limits)
        if media_type == "multipart/related":
            return _read_mhtml(page_id, data)
        if "html" in media_type:
            return _read_html(page_id, decode_page(_unpacked(data, limits), content_type, url))
        return Page(page_id, text=decode_page(data, content_type, url))
    except InputError as error:
        return Page(page_id, problem=str(error))
    except Exception as error:  # On a damaged file, zipfile and email raise errors of every kind.
        cause = getattr(error, "strerror", None) or str(error)[:200] or type(error).__name__
        return Page(page_id, problem=well_formed(f"it cannot be read: {cause}"))


def _read(open_file: Opener, limits: Limits) -> bytes:
    with open_file() as file:
        data = file.read(limits.page_bytes + 1)
    if len(data) > limits.page_bytes:
        raise InputError(too_large(limits))
    return data


def _unpacked(data: bytes, limits: Limits) -> bytes:
    """SingleFile can save a page as a zip archive, alone or inside HTML that extracts it."""
    if not (data.startswith(b"PK\3\4") or (b"data-sfz" in data[:1000] and b"PK\3\4" in data)):
        return data
    archive = zipfile.ZipFile(io.BytesIO(data))
    check_expansion(archive, len(data), limits)
    if not (roots := [name for name in archive.namelist() if name.rpartition("/")[2] == "index.html"]):
        raise InputError("it is a zip archive without an index.html")
    return _read(lambda: archive.open(min(roots, key=len)), limits)


def _read_html(page_id: str, html: str) -> Page:
    saved = _SINGLE_FILE_DATE.search(html, 0, 3000)
    return Page(page_id, html=html, captured=utc_time(f"{saved[1]} {saved[2]}") if saved else "")


def _read_mhtml(page_id: str, data: bytes) -> Page:
    """The part that the archive starts with is the page; the others are its frames, styles and images."""
    if len(_MULTIPART.findall(data)) > _MOST_MULTIPARTS:  # The parser tries each line against every open boundary.
        raise InputError(f"it has more than {_MOST_MULTIPARTS} multipart sections, where browsers write one")
    message = email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip())
    parts = [part for part in message.walk() if part.get_content_type() in ("text/html", "application/xhtml+xml")]
    if not parts:
        raise InputError("it is not an MHTML archive with a web page in it")
    root = next((part for part in parts if part.get("Content-ID", "") == message.get_param("start")), parts[0])
    url = well_formed("".join(str(message["Snapshot-Content-Location"] or root["Content-Location"] or "").split()))
    body = root.get_payload(decode=True)
    html = decode_page(body if isinstance(body, bytes) else b"", f"text/html; charset={root.get_content_charset('')}")
    return Page(page_id, html=html, url=url if url.startswith("http") else "", captured=utc_time(str(message["Date"])))
