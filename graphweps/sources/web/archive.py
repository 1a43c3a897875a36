"""The WARC file that a fetch writes. It only grows, a whole page at a time, so that a later run can resume it."""

import io
import shutil
import string
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import quote

import httpx
from filelock import FileLock, Timeout
from warcio.recordbuilder import RecordBuilder
from warcio.statusandheaders import StatusAndHeaders, StatusAndHeadersParser
from warcio.warcwriter import WARCWriter

from graphweps.errors import InputError, warn
from graphweps.formats.writing import replace_files, writing
from graphweps.pages.page import Page
from graphweps.sources.web.client import PRODUCT, Response
from graphweps.sources.web.listings import listed_page, listing_headers

_TRANSPORT_HEADERS = (b"content-encoding", b"transfer-encoding", b"content-length")
_URL_PUNCTUATION = "%/:?#[]@!$&'()*+,;="
_PRINTABLE = string.punctuation + " "
_GZIP = zlib.MAX_WBITS | 16
_PACKING_LEVEL = 5
_OPENING_BYTES = 1_024
_CHUNK_BYTES = 16_384
_HEAD_BYTES = 1_000_000


class Archive:
    """An archive that is open for adding. Get one from `open_archive`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.fetched: dict[str, Page] = {}
        """The pages that it holds whole, by id and without their content."""
        self.unfetched: dict[str, Page] = {}
        """The pages that it only lists, by id, each with the reason as its `note`."""
        self._builder = RecordBuilder()

    def add_page(self, page: Page, responses: Sequence[Response]) -> None:
        """Add a page: the redirects that led to it, and the last response with what the list said about it."""
        *redirects, last = responses
        page = replace(page, note="")
        self._append([*(self._response(hop, {}) for hop in redirects), self._response(last, listing_headers(page))])
        self._remember(page)

    def add_unfetched(self, page: Page, reason: str) -> None:
        """List a page that is not there, with its title and snippet and the reason. An earlier capture stands."""
        if page.id in self.fetched or (page.id in self.unfetched and self.unfetched[page.id].note == reason):
            return
        page = replace(page, note=reason)
        target = quote(page.url, safe=_URL_PUNCTUATION, errors="replace")
        self._append([self._builder.create_warc_record(target, "metadata", warc_headers_dict=listing_headers(page))])
        self._remember(page)

    def start(self) -> None:
        """Write the record that opens a new archive."""
        info = {"software": f"{PRODUCT}/{version('graphweps')}", "format": "WARC File Format 1.0", "robots": "obey"}
        replace_files({self.path: _packed([self._builder.create_warcinfo_record("", info)])})

    def resume(self) -> None:
        """Learn what an earlier run stored, and cut off a record that a kill left half written."""
        end = 0
        with self.path.open("r+b") as file:
            for record in _whole_records(file) if _is_own(file) else ():
                page = listed_page(StatusAndHeadersParser([], verify=False).parse(io.BytesIO(record)))
                if page.id:
                    self._remember(page)
                end = file.tell()
            if not end:
                raise InputError(f"{self.path}: exists, and graphweps did not write it. Write elsewhere.")
            if file.seek(0, io.SEEK_END) > end:
                file.seek(end)
                rest = self.path.with_name(f"{self.path.name}.damaged")
                with rest.open("ab") as kept:
                    shutil.copyfileobj(file, kept)
                file.truncate(end)
                warn(f"{self.path}: its end was damaged, and was moved to {rest.name}. Those pages are fetched again.")

    def _remember(self, page: Page) -> None:
        if page.note:
            self.unfetched[page.id] = page
        else:
            self.unfetched.pop(page.id, None)
            self.fetched[page.id] = page

    def _response(self, response: Response, extra: dict[str, str]) -> Any:
        """The record of a response. Its body is stored unpacked, so the headers that describe the packing go."""
        headers = [
            (name.decode("latin-1"), quote(value, safe=_PRINTABLE))
            for name, value in response.headers.raw
            if name.lower() not in _TRANSPORT_HEADERS
        ]
        headers.append(("Content-Length", str(len(response.body))))
        status = f"{response.status} {httpx.codes.get_reason_phrase(response.status)}"
        captured = {"WARC-Date": f"{response.time:%Y-%m-%dT%H:%M:%SZ}", "WARC-IP-Address": response.address}
        return self._builder.create_warc_record(
            str(response.url),
            "response",
            payload=io.BytesIO(response.body),
            length=len(response.body),
            http_headers=StatusAndHeaders(status, headers, protocol="HTTP/1.1"),
            warc_headers_dict=captured | extra,
        )

    def _append(self, records: Iterable[Any]) -> None:
        """One write for all the records, so that an interruption falls between pages."""
        with writing(self.path), self.path.open("ab") as file:
            file.write(_packed(records))


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    """A new archive, or one that graphweps wrote earlier. Only one process can have it open."""
    if not path.name.lower().endswith(".warc.gz"):
        raise InputError(f"{path}: the name of an archive must end in .warc.gz")
    lock = FileLock(path.with_name(f".{path.name}.lock"))
    archive = Archive(path)
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise InputError(f"{path}: another graphweps is writing to it. Wait for it, or write elsewhere.") from None
    try:
        with writing(path):
            if path.exists() and path.stat().st_size:
                archive.resume()
            else:
                archive.start()
        yield archive
    finally:
        lock.release()


def _packed(records: Iterable[Any]) -> bytes:
    """Each record as a gzip member. warcio would pack at the slowest level, while all other hosts wait."""
    members = []
    for record in records:
        WARCWriter(plain := io.BytesIO(), gzip=False).write_record(record)
        members.append(zlib.compress(plain.getvalue(), _PACKING_LEVEL, _GZIP))
    return b"".join(members)


def _is_own(file: BinaryIO) -> bool:
    start = file.read(_OPENING_BYTES)
    file.seek(0)
    with suppress(zlib.error):
        return f"\r\n\r\nsoftware: {PRODUCT}/".encode() in zlib.decompressobj(_GZIP).decompress(start)
    return False


def _whole_records(file: BinaryIO) -> Iterator[bytes]:
    """The start of each record up to the first damaged one, with the file's position at the record's end.

    A record is a gzip member, and warcio does not tell whether one is complete.
    """
    while True:
        member, head = zlib.decompressobj(_GZIP), b""
        with suppress(zlib.error):
            while not member.eof and (chunk := file.read(_CHUNK_BYTES)):
                head += member.decompress(chunk)[: _HEAD_BYTES - len(head)]
        if not member.eof:
            return
        file.seek(-len(member.unused_data), io.SEEK_CUR)
        yield head
