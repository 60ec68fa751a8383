"""A workout's title, steps and totals agree after it is made shorter."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stridewatch.domain.workout.resizing import Wording, resized_wording
from stridewatch.domain.workout.step_text import read_steps
from stridewatch.domain.workout.title import read_title
from stridewatch.domain.workout.tree import hard_part, rough_size_m, whole_length
from tests.domain.plan.test_build import briefs, built_from, training

STEPS = "My words - keep them\n\n- 3km Z2 Pace\n\nMain 5x\n- 800mtr 4:20/km Pace\n- Jog 200mtr\n\n- 3km easy\n\n- take a gel at 45m"


def resized(name, km, to_km, description=""):
    return resized_wording(Wording(name, description), 1000 * km, to_km / km, 360, f"{to_km} km")


def test_a_small_cut_spares_the_repeats_and_the_words():
    assert resized("Track 5 x 800m", 11, 10, STEPS) == Wording("Track 5 x 800m", STEPS.replace("3km", "2.5km"))


def test_a_deep_cut_takes_repeats_from_the_steps_and_the_title():
    new = resized("Track 5 x 800m", 11, 7, STEPS)
    assert new == Wording("Track 3 x 800m", STEPS.replace("3km", "2km").replace("5x", "3x"))


@pytest.mark.parametrize(
    ("name", "km", "to_km", "expected"),
    [
        ("Easy 15 km with the club", 15, 9, "Easy 9 km with the club"),
        ("2 km WU, 6 x 800m w/ 200m jog, 2 km CD", 10, 7, "1.5 km WU, 4 x 800m w/ 200m jog, 1.5 km CD"),
        ("2k wu, 1000m x 6, 2k cd", 10, 7, "1.5k wu, 1000m x 4, 1.5k cd"),
        ("8 x 1 km", 14, 8, "5 x 1 km"),
        ("8 km tempo", 12, 11, "8 km tempo"),
        ("8 km tempo", 12, 8, "5 km tempo"),
        ("16 km with 10 km at marathon pace", 16, 10, "10 km with 6 km at marathon pace"),
        ("15 min wu + 30 min tempo + 15 min cd", 10, 6, "9 min wu + 18 min tempo + 9 min cd"),
    ],
)
def test_shorthand_follows_the_new_length(name, km, to_km, expected):
    assert resized(name, km, to_km).name == expected


def test_a_workout_whose_figures_stand_in_prose_is_never_rescaled():
    assert resized("6 x 1 km", 12, 8, "Jog 3 km to the track.\nThen do the 6 km of work, and come home.") is None


@given(briefs(), st.floats(0.5, 0.95), st.randoms())
@settings(max_examples=60)
def test_our_own_workouts_agree_with_their_titles_at_any_length(brief, factor, chance):
    workouts = training(built_from(brief))
    for one in chance.sample(workouts, min(len(workouts), 12)):
        old_m = rough_size_m(one.steps)
        new = resized_wording(Wording(one.title, one.description(brief.units)), old_m, factor, 360, "")
        steps, title = read_steps(new.description), read_title(new.name)
        rounding_m = 900 if "run-walk" in one.title else 300  # it loses whole repeats
        assert 0.93 * factor * old_m - rounding_m <= rough_size_m(steps) <= 1.03 * factor * old_m
        if one.hard_m:
            assert title.hard.distance_m == pytest.approx(hard_part(steps).distance_m, abs=85), new
            assert title.hard.timed_s == hard_part(steps).timed_s, new
        if one.title.startswith(("Easy", "Long", "Progression")):
            assert title.amount.distance_m == pytest.approx(whole_length(steps).distance_m, abs=85), new
            assert title.amount.timed_s == pytest.approx(whole_length(steps).timed_s, abs=60), new


def test_parts_follow_a_total_that_stands_behind_them():
    new = resized("2 km Warm Up, 10 km Tempo @ Goal MP, 2 km Cool Down, (14 km)", 14, 10.5)
    assert new.name == "1.5 km Warm Up, 7.5 km Tempo @ Goal MP, 1.5 km Cool Down, (10.5 km)"


def test_a_range_becomes_the_new_length_and_a_list_of_parts_is_never_rescaled():
    assert resized("10-12 km aerobic", 12, 8).name == "8 km aerobic"
    assert resized("12 km, made of:", 12, 8, "3 km warm-up\n5 x 1k at 10k pace\n3 km cool-down") is None


def test_a_very_short_workout_whose_title_has_no_figure_keeps_its_title():
    assert resized("Tempo", 0.7, 0.5) == Wording("Tempo")
