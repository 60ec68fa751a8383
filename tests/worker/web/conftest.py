import pytest

from stridewatch.worker.usecases.squad import add_member
from stridewatch.worker.usecases.syncing import sync_squad

NAMES = ("Sample Ana", "Sample Ben", "Sample Cleo")


@pytest.fixture
def squad(world):
    """Their coach does not run."""
    athletes = world.coach_three_athletes()
    for athlete, name in zip(athletes, NAMES, strict=True):
        add_member(world.runtime, athlete.id, name)
    sync_squad(world.runtime, now=world.now)
    return athletes
