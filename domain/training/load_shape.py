"""The acute:chronic ratio and monotony describe the load. Neither predicts injury in runners, so no check uses them."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

from stridewatch.domain.core.days import Days
from stridewatch.domain.training.history import History

ACUTE_DAYS = 7
CHRONIC_DAYS = 28
HIGHEST_MONOTONY = 10  # the same load every day would otherwise give infinity


@dataclass(frozen=True, slots=True)
class LoadShape:
    acute_chronic: float | None = None  # the mean of 7 days over that of 28
    monotony: float | None = None  # Foster 1998: the mean of 7 days over their standard deviation


def load_shape(history: History) -> LoadShape:
    acute = _daily_loads(history, Days.before(history.today, ACUTE_DAYS))
    if not acute:
        return LoadShape()
    chronic = _daily_loads(history, Days.before(history.today, CHRONIC_DAYS))
    return LoadShape(
        acute_chronic=fmean(acute) / fmean(chronic) if chronic and any(chronic) else None,
        monotony=monotony(acute) if any(acute) else None,
    )


def monotony(loads: Sequence[float]) -> float:
    spread = stdev(loads)
    if not spread:
        return HIGHEST_MONOTONY
    return min(HIGHEST_MONOTONY, fmean(loads) / spread)


def _daily_loads(history: History, days: Days) -> list[float] | None:
    """Returns the load of each day, or None where some load is unknown."""
    sessions = history.during(days)
    if history.count_unread_days(days) or any(session.load is None for session in sessions):
        return None
    loads = dict.fromkeys(days, 0.0)
    for session in sessions:
        loads[session.day] += session.load or 0
    return list(loads.values())
