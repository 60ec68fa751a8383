"""When life breaks the plan, one option rebuilds the coming weeks."""

from collections import Counter
from copy import deepcopy

import pytest

from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.domain.memory.time_limits import sounds_like_a_limit, time_limits
from stridewatch.providers.sandbox.workout_text import with_steps
from tests import runners
from tests.planned_seasons import Season, day_of
from tests.world import MONDAY, NEXT_WEEK, found, warnings

TUESDAY, THURSDAY, SATURDAY, SUNDAY = (NEXT_WEEK + days * DAY for days in (1, 3, 5, 6))


@pytest.fixture
def season(world, cli, tmp_path):
    return Season.begun(world, cli, tmp_path / "plan.csv")


def names(season, first, last):
    return {day_of(event): event["name"] for event in season.workouts(first, last)}


def test_a_built_plan_that_is_followed_needs_no_option_and_reaches_the_watch(world, cli, season):
    assert all(event["workout_doc"]["steps"] for event in season.workouts())
    assert cli.now("plan", "adapt", "--json").json == []
    season.live(15)
    assert (season.options, world.notes("plan"), warnings(world.sync())) == ([], [], set())


def test_a_season_of_illness_travel_and_missed_runs_reaches_race_day_with_its_taper(world, cli, season):
    last_weeks = season.race_day - 13 * DAY, season.race_day
    taper = deepcopy(season.workouts(*last_weeks))
    season.live(23)
    season.mark("SICK", season.today, 8)
    season.live(8, runs=False)
    season.live(22)
    season.mark("HOLIDAY", season.today + 4 * DAY, 5, training_availability="UNAVAILABLE")
    season.live(22)
    season.live(4, runs=False)
    season.live((season.race_day - season.today).days)

    assert season.workouts(*last_weeks) == taper
    assert 4 <= len(season.options) <= 6
    assert max(Counter(day.isocalendar().week for day, _, _ in season.options).values()) <= 2
    assert all(len(note["description"]) < 1000 for _, note, _ in season.options)
    changes = [(day, change) for day, _, proposal in season.options for change in proposal["changes"]]
    assert all(change["day"] <= str(day + 3 * WEEK) for day, change in changes)
    # Nothing that one option took is put back by another.
    assert all((change["after"]["distance_m"] or 0) <= change["before"]["distance_m"] for _, change in changes)
    assert max(Counter(change["event_id"] for _, change in changes).values()) <= 2
    assert max(event["distance"] for event in season.workouts()) >= 26_000


@pytest.mark.parametrize("race", [("half",), ("50k", "--climb-m=2000")], ids=" ".join)
def test_a_shorter_season_of_mishaps_ends_with_its_taper_and_few_notes(world, cli, tmp_path, race):
    season = Season.begun(world, cli, tmp_path / "plan.csv", race[0], 11, 48, *race[1:])
    race_week = deepcopy(season.workouts(season.race_day - 6 * DAY))
    season.mark("HOLIDAY", season.today + 11 * DAY, 4, training_availability="UNAVAILABLE")
    season.live(19)
    season.live(2, runs=False)
    season.live(10)
    season.mark("SICK", season.today, 5)
    season.live(5, runs=False)
    season.live((season.race_day - season.today).days)

    assert season.workouts(season.race_day - 6 * DAY) == race_week
    assert 2 <= len(season.options) <= 5
    assert max(Counter(day.isocalendar().week for day, _, _ in season.options).values()) <= 2
    changed = Counter(change["event_id"] for _, _, proposal in season.options for change in proposal["changes"])
    assert max(changed.values()) <= 2


def test_after_an_illness_one_note_covers_three_weeks_and_says_what_it_does_to_the_goal(world, season):
    season.live(9)
    season.mark("SICK", season.today, 6)
    season.live(6, runs=False)
    assert season.options == []
    document = season.accept_what_is_offered()
    [(_, note, proposal)] = season.options
    assert "before the race" in proposal["outcome"]
    assert proposal["outcome"] in note["description"]
    assert all(name.startswith("Easy") for name in names(season, season.today, season.today + 5 * DAY).values())
    assert (warnings(document), world.notes("plan")) == (set(), [])


def test_while_marked_sick_the_only_offer_is_rest_on_those_days(cli, season):
    season.live(7)
    season.mark("SICK", season.today, 14)
    season.live(12, runs=False)
    [proposal] = cli.now("plan", "adapt", "--json").json
    assert (season.options, {change["after"]["category"] for change in proposal["changes"]}) == ([], {"NOTE"})


def test_after_two_missed_long_runs_the_next_goes_no_further_than_before(world, season):
    season.live(27)
    for _ in range(2):
        season.live(1, runs=False)
        season.live(6)
    assert "long runs" in season.options[0][1]["description"]
    assert season.workouts(season.today, season.today)[0]["distance"] <= max(
        run["distance"] for run in world.account.activities
    )


def test_a_trip_keeps_the_long_run_and_gives_up_easy_ones(season):
    before = names(season, NEXT_WEEK, SUNDAY)
    season.mark("HOLIDAY", SATURDAY, 2, training_availability="UNAVAILABLE")
    assert warnings(season.accept_what_is_offered()) == set()
    after = names(season, NEXT_WEEK, SUNDAY)
    assert (before[SUNDAY] in after.values(), max(after) < SATURDAY, len(after) < len(before)) == (True, True, True)
    assert len(season.options) == 1


