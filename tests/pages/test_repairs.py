"""Made-up markup that only a browser would show rightly."""

import pytest

from graphweps.pages.html import parse_page
from graphweps.pages.html.repairs import as_shown
from graphweps.pages.page import Page


def hidden(text, key=0x42):
    return bytes([key, *(byte ^ key for byte in text.encode())]).hex()


def shown(markup):
    return parse_page(Page("1", html=as_shown(markup)))


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<span>Ada Quill</span><span class='role'>Senior Reporter</span>", "Ada Quill\nSenior Reporter"),
        ("<span>Ada Mc</span><span>Quill</span>", "Ada McQuill"),
        ("<span>Ada Qui</span><span>ll</span>", "Ada Quill"),
        (
            f'<p>Email: <a data-cfemail="{hidden("ada@tarn.example")}">[email&#160;protected]</a>',
            "Email: ada@tarn.example",
        ),
        (f'<a data-cfemail="{hidden("<b>x</b>")}">[email protected]</a>', "<b>x</b>"),
    ],
)
def test_text(markup, text):
    assert shown(markup).text == text


def test_a_hidden_link():
    markup = f'<a href="/cdn-cgi/l/email-protection#{hidden("ada@tarn.example")}">Write to me</a>'
    assert [link.href for link in shown(markup).links] == ["mailto:ada@tarn.example"]
