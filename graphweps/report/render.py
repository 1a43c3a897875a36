"""Fill the templates. Every text from a page passes through jinja's escaping, and none reaches the script or style."""

import base64
import hashlib
import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from graphweps.explanation.sentences import attribute_label, describe_conflict, person_label
from graphweps.explanation.steps import score_name
from graphweps.findings import Findings, Person
from graphweps.report import sections
from graphweps.report.one_person import near_misses, restrict
from graphweps.report.picture import draw
from graphweps.report.selection import select
from graphweps.review.decisions import sort_out
from graphweps.safe_text import counted, printable, shorten
from graphweps.signatures import COMMENT

if TYPE_CHECKING:
    from jinja2 import Environment

_LONGEST_TEXT = 2000
_WEB_ADDRESS = re.compile(r"https?://[^\s/\\]\S*", re.IGNORECASE | re.ASCII)
_HOST = re.compile(r"https?://(?:[^/?#\\]*@)?(?:www\.)?([^/?#\\:]+)", re.IGNORECASE)
_COLOURS = 10
_PEOPLE_IN_NOTEBOOK = 20


def report_html(findings: Findings, only: Person | None = None) -> bytes:
    """One self-contained page on all the people or, with `only`, on one of them and none of their namesakes."""
    shown = restrict(findings, only) if only else findings
    selection = select(shown)
    in_force, stranded = (list(shown.decisions), []) if only else sort_out(shown, shown.decisions)
    placed = {page for person in shown.people for page in person.pages}
    doubts, doubtful = sections.doubts(shown, selection)
    html = (
        _templates()
        .get_template("report.html.jinja")
        .render(
            findings=shown,
            only=only is not None,
            cards=sections.cards(shown, selection),
            picture=draw(shown, selection) if shown.people else None,
            conflicts=[sections.clash(shown, conflicts) for conflicts in selection.conflicts],
            doubts=doubts,
            doubtful=doubtful,
            unplaced=[page for page in shown.pages.values() if page.id not in placed],
            decisions=[(one, True) for one in in_force] + [(one, False) for one in stranded],
            near_misses=near_misses(findings, only) if only else [],
            score_name=score_name(shown),
            number={page: at for at, page in enumerate(shown.pages)},
            blank=selection.blank,
            colour={
                one.id: "-blank" if one.id in selection.blank else at % _COLOURS for at, one in enumerate(shown.people)
            },
        )
    )
    return html.encode()


def notebook_html(findings: Findings) -> str:
    """The largest people as a table, without script or style sheet."""
    template = _templates().get_template("notebook.html.jinja")
    return template.render(findings=findings, people=findings.people[:_PEOPLE_IN_NOTEBOOK])


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined  # Commands that render nothing start without it.
    from markupsafe import Markup

    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        finalize=_plain,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.tests["web_address"] = _is_web_address
    for function in (attribute_label, counted, describe_conflict, person_label, shorten):
        templates.filters[function.__name__] = function
    templates.filters.update(digest=_digest, host=_host, path=_path, point=_point, score="{:.2f}".format)
    templates.globals.update(
        signature=COMMENT,
        style=Markup(_source("report.css")),
        script=Markup(_source("report.js")),
        doubtful_below=sections.DOUBTFUL_BELOW,
        most_rows=sections.MOST_ROWS,
    )
    return templates


def _plain(value: object) -> object:
    """Whatever a template prints, but for its own markup: on one line, and of bounded length."""
    return printable(value[:_LONGEST_TEXT]) if type(value) is str else value


def _is_web_address(url: str) -> bool:
    return len(url) <= _LONGEST_TEXT and url.isprintable() and _WEB_ADDRESS.fullmatch(url) is not None


def _host(url: str) -> str:
    """The site that a page is from.

    >>> _host("https://www.example.org:8080/a?b"), _host("https://bank.example@example.org"), _host("notes.txt")
    ('example.org', 'example.org', '')
    """
    found = _HOST.match(url[:_LONGEST_TEXT])
    return shorten(found[1], 60) if found else ""


def _source(name: str) -> str:
    return (files(__package__) / "templates" / name).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    """The hash by which the Content-Security-Policy admits this script or style sheet, and no other."""
    return f"sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}"


def _point(point: complex) -> str:
    return f"{point.real:.0f} {point.imag:.0f}"


def _path(curve: Sequence[complex]) -> str:
    """The SVG path of a Bézier curve with two, three or four control points."""
    return f"M{_point(curve[0])}{'LQC'[len(curve) - 2]}{' '.join(map(_point, curve[1:]))}"
