import os
import shlex
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

import graphweps as gw
from graphweps.engine.constraints import Clue, Kind
from graphweps.errors import GraphwepsWarning
from graphweps.formats.signatures import HEAD_BYTES, is_own_output
from graphweps.pages.page import Status
from graphweps.people.decisions import Decision, PageRef, Verdict
from graphweps.people.records import PageRecord
from graphweps.pipeline.edge_lists import cluster_edges
from graphweps.pipeline.grouping import group, resolve_only
from graphweps.report import notebook_html, report_html
from graphweps.result import Result
from tests.report.made_up import cast, graphs_of, made_up, with_blank_pages


@pytest.fixture(scope="module")
def result():
    return group(*cast())


def parsed(html):
    return BeautifulSoup(html, "lxml")


def texts(soup, selector):
    return [" ".join(element.get_text().split()) for element in soup.select(selector)]


def test_the_report_is_known_as_own_output(result):
    assert is_own_output(report_html(result)[:HEAD_BYTES])


def test_people_come_first_and_every_section_is_filled(result):
    soup = parsed(report_html(result))
    assert texts(soup, "h2") == [
        "People",
        "Doubtful pages",
        "Why apart?",
        "Graph",
        "Conflicts",
        "Set aside",
        "Decisions",
    ]
    assert texts(soup, ".card h3") == [f"{person.id} {person.label}" for person in result.people]
    assert [len(card.select(".page")) for card in soup.select(".card")] == [6, 4]
    assert texts(soup, "#aside .title") == ["Title boat zebra boat", "Title spam zebra spam"]
    assert len(soup.select("#conflicts .entry")) == 2
    assert 'different middle name: "Jane" and "June"' in texts(soup, "#conflicts")[0]
    assert "not proof of identity" in texts(soup, "header")[0]


def test_the_picture_has_each_kind_of_line(result):
    soup = parsed(report_html(result))
    assert sorted(texts(soup, "#picture .line title")) == [
        "1 cannot-link between P1 and P2",
        "1 dropped must-link between P1 and P2",
        "Dropped constraint on “Title a1 Céramiste” and “Title a3 Céramiste”",
        "Merge of “Title a3 Céramiste” and “Title a4 Céramiste”",
        "Merge of “Title b1 zebra pilot” and “Title b2 zebra pilot”",
        "Must-link of “Title a1 Céramiste” and “Title a2 Céramiste”",
        "Must-link of “Title a2 Céramiste” and “Title a3 Céramiste”",
        "Must-link of “Title a4 Céramiste” and “Title a5 Céramiste”",
        "Must-link of “Title b2 zebra pilot” and “Title b3 zebra pilot”",
    ]


def test_distinct_values_are_drawn_as_cannot_links():
    soup = parsed(report_html(made_up([3, 2], distinct=True)))
    assert texts(soup, "#picture .cannot-link title") == ["1 cannot-link between P1 and P2"]
    assert 'different date of birth: "0" and "1"' in texts(soup, "#lines")[0]


def test_a_merge_names_and_quotes_both_pages_and_folds_its_numbers_away(result):
    [entry] = [
        one for one in parsed(report_html(result)).select("#lines .entry") if "Merge of “Title b1" in one.h3.text
    ]
    assert texts(entry, "blockquote") == [f"Title b{n} zebra pilot works as zebra pilot" for n in (1, 2)]
    assert texts(entry, ".numbers:not([open]) p") == ["b1 ~ b2: merged at probability 0.90"]
    assert "0.90" not in texts(entry, ".step > p")[0]


def test_a_doubtful_page_is_counted_once_and_names_the_people_that_it_lies_between():
    pages = [PageRecord(id=page) for page in "abcde"] + [PageRecord(id="list", status=Status.SHARED)]
    scores = {("a", "b"): 0.99, ("d", "e"): 0.99, ("c", "d"): 0.45, ("c", "e"): 0.45, ("a", "c"): 0.1}
    scores |= {(page, "list"): 0.55 for page in "abde"}
    soup = parsed(report_html(group(graphs_of(pages, scores, [("a", "c", Clue(Kind.MUST_LINK, 0.25, "award"))]))))
    doubts = {entry["data-id"]: texts(entry, ".id")[1] for entry in soup.select("#doubtful .entry")}
    assert len(doubts) == len(soup.select("#doubtful .entry"))
    assert f"{len(doubts)} doubtful pages" in texts(soup, ".summary")[0]
    assert doubts["list"].startswith("It is about several people")
    assert doubts["c"].startswith("It lies between P1")
    assert doubts["c"].endswith("It reads more like P2, but shares telling details with a page of P1.")


def test_commands_pass_any_id_as_one_argument():
    pages = ["-a $(b)", "it's"]
    result = group(graphs_of([PageRecord(id=page) for page in pages], {tuple(pages): 0.51}, name="Ada O'Quill"))
    unsure = replace(result, people=(replace(result.people[0], pages=dict.fromkeys(pages, 0.5)),))
    start = ["graphweps", "decide", ".", "--name=Ada O'Quill"]
    assert [shlex.split(command) for command in texts(parsed(report_html(unsure)), ".entry .command code")] == [
        [*start, "--", "move", pages[0], "new"],
        [*start, "move", pages[1], "new"],
    ]


