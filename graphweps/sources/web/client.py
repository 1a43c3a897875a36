"""One HTTP request, bounded in time and size, to an address that was checked. Redirects are left to the caller."""

import asyncio
import gzip
import io
import logging
import math
import os
import socket
import ssl
import zlib
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import aclosing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from importlib.metadata import version
from typing import TypeVar
from urllib.parse import quote

import httpx
import stamina
from anyio.from_thread import start_blocking_portal

from graphweps.errors import SettingsError
from graphweps.sources.web.addresses import is_public
from graphweps.sources.web.failures import Cause, FetchError

PRODUCT = "graphweps"
"""The name by which a robots.txt addresses this program."""
CONTACT_VARIABLE = "GRAPHWEPS_CONTACT"

_UNASKED_CODINGS = ("br", "zstd", "compress")
_T = TypeVar("_T")

# Without a handler, each retry would be printed as a bare log line.
logging.getLogger("stamina").addHandler(logging.NullHandler())


@dataclass(frozen=True, kw_only=True)
class Policy:
    """The limits and manners of a fetch or a search. Times are in seconds."""

    allow_private: bool = False
    contact: str = ""
    """How a site's owner can reach the user. The default comes from `GRAPHWEPS_CONTACT`."""
    delay: float = 0.5
    """From the start of one request to the start of the next to the same host."""
    timeout: float = 30.0
    """For a whole request, from looking up the host to the last byte."""
    page_bytes: int = 20_000_000
    redirects: int = 10
    attempts: int = 3
    longest_wait: float = 60.0
    """A server that asks for a longer pause is left for a later run."""
    connections: int = 32

    def __post_init__(self) -> None:
        if not 0 <= self.delay < math.inf:
            raise SettingsError(f"delay is {self.delay!r}, which is not a number of seconds from 0 up")
        if not 0 < self.timeout < math.inf:
            raise SettingsError(f"timeout is {self.timeout!r}, which is not a number of seconds above 0")

    def user_agent(self) -> str:
        """The program's name and version, and the user's contact if there is one."""
        contact = " ".join((self.contact or os.environ.get(CONTACT_VARIABLE, "")).split())
        comment = f"web people search; {quote(contact, safe=' @:/+?=&%,;')}" if contact else "web people search"
        return f"{PRODUCT}/{version('graphweps')} ({comment})"


@dataclass(frozen=True)
class Response:
    """A server's answer, with its body unpacked."""

    url: httpx.URL
    status: int
    headers: httpx.Headers
    body: bytes
    address: str
    """The IP address that answered."""
    time: datetime

    @property
    def retry_after(self) -> float:
        """The seconds that `Retry-After` asks to wait, whether it gives a number or a date. Without it, 0."""
        value = str(self.headers.get("Retry-After", ""))
        with suppress(ValueError):
            return max(0.0, float(value))
        with suppress(ValueError, OverflowError):
            date = parsedate_to_datetime(value)
            return max(0.0, (date.replace(tzinfo=date.tzinfo or UTC) - self.time).total_seconds())
        return 0.0


