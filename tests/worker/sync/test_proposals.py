"""A workout changes only with consent, and can be put back."""

from copy import deepcopy

import pytest

from stridewatch.domain.core.days import DAY
from stridewatch.providers.sandbox import faults
from stridewatch.providers.sandbox.workout_text import with_steps
from tests.world import MONDAY, NEXT_WEEK, found

FIELDS = ("category", "start_date_local", "name", "description", "distance", "color")


def workouts(world):
    return {e["id"]: [e[name] for name in FIELDS] for e in world.account.events.values() if e not in world.notes()}


def listed(cli):
    return {proposal["id"]: proposal["state"] for proposal in cli("proposals", "--json").json}


@pytest.fixture
def offer(world, cli):
    """The id of a proposal for next week's jump."""
    for workout in world.plan_a_jump():
        workout.update(name="Easy 15 km with the club", description="Meet at the bridge", color="red")
    world.sync()
    [proposal_id] = listed(cli)
    return proposal_id


def test_the_note_shows_the_proposal_and_nothing_changes_until_it_is_approved(world, cli, offer):
    before = workouts(world)
    assert f"Option {offer}: Tue 24 Feb 9 km, not 15" in world.note("plan")["description"]
    world.sync()
    assert (listed(cli), workouts(world)) == ({offer: "proposed"}, before)

    assert cli.now("proposals", "approve", offer.lower()).code == 0
    assert ["Easy 9 km with the club", "Meet at the bridge", 9000, "red"] in [w[2:] for w in workouts(world).values()]
    assert not [finding for finding in world.sync()["findings"] if finding["severity"] != "info"]
    assert (listed(cli), world.notes("plan")) == ({offer: "verified"}, [])

    assert cli.now("proposals", "undo", offer).code == 0
    world.sync()
    assert (listed(cli), workouts(world)) == ({offer: "undone"}, before)


def test_a_rejected_proposal_is_not_offered_again(world, cli, offer):
    cli.now("proposals", "reject", offer)
    world.sync()
    assert listed(cli) == {offer: "rejected"}
    assert "Option" not in world.note("plan")["description"]


@pytest.mark.parametrize("change", ["edited", "deleted", "passed"])
def test_a_stale_proposal_is_refused(world, cli, offer, change):
    tuesday = next(e for e in world.account.events.values() if e["start_date_local"].startswith("2026-02-24"))
    {"edited": lambda: tuesday.update(distance=14_000), "deleted": lambda: world.delete(tuesday), "passed": lambda: world.wait(days=9)}[change]()  # fmt: skip
    before = workouts(world)
    result = cli.now("proposals", "approve", offer)
    assert (result.code, "stale" in result.err, listed(cli), workouts(world)) == (2, True, {offer: "stale"}, before)


def test_undo_does_not_overwrite_a_later_edit(world, cli, offer):
    cli.now("proposals", "approve", offer)
    next(e for e in world.account.events.values() if e["distance"] == 9000)["description"] = "New words"
    before = workouts(world)
    assert (cli.now("proposals", "undo", offer).code, workouts(world)) == (2, before)


@pytest.mark.parametrize("after_effect", [False, True])
def test_one_that_is_cut_short_is_finished_by_the_next_cycle(world, cli, offer, after_effect):
    world.sandbox.fail("PUT", faults.status(502), skip=1, after_effect=after_effect)
    assert cli.now("proposals", "approve", offer).code == (0 if after_effect else 3)
    world.sandbox.recover()
    assert not found(world.sync(), "volume_jump")
    assert listed(cli) == {offer: "verified"}


@pytest.mark.parametrize("fault", ["refused", "altered"])
def test_one_that_fails_halfway_is_rolled_back(world, cli, offer, fault):
    before, writes = workouts(world), iter(range(99))
    if fault == "refused":
        world.sandbox.fail("PUT", faults.status(422), skip=1, times=1)
    else:
        world.sandbox.intervals.alter_write = lambda row: {**row, "distance": 1} if next(writes) == 1 else row
    result = cli.now("proposals", "approve", offer)
    assert (result.code, "rolled back" in result.err, listed(cli), workouts(world)) == (
        3,
        True,
        {offer: "failed"},
        before,
    )


def test_a_structured_workout_keeps_valid_steps(world, cli):
    world.run_weeks()
    text = "Bring gels\n\n- 5km Z2 Pace\n\n5x\n- 800mtr Z2 Pace\n- 200mtr Z1 Pace\n\n- 5km Z2 Pace"
    for workout in world.plan_week(MONDAY, 60):
        workout.update(with_steps({**workout, "description": text}))
    world.sync()
    assert cli.now("proposals", "approve", *listed(cli)).code == 0
    assert not found(world.sync(), "volume_jump")
    for workout in (event for event in world.account.events.values() if event["category"] == "WORKOUT"):
        assert workout["description"].startswith("Bring gels")
        assert len(workout["workout_doc"]["steps"]) == 3


def test_a_dropped_run_is_not_deleted_and_a_moved_one_avoids_blocked_days(world, cli):
    world.run_weeks()
    world.configure(athlete={"blocked_days": "mon,wed,thu,fri"})
    planned = deepcopy(world.plan_week(MONDAY))
    assert found(world.sync(), "blocked_day")
    cli.now("proposals", "approve", *listed(cli))
    assert workouts(world)[planned[1]["id"]][:3] == ["NOTE", "2026-02-19T00:00:00", "Rest (was: Easy)"]


