"""Fits a new plan to the athlete's own running and calendar. The figures are conventions."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from statistics import mean, median

from stridewatch.domain.ability.prediction import predict
from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.days import Blocked
from stridewatch.domain.plan.build.brief import Brief, TuneUp
from stridewatch.domain.plan.build.guide import Zones
from stridewatch.domain.plan.build.pace_choice import PaceChoice, choose_paces
from stridewatch.domain.race.goal import goal_in, main_goal_of

FEWEST_WEEKS_OF_A_HABIT = 3
FEWEST_DAYS = 3
STANDS_OUT_FROM = 1.25  # of the week's mean run


def with_habits(brief: Brief, assessment: Assessment, keeps_its_days: bool) -> Brief:
    line = assessment.timeline
    brief = replace(brief, blocked=brief.blocked | line.history.athlete.blocked, tune_ups=_tune_ups(brief, assessment))
    weeks = [week for week in line.past if week.runs]
    if len(weeks) < FEWEST_WEEKS_OF_A_HABIT:
        return brief
    climbs_m = [week.climb_m for week in weeks if week.climb_m is not None]
    long_days = Counter(
        week.weekday_number(run.day)
        for week in weeks
        for run in week.runs
        if run.distance_m == week.longest_m >= STANDS_OUT_FROM * week.distance_m / len(week.runs)
    )
    usual_long_days = [day for day, times in long_days.most_common(1) if 2 * times >= len(weeks)]
    return replace(
        brief,
        days=brief.days if keeps_its_days else usual_days(line, brief.days, brief.blocked),
        usual_long_day=next(iter(usual_long_days), None),
        current_climb_m=mean(climbs_m) if climbs_m else None,
        does_workouts=2 * sum(1 for week in weeks if week.hard_days) >= len(weeks),
    )


def own_paces(brief: Brief, goal_s: int | None, zones: Zones, assessment: Assessment) -> PaceChoice:
    """Without a goal, the one that the race has on the calendar is meant."""
    portrait = assessment.timeline.portrait
    for race in assessment.timeline.still_to_run:
        if race.is_race and race.day == brief.race_date and goal_s is None:
            goal_s = main_goal_of(goal_in((race.event.name, race.event.description), brief.race_m))
    prediction = predict(portrait.ability, brief.race_m, brief.weeks) if portrait.ability else None
    return choose_paces(brief, goal_s, zones, portrait.paces, prediction)


def usual_days(line: Timeline, otherwise: Collection[int], blocked: Blocked) -> list[int]:
    """Gives as many weekdays as the athlete usually runs on. `otherwise` settles ties, and makes up the number."""
    weeks = [week for week in line.past if week.runs]
    if len(weeks) < FEWEST_WEEKS_OF_A_HABIT:
        return sorted(set(otherwise) - blocked.weekdays)
    counts = Counter(week.weekday_number(day) for week in weeks for day in week.run_days)
    counts.update(otherwise)
    free = [day for day, _ in counts.most_common() if day not in blocked.weekdays]
    return sorted(free[: max(FEWEST_DAYS, round(median(len(week.run_days) for week in weeks)))])


def _tune_ups(brief: Brief, assessment: Assessment) -> list[TuneUp]:
    races = [race for race in assessment.timeline.still_to_run if race.is_race and race.amount.distance_m]
    return [
        TuneUp(race.day, f"Race {brief.units.distance(race.amount.distance_m)}", race.amount.distance_m)
        for race in races
        if brief.race_date and race.day < brief.race_date
    ]
