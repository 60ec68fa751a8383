from datetime import date, timedelta
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stridewatch.domain.core.days import Blocked
from stridewatch.domain.core.units import Units
from stridewatch.domain.plan.build.brief import Brief, TuneUp
from stridewatch.domain.plan.build.builder import build
from stridewatch.domain.plan.build.concessions import concessions
from stridewatch.domain.plan.build.guide import Zones
from stridewatch.domain.plan.build.pace_choice import choose_paces
from stridewatch.domain.plan.rules.catalogue import check
from stridewatch.domain.training.athlete import Level
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.step_text import read_steps
from stridewatch.domain.workout.title import read_title
from stridewatch.domain.workout.tree import hard_part, rough_size_m, whole_length
from stridewatch.providers.workouts.library import library

MARATHON = 42_195
SUNDAY = date(2027, 6, 6)
FOUR_DAYS = [1, 3, 5, 6]
RACES = st.sampled_from([5000, 10_000, 21_097, MARATHON, 50_000, 80_000, 100_000, 160_934])


def built_from(brief, goal_s=None):
    return build(brief, choose_paces(brief, goal_s, Zones(brief.units), None, None).pacer, library())


def marathon(weeks=18, km=45, level=Level.INTERMEDIATE, days=(1, 2, 3, 5, 6), goal_s=None, **more):
    return built_from(Brief(MARATHON, weeks, 1000 * km, level, days, **more), goal_s)


def training(built):
    return [one for week in built.weeks for one in week.training]


def dated(built):
    return {built.brief.date_of(week.aim.number, one.day): one for week in built.weeks for one in week.workouts}


@st.composite
def briefs(draw):
    race_m, race_date = draw(RACES), SUNDAY - timedelta(draw(st.sampled_from([0, 0, 0, 1, 1, 3, 5, 6])))
    away_from = race_date - timedelta(draw(st.integers(1, 120)))
    blocked = Blocked(
        dates=frozenset(away_from - timedelta(day) for day in range(draw(st.sampled_from([0, 0, 1, 4, 10])))),
        limits_s=frozenset(draw(st.dictionaries(st.integers(0, 4), st.sampled_from([1800, 2700, 3600]))).items()),
    )
    return Brief(
        race_m,
        weeks=draw(st.integers(4, 30)),
        current_m=1000 * draw(st.integers(0, 140)),
        level=draw(st.sampled_from(Level)),
        days=sorted(draw(st.sets(st.integers(0, 6), min_size=3))),
        race_date=race_date,
        units=draw(st.sampled_from(Units)),
        climb_m=draw(st.sampled_from([0, 0, 0.012, 0.05])) * race_m,
        blocked=blocked,
    )


@given(briefs())
@settings(max_examples=200)
def test_any_plan_is_sound_and_fits_its_days(brief):
    built = built_from(brief)
    breaches = check(built.plan)
    # A race that is too near cannot be made ready for, and the plan then says so.
    grave = {breach.code for breach in breaches if breach.severity == "high"}
    assert grave <= {"long_run_too_short"}
    assert bool(grave) == any("does not make you ready" in line for line in concessions(built, breaches))
    assert not {"volume_jump", "start_too_high", "long_run_jump", "climb_jump"} & {breach.code for breach in breaches}

    workouts = dated(built)
    assert max(workouts) == brief.race_date
    for (day, one), (next_day, following) in pairwise(workouts.items()):
        are_both_key = one.kind.is_key and following.kind.is_key and (next_day - day).days == 1
        assert not are_both_key or (brief.is_for_an_ultra and one.kind is following.kind is Kind.LONG)
        assert day.weekday() in brief.days
        assert not brief.blocked.covers(day.weekday(), day)
        assert one.time_s >= 25 * 60 - 1 or one.distance_m >= 4000
        assert one.time_s <= brief.blocked.most_s(day.weekday(), day) + 1
        read = whole_length(read_steps(one.description(brief.units)))
        stated = (0, one.time_s) if brief.is_by_time else (one.distance_m, 0)
        assert (read.distance_m, read.timed_s) == pytest.approx(stated, rel=0.001)


@given(briefs())
@settings(max_examples=40)
def test_a_title_is_read_as_the_workout_that_it_names(brief):
    for one in training(built_from(brief)):
        title = read_title(one.title)
        assert title.kind is one.kind, one.title
        assert rough_size_m(title.steps) <= 1.02 * rough_size_m(one.steps), one.title


@given(RACES, st.integers(45, 80), st.sampled_from(Level), st.sets(st.integers(0, 6), min_size=3))
def test_with_time_enough_the_long_run_is_reached(race_m, current_km, level, days):
    built = built_from(Brief(race_m, 26, 1000 * current_km, level, sorted(days)))
    assert "high" not in {breach.severity for breach in check(built.plan)}


@pytest.mark.parametrize("units", Units)
@pytest.mark.parametrize(
    ("weeks", "km", "days"), [(18, 45, (1, 2, 3, 5, 6)), (16, 40, FOUR_DAYS), (20, 60, range(1, 7))]
)
def test_a_marathon_plan_has_the_variety_of_published_ones(weeks, km, days, units):
    built = marathon(weeks, km, days=days, units=units)
    quality = [one for one in training(built) if one.hard_m]
    assert len({one.title for one in quality}) >= 14
    assert len({one.family for one in quality}) >= 4
    at_race_pace_m = sum(one.hard_m for one in quality if one.is_at_race_pace)
    assert 0.06 <= at_race_pace_m / sum(one.distance_m for one in training(built)) <= 0.14
    assert len({tuple((one.day, round(one.size_m)) for one in week.workouts) for week in built.weeks}) == weeks
    assert [week.aim.phase for week in built.weeks[-4:]] == ["specific", "taper", "taper", "taper"]


