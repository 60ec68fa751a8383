import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stridewatch.domain.core.days import Blocked
from stridewatch.domain.core.units import Units
from stridewatch.domain.plan.build.brief import Brief
from stridewatch.domain.plan.build.builder import build
from stridewatch.domain.plan.repair.search import repair
from stridewatch.domain.plan.rules.catalogue import check
from stridewatch.domain.training.athlete import Level
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.resizing import scaled_steps
from tests.domain.plan.plans import plan_of

RACES = st.sampled_from([5000, 10_000, 21_100, 42_200, 50_000, 80_000, 160_934])


def grave(breaches):
    return [b.key for b in breaches if b.severity == "high" and b.code != "long_run_too_short"]


def test_a_sound_plan_is_left_alone():
    assert repair(plan_of("- 10 - 10 - 10 10", "- 11 - h10 - 10 l12")).edits == []


def test_a_jump_is_trimmed_from_the_easy_runs_and_carried_forward():
    result = repair(plan_of("- 10 - h8 - 8 l14", "- 16 - h8 - 12 l14", "- 17 - h8 - 14 l15"))
    assert (result.left, {edit.before.kind for edit in result.edits}) == ([], {Kind.EASY})
    assert [week.training_m for week in result.plan.weeks] == [40_000, 44_000, 49_000]


def test_a_crowded_hard_run_moves_but_not_onto_a_blocked_day():
    [edit] = repair(plan_of("- - - - 10 h10 l12", blocked=Blocked(frozenset({3})), level=Level.ADVANCED)).edits[-1:]
    assert {edit.before.day, edit.after.day} == {4, 5}


@st.composite
def rough_plans(draw):
    weeks, volume = [], draw(st.integers(3, 10))
    for _ in range(draw(st.integers(2, 12))):
        volume = max(2, volume + draw(st.integers(-3, 4)))
        cells = [draw(st.sampled_from(["-", "-", f"{volume}", f"{volume}", f"h{volume}"])) for _ in range(6)]
        weeks.append(" ".join([*cells, f"l{volume * draw(st.integers(1, 3))}"]))
    race_m = draw(st.none() | RACES)
    blocked = Blocked(frozenset(draw(st.sets(st.integers(0, 5), max_size=2))))
    closing = [f"- 5 - 5 - - r{race_m / 1000}"] if race_m else []
    current_m = draw(st.none() | st.sampled_from([0, 20_000, 50_000]))
    return plan_of(
        *weeks, *closing, race_m=race_m, current_m=current_m, level=draw(st.sampled_from(Level)), blocked=blocked
    )


@given(rough_plans())
@settings(max_examples=150)
def test_a_repair_leaves_nothing_grave_and_moves_no_race(plan):
    result = repair(plan)
    assert not grave(result.left)
    assert len(result.left) <= len(result.found)
    assert not [edit for edit in result.edits if edit.run.kind is Kind.RACE]
    assert not [r for week in result.plan.weeks for r in week.runs if plan.is_blocked(week, r.day) and r.can_change]


@given(
    RACES,
    st.integers(1, 40),
    st.integers(0, 140),
    st.sampled_from(Level),
    st.sets(st.integers(0, 6), min_size=1),
    st.sampled_from(Units),
)
@settings(max_examples=400)
def test_a_built_plan_has_nothing_grave_and_keeps_to_its_days(race_m, weeks, current_km, level, days, units):
    plan = build(Brief(race_m, weeks, 1000 * current_km, level, sorted(days), units=units))
    breaches = check(plan)
    assert not grave(breaches)
    assert not {"volume_jump", "start_too_high", "long_run_jump"} & {breach.code for breach in breaches}
    assert len(plan.weeks) == weeks
    assert {run.day for week in plan.weeks for run in week.runs} <= days
    assert plan.weeks[-1].runs[-1].distance_m == race_m


@given(RACES, st.integers(35, 80), st.sampled_from(Level), st.sets(st.integers(0, 6), min_size=3))
def test_with_time_enough_the_long_run_is_reached(race_m, current_km, level, days):
    assert "high" not in {b.severity for b in check(build(Brief(race_m, 26, 1000 * current_km, level, sorted(days))))}


WORKOUT = "My words - keep them\n\n- 4km Z2 Pace\n\nMain 5x\n- 800mtr 4:20/km Pace\n- Jog 200mtr\n\n- 18m easy\n\n- take a gel at 45m"


def test_shortening_a_workout_spares_its_repeats_and_its_words():
    assert scaled_steps(WORKOUT, 0.75, 360) == WORKOUT.replace("4km", "2.29km").replace("18m", "10m")


def test_a_deep_cut_takes_repeats_too():
    assert "Main 2x\n- 800mtr 4:20/km Pace" in scaled_steps(WORKOUT, 0.5, 360)


@pytest.mark.parametrize("race_m", [10_000, 21_097, 42_195])
@pytest.mark.parametrize("race_day", range(7))
def test_the_days_before_the_race_are_light_whatever_its_weekday(race_m, race_day):
    plan = build(Brief(race_m, 16, 50_000, Level.INTERMEDIATE, [1, 3, 5, 6], race_day=race_day))
    runs = {7 * index + run.day - 7 - race_day: run for index, week in enumerate(plan.weeks[-2:]) for run in week.runs}
    assert runs.pop(0).is_goal_race
    assert all(run.distance_m <= (4000 if day == -1 else 10_000) for day, run in runs.items() if day >= -3)
    assert not [breach for breach in check(plan) if breach.severity == "high"]


@pytest.mark.parametrize("days", [[1, 6], [1, 3, 6]])
def test_a_built_plan_opens_near_the_longest_recent_run(days):
    first = build(Brief(21_097, 10, 45_000, Level.INTERMEDIATE, days, longest_m=8000)).weeks[0]
    assert len(first.runs) == len(days)
    assert 8000 <= first.longest_m <= 11_000
