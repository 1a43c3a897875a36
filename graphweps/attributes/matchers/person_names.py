"""Middle names and the names of other people, in which an initial may stand for a word."""

import re
from collections.abc import Sequence

from graphweps.attributes.matchers.matcher import (
    DIFFERENT,
    SAME,
    Indices,
    Match,
    Matcher,
    Scores,
    by_pair,
    equality,
    whole,
)
from graphweps.attributes.matchers.soft_tfidf import SoftTfIdf, word_similarity
from graphweps.text.names import Name, name_key, name_parts, plain_name
from graphweps.text.names.spelling import consonants, is_latin, sound
from graphweps.text.names.traditions import GENERATIONS, patronymic_stem

_MISSPELT = 0.9
_NICKNAME = re.compile(r'["“(][^"“”()]*["”)]')


def normalise_name(text: str) -> str | None:
    """The words and initials, without letter case and full stops."""
    return plain_name(text) or None


def middle_name_in(other_name: str, name: Name) -> str | None:
    """What stands between the given and the family name, as written.

    >>> middle_name_in("Dr. Ada Brook Quill", Name("Ada Quill")), middle_name_in("The Quill", Name("Ada Quill"))
    ('Brook', None)
    """
    return next((mention.middle for mention in name.mentions(other_name) if mention.full and mention.middle), None)


def added_names_in(other_name: str, name: Name) -> str | None:
    """The thesis's third name: all that stands with the given and the family name, also before or after them.

    >>> added_names_in("Dr. Edith Ada Quill, Jr.", Name("Ada Quill")), added_names_in("Edith Quill", Name("Ada Quill"))
    ('Edith', None)
    """
    text = _NICKNAME.sub(" ", other_name)
    if not set(name.words) <= set(plain_name(text).split()):
        return None
    # A word that touches other marks than those of a name is a remark or a nickname.
    bare = set(re.split(r"[\s.,()]", text))
    added = (part for part in name_parts(text) if part.isalpha() and plain_name(part) not in name.words)
    return " ".join(part for part in added if part in bare) or None


def compare_by_prefix(forms: Sequence[str], left: Indices, right: Indices) -> Scores:
    """The thesis's rule for third names: a prefix is a full match, and soft tf-idf judges the rest."""
    measure = SoftTfIdf(forms)

    def match(a: str, b: str) -> Match:
        return SAME if a.startswith(b) or b.startswith(a) else Match.of_score(measure.score(a, b))

    return by_pair(match)(forms, left, right)


def match_middle_names(a: str, b: str) -> Match:
    """Middle names contradict only if no word of one can be a word of the other. An initial agrees by half.

    >>> match_middle_names("b", "brook"), match_middle_names("bea", "brook")
    (Match(agreement=0.5, contradiction=0.0), Match(agreement=0.0, contradiction=1.0))
    """
    agreement = max(_word_agreement(x, y) for x in a.split() for y in b.split())
    if "".join(word[0] for word in a.split()) == b or "".join(word[0] for word in b.split()) == a:
        agreement = max(agreement, 0.5)
    return Match(agreement, 0.0) if agreement else DIFFERENT


def _word_agreement(a: str, b: str) -> float:
    if a == b and len(a) > 1:
        return 1.0
    if patronymic_stem(a) and patronymic_stem(b):
        # Their common ending would make any two look like misspellings of each other.
        a, b = patronymic_stem(a), patronymic_stem(b)
        return 1.0 if sound(a) == sound(b) else 0.5 * (consonants(a) == consonants(b))  # Vladimir is Volodymyr.
    if is_latin(a) != is_latin(b):
        a, b = sound(a), sound(b)
    return 0.5 if a.startswith(b) or b.startswith(a) or word_similarity(a, b) >= _MISSPELT else 0.0


def match_people(a: str, b: str) -> Match:
    """Two names of a relative or mentor. They agree in full on given and family name, and little on one word."""
    x, y = a.split(), b.split()
    given = _word_agreement(x[0], y[0])
    if len(x) == 1 or len(y) == 1:
        return Match(given / 4, 0.0) if given or x[-1] == y[-1] else DIFFERENT
    if not given or x[-1] != y[-1]:
        return DIFFERENT
    if len(x) > 2 and len(y) > 2 and match_middle_names(" ".join(x[1:-1]), " ".join(y[1:-1])).contradiction:
        return DIFFERENT
    return Match(given, 0.0)


def normalise_generation(text: str) -> str | None:
    """The number of the generation that a suffix names.

    >>> [normalise_generation(suffix) for suffix in ("Sr.", "Junior", "II", "III", "PhD")]
    ['1', '2', '2', '3', None]
    """
    return GENERATIONS.get(plain_name(text))


def _initial(form: str) -> dict[str, str]:
    return {} if " " in form else {"initial": form[0]}


PREFIX = Matcher(normalise_name, compare_by_prefix, _initial)
MIDDLE_NAME = Matcher(normalise_name, by_pair(match_middle_names), _initial, lambda form: [form[0]])
GENERATION = Matcher(normalise_generation, equality, whole)
PERSON = Matcher(lambda text: name_key(text) or None, by_pair(match_people))
