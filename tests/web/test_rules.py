"""The address rule and the choice of service, as pure functions. No test here opens a connection."""

import pytest

from graphweps.errors import SettingsError
from graphweps.sources.search.choice import choose_service
from graphweps.sources.web.addresses import is_public, web_url
from graphweps.sources.web.client import Policy
from graphweps.sources.web.failures import FetchError

NOT_PUBLIC = """127.0.0.1 127.8.8.8 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 192.0.0.192
    255.255.255.255 ::1 :: fe80::1%eth0 fc00::1 fec0::1 ff02::1 ::ffff:127.0.0.1 ::127.0.0.1 64:ff9b::10.0.0.1
    64:ff9b:1::1 2002:7f00:1::"""


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_addresses_inside_a_network_are_not_public(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", ["93.184.216.34", "172.32.0.1", "2606:2800:220:1::1", "64:ff9b::93.184.216.34"])
def test_public_addresses(address):
    assert is_public(address)


@pytest.mark.parametrize(
    "address",
    ["file:///a.html", "ftp://a.example/", "javascript:a()", "a.html", "http://", "http://a:99999/", "http://[x/", ""],
)
def test_only_http_and_https_are_addresses(address):
    with pytest.raises(FetchError, match="not an http or https address"):
        web_url(address)


@pytest.mark.parametrize(
    ("name", "url", "environment", "endpoint"),
    [
        (None, None, {"SEARXNG_URL": "http://s.example/x/", "BRAVE_API_KEY": "k"}, "http://s.example/x/search"),
        (
            None,
            None,
            {"BRAVE_API_KEY": "k\n", "SERPAPI_API_KEY": "k"},
            "https://api.search.brave.com/res/v1/web/search",
        ),
        (None, None, {"BRAVE_API_KEY": " ", "SERPAPI_API_KEY": "k"}, "https://serpapi.com/search"),
        ("wikipedia", None, {"BRAVE_API_KEY": "k"}, "https://de.wikipedia.org/w/api.php"),
        ("wikipedia", "http://w.example/api.php", {}, "http://w.example/api.php"),
        (None, "http://s.example/search", {"BRAVE_API_KEY": "k"}, "http://s.example/search"),
    ],
)
def test_the_configured_service_is_chosen(name, url, environment, endpoint):
    choice = choose_service(name, url, "de", environment)
    assert (str(choice.service.endpoint), choice.notice) == (endpoint, "")


@pytest.mark.parametrize(
    ("url", "variable", "title"),
    [
        ("http://127.0.0.1:8000", "BRAVE_API_KEY", "Brave Search"),
        ("https://serpapi.com/search", "SERPAPI_API_KEY", "SerpApi"),
        ("http://s.example/search", "SERPAPI_API_KEY", "SearXNG"),
        ("http://w.example/w/api.php", "SEARXNG_URL", "Wikipedia"),
        ("http://w.example/w/api.php", "BRAVE_API_KEY", "Wikipedia"),
    ],
)
def test_an_address_alone_is_the_configured_services_unless_its_path_shows_another(url, variable, title):
    assert choose_service(None, url, None, {variable: "k"}).service.title == title


def test_with_no_service_wikipedia_is_used_and_one_line_says_so():
    choice = choose_service(None, None, None, {})
    assert choice.service.endpoint.host == "en.wikipedia.org"
    assert "notable" in choice.notice and "SEARXNG_URL" in choice.notice and "\n" not in choice.notice


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("brave", None, None, {}), "set BRAVE_API_KEY"),
        (("brave", None, None, {"BRAVE_API_KEY": "se\ncret"}), "characters that no key has"),
        (("searxng", None, None, {}), "SEARXNG_URL"),
        (("searxng", "s.example", None, {}), "starts with http"),
        (("bing", None, None, {}), "not one of wikipedia, searxng"),
        ((None, None, "a.example/", {}), "not a language code"),
        ((None, "http://s.example", None, {"SERPAPI_API_KEY": "k"}), "not sent astray"),
    ],
)
def test_a_service_that_is_not_set_up_is_refused(arguments, message):
    with pytest.raises(SettingsError, match=message):
        choose_service(*arguments)


def test_a_contact_stays_inside_its_header():
    assert Policy(contact="zoë@a.example\r\nX: (1)").user_agent().endswith("; zo%C3%AB@a.example X: %281%29)")
