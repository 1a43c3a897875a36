import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from distributed import Client, LocalCluster

from graphweps.workers import start_workers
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
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, start_new_session=True)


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
