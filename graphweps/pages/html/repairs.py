"""Put into the markup what a browser shows only through style sheets and scripts."""

import html
import re

# Three small letters before it, so that "Mc" and "Donald" in spans of their own stay one word.
_GLUED = re.compile(
    r"</span>(?<=[a-zß-ÿа-я]{3}</span>)(?=(?:</span>){0,3}(?:<span[^<>]{0,300}>){1,4}[A-ZÀ-ÞА-Я][a-zß-ÿа-я])"
)
_HEX = r"((?:[0-9a-fA-F]{2}){4,255})"
_HIDDEN_TEXT = re.compile(rf"""data-cfemail=["']{_HEX}["']([^<>]{{0,300}})>[^<>]{{0,60}}""")
_HIDDEN_LINK = re.compile(rf"""href=["'][^"'<>]{{0,200}}/cdn-cgi/l/email-protection#{_HEX}["']""")


def as_shown(markup: str) -> str:
    """The markup with a break between spans that would run together, and with addresses that Cloudflare hides.

    >>> as_shown("<span>Ada Quill</span><span>Reporter</span>")
    '<span>Ada Quill</span><br><span>Reporter</span>'
    """
    if "data-cfemail" in markup or "email-protection#" in markup:
        markup = _HIDDEN_TEXT.sub(lambda found: f"{found[2]}>{_revealed(found[1])}", markup)
        markup = _HIDDEN_LINK.sub(lambda found: f'href="mailto:{_revealed(found[1])}"', markup)
    return _GLUED.sub("</span><br>", markup)


def _revealed(digits: str) -> str:
    """The first byte is the key, and each other byte is XORed with it."""
    key, *hidden = bytes.fromhex(digits)
    return html.escape(bytes(byte ^ key for byte in hidden).decode(errors="replace"))
