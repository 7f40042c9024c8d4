import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# Suggested commands then read the same, however the tests were started.
os.environ["OUTFOX_COMMAND"] = "outfox"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty current folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


def pytest_itemcollected(item):
    """Of the slow tests, CI has time for those of the page and of the sandbox."""
    if item.path.parent.name in ("browser", "sandbox"):
        item.add_marker("in_ci")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the tests that are marked slow")


def pytest_runtest_setup(item):
    if item.get_closest_marker("slow") and not item.config.getoption("slow"):
        pytest.skip("slow; add --slow to run it")
