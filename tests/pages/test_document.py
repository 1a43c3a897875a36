import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphweps.pages.html import parse_page
from graphweps.pages.page import Link, Page

BIO = "Ada Quill is a chemist at the University of Marlow. She studies dyes."


def parse(html, **fields):
    return parse_page(Page("1", html=html, **fields))


def test_text_has_a_line_for_each_block_and_no_indentation():
    document = parse(
        "<style>p{}</style><script>x()</script><h1>Ada <b>Qu</b>ill</h1><ul><li>dyes<ul><li>in&shy;digo</ul></ul>"
        "<table><tr><td>Born<td>1975<tr><td>Lives<td>Marlow</table>a<br>b&nbsp;&amp; c<!-- no --><img alt=photo>"
    )
    assert document.text.split("\n") == ["Ada Quill", "dyes", "indigo", "Born 1975", "Lives Marlow", "a", "b & c"]


@pytest.mark.parametrize("field", ["text", "html"])
def test_plain_text_keeps_its_lines(field):
    document = parse_page(Page("1", **{field: "  Ada Quill <ada@example.org>\r\n\r\n1 < 2"}))
    assert document.text == document.content == "Ada Quill <ada@example.org>\n1 < 2"


def test_text_serves_where_the_html_shows_none():
    assert parse("<div id=app></div>", text=BIO).content == BIO


def test_title_and_snippet_lose_entities_and_highlighting():
    document = parse_page(
        Page("1", title="<b>Ada Quill</b> &#8211; R&D", snippet="Quill &amp; Co.<br>\nMarlow&nbsp;...")
    )
    assert (document.title, document.snippet) == ("Ada Quill – R&D", "Quill & Co. Marlow ...")


def test_a_frameset_gives_its_title_and_description():
    document = parse(
        '<title> Ada\nQuill</title><META NAME="Description" content="Chemist"><frameset><frame></frameset>'
    )
    assert (document.title, document.description, document.text) == ("Ada Quill", "Chemist", "")


@pytest.mark.parametrize(
    "markup",
    [
        '<link rel="Canonical" href=" https://example.org/ada">',
        '<link rel="canonical" href="/ada"><meta property="og:url" content="https://example.org/ada">',
        "<!-- saved from url=(0023)https://example.org/ada -->",
    ],
)
def test_the_url_comes_from_the_page_only_where_nothing_else_gives_it(markup):
    assert parse(markup).url == "https://example.org/ada"
    assert parse(markup, url="https://example.com").url == "https://example.com"


def test_links_are_the_absolute_ones():
    document = parse(
        '<a href="/x">x</a><a href="https://example.org">My <i>lab</i></a><a href="MAILTO:a@example.org"></a>'
    )
    assert document.links == (Link("https://example.org", "My lab"), Link("MAILTO:a@example.org", ""))


@pytest.mark.parametrize(
    "furniture",
    [
        '<nav><a href="/">Home</a> <a href="/about">About</a></nav>',
        '<ul class="topNav"><li><a href="/">Home</a><li><a href="/about">About</a></ul>',
        '<div role="navigation">You are here</div>',
        "<footer>© Marlow University. All rights reserved.</footer>",
        '<div id="site-footer">© Marlow University</div>',
        '<div id="onetrust-banner-sdk"><p>We use cookies to improve this site.</p><button>OK</button></div>',
        '<div role="dialog">We value your privacy.</div>',
        '<section class="authwall"><h1>Sign in to see the full profile</h1></section>',
        '<form>Forgot your password? <input type="password"></form>',
        '<div class="share-buttons">Share: <a href="#">Mastodon</a> <a href="#">Email</a></div>',
    ],
)
def test_boilerplate_is_in_the_text_but_not_in_the_content(furniture):
    document = parse(f"{furniture}<p>{BIO}</p>{furniture}")
    assert document.content == BIO
    assert document.text == parse(f"{furniture}").text + f"\n{BIO}\n" + parse(furniture).text != BIO


@pytest.mark.parametrize(
    "wrapper",
    [
        '<body class="nav-open cookies-not-set">',
        '<div class="has-cookie-banner">',
        '<div class="page with-nav">',
        '<div id="above-footer">',
        '<div class="paywall">',
        '<div class="navy shareholder">',
        '<div class="social-share">',
        "<form>",
        "<nav><h1></h1>",
        "<footer><main>",
        "<article><footer>",
    ],
)
def test_an_unlucky_wrapper_keeps_the_main_text(wrapper):
    banner = '<div class="cookie-notice">This site uses cookies.</div>'
    assert parse(f"{wrapper}{banner}<p>{BIO}</p>").content == BIO


def test_a_page_that_is_only_a_wall_has_no_content():
    document = parse('<div class="login-wall">Log in to continue</div>')
    assert (document.text, document.content) == ("Log in to continue", "")


def test_a_problem_is_passed_on():
    document = parse_page(Page("1", title="Ada", problem="damaged"))
    assert (document.title, document.problem) == ("Ada", "damaged")


PIECES = [
    *("<nav>", "</nav>", "<footer>", "<form>", "<table>", "<td>", "<a href=http://x>", "</a>", "<p>", "<b>", "</div>"),
    *("<select>", "<svg>", "<frameset>", "<template>", "<title>", "<!--", "<div class=vcard>", "<i class=fn>"),
    *("<p class role>", "<meta content>", "<link rel=canonical>", "<head class=nav>", "<b itemprop=name>"),
    *("<div itemscope itemtype=Person>", "<b itemprop>", "<html class=vcard itemtype=Person>", "</script>"),
    *("<script type=application/ld+json>", '{"@type":"Person"}', "\x020\x02", "\x029\x02", "\x03", "\ud800", "\0"),
    *("&#xD800;", "&#0;", "Ada"),
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=30))
def test_any_markup_gives_a_document_of_tidy_lines(pieces):
    markup = "".join(pieces)
    document = parse(markup, title=markup)
    assert not document.problem
    for text in filter(None, (document.text, document.content, document.title)):
        assert all(line == line.strip() != "" for line in text.encode().decode().split("\n"))


def test_accents_are_joined_to_their_letters():
    document = parse_page(Page("1", title="Zoe\u0308", html="<p>cafe\u0301"))
    assert (document.title, document.text) == ("Zo\xeb", "caf\xe9")


@pytest.mark.parametrize(
    "html",
    [
        "Menu<x-a><template shadowrootmode=open><p>Ada<template>no</template></p></template></x-a>",
        'Menu<x-a><template shadowmode="open"><p>Ada</p></template></x-a>',
        "<p>Menu<iframe srcdoc=\"<title>no</title><iframe srcdoc='&amp;lt;p>Ada'></iframe>\"></iframe>",
        '<?xml version="1.0"?><html><head><title/><script src="a.js"/></head><body><p>Menu</p>Ada</body></html>',
    ],
)
def test_text_that_a_browser_shows_is_read(html):
    assert parse_page(Page("1", html=html)).text == "Menu\nAda"