PLAN = "week,day,type,km\n1,Tue,tempo,8\n1,Thu,intervals,6x400m\n1,Sun,long,90 min\n2,Tue,easy,0.4\n2,Sun,race,10\n"


def test_a_pushed_plan_lands_before_its_race_once_and_can_be_undone(world, cli):
    world.sandbox.intervals.honours_upsert = False
    push = ("plan", "push", "-", "--race-date", NEXT_WEEK + 5 * DAY, "--json")
    proposal = cli.now(*push, stdin=PLAN).json
    assert (cli.now(*push, stdin=PLAN).json["id"], world.account.events) == (proposal["id"], {})
    world.sandbox.fail("POST", faults.timeout, skip=2, times=1, after_effect=True)
    assert cli.now("proposals", "approve", proposal["id"]).code == 0
    assert cli.now(*push, stdin=PLAN).json["changes"] == []

    tempo, intervals, long, easy, race = world.account.events.values()
    assert (tempo["start_date_local"][:10], tempo["distance"], len(tempo["workout_doc"]["steps"])) == (
        "2026-02-17",
        8000,
        3,
    )
    assert (intervals["workout_doc"], long["moving_time"], easy["distance"]) == (None, 5400, 400)
    assert (race["category"], race["start_date_local"][:10], race["distance"]) == ("RACE_A", "2026-02-28", 10_000)
    assert (cli.now("proposals", "undo", proposal["id"]).code, world.account.events) == (0, {})


def test_a_dry_run_stores_no_proposal_and_lets_none_go_stale(world, cli):
    jump = world.plan_a_jump()
    [shown] = [action for action in world.sync(dry_run=True)["actions"] if action["key"].startswith("plan")]
    assert ("Option" in shown["text"], listed(cli)) == (True, {})

    world.sync()
    before = listed(cli)
    world.delete(*jump)
    world.sync(dry_run=True)
    assert listed(cli) == before != {}


@pytest.mark.parametrize("writes_before", [0, 1, 2])
def test_a_store_that_fails_during_an_approval_by_reply_is_never_called_no_change(world, cli, offer, writes_before):
    def sql(statement):
        with world.runtime.database.writing() as connection:
            connection.exec_driver_sql(statement)

    def fail_the_store_in_time(request):
        if request.startswith("PUT") and len(world.sandbox.writes) == writes_before:
            sql("CREATE TRIGGER full BEFORE UPDATE ON proposal BEGIN SELECT RAISE(ABORT, 'disk full'); END")

    world.note("plan")["description"] += f"\napply {offer}"
    before = workouts(world)
    world.sandbox.requests.clear()
    world.sandbox.before_request = fail_the_store_in_time
    result = cli.now("sync")
    assert (result.code, "disk full" in result.err, workouts(world) != before) == (2, True, True)
    assert "Your reply" not in world.note("plan")["description"]

    world.sandbox.before_request = lambda _: None
    sql("DROP TRIGGER full")
    assert (world.sync()["status"], listed(cli)) == ("ok", {offer: "verified"})
    assert "done, and your calendar shows it." in world.note("plan")["description"]


def test_an_approval_whose_record_is_lost_is_never_called_no_change(world, cli, offer):
    world.note("plan")["description"] += f"\napply {offer}\napply ABC123"
    world.wipe_store()
    world.sync()
    lost, unknown = [line for line in world.note("plan")["description"].splitlines() if line.startswith("Your reply")]
    assert lost.endswith("part of it may have been applied. Check those workouts.")
    assert unknown.endswith("there is no such option. Nothing was changed.")


STRUCTURED = {
    "seconds without a unit": "- 5km Z1 Pace\n\n6x\n- 1m30 Z2 Pace\n- 1m Z1 Pace\n\n- 7km Z1 Pace",
    "meters": "- 6km Z1 Pace\n\n4x\n- 500meters Z2 Pace\n\n- 7000meters Z1 Pace",
    "a count before its words": "- 5km Z1 Pace\n\n8x hills\n- 500mtr Z2 Pace\n\n- 6km Z1 Pace",
    "ten repeats": "- 5km Z1 Pace\n\n10x\n- 500mtr Z2 Pace\n\n- 5km Z1 Pace",
    "timed steps at a pace": "- 40m 5:30-5:50/km Pace\n\n- 8km 5:30/km Pace",
    "timed ends around repeats": "- 30m Z1 Pace\n\n5x\n- 1km Z2 Pace\n\n- 25m Z1 Pace",
    "a dashed list in prose": "Remember:\n- take a gel at 8km\n- turn at the 5km sign\n\n- 15km Z1 Pace",
}


@pytest.mark.parametrize("form", STRUCTURED)
def test_a_change_to_any_structured_workout_holds(world, cli, form):
    workouts = world.plan_a_jump()
    for workout in workouts:
        workout.update(with_steps({**workout, "description": STRUCTURED[form]}))
    world.sync()
    assert cli.now("proposals", "approve", *listed(cli)).code == 0
    texts = [world.account.events[workout["id"]]["description"] for workout in workouts]
    assert any(text != STRUCTURED[form] for text in texts)
    prose = [line for line in STRUCTURED[form].splitlines() if " at " in line]
    assert all(line in text for text in texts for line in prose)


def test_a_dashed_list_that_is_only_prose_keeps_its_figures(world, cli):
    prose = "- meet at the 2km marker\n- 10km loop by the river"
    workouts = world.plan_a_jump()
    for workout in workouts:
        workout["description"] = prose
    world.sync()
    cli.now("proposals", "approve", *listed(cli))
    assert all(prose in world.account.events[workout["id"]]["description"] for workout in workouts)
