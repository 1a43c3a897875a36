"""Web people search with constraint graphs: which pages about a name are about the same person, and why.

Only what `__all__` lists is public. Each name is imported when it is first used, so that the program starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from graphweps.attributes import register_matcher
    from graphweps.clustering import Clustering, cluster
    from graphweps.errors import GraphwepsError, GraphwepsWarning, InputError, SettingsError
    from graphweps.estimator import ConstrainedClustering
    from graphweps.findings import Person
    from graphweps.folder import load, save
    from graphweps.measures import compare, evaluate, evaluate_constraints
    from graphweps.outputs import export
    from graphweps.page import Page, Value
    from graphweps.pipeline import carry_ids, decide, disambiguate, recluster
    from graphweps.readers.pages import read_pages
    from graphweps.result import Result

__all__ = [
    "Clustering",
    "ConstrainedClustering",
    "GraphwepsError",
    "GraphwepsWarning",
    "InputError",
    "Page",
    "Person",
    "Result",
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
    "load",
    "read_pages",
    "recluster",
    "register_matcher",
    "save",
]

_HOMES = {
    "attributes": ("register_matcher",),
    "clustering": ("Clustering", "cluster"),
    "errors": ("GraphwepsError", "GraphwepsWarning", "InputError", "SettingsError"),
    "estimator": ("ConstrainedClustering",),
    "findings": ("Person",),
    "folder": ("load", "save"),
    "measures": ("compare", "evaluate", "evaluate_constraints"),
    "outputs": ("export",),
    "page": ("Page", "Value"),
    "pipeline": ("carry_ids", "decide", "disambiguate", "recluster"),
    "readers.pages": ("read_pages",),
    "result": ("Result",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"graphweps.{module}"), name)
    raise AttributeError(f"module 'graphweps' has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
