"""Says what an adaptation does to the weeks and to the goal."""

from stridewatch.domain.assessment.checks.blocks import Block
from stridewatch.domain.plan.rules.race import long_effort_m, long_run_needed_m, race_class
from stridewatch.domain.plan.week import Plan

WEEK_NAMES = ("this week", "next week", "the week after")
# These are conventions.
NOTICEABLE_M = 1000
NEARLY_ENOUGH = 0.93  # of the long run that the race asks for
COSTS_TIME_BELOW = 0.85  # of the running that was planned up to the race


def outcome(block: Block, adapted: Plan, last_week: int) -> str:
    """`adapted` has the weeks after `last_week` as they will have to follow."""
    measure = adapted.units
    pairs = [(old, new) for old, new in zip(block.plan.weeks, adapted.weeks, strict=True) if old.runs != new.runs]
    weeks = [
        f"{WEEK_NAMES[new.number]} {measure.rounded(new.training_m)}, not {measure.rounded(old.training_m)}"
        for old, new in pairs
        if new.number <= last_week and abs(new.training_m - old.training_m) >= NOTICEABLE_M
    ]
    sentences = [f"That makes {'; '.join(weeks)}."] if weeks else []
    if pairs and block.race and block.is_filled and block.plan.race_m:
        sentences.append(_for_the_goal(block.plan, adapted))
    return " ".join(sentences)


def _for_the_goal(planned: Plan, adapted: Plan) -> str:
    assert planned.race_m
    rounded = planned.units.rounded
    planned_m, longest_m = (
        max((week.longest_m for week in plan.build_up[:-1]), default=0) for plan in (planned, adapted)
    )
    needed_m = long_run_needed_m(planned)
    effort_m = max((long_effort_m(week, adapted) for week in adapted.build_up[:-1]), default=0)
    if longest_m < planned_m and effort_m < NEARLY_ENOUGH * needed_m:
        return (
            f"Your longest run before the race will be about {rounded(longest_m)}, short of the {rounded(needed_m)} "
            f"that {race_class(planned.race_m).name} asks for. Plan on a slower time, or on a later race."
        )
    if _ahead_m(adapted) < COSTS_TIME_BELOW * _ahead_m(planned):
        return "Nothing is caught up, so the race may take a little longer than you hoped."
    if longest_m < planned_m - NOTICEABLE_M / 2:
        return f"Your longest run before the race will be about {rounded(longest_m)}, not {rounded(planned_m)}."
    is_still_to_come = any(week.longest_m == longest_m and week.number >= 0 for week in adapted.build_up[:-1])
    if is_still_to_come and effort_m >= needed_m:
        return f"Your long runs still reach {rounded(longest_m)} before the race."
    return "Nothing is caught up later."


def _ahead_m(plan: Plan) -> int:
    """The taper is left out, since less running there costs nothing."""
    return sum(week.training_m for week in plan.build_up[:-2] if week.number >= 0)
