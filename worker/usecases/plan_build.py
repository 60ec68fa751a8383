"""Building a plan for a race."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from stridewatch.domain.core.units import Units
from stridewatch.domain.errors import InputError
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.build.brief import Brief
from stridewatch.domain.plan.build.builder import build
from stridewatch.domain.plan.build.guide import Paces
from stridewatch.domain.plan.rules.catalogue import check
from stridewatch.domain.plan.week import Plan
from stridewatch.domain.plan.written import WeekTotals, as_written, week_totals
from stridewatch.domain.training.athlete import Level
from stridewatch.domain.training.baseline import Baseline
from stridewatch.worker.accounts.background import Background, background_of, person_if_any
from stridewatch.worker.runtime import Runtime, local_date
from stridewatch.worker.usecases.plan_inputs import pace_s_per_km, plan_race_m

MOST_WEEKS = 104
MONDAY = 0
RUN_WALK = (
    "If you do not run yet, `stridewatch programme start run-walk` is the gentler way to 5 km. "
    "It moves on when you are ready, not by the date."
)


@dataclass(frozen=True, slots=True)
class PlanWish:
    """What is None is taken from the athlete's settings and history."""

    race: str
    weekdays: frozenset[int]
    weeks: int | None = None
    race_date: date | None = None
    current_km: float | None = None
    longest_km: float | None = None
    level: Level | None = None
    units: Units | None = None
    pace: str | None = None


@dataclass(frozen=True, slots=True)
class Built:
    brief: Brief
    plan: Plan
    breaches: Sequence[Breach]
    paces: Paces

    @property
    def weeks(self) -> Sequence[WeekTotals]:
        return week_totals(as_written(self.plan), None)


def build_plan(runtime: Runtime, athlete_id: str | None, wish: PlanWish, now: datetime | None = None) -> Built:
    background = background_of(runtime, person_if_any(runtime, athlete_id))
    brief = _brief(wish, background, local_date(now))
    plan = build(brief)
    return Built(brief, plan, check(plan), _paces(brief, background, wish.pace))


def _brief(wish: PlanWish, background: Background, today: date) -> Brief:
    run_days = sorted(wish.weekdays - background.blocked.weekdays)
    if not run_days:
        raise InputError("--days names no weekday that is free to run on. Write it as tue,thu,sat,sun.")
    weeks = wish.weeks or _weeks_until(wish.race_date, today)
    units = wish.units or background.units
    race_m = plan_race_m(wish.race, units)
    if wish.current_km is None:
        current_m, longest_m = _stored_week_and_longest_m(background.baseline)
    else:
        current_m, longest_m = 1000 * wish.current_km, None
    if wish.longest_km:
        longest_m = 1000 * wish.longest_km
    race_weekday = wish.race_date.weekday() if wish.race_date else None
    return Brief(race_m, weeks, current_m, wish.level or background.level, run_days, longest_m, race_weekday, units)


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


def _paces(brief: Brief, background: Background, pace: str | None) -> Paces:
    easy_s_per_km = pace_s_per_km(pace, brief.units) if pace else _usual_pace_s_per_km(background.baseline)
    athlete = background.athlete
    if athlete is None:
        return Paces(brief.units, easy_s_per_km, run_walk=not brief.current_m)
    return Paces(brief.units, easy_s_per_km, athlete.threshold_m_s, athlete.heart_zones, run_walk=not brief.current_m)


def _usual_pace_s_per_km(baseline: Baseline | None) -> float | None:
    window = baseline.window if baseline else None
    if window and window.moving_s and window.distance_m:
        return 1000 * window.moving_s / window.distance_m
    return None
