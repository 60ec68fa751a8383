"""The charts of the weeks, of fitness and of HRV."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date
from math import exp

from stridewatch.domain.assessment.review import volumes
from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.core.wording import short_date
from stridewatch.domain.health.signs import HRV, usual_range
from stridewatch.domain.training.wellness import Wellness
from stridewatch.worker.views.blocks import Figure
from stridewatch.worker.views.chart import Chart

WEEKS_IN_THE_MEAN = 4
# Each is half the width of a bar, as a share of a week.
DONE_BAR = 0.26
PLANNED_BAR = 0.38
# The HRV axis leaves this much room around its figures.
ROOM_BELOW = 0.9
ROOM_ABOVE = 1.05


def weeks_chart(line: Timeline, days: Days, until: date, flagged: Collection[date] = ()) -> Iterator[Figure]:
    """The bars run from the start of `days` to `until`, and the mean is of the last four whole weeks up to their end.

    The weeks that begin on a `flagged` day stand out.
    """
    starts = list(Days(days.first, until))[::7]
    weeks = [volumes(line, Days.week(start)) for start in starts]
    highest = max(max(week.done_m or 0, week.planned_m or 0) for week in weeks)
    if not highest:
        return
    chart = Chart((-0.5, len(weeks) - 0.5), (0, highest), line.measure.rounded)
    for index, week in enumerate(weeks):
        if week.planned_m:
            style = "hollow flagged" if week.days.first in flagged else "hollow"
            chart.box((index - PLANNED_BAR, index + PLANNED_BAR), (0, week.planned_m), style)
        chart.box((index - DONE_BAR, index + DONE_BAR), (0, week.done_m or 0), "solid")
    mean_m = _recent_mean_m(line, days)
    chart.line([(x, mean_m) for x in chart.xs], "dashed")

    caption = "Weeks: done (solid), planned (outline), 4-week mean (dashed)."
    if set(flagged).intersection(starts):
        caption += " A tinted week has a warning."
    begun = [week for week in weeks if week.days.first <= line.history.today]
    if gaps := [short_date(week.days.first) for week in begun if week.at_least]:
        caption += f" Not fully read: {', '.join(gaps)}."
    yield chart.figure(caption, [(index, short_date(start)) for index, start in enumerate(starts)])


def _recent_mean_m(line: Timeline, days: Days) -> float | None:
    after_the_last_whole_week = line.history.athlete.week_start(days.last + DAY)
    done_m = volumes(line, Days.before(after_the_last_whole_week, 7 * WEEKS_IN_THE_MEAN)).done_m
    return None if done_m is None else done_m / WEEKS_IN_THE_MEAN


def fitness_chart(wellness: Sequence[Wellness], days: Days) -> Iterator[Figure]:
    rows = [row for row in wellness if row.day in days and row.fitness is not None]
    if not rows:
        return
    fitness = {row.day: row.fitness for row in rows}
    fatigue = {row.day: row.fatigue for row in rows}
    highest = max(max(row.fitness or 0, row.fatigue or 0) for row in rows)
    chart = Chart((0, len(days) - 1), (0, highest), "{:.0f}".format)
    chart.line(((x, fatigue.get(day)) for x, day in enumerate(days)), "second")
    chart.line(((x, fitness.get(day)) for x, day in enumerate(days)), "main")
    yield chart.figure("Fitness (thick) and fatigue (thin), over all sports.", _day_labels(days))


def hrv_chart(wellness: Sequence[Wellness], days: Days) -> Iterator[Figure]:
    values = {row.day: row.rmssd_ms for row in wellness if row.day in days and row.rmssd_ms}
    if not values:
        return
    usual = usual_range(HRV, wellness, days.last)  # of the logarithm
    band = (exp(usual.mean - usual.spread / 2), exp(usual.mean + usual.spread / 2)) if usual else None
    figures = [*values.values(), *(band or ())]
    chart = Chart((0, len(days) - 1), (ROOM_BELOW * min(figures), ROOM_ABOVE * max(figures)), "{:.0f} ms".format)
    if band:
        chart.box(chart.xs, band, "band")
    chart.line(((x, values.get(day)) for x, day in enumerate(days)), "main")
    what = "HRV (rMSSD), in your usual band" if band else "HRV (rMSSD)"
    yield chart.figure(f"{what}. One night says little.", _day_labels(days))


def _day_labels(days: Days) -> list[tuple[float, str]]:
    return [(x, short_date(day)) for x, day in enumerate(days) if x % 7 == 0]
