"""Fixtures for all tests. Every page and person in the tests is made up."""

import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def weps_data():
    """The folder that holds weps1-train and weps2-test."""
    if not os.environ.get("WEPS_DATA"):
        pytest.skip("WEPS_DATA is not set")
    return Path(os.environ["WEPS_DATA"])
