"""Addresses and identifiers, which match only when they are equal after normalising."""

import re
from urllib.parse import unquote

from graphweps.attributes.matchers.matcher import Matcher, equality, plain, whole

_AT = re.compile(r" ?[\[({<] ?(?:at|@) ?[\])}>] ?| at |_@_| ?@ ?")
_DOT = re.compile(r" ?[\[({<] ?(?:dot|\.) ?[\])}>] ?| dot ")
_ADDRESS = re.compile(r"(?<![\w.+'%-])[\w.+'%-]+@[\w-]+(?:\.[\w-]+)*")
_INDEX_PAGE = re.compile(r"/(?:index|default|home)\.\w{3,5}$")
_TRACKING = re.compile(r"(?:utm_\w+|fbclid|gclid|ref|trk|hl|lang|locale)=")
_ORCID = re.compile(r"(?<!\d)(\d{4})[- ]?(\d{4})[- ]?(\d{4})[- ]?(\d{3}[\dX])(?!\d)")


def normalise_email(text: str) -> str | None:
    """The address in lower case, without its disguise.

    >>> normalise_email("A.Quill [at] tarn (dot) example"), normalise_email("mailto:ada@tarn.example?subject=Hi")
    ('a.quill@tarn.example', 'ada@tarn.example')
    """
    text = " ".join(unquote(text).lower().split())
    address = _ADDRESS.search(text) or _ADDRESS.search(_DOT.sub(".", _AT.sub("@", text)))
    return address[0].lstrip("'") if address else None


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
URL = Matcher(normalise_url, equality, whole)
ORCID = Matcher(normalise_orcid, equality, whole)
