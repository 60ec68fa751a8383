"""The cycle, the commands' start-up, and reconcile."""

import subprocess
import sys
from datetime import timedelta
from random import Random
from statistics import median
from time import perf_counter, process_time

from stridewatch.domain.training.reconcile.sessions import reconcile
from stridewatch.domain.training.recording import INTERVALS, STRAVA, Recording
from stridewatch.worker.cycle import run_cycle
from tests.bench.seasons import live_for
from tests.bench.timing import median_s, report
from tests.terminal import PROGRAM
from tests.world import MONDAY, World, at

LIBRARIES = "import httpx, tenacity, sqlmodel, pydantic_settings, typer; httpx.Client()"


def outside_the_sandbox_s(world, work, clock):
    handle, inside = world.sandbox._answer, []

    def timed(request):
        start = clock()
        reply = handle(request)
        inside.append(clock() - start)
        return reply

    world.sandbox._answer, start = timed, clock()
    work()
    del world.sandbox._answer
    return clock() - start - sum(inside)


def with_history(world, years):
    live_for(world.account, years)
    world.sync(since=MONDAY - timedelta(days=366 * years))
    assert world.sync()["actions"] == []
    assert world.sandbox.count("intervals") == 3
    return lambda: outside_the_sandbox_s(world, lambda: run_cycle(world.runtime, lambda: world.now), process_time)


def test_an_unchanged_cycle(tmp_path):
    with World(tmp_path / "one") as one, World(tmp_path / "ten") as ten:
        cycles = with_history(one, 1), with_history(ten, 10)
        year_s, decade_s = map(median, zip(*([cycle() for cycle in cycles] for _ in range(41)), strict=True))
    report("With ten years of history", decade_s / year_s, "x", target=1.2)
    report("An unchanged cycle, CPU", 1000 * year_s, "ms")


def test_a_first_sync_of_ten_years(world):
    live_for(world.account, 10, runs_a_week=9.7)
    assert len(world.account.activities) >= 5000
    taken_s = outside_the_sandbox_s(world, lambda: world.sync(since=MONDAY - timedelta(days=3660)), perf_counter)
    report("First sync of ten years", taken_s, "s")


def run(command):
    """Its time, and its peak memory in MiB."""
    # A process inherits the peak of the one that it was forked from, so a small one goes in between.
    between = "import resource, subprocess, sys, time; t = time.perf_counter(); subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True); print(time.perf_counter() - t, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)"
    return tuple(map(float, subprocess.check_output([sys.executable, "-c", between, *map(str, command)]).split()))


def against_the_libraries(*words):
    pairs = [(run([PROGRAM, *words]), run([sys.executable, "-c", LIBRARIES])) for _ in range(11)]
    ours_s, theirs_s = (median(pair[side][0] for pair in pairs) for side in (0, 1))
    print(f"\n({1000 * ours_s:.0f} ms against {1000 * theirs_s:.0f} ms)", end="")
    return ours_s / theirs_s, pairs[-1][0][1]


def test_sync_as_a_new_process(world, cli):
    with_history(world, 1)
    ratio, memory = against_the_libraries("sync", "--now", world.now.isoformat())
    report("Its memory", memory, "MiB")
    report("An unchanged sync, against importing its libraries", ratio, "x", target=1.4)


def test_commands_that_need_no_account(tmp_path):
    (plan := tmp_path / "plan.csv").write_text(
        "week,day,type,km\n" + "".join(f"{w},{d},easy,8\n" for w in range(1, 19) for d in ("Tue", "Thu", "Sat"))
    )
    legs = tmp_path / "legs.csv"
    legs.write_text("name,km,up_m,down_m,terrain,water_at_end\nHut,4,600,0,trail,yes\nValley,6,0,600,trail,no\n")
    commands = {
        "--help": ["--help"],
        "plan check": ["plan", "check", plan],
        "plan fix": ["plan", "fix", plan],
        "plan build": ["plan", "build", "--race", "marathon", "--weeks", "18", "--current-km", "40"],
        "hike": ["hike", legs, "--start", "08:00", "--sunset", "18:00"],
        "race card": ["race", "card", "--distance", "marathon", "--goal", "3:30"],
    }
    for name, words in commands.items():
        report(f"{name}, against importing the libraries", against_the_libraries(*words)[0], "x", target=0.6)


def recordings(number):
    """Two sessions a day, a third of them on a second device too."""
    chance, made = Random(1), []
    while len(made) < number:
        start = at(MONDAY.replace(year=1900)) + timedelta(hours=9 * len(made), seconds=chance.randrange(3000))
        distance_m = chance.uniform(6000, 20_000)
        for provider in (INTERVALS, STRAVA)[: 1 + (chance.random() < 0.33)]:
            start += timedelta(seconds=chance.randrange(20))
            made.append(
                Recording(
                    provider,
                    str(len(made)),
                    start,
                    sport="Run",
                    distance_m=distance_m,
                    moving_s=distance_m / 3,
                    elapsed_s=distance_m / 3,
                )
            )
    return made


def test_reconcile():
    few, many = recordings(10_000), recordings(100_000)
    few_s, many_s = median_s(lambda: reconcile(few), 5), median_s(lambda: reconcile(many), 3)
    report("Reconcile 100,000, against 10,000", many_s / few_s, "x", target=12)
    report("Reconcile 100,000", many_s, "s")
