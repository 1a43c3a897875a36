"""Web people search with constraint graphs: which pages about a name are about the same person, and why.

Only what `__all__` lists is public. Each name is imported when it is first used, so that the program starts quickly.
"""

from importlib import import_module
from types import FunctionType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from graphweps.attributes import register_matcher
    from graphweps.clustering import Clustering, cluster
    from graphweps.engine.estimator import ConstrainedClustering
    from graphweps.errors import GraphwepsError, GraphwepsWarning, InputError, SettingsError
    from graphweps.evaluation.results import compare, evaluate, evaluate_constraints
    from graphweps.pages.page import Page, Value
    from graphweps.people.records import Person
    from graphweps.pipeline.calls import disambiguate
    from graphweps.pipeline.results import Results
    from graphweps.pipeline.revising import carry_ids, decide, recluster
    from graphweps.result import Result
    from graphweps.sources.pages import read_pages
    from graphweps.sources.web.fetching import fetch
    from graphweps.workspace.case import Case
    from graphweps.workspace.exporting import export
    from graphweps.workspace.loading import load, save
    from graphweps.workspace.searching import search

__all__ = [
    "Case",
    "Clustering",
    "ConstrainedClustering",
    "GraphwepsError",
    "GraphwepsWarning",
    "InputError",
    "Page",
    "Person",
    "Result",
    "Results",
    "SettingsError",
    "Value",
    "carry_ids",
    "cluster",
    "compare",
    "decide",
    "disambiguate",
    "evaluate",
    "evaluate_constraints",
    "export",
    "fetch",
    "load",
    "read_pages",
    "recluster",
    "register_matcher",
    "save",
    "search",
]

_HOMES = {
    "pipeline.results": ("Results",),
    "workspace.searching": ("search",),
    "sources.web.fetching": ("fetch",),
    "workspace.case": ("Case",),
    "attributes": ("register_matcher",),
    "clustering": ("Clustering", "cluster"),
    "errors": ("GraphwepsError", "GraphwepsWarning", "InputError", "SettingsError"),
    "engine.estimator": ("ConstrainedClustering",),
    "people.records": ("Person",),
    "workspace.loading": ("load", "save"),
    "evaluation.results": ("compare", "evaluate", "evaluate_constraints"),
    "workspace.exporting": ("export",),
    "pages.page": ("Page", "Value"),
    "pipeline.calls": ("disambiguate",),
    "pipeline.revising": ("carry_ids", "decide", "recluster"),
    "sources.pages": ("read_pages",),
    "result": ("Result",),
}


def __getattr__(name: str) -> Any:
    if name == "engine":
        return import_module("graphweps.engine")
    for module, names in _HOMES.items():
        if name in names:
            found = getattr(import_module(f"graphweps.{module}"), name)
            if isinstance(found, FunctionType):
                found = import_module("graphweps.arguments").explains_types(found)
                found.__module__ = __name__  # So that pickle finds this very function.
            globals()[name] = found
            return found
    raise AttributeError(f"module 'graphweps' has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
