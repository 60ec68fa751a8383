import re
from datetime import UTC, datetime
from pathlib import Path
from time import perf_counter

from stridewatch.providers.sandbox.sample import sample_marathoner
from tests.bench.timing import report
from tests.terminal import eventually
from tests.worker.service.test_serve import UPLOADED, served


def cycles(client):
    return float(re.search(r"cycle_seconds_count (.*)", client.get("/metrics").text)[1])


def with_a_marathoner(world, cli):
    world.sandbox.accounts.clear()
    world.account = sample_marathoner(world.sandbox, datetime.now(UTC))
    cli.connect(world)


def test_webhooks_are_answered_while_cycles_run(world, cli):
    with_a_marathoner(world, cli)
    with served(cli, every_s=0.01, debounce_s=0, quiet=True) as (_, client):
        times = []
        for _ in range(1000):
            start = perf_counter()
            client.post("/webhooks/intervals", json=UPLOADED).raise_for_status()
            times.append(perf_counter() - start)
    report("Webhook answer, 99th percentile", 1000 * sorted(times)[989], "ms")


def test_a_burst(world, cli):
    with served(cli, debounce_s=1) as (_, client):
        for _ in range(1000):
            client.post("/webhooks/intervals", json=UPLOADED)
        eventually(lambda: not world.athletes.any_cycle_is_requested() and cycles(client) > 1)
        report("Cycles for 1,000 webhooks", cycles(client) - 1, target=3)


def test_memory_and_store_over_two_thousand_cycles(world, cli):
    with_a_marathoner(world, cli)
    with served(cli, every_s=0.005, quiet=True) as (process, client):
        marks = []
        for count in range(200, 2201, 200):
            eventually(lambda count=count: cycles(client) >= count, pause_s=1)
            resident = re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]
            marks.append((int(resident) / 1024, (world.home / "stridewatch.db").stat().st_size))
    report("Growth of the daemon's memory over 2,000 cycles", marks[-1][0] - marks[0][0], "MiB")
    report("Growth of the store from cycle 1,000 on", marks[-1][1] - marks[4][1], "bytes", target=0)
    report("The daemon's memory", marks[-1][0], "MiB")
