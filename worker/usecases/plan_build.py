"""Building a plan for a race."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from stridewatch.domain.core.units import Units
from stridewatch.domain.errors import InputError
from stridewatch.domain.outdoors.course import Course
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.build.brief import Brief
from stridewatch.domain.plan.build.builder import Built, build
from stridewatch.domain.plan.build.concessions import concessions
from stridewatch.domain.plan.build.guide import Zones
from stridewatch.domain.plan.build.pace_choice import PaceChoice, choose_paces
from stridewatch.domain.plan.rules.catalogue import check
from stridewatch.domain.race.goal import checked_climb_m, goals_s, main_goal_of
from stridewatch.domain.training.athlete import Level
from stridewatch.domain.training.baseline import Baseline
from stridewatch.providers.workouts.library import library
from stridewatch.worker.accounts.background import Background, background_of, person_if_any
from stridewatch.worker.runtime import Reader, Runtime, local_date, wall_clock
from stridewatch.worker.usecases.plan_inputs import pace_s_per_km, plan_race_m

if TYPE_CHECKING:
    from stridewatch.domain.assessment.assess import Assessment
    from stridewatch.worker.accounts.person import Person

MOST_WEEKS = 104
MONDAY = 0
USUAL_DAYS = frozenset({1, 3, 5, 6})
SAME_LENGTH_WITHIN = 0.04  # of a race and its GPX
RUN_WALK = (
    "If you do not run yet, `stridewatch programme start run-walk` is the gentler way to 5 km. "
    "It moves on when you are ready, not by the date."
)
UNWELL = "You have an open health concern. Start this plan only once it is over, from what you can run then."


@dataclass(frozen=True, slots=True)
class PlanWish:
    """What is None is taken from the athlete's settings and history."""

    race: str
    weekdays: frozenset[int] | None = None
    weeks: int | None = None
    race_date: date | None = None
    current_km: float | None = None
    longest_km: float | None = None
    level: Level | None = None
    units: Units | None = None
    pace: str | None = None
    goal: str | None = None
    gpx: Path | None = None
    climb_m: float | None = None


@dataclass(frozen=True, slots=True)
class NewPlan:
    built: Built
    breaches: Sequence[Breach]
    paces_source: str
    gave_way: Sequence[str]


def build_plan(runtime: Runtime, athlete_id: str | None, wish: PlanWish, now: datetime | None = None) -> NewPlan:
    person = person_if_any(runtime, athlete_id)
    background = background_of(runtime, person)
    assessment = _assessment(person, now) if person and background.baseline else None
    if assessment and runtime.reader is Reader.MODEL:  # the stored baseline may hold what a model may not see
        background = replace(background, baseline=assessment.baseline, level=assessment.level)
    course = _course(wish.gpx) if wish.gpx else None
    brief = _brief(wish, background, course, local_date(now))
    if assessment:
        from stridewatch.domain.assessment.plan_brief import with_habits

        brief = with_habits(brief, assessment, keeps_its_days=wish.weekdays is not None)
    paces = _paces(brief, wish, background, assessment)
    built = build(brief, paces.pacer, library())
    breaches = check(built.plan)
    health = UNWELL if assessment and assessment.health.is_open else None
    gave_way = filter(None, [health, _against_the_course(brief, course), paces.gave_way, *concessions(built, breaches)])
    return NewPlan(built, breaches, paces.source, list(gave_way))


def _assessment(person: "Person", now: datetime | None) -> "Assessment":
    """Without a store, none of this is imported."""
    from stridewatch.worker.sync.assessing import assess_stored

    return assess_stored(person.store, person.athlete, now or wall_clock())


def _brief(wish: PlanWish, background: Background, course: Course | None, today: date) -> Brief:
    run_days = sorted((USUAL_DAYS if wish.weekdays is None else wish.weekdays) - background.blocked.weekdays)
    if not run_days:
        raise InputError("--days names no weekday that is free to run on. Write it as tue,thu,sat,sun.")
    units = wish.units or background.units
    race_m = plan_race_m(wish.race, units)
    weeks = wish.weeks or _weeks_until(wish.race_date, today)
    if wish.current_km is None:
        current_m, longest_m = _stored_week_and_longest_m(background.baseline)
    else:
        current_m, longest_m = 1000 * wish.current_km, None
    return Brief(
        race_m=race_m,
        weeks=weeks,
        current_m=current_m,
        level=wish.level or background.level,
        days=run_days,
        longest_m=1000 * wish.longest_km if wish.longest_km else longest_m,
        race_date=wish.race_date,
        units=units,
        climb_m=_climb_m(wish, course, race_m),
        blocked=background.blocked,
    )


def _course(path: Path) -> Course:
    # Only a plan with a course needs the XML parser.
    from stridewatch.providers.files.gpx import read_course

    return read_course(path)


def _climb_m(wish: PlanWish, course: Course | None, race_m: float) -> float:
    """The organiser's figure outranks the file's."""
    if course is None or wish.climb_m is not None:
        return checked_climb_m(wish.climb_m or 0, race_m)
    if not course.has_heights:
        raise InputError(f"{wish.gpx} has no heights. Give the race's ascent with --climb-m.")
    return checked_climb_m(course.climb_m, race_m)


def _against_the_course(brief: Brief, course: Course | None) -> str | None:
    if course is None or abs(course.distance_m / brief.race_m - 1) <= SAME_LENGTH_WITHIN:
        return None
    rounded = brief.units.rounded
    return f"The GPX is {rounded(course.distance_m)} long, but the plan is for {rounded(brief.race_m)}. Check --race."


def _paces(brief: Brief, wish: PlanWish, background: Background, assessment: "Assessment | None") -> PaceChoice:
    easy_s_per_km = pace_s_per_km(wish.pace, brief.units) if wish.pace else _usual_pace_s_per_km(background.baseline)
    zones = Zones(brief.units, easy_s_per_km)
    if athlete := background.athlete:
        zones = replace(zones, threshold_m_s=athlete.threshold_m_s, heart_zones=athlete.heart_zones)
    goal_s = main_goal_of(goals_s(wish.goal, brief.race_m)) if wish.goal else None
    if assessment is None:
        return choose_paces(brief, goal_s, zones, own=None, prediction=None)
    from stridewatch.domain.assessment.plan_brief import own_paces

    return own_paces(brief, goal_s, zones, assessment)


def _weeks_until(race_date: date | None, today: date) -> int:
    """The running week counts only if it begins today."""
    weeks = 0
    if race_date:
        weeks = ((race_date - today).days + today.weekday()) // 7
        if today.weekday() == MONDAY:
            weeks += 1
    if not 1 <= weeks <= MOST_WEEKS:
        raise InputError(f"Give --weeks, or a --race-date that is 1 to {MOST_WEEKS} weeks ahead.")
    return weeks


def _stored_week_and_longest_m(baseline: Baseline | None) -> tuple[float, float | None]:
    if baseline:
        mean = baseline.four_week_mean
        # A zero that only means "nothing could be read" is no starting point.
        if mean.distance_m is not None and (mean.distance_m or not mean.at_least):
            return mean.distance_m, baseline.longest_run_m
    raise InputError(
        f"Your weekly distance is not known. Give --current-km, or run `stridewatch sync` first. {RUN_WALK}"
    )


def _usual_pace_s_per_km(baseline: Baseline | None) -> float | None:
    window = baseline.window if baseline else None
    if window and window.moving_s and window.distance_m:
        return 1000 * window.moving_s / window.distance_m
    return None
