"""Remake the pictures of the report and the workbench, from the demo. Needs Chromium on PATH."""

import tempfile
from pathlib import Path

from playwright.sync_api import Page

import graphweps as gw
from benchmarks.browser import chromium, serving
from benchmarks.common import arguments
from graphweps.workspace.case import Case

_WIDTH = 1200


def report(page: Page) -> str:
    """The first row of cards, and the graph with a merge chosen."""
    page.locator(".card").evaluate_all("cards => cards.slice(3).forEach(card => card.hidden = true)")
    page.locator("#doubtful, #why").evaluate_all("sections => sections.forEach(section => section.hidden = true)")
    page.locator("#picture .merge").first.dispatch_event("click")
    page.locator("#picture").evaluate("picture => picture.classList.remove('choosing')")
    return ".explorer"


def workbench(page: Page) -> str:
    """Two pages side by side."""
    page.locator('[data-id="home.html"] > input, [data-id="glacier.html"] > input').evaluate_all(
        "boxes => boxes.forEach(box => box.click())"
    )
    page.locator("#act").get_by_role("button", name="Compare").click()
    return ".sides"


def main() -> None:
    out = arguments(__doc__).parse_args().out
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        case = Case(Path(folder), "Nora Vellacott")
        case.add(gw.read_pages(Path(gw.__file__).parent / "demo" / "pages"))
        with serving(Path(folder)) as address:
            for arrange, start in ((report, (case.folder / "report.html").as_uri()), (workbench, address)):
                page, path = (
                    browser.new_page(viewport={"width": _WIDTH, "height": 2400}),
                    out / f"{arrange.__name__}.png",
                )
                page.goto(start)
                bottom = page.locator(arrange(page)).evaluate("last => last.getBoundingClientRect().bottom")
                page.screenshot(path=path, clip={"x": 0, "y": 0, "width": _WIDTH, "height": bottom + 8})
                print(f"{path}: {path.stat().st_size // 1000} KB")


if __name__ == "__main__":
    main()
