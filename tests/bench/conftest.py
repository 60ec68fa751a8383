import pytest

from tests.bench.timing import MISSED


@pytest.fixture(autouse=True)
def every_target_is_met():
    MISSED.clear()
    yield
    assert not MISSED