@pytest.mark.parametrize("source", ["told", "event", "profile"])
def test_no_run_stays_over_a_time_limit(world, cli, source):
    world.run_weeks()
    world.plan_week(MONDAY)
    world.plan_week(NEXT_WEEK)
    limited = {"training_availability": "LIMITED", "max_training_time": 2400}
    if source == "profile":
        world.account.availability = [{"day_of_week": 4, **limited}, {"day_of_week": "?"}]
    world.sync()
    season = Season(world, cli, race_day=None)
    if source == "told":
        assert "at most 40 min on Thu" in cli.now("tell", "I only have 40 minutes on Thursdays").text
    elif source == "event":
        season.mark("NOTE", THURSDAY, 1, **limited)
    assert "you have 40 min" in found(world.sync(), "over_time_limit")[0]["message"]
    assert warnings(season.accept_what_is_offered()) == set()
    assert [event["distance"] for event in season.workouts(TUESDAY, THURSDAY)] == [10_000, 7000]


@pytest.mark.parametrize(
    ("text", "limits"),
    [
        ("tue,thu 45min", {1: 2700, 3: 2700}),
        ("max an hour on weekdays", dict.fromkeys(range(5), 3600)),
        ("Mon-Wed 1h15", dict.fromkeys(range(3), 4500)),
        ("sun-thu 45 min", dict.fromkeys((6, 0, 1, 2, 3), 2700)),
        ("45 min on Tuesday and 30 min on Friday", {}),
        ("45 min", {}),
    ],
)
def test_a_limit_is_read_from_plain_words(text, limits):
    assert time_limits(text) == limits


@pytest.mark.parametrize("text", ["I only had 30 min on Tuesday", "45 min tempo on Tue", "at most 30 min this Friday"])
def test_other_talk_of_time_sets_no_lasting_limit(text):
    assert not sounds_like_a_limit(text)


def test_a_race_that_moves_nearer_gets_its_taper(world, season):
    season.live(7 * 9)
    [race] = [event for event in world.account.events.values() if event["category"] == "RACE_A"]
    peak_m = sum(event["distance"] for event in season.workouts(season.today - WEEK, season.today - DAY))
    race_day = season.today + 3 * WEEK - DAY
    race.update(start_date_local=f"{race_day}T00:00:00", end_date_local=f"{race_day + DAY}T00:00:00")
    season.accept_what_is_offered()
    weeks = [season.workouts(season.today + back * WEEK, season.today + back * WEEK + 6 * DAY) for back in range(3)]
    shares = [sum(event["distance"] for event in week) / peak_m for week in weeks]
    assert all(share <= most for share, most in zip(shares, (0.81, 0.66, 0.4), strict=True))
    assert all(name.startswith("Easy") for name in names(season, race_day - 2 * DAY, race_day).values())
    assert season.workouts(race_day, race_day) == []


def test_after_two_key_runs_fall_short_the_next_is_lighter_once(world, cli):
    runners.build_base(world)
    steps = "- 2km Z2 Pace\n\n5x\n- 1km 4:20/km Pace\n- 400mtr Z1 Pace\n\n- 2km Z2 Pace"
    for days_ago in (6, 3):
        laps = runners.repeats(1, 260, 275, 290)
        runners.do_workout(world, MONDAY - days_ago * DAY, "5 x 1 km", laps, description=steps)
    for day in (MONDAY + DAY, MONDAY + 4 * DAY):
        workout = world.account.plan(day, "Track 5 x 1 km", 11)
        workout.update(with_steps({**workout, "description": steps}))
    season = Season(world, cli, race_day=None)
    assert "struggling" in warnings(season.accept_what_is_offered())
    lighter, same = season.workouts(MONDAY)
    assert (len(season.options), lighter["name"], same["name"]) == (1, "Track 3 x 1 km", "Track 5 x 1 km")
    assert "3x\n- 1km 4:20/km Pace" in lighter["description"]


def test_new_ability_moves_the_paces_of_our_own_workouts_and_no_distance(world, cli, tmp_path):
    runners.build_base(world)
    runners.race(world, MONDAY - 3 * WEEK - DAY, 10, 47, race=True)
    season = Season.begun(world, cli, tmp_path / "plan.csv", "half", 12, km=0)
    before = deepcopy(season.workouts())
    assert "Pace" in before[0]["description"]
    runners.race(world, MONDAY - DAY, 10, 42, race=True)
    season.live(10)
    [(_, note, _)] = season.options
    assert "outgrown" in note["name"]
    after = season.workouts()
    assert [event["distance"] for event in after] == [event["distance"] for event in before]
    assert after[-2]["description"] != before[-2]["description"]


def test_adapt_on_demand_changes_nothing_until_it_is_approved(world, cli):
    jump = world.plan_a_jump()
    before = deepcopy(world.account.events)
    [proposal] = cli.now("plan", "adapt", "--json").json
    assert (proposal["state"], world.account.events) == ("proposed", before)
    assert "That makes next week" in cli.now("plan", "adapt").text
    world.sync()
    assert cli.now("proposals", "approve", proposal["id"]).code == 0
    assert sum(workout["distance"] for workout in jump) <= 45_000
    assert cli.now("plan", "adapt", "--json").json == []


@pytest.mark.parametrize("when", ["before our write", "after our write"])
def test_an_edit_during_an_approval_is_kept(world, cli, when):
    jump = world.plan_a_jump()
    [proposal] = cli.now("plan", "adapt", "--json").json
    second = world.account.events[int(proposal["changes"][1]["event_id"])]
    looks = iter(range(99))
    # It is looked at to approve it, to write it, by the write itself, and to read it back.
    edited_at = 2 if when == "before our write" else 3

    def edit(line):
        if line.startswith("GET") and line.endswith(f"/events/{second['id']}") and next(looks) == edited_at:
            second["description"] = "With the club"

    world.sandbox.before_request = edit
    assert cli.now("proposals", "approve", proposal["id"]).code == 3
    assert second["description"] == "With the club"
    assert all(workout["distance"] == 15_000 for workout in jump if workout is not second)
