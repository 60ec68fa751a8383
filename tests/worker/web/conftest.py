import pytest

from stridewatch.worker.usecases.squad import add_member
from stridewatch.worker.usecases.syncing import sync_squad
from tests.world import LAST_WEEK, MONDAY, at

NAMES = ("Sample Ana", "Sample Ben", "Sample Cleo")


@pytest.fixture
def squad(world):
    """A coach who does not run, with three athletes: one with a jump, one sound, and one with only a stub."""
    coach, athletes = world.account, [world.sandbox.add_account() for _ in NAMES]
    coach.coaches = [athlete.id for athlete in athletes]
    world.account = athletes[0]
    world.plan_a_jump()
    world.account = athletes[1]
    world.run_weeks()
    world.plan_week(MONDAY)
    athletes[2].add_stub(at(LAST_WEEK))
    world.account = coach
    for athlete, name in zip(athletes, NAMES, strict=True):
        add_member(world.runtime, athlete.id, name)
    sync_squad(world.runtime, now=world.now)
    return athletes
