import pytest

from stridewatch.domain.core.days import DAY
from tests.assistant import Host
from tests.world import MONDAY, NEXT_WEEK, at


@pytest.fixture
def runs(world):
    """The planned runs of a steady athlete: Tuesday, Thursday, Saturday and Sunday, this week and next."""
    world.run_weeks()
    world.account.upload(at(MONDAY - 20 * DAY, "17:00"), 5, 22, race=True)
    planned = [*world.plan_week(MONDAY), *world.plan_week(NEXT_WEEK)]
    world.sync()
    return planned


@pytest.fixture
def host(world, runs):
    return Host.of(world)
