"""Saved replies of search services. All are made up, after the services' documentation."""

import json
import warnings

import pytest

from graphweps.errors import GraphwepsWarning
from graphweps.settings import Limits
from graphweps.sources.links import read_links, reply_pages
from graphweps.sources.naming import name_in_query
from graphweps.sources.pages import read_pages

NAME = "Ada Quill"


def hits(*hosts, **more):
    return [{"title": f"{NAME} at {host}", "link": f"https://{host}", **more} for host in hosts]


def serper(query, *hosts, page=1):
    numbered = [hit | {"position": position} for position, hit in enumerate(hits(*hosts), 1)]
    return {"searchParameters": {"q": query, "page": page}, "organic": numbered}


def saved(folder, *replies, name="a.jsonl"):
    (folder / name).write_text("\n".join(map(json.dumps, replies)))
    return folder / name


def found(path, name=None):
    return [(page.name, page.id.removeprefix("https://")) for page in read_pages(path, name)]


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (
            {"search_parameters": {"q": "Tom Reed"}, "error": "No results"},
            "'Tom Reed' has no results.*said: No results",
        ),
        ({"message": "No credit", "statusCode": 400}, "said: No credit"),
        ({"type": "ErrorResponse", "error": {"code": "RATE_LIMITED", "detail": "Slow down"}}, "said: Slow down"),
        ({"query": {"original": NAME}, "mixed": {}}, "no results"),
        ({"url": {"template": "x"}, "queries": {"request": [{"searchTerms": NAME}]}}, "no results"),
        ({"query": NAME, "results": [], "suggestions": ["ada quilt"]}, "no results"),
    ],
)
def test_an_empty_reply_or_an_error_is_passed_over_with_one_warning(tmp_path, reply, said):
    with pytest.warns(GraphwepsWarning, match=f"line 1: .*{said}") as caught:
        assert found(saved(tmp_path, reply, serper(NAME, "a"))) == [(NAME, "a")]
    assert len(caught) == 1


@pytest.mark.parametrize(
    "reply",
    [
        {"query": {"original": NAME}, "news": {"results": hits("b")}, "web": {"results": hits("a")}},
        {"search_parameters": {"q": NAME}, "news_results": hits("a", "b"), "related_searches": [{"query": "x"}]},
        {"_type": "News", "value": [{"name": "Dyes", "url": f"https://{host}", "id": "#1"} for host in "ab"]},
        {"articles": hits("a", "b")},
        {"query": {"search": [{"title": "Dyes", "pageid": host} for host in "ab"]}},
    ],
)
def test_all_sections_are_read_in_order(tmp_path, reply):
    assert found(saved(tmp_path, reply), NAME) == [(NAME, "a"), (NAME, "b")]


@pytest.mark.parametrize("request_part", [{}, {"query": NAME}])
@pytest.mark.parametrize("key", ["extra_snippets", "highlights"])
def test_further_excerpts_join_the_snippet(key, request_part):
    [page] = reply_pages(request_part | {"results": hits("a", description="<b>One</b>.", **{key: ["Two."]})})
    assert page.snippet == "One. Two."


def test_result_pages_are_put_in_order_and_a_repeated_result_is_one_page(tmp_path):
    path = saved(tmp_path, serper(NAME, "b", "c", page=2), serper(NAME, "a", "b"), serper(f'"{NAME}" dyes', "d", "a"))
    with warnings.catch_warnings(action="error"):
        assert found(path) == [(NAME, host) for host in "abcd"]


def test_positions_that_restart_in_a_table(tmp_path):
    rows = "".join(f"{NAME},{rank},https://{host},x\n" for rank, host in zip("1212", "abcd", strict=True))
    (tmp_path / "a.csv").write_text(f"query,position,url,title\n{rows}")
    assert found(tmp_path / "a.csv") == [(NAME, host) for host in "abcd"]


@pytest.mark.parametrize(
    "query",
    [
        '"Ada Quill" site:a.example',
        "Ada Quill -pilot",
        'chemist "Ada Quill"',
        'Ada Quill "dye works"',
        'intitle:"Ada Quill"',
    ],
)
def test_the_name_in_a_query(query):
    assert name_in_query(query) == NAME


def test_further_words_join_the_name_unless_the_results_show_a_longer_name(tmp_path):
    longer = serper("Ada Quill Reed") | {"organic": [{"title": "Ada Quill Reed, poet", "link": "https://c"}]}
    for number, reply in enumerate([serper(NAME, "a"), serper("Ada Quill Leeds", "b"), longer]):
        saved(tmp_path, reply, name=f"{number}.json")
    with pytest.warns(GraphwepsWarning, match="listed under 'Ada Quill', 'Ada Quill Leeds'$"):
        assert found(tmp_path) == [(NAME, "a"), (NAME, "b"), ("Ada Quill Reed", "c")]


def test_suggestions_are_not_pages(tmp_path):
    (tmp_path / "a.csv").write_text("title,url,type\nDyes,https://a,result\nada quilt,,suggestion\nada,,correction")
    assert found(tmp_path / "a.csv", NAME) == [(NAME, "a")]


@pytest.mark.parametrize(
    "text", ["# Mine\nhttps://a.example\n\nb.example/x\n", "URL\nhttps://a.example\nhttps://b.example/x"]
)
def test_a_list_of_addresses(tmp_path, text):
    (tmp_path / "urls.txt").write_text(text, encoding="utf-16")
    assert [page.url for page in read_links(tmp_path / "urls.txt", Limits())] == [
        "https://a.example",
        "https://b.example/x",
    ]


def test_news_in_groups_of_stories_are_read(tmp_path):
    group = {"title": "Dyes", "highlight": hits("a")[0], "stories": hits("b", "c")}
    reply = {"search_parameters": {"q": NAME}, "news_results": [group, *hits("d")]}
    assert [page.url for page in read_pages(saved(tmp_path, reply))] == [f"https://{host}" for host in "abcd"]


@pytest.mark.parametrize("failure", ["null", "<html><h1>502 Bad Gateway</h1></html>"])
def test_what_a_failed_search_leaves_is_passed_over(tmp_path, failure):
    (tmp_path / "a.jsonl").write_text(f"{json.dumps(serper(NAME, 'a'))}\n{failure}\n")
    (tmp_path / "b.json").write_text(failure)
    with pytest.warns(GraphwepsWarning, match="passed over") as caught:
        assert [page.url for page in read_pages(tmp_path)] == ["https://a"]
    assert len(caught) == 2
