"""The workbench without a browser, on the made-up demo."""

import json
import socket
import time

import pytest
from bs4 import BeautifulSoup

import graphweps as gw
from graphweps.formats.page_store import PAGES_FILE
from graphweps.pages.page import Value
from graphweps.text.names import Name
from graphweps.workbench.app import create_app
from graphweps.workbench.desk import Desk
from graphweps.workbench.marking import marked_lines
from graphweps.workspace.case import Case

TOKEN = "t0ken"
VIEWS = (
    "/?",
    "/graph?",
    "/page?id=home.html",
    "/page?id=boat.html",
    "/person?id=P1",
    "/compare?item=P1&item=P2",
    "/compare?item=home.html&item=staff.html",
    "/compare?item=namesakes.html&item=P4",
    "/review?",
    "/review?person=P2",
    "/search?words=ice",
    "/export?",
    "/version?",
    "/download?format=csv",
)


class Workbench:
    def __init__(self, folder):
        self.desk = Desk(folder, by="Ines")
        self.client = create_app(self.desk, TOKEN).test_client()

    def get(self, address, **options):
        return self.client.get(f"{address}&token={TOKEN}", **options)

    def post(self, address="/?", headers=None, **form):
        form.setdefault("version", self.get("/version?").text)
        return self.client.post(f"{address}&token={TOKEN}", data=form, headers=headers)


@pytest.fixture
def bench(demo):
    yield (bench := Workbench(demo))
    bench.desk.write_now()


def texts(response, selector):
    return [" ".join(one.get_text().split()) for one in BeautifulSoup(response.text, "lxml").select(selector)]


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def owners(folder, page):
    return [person.id for person in gw.load(folder).people_of(page)]


def test_every_view_answers_and_none_changes_a_file(bench, demo):
    before = files(demo)
    for address in (*VIEWS, f"/?verb=exclude&item=home.html&version={bench.get('/version?').text}"):
        response = bench.get(address)
        assert (response.status_code, response.headers["Cache-Control"]) == (200, "no-store"), address
        assert "Set-Cookie" not in response.headers
    assert files(demo) == before


@pytest.mark.parametrize("token", ["", "&token=", "&token=t0keN", "&token=t0kén"])
def test_nothing_answers_without_the_token(bench, token):
    for address in (*VIEWS, "/missing?"):
        for response in (bench.client.get(address + token), bench.client.post(address + token)):
            assert (response.status_code, "Vellacott" in response.text) == (403, False)


