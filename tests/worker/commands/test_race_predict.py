"""One estimate of ability serves the prediction, the paces, the card and the week note."""

import pytest

from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.domain.core.wording import clock_time
from tests.runners import TUESDAY, build_base, do_workout, race, repeats, run_easy
from tests.world import LAST_WEEK, MONDAY, at

FIGURES = ("time_s", "fast_s", "slow_s", "goal_chance")


def predicted(cli, distance=None, *more):
    return cli.now("race", "predict", *(["--distance", distance] if distance else []), *more, "--json").json


def width(found):
    return (found["slow_s"] - found["fast_s"]) / found["time_s"]


@pytest.fixture
def racer(world):
    """A 10 km in 44:00, unmarked, eight days ago."""
    build_base(world, weeks=14)
    race(world, LAST_WEEK - DAY, 10, 44)
    return world


def test_a_fresh_race_sets_the_times_and_the_paces(racer, cli):
    racer.sync()
    five, ten, half, marathon = (predicted(cli, distance) for distance in ("5k", "10k", "half", "marathon"))
    assert ten["time_s"] == pytest.approx(44 * 60, rel=0.015)
    assert five["time_s"] == pytest.approx(21.2 * 60, rel=0.02)
    assert 97 * 60 < half["time_s"] < 104 * 60
    assert 2.1 * half["time_s"] < marathon["time_s"] < 2.4 * half["time_s"]
    assert width(five) < width(half) < width(marathon)
    assert "10 km in 44:00 (8 Feb)" in ten["evidence"]
    paces = [ten["paces_s_per_km"][name][0] for name in ("repetition", "interval", "threshold", "marathon", "easy")]
    assert paces == sorted(paces)
    requests = len(racer.sandbox.requests)
    assert "Training paces" in cli.now("race", "predict").text
    assert len(racer.sandbox.requests) == requests


def test_the_chance_of_a_goal_agrees_with_the_range(racer, cli):
    racer.sync()
    found = predicted(cli, "half")
    goals = (
        f"{found[end] // 3600}:{found[end] // 60 % 60:02}:{found[end] % 60:02}"
        for end in ("fast_s", "time_s", "slow_s")
    )
    assert [predicted(cli, "half", "--goal", goal)["goal_chance"] for goal in goals] == pytest.approx(
        [0.1, 0.5, 0.9], abs=0.01
    )
    assert found["goal_chance"] is None


def test_the_card_the_notes_and_the_command_give_one_answer_on_a_far_fetched_goal(racer, cli):
    racer.account.plan(MONDAY + 27 * DAY, "Harbour Half, goal 1:20", category="RACE_A")
    racer.sync()
    found, card = predicted(cli), cli.now("race", "card", "--json").json
    assert card["prediction_s"] == [found["fast_s"], found["slow_s"]]
    assert "goal_aggressive" in card["flags"]
    assert found["goal_chance"] < 0.01
    assert width(found) > width(predicted(cli, "half"))
    for text in (racer.note("week")["description"], racer.note("race")["description"], cli.now("race", "predict").text):
        assert "your goal of 1:20:00 is a long shot" in text


def test_a_thin_or_old_history_gets_no_figures(world, cli):
    for back in (2, 4, 6):
        run_easy(world, MONDAY - back * DAY)
    build_base(world, until=MONDAY - 110 * WEEK)
    world.sync()
    assert [predicted(cli, "10k", "--goal", "50:00")[figure] for figure in FIGURES] == [None] * 4
    assert "too little running" in cli.now("race", "predict").text


def test_easy_running_alone_gives_a_wide_range_and_no_paces_and_does_not_overrule_a_likely_goal(world, cli):
    build_base(world)
    world.sync()
    found = predicted(cli, "10k")
    assert width(found) > 0.16
    assert found["paces_s_per_km"] is None
    assert "you may well be faster" in found["remarks"][0]
    card = cli.now("race", "card", "--distance", "10k", "--goal", "44:00", "--raced-before", "--json").json
    assert card["finish_s"] == 44 * 60


def test_a_ride_saved_as_a_run_and_a_treadmill_move_nothing(racer, cli):
    racer.sync()
    before = predicted(cli, "10k")["time_s"]
    racer.account.upload(at(TUESDAY), 10, 30)
    racer.account.upload(at(TUESDAY + DAY), 10, 38, trainer=True)
    racer.sync()
    assert predicted(cli, "10k")["time_s"] == pytest.approx(before, rel=0.005)
    assert "fastest" not in racer.note("week")["description"]


def test_a_trail_race_gets_no_road_formula(racer, cli):
    racer.account.plan(MONDAY + 60 * DAY, "Ridge 50K, 3000 m D+", category="RACE_A")
    racer.sync()
    assert predicted(cli)["time_s"] is None
    racer.account.upload(at(TUESDAY), 30, 270, type="TrailRun", total_elevation_gain=1600)
    racer.sync()
    assert 8 * 3600 < predicted(cli)["time_s"] < 9 * 3600


def test_paces_move_with_ability_and_not_with_every_run(racer, cli):
    racer.sync()
    before = predicted(cli, "10k")
    run_easy(racer, MONDAY)
    racer.wait(days=1)
    racer.sync()
    assert predicted(cli, "10k")["paces_s_per_km"] == before["paces_s_per_km"]
    race(racer, MONDAY, 10, 41.5)
    racer.sync()
    assert predicted(cli, "10k")["paces_s_per_km"]["threshold"] < before["paces_s_per_km"]["threshold"]


