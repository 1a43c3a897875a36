"""Seeded random histories of one made-up case, with kills in between, checked against a simple model of it."""

import random
import warnings
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import pytest

import graphweps as gw
from graphweps.settings import load_settings
from graphweps.workspace.batch import NameInput
from graphweps.workspace.case import Case
from graphweps.workspace.runs import Choices, run_batch
from graphweps.workspace.workers import Workers

NAME = "Ada Quill"
TRADES = ["fires stoneware in a kiln", "flies seaplanes over fjords", "breeds alpacas for wool", "tunes church organs"]
PAGES = {
    f"k{n}": gw.Page("", text=f"{NAME} {TRADES[n % 4]}. Item{n}.", url=f"https://site{n}.example/", title=f"k{n}")
    for n in range(10)
}
"""By a key that the title shows, and that no id or hash does."""
PAGES["copy"] = replace(PAGES["k0"], url="https://mirror.example/", title="copy")
PAGES["neighbour"] = replace(PAGES["k1"], text=f"{NAME} sells fountain pens.", title="neighbour")
SETTINGS = load_settings("monz-d", threshold=0.3)


class Killed(BaseException):
    pass


class History:
    """The case, and beside it the model: which pages are there, and the decisions that stand, by the pages' keys."""

    def __init__(self, folder, seed, monkeypatch):
        self.folder, self.chance, self.monkeypatch = folder, random.Random(seed), monkeypatch
        self.present, self.standing, self.logged = set(), [], 0
        self.before = []
        """For each standing decision, the people before it, until a run comes between."""
        self.run({f"k{n}" for n in range(8)}, add=False)

    @property
    def case(self):
        return Case(self.folder)

    def people(self):
        result = self.case.result
        return {page.title: [person.id for person in result.people_of(page.id)] for page in result.pages.values()}

    @contextmanager
    def perhaps_killed(self):
        """Stop everything between the renaming of two files. The list has those that were renamed."""
        allowed, renamed, rename = self.chance.choice([0, 1, 2, 99, 99, 99]), [], Path.replace

        def counted(path, target):
            if len(renamed) >= allowed:
                raise Killed
            renamed.append(Path(target).name)
            return rename(path, target)

        with self.monkeypatch.context() as patch, suppress(Killed):
            patch.setattr(Path, "replace", counted)
            yield renamed

    def run(self, keys, add):
        """Ids are ranks, so every run renames every page."""
        order = self.chance.sample(sorted(keys), len(keys))
        given = NameInput(NAME, (), SETTINGS, [replace(PAGES[key], id=str(n)) for n, key in enumerate(order)])

        def once():
            [outcome] = run_batch([given], self.folder, {"pages", "graph"}, Workers(1), add=Choices() if add else None)
            assert not outcome.error

        with self.perhaps_killed():
            once()
        once()
        self.present = self.present | keys if add else set(keys)
        self.before = [None] * len(self.standing)

    def replace_pages(self):
        """A page leaves only once its look-alike is there, since the two could else be one page that has moved."""
        keys = set(self.chance.sample([f"k{n}" for n in range(10)], 7))
        for twin, original in (("copy", "k0"), ("neighbour", "k1")):
            if twin in self.present:
                keys.add(twin)
            else:
                keys |= {original, *[twin] * self.chance.randrange(2)}
        self.run(keys, add=False)

    def add_pages(self):
        self.run(set(self.chance.sample([f"k{n}" for n in range(2, 10)], 3)), add=True)

    def decide(self):
        verb = self.chance.choice(["same", "different", "different", "exclude"])
        keys = self.chance.sample(sorted(self.present), 1 if verb == "exclude" else 2)
        case, before = self.case, self.people()
        ids = {page.title: page.id for page in case.result.pages.values()}
        with suppress(gw.InputError), self.perhaps_killed() as renamed:
            case.decide(verb, *map(ids.get, keys))
        if "decisions.csv" in renamed:
            self.standing.append((verb, keys))
            self.before.append(before)
            self.settle()

    def undo(self):
        if self.standing:
            with self.perhaps_killed() as renamed:
                self.case.undo()
            if "decisions.csv" in renamed:
                self.standing.pop()
                assert self.before.pop() in (None, self.people())
                self.settle()

    def settle(self):
        """Count a row of the log. After a kill, a run on the stored pages brings the other files up to date."""
        self.logged += 1
        given = NameInput(NAME, (), SETTINGS, [])
        if "edit" in self.case.changes.cause:
            list(run_batch([given], self.folder, {"pages", "graph"}, Workers(1), add=Choices()))

    def sort_the_log(self):
        if self.logged:
            header, *rows = (log := self.case.folder / "decisions.csv").read_bytes().splitlines(keepends=True)
            log.write_bytes(header + b"".join(self.chance.sample(rows, len(rows))))

    def check(self):
        people = self.people()
        assert people.keys() == self.present
        assert len(self.case.result.decisions) == self.logged
        applying = [(verb, keys) for verb, keys in self.standing if set(keys) <= self.present]
        excluded = {keys[0] for verb, keys in applying if verb == "exclude"}
        assert {key for key, ids in people.items() if not ids} == excluded
        result = self.case.result
        hard = {frozenset(result.pages[p].title for p in (a, b)) for a, b, edge in result.edges() if edge["hard"]}
        assert hard <= {frozenset(keys) for verb, keys in applying if verb != "exclude"}
        with warnings.catch_warnings(record=True, action="always") as contradictions:
            gw.recluster(result)
        for verb, keys in applying:
            if (
                verb != "exclude"
                and excluded.isdisjoint(keys)
                and "cannot all hold" not in repr([str(one.message) for one in contradictions])
            ):
                assert (people[keys[0]] == people[keys[1]]) == (verb == "same")


@pytest.mark.filterwarnings("ignore::graphweps.GraphwepsWarning")
@pytest.mark.parametrize("seed", range(3))
def test_no_decision_is_lost_or_misapplied(tmp_path, monkeypatch, seed):
    history = History(tmp_path, seed, monkeypatch)
    steps = [history.decide] * 5 + [history.undo, history.replace_pages] * 2 + [history.add_pages, history.sort_the_log]
    for _ in range(25):
        history.chance.choice(steps)()
        history.check()
    assert history.logged
