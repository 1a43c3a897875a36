"""Pages that a server sent in place of the one that was asked for: errors, checks for robots and walls."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from graphweps.pages.page import Document
from graphweps.pages.status.substance import count_telling_words
from graphweps.text.languages import Language, language, language_codes, word_set
from graphweps.text.names import Name
from graphweps.text.tokens import is_unspaced

_KINDS = {
    "error": "an error page",
    "redirection": "a redirection",
    "parked": "a parked domain",
    "robots": "a check for robots",
    "region": "a block on the reader's country",
    "paywall": "a paywall",
    "sign_in": "a sign-in wall",
    "consent": "a consent wall",
    "script": "a page that needs a browser",
}
_LONGEST_PAGE, _LONGEST_WITHOUT_NAME, _LONGEST_UNSURE = 1_500, 4_000, 300
_MOST_WORDS_WITH_NAME = 2
_MOST_WORDS_WITHOUT_NAME = 25
_SENTENCE_END = re.compile(r"\n|(?<=[^\W\d]{2}[.!?]) |(?<=[。！？])")


class Notice(NamedTuple):
    """The words that give a placeholder away. `kind` is a key of the languages' table `notices`."""

    kind: str
    words: str

    def __str__(self) -> str:
        return f"{_KINDS[self.kind]}: “{self.words}”"


def placeholder(document: Document, name: Name) -> Notice | None:
    """The notice that stands in place of a page, or `None` for a page with content of its own.

    A notice alone does not decide, since real profiles ask their readers to sign in too. Little else must remain.
    """
    length = len(document.content)
    if length > _LONGEST_WITHOUT_NAME:
        return None
    is_named = bool(name.mentions(document.content, document.language))
    if is_named and length > _LONGEST_PAGE:
        return None
    text = f"{document.title}\n{document.text[:_LONGEST_WITHOUT_NAME]}"
    for wording in _languages(document, is_named):
        if (found := list(_notices(text, wording))) and _says_little(document, name, wording, is_named):
            return found[0]
    return None


def _languages(document: Document, is_named: bool) -> list[Language]:
    """The page's language and English. A few words do not tell a language from its neighbours, so they get all."""
    is_unsure = document.language != "en" and not is_named and 0 < len(document.content) <= _LONGEST_UNSURE
    return list(dict.fromkeys(map(language, (document.language, "en", *(language_codes() if is_unsure else ())))))


def _notices(text: str, wording: Language) -> Iterator[Notice]:
    """The notices in a text, by kind, in the language's own words."""
    lower = text.lower()
    shown = text if len(lower) == len(text) else lower
    words = word_set(lower)
    for kind in _KINDS:
        if wording.defines(f"notices.{kind}") and wording.may_match(f"notices.{kind}", words):
            for found in wording.regex(f"(?m){{notices.{kind}}}").finditer(lower):
                if not found.start() or not lower[found.start() - 1].isalnum() or is_unspaced(lower[found.start() - 1]):
                    yield Notice(kind, shown[found.start() : found.end()].strip())


def _says_little(document: Document, name: Name, wording: Language, is_named: bool) -> bool:
    """Whether next to nothing remains beside the notices, or a page that never has the name is mostly about them."""
    rest = "\n".join(sentence for sentence in _SENTENCE_END.split(document.content) if _tells(sentence, name, wording))
    count = count_telling_words(rest, name, document.language, wording.words("offers") | wording.words("web"))
    if is_named and name.mentions(rest, document.language):
        return count <= _MOST_WORDS_WITH_NAME
    if count <= _MOST_WORDS_WITHOUT_NAME:
        return True
    is_repeated = len({notice.words for notice in _notices(document.content, wording)}) >= 3 and not is_named
    return is_repeated or any(_notices(document.title, wording))


def _tells(sentence: str, name: Name, wording: Language) -> bool:
    """Whether a sentence holds no notice, or has the name before it and so tells of the person."""
    notice = next(_notices(sentence, wording), None)
    return not notice or bool(name.mentions(sentence.partition(notice.words)[0]))
