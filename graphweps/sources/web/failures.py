"""Why a page could not be fetched."""

from enum import StrEnum

from graphweps.errors import GraphwepsError


class Cause(StrEnum):
    """The kinds of failure that a fetch counts."""

    BAD_ADDRESS = "not an http or https address"
    PRIVATE = "private address"
    UNKNOWN_HOST = "unknown host"
    CONNECTION = "connection failed"
    CERTIFICATE = "certificate not trusted"
    ROBOTS = "not allowed by robots.txt"
    DENIED = "login or bot check"
    NOT_FOUND = "not found"
    RATE_LIMIT = "rate limited"
    SERVER = "server error"
    REDIRECTS = "too many redirects"
    TIMEOUT = "timed out"
    TOO_LARGE = "too large"
    NOT_A_PAGE = "not a page"


class FetchError(GraphwepsError):
    """A request failed. `transient` says whether another attempt may succeed."""

    def __init__(self, cause: Cause, detail: str = "", *, transient: bool = False) -> None:
        super().__init__(f"{cause} ({detail})" if detail else str(cause))
        self.cause, self.transient = cause, transient
