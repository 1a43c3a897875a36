"""The records of a web archive that may be pages, with their bodies unpacked."""

import gzip
import io
import zlib
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, suppress
from dataclasses import replace
from functools import partial
from typing import IO, Any, NamedTuple
from zipfile import BadZipFile

from graphweps.errors import InputError
from graphweps.formats.reading import Unpacking, too_large, utc_time
from graphweps.pages.page import Page
from graphweps.settings import Limits
from graphweps.sources.saved_page import MEDIA_TYPES, Opener, media_type_of
from graphweps.sources.web.listings import listed_page

_PAGE_RECORDS = ("response", "resource", "conversion", "revisit")
_INTERIM_STATUSES = ("100", "102", "103")
_MOST_CODINGS = 4
_LONGEST_HEADERS = 1_000_000
_BLOCK = 65_536
_ASSET_TYPES = ("image/", "font", "text/css", "javascript")
_ASSET_URLS = ("/robots.txt", "/favicon.ico")


class Capture(NamedTuple):
    """A record that is or might be a page."""

    page: Page
    """What the headers say."""
    content_type: str = ""
    body: bytes | None = None
    digest: str = ""
    revisits: str | None = None
    """For a record that only says that its body was seen before, the URL at which it was."""


class _Meter:
    """An archive's stream, which counts what it unpacks to and bounds the length of headers."""

    def __init__(self, stream: Any, unpacking: Unpacking) -> None:
        self._stream = stream
        self._unpacking = unpacking
        self.header_room: int | None = _LONGEST_HEADERS
        """How much may still be read before a record's body starts. None within a body."""
        self.tail = b"\n"

    def read(self, size: int = -1) -> bytes:
        try:
            data: bytes = self._stream.read1(size)
        except EOFError as error:  # To warcio, this error is the proper end of an archive.
            raise OSError(str(error)) from error
        self._unpacking.add(len(data))
        self.tail = data[-1:] or self.tail
        if self.header_room is not None:
            self.header_room -= len(data)
            if self.header_room < 0:
                raise OSError("a record's headers never end")
        return data


def read_captures(name: str, open_file: Opener, unpacking: Unpacking, limits: Limits) -> Iterator[Capture]:
    """The captures in one file. Damage after the first record ends them with a capture that has the `problem`."""
    from warcio.exceptions import ArchiveLoadFailed

    started = False
    try:
        with open_file() as file:
            stream: Any = file
            meter = _Meter(gzip.GzipFile(fileobj=file) if stream.peek(2)[:2] == b"\x1f\x8b" else file, unpacking)
            for record in _records(meter):
                started = True
                capture = _capture(record, name, limits)
                _skip_rest(record)
                if capture:
                    yield capture
    except (OSError, EOFError, zlib.error, BadZipFile, ArchiveLoadFailed) as error:
        cause = " ".join((getattr(error, "strerror", None) or str(error))[:100].split())
        if not started:
            raise InputError(f"not a readable WARC file ({cause})") from error
        yield Capture(Page(name, problem=f"the rest of the archive is damaged ({cause})"))


def _records(meter: _Meter) -> Iterator[Any]:
    from warcio.archiveiterator import WARCIterator

    records = WARCIterator(meter, no_record_parse=True)
    records.reader.set_decomp(None)  # The meter has unpacked it, and would not see a second layer.
    while True:
        with redirect_stderr(io.StringIO()):  # warcio prints what follows a record whose length is slightly wrong.
            if (record := next(records, None)) is None:
                break
        if record.rec_type in ("response", "revisit") and "http" in (record.content_type or "http").lower():
            with suppress(EOFError):
                while record.http_headers is None or record.http_headers.get_statuscode() in _INTERIM_STATUSES:
                    record.http_headers = records.loader.http_parser.parse(record.raw_stream)
        meter.header_room = None
        yield record
        meter.header_room = _LONGEST_HEADERS
    if meter.tail != b"\n":
        raise OSError("it ends within a record")


def _skip_rest(record: Any) -> None:
    while record.raw_stream.read(_BLOCK):
        pass
    if getattr(record.raw_stream, "limit", 0):
        raise OSError("it ends within a record")


def _capture(record: Any, source: str, limits: Limits) -> Capture | None:
    header, http = record.rec_headers.get_header, record.http_headers
    head = listed_page(record.rec_headers)
    head = replace(head, source=head.source or source, captured=utc_time(header("WARC-Date", "")))
    if record.rec_type not in _PAGE_RECORDS:
        return Capture(replace(head, captured="")) if head.id and record.rec_type == "metadata" else None
    content_type = (http.get_header if http else header)("Content-Type", "text/html")
    status = http.get_statuscode() if http else "200"
    is_asset = head.url.endswith(_ASSET_URLS) or any(asset in content_type.lower() for asset in _ASSET_TYPES)
    is_redirect = status.startswith("3") and (status != "304" or record.rec_type != "revisit")
    if not head.id and (is_asset or is_redirect or head.url.startswith(("metadata:", "dns:", "urn:"))):
        return None
    if status.startswith(("4", "5")):
        return Capture(replace(head, problem=f"the server answered with status {status[:3]}"))
    digest = header("WARC-Payload-Digest", "")
    if record.rec_type == "revisit":
        return Capture(head, digest=digest, revisits=header("WARC-Refers-To-Target-URI", head.url).strip("<>"))
    body = record.raw_stream.read(limits.page_bytes + 1)
    if len(body) > limits.page_bytes and media_type_of(content_type, body) in MEDIA_TYPES.values():
        return Capture(replace(head, problem=too_large(limits)))
    if http:
        codings = f"{http.get_header('Content-Encoding', '')} {http.get_header('Transfer-Encoding', '')}"
        for coding in reversed(codings.lower().replace(",", " ").split()[:_MOST_CODINGS]):
            body = _decoded(body, coding, limits.page_bytes + 1) if len(body) <= limits.page_bytes else body
    return Capture(head, content_type, body, digest)


def _decoded(body: bytes, coding: str, most: int) -> bytes:
    """At most so many bytes of a body without one coding. Many crawlers store it decoded and keep the header."""
    from fastwarc.stream_io import BrotliReader, ZstdReader
    from warcio.bufferedreaders import BufferedReader, ChunkedDataReader

    readers: dict[str, Callable[[IO[bytes]], Any]] = {
        "chunked": ChunkedDataReader,
        "gzip": partial(BufferedReader, decomp_type="gzip", read_all_members=True),
        "deflate": partial(BufferedReader, decomp_type="deflate"),
        "br": BrotliReader,
        "zstd": ZstdReader,
    }
    if reader := readers.get(coding.removeprefix("x-")):
        with suppress(OSError, ValueError), redirect_stderr(io.StringIO()):
            return bytes(reader(io.BytesIO(body)).read(most)) or body
    return body
