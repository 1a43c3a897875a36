"""The text of a PDF. A small file can draw without end or crash the library, so another process reads it."""

import json
import os
import subprocess
import sys
from pathlib import Path

from graphweps.errors import InputError
from graphweps.formats.reading import too_large
from graphweps.pages.page import Page
from graphweps.settings import Limits
from graphweps.text.escaping import well_formed

_PROGRAM = Path(__file__).with_name("pdf_text.py")
_MEMORY, _SECONDS = 250_000_000, 5
"""The caps for the smallest file. They grow with its size, and with `limits.page_bytes` beyond its default."""
_MEMORY_PER_BYTE, _BYTES_PER_SECOND = 20, 300_000
_WAIT_PER_CPU_SECOND = 10


def read_pdf(page_id: str, data: bytes, limits: Limits) -> Page:
    """The page in a PDF that opens without a password. Raises `InputError` with the cause for any other."""
    scale = max(limits.page_bytes / Limits().page_bytes, 1)
    memory = int(scale * _MEMORY) + _MEMORY_PER_BYTE * len(data)
    seconds = int(scale * _SECONDS) + len(data) // _BYTES_PER_SECOND
    refusal = f"reading it takes more than {memory // 10**6:,} MB or {seconds} s (in proportion to limits.page_bytes)"
    try:
        run = subprocess.run(
            [sys.executable, "-P", _PROGRAM, str(memory), str(seconds)],
            input=data,
            capture_output=True,
            timeout=seconds * _WAIT_PER_CPU_SECOND,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise InputError(refusal) from error
    if run.returncode == 1 and b"MemoryError" not in run.stderr:
        raise InputError(f"it cannot be read: {run.stderr.decode(errors='replace').strip().rpartition(chr(10))[2]}")
    if run.returncode:
        raise InputError(refusal)
    found = json.loads(run.stdout)
    if "problem" in found:
        raise InputError(found["problem"])
    # PDFium marks a word that was hyphenated at a line's end with U+FFFE.
    if not (text := well_formed(found["text"]).replace("\r\n", "\n").replace("\ufffe", "").strip()):
        raise InputError("the PDF holds no text; a scan needs text recognition first")
    if len(text) > limits.page_bytes:
        raise InputError(f"unpacked, {too_large(limits)}")
    return Page(page_id, text=text, title=well_formed(found["title"]))
