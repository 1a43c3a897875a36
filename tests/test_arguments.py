"""Every public function meets an argument of the wrong type with an error that says what it takes."""

import inspect
import pickle

import pytest

import graphweps as gw
from graphweps.arguments import explains_types

pytestmark = pytest.mark.filterwarnings("ignore::graphweps.errors.GraphwepsWarning")

PAGES = [gw.Page("a", text="Ada Quill is a poet."), gw.Page("b", text="Ada Quill is a pilot.")]
GOLD = {"x": ["a"], "y": ["b"]}
FUNCTIONS = [name for name in gw.__all__ if inspect.isfunction(getattr(gw, name))]
CONNECTING = ("fetch", "search")
"""These are only given wrong values for all that they need, so that they never get as far as a connection."""


@pytest.fixture(scope="module")
def result():
    return gw.disambiguate(PAGES, "Ada Quill")


def sound_arguments(result, folder):
    (folder / "a.txt").write_text("Ada Quill")
    gw.save(result, folder / "case")
    return {
        "carry_ids": (result, result),
        "cluster": ([("a", "b", 0.9)],),
        "compare": (result, result, GOLD),
        "decide": (result, "same", "a", "b"),
        "disambiguate": (PAGES, "Ada Quill"),
        "evaluate": (result, GOLD),
        "evaluate_constraints": (result, GOLD),
        "export": (result, folder / "a.graphml"),
        "load": (folder / "case",),
        "read_pages": (folder / "a.txt",),
        "recluster": (result,),
        "register_matcher": ("made-up", min),
        "save": (result, folder / "other"),
    }


@pytest.mark.parametrize("name", FUNCTIONS)
def test_each_parameter_of_each_public_function(name, result, tmp_path):
    function, wrong = getattr(gw, name), object()
    parameters = inspect.signature(function).parameters.values()
    named = [one for one in parameters if one.kind in (one.POSITIONAL_OR_KEYWORD, one.KEYWORD_ONLY)]
    required = [one.name for one in named if one.default is one.empty]
    with pytest.raises(gw.InputError, match=r"takes|Give|must be"):
        function(**dict.fromkeys(required, wrong))
    assert pickle.loads(pickle.dumps(function)) is function
    if name in CONNECTING:
        return
    for parameter in named:
        call = inspect.signature(function).bind(*sound_arguments(result, tmp_path)[name])
        call.arguments[parameter.name] = wrong
        try:
            function(*call.args, **call.kwargs)
        except gw.GraphwepsError:
            continue
        assert parameter.name not in required


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda result: gw.disambiguate("pages/", "Ada Quill"), "takes a data frame or a list of Pages"),
        (lambda result: gw.disambiguate(PAGES, "Ada Quill", values=[1]), "`values` takes a path, a data frame or"),
        (lambda result: gw.read_pages(None), "`path` takes a string or a path, not None"),
        (lambda result: gw.evaluate(result, 3), "`gold` takes a Result, .* not an int"),
        (lambda result: result.find(3), "`about` takes a string, not an int"),
    ],
)
def test_the_message_says_what_the_call_takes(result, call, message):
    with pytest.raises(gw.InputError, match=message):
        call(result)


def test_a_failure_with_fitting_arguments_is_not_blamed_on_them():
    @explains_types
    def halve(number: float) -> float:
        return number / 0

    with pytest.raises(ZeroDivisionError):
        halve(1)


@pytest.mark.parametrize("option", [{"all_edges": "no"}, {"all_edges": [1]}])
def test_a_wrong_option_is_refused_though_it_would_not_fail(result, tmp_path, option):
    with pytest.raises(gw.InputError, match="`all_edges` takes True or False"):
        gw.export(result, tmp_path / "a.graphml", **option)
    gw.export(result, tmp_path / "a.graphml", all_edges=1)
