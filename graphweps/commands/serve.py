"""`serve`: the workbench, in the browser."""

import signal
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from graphweps.commands.console import say, tell


def serve(
    folder: Annotated[Path, Argument(metavar="DIR", help="The --out folder of a run.")],
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="The port.", show_default="any free one")] = 0,
    by: Annotated[str, Option(metavar="WHO", help="Who makes the decisions.")] = "",
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Open a case in the browser, to read its pages and correct its people.

    Example: `graphweps serve out`
    """
    from graphweps.workbench.server import Server

    server = Server(folder, port, by)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Stop as on Ctrl+C, with the outputs written.
    say(server.address)
    tell("The workbench runs at this address, on this computer only. Decisions are saved at once. Ctrl+C stops it.")
    if not no_browser:  # A browser in the terminal would block until it is closed.
        threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
    server.run()
