"""One saved page: HTML, MHTML, plain text, Markdown or PDF."""

import email
import io
import logging
import re
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import IO

from graphweps.errors import InputError
from graphweps.page import Page
from graphweps.readers.files import PROSE_ENCODINGS, find_encoding, import_extra, too_large
from graphweps.safe_text import well_formed
from graphweps.settings import Limits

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


def read_saved_page(
    page_id: str, media_type: str, open_file: Callable[[], AbstractContextManager[IO[bytes]]], limits: Limits
) -> Page:
    """The page in a file. Never raises: whatever keeps it from being read becomes its `problem`."""
    try:
        with open_file() as file:
            data = file.read(limits.page_bytes + 1)
        if len(data) > limits.page_bytes:
            raise InputError(too_large(limits))
        if media_type == "application/pdf" or data.startswith(b"%PDF-"):
            return _read_pdf(page_id, data, limits)
        if media_type == "multipart/related":
            return _read_mhtml(page_id, data)
        return (
            Page(page_id, html=_decode(data, None))
            if "html" in media_type
            else Page(page_id, text=_decode(data, PROSE_ENCODINGS))
        )
    except InputError as error:
        return Page(page_id, problem=str(error))
    except Exception as error:  # On a damaged file, zipfile, email and pypdf raise errors of every kind.
        cause = getattr(error, "strerror", None) or str(error)[:200] or type(error).__name__
        return Page(page_id, problem=well_formed(f"it cannot be read: {cause}"))


def _decode(data: bytes, among: Sequence[str] | None) -> str:
    return well_formed(data.decode(find_encoding(io.BytesIO(data), among), errors="replace"))


def _read_mhtml(page_id: str, data: bytes) -> Page:
    """The first HTML part is the page; the others are its frames, styles and images."""
    if len(_MULTIPART.findall(data)) > _MOST_MULTIPARTS:  # The parser tries each line against every open boundary.
        raise InputError(f"it has more than {_MOST_MULTIPARTS} multipart sections, where browsers write one")
    message = email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip())
    for part in message.walk():
        if part.get_content_type() == "text/html" and isinstance(body := part.get_payload(decode=True), bytes):
            url = "".join(str(message["Snapshot-Content-Location"] or part["Content-Location"] or "").split())
            return Page(page_id, html=_decode(body, None), url=well_formed(url) if url.startswith("http") else "")
    raise InputError("it is not an MHTML archive with a web page in it")


def _read_pdf(page_id: str, data: bytes, limits: Limits) -> Page:
    pypdf = import_extra("pypdf", "pdf")
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    reader = pypdf.PdfReader(io.BytesIO(data))
    if reader.is_encrypted and not reader.decrypt(""):
        raise InputError("the PDF needs a password")
    texts, unpacked = [], 0
    for sheet in reader.pages:
        contents = sheet.get_contents()
        unpacked += len(contents.get_data()) if contents is not None else 0
        if unpacked > limits.page_bytes:
            raise InputError(f"unpacked, {too_large(limits)}")
        texts.append(sheet.extract_text())
    if not (text := "\n".join(texts).strip()):
        raise InputError("the PDF holds no text; a scan needs text recognition first")
    title = reader.metadata.title if reader.metadata else ""
    return Page(page_id, text=well_formed(text), title=well_formed(str(title or "")))
