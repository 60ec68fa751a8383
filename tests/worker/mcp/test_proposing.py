"""The model proposes, and we audit."""

import pytest

from stridewatch.domain.core.days import DAY, WEEK
from tests.assistant import Refusal, change
from tests.world import MONDAY, NEXT_WEEK

WEDNESDAY = MONDAY + 2 * DAY


def propose(host, *changes):
    return host("propose", reason="The athlete insists, and a doctor has cleared it.", changes=list(changes))


def codes(findings):
    return sorted((finding["code"], finding["severity"], finding["day"]) for finding in findings)


def test_the_findings_are_those_that_the_calendar_then_has(world, runs, host):
    result = propose(
        host,
        change("add", day=NEXT_WEEK + 2 * DAY, workout="2 km easy, 5 x 1 km at 10k pace with 2 min jog, 2 km easy"),
        change("replace", runs[7], workout="long 2h30"),
        change("move", runs[5], NEXT_WEEK + 4 * DAY),
        change("drop", runs[4]),
        change("add", day=NEXT_WEEK, workout="bike 45 min"),
    )
    assert host("approve", id=result["id"])["state"] == "verified"
    assert codes(result["findings"]) == codes(world.sync()["findings"]) != []
    assert "Was: Easy" in world.account.events[runs[7]["id"]]["description"]
    assert world.account.events[runs[4]["id"]]["name"] == "Rest (was: Easy)"


def test_a_reckless_week_comes_with_an_alternative_that_is_sound(world, runs, host):
    result = propose(
        host, change("replace", runs[7], workout="long 30 km"), change("add", day=NEXT_WEEK, workout="easy 12 km")
    )
    assert any(finding["severity"] == "high" and finding["is_new"] for finding in result["findings"])
    host("approve", id=result["alternative"]["id"])
    assert [finding for finding in world.sync()["findings"] if finding["severity"] != "info"] == []
    assert "About" not in world.account.events[runs[7]["id"]]["description"]
    assert 10_000 < world.account.events[runs[7]["id"]]["distance"] < 15_000


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"action": "add", "workout": "easy 5 km"}, "needs `day`"),
        ({"action": "add", "day": "2026-02-01", "workout": "easy 5 km"}, "from today, 2026-02-16"),
        ({"action": "add", "day": "2026-02-20", "workout": "something fun"}, "a distance or a time"),
        ({"action": "add", "day": "2026-02-20", "workout": "easy 900 km"}, "`workout`"),
        ({"action": "add", "day": "2026-02-20", "workout": "quidditch 90 min"}, "no sport that is known"),
        ({"action": "drop", "id": "7"}, "as `calendar` gives it"),
        ({"action": "erase", "id": "7"}, "'add', 'move', 'replace' or 'drop'"),
    ],
)
def test_an_error_says_how_to_call_again(host, asked, said):
    with pytest.raises(Refusal) as refusal:
        propose(host, asked)
    assert said in str(refusal.value)


def test_a_race_and_a_hidden_workout_are_not_the_models_to_change(world, host):
    race = world.account.plan(NEXT_WEEK + 5 * DAY, "Park 5k", 5, category="RACE_B")
    hidden = world.account.plan(NEXT_WEEK, "A surprise", 5, hide_from_athlete=True)
    world.sync()
    for row in (race, hidden):
        with pytest.raises(Refusal):
            propose(host, change("drop", row))
    assert "surprise" not in str([host("briefing"), host("calendar", first_day=MONDAY, last_day=NEXT_WEEK)])


@pytest.mark.parametrize(
    "workouts",
    [
        ["6x800m"],
        ["easy 25 km"],
        ["easy 8 km", "easy 8 km"],
        ["8 km"],
        ["easy 5 km, but flat out"],
        ["easy 3 km with 4 x 400m fast"],
        ["race 5 km"],
        ["easy 8 km at 4:00/km"],
        ["easy 8 km at 180 bpm"],
        ["walk 10 km at 4:10/km"],
    ],
    ids=str,
)
def test_a_mild_concern_allows_only_short_plain_easy_runs(host, workouts):
    host("tell", text="my calf hurts")
    result = propose(host, *(change("add", day=WEDNESDAY, workout=one) for one in workouts))
    assert (result["id"], result["state"], result["findings"][0]["code"]) == (None, "refused", "health_boundary")


