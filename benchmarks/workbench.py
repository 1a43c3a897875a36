"""How long the workbench takes from a click until the result is on screen, in Chromium.

The cases are made up, and with WEPS_DATA there is also one of real pages: three WePS-1 names as if they were one.
"""

import argparse
import os
import re
import tempfile
import time
import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import median

from playwright.sync_api import Page as Tab

import graphweps as gw
from benchmarks.browser import chromium, serving
from benchmarks.common import corpus_folder, markdown_table
from benchmarks.large import NAME, made_up_pages
from graphweps.workspace.case import Case

_REAL_NAMES = ("Paul Collins", "Andrew Powell", "Jane Hunter")
_PATIENCE_SECONDS = 30
# Resolves once the new view and its notice are in place and the next frame has been drawn.
_TIMED_CLICK = """(button, patience) => new Promise((done, fail) => {
    const start = performance.now();
    const drawn = () => requestAnimationFrame(() => setTimeout(() => done((performance.now() - start) / 1000)));
    new MutationObserver(drawn).observe(document.getElementById("notices"), {childList: true});
    setTimeout(() => fail(new Error(`No new view within ${patience} s.`)), 1000 * patience);
    button.click();
})"""


def timed_click(tab: Tab, selector: str) -> float:
    """The seconds from a click until its result is drawn. Fails unless the decision was saved."""
    seconds = tab.locator(selector).evaluate(_TIMED_CLICK, _PATIENCE_SECONDS)
    if "Saved" not in (notice := tab.locator("#notices").text_content()):
        raise SystemExit(f"{selector} was not saved: {notice}")
    return seconds


def real_pages(count: int) -> list[gw.Page]:
    pages = []
    for name in _REAL_NAMES:
        given, family = (re.compile(rf"\b{part}\b", re.IGNORECASE) for part in name.split())
        for page in gw.read_pages(corpus_folder("weps1-train"), name):
            texts = {key: getattr(page, key) for key in ("html", "text", "title", "snippet")}
            renamed = {key: family.sub("Quill", given.sub("Ada", text)) for key, text in texts.items()}
            pages.append(replace(page, id=str(len(pages)), name=NAME, **renamed))
    return pages[:count]


def actions(tab: Tab, rounds: int) -> Iterator[float]:
    """Move a page of the largest person to the next one, set another aside, and undo that, in the overview."""
    for _ in range(rounds):
        for verb in ("move", "exclude"):
            tab.locator(".card .row > input").first.check()
            tab.locator("#target").select_option(tab.locator(".card").nth(1).get_attribute("data-person"))
            yield timed_click(tab, f"#act [value={verb}]")
        yield timed_click(tab, "#undo")


def answers(tab: Tab, rounds: int) -> Iterator[float]:
    tab.locator(".menu [href^='/review']").click()
    tab.wait_for_selector("#answers")
    for _ in range(rounds):
        if tab.locator("#answer-no").count():
            yield timed_click(tab, "#answer-no")


def measure(title: str, pages: list[gw.Page], rounds: int) -> list[object]:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        start = time.perf_counter()
        (case := Case(Path(folder), NAME)).add(pages)
        run = time.perf_counter() - start
        with serving(Path(folder)) as address:
            tab = browser.new_page(viewport={"width": 1280, "height": 900})
            tab.set_default_timeout(1000 * _PATIENCE_SECONDS)
            start = time.perf_counter()
            tab.goto(address)
            opening = time.perf_counter() - start
            acted, answered = list(actions(tab, rounds)), list(answers(tab, rounds))
        seconds = (run, opening, median(acted), max(acted), median(answered or [float("nan")]))
        return [title, len(case.result.people), *(f"{one:.2f}" for one in seconds), f"{median(acted) / run:.2f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2, help="how often each kind of action is timed")
    parser.add_argument("--sizes", type=int, nargs="*", default=[200, 2000], help="the made-up cases' numbers of pages")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", gw.GraphwepsWarning)
    cases = {f"{size:,} made-up pages": made_up_pages(size, size // 10, 3) for size in arguments.sizes}
    if os.environ.get("WEPS_DATA"):
        cases = {"200 real pages": real_pages(200)} | cases
    columns = ("Case", "People", "Whole run, s", "Opening, s", "Action, s", "Slowest, s", "Answer, s", "Action / run")
    print(markdown_table(columns, [measure(title, pages, arguments.rounds) for title, pages in cases.items()]))


if __name__ == "__main__":
    main()
