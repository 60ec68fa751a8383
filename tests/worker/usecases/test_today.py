"""`today` knows the days around it."""

import pytest

from stridewatch.domain.core.days import DAY, WEEK
from tests.world import MONDAY, at, found, today

SUNDAY = MONDAY - DAY


@pytest.fixture(autouse=True)
def a_steady_runner(world):
    for back in range(1, 8):
        for day, km in [(1, 12), (3, 12), (4, 10), (5, 22)]:
            world.account.upload(at(MONDAY - back * WEEK + day * DAY), km)


def race_on_sunday(world, km, known_by="calendar"):
    if known_by == "calendar":
        world.account.plan(SUNDAY, "Sample race", km, category="RACE_B")
        world.account.upload(at(SUNDAY), km)
    else:
        world.account.upload(at(SUNDAY), km, race=True)


@pytest.mark.parametrize("known_by", ["calendar", "its own mark"])
@pytest.mark.parametrize(("km", "days"), [(5, 2), (10, 3), (21.1, 7), (42.2, 14), (80, 14)])
def test_the_next_hard_run_waits_a_day_for_each_three_km_raced(world, cli, km, days, known_by):
    race_on_sunday(world, km, known_by)
    world.wait(days=days - 2)
    verdict, text = today(world, cli)
    assert (verdict, "You raced" in text) == ("ease", True)
    world.wait(days=1)
    assert "You raced" not in today(world, cli)[1]


def test_intervals_two_days_after_a_half_get_an_option_that_makes_them_easy(world, cli):
    race_on_sunday(world, 21.1)
    intervals = world.account.plan(MONDAY + DAY, "Intervals 6 x 800 m", 10)
    assert found(world.sync(), "hard_after_race")
    [proposal] = cli("proposals", "--json").json
    world.note("plan")["description"] += f"\napply {proposal['id']}"
    assert found(world.sync(), "hard_after_race") == []
    assert "800" not in world.account.events[intervals["id"]]["name"]


def test_an_easy_run_stays_after_a_half_but_not_after_a_marathon(world, cli):
    race_on_sunday(world, 21.1)
    assert today(world, cli, "Easy", 6)[0] == "keep"
    world.account.activities[-1]["distance"] = 42_200
    world.account.activities[-1]["moving_time"] *= 2
    world.account.activities[-1]["elapsed_time"] *= 2
    assert "Rest or walk" in today(world, cli, "Easy", 6)[1]


def test_race_morning_and_its_eve(world, cli):
    world.account.plan(MONDAY + DAY, "Sample 10K", 10, category="RACE_A")
    verdict, text = today(world, cli)
    assert (verdict, "You race on Tue 17 Feb" in text) == ("ease", True)
    world.wait(days=1)
    world.sync()
    assert "It is race day" in cli.now("today").text
    cli.now("tell", "my calf is sore")
    assert "Do not race today unless it has gone" in cli.now("today").text


def test_a_hard_day_yesterday_eases_a_hard_run_and_not_an_easy_one(world, cli):
    world.account.plan(MONDAY, "Tempo", 10)
    world.account.upload(at(MONDAY), 10)
    world.wait(days=1)
    verdict, text = today(world, cli)
    assert (verdict, "Yesterday was a hard or long day" in text) == ("ease", True)
    assert today(world, cli, "Easy", 8)[0] == "keep"


@pytest.mark.parametrize(
    ("hourly", "hard", "easy"),
    [
        ({}, "keep", "keep"),
        ({"temperature_2m": 27, "relative_humidity_2m": 30}, "ease", "keep"),
        ({"temperature_2m": 35}, "ease", "ease"),
        ({"weather_code": 95}, "ease", "ease"),
    ],
)
def test_heat_and_storms_count_where_a_place_is_set(world, cli, hourly, hard, easy):
    world.sandbox.weather.today_s = world.now.timestamp()
    world.sandbox.weather.hourly |= hourly
    assert today(world, cli)[0] == "keep"
    cli.set(athlete={"place": "38.7,-9.1"})
    assert (today(world, cli)[0], today(world, cli, "Easy", 8)[0]) == (hard, easy)


def test_the_whole_workout_is_given_with_its_targets(world, cli):
    steps = "- 2km Z1\n\n5x\n- 1km 4:10-4:15/km Pace\n- 90s Z1\n\n- 2km Z1"
    assert "5x - 1km 4:10-4:15/km Pace - 90s Z1" in today(world, cli, "Repeats", 10, description=steps)[1]