@pytest.mark.parametrize("host", ["rebound.example", "localhost.example", "localhost:81", "127.0.0.1.example:80"])
def test_another_host_name_is_refused(bench, host):
    response = bench.get("/?", headers={"Host": host}, environ_overrides={"SERVER_PORT": "80"})
    assert response.status_code == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://site.example"},
        {"Origin": "null"},
        {"Origin": "http://localhost:81"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_origin_changes_nothing(bench, demo, headers):
    before = files(demo)
    assert bench.post(headers=headers, verb="exclude", item="home.html").status_code == 403
    assert files(demo) == before


@pytest.mark.parametrize(
    ("form", "arguments"),
    [
        ({"verb": "same", "item": ["P1", "P2"]}, ["P1", "P2"]),
        ({"verb": "different", "item": ["home.html", "staff.html"]}, ["home.html", "staff.html"]),
        ({"verb": "exclude", "item": ["home.html", "P2"]}, ["home.html", "P2"]),
        ({"verb": "move", "item": ["home.html"], "target": "new"}, ["home.html", "new"]),
        ({"verb": "also", "item": ["home.html"], "target": "P2"}, ["home.html", "P2"]),
        ({"verb": "label", "item": ["P1"], "text": "100%25 ice"}, ["P1", "100%25 ice"]),
        ({"verb": "reject", "item": ["P1", "occupation%3DProfessor"]}, ["P1", "occupation=Professor"]),
        ({"verb": "confirm", "item": ["P1"], "attribute": "award", "text": "Ice Medal"}, ["P1", "award=Ice Medal"]),
    ],
    ids=lambda value: value["verb"] if isinstance(value, dict) else "",
)
def test_a_form_does_what_the_command_does_and_can_be_undone(bench, demo, cli, form, arguments):
    before = gw.load(demo).people
    cli("decide", demo, form["verb"], *arguments)
    expected = gw.load(demo).people
    cli("decide", demo, "undo")
    response = bench.post(note="checked", **form)
    assert response.status_code == 200, texts(response, ".notice")
    case = Case(demo)
    assert [(one.pages, one.label, one.facts) for one in case.result.people] == [
        (one.pages, one.label, one.facts) for one in expected
    ]
    assert (case.result.decisions[-1].by, case.result.decisions[-1].note) == ("Ines", "checked")
    assert texts(response, ".notice li") == case.changes.lines(whole=True) != []
    bench.post(verb="undo")
    assert Case(demo).result.people == before


def test_a_doubtful_page_is_settled_by_its_buttons(demo):
    Case(demo).add([gw.Page("a b+%41", text="Nora Vellacott.")])
    bench = Workbench(demo)
    button = BeautifulSoup(bench.get("/?").text, "lxml").select('#doubtful [data-id="a b+%41"] button')[-1]
    assert bench.post(decision=button["value"], version="old").status_code == 409
    assert bench.post(decision=button["value"]).status_code == 200
    assert owners(demo, "a b+%41") == []
    bench.desk.write_now()


def test_a_view_from_kept_parts_equals_a_fresh_one(bench, demo):
    late = gw.Page("late", text="Nora Vellacott tunes harpsichords for a living in Tarn.")
    for change in (
        lambda: bench.post(verb="move", item="home.html", target="P2"),
        lambda: bench.post(verb="reject", item=["P1", "occupation%3DProfessor"]),
        lambda: bench.post(verb="label", item="P3", text="Somebody"),
        lambda: Case(demo).add([late]),
    ):
        bench.get("/person?id=P1")
        change()
        assert bench.get("/?").text == Workbench(demo).get("/?").text


def test_the_report_on_disk_follows_at_the_next_pause(bench, demo):
    bench.post(verb="label", item="P1", text="The ice woman")
    deadline = time.monotonic() + 30
    while b"The ice woman" not in (demo / "Nora Vellacott" / "report.html").read_bytes():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_an_action_on_a_stale_view_is_refused_and_shows_what_came_between(bench, demo, cli):
    version = bench.get("/version?").text
    cli("decide", demo, "exclude", "staff.html")
    for stale in (version, ""):
        response = bench.post(verb="exclude", item="home.html", version=stale)
        assert response.status_code == 409
        assert "staff.html" in texts(response, ".notice")[0]
    assert owners(demo, "home.html")


def test_an_answer_counts_only_for_the_question_that_was_shown(bench, demo):
    pages = [
        field["value"] for field in BeautifulSoup(bench.get("/review?").text, "lxml").select("#answers [name=item]")
    ]
    assert bench.post("/review?", answer="skip", item=pages).status_code == 200
    assert bench.post("/review?", answer="yes", item=pages).status_code == 409
    assert not gw.load(demo).decisions


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"verb": "move", "item": "home.html"}, "Choose the person"),
        ({"verb": "same", "item": ["P1", "P77"]}, "P77"),
        ({"verb": "<b>dance</b>"}, "<b>dance</b>"),
    ],
)
def test_a_bad_form_gets_its_reason(bench, form, message):
    response = bench.post(**form)
    assert (response.status_code, message in texts(response, ".notice.refused")[0]) == (400, True)


def test_a_view_whose_subject_is_gone_gives_way_to_the_overview(bench):
    response = bench.post("/compare?item=P1&item=P2", verb="same", item=["P1", "P2"])
    assert (response.status_code, texts(response, "h1")) == (200, ["Nora Vellacott"])
    assert "retired" in texts(bench.get("/person?id=P2"), ".notice.refused")[0]
    assert bench.get("/?name=../elsewhere").status_code == 400


