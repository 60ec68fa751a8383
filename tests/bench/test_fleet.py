import os
import re
from bisect import bisect_left
from pathlib import Path
from time import monotonic

from tests.bench.timing import median_s, report
from tests.terminal import eventually, finish
from tests.worker.service.test_squad import enrol

ATHLETES = int(os.environ.get("BENCH_ATHLETES", 1000))


def two_workers(world, cli, requests_per_s):
    cli.connect(world)
    cli.set(fleet={"requests_per_s": requests_per_s}, serve={"every_s": 86_400})
    return [cli.start("fleet", "work", quiet=True) for _ in range(2)]


def stop(workers):
    for worker in workers:
        worker.terminate()
        finish(worker)


def test_a_sweep_and_the_roster(world, cli, postgres):
    accounts = enrol(world, postgres.new_database(), ATHLETES)
    times = []
    world.sandbox.before_request = lambda request: times.append(monotonic()) if request.endswith("wellness") else None
    workers = two_workers(world, cli, 0)
    try:
        for done in range(100, ATHLETES + 1, 100):
            eventually(lambda done=done: len(times) >= done, 0.5)
        eventually(lambda: all(account.notes for account in accounts), 0.5)
        times.clear()
        with world.runtime.database.writing() as connection:
            connection.exec_driver_sql("UPDATE member SET due_at = 0")
        for done in range(100, ATHLETES - 9, 10):
            eventually(lambda done=done: len(times) >= done, 0.5)
        resident = [
            re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{worker.pid}/status").read_text())[1] for worker in workers
        ]
    finally:
        stop(workers)
    report(f"Roster of {ATHLETES}", median_s(lambda: cli("roster"), 3), "s")
    report("A worker's memory", max(map(int, resident)) / 1024, "MiB")
    report(f"An unchanged cycle in a sweep of {ATHLETES}", 1000 * (times[-1] - times[0]) / len(times), "ms")


def test_a_shared_limit_of_ten_a_second(world, cli, postgres):
    enrol(world, postgres.new_database(), 60)
    times = []
    world.sandbox.before_request = lambda _: times.append(monotonic())
    workers = two_workers(world, cli, 10)
    try:
        eventually(lambda: len(times) >= 200, 0.5)
    finally:
        stop(workers)
    report("Share of the limit left unused", 100 - 10 * 180 / (times[199] - times[19]), "%")
    report("Most requests in any second", max(bisect_left(times, at + 1) - n for n, at in enumerate(times)), target=10)
