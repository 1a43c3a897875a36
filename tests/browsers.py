"""Real browsers for the tests of the report and the workbench. Outside CI, a test skips the one that is missing."""

import os
import shutil
import socket
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe

from benchmarks.browser import find_chromium

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
needs_chromium = pytest.mark.skipif(not find_chromium() and not os.environ.get("CI"), reason="Chromium is not on PATH")
needs_firefox = pytest.mark.skipif(not FIREFOX and not os.environ.get("CI"), reason="Firefox is not on PATH")
PHONE = {"width": 360, "height": 700}
_NO_BACKGROUND_NETWORKING = {
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "dom.push.connection.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
}


@contextmanager
def firefox(folder):
    """Headless Firefox with a new profile in `folder`, driven by Marionette. Skips the test without that driver."""
    driver = pytest.importorskip("marionette_driver.marionette", exc_type=ImportError)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = {"headless": True, "prefs": _NO_BACKGROUND_NETWORKING, "gecko_log": str(folder / "gecko.log")}
    browser = driver.Marionette(port=port, bin=FIREFOX, app="fxdesktop", workspace=str(folder), **options)
    try:
        browser.start_session()
        browser.timeout.implicit = 20
        yield browser
    finally:
        browser.cleanup()


def accessibility_faults(page):
    """What axe-core finds against WCAG 2.1 AA and its own best practices, with a page of each section unfolded."""
    for section in page.locator("section:has(details.page)").all():
        section.locator("details.page").first.evaluate("details => details.open = true")
    found = Axe().run(page).response["violations"]
    return [(fault["id"], node["html"][:200], node["failureSummary"]) for fault in found for node in fault["nodes"][:2]]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
