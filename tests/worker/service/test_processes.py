"""Real processes: several at once, killed, and stopped."""

import signal
from threading import Event

import pytest

from tests.terminal import eventually, finish
from tests.world import LAST_WEEK, at


def start_sync(cli):
    return cli.start("sync", "--json", "--now", cli.world.now.isoformat())


def test_cycles_that_start_together_on_an_empty_home_swap_one_token_and_write_each_note_once(world, cli):
    world.link_strava()
    world.plan_a_jump()
    world.sandbox.intervals.honours_upsert = False
    cli.connect(world)
    results = [finish(process) for process in [start_sync(cli) for _ in range(3)]]
    assert [(result.code, result.err) for result in results] == [(0, "")] * 3
    assert (world.account.token_swaps, len(world.sandbox.writes), len(world.notes())) == (1, 2, 2)


def test_a_sync_that_finds_another_running_leaves_it_a_request(world, cli):
    world.run_weeks()
    busy = []

    def meanwhile(request):
        if request.endswith("wellness") and not busy:
            world.account.upload(at(LAST_WEEK), 5)
            busy.append(finish(start_sync(cli)))

    world.sandbox.before_request = meanwhile
    result = cli.now("sync", "--json").json
    assert (busy[0].code, busy[0].json["status"]) == (0, "busy")
    assert result["baseline"]["latest_week"]["distance_m"] == 45_000


@pytest.mark.parametrize("moment", ["POST", "/events/1"])
def test_a_kill_around_a_write_leaves_one_note_and_a_settled_journal(world, cli, moment):
    world.run_weeks()
    world.sandbox.intervals.honours_upsert = False
    process = start_sync(cli)
    world.sandbox.before_request = lambda request: process.kill() if moment in request else None
    assert finish(process).code == -signal.SIGKILL
    eventually(world.notes)
    assert cli.now("sync", "--json").json["status"] == "ok"
    assert len(world.notes()) == 1
    assert [write.state for write in world.store.notes.journal().values()] == ["verified"]


def test_serve_cycles_on_schedule_and_finishes_its_cycle_on_sigterm(world, cli):
    cli.set(serve={"every_s": 0.2})
    process, stopped = cli.start("serve"), Event()

    def stop_in_the_third_cycle(request):
        if request.endswith("wellness") and sum("wellness" in line for line in world.sandbox.requests) == 2:
            process.terminate()
            stopped.set()

    world.sandbox.before_request = stop_in_the_third_cycle
    result = finish(process)
    assert (result.code, stopped.is_set()) == (0, True)
    assert world.sandbox.requests[-1].endswith("events")
    assert result.err.count("Cycle ok") >= 3
    assert world.account.api_key not in result.text
