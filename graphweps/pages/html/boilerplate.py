"""A page's text with and without its furniture: navigation, footers, banners, sign-in walls and share buttons.

A tag, a role or a class name only makes an element a suspect. It is left out if its own text also reads as what the
name says, so a wrapper such as `<div class="has-cookie-banner">` keeps the article inside it.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import Any

from resiliparse.extract.html2text import extract_plain_text

from graphweps.pages.html.depth import SHALLOW
from graphweps.text.identification import language_of
from graphweps.text.languages import language
from graphweps.text.plain import tidy_lines


class _Part(Enum):
    LINKS = auto()
    FOOTER = auto()
    NOTICE = auto()


_BY_TAG_OR_ROLE = {
    **dict.fromkeys(("nav", "navigation", "menu", "menubar", "search"), _Part.LINKS),
    **dict.fromkeys(("footer", "contentinfo"), _Part.FOOTER),
    **dict.fromkeys(("dialog", "alertdialog", "form"), _Part.NOTICE),
}
_BY_NAME = {
    _Part.NOTICE: "cookie|consent|gdpr|onetrust|didomi|cc-window|login|log-in|signin|sign-in|signup|sign-up|authwall"
    "|paywall|regwall|newsletter",
    _Part.FOOTER: "footer",
    _Part.LINKS: "nav|menu|breadcrumb|share|sharing|social|skip",
}
_NAMED = ",".join(f'[{{0}}*="{word}" i]' for words in _BY_NAME.values() for word in words.split("|"))
_KINDS = f"nav,footer,dialog,form,[role],[class]:is({_NAMED.format('class')}),[id]:is({_NAMED.format('id')})"
SUSPECTS = f":is({_KINDS}){SHALLOW}"
"""A selector for the elements that may be boilerplate."""

_LONGEST_CONSENT, _LONGEST_SIGN_IN, _LONGEST_FOOTER, _LONGEST_LINK = 4_000, 500, 1_000, 40
_MOST_SUSPECTS, _MOST_EXAMINED = 500, 5_000
_ENOUGH_FOR_LANGUAGE = 200
"""A shorter notice is read in the page's language. A few words fit many languages, whose lists take long to load."""

# Each suspect's text is fenced by these control codes, so that one extraction gives both texts.
_FENCE = re.compile("\x02(\\d{1,3})\x02|\x03")


@dataclass(frozen=True, slots=True)
class _Suspect:
    part: _Part
    declared: bool
    """Marked by its tag or role, not merely by a name."""
    links: int

    def is_boilerplate(self, text: str, page: str) -> bool:
        if self.part is _Part.NOTICE:
            telling = text if len(text) >= _ENOUGH_FOR_LANGUAGE else page
            return len(text) <= _LONGEST_CONSENT and (_is_notice(text, "en") or _is_notice(text, language_of(telling)))
        if len(text) <= _LONGEST_LINK * (2 * self.links + 2 if self.declared else self.links):
            return True
        minor = self.declared or 2 * len(text) < len(page)
        return self.part is _Part.FOOTER and minor and len(text) <= _LONGEST_FOOTER


def _is_notice(text: str, code: str) -> bool:
    """Whether a text reads as a consent banner or a sign-in form in a language."""
    regex, lower = language(code).regex, text.lower()
    is_form = len(text) <= _LONGEST_SIGN_IN and regex(r"\b{sign_in_form}\b").search(lower)
    return bool(is_form or regex("{consent_banner}").search(lower))


def text_and_content(tree: Any, elements: Sequence[Any]) -> tuple[str, str]:
    """All the text of a page, and the text without those of `elements` that prove to be boilerplate."""
    suspects: list[_Suspect] = []
    landmarks = tree.document.query_selector_all("main,article,[role=main],h1")[:] if elements else ()
    articles = _holders(one for one in landmarks if one.tag != "h1" or one.getattr("role") == "main")
    headings = _holders(one for one in landmarks if one.tag == "h1")
    for element in elements[:_MOST_EXAMINED]:
        if len(suspects) < _MOST_SUSPECTS and element not in articles and (suspect := _suspect(element, headings)):
            element.before(tree.create_text_node(f"\x02{len(suspects)}\x02"))
            element.after(tree.create_text_node("\x03"))
            suspects.append(suspect)
    fenced = extract_plain_text(tree, list_bullets=False, alt_texts=False)
    pieces = _FENCE.split(fenced) if suspects else [fenced]
    text = tidy_lines("".join(pieces[::2]))
    content = _without_boilerplate(pieces, suspects, text)
    return text, text if content is None else tidy_lines(content)


def _holders(elements: Iterable[Any]) -> set[Any]:
    """The elements that have one of these inside them."""
    holders = set()
    for element in elements:
        while (element := element.parent) is not None and element not in holders:
            holders.add(element)
    return holders


def _suspect(element: Any, holders_of_headings: set[Any]) -> _Suspect | None:
    tag, role = element.tag, element.getattr("role", "")
    declared = _BY_TAG_OR_ROLE.get(role) or _BY_TAG_OR_ROLE.get(tag)
    part = declared or _named_part(element.getattr("class", "") + " " + element.getattr("id", ""))
    if part is None or tag in ("html", "body", "main", "article", "h1", "a") or role == "main":
        return None
    if part is not _Part.NOTICE and element in holders_of_headings:
        return None
    if part is _Part.FOOTER and element.closest("article,blockquote,figure") is not None:
        return None  # There it names the author or the source.
    links = len(element.get_elements_by_tag_name("a")) + len(element.get_elements_by_tag_name("button"))
    return _Suspect(part, declared is not None, links)


@lru_cache(maxsize=1024)
def _named_part(names: str) -> _Part | None:
    """What a class or id suggests. Words count, not their parts: `navbar` and `topNav` do, `navy` does not."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[^A-Za-z]+", "-", names[:300]).lower()
    for part, pattern in _BY_NAME.items():
        if re.search(rf"(?:{pattern})(?:s|bar|igation|box|links?|banner|notice|form|list|wall|bot)?\b", words):
            return part
    return None


def _without_boilerplate(pieces: list[Any], suspects: list[_Suspect], page: str) -> str | None:
    """Judge inner suspects first, and outer ones by what is left of them. None if nothing is left out."""
    kept: list[str] = [pieces[0]]
    opened: list[tuple[_Suspect, int]] = []
    changed = False
    for number, piece in zip(pieces[1::2], pieces[2::2], strict=True):
        if number is not None and int(number) < len(suspects) and len(opened) < len(suspects):
            opened.append((suspects[int(number)], len(kept)))
        elif opened:
            suspect, start = opened.pop()
            inside = "".join(kept[start:])
            if suspect.is_boilerplate(inside.strip(), page):
                kept[start:], changed = ["\n" if "\n" in inside else " "], True
        kept.append(piece)
    return "".join(kept) if changed else None
