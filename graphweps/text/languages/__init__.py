"""The word lists and wording patterns of each language, one data file a language. See docs/languages.md."""

from graphweps.text.languages.reader import MASK, Language, language, language_codes, word_set

__all__ = ["MASK", "Language", "language", "language_codes", "word_set"]
