"""Who may use the workbench: the holder of its token, from its own pages, at a loopback address."""

import secrets

from flask import Flask, Response, abort, request

HOST = "127.0.0.1"
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",  # The rest of the policy is in each page.
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def guard(app: Flask, token: str) -> None:
    """Refuse every request that is not the user's own.

    The token travels in each address and never in a cookie, which browsers would send to every other local port.
    """

    @app.before_request
    def check() -> None:
        host = request.headers.get("Host", "")
        if not is_own_host(host, request.environ["SERVER_PORT"]):
            abort(403, "The workbench answers only at the address that graphweps serve printed.")
        if not secrets.compare_digest(request.args.get("token", "").encode(), token.encode()):
            abort(403, "Open the whole address that graphweps serve printed, with its token.")
        own = f"http://{host}"
        foreign = request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin"
        if request.method == "POST" and (foreign or request.headers.get("Origin", own) != own):
            abort(403, "Another site may not change the case.")

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response


def is_own_host(host: str, port: str) -> bool:
    """Whether a Host header names this server. Any other name may belong to a site that points it at loopback.

    >>> is_own_host("localhost:8000", "8000"), is_own_host("localhost.example:8000", "8000")
    (True, False)
    """
    name, _, given_port = host.lower().partition(":")
    return name in (HOST, "localhost") and (given_port or "80") == port
