"""The host of a web address, and the site that it belongs to."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

_WWW = re.compile(r"^www\d?\.(?=.*\.)")


def host_of(url: str) -> str:
    """The host in lower case, without `www.`, a port or a user. Empty if the address has none, or cannot be read.

    >>> host_of("HTTPS://ada@www.Tarn.example:8080/~quill"), host_of("/staff/quill"), host_of("http://[")
    ('tarn.example', '', '')
    """
    try:
        # Browsers read a backslash as a slash.
        host = urlsplit(url.strip().replace("\\", "/")).hostname
    except ValueError:
        return ""
    return _WWW.sub("", (host or "").rstrip("."))


def site_of(url: str) -> str:
    """The domain that the site's owner registered, by the Public Suffix List. An IP address is its own site.

    >>> site_of("https://www.chem.ox.ac.uk/people"), site_of("https://quill.github.io/"), site_of("http://192.0.2.7/")
    ('ox.ac.uk', 'quill.github.io', '192.0.2.7')
    """
    return _registered_domain(host_of(url))


@lru_cache(maxsize=1 << 14)
def _registered_domain(host: str) -> str:
    if "." not in host or host.rpartition(".")[2].isdigit():
        return host
    domain: str | None = _suffixes().privatesuffix(host)
    return domain or host


@cache
def _suffixes() -> "PublicSuffixList":
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList()
