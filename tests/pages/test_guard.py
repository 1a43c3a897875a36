import subprocess
import sys

import pytest

from graphweps.pages.html import parse_page
from graphweps.pages.page import Page
from graphweps.settings import Limits

# Each is an expression for a small page that costs an unguarded parser gigabytes or minutes, and what must come of it.
EXPLODING = {
    "''.join(f'<p><font color={n}>x' for n in range(3000))": "3000 lines",
    "''.join(f'<p><B id=\"{n}\">x' for n in range(8500))": "8500 lines",
    "'<p><a href=\"' + 'x' * 300_000 + '\">' + '<p>x' * 9000": "9000 lines",
    "'<ul>' * 9000 + '<li>x' * 60_000": "60000 lines",
    "'<ul><li>x' * 20_000": "limits.nesting_depth",
    "'<div>' * 100_000 + 'x' + '</div>' * 100_000": "limits.nesting_depth",
    "'<select>' + '<option>x' * 30_000 + '</select>x'": "1 lines",
    "'<p ' + ' '.join(f'a{n}' for n in range(100_000)) + '>x'": "different names",
    "''.join(f'<t{n}></t{n}>' for n in range(50_000))": "different names",
    "''.join(f'<body a{n}>' for n in range(9000)) + 'x'": "1 lines",
    "'<a href=\"https://example.org\">x</a><br>' * 20_109": "20109 lines",
    "'<div class=\"nav vcard fn\" itemscope itemtype=Person itemprop=name>x' * 600": "600 lines",
    "'<div class=nav>' * 9000 + '<br>' * 20_000 + '<h1>x'": "1 lines",
    "('<div class=vcard>' + '<div class=note>' * 40) * 200 + 'word ' * 1_000_000": "1 lines",
    "'<a href=\"https://example.org\"><object>' * 4500 + '<br>' * 200_000": "0 lines",
    "'a' + chr(0x301) * 200_000 + chr(0x316) * 200_000": "1 lines",
    "circular_json_ld()": "0 lines",
    "'x' + '<span>' * 9900 + '</x>' * 100_000": "1 lines",
    "'<span>' * 9900 + '<hr>x' * 50_000": "50000 lines",
    "'<p>x' * 2_000_000": "tags",
    "'<a <b <!-- <script ' * 50_000": "0 lines",
}
SCRIPT = """
import json, resource, sys
from graphweps.pages.html import parse_page
from graphweps.pages.page import Page
def circular_json_ld():
    keys = ("name", "legalName", "value", "address", "addressLocality", "addressRegion", "addressCountry", "url")
    thing = {"@id": "a", **dict.fromkeys(keys, {"@id": "a"})}
    person = {"@type": "Person", **{f"k{n}": [{"@id": "a"}] * 100 for n in range(1000)}}
    return f'<script type="application/ld+json">{json.dumps([thing, person])}</script>'
resource.setrlimit(resource.RLIMIT_AS, (500_000_000, 500_000_000))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
for expression in sys.argv[1:]:
    document = parse_page(Page("1", html=eval(expression)))
    print(document.problem or f"{len(document.text.splitlines())} lines", flush=True)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs limits on address space")
def test_exploding_pages_are_read_or_refused_under_a_cap_on_memory_and_time():
    run = subprocess.run([sys.executable, "-c", SCRIPT, *EXPLODING], capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
    for (expression, expected), outcome in zip(EXPLODING.items(), run.stdout.splitlines(), strict=True):
        assert expected in outcome, expression


def test_the_limits_can_be_changed():
    page = Page("1", html="<div>" * 30 + "x")
    assert "more than 29 deep (limits.nesting_depth)" in parse_page(page, Limits(nesting_depth=29)).problem
    assert parse_page(page, Limits(nesting_depth=30)).text == "x"
    assert "limits.page_bytes" in parse_page(page, Limits(page_bytes=150)).problem


def test_end_tags_that_may_be_left_out_are_not_depth():
    html = "<table>" + "<tr><td><span><font>x" * 100 + "</table><ul>" + "<li><span>y" * 100
    assert parse_page(Page("1", html=html), Limits(nesting_depth=10)).text.split() == ["x"] * 100 + ["y"] * 100


def test_a_large_page_reads_like_a_small_one():
    block = '<p class="vcard"><b class="fn">Ada Quill</b><ol><li><font size=2>dy<i>es</i></font></ol>'
    block += "<select><option>no</select>"
    small, large = (parse_page(Page("1", html=block * copies)) for copies in (1, 1000))
    assert large.text == "\n".join([small.text] * 1000) == "\n".join(["Ada Quill\ndyes"] * 1000)
    assert large.cards[0] == small.cards[0] == {"name": ("Ada Quill",)}