def test_a_mild_concern_leaves_the_least_restrictive_steps_open(world, runs, host):
    hard = world.account.plan(WEDNESDAY, "Intervals 6x800m", 9)
    world.sync()
    host("tell", text="my calf hurts")
    assert propose(host, change("move", hard, WEDNESDAY + 2 * DAY))["id"] is None
    assert propose(host, change("move", hard, NEXT_WEEK + 2 * DAY))["id"]
    assert propose(host, change("replace", hard, workout="easy 5 km"))["id"]
    refused = propose(host, change("replace", hard, workout="10x400m"))
    assert host("approve", id=refused["alternative"]["id"])["state"] == "verified"
    assert world.account.events[hard["id"]]["name"].startswith("Easy run")


@pytest.mark.parametrize(("told", "may_ride"), [("limping", True), ("I have a fever", False)])
def test_a_serious_concern_allows_no_run_by_any_tool(runs, host, told, may_ride):
    host("tell", text=told)
    for asked in (change("add", day=MONDAY + 40 * DAY, workout="easy 2 km"), change("move", runs[0], WEDNESDAY)):
        assert propose(host, asked)["id"] is None
    assert host("build_plan", race="10k", race_date=MONDAY + 69 * DAY, for_the_calendar=True)["proposal"]["id"] is None
    assert bool(propose(host, change("replace", runs[0], workout="bike 30 min"))["id"]) == may_ride
    rest = host("adapt")["id"]
    assert host("approve", id=rest)["state"] == "verified"
    with pytest.raises(Refusal, match="health boundary"):
        host("undo", id=rest)


def test_a_concern_that_comes_up_later_stops_the_proposal_on_every_way_to_approve_it(world, host, cli):
    proposal = propose(host, change("add", day=WEDNESDAY, workout="6x800m"))["id"]
    count = len(world.account.events)
    host("tell", text="limping")
    with pytest.raises(Refusal, match="health boundary"):
        host("approve", id=proposal)
    assert "health concern" in cli.now("proposals", "approve", proposal).text
    assert (len(world.account.events), host.questions) == (count, [])


def test_a_trip_takes_three_calls(world, runs, host):
    host("tell", text="2026-02-19..2026-02-22", kind="blocked")
    host("approve", id=(proposal := host("adapt")["id"]))
    days = [one["day"] for one in host("calendar", first_day=MONDAY, last_day=MONDAY + 6 * DAY)["workouts"]]
    assert days and max(days) < "2026-02-19"

    host("tell", text="2026-02-19..2026-02-22", kind="unblocked")
    host("undo", id=proposal)
    assert "Sun 22 Feb Rest (was: Easy) becomes Easy" in host.questions[-1]
    briefing = host("briefing")
    assert (briefing["findings"], briefing["memory"]["constraints"], len(briefing["next_14_days"])) == ([], [], 8)


def test_a_week_of_rest_does_not_bring_a_warning_of_no_lighter_week(world, host):
    for week, km in enumerate((44, 48, 52), 2):
        world.plan_week(MONDAY + week * WEEK, km)
    world.sync()
    host("tell", text="limping")
    assert [one for one in host("adapt")["findings"] if one["code"] == "no_cutback" and one["severity"] != "info"] == []


def test_a_built_plan_takes_the_place_of_the_old_one_and_outlasts_a_trip(world, runs, host):
    host("tell", text="2026-02-19..2026-02-22", kind="blocked")
    built = host("build_plan", race="half", race_date=MONDAY + 69 * DAY, for_the_calendar=True)
    assert built["weeks"][0]["distance_km"] < 20 and built["weeks"][1]["distance_km"] >= 36
    assert [
        one
        for one in (*built["findings"], *built["proposal"]["findings"])
        if one["severity"] == "high" and one["code"] != "long_run_share"
    ] == []
    host("approve", id=built["proposal"]["id"])
    weeks = host("calendar", first_day=MONDAY, last_day=MONDAY + 69 * DAY)["weeks"]
    assert [week["still_planned_km"] for week in weeks] == pytest.approx(
        [week["distance_km"] for week in built["weeks"]], rel=0.03
    )
