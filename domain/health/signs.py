"""Wellness against the athlete's own range.

The usual half standard deviation fires on one bad night. So a sign is three readings in a row beyond a whole one.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import takewhile
from math import exp, fsum, log, sqrt

from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.core.wording import duration
from stridewatch.domain.training.wellness import Wellness

IN_A_ROW, WITHIN_DAYS, FRESH_DAYS = 3, 7, 2
BASELINE_DAYS, LEAST_READINGS = 35, 14
HIGH_ON_THE_SCALE = 3  # of 4


@dataclass(frozen=True, slots=True)
class Metric:
    name: str
    read: Callable[[Wellness], float | None]
    show: Callable[[float], str]
    worse: int  # the direction
    least_spread: float  # a very steady athlete would otherwise be alarmed by rounding
    is_logged: bool = False


HRV = Metric("HRV", lambda row: row.rmssd_ms and log(row.rmssd_ms), lambda value: f"{exp(value):.0f} ms", -1, 0.03)
SLEEP = Metric("sleep", lambda row: row.sleep_s, duration, -1, 900)
METRICS = (
    HRV,
    Metric("resting heart rate", lambda row: row.resting_hr, "{:.0f}".format, +1, 1),
    SLEEP,
    Metric("logged soreness", lambda row: row.soreness, "{:.0f} of 4".format, +1, 0.3, is_logged=True),
    Metric("logged fatigue", lambda row: row.tiredness, "{:.0f} of 4".format, +1, 0.3, is_logged=True),
)


@dataclass(frozen=True, slots=True)
class Range:
    mean: float
    spread: float


@dataclass(frozen=True, slots=True)
class Sign:
    """A metric with enough data to judge."""

    metric: Metric
    since: date | None  # None: it is not off
    text: str = ""


def readings(metric: Metric, wellness: Sequence[Wellness], days: Days) -> list[tuple[date, float]]:
    return sorted((row.day, value) for row in wellness if row.day in days and (value := metric.read(row)) is not None)


def usual_range(metric: Metric, wellness: Sequence[Wellness], today: date) -> Range | None:
    """Of the five weeks before the latest one. With a short history, of all but the latest readings."""
    for before in (today - WEEK + DAY, today - (IN_A_ROW + 1) * DAY + DAY):
        values = [value for _, value in readings(metric, wellness, Days.before(before, BASELINE_DAYS))]
        if len(values) >= LEAST_READINGS:
            mean = fsum(values) / len(values)
            spread = sqrt(fsum((value - mean) ** 2 for value in values) / (len(values) - 1))
            return Range(mean, max(spread, metric.least_spread))
    return None


def signs(wellness: Sequence[Wellness], today: date) -> Iterator[Sign]:
    for metric in METRICS:
        recent = readings(metric, wellness, Days.before(today + DAY, WITHIN_DAYS))
        if len(recent) < IN_A_ROW or (today - recent[-1][0]).days > FRESH_DAYS:
            continue
        usual = usual_range(metric, wellness, today)
        if usual or metric.is_logged:
            yield _sign(metric, recent, usual)


def _sign(metric: Metric, recent: Sequence[tuple[date, float]], usual: Range | None) -> Sign:
    def is_off(reading: tuple[date, float]) -> bool:
        is_unusual = usual is None or metric.worse * (reading[1] - usual.mean) > usual.spread
        return is_unusual and (reading[1] >= HIGH_ON_THE_SCALE or not metric.is_logged)

    if len(off := list(takewhile(is_off, reversed(recent)))) < IN_A_ROW:
        return Sign(metric, None)
    as_a_rule = f" (usually {metric.show(usual.mean)})" if usual else ""
    return Sign(metric, off[-1][0], f"{metric.name} {metric.show(off[0][1])}{as_a_rule}")
