"""Holds wellness readings against the athlete's own range.

The usual half standard deviation fires on one bad night. So a sign is three readings in a row beyond a whole one.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from math import exp, fsum, log, sqrt

from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.core.wording import duration
from stridewatch.domain.training.wellness import Wellness

IN_A_ROW = 3  # readings that make a sign
WITHIN_DAYS = 7  # those readings lie within this many days, today included
FRESH_DAYS = 2  # the latest of them is no older than this
BASELINE_DAYS = 35  # the usual range comes from this many days
LEAST_READINGS = 14  # fewer give no usual range
HIGH_ON_THE_SCALE = 3  # of 4

# These are the two directions in which a metric can get worse.
LOWER = -1
HIGHER = +1


@dataclass(frozen=True, slots=True)
class Metric:
    name: str
    read: Callable[[Wellness], float | None]
    show: Callable[[float], str]
    worse: int  # LOWER or HIGHER
    least_spread: float  # a very steady athlete would otherwise be alarmed by rounding
    is_logged: bool = False  # the athlete rates it on a scale of 4


def _ln_rmssd(row: Wellness) -> float | None:
    if not row.rmssd_ms:
        return row.rmssd_ms
    return log(row.rmssd_ms)


HRV = Metric(
    name="HRV",
    read=_ln_rmssd,
    show=lambda value: f"{exp(value):.0f} ms",
    worse=LOWER,
    least_spread=0.03,  # in ln rMSSD, so about 3%
)
RESTING_HEART_RATE = Metric(
    name="resting heart rate",
    read=lambda row: row.resting_hr,
    show=lambda value: f"{value:.0f}",
    worse=HIGHER,
    least_spread=1,  # beats a minute
)
SLEEP = Metric(
    name="sleep",
    read=lambda row: row.sleep_s,
    show=duration,
    worse=LOWER,
    least_spread=15 * 60,  # seconds
)
SORENESS = Metric(
    name="logged soreness",
    read=lambda row: row.soreness,
    show=lambda value: f"{value:.0f} of 4",
    worse=HIGHER,
    least_spread=0.3,  # points
    is_logged=True,
)
FATIGUE = Metric(
    name="logged fatigue",
    read=lambda row: row.tiredness,
    show=lambda value: f"{value:.0f} of 4",
    worse=HIGHER,
    least_spread=0.3,  # points
    is_logged=True,
)
METRICS = (HRV, RESTING_HEART_RATE, SLEEP, SORENESS, FATIGUE)


@dataclass(frozen=True, slots=True)
class Range:
    mean: float
    spread: float


@dataclass(frozen=True, slots=True)
class Sign:
    """Each metric with enough data to judge gives one of these, whether it is off or not."""

    metric: Metric
    since: date | None  # None: it is not off
    text: str = ""


def readings(metric: Metric, wellness: Sequence[Wellness], days: Days) -> list[tuple[date, float]]:
    found = []
    for row in wellness:
        if row.day in days:
            value = metric.read(row)
            if value is not None:
                found.append((row.day, value))
    return sorted(found)


def usual_range(metric: Metric, wellness: Sequence[Wellness], today: date) -> Range | None:
    """Takes the range from the weeks before the latest one. With a short history, leave out only the latest days."""
    latest_week_start = today - (WITHIN_DAYS - 1) * DAY
    latest_days_start = today - IN_A_ROW * DAY
    for left_out_from in (latest_week_start, latest_days_start):
        days = Days.before(left_out_from, BASELINE_DAYS)
        values = [value for _, value in readings(metric, wellness, days)]
        if len(values) >= LEAST_READINGS:
            mean = fsum(values) / len(values)
            spread = sqrt(fsum((value - mean) ** 2 for value in values) / (len(values) - 1))
            return Range(mean, max(spread, metric.least_spread))
    return None


def signs(wellness: Sequence[Wellness], today: date) -> Iterator[Sign]:
    for metric in METRICS:
        recent = readings(metric, wellness, Days.before(today + DAY, WITHIN_DAYS))
        if len(recent) < IN_A_ROW:
            continue
        latest_day, _ = recent[-1]
        if (today - latest_day).days > FRESH_DAYS:
            continue
        usual = usual_range(metric, wellness, today)
        # A logged rating can be judged by its scale alone.
        if usual or metric.is_logged:
            yield _sign(metric, recent, usual)


def _sign(metric: Metric, recent: Sequence[tuple[date, float]], usual: Range | None) -> Sign:
    days_off = []
    for day, value in reversed(recent):
        if not _is_off(metric, value, usual):
            break
        days_off.append(day)
    if len(days_off) < IN_A_ROW:
        return Sign(metric, since=None)

    _, latest_value = recent[-1]
    text = f"{metric.name} {metric.show(latest_value)}"
    if usual:
        text += f" (usually {metric.show(usual.mean)})"
    return Sign(metric, since=min(days_off), text=text)


def _is_off(metric: Metric, value: float, usual: Range | None) -> bool:
    is_unusual = usual is None or metric.worse * (value - usual.mean) > usual.spread
    if metric.is_logged:
        return is_unusual and value >= HIGH_ON_THE_SCALE
    return is_unusual


def logged_as_off(wellness: Sequence[Wellness], today: date) -> list[str]:
    """Names what the athlete has logged as off three times running. That is their own word, and no biometric."""
    return [sign.text for sign in signs(wellness, today) if sign.since and sign.metric.is_logged]