def test_why_apart_means_the_person_where_a_page_has_the_same_id(demo):
    Case(demo).add([gw.Page("P1", text="Nora Vellacott tunes harpsichords for a living in Tarn.")])
    bench = Workbench(demo)
    first, second = (one["value"] for one in BeautifulSoup(bench.get("/?").text, "lxml").select("#why-1 option")[1:3])
    assert texts(bench.get(f"/compare?item={first}&item={second}"), ".sides h3 .tag") == ["P1", "P2"]


def test_names_are_listed_and_new_pages_marked(demo):
    Case(demo, "Ada Quill").add([gw.Page("a", text="Ada Quill is a potter in Tarn, where she built her kiln.")])
    Case(demo, "Nora Vellacott").add([gw.Page("late", text="Nora Vellacott tunes harpsichords for a living in Tarn.")])
    bench = Workbench(demo)
    assert texts(bench.get("/?"), ".names a") == ["Ada Quill", "Nora Vellacott"]
    assert texts(bench.get("/?"), ".names .new") == ["1 new"]
    soup = BeautifulSoup(bench.get("/?name=Nora Vellacott").text, "lxml")
    assert [row["data-id"] for row in soup.select(".row:has(.new)")] == ["late"]
    assert soup.select("#last-change li")
    assert not texts(bench.get("/?name=Ada Quill"), ".new, #last-change")


def test_search_and_the_stored_text_mark_what_was_sought(bench):
    assert set(texts(bench.get("/search?words=sourdough"), "#hits mark.word")) <= {"sourdough", "Sourdough"}
    page = bench.get("/page?id=home.html&words=radar")
    assert {"Nora Vellacott", "radar"} <= set(texts(page, ".text mark"))
    assert texts(page, ".text mark.fact")


def test_downloads_are_the_exports(bench, demo, tmp_path):
    gw.export(gw.load(demo), tmp_path / "all.graphml")
    assert bench.get("/download?format=graphml").data == (tmp_path / "all.graphml").read_bytes()
    dossier = bench.get("/download?format=json&person=P1")
    assert dossier.headers["Content-Disposition"] == 'attachment; filename="Nora Vellacott P1.json"'
    assert "home.html" in json.dumps(dossier.json)
    assert bench.get("/download?format=../x").status_code == 404


def test_a_case_without_page_text_shows_passages_and_takes_decisions(demo):
    (demo / "Nora Vellacott" / PAGES_FILE).unlink()
    bench = Workbench(demo)
    assert "Only a passage is shown" in texts(bench.get("/page?id=home.html"), "main")[0]
    assert "does not hold the text" in texts(bench.get("/search?words=ice"), ".notice.refused")[0]
    assert bench.post(verb="exclude", item="home.html").status_code == 200
    bench.desk.write_now()


def test_marks_leave_the_text_whole():
    text = "Ada\nQuill of 東京大学で (C++) works.\n\n  \nA potters' potter"
    values = [Value("school", "東京大学"), Value("work", "(c++)"), Value("occupation", "potter")]
    lines = marked_lines(text, Name("Ada Quill"), values)
    assert ["".join(piece.text for piece in line) for line in lines] == [
        line for line in text.split("\n") if line.strip()
    ]
    assert [piece.text for line in lines for piece in line if piece.mark == "fact"] == ["東京大学", "(C++)", "potter"]


def test_serve_names_a_port_that_is_taken_and_a_folder_without_a_case(cli, pristine_demo, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = cli("serve", pristine_demo, "--no-browser", "--port", taken.getsockname()[1], status=1)
    assert "Choose another --port" in outcome.stderr
    assert str(tmp_path) in cli("serve", tmp_path, "--no-browser", status=1).stderr
