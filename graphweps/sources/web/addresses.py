"""Which addresses may be fetched. Nothing here opens a connection."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx

from graphweps.sources.web.failures import Cause, FetchError

Origin = tuple[str, str, int | None]

_LAST_PORT = 65_535
_NAT64 = ip_network("64:ff9b::/96")
_PROTOCOL_ASSIGNMENTS = ip_network("192.0.0.0/24")  # Older versions of Python take most of this range for public.


def web_url(address: str, base: httpx.URL | None = None) -> httpx.URL:
    """The address as an absolute http or https URL, without its fragment. Raises `FetchError` for any other.

    >>> str(web_url("../b c#top", web_url("HTTP://Example.org:80/a/")))
    'http://example.org/b%20c'
    """
    try:
        url = base.join(address.strip()) if base else httpx.URL(address.strip())
        has_host = url.host and "%" not in url.host  # httpx escapes what no host name may hold.
        if url.scheme in ("http", "https") and has_host and 0 <= (url.port or 0) <= _LAST_PORT:
            return url.copy_with(fragment=None, raw_path=url.raw_path)
    except (httpx.InvalidURL, ValueError) as error:
        raise FetchError(Cause.BAD_ADDRESS, str(error)) from error
    raise FetchError(Cause.BAD_ADDRESS)


def origin(url: httpx.URL) -> Origin:
    """The scheme, host and port of a URL."""
    return url.scheme, url.host, url.port


def is_public(address: str) -> bool:
    """Whether an IP address belongs to a host on the public internet.

    An IPv6 address that wraps an IPv4 address is judged by that one.

    >>> is_public("127.0.0.1"), is_public("::ffff:10.0.0.1")
    (False, False)
    """
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        if ip.is_site_local:
            return False
        ip = IPv4Address(ip.packed[-4:]) if ip in _NAT64 else ip.ipv4_mapped or ip.sixtofour or ip
    return ip.is_global and not (ip.is_multicast or ip.is_reserved or ip in _PROTOCOL_ASSIGNMENTS)
