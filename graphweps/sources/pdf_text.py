"""A program that prints the title and text of the PDF on its standard input as JSON, under caps on memory and time.

It runs in a process of its own, so it imports nothing of graphweps. Its arguments are the caps, in bytes and seconds.
"""

import json
import sys
from contextlib import suppress


def main(memory: int, seconds: int) -> None:
    import pypdfium2

    _cap(memory, seconds)
    try:
        document = pypdfium2.PdfDocument(sys.stdin.buffer.read())
        texts = []
        for sheet in document:
            texts.append(sheet.get_textpage().get_text_range())
            sheet.close()
        found = {"title": document.get_metadata_value("Title"), "text": "\n".join(texts)}
    except (pypdfium2.PdfiumError, UnicodeError) as error:
        locked = getattr(error, "err_code", None) == pypdfium2.raw.FPDF_ERR_PASSWORD
        found = {"problem": "the PDF needs a password" if locked else f"it cannot be read: {error}"}
    json.dump(found, sys.stdout)


def _cap(memory: int, seconds: int) -> None:
    """Windows has no such caps, and macOS refuses that on memory. The caller's timeout holds everywhere."""
    if sys.platform != "win32":
        import resource

        for kind, cap in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_CPU, seconds), (resource.RLIMIT_DATA, memory)):
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (cap, cap))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
