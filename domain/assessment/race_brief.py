"""A race's brief is put together from the calendar, the history and the memory."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from statistics import mean

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.errors import InputError
from stridewatch.domain.memory.memo import Topic
from stridewatch.domain.plan.rules.limits import HIGH_VOLUME_M
from stridewatch.domain.plan.rules.race import race_class
from stridewatch.domain.race.brief import Form, RaceBrief, Setup
from stridewatch.domain.race.goal import goal_in, start_in
from stridewatch.domain.race.prediction import efforts_in, predict
from stridewatch.domain.training.evidence import YEAR
from stridewatch.domain.training.session import Session
from stridewatch.domain.workout.planned import Workout

CARD_FROM = 10 * DAY  # before the race
BIGGEST_WEEKS = 4  # only these make the weekly distance, so that a taper does not count
LONG_RUN_WITHIN_DAYS = 42
MOST_LONG_RUN_NEEDED_M = 30_000  # even before an ultra
AS_FAR_FROM = 0.9  # an earlier race of this share of the distance counts as one that far


def next_race(assessment: Assessment, day: date | None) -> Workout:
    races = [race for race in assessment.timeline.still_to_run if race.is_race and day in (None, race.day)]
    if not races:
        when = f"on {day}" if day else "ahead"
        raise InputError(
            f"The calendar has no race {when} that is still to be run. Add it and sync, or give --distance."
        )
    return races[0]


def distance_of(race: Workout, setup: Setup) -> float | None:
    if stated_m := setup.leg_m or race.amount.whole_distance_m:
        return stated_m
    return setup.course.distance_m if setup.course else None


def brief_for(race: Workout, setup: Setup, distance_m: float) -> RaceBrief:
    """What `race set` has stored wins over the event's own text."""
    texts = (race.event.name, race.event.description)
    setup = replace(
        setup,
        goals_s=setup.goals_s or goal_in(texts, distance_m),
        start=setup.start or race.event.start_time or start_in(texts),
    )
    if course := setup.course:
        setup = replace(setup, course=course.scaled_to(distance_m), place=setup.place or course.place)
    return RaceBrief(distance_m, setup, name=race.event.name, day=race.day, climb_m=race.climb_m or 0)


def for_the_athlete(brief: RaceBrief, assessment: Assessment) -> RaceBrief:
    return replace(brief, level=assessment.level, units=assessment.history.athlete.units)


def with_history(brief: RaceBrief, assessment: Assessment, year: Sequence[Session]) -> RaceBrief:
    """Adds the athlete's form and the fuel that they have rehearsed. `year` holds the sessions of the last year."""
    setup = brief.setup
    if not setup.fuel and (rehearsed := assessment.memory.latest(Topic.FUEL)):
        setup = replace(setup, fuel=rehearsed.text)
    return replace(brief, setup=setup, form=_form(brief, assessment, year))


def _form(brief: RaceBrief, assessment: Assessment, year: Sequence[Session]) -> Form:
    history = assessment.history
    health = assessment.health
    last_year = Days(history.today - YEAR, history.today - DAY)
    runs = [session for session in year if session.sport in history.athlete.run_sports and session.day in last_year]
    race_days = _race_days(assessment)
    efforts = efforts_in(runs, raced=_longest_of_each_day(runs, race_days))
    races = [effort for effort in efforts if effort.is_race]
    weekly_m = _weekly_m(assessment)
    is_volume_known = bool(runs) and not assessment.baseline.window.at_least
    is_too_soon = assessment.comeback is not None and (brief.day or history.today) in assessment.comeback.easy_days
    # With no runs on record nothing is known, so nothing is held against the athlete.
    return Form(
        prediction=predict(brief.distance_m, brief.total_climb_m, efforts, weekly_m, history.today),
        easy_s_per_km=history.usual_pace_s_per_km,
        has_raced=not runs or bool(race_days) or bool(races),
        has_raced_this_far=not runs or any(race.distance_m >= AS_FAR_FROM * brief.distance_m for race in races),
        is_undertrained=is_volume_known and _is_training_short(brief, assessment, weekly_m),
        health_is_open=health.is_open or is_too_soon,
        health_advice=health.advice if health.rules_out_running else "",
    )


def _race_days(assessment: Assessment) -> set[date]:
    """Returns the days with a remembered result, or with a race on the calendar that was run."""
    timeline = assessment.timeline
    remembered = {memo.day for memo in assessment.memory.on(Topic.RACE_RESULT)}
    fulfilled = {race.day for race in timeline.workouts if race.is_race and race.event.id in timeline.done_as}
    return remembered | fulfilled


def _longest_of_each_day(runs: Sequence[Session], days: set[date]) -> list[Session]:
    longest = []
    for day in days:
        if that_day := [run for run in runs if run.day == day]:
            longest.append(max(that_day, key=lambda run: run.distance_m or 0))
    return longest


def _weekly_m(assessment: Assessment) -> float:
    distances_m = sorted(week.distance_m or 0 for week in assessment.baseline.weeks)
    return mean(distances_m[-BIGGEST_WEEKS:])


def _is_training_short(brief: RaceBrief, assessment: Assessment, weekly_m: float) -> bool:
    if weekly_m > HIGH_VOLUME_M:
        return False
    needs = race_class(brief.distance_m)
    long_run_needed_m = min(needs.long_run_m, MOST_LONG_RUN_NEEDED_M)
    return weekly_m < needs.weekly_m or _longest_run_m(brief, assessment) < long_run_needed_m


def _longest_run_m(brief: RaceBrief, assessment: Assessment) -> float:
    """A run counts if it was done lately, or is still planned before the race."""
    history = assessment.history
    done_m = [run.distance_m or 0 for run in history.runs(Days.before(history.today, LONG_RUN_WITHIN_DAYS))]
    planned_m = [
        workout.amount.distance_m
        for workout in assessment.timeline.still_to_run
        if not workout.is_race and (brief.day is None or workout.day < brief.day)
    ]
    return max(done_m + planned_m, default=0)
