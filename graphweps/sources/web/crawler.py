"""Fetching a page politely: robots.txt, one request at a time to each host, pauses, retries and redirects."""

import asyncio
import math
import re
import time
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from http import HTTPStatus

import httpx
from protego import Protego

from graphweps.sources.saved_page import MEDIA_TYPES
from graphweps.sources.web.addresses import Origin, origin, web_url
from graphweps.sources.web.client import PRODUCT, Client, Policy, Response, attempts
from graphweps.sources.web.failures import Cause, FetchError

_PAGE_TYPES = {*MEDIA_TYPES.values(), "application/octet-stream", "binary/octet-stream", ""}
_ROBOTS_BYTES = 512_000
"""As much of a robots.txt as RFC 9309 asks a crawler to read."""
_LOGIN_PATH = re.compile(r"/(?:log[-_]?[io]n|sign[-_]?in|authwall|captcha)(?:\.\w+)?(?:/|$)", re.IGNORECASE)
_TRANSIENT_STATUSES = (429, 500, 502, 503, 504)


def host_of(url: httpx.URL) -> tuple[str, int | None]:
    """What is asked only once at a time. On their usual ports, http and https are one host."""
    return url.host.rstrip("."), url.port


@dataclass
class _Host:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    ready: float = -math.inf
    """When the next request may start, on the monotonic clock."""
    crawl_delay: float = 0.0


class Crawler:
    """Fetches pages for any number of tasks at once. The `trusted` origins are the user's own and may be private."""

    def __init__(self, policy: Policy, trusted: Collection[Origin] = ()) -> None:
        self._policy, self._trusted = policy, trusted
        self._client = Client(policy)
        self._slots = asyncio.Semaphore(policy.connections)
        self._hosts: defaultdict[tuple[str, int | None], _Host] = defaultdict(_Host)
        self._robots: dict[Origin, asyncio.Task[Protego | FetchError]] = {}

    async def page(self, url: httpx.URL) -> list[Response]:
        """The redirects that led to a page, and then the page. Raises `FetchError`."""
        responses = await self._follow(url, is_page=True)
        last = responses[-1]
        if not httpx.codes.is_success(last.status):
            raise _status_failure(last)
        if (media_type := _media_type(last.headers)) not in _PAGE_TYPES:
            raise FetchError(Cause.NOT_A_PAGE, media_type)
        if not last.body:
            raise FetchError(Cause.NOT_A_PAGE, "it is empty")
        return responses

    async def _follow(self, url: httpx.URL, *, is_page: bool) -> list[Response]:
        responses: list[Response] = []
        while len(responses) <= self._policy.redirects:
            url = url.copy_with(userinfo=b"")
            if is_page:
                await self._check_robots(url)
            responses.append(response := await self._request(url, is_page))
            if not (httpx.codes.is_redirect(response.status) and "Location" in response.headers):
                return responses
            url = web_url(response.headers["Location"], url)
            if is_page and _LOGIN_PATH.search(url.path):
                raise FetchError(Cause.DENIED, f"redirected to {url.path[:80]}")
        raise FetchError(Cause.REDIRECTS, f"more than {self._policy.redirects}")

    async def _check_robots(self, url: httpx.URL) -> None:
        if origin(url) not in self._robots:
            self._robots[origin(url)] = asyncio.create_task(self._read_robots(url))
        rules = await self._robots[origin(url)]
        if isinstance(rules, FetchError):
            raise rules.with_traceback(None)
        if not rules.can_fetch(str(url), PRODUCT):
            raise FetchError(Cause.ROBOTS)

    async def _read_robots(self, url: httpx.URL) -> Protego | FetchError:
        """As in RFC 9309, a missing robots.txt allows everything, and one that cannot be reached allows nothing."""
        try:
            response = (await self._follow(url.copy_with(raw_path=b"/robots.txt"), is_page=False))[-1]
        except FetchError as error:
            if error.cause is Cause.SERVER:
                return FetchError(Cause.ROBOTS, f"it cannot be read: {error}")
            return Protego.parse("") if error.cause is Cause.REDIRECTS else error
        rules = Protego.parse(response.body[:_ROBOTS_BYTES].decode("utf-8-sig", errors="replace"))
        host = self._hosts[host_of(url)]
        host.crawl_delay = rules.crawl_delay(PRODUCT) or 0.0
        if host.crawl_delay <= self._policy.longest_wait:  # Else no run would ever get a page.
            host.ready = max(host.ready, time.monotonic() + host.crawl_delay)
        return rules

    async def _request(self, url: httpx.URL, is_page: bool) -> Response:
        async for attempt in attempts(self._policy, lambda error: isinstance(error, FetchError) and error.transient):
            with attempt:
                response = await self._in_turn(url, is_page)
                if response.status == HTTPStatus.TOO_MANY_REQUESTS or httpx.codes.is_server_error(response.status):
                    raise _status_failure(response)
        return response

    async def _in_turn(self, url: httpx.URL, is_page: bool) -> Response:
        """One request, when the host is free and its pause is over."""

        def wants_body(answer: httpx.Response) -> bool:
            return answer.is_success and (not is_page or _media_type(answer.headers) in _PAGE_TYPES)

        host = self._hosts[host_of(url)]
        async with host.turn:
            if (wait := host.ready - time.monotonic()) > max(self._policy.longest_wait, self._policy.delay):
                raise FetchError(Cause.RATE_LIMIT, f"the site asks for a pause of {wait:,.0f} s")
            await asyncio.sleep(wait)
            async with self._slots:
                host.ready = time.monotonic() + max(self._policy.delay, host.crawl_delay)
                response = await self._client.get(url, trusted=origin(url) in self._trusted, wants_body=wants_body)
            if not httpx.codes.is_success(response.status):
                host.ready = max(host.ready, time.monotonic() + response.retry_after)
            return response


def _media_type(headers: httpx.Headers) -> str:
    """Of a header that was sent twice, the first counts."""
    return re.split("[;,]", headers.get("Content-Type", ""))[0].strip().lower()


def _status_failure(response: Response) -> FetchError:
    detail = f"status {response.status}"
    if response.status in (401, 402, 403, 407, 451, 999) or response.headers.get("cf-mitigated") == "challenge":
        return FetchError(Cause.DENIED, detail)
    if response.status in (404, 410):
        return FetchError(Cause.NOT_FOUND, detail)
    cause = Cause.RATE_LIMIT if response.status == HTTPStatus.TOO_MANY_REQUESTS else Cause.SERVER
    return FetchError(cause, detail, transient=response.status in _TRANSIENT_STATUSES)
