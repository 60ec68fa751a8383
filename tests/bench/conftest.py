import pytest

from stridewatch.worker.cli import collect_seldom
from tests.bench.timing import MISSED


@pytest.fixture(autouse=True)
def every_target_is_met():
    MISSED.clear()
    yield
    assert not MISSED


@pytest.fixture(autouse=True, scope="session")
def as_the_installed_command_runs():
    collect_seldom()
