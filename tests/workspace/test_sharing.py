"""One name's pages on several cores. The pages are made up."""

import os
import subprocess
import sys
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor

import pytest

import graphweps as gw
from graphweps.workspace.sharing import share

PAGES = [gw.Page(str(number), text="Ada Quill mends clocks. " * 500) for number in range(50)]


def test_every_page_is_done_once_and_in_order():
    seen = []
    with ThreadPoolExecutor(2) as others:
        done = share(others, lambda page: seen.append(page.id) or page.id, PAGES)
    assert done == [page.id for page in PAGES] == sorted(seen, key=int)


def test_a_killed_process_gives_a_message():
    class Broken:
        def submit(self, *_):
            raise BrokenExecutor

    with pytest.raises(gw.GraphwepsError, match="killed"):
        share(Broken(), str, PAGES)


def test_two_cores_give_the_same_bytes_as_one(pristine_demo, tmp_path):
    pages = tmp_path / "pages"
    pages.mkdir()
    for page in (pristine_demo / "pages").glob("*.html"):
        (pages / page.name).write_bytes(page.read_bytes() + b"<!--" + b"x" * 30_000 + b"-->")
    for jobs in "12":
        command = ["run", pages, "--name", "Nora Vellacott", "--out", tmp_path / jobs, "--jobs", jobs]
        subprocess.run([sys.executable, "-m", "graphweps", *map(os.fspath, command)], check=True, capture_output=True)
    one, two = ((tmp_path / jobs / "Nora Vellacott" / "graph.json").read_bytes() for jobs in "12")
    assert one == two
