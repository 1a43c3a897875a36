"""Classes of characters for patterns. `re` knows no Unicode properties."""

import unicodedata
from collections.abc import Callable

_ASCII = bytes(range(128))


def beyond_ascii(text: str) -> str:
    """The text without its ASCII characters, which on most pages leaves little to search."""
    return "" if text.isascii() else text.encode(errors="ignore").translate(None, _ASCII).decode()


def _class_of(test: Callable[[str], bool], codes: range) -> str:
    """The characters that pass the test, as ranges for a character class."""
    runs = "".join(character if test(character) else " " for character in map(chr, codes)).split()
    return "".join(run if len(run) < 3 else f"{run[0]}-{run[-1]}" for run in runs)


UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3040-\u30ff\u3400-\u9fff\U00020000-\U000323af"
"""For a character class: Thai, Lao, Burmese, Khmer, kana and Han, which put no space between words."""
MARKS = _class_of(lambda character: unicodedata.category(character)[0] == "M", range(0x300, 0x2100))
"""For a character class: accents and vowel signs, which `\\w` leaves out."""
CAPITAL = f"[{_class_of(str.isupper, range(0x587))}{_class_of(str.isupper, range(0x1E00, 0x1F00))}]"
"""A pattern for one capital letter."""
