"""Pages from a web archive, as wget and crawlers write it."""

import gzip
import io
import zlib
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from fastwarc.stream_io import BrotliReader, ChunkedReader, GzipReader, ZstdReader
from fastwarc.warc import ArchiveIterator, WarcRecordType

from graphweps.errors import InputError
from graphweps.page import Page
from graphweps.readers.files import over_limit, reading, too_large, warn_unread
from graphweps.readers.saved_page import MEDIA_TYPES, read_saved_page
from graphweps.settings import Limits

WARC_SUFFIXES = (".warc", ".warc.gz")

_PAGE_RECORDS = WarcRecordType.response | WarcRecordType.resource | WarcRecordType.conversion
_DECODERS: dict[str, Callable[[Any], Any]] = {
    "chunked": ChunkedReader,
    "gzip": GzipReader,
    "x-gzip": GzipReader,
    "deflate": partial(GzipReader, zlib=True),
    "br": BrotliReader,
    "zstd": ZstdReader,
}
_MOST_CODINGS = 4
_ASSET_TYPES = ("image/", "font", "text/css", "javascript")
_ASSET_URLS = ("/robots.txt", "/favicon.ico")


class _Meter:
    """Counts what an archive has unpacked to, as a stream for the WARC parser."""

    def __init__(self, stream: io.BufferedIOBase, limits: Limits) -> None:
        self._stream, self._limits = stream, limits
        self.tail = b"\r\n"
        self.page_bytes = 0
        """Counted apart, because a response can be compressed once more."""

    def read(self, size: int = -1) -> bytes:
        self.check()
        data = self._stream.read1(size)
        self.tail = (self.tail + data[-2:])[-2:]
        return data

    def tell(self) -> int:
        return self._stream.tell()

    def check(self) -> None:
        if max(self.tell(), self.page_bytes) > self._limits.archive_bytes:
            raise InputError(f"it unpacks to {over_limit(self._limits, 'archive_bytes', 'bytes')}")


def read_warc(path: Path, limits: Limits) -> Iterator[Page]:
    """A page for each response that is one, with its URL as id. Redirects, images, styles and scripts are passed over.

    Of an archive that breaks off, the pages before the damage are kept, and the rest counts as one unreadable page.
    """
    with reading(path), path.open("rb") as file:
        meter = _Meter(gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file, limits)
        unread: list[str] = []
        started = False
        try:
            for record in ArchiveIterator(meter, _PAGE_RECORDS, parse_http=False, stream_detect=False):
                started = True
                if page := _page(record, limits, unread):
                    meter.page_bytes += len(page.html) + len(page.text)
                    meter.check()
                    yield page
            if meter.tail != b"\r\n":
                raise EOFError("it ends within a record")
        except (OSError, EOFError, ValueError, zlib.error) as error:
            try:
                meter.check()
            except InputError as refusal:
                raise InputError(f"{path}: {refusal}") from error
            if not started:
                raise InputError(f"{path}: not a readable WARC file ({error})") from error
            yield Page(path.name, problem=f"the rest of the archive is damaged ({error})")
    warn_unread(path, unread)


def _page(record: Any, limits: Limits, unread: list[str]) -> Page | None:
    url = record.headers.get("WARC-Target-URI", "").strip("<>")
    if url.startswith(("metadata:", "dns:", "urn:")) or url.endswith(_ASSET_URLS):
        return None
    headers, status = record.headers, 200
    if record.is_http:
        try:
            record.parse_http(auto_decode="none")
        except (OSError, ValueError) as error:
            return Page(url, url=url, problem=f"the response cannot be read: {error}")
        headers, status = record.http_headers, record.http_headers.status_code or 200
    media_type = headers.get("Content-Type", "text/html").partition(";")[0].strip().lower()
    if 300 <= status < 400 or any(asset in media_type for asset in _ASSET_TYPES):
        return None
    if status >= 400:
        return Page(url, url=url, problem=f"the server answered with status {status}")
    if media_type not in MEDIA_TYPES.values():
        unread.append(url)
        return None
    return replace(
        read_saved_page(url, media_type, lambda: nullcontext(_body(record, headers, limits)), limits), url=url
    )


def _body(record: Any, headers: Any, limits: Limits) -> Any:
    """A stream that unpacks only as far as it is read.

    The parser's own decoding either unpacks a body whole, or loses its place in the archive after a part of one.
    """
    stored = record.reader.read(limits.page_bytes + 1)
    if len(stored) > limits.page_bytes:
        raise InputError(too_large(limits))
    body: Any = io.BytesIO(stored)
    codings = f"{headers.get('Content-Encoding', '')} {headers.get('Transfer-Encoding', '')}".lower().replace(",", " ")
    for coding in reversed(codings.split()[:_MOST_CODINGS]):
        if coding in _DECODERS:  # Like a browser, pass over a coding such as `identity` or `utf-8`.
            body = _DECODERS[coding](body)
    return body
