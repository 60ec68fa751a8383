from stridewatch.domain.core.days import DAY
from tests.bench.seasons import live_for
from tests.bench.timing import median_s, report
from tests.world import MONDAY


def test_a_year(world, cli):
    live_for(world.account, 1.2)
    world.sync(since=MONDAY - 500 * DAY)
    replay = ("replay", "--from", MONDAY - 365 * DAY, "--to", MONDAY - DAY, "--json")
    results = []
    measured = median_s(lambda: results.append(cli(*replay)), times=1)
    assert len(results[0].json) == 365
    report("Replay a year", measured, "s")
