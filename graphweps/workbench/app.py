"""The workbench's routes. Each view is read by GET, and a POST to its address acts and then shows it again."""

import tempfile
import warnings
from collections.abc import Callable
from functools import wraps
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from flask import Flask, Response, abort, request, send_file
from markupsafe import Markup, escape

from graphweps.errors import GraphwepsError, GraphwepsWarning
from graphweps.people.changes import FIRST_RUN, Changes
from graphweps.report.environment import environment
from graphweps.report.render import PACKAGE, basic_context
from graphweps.text.escaping import printable
from graphweps.workbench import actions
from graphweps.workbench.desk import Desk
from graphweps.workbench.guard import guard
from graphweps.workbench.views import VIEWS, Context, Visit
from graphweps.workspace.case import StaleView
from graphweps.workspace.exporting import export
from graphweps.workspace.name_folder import folder_name

FORMATS = {"html": "Report", "csv": "Table", "graphml": "GraphML", "xml": "WePS XML"}
DOSSIER_FORMATS = {"html": "HTML", "md": "Markdown", "json": "JSON", "ftm.json": "FollowTheMoney"}
_STALE = "Nothing was done, because the case has changed since this view was loaded. This is how it stands now."
_FAILURES = (GraphwepsError, OSError)


def create_app(desk: Desk, token: str) -> Flask:
    """The workbench of a desk's names, for the holder of `token`."""
    app = Flask(__name__, static_folder=None)
    app.config.update(MAX_FORM_MEMORY_SIZE=None)
    guard(app, token)

    def alone(route: Callable[..., Response]) -> Callable[..., Response]:
        @wraps(route)
        def locked(**arguments: str) -> Response:
            with desk.lock:
                return route(**arguments)

        return locked

    @app.route("/", defaults={"view": "overview"}, methods=["GET", "POST"])
    @app.route("/<view>", methods=["GET", "POST"])
    @alone
    def show(view: str) -> Response:
        if view not in VIEWS:
            abort(404)
        if case := desk.case(request.args.get("name", "")):
            return _respond(Visit(desk, case, request.args), view)
        return _render(
            "names", {"names": desk.names, "rosters": desk.rosters()}, 200 if request.method != "POST" else 400
        )

    @app.get("/version")
    @alone
    def version() -> Response:
        case = desk.case(request.args.get("name", "")) or abort(404)
        return Response(case.version, mimetype="text/plain")

    @app.get("/download")
    @alone
    def download() -> Response:
        case = desk.case(request.args.get("name", "")) or abort(404)
        suffix, person = request.args.get("format", ""), request.args.get("person")
        if suffix not in (DOSSIER_FORMATS if person else FORMATS):
            abort(404)
        subject = case.result.person(person) if person else None
        with tempfile.TemporaryDirectory() as scratch:
            file = Path(scratch, f"{folder_name(case.name)}{f' {subject.id}' if subject else ''}.{suffix}")
            export(case.result, file, person=subject)
            return send_file(BytesIO(file.read_bytes()), as_attachment=True, download_name=file.name)

    for failure in _FAILURES:
        app.register_error_handler(failure, lambda error: _render("names", {"names": desk.names, "error": error}, 400))
    return app


def _respond(visit: Visit, view: str) -> Response:
    """Act if the request says so, and show the view with what changed. A view whose subject is gone gives way."""
    notices: Context = {}
    status = 200
    with warnings.catch_warnings(record=True, action="always", category=GraphwepsWarning) as caught:
        if request.method == "POST":
            try:
                notices["changes"] = _act(visit)
            except StaleView:
                notices, status = {"error": _STALE, "changes": visit.case.changes, "elsewhere": True}, 409
            except _FAILURES as error:
                notices, status = {"error": error}, 400
        elif request.args.get("since", visit.case.version) != visit.case.version:
            notices = {"changes": visit.case.changes, "elsewhere": True}
        version = visit.case.version  # Read first: a view may pass for older than it is, but never for newer.
        parameters = {key: values for key, values in request.args.lists() if key not in ("token", "name", "since")}
        try:
            context = VIEWS[view](visit)
        except GraphwepsError as error:
            if not notices:
                notices, status = {"error": error}, 400
            view, parameters, context = "overview", {}, VIEWS["overview"](visit)
    state = {
        "case": visit.case,
        "version": version,
        "new_pages": set(visit.case.new_pages),
        "last_change": visit.case.changes if visit.case.changes.cause != FIRST_RUN else None,
        "reuse": visit.desk.fragments(visit.case).reuse,
        "several": len(visit.desk.names) > 1,
        "warnings": list(dict.fromkeys(str(one.message) for one in caught if one.category is GraphwepsWarning)),
    }
    context = basic_context(visit.findings) | context | notices | state
    return _render(view, context, status, visit.case.name, parameters)


def _act(visit: Visit) -> Changes | None:
    """What the form's decision changed, or None if it only skipped a question."""
    desk, case = visit.desk, visit.case
    if "answer" in request.form:
        changes = actions.answer(case, desk.review(case, request.args.get("person", "")), request.form)
    else:
        changes = actions.decide(case, request.form, desk.by)
    if not changes.decision:
        return None
    desk.write_later(case)
    return changes


def _render(view: str, context: Context, status: int, name: str = "", parameters: Context | None = None) -> Response:
    token = request.args["token"]

    own = urlencode({"token": token, "name": name})

    def link(to: str = "overview", **more: Any) -> Markup:
        query = urlencode({"token": token} | more) if "name" in more else f"{own}&{urlencode(more, doseq=True)}"
        return escape(f"/{to if to != 'overview' else ''}?{query.rstrip('&')}")

    defaults: Context = {
        "error": None,
        "changes": None,
        "elsewhere": False,
        "warnings": (),
        "case": None,
        "rosters": {},
    }
    html = (
        environment(PACKAGE, __package__)
        .get_template(f"{view}.html.jinja")
        .render(
            defaults | context,
            view=view,
            token=token,
            link=link,
            address=link(view if name else "overview", **(parameters or {})),
            whole=lambda text: escape(printable(str(text))),
            formats=FORMATS,
            dossier_formats=DOSSIER_FORMATS,
        )
    )
    return Response(html, status)
