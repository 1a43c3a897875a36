"""Listen on loopback."""

import logging
import secrets
import socket
from pathlib import Path

from waitress import create_server

from graphweps.errors import InputError
from graphweps.workbench.app import create_app
from graphweps.workbench.desk import Desk
from graphweps.workbench.guard import HOST

_LARGEST_REQUEST = 4_000_000


class Server:
    """The workbench of the case in `folder`, bound to a port but not yet answering. Port 0 takes any free one."""

    def __init__(self, folder: Path, port: int = 0, by: str = "") -> None:
        token = secrets.token_urlsafe(24)
        self._desk = Desk(folder, by)
        app = create_app(self._desk, token)
        try:
            listener = socket.create_server((HOST, port))
        except OSError as error:
            raise InputError(f"Cannot listen on port {port}: {error.strerror}. Choose another --port.") from None
        self.address = f"http://{HOST}:{listener.getsockname()[1]}/?token={token}"
        # Requests take turns anyway, so one thread is enough, and a queue is no cause to warn.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server = create_server(app, sockets=[listener], threads=1, max_request_body_size=_LARGEST_REQUEST)

    def run(self) -> None:
        """Answer requests until the user interrupts."""
        try:
            self._server.run()
        finally:
            self._server.close()
            self._desk.write_now()
