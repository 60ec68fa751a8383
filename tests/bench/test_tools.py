"""The assistant's tools, through the SDK's client, for an athlete with ten years of history."""

from datetime import timedelta
from statistics import median
from time import perf_counter

from tests.assistant import Host
from tests.bench.seasons import live_for
from tests.bench.timing import report
from tests.world import MONDAY

READS = {
    "briefing": {},
    "today": {},
    "calendar": {"first_day": str(MONDAY - timedelta(weeks=2)), "last_day": str(MONDAY + timedelta(weeks=2))},
    "predict": {"distance": "marathon"},
    "race_card": {"distance": "marathon", "goal": "3:50"},
    "memory": {"search": "calf"},
    "review": {},
}


def test_warm_reads(world):
    live_for(world.account, 10)
    world.sync(since=MONDAY - timedelta(days=3660))

    async def timed(client):
        for tool, arguments in READS.items():
            times_s = []
            for _ in range(10):
                start = perf_counter()
                assert not (await client.call_tool(tool, arguments)).is_error
                times_s.append(perf_counter() - start)
            report(f"A warm `{tool}`", 1000 * median(times_s[1:]), "ms")

    Host.of(world).using(timed)
