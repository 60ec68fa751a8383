"""The charts of the predicted time and of the pace at an easy heart rate. In both, faster is higher."""

from collections.abc import Iterator

from stridewatch.domain.ability.performance import STANDARD_M
from stridewatch.domain.ability.prediction_words import roughly
from stridewatch.domain.ability.trend import Trend
from stridewatch.domain.core.units import Units
from stridewatch.worker.views.blocks import Figure
from stridewatch.worker.views.chart import Chart

FEWEST_POINTS = 2
ROOM = 0.02  # around the paces, so that a flat line does not fill the chart


def trend_charts(trend: Trend, units: Units) -> Iterator[Figure]:
    yield from prediction_chart(trend)
    yield from easy_pace_chart(trend, units)


def prediction_chart(trend: Trend) -> Iterator[Figure]:
    known = [one for one in trend.predictions if one]
    if len(known) < FEWEST_POINTS:
        return
    slowest_s, fastest_s = max(one.slow_s for one in known), min(one.fast_s for one in known)
    chart = Chart((0, len(trend.days) - 1), (slowest_s, fastest_s), roughly)
    weeks = list(enumerate(trend.predictions))
    chart.line(((x, one.fast_s if one else None) for x, one in weeks), "dashed")
    chart.line(((x, one.slow_s if one else None) for x, one in weeks), "dashed")
    chart.line(((x, one.time_s if one else None) for x, one in weeks), "main")
    caption = f"Predicted {STANDARD_M[trend.distance_m]}, with its 80% range (dashed). Higher is faster."
    yield chart.figure(caption, _month_labels(trend))


def easy_pace_chart(trend: Trend, units: Units) -> Iterator[Figure]:
    if trend.easy_paces is None:
        return
    paces = [m_s and 1000 / m_s for m_s in trend.easy_paces.m_s]
    known = [pace for pace in paces if pace]
    if len(known) < FEWEST_POINTS:
        return
    ys = ((1 + ROOM) * max(known), (1 - ROOM) * min(known))
    chart = Chart((0, len(trend.days) - 1), ys, lambda pace: units.pace(pace).partition("/")[0])
    chart.line(enumerate(paces), "main")
    caption = f"Pace per {units} at a heart rate of {trend.easy_paces.pulse}, over four weeks of easy runs."
    yield chart.figure(f"{caption} Higher is faster.", _month_labels(trend))


def _month_labels(trend: Trend) -> list[tuple[float, str]]:
    return [(x, f"{day:%b}") for x, day in enumerate(trend.days) if day.day <= 7]
