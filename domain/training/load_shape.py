"""The acute:chronic ratio and monotony. They describe; neither predicts injury in runners, so no check uses them."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

from stridewatch.domain.core.days import Days
from stridewatch.domain.training.history import History

HIGHEST_MONOTONY = 10


@dataclass(frozen=True, slots=True)
class LoadShape:
    acute_chronic: float | None = None  # the mean of 7 days over that of 28
    monotony: float | None = None  # Foster 1998: the mean of 7 days over their standard deviation


def load_shape(history: History) -> LoadShape:
    acute, chronic = (_daily_loads(history, Days.before(history.today, count)) for count in (7, 28))
    return LoadShape(
        fmean(acute) / fmean(chronic) if acute and chronic and any(chronic) else None,
        monotony(acute) if acute and any(acute) else None,
    )


def monotony(loads: Sequence[float]) -> float:
    return min(HIGHEST_MONOTONY, fmean(loads) / spread) if (spread := stdev(loads)) else HIGHEST_MONOTONY


def _daily_loads(history: History, days: Days) -> list[float] | None:
    """None where some load is unknown."""
    sessions, loads = history.during(days), dict.fromkeys(days, 0.0)
    if history.count_unread_days(days) or any(session.load is None for session in sessions):
        return None
    for session in sessions:
        loads[session.day] += session.load or 0
    return list(loads.values())
