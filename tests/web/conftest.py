"""These tests talk only to servers that they start on loopback."""

import pytest

from tests.web.servers import Site


@pytest.fixture(autouse=True)
def no_configured_service(monkeypatch):
    for variable in ("SEARXNG_URL", "BRAVE_API_KEY", "SERPAPI_API_KEY", "GRAPHWEPS_CONTACT"):
        monkeypatch.delenv(variable, raising=False)


@pytest.fixture
def serve():
    """Start a site with these routes. It stops when the test ends."""
    sites = []

    def start(routes, **options):
        sites.append(Site(routes, **options))
        return sites[-1]

    yield start
    for site in sites:
        site.stop()