class Client:
    """Sends GET requests. It keeps no cookies, uses no proxy and logs no URL, since a URL may hold a key."""

    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        # The pool knows a connection by its IP address. Reused for another host, it would skip that host's certificate.
        limits = httpx.Limits(max_keepalive_connections=0)
        tls = _tls_context(os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR"))
        self._transport = httpx.AsyncHTTPTransport(verify=tls, limits=limits)
        self._headers = {
            "User-Agent": policy.user_agent(),
            "Accept": "text/html, application/xhtml+xml, */*;q=0.8",
            "Accept-Encoding": "gzip",
            "Connection": "close",
        }

    async def get(
        self,
        url: httpx.URL,
        *,
        trusted: bool = False,
        headers: Mapping[str, str] | None = None,
        wants_body: Callable[[httpx.Response], bool] = lambda _: True,
    ) -> Response:
        """The answer to one request, whatever its status. A `trusted` address is the user's own and may be private."""
        try:
            async with asyncio.timeout(self._policy.timeout):
                addresses = await self._resolve(url, trusted)
                address, answer = await self._send(url, addresses, {**self._headers, **(headers or {})})
                async with aclosing(answer):
                    body = await self._read(answer) if wants_body(answer) else b""
        except TimeoutError:
            raise FetchError(Cause.TIMEOUT, f"after {self._policy.timeout:g} s") from None
        except (httpx.TransportError, OSError) as error:
            raise _connection_failure(error) from None
        return Response(url, answer.status_code, answer.headers, body, address, datetime.now(UTC))

    async def _resolve(self, url: httpx.URL, trusted: bool) -> list[str]:
        try:
            found = await asyncio.get_running_loop().getaddrinfo(url.raw_host, None, type=socket.SOCK_STREAM)
        except socket.gaierror:
            raise FetchError(Cause.UNKNOWN_HOST, url.host) from None
        addresses = list(dict.fromkeys(str(address[0]) for *_, address in found))
        if not (trusted or self._policy.allow_private or all(map(is_public, addresses))):
            raise FetchError(Cause.PRIVATE, url.host)
        return addresses

    async def _send(self, url: httpx.URL, addresses: list[str], headers: dict[str, str]) -> tuple[str, httpx.Response]:
        """Connect to the very addresses that were checked: a second lookup of the name could give others."""

        async def send_to(address: str, patience: float | None) -> tuple[str, httpx.Response]:
            request = httpx.Request(
                "GET",
                url.copy_with(host=address),
                headers={"Host": url.netloc.decode("ascii"), **headers},
                extensions={"sni_hostname": url.raw_host.decode("ascii"), "timeout": {"connect": patience}},
            )
            return address, await self._transport.handle_async_request(request)

        for address in addresses[:-1]:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return await send_to(address, self._policy.timeout / (len(addresses) + 1))
        return await send_to(addresses[-1], None)

    async def _read(self, answer: httpx.Response) -> bytes:
        """The body. httpx would unpack each chunk whole, and a small one can grow to gigabytes."""
        limit, packed = self._policy.page_bytes, bytearray()
        async for chunk in answer.aiter_raw():
            packed += chunk
            _check_size(packed, limit)
        body = bytes(packed)
        for coding in reversed(answer.headers.get_list("Content-Encoding", split_commas=True)):
            body = _unpack(body, coding.lower(), limit + 1)
            _check_size(body, limit)
        return body


def attempts(policy: Policy, on: Callable[[BaseException], bool | float]) -> AsyncIterator[stamina.Attempt]:
    """The attempts at one request, with growing pauses between them, or the seconds that `on` returns."""
    return stamina.retry_context(
        on, attempts=policy.attempts, timeout=None, wait_initial=2 * policy.delay, wait_jitter=policy.delay
    )


def run_blocking(work: Callable[[], Awaitable[_T]]) -> _T:
    """The result of a coroutine function. It runs in a thread, since the caller's may have a loop, as in a notebook.

    Ctrl-C cancels it, and waits until it has stopped.
    """
    with start_blocking_portal() as portal:
        return portal.call(work)


@cache
def _tls_context(*_authorities: str | None) -> ssl.SSLContext:
    """Loading the authorities is slow, so it is done once for each setting of the variables that name them."""
    return httpx.create_ssl_context()


def _check_size(body: bytes | bytearray, limit: int) -> None:
    if len(body) > limit:
        raise FetchError(Cause.TOO_LARGE, f"more than {limit:,} bytes")


def _unpack(body: bytes, coding: str, most: int) -> bytes:
    """At most `most` bytes of a packed body. Like a browser, this passes over a coding such as `utf-8`."""
    if coding in _UNASKED_CODINGS:
        raise FetchError(Cause.SERVER, f"packed with {coding}, which was not asked for")
    try:
        if coding in ("gzip", "x-gzip"):
            return gzip.GzipFile(fileobj=io.BytesIO(body)).read(most)
        return zlib.decompressobj().decompress(body, most) if coding == "deflate" else body
    except (OSError, EOFError, zlib.error):
        raise FetchError(Cause.SERVER, f"damaged {coding} data") from None


def _connection_failure(error: BaseException) -> FetchError:
    """The failure, named after the error at the root of httpx's wrappers."""
    while not isinstance(error, ssl.SSLError) and (inner := error.__cause__ or error.__context__):
        error = inner
    if isinstance(error, ssl.SSLCertVerificationError):
        return FetchError(Cause.CERTIFICATE, error.verify_message)
    detail = "refused" if isinstance(error, ConnectionRefusedError) else str(error)[:200]
    return FetchError(Cause.CONNECTION, detail, transient=not isinstance(error, ssl.SSLError))
