"""Fixtures for all tests. Every page and person in the tests is made up."""

import os
import shutil
import signal
from pathlib import Path

import pytest
from hypothesis import settings
from typer.testing import CliRunner

from graphweps.commands.app import app

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, and would pass that on to the programs that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def weps_data():
    """The folder that holds weps1-train and weps2-test."""
    if not os.environ.get("WEPS_DATA"):
        pytest.skip("WEPS_DATA is not set")
    return Path(os.environ["WEPS_DATA"])


@pytest.fixture(scope="session")
def cli():
    """Call the program in this process. The exit status must be `status`, and no exception may escape."""

    def call(*arguments, status=0, typed=None):
        outcome = CliRunner().invoke(app, list(map(str, arguments)), input=typed, catch_exceptions=False)
        assert outcome.exit_code == status, outcome.output
        return outcome

    return call


@pytest.fixture(scope="session")
def pristine_demo(cli, tmp_path_factory):
    """The output folder of `graphweps demo`, for tests that only read it."""
    folder = tmp_path_factory.mktemp("pristine") / "demo"
    cli("demo", "--out", folder)
    return folder


@pytest.fixture
def demo(pristine_demo, tmp_path):
    """A copy of the demo's output folder, with the pages in `pages`."""
    return Path(shutil.copytree(pristine_demo, tmp_path / "demo"))
