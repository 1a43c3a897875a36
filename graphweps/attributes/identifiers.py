"""Addresses and numbers, which match only when they are equal after normalising."""

import re
from urllib.parse import unquote

from graphweps.attributes.matcher import Matcher, equality, plain, whole

_AT = re.compile(r" ?[\[({<] ?(?:at|@) ?[\])}>] ?| at |_@_| ?@ ?")
_DOT = re.compile(r" ?[\[({<] ?(?:dot|\.) ?[\])}>] ?| dot ")
_ADDRESS = re.compile(r"(?<![\w.+'%-])[\w.+'%-]+@[\w-]+(?:\.[\w-]+)*")
_EXTENSION = re.compile(r"(?:ext(?:ension)?|x)[.: ]{0,2}(\d{1,6})\b")
_INDEX_PAGE = re.compile(r"/(?:index|default|home)\.\w{3,5}$")
_TRACKING = re.compile(r"(?:utm_\w+|fbclid|gclid|ref|trk|hl|lang|locale)=")
_ORCID = re.compile(r"(?<!\d)(\d{4})[- ]?(\d{4})[- ]?(\d{4})[- ]?(\d{3}[\dX])(?!\d)")
_SHORTEST_NUMBER = 7
_COMPARED_DIGITS = 8


def normalise_email(text: str) -> str | None:
    """The address in lower case, without its disguise.

    >>> normalise_email("A.Quill [at] tarn (dot) example"), normalise_email("mailto:ada@tarn.example?subject=Hi")
    ('a.quill@tarn.example', 'ada@tarn.example')
    """
    text = " ".join(unquote(text).lower().split())
    address = _ADDRESS.search(text) or _ADDRESS.search(_DOT.sub(".", _AT.sub("@", text)))
    return address[0].lstrip("'") if address else None


def normalise_phone(text: str) -> str | None:
    """The last eight digits, which are the same with and without a country code, and any extension.

    >>> normalise_phone("+44 (0)20 7946 0018"), normalise_phone("020 7946 0018 ext. 12")
    ('79460018', '79460018x12')
    """
    number, *extension = _EXTENSION.split(text.lower(), maxsplit=1)
    digits = re.sub(r"\D", "", number.replace("(0)", "")).lstrip("0")
    if len(digits) < _SHORTEST_NUMBER:
        return None
    return "x".join([digits[-_COMPARED_DIGITS:], *extension[:1]])


def normalise_url(text: str) -> str | None:
    """The address without scheme, www, index page, fragment and tracking parameters.

    >>> normalise_url("HTTPS://www.tarn.example/%7Equill/index.html?utm_source=x#top")
    'tarn.example/~quill'
    """
    path, _, query = unquote(text.strip().partition("#")[0]).lower().partition("?")
    path = _INDEX_PAGE.sub("", re.sub(r"^(?:https?://)?(?:www\d?\.)?", "", path)).rstrip("/.")
    query = "&".join(part for part in query.split("&") if not _TRACKING.match(part))
    return f"{path}?{query}" if query else path or None


def normalise_orcid(text: str) -> str | None:
    """The sixteen characters in groups of four."""
    groups = _ORCID.search(text.upper())
    return "-".join(groups.groups()) if groups else None


EXACT = Matcher(plain, equality, whole)
EMAIL = Matcher(normalise_email, equality, whole)
PHONE = Matcher(normalise_phone, equality, whole)
URL = Matcher(normalise_url, equality, whole)
ORCID = Matcher(normalise_orcid, equality, whole)
