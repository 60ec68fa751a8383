"""A run is held against its workout, whatever kind of laps it has."""

import pytest

from stridewatch.domain.core.days import WEEK
from tests.runners import EASY, JOG, PULSE, TUESDAY, WARM_UP, build_base, do_workout, every_km, repeats, run_easy
from tests.world import at

SIX = "2 km warm-up + 6 x (800m @ 4:00/km + 400m jog) + 2 km cool-down"
TEMPO = "2 km warm-up + 6 km @ 4:30/km + 2 km cool-down"
STRIDES = [(0.1, 210, 150), (0.1, 400, 140)] * 3
LADDER = [WARM_UP, (0.4, 225, 160), JOG, (0.8, 232, 168), JOG, (1.2, 240, 172), JOG, WARM_UP]


def reviewed(world, cli, *more):
    build_base(world, until=TUESDAY - WEEK)
    cli.now("sync")
    return cli.now("review", "session", "--day", TUESDAY, *more)


@pytest.mark.parametrize(
    ("title", "laps", "outcome", "done"),
    [
        (SIX, repeats(0.8, 238, 241, 240, 243, 239, 240), "as_planned", 6),
        (SIX, repeats(0.8, *[222] * 6), "too_hard", 6),
        (SIX, repeats(0.8, *[262] * 6), "off_pace", 6),
        (SIX, repeats(0.8, 230, 234, 240, 247, 255, 264), "off_pace", 6),
        (SIX, repeats(0.8, *[240] * 4), "cut_short", 4),
        (SIX, repeats(0.55, *[240] * 6), "cut_short", 6),
        (SIX, [WARM_UP, *STRIDES, *repeats(0.8, *[240] * 6)[1:]], "as_planned", 6),
        (SIX, [WARM_UP, *[(0.4, 240, 165), (0.4, 240, 170), JOG] * 6, WARM_UP], "as_planned", 6),
        (SIX, [WARM_UP, *[(0.8, 240, 168)] * 6, WARM_UP], "as_planned", 6),
        (SIX, every_km(330, 330, 265, 290, 275, 268, 290, 270, 280, 330, 330), "unknown", None),
        (SIX, [(11.2, 295, 155)], "unknown", None),
        ("5 x 1 km", repeats(1, *[250] * 5), "as_planned", 5),
        ("5 x 3 min hard, 2 min jog", repeats(0.72, *[250] * 5), "as_planned", 5),
        ("400m hard + 400m jog + 800m hard + 400m jog + 1200m hard", LADDER, "as_planned", 3),
        (TEMPO, every_km(330, 330, *[270] * 6, 330, 330), "as_planned", 1),
        (TEMPO, every_km(330, 300, *[270] * 5, 300, 330, 330), "as_planned", 1),
        (TEMPO, every_km(330, 330, *[292] * 6, 330, 330), "off_pace", 1),
        (TEMPO, every_km(330, 330, *[270] * 3, *[340] * 4), "cut_short", 1),
        ("Tempo 10 km", every_km(330, 330, *[275] * 6, 330, 330), "as_planned", 1),
        ("10 x 400m in 96s, 200m jog", repeats(0.4, *[240] * 10), "as_planned", 10),
        ("6 x 800m @ 3:12", repeats(0.8, *[265] * 6), "off_pace", 6),
        ("4 x 1 mile @ 6:26", repeats(1.609, *[240] * 4), "as_planned", 4),
        ("6 km tempo @ 4:30/km", every_km(330, 330, *[292] * 6, 330, 330), "off_pace", 1),
        ("8 km tempo @ 4:30/km", every_km(330, *[270] * 5, 330, 330), "cut_short", 1),
        ("8 km tempo @ 4:38/km", every_km(330, 266, 268, 272, 278, 286, 296, 300, 305, 330), "off_pace", 1),
        (
            "2km @ 4:40/km + 3km @ 4:00/km",
            [WARM_UP, (2, 280, 158), JOG, *[(1, 240, 172)] * 3, WARM_UP],
            "as_planned",
            2,
        ),
        ("3 x 8 min Z4 HR", [WARM_UP, *[(1.8, 265, 182), JOG] * 3, WARM_UP], "too_hard", 3),
        (SIX, repeats(0.8, *[240] * 10), "too_hard", 10),
        ("Easy 6 km", [(11, EASY, PULSE)], "too_hard", None),
        ("Easy 10 km", [(10, EASY, PULSE)], "as_planned", None),
        ("Easy 10 km", [(10, 295, 162)], "too_hard", None),
        ("Long run 24 km", [(15, EASY, PULSE)], "cut_short", None),
    ],
)
def test_outcomes(world, cli, title, laps, outcome, done):
    do_workout(world, TUESDAY, title, laps)
    review = reviewed(world, cli, "--json").json
    assert (review["outcome"], review["repeats"] and len(review["repeats"])) == (outcome, done)


def test_the_repeats_their_paces_and_the_fade_are_told(world, cli):
    do_workout(world, TUESDAY, SIX, repeats(0.8, 240, 244, 250, 260), average_weather_temp=28)
    text = reviewed(world, cli).text
    assert "4 of 6 x 800 metres at 4:08/km, heart rate 168, slower than the target of 4:00/km" in text
    assert "The last one was 20 s/km slower than the first" in text
    assert "It felt like 28 °C" in text
    assert "4 800 m 3:28 4:20/km 4:00/km 168" in text


def test_a_warm_up_that_was_saved_apart_belongs_to_its_workout(world, cli):
    run_easy(world, TUESDAY, 3, clock="06:30")
    world.account.plan(TUESDAY, "Tempo", 12)
    world.account.upload_laps(at(TUESDAY), [(3, 270, 165)] * 2)
    run_easy(world, TUESDAY, 3, clock="07:40")
    assert reviewed(world, cli, "--json").json["outcome"] == "as_planned"


def test_a_day_without_a_run_or_without_a_plan_has_no_outcome(world, cli):
    assert reviewed(world, cli, "--json").json["outcome"] == "unknown"
    assert cli.now("review", "session", "--json").json["outcome"] == "unknown"


def test_a_workout_of_months_ago_is_reviewed_as_it_was(world, cli):
    do_workout(world, TUESDAY, SIX, repeats(0.8, *[240] * 6))
    world.wait(weeks=20)
    assert reviewed(world, cli, "--json").json["outcome"] == "as_planned"
