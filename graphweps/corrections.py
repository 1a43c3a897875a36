"""Record a decision beside a saved graph, and bring its output files up to date."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from graphweps.errors import InputError
from graphweps.findings import Decision, Verdict
from graphweps.folder import NameFolder, OutputFolder, folder_name
from graphweps.grouping import group
from graphweps.outputs import DECISIONS_FILE, PEOPLE_FILE, ROSTER_FILE, render
from graphweps.people.ids import Change, Roster, keep_ids
from graphweps.result import Result
from graphweps.review.decisions import NO_PAGES, new_decision
from graphweps.saved_graph import GRAPH_FILE, read_graph, read_graph_name


class SavedName:
    """One name's graph.json and the files around it. Each change reads, decides and writes under the folder's lock."""

    def __init__(self, graph: Path) -> None:
        if not (name := read_graph_name(graph)):
            raise InputError(f"{graph}: {NO_PAGES}")
        if graph.name != GRAPH_FILE:
            raise InputError(f"{graph}: decisions are kept beside a file named {GRAPH_FILE}. Give that file.")
        self.graph = graph
        self._folder = NameFolder(graph.parent)
        home = graph.parent.resolve()
        self._in_output_folder = _in_output_folder(graph, name)
        self._output = OutputFolder(home.parent if self._in_output_folder else home)

    def current(self) -> Result:
        """The result under the decisions in decisions.csv, which may have been edited since it was saved."""
        saved = read_graph(self.graph)
        return (
            saved if (log := current_decisions(self.graph, saved)) == saved.decisions else self._regroup(saved, log)[0]
        )

    def decide(
        self, verdict: Verdict, pages: Sequence[str], note: str = "", *, asked: bool = False
    ) -> tuple[Result, list[Change]]:
        """Record a decision. The new result comes back with what changed."""
        with self._output.locked():
            saved = read_graph(self.graph)
            earlier = current_decisions(self.graph, saved)
            log = (*earlier, replace(new_decision(saved, earlier, verdict, pages, note), asked=asked))
            with_people = self._in_output_folder and (self._output.path / PEOPLE_FILE).exists()
            if with_people:
                self._output.check()
            self._folder.check(saved.name)
            result, changes = self._regroup(saved, log)
            files = render(result, self._folder.outputs())
            if not self._in_output_folder:
                files.pop(ROSTER_FILE, None)
            self._folder.write(self._folder.decision_files(log) | files)
            if with_people:
                self._output.write_people()
        return result, changes

    def _regroup(self, saved: Result, log: Sequence[Decision]) -> tuple[Result, list[Change]]:
        return keep_ids(group(saved, log, merge=saved.clustered), self._folder.roster() or Roster.of(saved))


def current_decisions(graph: Path, saved: Result) -> tuple[Decision, ...]:
    """The decisions in the decisions.csv beside a graph. One that was taken out of its folder brings its own along."""
    on_file = _in_output_folder(graph, saved.name) or (graph.parent / DECISIONS_FILE).exists()
    return tuple(NameFolder(graph.parent).decisions()) if on_file else saved.decisions


def _in_output_folder(graph: Path, name: str) -> bool:
    return (graph.parent / ROSTER_FILE).exists() or graph.parent.resolve().name == folder_name(name)
