"""A brief from the calendar, the history and the memory."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from statistics import mean

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.checks.allowances import HIGH_VOLUME_M
from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.errors import InputError
from stridewatch.domain.memory.memo import Topic
from stridewatch.domain.plan.rules.race import race_class
from stridewatch.domain.race.brief import Form, RaceBrief, Setup
from stridewatch.domain.race.goal import goal_in, start_in
from stridewatch.domain.race.prediction import efforts_in, predict
from stridewatch.domain.training.evidence import YEAR
from stridewatch.domain.training.session import Session
from stridewatch.domain.workout.planned import Workout

CARD_FROM = 10 * DAY


def next_race(assessment: Assessment, day: date | None) -> Workout:
    races = [race for race in assessment.timeline.still_to_run if race.is_race and day in (None, race.day)]
    if not races:
        when = f"on {day}" if day else "ahead"
        raise InputError(
            f"The calendar has no race {when} that is still to be run. Add it and sync, or give --distance."
        )
    return races[0]


def distance_of(race: Workout, setup: Setup) -> float | None:
    return setup.leg_m or race.amount.whole_distance_m or (setup.course.distance_m if setup.course else None)


def brief_for(race: Workout, setup: Setup, distance_m: float) -> RaceBrief:
    """What `race set` has stored wins over the event's own text."""
    texts = race.event.name, race.event.description
    setup = replace(
        setup,
        goals_s=setup.goals_s or goal_in(texts, distance_m),
        start=setup.start or race.event.start_time or start_in(texts),
        course=setup.course.scaled_to(distance_m) if setup.course else None,
        place=setup.place or (setup.course.place if setup.course else None),
    )
    return RaceBrief(distance_m, setup, race.event.name, race.day, climb_m=race.climb_m or 0)


def for_the_athlete(brief: RaceBrief, assessment: Assessment) -> RaceBrief:
    return replace(brief, level=assessment.level, units=assessment.history.athlete.units)


def with_history(brief: RaceBrief, assessment: Assessment, year: Sequence[Session]) -> RaceBrief:
    """`year` are the sessions of the last year."""
    line, memory, history = assessment.timeline, assessment.memory, assessment.history
    raced_on = {memo.day for memo in memory.on(Topic.RACE_RESULT)} | {
        w.day for w in line.workouts if w.is_race and w.event.id in line.done_as
    }
    runs = [
        one
        for one in year
        if one.sport in history.athlete.run_sports and one.day in Days(history.today - YEAR, history.today - DAY)
    ]
    raced = [
        max(of_day, key=lambda run: run.distance_m or 0)
        for day in raced_on
        if (of_day := [r for r in runs if r.day == day])
    ]
    efforts = efforts_in(runs, raced)
    weekly_m = mean(
        sorted(week.distance_m or 0 for week in assessment.baseline.weeks)[-4:]
    )  # so that a taper does not count
    is_known = bool(runs) and not assessment.baseline.window.at_least
    needs, longest_m = (
        race_class(brief.distance_m),
        max((run.distance_m or 0 for run in history.runs(Days.before(history.today, 42))), default=0),
    )
    still_to_come_m = max(
        (w.amount.distance_m for w in line.still_to_run if not w.is_race and (not brief.day or w.day < brief.day)),
        default=0,
    )
    is_short = weekly_m < needs.weekly_m or max(longest_m, still_to_come_m) < min(needs.long_run_m, 30_000)
    form = Form(
        predict(brief.distance_m, brief.total_climb_m, efforts, weekly_m, history.today),
        history.usual_pace_s_per_km,
        has_raced=not runs or bool(raced_on) or any(effort.is_race for effort in efforts),
        has_raced_this_far=not runs or any(e.is_race and e.distance_m >= 0.9 * brief.distance_m for e in efforts),
        is_undertrained=is_known and is_short and weekly_m <= HIGH_VOLUME_M,
        health_is_open=assessment.health.is_open,
        health_advice=assessment.health.advice if assessment.health.rules_out_running else "",
    )
    fuel = brief.setup.fuel or (rehearsed.text if (rehearsed := memory.latest(Topic.FUEL)) else "")
    return replace(brief, setup=replace(brief.setup, fuel=fuel), form=form)
