"""Says in a few words what an edit changes, and why a finding could not be repaired."""

from math import ceil

from stridewatch.domain.core.units import Measure
from stridewatch.domain.core.wording import count, day_name
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.repair.search import TOO_LITTLE_TIME, Edit
from stridewatch.domain.plan.rules.race import ROAD_CLASSES, long_run_needed_m
from stridewatch.domain.plan.week import Plan, Run, Week
from stridewatch.domain.workout.kind import Kind

LONG_RUN_GAIN_M = 1500  # a week, allowing for the lighter ones


def what_changes(edit: Edit, measure: Measure) -> str:
    run = edit.run
    run_date = edit.week.date_of(run.day)
    day = day_name(run_date) if run_date else edit.week.weekday(run.day)
    if edit.before is None:
        added = "the race" if run.kind is Kind.RACE else f"an easy {measure.distance(run.distance_m)}"
        return f"{day} add {added}"
    if edit.after is None:
        dropped = measure.distance(run.distance_m) if run.distance_m else "a run"
        return f"{day} rest, not {dropped}"
    return f"{day} {_differences(edit.before, edit.after, edit.week, measure)}"


def _differences(before: Run, after: Run, week: Week, measure: Measure) -> str:
    parts = []
    if after.distance_m != before.distance_m:
        parts.append(f"{measure.distance(after.distance_m)}, not {measure.number(before.distance_m)}")
    elif after.climb_m != before.climb_m:
        parts.append(f"{measure.climb(after.climb_m or 0)} of climb, not {measure.climb(before.climb_m or 0)}")
    if after.kind is not before.kind:
        parts.append("as the long run" if after.kind is Kind.LONG else f"{after.kind}, not {before.kind}")
    if after.day != before.day:
        parts.append(f"moves to {week.weekday(after.day)}")
    return ", ".join(parts)


def why_it_stays(breach: Breach, plan: Plan) -> str:
    if breach.code in TOO_LITTLE_TIME:
        return _too_little_time(breach, plan)
    if breach.week and not any(run.can_change for run in breach.week.runs):
        return "It stays because that week is past, or holds only a race."
    if breach.code == "long_run_share" and breach.week and len(breach.week.run_days) <= 2:
        return "It stays because two runs or fewer cannot share a week more evenly. One more day would help."
    if breach.code == "long_run_share" and plan.race_m:
        return "It stays because the race asks for this long run, and a bigger week around it would be a jump."
    return "It stays because each repair that was tried broke another rule. Take that week gently."


def _too_little_time(breach: Breach, plan: Plan) -> str:
    longest_m = max((week.longest_m for week in plan.build_up[:-1]), default=0)

    later = "later"
    if breach.code == "long_run_too_short":
        lacking_m = long_run_needed_m(plan) - longest_m
        if lacking_m > 0:
            weeks = ceil(lacking_m / LONG_RUN_GAIN_M)
            later += f" by {count(weeks, 'week')} or more"

    shorter = "a shorter one"
    shorter_races = [race for race in ROAD_CLASSES if race.distance_m < (plan.race_m or 0)]
    if within_reach := [race for race in shorter_races if race.long_run_m <= longest_m]:
        shorter += f" ({within_reach[-1].name} is within reach)"

    return (
        "The time or the running days are too short to get there safely, and the ramp was not made steeper. "
        f"Choose a race that is {later}, {shorter}, or a run-walk finish."
    )
