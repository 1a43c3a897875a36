"""The installed Chromium and a running workbench, for the benchmarks and the tests."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

_OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    """The installed Chromium, headless."""
    if not (path := find_chromium()):
        raise SystemExit("Install Chromium, and put it on PATH.")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path, args=_OFFLINE) as browser:
        yield browser


@contextmanager
def serving(folder: Path) -> Iterator[str]:
    """The address of `graphweps serve` on a folder, in a process of its own."""
    command = [sys.executable, "-m", "graphweps", "serve", str(folder), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()
