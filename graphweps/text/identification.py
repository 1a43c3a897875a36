"""Which language a text is in.

The commonest words of each language settle most texts. Only one that no word list accounts for goes to `py3langid`,
which knows far more languages but takes a second to load.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from graphweps.text.word_frequencies import RAREST, as_listed, commonest_words, listed_languages, zipfs

_SAMPLES, _SAMPLE_LENGTH = 4, 300
_COMMON = 5.3
"""The Zipf frequency from which a word votes for its languages. A language has about 500 such words."""
_LEAD_OVER_ENGLISH = 1.7
"""English titles and citations are full of foreign names, so another language must be 50 times as likely."""
_UNLISTED_WORDS, _UNLISTED_SHARE = 8, 0.5
_SURE = 0.8
# Not a part of an address, a path or a call, as in "quill(at)tarn.example".
_WORD = re.compile(r"(?<![\w./@-])[^\W\d_]++(?:[\u0900-\u0dff]++[^\W\d_]*+)*+(?![\w/@]|[.(]\w)")
_KANA, _HANGUL, _HAN = (re.compile(f"[{span}]") for span in ("\u3040-\u30fa", "\uac00-\ud7af", "\u3400-\u9fff"))
_THAI_TO_KHMER = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]")


def language_of(text: str) -> str:
    """The ISO 639 code of a text's language, or "" where too little of it tells. Takes constant time.

    >>> [language_of(text) for text in ("She flies seaplanes.", "Sie ist Pilotin.", "彼女はパイロットです", "1987")]
    ['en', 'de', 'ja', '']
    """
    if len(text) > _SAMPLES * _SAMPLE_LENGTH:
        starts = (len(text) * (2 * part + 1) // (2 * _SAMPLES) - _SAMPLE_LENGTH // 2 for part in range(_SAMPLES))
        text = " ".join(text[start : start + _SAMPLE_LENGTH] for start in starts)
    return _identify(text)


@lru_cache(maxsize=256)
def _identify(sample: str) -> str:
    if not sample.isascii() and (language := _by_script(sample)):
        return language
    words = [word for word in _WORD.findall(sample) if len(word) > 1 or not word.isupper()]
    # A capitalised word may be a name, which is a common word in some other language.
    ordinary = list(dict.fromkeys(as_listed(word) for word in words if not word[0].isupper()))
    language = _by_common_words(ordinary, list(dict.fromkeys(map(as_listed, words))))
    unlisted = int((zipfs(ordinary, language) == 0).sum())
    if unlisted >= _UNLISTED_WORDS and unlisted > _UNLISTED_SHARE * len(ordinary):
        return _by_letters(sample) or language
    return language


def _by_script(sample: str) -> str:
    """The language of a text that is mostly in a script without spaces, or in Hangul."""
    kana, hangul, han, other = (len(script.findall(sample)) for script in (_KANA, _HANGUL, _HAN, _THAI_TO_KHMER))
    if 4 * (kana + hangul + han + other) < sum(map(str.isalpha, sample)):
        return ""
    if other > kana + hangul + han:
        return _by_letters(sample)
    return "ko" if hangul > kana + han else "ja" if 10 * kana > han else "zh" if han else ""


def _by_common_words(ordinary: Sequence[str], words: Sequence[str]) -> str:
    """The ordinary words nominate languages, whose whole lists then judge all the words."""
    if sum(map(_english_lead, ordinary or words)) > 0:
        return "en"
    votes: dict[str, float] = defaultdict(float)
    voters = _voters()
    for word in ordinary or words:
        for language, vote in voters.get(word, ()):
            votes[language] += vote
    ranked = sorted(votes, key=lambda language: -votes[language])[:3]
    close = [language for language in ranked if votes[language] > 0.75 * votes[ranked[0]]]
    if ranked[:1] == ["en"]:
        return "en"
    scores = {language: _likelihood(words, language) for language in ("en", *close)}
    lead = _LEAD_OVER_ENGLISH if scores["en"] else 0
    best = max(scores, key=lambda language: scores[language] + lead * (language == "en"))
    return best if scores[best] else ""


def _likelihood(words: Sequence[str], language: str) -> float:
    """The base-10 logarithm of how much likelier the words are in the language than words that it does not list."""
    return float((zipfs(words, language) - (RAREST - 1)).clip(0).sum())


def _by_letters(sample: str) -> str:
    language, probability = _identifier().classify(sample)
    return str(language) if probability >= _SURE and language != "zxx" else ""


@cache
def _voters() -> dict[str, list[tuple[str, float]]]:
    voters = defaultdict(list)
    for language in listed_languages():
        if language not in ("ja", "ko", "zh"):
            for word, frequency in commonest_words(language, _COMMON):
                voters[word].append((language, frequency - _COMMON + 1))
    return dict(voters)


@lru_cache(maxsize=1 << 13)
def _english_lead(word: str) -> float:
    """A word's vote for English less its highest other vote. Where these add up to a lead, no count is needed."""
    votes = dict(_voters().get(word, ()))
    return votes.pop("en", 0) - max(votes.values(), default=0)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
