"""Pages that a server sent in place of the one that was asked for."""

import re

from graphweps.names import Name
from graphweps.page import Document
from graphweps.special.substance import count_telling_words

_NOTICES = {
    "an error page": (
        r"(?:error|http) ?:? ?[45][01]\d\b|[45][01]\d\W{1,3}(?:error|not found|forbidden|gone|unauthori[sz]ed)"
        r"|^\W{0,3}(?:404|not found|forbidden|access denied|unavailable)\W{0,3}$"
        r"|(?:page|file|url|document|object|profile)\b[^\n]{0,60}?"
        r"(?:not (?:be )?found|can(?:not|['’]t) be found|no longer (?:available|exists)|does(?: not|n['’]t) exist"
        r"|is(?: not|n['’]t) available)"
        r"|(?:can(?:not|['’]t)|could(?: not|n['’]t)) find (?:that|the|this) page"
        r"|internal server error|service (?:temporarily )?unavailable|bad gateway|gateway time-?out|too many requests"
        r"|bad request|account has been suspended"
    ),
    "a redirection": r"(?:document|object|page|post|site) (?:has )?moved\b|moved permanently",
    "a parked domain": (
        r"(?:buy|purchase) this domain"
        r"|domain\b[^\n]{0,60}?(?:(?:is|may be) for sale|is parked|has expired)|page is parked"
    ),
    "a check for robots": (
        r"(?:verify|confirm|prove) (?:that )?you(?: are|['’]re) (?:a )?(?:human|not a robot)|are you a robot"
        r"|checking your browser|enable javascript and cookies to continue"
    ),
    "a sign-in wall": (
        r"(?:sign|log) ?(?:in|up)\b[^\n.]{0,30}? to (?:view|see|continue|access|read)\b"
        r"|(?:must|need to|have to) (?:be )?(?:sign|log)(?:g?ed)? ?in\b|(?:login|sign[- ]in) required"
        r"|^(?:sign|log) ?in(?= [|–·-] )"
    ),
}
_PATTERNS = {kind: re.compile(rf"(?<![^\W_])(?:{notice})", re.I | re.M) for kind, notice in _NOTICES.items()}
_LONGEST_PAGE = 1_500
_LONGEST_NOTICE = 200
_MOST_WORDS_WITH_NAME = 2
_MOST_WORDS_WITHOUT_NAME = 25


def placeholder(document: Document, name: Name) -> str:
    """The kind of placeholder with the words that give it away, or "" for a page with content of its own.

    A notice alone does not decide, since real profiles ask their readers to sign in too. Little else must remain.
    """
    if len(document.content) > _LONGEST_PAGE:
        return ""
    lines = [document.title, *document.text[:_LONGEST_PAGE].splitlines()]
    notices = "\n".join(line for line in lines if len(line) <= _LONGEST_NOTICE)
    for kind, pattern in _PATTERNS.items():
        if found := pattern.search(notices):
            sentences = re.split(r"\n|(?<=[a-z]{2}[.!?]) ", document.content)
            rest = "\n".join(_without_notice(sentence, pattern, name) for sentence in sentences)
            if _says_little(rest, name, in_title=bool(pattern.search(document.title))):
                return f"{kind}: “{found[0].strip()}”"
    return ""


def _without_notice(sentence: str, pattern: re.Pattern[str], name: Name) -> str:
    """Nothing of a sentence that holds a notice, unless the name comes first: then it tells of the person."""
    before, *after = pattern.split(sentence, maxsplit=1)
    return " ".join((before, *after)) if not after or name.mentions(before) else ""


def _says_little(text: str, name: Name, in_title: bool) -> bool:
    if name.mentions(text):
        return count_telling_words(text, name) <= _MOST_WORDS_WITH_NAME
    return in_title or count_telling_words(text, name) <= _MOST_WORDS_WITHOUT_NAME