@pytest.mark.parametrize(
    ("url", "linked"),
    [
        ("https://example.org/a?b=1&c='2'", True),
        ("HTTP://example.org/é", True),
        ("javascript:alert(1)//https://example.org", False),
        (" javascript:alert(1)", False),
        ("data:text/html,hello", False),
        ("file:///notes.txt", False),
        ("//example.org", False),
        ("https:///", False),
        ("httpſ://example.org", False),
        ("https://example.org/\u202egnp.exe", False),
        ("https://example.org/" + "a" * 3000, False),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_only_web_addresses_become_links(url, linked):
    soup = parsed(report_html(group(graphs_of([PageRecord(id="a", url=url)], {}))))
    assert [link["href"] for link in soup.select(".card a")] == [url] * linked


def test_control_characters_and_lone_surrogates_are_not_written():
    result = group(*cast(lambda text: f"{text}\x00\x1b\u202e\ud800"))
    for html in (report_html(result).decode(), notebook_html(result)):
        assert "Ada Quill" in html
        assert not set(html) & set("\x00\x1b\u202e\ud800")


def test_results_without_people_still_give_a_report():
    unclustered = parsed(report_html(resolve_only(*cast())))
    assert "not yet grouped" in texts(unclustered, "header")[0]
    assert len(unclustered.select("#aside .page")) == 11
    unreadable = group(graphs_of([PageRecord(id="a", status=Status.UNREADABLE, reason="it is empty")], {}))
    assert texts(parsed(report_html(unreadable)), "#aside .id") == ["unreadable it is empty"]


def test_the_clusters_of_an_edge_list_give_a_report():
    graphs = cast()[0]
    soup = parsed(
        report_html(
            cluster_edges(graphs.similarities, graphs.constraints.subgraph(graphs.similarities.nodes), graphs.settings)
        )
    )
    assert texts(soup, "h1") == ["Edge list"]
    assert sorted(texts(soup, ".card h3"))[:2] == ["1", "2"]


def test_a_decision_whose_page_has_gone_is_marked():
    with pytest.warns(GraphwepsWarning):
        result = group(cast()[0], [Decision(Verdict.EXCLUDE, (PageRef("gone"),))])
    assert "not applied" in texts(parsed(report_html(result)), "#decisions .entry")[0]


def test_a_large_name_is_cut_short_and_says_so():
    html = report_html(made_up([2000, 600] + [1] * 600)).decode()
    assert (html.count('<article class="card'), html.count('<div class="row"')) == (500, 1200)
    assert html.count('id="dot-') == 700
    for notice in ("Not shown: 102 more people.", "Not shown: 1,649 more pages.", "Not drawn: 2,500 pages."):
        assert notice in html
    assert len(html) < 2_000_000


def test_the_bytes_do_not_depend_on_the_hash_seed():
    program = (
        "import sys; from tests.report.made_up import *; from graphweps.report import report_html as html;"
        "result = group(*cast());"
        "sys.stdout.buffer.write(html(result) + html(made_up([40, 9] + [1] * 20)))"
    )
    root = Path(__file__).parents[2]
    first, second = (
        subprocess.check_output([sys.executable, "-c", program], cwd=root, env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert first == second


def test_importing_the_report_loads_no_library_that_only_rendering_needs():
    program = "import sys, graphweps.report; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert "graphweps.report.render" in loaded
    assert not {"jinja2", "scipy.optimize"} & loaded


def test_the_notebook_lists_the_largest_people():
    soup = parsed(Result(made_up([6] + [1] * 29))._repr_html_())
    rows = soup.select("tbody tr")
    assert len(rows) == 20
    assert texts(rows[0], "th, td")[:3] == ["P1", "Potter, Guild 0", "6"]
    assert "The other 10" in soup.get_text()


def test_markup_stays_text_in_the_notebook():
    soup = parsed(notebook_html(group(*cast(lambda text: f"<img src=x>{text}"))))
    assert not soup.select("img, script, style")
    assert "<img src=x>Ada Quill" in soup.get_text()


def test_pages_with_too_little_text_do_not_crowd_out_the_people():
    soup = parsed(report_html(with_blank_pages()))
    assert texts(soup, ".summary") == [
        "6 people (2 known only from a page with too little text) on 7 pages, with 2 doubtful pages."
    ]
    assert texts(soup, "#people > .cards .title") == ["Kilns", "Glazes"]
    assert texts(soup, "#people > div.group .title") == ["Judge", "Pilot", "Drummer"]
    assert texts(soup, "#people > details.group .title") == ["page 8", "page 9"]
    assert texts(soup, "#people > .cards .id") == ["page 1 · kilns.example", "glazes.html"]
    assert texts(soup, "#doubtful .between") == ["P5", "P6"]


def test_conflicts_over_one_cannot_link_are_one_entry():
    pages = [PageRecord(id=page) for page in "abcde"]
    clues = [("a", "b", Clue(Kind.CANNOT_LINK, 0.9, "date_of_birth", values=("1950", "1988")))]
    clues += [("a", page, Clue(Kind.MUST_LINK, 0.8, "email")) for page in "cde"]
    clues += [("b", page, Clue(Kind.MUST_LINK, 0.3, "award")) for page in "cde"]
    soup = parsed(report_html(group(graphs_of(pages, {}, clues))))
    [title] = texts(soup, "#conflicts .title")
    assert title.startswith('P1 P2 Different date of birth: "1950" and "1988"')
    assert texts(soup, "#conflicts .id")[0].endswith("(0.30 against 0.90). 2 more links went the same way.")
    assert "Not shown" not in texts(soup, "#conflicts")[0]


def test_the_commands_of_a_report_run_as_printed(demo, cli, monkeypatch):
    monkeypatch.chdir(demo / "Nora Vellacott")
    result = gw.load(".").record
    first, *others = result.people
    unsure = replace(first, pages=first.pages | {first.own_pages(result.pages)[0]: 0.1})
    soup = parsed(report_html(replace(result, people=(unsure, *others))))
    commands = [shlex.split(command)[1:] for command in texts(soup, ".command code")]
    assert [command[0] for command in commands[:2]] == ["review", "decide"]
    for command in commands[:3]:
        cli(*command, typed="")
    assert gw.load(".").decisions[0].verdict == "move"
