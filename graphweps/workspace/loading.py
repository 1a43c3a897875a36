"""Find the saved graph that a path stands for, load a result from it, and save one."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from graphweps.engine.clustering import Clustering
from graphweps.errors import InputError, warn
from graphweps.formats.decisions_csv import DECISIONS_FILE
from graphweps.formats.graph_json import GRAPH_FILE, read_graph, read_graph_name
from graphweps.formats.reading import reading
from graphweps.formats.roster_json import ROSTER_FILE
from graphweps.people.decisions import Decision
from graphweps.people.records import EdgeClustering, Record
from graphweps.pipeline.edge_lists import SavedClustering
from graphweps.result import Result, record_of
from graphweps.review.ordering import lacking
from graphweps.text.escaping import listed
from graphweps.text.names import same_name
from graphweps.workspace.edge_lists import cluster_edge_list, is_edge_list, save_clusters
from graphweps.workspace.folder import OutputFolder
from graphweps.workspace.log import Log
from graphweps.workspace.name_folder import NameFolder, folder_name


def graph_files(path: Path, name: str | None = None) -> list[Path]:
    """The saved graphs that `GRAPH` stands for: itself, the one in it, or those of its names."""
    with reading(path):
        path.stat()
    if not path.is_dir() or (path / GRAPH_FILE).exists():
        file = path / GRAPH_FILE if path.is_dir() else path
        if name and not same_name(owner := read_graph_name(file), name):
            raise InputError(f"{file}: it holds the graph of {owner or 'an edge list'}, not of {name}")
        return [file]
    output = OutputFolder(path)
    folders = output.name_folders() or ([NameFolder(path)] if (path / ROSTER_FILE).exists() else [])
    if name and folders:
        if (chosen := output.folder_of(name)).path not in [folder.path for folder in folders]:
            raise InputError(f"{path}: there is no result for {name!r}. It has {_names(folders)}.")
        folders = [chosen]
    if not (files := [folder.path / GRAPH_FILE for folder in folders if "graph" in folder.outputs()]):
        advice = "Run again with graph in --write." if folders else "Give the --out folder of a run."
        raise InputError(f"{path}: there is no {GRAPH_FILE} in it. {advice}")
    return files


def graph_file(path: Path, name: str | None = None) -> Path:
    """The one saved graph that `GRAPH` and `--name` stand for."""
    first, *others = files = graph_files(path, name)
    if others:
        names = _names([NameFolder(file.parent) for file in files])
        raise InputError(f"{path}: it holds several names. Pick one with --name: {names}")
    return first


def load(path: str | PathLike[str], name: str | None = None) -> Result:
    """The result in a graph.json or an output folder. `name` picks one where the folder holds several.

    An edge list or a GraphML file is clustered as `graphweps cluster` would do it.
    """
    if is_edge_list(Path(path)):
        return SavedClustering(cluster_edge_list(Path(path)))
    file = graph_file(Path(path), name)
    if isinstance(result := read_graph(file), EdgeClustering):
        return SavedClustering(result)
    if (log := current_decisions(file, result)) != result.decisions:
        lost = listed([repr(str(one)) for one in lacking(result.decisions, log)])
        warn(
            f"{file.with_name(DECISIONS_FILE)} has changed since this result was made{lost and f', and lacks {lost}'}. "
            "To apply it, repeat the run or use `graphweps cluster`."
        )
    return Result(result)


def save(result: Result | Clustering, path: str | PathLike[str]) -> Result:
    """Write a result into an output folder as `graphweps run` does, and return it as it was stored.

    Decisions and person ids that the folder already holds for the name are applied, and the result's own are added.
    """
    if isinstance(record := record_of(result), EdgeClustering):
        return save_clusters(record, Path(path))
    output = OutputFolder(Path(path))
    with output.locked():
        stored, _ = output.store(record)
        output.write_people()
    return Result(stored, result.rows if isinstance(result, Result) else None)


def current_decisions(graph: Path, saved: Record) -> tuple[Decision, ...]:
    """The decisions in the decisions.csv beside a graph. One that was taken out of its folder brings its own along."""
    log = graph.with_name(DECISIONS_FILE)
    if saved.name and (log.exists() or is_in_output_folder(graph, saved.name)):
        return Log.read(log, saved.decisions, saved.pages).decisions
    return saved.decisions


def is_in_output_folder(graph: Path, name: str) -> bool:
    """Whether a graph lies where a run put it, and was not copied out on its own."""
    return graph.with_name(ROSTER_FILE).exists() or graph.parent.resolve().name == folder_name(name)


def _names(folders: Sequence[NameFolder]) -> str:
    return listed([folder.path.name for folder in folders])
