"""A race's brief is put together from the calendar, the history and the memory."""

from dataclasses import replace
from datetime import date
from statistics import mean

from stridewatch.domain.ability.prediction import Prediction, predict
from stridewatch.domain.ability.trail import predict_on_trails
from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.long_races import may_still_run
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.errors import InputError
from stridewatch.domain.memory.memo import Topic
from stridewatch.domain.plan.rules.limits import HIGH_VOLUME_M
from stridewatch.domain.plan.rules.race import race_class
from stridewatch.domain.race.brief import Form, RaceBrief, Setup
from stridewatch.domain.race.goal import goal_in, start_in
from stridewatch.domain.training.baseline import WINDOW_DAYS, totals
from stridewatch.domain.workout.planned import Workout

CARD_FROM = 10 * DAY  # before the race
BIGGEST_WEEKS = 4  # only these make the weekly distance, so that a taper does not count
LONG_RUN_WITHIN_DAYS = 42
MOST_LONG_RUN_NEEDED_M = 30_000  # even before an ultra
LONGEST_RACE_DAYS = 9
AS_FAR_FROM = 0.9  # an earlier race of this share of the distance counts as one that far


def next_race(assessment: Assessment, day: date | None) -> Workout:
    races = [race for race in assessment.timeline.still_to_run if race.is_race and day in (None, race.day)]
    if not races:
        when = f"on {day}" if day else "ahead"
        raise InputError(
            f"The calendar has no race {when} that is still to be run. Add it and sync, or give --distance."
        )
    return races[0]


def race_under_way(assessment: Assessment, day: date | None) -> Workout | None:
    """Finds an ultra that began on an earlier day, may still be going on, and has no recording yet."""
    line, today = assessment.timeline, assessment.history.today
    for race in line.planned(Days.before(today, LONGEST_RACE_DAYS)):
        is_open = race.is_race and race.event.id not in line.done_as and day in (None, race.day)
        is_called_off = line.was_unwell(Days(race.day, today))
        if is_open and not is_called_off and may_still_run(race.day, race.amount.distance_m, today):
            return race
    return None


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
    return RaceBrief(
        distance_m,
        setup,
        name=race.event.name,
        day=race.day,
        climb_m=race.climb_m or 0,
        is_off_road=race.event.sport == "TrailRun",
    )


def for_the_athlete(brief: RaceBrief, assessment: Assessment) -> RaceBrief:
    return replace(brief, level=assessment.level, units=assessment.history.athlete.units)


def with_history(brief: RaceBrief, assessment: Assessment) -> RaceBrief:
    """Adds the athlete's form and the fuel that they have rehearsed."""
    setup = brief.setup
    if not setup.fuel and (rehearsed := assessment.memory.latest(Topic.FUEL)):
        setup = replace(setup, fuel=rehearsed.text)
    return replace(brief, setup=setup, form=_form(brief, assessment))


def prediction_for(brief: RaceBrief, assessment: Assessment) -> Prediction | None:
    portrait = assessment.timeline.portrait
    if brief.lacks_its_climb:
        return None
    if brief.is_trail:
        return predict_on_trails(portrait.outings, brief.distance_m, brief.total_climb_m)
    if portrait.ability is None:
        return None
    weeks_ahead = max(0, (brief.day - portrait.ability.day) // WEEK) if brief.day else 0
    return predict(portrait.ability, brief.distance_m, weeks_ahead)


def _form(brief: RaceBrief, assessment: Assessment) -> Form:
    history, health, portrait = assessment.history, assessment.health, assessment.timeline.portrait
    has_runs = portrait.first_run is not None
    raced_m = max([portrait.longest_race_m, *_raced_on_the_calendar_m(assessment)])
    weekly_m = _weekly_m(assessment)
    is_too_soon = assessment.comeback is not None and (brief.day or history.today) in assessment.comeback.easy_days
    # With no runs on record nothing is known, so nothing is held against the athlete.
    return Form(
        prediction=prediction_for(brief, assessment),
        easy_s_per_km=history.usual_pace_s_per_km,
        has_raced=not has_runs or bool(raced_m or assessment.memory.on(Topic.RACE_RESULT)),
        has_raced_this_far=not has_runs or raced_m >= AS_FAR_FROM * brief.distance_m,
        is_undertrained=has_runs
        and _is_volume_known(brief, assessment)
        and _is_training_short(brief, assessment, weekly_m),
        health_is_open=health.is_open or is_too_soon,
        health_advice=health.advice if health.rules_out_running else "",
    )


def _raced_on_the_calendar_m(assessment: Assessment) -> list[float]:
    line = assessment.timeline
    runs = (line.done_as.get(race.event.id) for race in line.workouts if race.is_race)
    return [run.distance_m or 0 for run in runs if run]


def _weekly_m(assessment: Assessment) -> float:
    distances_m = sorted(week.distance_m or 0 for week in assessment.baseline.weeks)
    return mean(distances_m[-BIGGEST_WEEKS:])


def _is_volume_known(brief: RaceBrief, assessment: Assessment) -> bool:
    """Days that go unread so near the race can add nothing, and must not take a caution off the card."""
    history = assessment.history
    too_late_from = (brief.day or history.today) - CARD_FROM
    in_time = replace(history, unread_days=frozenset(day for day in history.unread_days if day < too_late_from))
    return not totals(in_time, Days.before(history.today, WINDOW_DAYS)).at_least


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
