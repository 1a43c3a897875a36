"""Which service to ask, from the options and the environment. Nothing here opens a connection."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

import httpx

from graphweps.errors import SettingsError
from graphweps.sources.search import brave, searxng, serpapi, wikipedia
from graphweps.sources.search.service import Service
from graphweps.sources.web.addresses import web_url
from graphweps.sources.web.failures import FetchError

_VARIABLES = {"searxng": "SEARXNG_URL", "brave": brave.KEY_VARIABLE, "serpapi": serpapi.KEY_VARIABLE}
"""What sets each service up, in the order of preference."""
_KEYED = {"brave": brave.ADDRESS, "serpapi": serpapi.ADDRESS}
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
_LANGUAGE = re.compile(r"[a-z]{2,8}(-[a-z0-9]{2,8})*", re.IGNORECASE)
_FALLBACK = (
    "Searching Wikipedia, which knows only notable people. "
    f"To search the web, set one of {', '.join(_VARIABLES.values())}."
)


@dataclass(frozen=True)
class Choice:
    """The service to ask."""

    service: Service
    key: str = field(default="", repr=False)
    notice: str = ""
    """What the user should know about a service that they did not choose."""


def choose_service(name: str | None, url: str | None, language: str | None, environment: Mapping[str, str]) -> Choice:
    """The service that is named, else the first that the environment sets up, else Wikipedia.

    `url` replaces the service's usual address. A key goes to another machine's only if the service is named too.
    """
    language = (language or "").replace("_", "-")
    if language and not _LANGUAGE.fullmatch(language):
        raise SettingsError(f"--language is {language!r}, which is not a language code such as de or pt-BR")
    configured = {service: environment.get(variable, "").strip() for service, variable in _VARIABLES.items()}
    usual = next(filter(configured.get, configured), "")
    chosen = name or (_service_at(_address(url), usual) if url else usual)
    match chosen:
        case "wikipedia" | "":
            wiki = wikipedia.Wikipedia(_address(url or wikipedia.address(language)))
            return Choice(wiki, notice="" if chosen else _FALLBACK)
        case "searxng":
            if not (url := url or configured[chosen]):
                raise SettingsError("SearXNG needs the address of an instance: set SEARXNG_URL or give --service-url")
            return Choice(searxng.Searxng(_address(url), language))
        case "brave" | "serpapi":
            key = _checked_key(configured[chosen], _VARIABLES[chosen])
            if chosen == "brave":
                return Choice(brave.Brave(_address(url or brave.ADDRESS), language, key), key)
            return Choice(serpapi.SerpApi(_address(url or serpapi.ADDRESS), language, key), key)
    raise SettingsError(f"--service is {name!r}, which is not one of wikipedia, {', '.join(_VARIABLES)}")


def _service_at(url: httpx.URL, usual: str) -> str:
    """The service at an address that came without a name: the `usual` one, unless the path shows another."""
    is_safe = usual not in _KEYED or url.host in (httpx.URL(_KEYED[usual]).host, *_THIS_MACHINE)
    if url.path.rstrip("/") == "/search" and not (usual == "serpapi" and is_safe):  # The two share this path.
        return "searxng"
    if usual and url.path.endswith("/api.php"):
        return "wikipedia"
    if not is_safe:
        raise SettingsError(f"Add --service to --service-url, so that {_VARIABLES[usual]} is not sent astray")
    return usual


def _address(url: str) -> httpx.URL:
    try:
        return web_url(url)
    except FetchError:  # The address may hold a password, so it is not repeated.
        raise SettingsError("The address of the service must be a URL that starts with http:// or https://") from None


def _checked_key(key: str, variable: str) -> str:
    if not key:
        raise SettingsError(f"This service needs a key: set {variable} in the environment")
    if not (key.isascii() and key.isprintable()):
        raise SettingsError(f"{variable} holds characters that no key has. Copy the key again.")
    return key