def test_an_edited_run_reaches_the_prediction_at_once(racer, cli):
    racer.sync()
    before = predicted(cli, "10k")["time_s"]
    racer.account.activities[-1].update(moving_time=3300, elapsed_time=3300, average_heartrate=140)
    racer.sync()
    assert predicted(cli, "10k")["time_s"] > 1.1 * before


def test_the_week_note_tells_of_the_race_the_best_and_the_key_session(racer):
    do_workout(racer, TUESDAY, "6 x (800m @ 4:05/km + 400m jog)", repeats(0.8, *[245] * 6))
    race(racer, MONDAY - DAY, 10.04, 43)
    racer.account.plan(MONDAY + 4 * DAY, "Tempo 8 km")
    racer.sync()
    text = racer.note("week")["description"]
    assert "On Sun you ran 10 km in 43:00, your fastest on record by 1:00." in text
    assert "Tue's workout: all 6 x 800 metres at 4:05/km, heart rate 168, on the target of 4:05/km." in text
    racer.wait(days=1)
    assert racer.sync()["actions"] == []


def test_a_late_upload_of_a_race_reaches_the_note_that_was_written_without_it(racer):
    racer.sync()
    racer.wait(days=7)
    race(racer, MONDAY - DAY, 5, 20.5, race=True)
    racer.sync()
    assert "you raced 5 km in 20:30" in racer.note(f"week:{MONDAY}")["description"]


def test_a_gain_at_the_same_heart_rate_is_told_while_it_is_new(world):
    for back in range(14, 0, -1):
        build_base(world, weeks=1, until=MONDAY - (back - 1) * WEEK, pace=315 + 2 * back)
    world.sync()
    assert "Improving: at a heart rate of 140 you run about 5:1" in world.note("week")["description"]
    world.wait(weeks=4)
    build_base(world, weeks=4, until=MONDAY + 4 * WEEK, pace=320)
    world.sync()
    assert "Improving" not in world.note(f"week:{MONDAY + 4 * WEEK}")["description"]


@pytest.mark.parametrize(("words", "cure"), [(["--goal", "45:00"], "--distance"), (["--distance", "far"], "Write 5k")])
def test_bad_input_names_its_cure(racer, cli, words, cure):
    racer.sync()
    result = cli.now("race", "predict", *words)
    assert result.code == 2
    assert cure in result.text


def test_a_parkrun_is_found_inside_its_warm_up_and_a_jogged_one_counts_for_nothing(world, cli):
    build_base(world)
    world.account.upload(at(TUESDAY), 13, 66, name="Recovery with parkrun", average_heartrate=153)
    jog = [(1, 335, 140)] * 3
    world.account.upload_laps(at(MONDAY - 2 * DAY), [*jog, *[(1, 246, 181)] * 5, *jog], name="parkrun")
    world.sync()
    found = predicted(cli, "5k")
    assert found["time_s"] == pytest.approx(20.5 * 60, rel=0.01)
    assert "13 km" not in found["evidence"]
    assert "5 km in 20:30" in world.note("week")["description"]


def test_one_race_alone_predicts_about_itself(world, cli):
    run_easy(world, MONDAY - 6 * DAY)
    race(world, MONDAY - 2 * DAY, 10, 44, race=True)
    world.sync()
    assert predicted(cli, "10k")["time_s"] == pytest.approx(44 * 60, rel=0.025)


def test_a_beginner_who_gets_faster_at_one_pulse_is_improving_and_not_training_hard(world, cli):
    for back in range(84, 0, -2):
        world.account.upload_laps(at(MONDAY - back * DAY), [(1, 370 + 1.3 * back, 146)] * 5)
    world.sync()
    assert {session["effort"] for session in cli("sessions", "--json").json} == {"easy"}
    assert "Improving: at a heart rate of 145" in world.note("week")["description"]


def test_the_safe_start_is_held_two_times_in_three_and_the_card_names_the_same(racer, cli):
    run_easy(racer, LAST_WEEK - 2 * WEEK, km=18)
    racer.sync()
    half = predicted(cli, "half")
    pace_s = half["start_s_per_km"]
    at_that_pace = predicted(cli, "half", "--goal", clock_time(pace_s * 21.0975))
    assert at_that_pace["goal_chance"] == pytest.approx(2 / 3, abs=0.02)
    card = cli.now("race", "card", "--distance", "half", "--goal", clock_time(half["fast_s"] + 30))
    assert f"To be safer, start at {clock_time(pace_s)}/km instead" in card.text


def test_a_prediction_far_better_than_its_race_says_what_shows_more(world, cli):
    build_base(world, weeks=30)
    race(world, MONDAY - 20 * WEEK - DAY, 21.1, 112, race=True)
    world.sync()
    assert "shows more" not in predicted(cli, "half")["evidence"]
    world.account.upload(at(TUESDAY), 12, 53, average_heartrate=168, name="Tempo")
    world.sync()
    half = predicted(cli, "half")
    assert half["time_s"] < 105 * 60
    assert "Your 12 km in 53:00 (10 Feb) shows more than you ran on 28 Sep." in half["evidence"]


@pytest.mark.parametrize(("beats_lower", "is_told"), [(3, False), (7, True)])
def test_a_few_beats_less_at_the_same_pace_are_no_gain(world, beats_lower, is_told):
    build_base(world, weeks=10, until=MONDAY - 3 * WEEK)
    build_base(world, weeks=3, until=MONDAY, pace=327, pulse=140 - beats_lower)
    for day in (1, 3, 5):  # the median of four weeks then tips in the last one
        run_easy(world, MONDAY - 3 * WEEK + day * DAY, clock="18:00")
    world.sync()
    assert ("Improving" in world.note("week")["description"]) is is_told
