import json
import os
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest
from distributed import Client, LocalCluster

from graphweps.workspace.workers import start_workers
from tests.made_up import files_in, read_rows, write_names

NAMES = 12


@pytest.fixture(scope="module")
def batch(cli, tmp_path_factory):
    """A file of many names, and the files that one process makes of it."""
    folder = tmp_path_factory.mktemp("batch")
    write_names(folder / "pages.jsonl", NAMES, pages_each=40)
    cli("run", folder / "pages.jsonl", "--out", folder / "out", "--jobs", 1)
    return folder / "pages.jsonl", files_in(folder / "out")


def start(*arguments):
    command = [sys.executable, "-m", "graphweps", "run", *map(str, arguments)]
    # A test run that a shell put in the background ignores Ctrl-C, and the child would inherit that.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, **pipes, text=True, start_new_session=True)
    finally:
        signal.signal(signal.SIGINT, before)


def wait_for_a_name(out, process):
    while not any(out.glob("*/roster.json")):
        assert process.poll() is None, process.communicate()
        time.sleep(0.005)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_batch_resumes_to_the_same_bytes(cli, batch, tmp_path, stop):
    pages, expected = batch
    process = start(pages, "--out", tmp_path, "--jobs", 2)
    wait_for_a_name(tmp_path, process)
    workers = psutil.Process(process.pid).children()
    (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
    assert "Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode != 0
    assert len(workers) >= 2
    finished = {file: file.stat().st_mtime_ns for file in tmp_path.glob("*/roster.json")}
    next(iter(finished)).with_name(".graph.json.4242.part").write_text("What a kill leaves of a file being written")
    assert "already done" in cli("run", pages, "--out", tmp_path, "--jobs", 1).stdout
    assert all(file.stat().st_mtime_ns == written for file, written in finished.items())
    assert files_in(tmp_path) == expected


def test_a_dask_cluster_gives_the_same_bytes_though_a_worker_is_killed(batch, tmp_path):
    pages, expected = batch
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        victim = min(client.run(os.getpid).values())
        process = start(pages, "--out", tmp_path, "--scheduler", cluster.scheduler_address)
        wait_for_a_name(tmp_path, process)
        os.kill(victim, signal.SIGKILL)
        assert len(list(tmp_path.glob("*/roster.json"))) < NAMES
        errors = process.communicate(timeout=180)[1]
    assert process.returncode == 0, errors
    assert files_in(tmp_path) == expected


def test_one_failing_name_stops_no_other(cli, tmp_path):
    good, bad, _ = write_names(tmp_path / "pages.jsonl", 3)
    with (tmp_path / "pages.jsonl").open("a") as file:
        file.write(f'{{"name": "{bad}", "id": "x", "text": "One page too many."}}\n')
    (tmp_path / "small.toml").write_text("[limits]\npages_per_name = 6\n")
    flags = ["--config", tmp_path / "small.toml", "--preset", "kiesel", "--jobs", 1]
    outcome = cli("run", tmp_path / "pages.jsonl", "--out", tmp_path / "out", *flags, status=1)
    assert f"1 name of 3 failed: {bad}" in outcome.stderr
    assert good in outcome.stdout
    assert len(read_rows(tmp_path / "out" / "people.csv")) == 12


def test_a_job_that_kills_its_process_fails_alone():
    with start_workers(2) as workers:
        outcomes = dict(workers.map(eval, ["1 + 1", "__import__('os')._exit(1)", "2 + 2", "3 + 3", "4 + 4", "1 / 0"]))
    assert [outcomes.pop(f"{n} + {n}") for n in (1, 2, 3, 4)] == [2, 4, 6, 8]
    assert isinstance(outcomes.pop("1 / 0"), ZeroDivisionError)
    assert ["killed" in str(error) for error in outcomes.values()] == [True]


@pytest.fixture
def threads():
    """A Dask cluster inside this process, on loopback."""
    options = {"n_workers": 1, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(processes=False, protocol="tcp://", **options) as cluster:
        yield cluster


def test_a_case_with_decisions_gives_the_same_bytes_on_dask(cli, threads, tmp_path):
    name, _ = write_names(tmp_path / "first.jsonl", 2)
    write_names(tmp_path / "later.jsonl", 2, pages_each=8)
    here, there = tmp_path / "here", tmp_path / "there"
    cli("run", tmp_path / "first.jsonl", "--out", here, "--jobs", 1)
    for decision in (
        "move 0 new",
        "also 1 2",
        "label 3 Pilot",
        "confirm 2 email=a@kiln.example",
        "exclude 4 5",
        "undo",
    ):
        cli("decide", here, *decision.split(), "--name", name)
    shutil.copytree(here, there)
    cli("run", tmp_path / "later.jsonl", "--add", "--out", here, "--jobs", 1)
    cli("run", tmp_path / "later.jsonl", "--add", "--out", there, "--scheduler", threads.scheduler_address)
    assert files_in(here) == files_in(there)


def dask(part, *arguments):
    command = [sys.executable, "-m", f"distributed.cli.dask_{part}", *map(str, arguments), "--host", "127.0.0.1"]
    return subprocess.Popen(
        [*command, "--no-dashboard", "--dashboard-address", "127.0.0.1:0"], stderr=subprocess.DEVNULL
    )


def test_a_scheduler_without_workers_or_killed_is_one_message_and_the_run_resumes(cli, batch, tmp_path, monkeypatch):
    (pages, expected), card, out = batch, tmp_path / "scheduler.json", tmp_path / "out"
    monkeypatch.setattr("graphweps.workspace.workers._WORKER_SECONDS", 0.5)
    started = [dask("scheduler", "--port", 0, "--scheduler-file", card)]
    try:
        while not (card.exists() and card.read_text().endswith("}")):
            assert started[0].poll() is None
            time.sleep(0.05)
        address = json.loads(card.read_text())["address"]
        said = cli("run", pages, "--out", out, "--scheduler", address, status=1).stderr
        assert all(part in said for part in ("has no workers. Waiting", "the same command resumes"))

        started += [
            dask("worker", address, "--no-nanny", "--nthreads", 1),
            start(pages, "--out", out, "--scheduler", address),
        ]
        wait_for_a_name(out, started[-1])
        started[0].kill()
        errors = started[-1].communicate(timeout=120)[1]
    finally:
        for process in started:
            process.kill()
            process.wait()
    assert (started[-1].returncode, "Traceback" in errors) == (1, False), errors
    assert "connection to the Dask scheduler was lost" in errors
    assert "already done" in cli("run", pages, "--out", out, "--jobs", 1).stdout
    assert files_in(out) == expected