def test_a_family_grows_until_the_taper():
    built = marathon()
    full_weeks = [week for week in built.weeks if not week.aim.is_cutback and week.aim.phase != "taper"]
    for family in ("threshold", "intervals", "marathon", "marathon_finish"):
        sizes = [one.hard_m for week in full_weeks for one in week.workouts if one.family == family]
        assert all(later >= 0.85 * size for size, later in pairwise(sizes))  # a week's room may hold one back
        assert sizes[-1] > sizes[0]


def test_at_high_volume_no_weekday_run_is_over_two_hours_and_no_hard_part_over_its_share():
    built = marathon(km=130, level=Level.ADVANCED, days=range(7))
    for week in built.weeks:
        for one in (one for one in week.training if one.kind is not Kind.LONG):
            assert one.time_s <= (90 if one.hard_m else 120) * 60
            assert one.hard_m <= (0.2 if one.is_at_race_pace else 0.1) * week.size_m


def test_a_fast_runner_has_sessions_in_every_week_of_a_5k_plan_and_keeps_their_volume():
    built = built_from(Brief(5000, 10, 40_000, Level.INTERMEDIATE, (0, 1, 3, 5, 6)), goal_s=1200)
    assert all(any(one.hard_m for one in week.training) for week in built.weeks)
    assert built.weeks[0].size_m >= 39_000


def test_someone_who_does_not_run_yet_begins_with_run_walk():
    built = built_from(Brief(5000, 10, 0, Level.BEGINNER, (1, 3, 5)))
    first, last = training(built)[0], training(built)[-1]
    assert first.step_text(Units.KM) == "8x\n- Easy 200mtr\n- Walk 300mtr"
    assert ("Walk" in last.step_text(Units.KM), last.distance_m) == (False, 4000)


def test_a_plan_that_falls_short_says_so_on_its_first_day_and_on_race_day():
    workouts = list(dated(marathon(6, 10, Level.BEGINNER, FOUR_DAYS, race_date=SUNDAY)).values())
    assert [one for one in workouts if "ready" in one.purpose] == [workouts[0], workouts[-1]]


def test_the_long_runs_before_a_hilly_road_race_go_over_hills():
    def has_hills(climb_m):
        return any("as hilly as the race" in one.effort for one in training(marathon(climb_m=climb_m)))

    assert (has_hills(250), has_hills(40)) == (True, False)


def test_a_beginner_has_one_gentle_session_at_most():
    weeks = marathon(20, 25, Level.BEGINNER, FOUR_DAYS).weeks
    assert max(sum(one.kind.is_hard for one in week.workouts) for week in weeks) == 1


def test_a_goal_gives_paces_and_a_far_fetched_one_does_not():
    at_goal = next(one for one in training(marathon(goal_s=3 * 3600 + 1800)) if one.is_at_race_pace)
    assert "4:56-5:02/km Pace" in at_goal.step_text(Units.KM)
    brief = Brief(MARATHON, 18, 25_000, Level.BEGINNER, FOUR_DAYS)
    choice = choose_paces(brief, 2 * 3600 + 1800, Zones(), None, None)
    assert ("far beyond" in choice.gave_way, choice.pacer.paces) == (True, None)


def test_a_mountain_ultra_goes_by_time_and_climb_and_rehearses_the_race():
    built = built_from(Brief(100_000, 22, 60_000, Level.INTERMEDIATE, (1, 2, 3, 5, 6), climb_m=5000))
    assert all(hard_part(one.steps).distance_m == whole_length(one.steps).distance_m == 0 for one in training(built))
    assert max(week.climb_m for week in built.weeks) > 2500
    assert any([one.kind for one in week.workouts[-2:]] == [Kind.LONG] * 2 for week in built.weeks)
    advice = " ".join(one.effort for one in training(built))
    assert all(words in advice for words in ("60 g of carbohydrate", "headlamp", "Hike the steep climbs"))
    assert "ultra_hours_low" not in {breach.code for breach in check(built.plan)}


def test_a_tune_up_race_gets_easy_days_around_it():
    half = SUNDAY - timedelta(weeks=5)
    workouts = dated(marathon(race_date=SUNDAY, tune_ups=[TuneUp(half, "Half", 21_097)]))
    assert workouts.pop(half).kind is Kind.RACE
    assert {one.kind for day, one in workouts.items() if -2 <= (day - half).days <= 6} == {Kind.EASY}


def test_too_few_days_give_a_smaller_plan_that_says_so():
    built = built_from(Brief(21_097, 14, 40_000, Level.INTERMEDIATE, (1, 3, 6)))
    assert any("Another day would help" in line for line in concessions(built, check(built.plan)))


@pytest.mark.parametrize("race_m", [10_000, 21_097, MARATHON])
@pytest.mark.parametrize("days_early", range(7))
def test_the_days_before_the_race_are_light_whatever_its_weekday(race_m, days_early):
    race_date = SUNDAY - timedelta(days_early)
    built = built_from(Brief(race_m, 16, 50_000, Level.INTERMEDIATE, FOUR_DAYS, race_date=race_date))
    last = {(race_date - day).days: one for day, one in dated(built).items() if 0 < (race_date - day).days <= 3}
    assert all(one.distance_m <= (5000 if days == 1 else 10_000) for days, one in last.items())
    assert not [breach for breach in check(built.plan) if breach.severity == "high"]


@pytest.mark.parametrize("days", [[1, 6], [1, 3, 6]])
def test_a_plan_opens_near_the_longest_recent_run(days):
    first = built_from(Brief(21_097, 10, 45_000, Level.INTERMEDIATE, days, longest_m=8000)).weeks[0]
    assert len(first.workouts) == len(days)
    assert 8000 <= first.longest_m <= 11_000
