"""Remake the README's picture of the demo's report. Needs Chromium on PATH."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

import graphweps
from benchmarks.common import arguments
from graphweps.pipeline import disambiguate
from graphweps.readers.pages import read_pages
from graphweps.report import report_html

_OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
_WIDTH = 1200


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    """The installed Chromium, headless."""
    if not (path := find_chromium()):
        raise SystemExit("Install Chromium, and put it on PATH.")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path, args=_OFFLINE) as browser:
        yield browser


def main() -> None:
    """Show the first row of cards, and the graph with a must-link chosen."""
    path = arguments(__doc__).parse_args().out / "report.png"
    result = disambiguate(read_pages(Path(graphweps.__file__).parent / "demo" / "pages"), "Nora Vellacott")
    with chromium() as browser:
        page = browser.new_page(viewport={"width": _WIDTH, "height": 2400})
        page.set_content(report_html(result).decode())
        page.locator(".card").evaluate_all("cards => cards.slice(3).forEach(card => card.hidden = true)")
        page.locator("#picture .must-link").first.dispatch_event("click")
        page.locator("#picture").evaluate("picture => picture.classList.remove('choosing')")
        bottom = page.locator(".explorer").evaluate("explorer => explorer.getBoundingClientRect().bottom")
        page.screenshot(path=path, clip={"x": 0, "y": 0, "width": _WIDTH, "height": bottom + 8})
    print(f"{path}: {path.stat().st_size // 1000} KB")


if __name__ == "__main__":
    main()
