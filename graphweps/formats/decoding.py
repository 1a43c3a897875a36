"""Bytes to text: pages as a browser decodes them, and tables in Unicode or a legacy encoding."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from w3lib.encoding import (
    html_body_declared_encoding,
    html_encoding,
    html_to_unicode,
    http_content_type_encoding,
    read_bom,
    to_unicode,
)

from graphweps.errors import InputError, warn
from graphweps.formats.reading import reading

_HEAD_BYTES = 4_096
_SAMPLE_BYTES = 100_000
_WIDE_ENCODINGS = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_BEYOND_ASCII = re.compile(rb"[\x80-\xff]+")
_MARGIN = 15
_STRETCH = re.compile(rb"[\x80-\xff](?:[\0-\x7f]{0,%d}+[\x80-\xff]++)*+" % (2 * _MARGIN))
_LATIN = ("cp1250", "cp1252", "cp1254", "cp1257", "iso8859-2", "iso8859-13")
_LATIN_IN_UTF8 = re.compile(rb"[\xc3-\xc5\xe2]")
_MAC_AND_DOS = ("mac_roman", "cp850", "cp852")
# What a wrong code page leaves: a control code, a capital within a word, or a sign in place of a letter.
_CAPITALS = "À-ÖØ-ÞŒŠŽŸĄĽŤŹŻŚŁŞ"
_OUT_OF_PLACE = re.compile(
    rf"[\ufffd\x80-\x9f\u2500-\u25ff]|(?<=[a-z])[{_CAPITALS}‚„†‡‰ˆ¤]"
    rf"|(?<=[a-zA-Z])(?:[{_CAPITALS}]|[^\w\s\0-\x7f’´–—…·\xad])(?=[a-z])"
)
_ISO_2022_JP = re.compile(rb"\x1b\$[@B]")
# Rare in Windows-1252, but the usual accented letters of the Mac and DOS code pages.
_DOUBTFUL_IN_CP1252 = re.compile(rb"[\x81-\x84\x86-\x90\x98\x9a\x9b\x9d-\x9f\xa4]|[a-z][\x85\x94\x96\x97\xa1\xa2][a-z]")


def decode_page(data: bytes, content_type: str = "", url: str = "") -> str:
    r"""The text of a page. A byte-order mark decides, then the `content_type`, then the markup, and last a guess.

    >>> decode_page(b"I\xf1aki", "text/html; charset=iso-8859-1"), decode_page(b"<meta charset=utf-8>Zo\xc3\xab\xe9")
    ('Iñaki', '<meta charset=utf-8>Zoë�')
    """
    if wide := _wide_encoding(data[:_HEAD_BYTES]):
        return data.decode(wide, errors="replace")
    declared = read_bom(data)[0] or http_content_type_encoding(content_type) or html_body_declared_encoding(data)
    if declared or _is_utf8(data):
        return html_to_unicode(content_type, data, url=url or None)[1]
    # Only the bytes beyond ASCII and their neighbours tell. Guessing from a whole page takes longer than parsing it.
    sample = b" ".join(data[max(run.start() - _MARGIN, 0) : run.end() + _MARGIN] for run in _STRETCH.finditer(data))
    if (runs := list(_utf8_runs(sample[:_SAMPLE_BYTES]))).count(True) > 2 * runs.count(False):
        return data.decode(errors="replace")
    return to_unicode(data, html_encoding(None, sample.replace(b"<", b" "), url=url or None))


def file_encoding(path: Path) -> str:
    """The encoding of a table on disk. Unless that is Unicode or plainly Windows-1252, a warning says what was guessed.

    Raises `InputError` for binary data, for a file of which only a part is UTF-8, and where no encoding fits.
    """
    with reading(path), path.open("rb") as file:
        try:
            if wide := _wide_encoding(head := file.read(_HEAD_BYTES)):
                return wide
        except InputError as error:
            raise InputError(f"{path}: {error}") from error
        line, sample = _legacy_sample(file)
    if not line:
        return "iso2022_jp" if head.isascii() and _ISO_2022_JP.search(head) else "utf-8-sig"
    lines, runs = sample.splitlines(keepends=True), list(_utf8_runs(sample))
    encoding = html_encoding(None, b"".join(text for text in lines if not _is_utf8(text)).replace(b"<", b" "))
    latin_in_utf8 = encoding in _LATIN and any(map(_LATIN_IN_UTF8.search, filter(_is_utf8, lines)))
    if latin_in_utf8 or 2 * sum(runs) > len(runs) or encoding == "utf-8":
        raise InputError(f"{path}, line {line}: this line is not UTF-8, though other text is. Save it all as UTF-8.")
    guess, encoding = encoding, _code_page(sample, encoding)
    if not encoding:
        raise InputError(f"{path}, line {line}: it is not UTF-8, and its encoding cannot be told. Save it as UTF-8.")
    if {guess, encoding} != {"cp1252"} or _DOUBTFUL_IN_CP1252.search(sample):
        example = next((word for word in sample.decode(encoding, "replace").split() if not word.isascii()), "")
        warn(f"{path}: it is not UTF-8, and was read as {encoding}. If {example[:40]!r} is wrong, save it as UTF-8.")
    return encoding


def _code_page(sample: bytes, guess: str) -> str:
    """The browser's guess, with a second opinion where that is weak. Empty if every reading looks garbled.

    Browsers know no Mac or DOS code page, and confuse the Latin ones on a few words.
    """
    beyond_ascii = sum(map(len, _BEYOND_ASCII.findall(sample)))

    def fitting(*encodings: str) -> list[str]:
        faults = {encoding: len(_OUT_OF_PLACE.findall(sample.decode(encoding, "replace"))) for encoding in encodings}
        fewest = min(faults.values())
        return [encoding for encoding in faults if faults[encoding] == fewest and 4 * fewest < beyond_ascii]

    candidates = fitting(guess, "cp1252" if guess in _LATIN else guess) or fitting(*_MAC_AND_DOS)
    if len(candidates) < 2:
        return "".join(candidates)
    import chardet

    found = chardet.detect(sample, include_encodings=candidates, no_match_encoding=candidates[0])["encoding"]
    return codecs.lookup(found or candidates[0]).name


def _wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, for text with zero bytes. Raises `InputError` for binary data."""
    if b"\0" not in head and not head.startswith((b"\xff\xfe", b"\xfe\xff")):
        return None
    import chardet

    encoding = chardet.detect(head)["encoding"]
    if encoding is None:
        raise InputError("it holds binary data, not text")
    return encoding if encoding.lower() in _WIDE_ENCODINGS else None


def _legacy_sample(file: BinaryIO) -> tuple[int, bytes]:
    """The number of the first line that is not UTF-8, or 0, and lines beyond ASCII from the start and from there on."""
    file.seek(0)
    first, sample, room = 0, bytearray(), _SAMPLE_BYTES
    for number, line in enumerate(file, 1):
        if line.isascii():
            continue
        if not first and not _is_utf8(line):
            first, room = number, len(sample) + _SAMPLE_BYTES
        if len(sample) < room:
            sample += line
        elif first:
            break
    return first, bytes(sample)


def _utf8_runs(data: bytes) -> Iterator[bool]:
    """Whether each run of bytes beyond ASCII is valid UTF-8. In another encoding, few are."""
    return map(_is_utf8, _BEYOND_ASCII.findall(data))


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True
