"""An option is one that a coach would make, and it stays as it was offered."""

from random import Random

import pytest

from stridewatch.domain.core.days import DAY, WEEK
from tests.world import MONDAY, NEXT_WEEK, at, found


def offered(cli):
    return [proposal["id"] for proposal in cli("proposals", "--json").json if proposal["state"] == "proposed"]


@pytest.mark.parametrize("seed", range(10))
def test_no_run_is_cut_down_to_a_token(world, cli, seed):
    draw = Random(seed)
    usual_km = draw.randrange(16, 40)
    world.run_weeks(*[usual_km] * 6)
    world.plan_week(MONDAY, usual_km)
    runs = [world.account.plan(NEXT_WEEK + day * DAY, "Easy", draw.randrange(5, 12)) for day in range(6)]
    runs.append(world.account.plan(NEXT_WEEK + 6 * DAY, "Long run", usual_km // 2))
    world.sync()
    [option] = offered(cli)
    assert cli.now("proposals", "approve", option).code == 0
    left = [event for run in runs if (event := world.account.events[run["id"]])["category"] == "WORKOUT"]
    assert min(event["distance"] for event in left) >= 4000
    assert "Long run" in [event["name"] for event in left]


def test_an_option_keeps_its_id_while_the_figures_drift_and_goes_when_it_is_stale(world, cli):
    tuesday, *_ = world.plan_a_jump()
    world.sync()
    first = offered(cli)
    world.account.upload(at(MONDAY), 3)
    world.wait(days=1)
    world.sync()
    assert offered(cli) == first != []
    tuesday["distance"] = 16_000
    world.sync()
    assert offered(cli) not in (first, [])


def test_a_finding_that_was_let_stand_for_a_week_gets_no_harsher_option(world, cli):
    world.plan_a_jump()
    world.sync()
    assert offered(cli)
    world.run_week(MONDAY)
    world.account.upload(at(NEXT_WEEK + DAY), 15)
    world.wait(days=9)
    world.sync()
    assert (offered(cli), "Option" in world.note("plan")["description"]) == ([], False)


def test_a_long_option_is_summarised_and_says_where_its_details_are(world, cli):
    world.run_weeks()
    world.plan_week(MONDAY)
    for day in range(21):
        world.account.plan(NEXT_WEEK + day * DAY, "Easy", 11)
    world.sync()
    option, *_ = [one for one in cli("proposals", "--json").json if len(one["changes"]) > 8]
    [text] = [note["description"] for note in world.notes("plan") if option["id"] in note["description"]]
    assert f"{len(option['changes'])} changes" in text
    assert "For all of them, run: stridewatch proposals" in text


def test_no_option_adds_distance_to_the_week_of_a_tune_up_race(world, cli):
    world.run_weeks()
    world.account.upload(at(MONDAY - 9 * DAY, "17:00"), 20)
    world.plan_week(MONDAY)
    for day in (1, 2, 3):
        world.account.plan(NEXT_WEEK + day * DAY, "Easy", 6)
    world.account.plan(NEXT_WEEK + 6 * DAY, "Sample Half", 21.1, category="RACE_B")
    [share] = found(world.sync(), "long_run_share")
    assert (share["severity"], offered(cli)) == ("info", [])


def test_a_runner_who_has_stopped_is_offered_no_longer_run(world):
    for back in range(3, 7):
        world.run_week(MONDAY - back * WEEK, 16)
    for ahead, long_km in enumerate([5, 5, 6, 7, 8, 8.5]):
        for day, title, km in [(1, "Easy", 4), (3, "Easy", 4), (6, "Long run", long_km)]:
            world.account.plan(MONDAY + ahead * WEEK + day * DAY, title, km)
    world.account.plan(MONDAY + 6 * WEEK + DAY, "Easy", 4)
    world.account.plan(MONDAY + 6 * WEEK + 6 * DAY, "Sample 10K", 10, category="RACE_A")
    assert found(world.sync(), "long_run_too_short")
    assert "Option" not in world.note("race")["description"]


def test_two_notes_never_give_one_workout_two_lengths(world, cli):
    world.run_weeks()
    world.plan_week(MONDAY, 60)
    world.account.plan(MONDAY + 2 * DAY, "Tempo", 10)
    world.sync()
    cli.now("tell", "my calf is sore")
    world.sync()
    assert [note["name"] for note in world.notes() if "Option" in note["description"]] == ["Health: go easy for now"]
