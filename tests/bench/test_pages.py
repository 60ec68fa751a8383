"""The pages, over HTTP, for an athlete with ten years of history and for a squad of 100."""

from datetime import timedelta

from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.providers.sandbox.sample import sample_marathoner
from stridewatch.worker.usecases.squad import discover_members
from stridewatch.worker.usecases.syncing import sync_squad
from tests.bench.seasons import live_for
from tests.bench.timing import median_s, report
from tests.pages import served
from tests.world import MONDAY

PAGES = (
    "today",
    "plan",
    "new-plan",
    "progress",
    f"day?on={MONDAY - DAY}",
    "sessions",
    "race",
    "card",
    "crew",
    "memory",
)
SQUAD = 100


def time_of(client, path):
    client.get(path).raise_for_status()
    return 1000 * median_s(lambda: client.get(path))


def test_the_pages_of_ten_years(world):
    live_for(world.account, 10)
    world.account.plan(MONDAY + 18 * WEEK - DAY, "Sample Marathon, goal 3:50", 42.2, category="RACE_A")
    world.sync(since=MONDAY - timedelta(days=3660))
    with served(world) as site, site.client() as client:
        for page in PAGES:
            report(f"The page `{page.partition('?')[0]}`", time_of(client, f"{world.account.id}/{page}"), "ms")


def test_the_roster(world):
    athletes = [sample_marathoner(world.sandbox, world.now, risky=number % 5 == 0) for number in range(SQUAD)]
    for athlete in athletes:
        athlete.activities[-1]["description"] = "Felt good on the hills"
    world.account.coaches = [athlete.id for athlete in athletes]
    discover_members(world.runtime, add_them=True)
    sync_squad(world.runtime, now=world.now)
    with served(world) as site, site.client() as client:
        report(f"The page of a roster of {SQUAD}", time_of(client, "roster"), "ms")
