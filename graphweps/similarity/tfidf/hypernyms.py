"""Hypernyms of nouns, from WordNet's database files."""

import os
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from graphweps.errors import SettingsError

_SYSTEM_FOLDER = "/usr/share/wordnet"
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("men", "man"))
_HYPERNYM_POINTERS = (b"@", b"@i")


class _Nouns(NamedTuple):
    first_sense: dict[str, int]
    """Where each noun's most common sense starts in `synsets`."""
    synsets: bytes

    def fields(self, offset: int) -> list[bytes]:
        return self.synsets[offset : self.synsets.index(b"|", offset)].split()


@lru_cache(maxsize=1 << 19)
def hypernyms(word: str) -> tuple[str, ...]:
    """The direct hypernyms of the word's most common sense as a noun, each as its first lemma in brackets."""
    nouns = _nouns()
    singulars = (word.removesuffix(ending) + base for ending, base in _PLURALS if word.endswith(ending))
    noun = next((form for form in (word, *singulars) if form in nouns.first_sense), None)
    if noun is None:
        return ()
    fields = nouns.fields(nouns.first_sense[noun])
    offsets = [int(fields[at + 1]) for at, field in enumerate(fields) if field in _HYPERNYM_POINTERS]
    return tuple(f"({nouns.fields(offset)[4].decode().lower().replace('_', ' ')})" for offset in offsets)


@cache
def _nouns() -> _Nouns:
    """Read directly, since nltk's reader needs a `lexnames` file that Debian's package lacks."""
    index, synsets, irregular = map(read_wordnet, ("index.noun", "data.noun", "noun.exc"))
    first_sense = {}
    for line in index.decode().splitlines():
        if not line.startswith(" "):
            noun, _, senses, *rest = line.split()
            first_sense[noun] = int(rest[-int(senses)])
    for plural, singular, *_ in map(str.split, irregular.decode().splitlines()):
        if singular in first_sense:
            first_sense.setdefault(plural, first_sense[singular])
    return _Nouns(first_sense, synsets)


def read_wordnet(file: str) -> bytes:
    """One file of the database, from WNSEARCHDIR, the system's folder or nltk's data."""
    import nltk.data

    folder = Path(os.environ.get("WNSEARCHDIR", _SYSTEM_FOLDER))
    if (folder / file).is_file():
        return (folder / file).read_bytes()
    for place in ("corpora/wordnet", "corpora/wordnet.zip/wordnet"):
        with suppress(LookupError):
            return bytes(nltk.data.load(f"{place}/{file}", format="raw", cache=False))
    raise SettingsError(
        f"terms = 'hypernyms' needs WordNet, which is neither in {folder} nor among nltk's data. Get it with "
        "`python -m nltk.downloader wordnet` or `apt install wordnet-base`, or set WNSEARCHDIR to its folder."
    )
