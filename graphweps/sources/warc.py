"""Pages from a web archive: WARC as crawlers write it, WET, and the archives inside a WACZ."""

import gzip
import io
import zlib
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from graphweps.errors import InputError
from graphweps.formats.reading import HARMLESS_BYTES, Unpacking, open_bytes, warn_unread
from graphweps.pages.page import Page
from graphweps.settings import Limits
from graphweps.sources.saved_page import MEDIA_TYPES, Opener, media_type_of, read_saved_page
from graphweps.sources.warc_records import Capture, read_captures

WARC_SUFFIXES = (".warc", ".warc.gz", ".wet", ".wet.gz")

_OWN_SOFTWARE, _OPENING_BYTES = b"\r\n\r\nsoftware: graphweps/", 1_024


def read_warc(
    name: str, files: Sequence[Opener], size: int, limits: Limits, names: Collection[str] | None = None
) -> Iterator[Page]:
    """The pages in the files of one crawl, which take `size` bytes on disk, with their URLs as ids.

    Redirects and assets are passed over. Of an archive that breaks off, the pages before the damage are kept, and
    the rest counts as one unreadable page. Raises `InputError` for a file that is no archive. One that unpacks to too
    much is refused in a first pass, which keeps nothing in memory. `names` picks among the `listed_names`.
    """

    def captures() -> Iterator[Capture]:
        stored, bodies = Unpacking(size, limits), Unpacking(size, limits)
        for open_file in files:
            for capture in read_captures(name, open_file, stored, limits):
                bodies.add(len(capture.body or b""))
                if names is None or capture.page.name in names:
                    yield capture

    if Unpacking(size, limits).allowed > HARMLESS_BYTES:
        deque(captures(), maxlen=0)
    pages: list[Page] = []
    listed: dict[tuple[str, str], int] = {}
    earlier: dict[str, Page] = {}
    unread = []
    for capture in captures():
        if (page := _page(capture, earlier, limits)) is None:
            unread.append(capture.page.url)
        elif not capture.page.id:
            if capture.revisits is None or page.url not in earlier:
                pages.append(page)
        elif (index := listed.setdefault((page.name, page.id), len(pages))) < len(pages):
            pages[index] = page
        else:
            pages.append(page)
        if page and not page.problem:
            earlier |= dict.fromkeys(filter(None, (page.url, capture.digest)), page)
    warn_unread(name, unread)
    return _without_redirected_twins(pages, set(listed.values()))


def listed_names(path: Path, limits: Limits) -> list[str]:
    """The names that the pages are listed under in an archive that `fetch` wrote. Empty for any other file."""
    with suppress(InputError, OSError, EOFError, zlib.error):  # What is wrong with it is reported when it is read.
        with gzip.open(path) as file:
            if _OWN_SOFTWARE not in file.read(_OPENING_BYTES):
                return []
        captures = read_captures(path.name, partial(open_bytes, path), Unpacking(path.stat().st_size, limits), limits)
        return list(dict.fromkeys(capture.page.name for capture in captures))
    return []


def _page(capture: Capture, earlier: dict[str, Page], limits: Limits) -> Page | None:
    """None for a file that is no page, such as a video."""
    head = capture.page
    if capture.revisits is not None:
        original = earlier.get(capture.digest) or earlier.get(capture.revisits)
        read = original or Page("", problem="the archive only refers to an earlier capture, which it does not hold")
    elif capture.body is None:
        read = Page("", problem=head.problem or head.note or "it has not been fetched")
    elif media_type_of(capture.content_type, capture.body) in MEDIA_TYPES.values():
        read = read_saved_page("", capture.content_type, partial(io.BytesIO, capture.body), limits, head.url)
    elif head.id:
        read = Page("", problem=f"it is not a page, but {capture.content_type[:60]}")
    else:
        return None
    page = replace(head, id=head.id or head.url, html=read.html, text=read.text, title=head.title or read.title)
    if read.problem and (head.snippet or head.title):
        return replace(page, problem="", note=read.problem)
    return replace(page, problem=read.problem)


def _without_redirected_twins(pages: list[Page], listed: set[int]) -> Iterator[Page]:
    """Of the search results of one name that led to the same address, the first is kept."""
    reached = set()
    for index, page in enumerate(pages):
        if index in listed and (page.html or page.text):
            if (page.name, page.url) in reached:
                continue
            reached.add((page.name, page.url))
        yield page
