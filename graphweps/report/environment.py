"""The template engine. Every text from a page passes through its escaping, and none reaches a script or style sheet."""

import base64
import hashlib
import re
import shlex
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, NamedTuple

from graphweps.attributes.catalogue import title_of
from graphweps.people.facts import DOUBTFUL_BELOW
from graphweps.people.records import BuiltGraph
from graphweps.review.sentences import page_name, person_label
from graphweps.text.escaping import COMMENT, counted, printable, shorten
from graphweps.text.urls import host_of

if TYPE_CHECKING:
    from jinja2 import Environment

_LONGEST_TEXT = 2000
_WEB_ADDRESS = re.compile(r"https?://[^\s/\\]\S*", re.IGNORECASE | re.ASCII)
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_QUOTED = re.compile(r'(“[^“”]*”|"[^"]*")')


class Inline(NamedTuple):
    """A script or style sheet, with the hash by which the Content-Security-Policy admits it and no other."""

    source: str
    digest: str


@cache
def inline(file_suffix: str, *packages: str) -> Inline:
    """The scripts or style sheets of these packages as one. A package's file is named after it."""
    paths = (files(package) / "templates" / f"{package.rpartition('.')[2]}{file_suffix}" for package in packages)
    source = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    return Inline(source, f"sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}")


@cache
def environment(*packages: str) -> "Environment":
    """The templates of these packages. Those of a later package replace and extend those of an earlier one."""
    # Commands that render nothing start without jinja2.
    from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

    templates = Environment(
        loader=ChoiceLoader([PackageLoader(package) for package in reversed(packages)]),
        autoescape=True,
        finalize=_plain,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.tests.update(grouped=lambda record: not isinstance(record, BuiltGraph), web_address=_is_web_address)
    for function in (counted, host_of, page_name, person_label, shorten, title_of):
        templates.filters[function.__name__] = function
    templates.filters.update(path=_path, point=_point, score="{:.2f}".format, sentence=_sentence, shell=shlex.quote)
    templates.globals.update(
        signature=COMMENT,
        style=inline(".css", *packages),
        script=inline(".js", *packages),
        doubtful_below=DOUBTFUL_BELOW,
    )
    return templates


def _plain(value: object) -> object:
    """Whatever a template prints, but for its own markup: on one line, and of bounded length."""
    return printable(value[:_LONGEST_TEXT]) if type(value) is str else value


def _sentence(text: str) -> object:
    """A sentence in which right-to-left quotations are set apart, since they would reorder the words around them."""
    from markupsafe import Markup

    if not _RIGHT_TO_LEFT.search(text):
        return text
    parts = _QUOTED.split(printable(text[:_LONGEST_TEXT]))
    return Markup().join(
        Markup("{}<bdi>{}</bdi>{}").format(part[0], part[1:-1], part[-1]) if at % 2 else part
        for at, part in enumerate(parts)
    )


def _is_web_address(url: str) -> bool:
    return len(url) <= _LONGEST_TEXT and url.isprintable() and _WEB_ADDRESS.fullmatch(url) is not None


def _point(point: complex) -> str:
    return f"{point.real:.0f} {point.imag:.0f}"


def _path(curve: Sequence[complex]) -> str:
    """The SVG path of a Bézier curve with two, three or four control points."""
    return f"M{_point(curve[0])}{'LQC'[len(curve) - 2]}{' '.join(map(_point, curve[1:]))}"
