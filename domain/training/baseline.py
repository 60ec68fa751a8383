"""The baseline is what the athlete has really been doing, and so the yardstick for the plan."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from stridewatch.domain.core.days import WEEK, Days
from stridewatch.domain.training.evidence import WINDOW_WEEKS
from stridewatch.domain.training.fitness import Fitness, fitness_yesterday
from stridewatch.domain.training.history import History
from stridewatch.domain.training.load_shape import LoadShape, load_shape
from stridewatch.domain.training.wellness import Wellness

WINDOW_DAYS = 42
LONGEST_RUN_DAYS = 30


@dataclass(frozen=True, slots=True)
class Totals:
    """Running totals, and the load of all sports. None is unknown; with gaps, a figure is a lower bound."""

    start: date
    runs: float | None
    distance_m: float | None
    moving_s: float | None
    climb_m: float | None
    load: float | None
    unread: int  # sessions known only from a stub or a bad row
    unscored: int  # readable sessions without a load
    unread_days: int
    at_least: bool  # the distance may be higher


@dataclass(frozen=True, slots=True)
class Baseline:
    first_day: date
    last_day: date
    weeks: tuple[Totals, ...]  # the six latest complete weeks, oldest first
    four_week_mean: Totals
    window: Totals
    longest_run_m: float | None
    fitness: Fitness | None
    shape: LoadShape = field(default_factory=LoadShape)

    @property
    def latest_week(self) -> Totals:
        return self.weeks[-1]

    @property
    def previous_week(self) -> Totals:
        return self.weeks[-2]


def baseline(history: History, wellness: Sequence[Wellness], undated_rows: int = 0) -> Baseline:
    window = Days.before(history.today, WINDOW_DAYS)
    in_window = totals(history, window)
    if undated_rows:
        in_window = replace(in_window, unread=in_window.unread + undated_rows, at_least=True)
    recent_runs = history.runs(Days.before(history.today, LONGEST_RUN_DAYS))
    week_starts = (history.this_week - back * WEEK for back in range(WINDOW_WEEKS, 0, -1))
    return Baseline(
        first_day=window.first,
        last_day=window.last,
        weeks=tuple(totals(history, Days.week(start)) for start in week_starts),
        four_week_mean=four_week_mean(history, history.this_week),
        window=in_window,
        longest_run_m=max((run.distance_m for run in recent_runs if run.distance_m), default=None),
        fitness=fitness_yesterday(history, wellness),
        shape=load_shape(history),
    )


def four_week_mean(history: History, before: date) -> Totals:
    return totals(history, Days.before(before, 28), per=4)


def totals(history: History, days: Days, per: int = 1) -> Totals:
    """Adds up those days. Each figure is divided by `per`, which turns several weeks into their mean."""
    sessions = history.during(days)
    runs = history.runs(days)
    readable = [session for session in sessions if not session.unread]
    unread_days = history.count_unread_days(days)
    nothing_read = unread_days == len(days) and not sessions
    may_be_higher = bool(unread_days or history.unread_runs(days) or any(run.distance_m is None for run in runs))

    def total(figures: list[float | None]) -> float | None:
        known = [figure for figure in figures if figure is not None]
        if nothing_read or (figures and not known):
            return None
        return sum(known) / per

    return Totals(
        start=days.first,
        runs=total([1 for _ in runs]),
        distance_m=total([run.distance_m for run in runs]),
        moving_s=total([run.moving_s for run in runs]),
        climb_m=total([run.climb_m for run in runs]),
        load=total([session.load for session in sessions]),
        unread=len(sessions) - len(readable),
        unscored=sum(1 for session in readable if session.load is None),
        unread_days=unread_days,
        at_least=may_be_higher,
    )
