"""How much a text says that could tell one person from another."""

from graphweps.names import Name, fold
from graphweps.similarity.terms import content_words

# What empty pages, framesets, script shells and sign-in forms say, whoever they are about.
_FILLER_WORDS = """
    home page homepage welcome index untitled document site website web official click enter loading wait please
    redirecting coming soon construction copyright rights reserved contact menu search photo image img jpg http https
    www com org html browser support supports frames uses need enable enabled javascript run app continue sign log
    login join register create account email phone username password forgot remember profile view see full mr mrs ms
    dr
"""
FILLER = frozenset(_FILLER_WORDS.split())
_PLENTY = 30


def count_telling_words(text: str, name: Name) -> int:
    """The different words that are not the name, a number, a stop word or filler. Counting stops at 30.

    >>> count_telling_words("Welcome to Dr. Ada Quill's home page: beekeeping since 1999", Name("Ada Quill"))
    1
    """
    length = 512
    while True:
        words = set(content_words(text[:length])) - FILLER
        count = sum(not word.isdigit() and fold(word) not in name.words for word in words)
        if count >= _PLENTY or length >= len(text):
            return min(count, _PLENTY)
        length *= 4
