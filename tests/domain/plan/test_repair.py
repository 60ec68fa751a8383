from hypothesis import given, settings
from hypothesis import strategies as st

from stridewatch.domain.core.days import Blocked
from stridewatch.domain.plan.repair.search import repair
from stridewatch.domain.training.athlete import Level
from stridewatch.domain.workout.kind import Kind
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
