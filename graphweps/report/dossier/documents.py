"""A dossier as HTML, Markdown or JSON. In each, whatever a page says stays text."""

import re
from collections.abc import Callable
from functools import cache
from urllib.parse import quote

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from graphweps.attributes.catalogue import title_of
from graphweps.report.dossier import wording
from graphweps.report.dossier.records import Dossier
from graphweps.text.escaping import COMMENT, counted, printable

_WEB_ADDRESS = re.compile(r"https?://[^\s/\\]\S*", re.IGNORECASE | re.ASCII)
_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]|~$#!]|^[-+=]|(?<=^\d)[.)](?= )")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def dossier_html(dossier: Dossier) -> bytes:
    """One self-contained page without script, laid out for the screen and for printing."""
    return _render("dossier.html.jinja", dossier, printable)


def dossier_markdown(dossier: Dossier) -> bytes:
    """CommonMark, with the sections of the HTML page."""
    return _render("dossier.md.jinja", dossier, _markdown_text)


def dossier_json(dossier: Dossier) -> bytes:
    """The dossier's records as they are."""
    return msgspec.json.format(msgspec.json.encode(dossier)) + b"\n"


def _render(template: str, dossier: Dossier, as_text: Callable[[str], str]) -> bytes:
    return _templates(as_text).get_template(template).render(dossier=dossier).encode()


@cache
def _templates(as_text: Callable[[str], str]) -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=lambda name: name == "dossier.html.jinja",
        finalize=lambda value: as_text(value) if type(value) is str else value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.tests["web_address"] = lambda url: url.isprintable() and bool(_WEB_ADDRESS.fullmatch(url))
    templates.filters.update(title_of=title_of, counted=counted, autolink=_autolink)
    templates.globals.update(signature=COMMENT, wording=wording)
    return templates


def _markdown_text(text: str) -> str:
    r"""Text that Markdown shows as it is.

    >>> print(_markdown_text("[a](b) <i> *c*"))
    \[a\](b) &lt;i&gt; \*c\*
    """
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", " ".join(printable(text).split())).translate(_ENTITIES)


def _autolink(url: str) -> Markup:
    return Markup(f"<{quote(url, safe=':/?#[]@!$&()*+,;=%')}>")
