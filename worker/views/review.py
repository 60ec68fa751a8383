"""A review, with its charts."""

from collections.abc import Iterator, Sequence
from math import exp

from stridewatch.domain.assessment.review import Review, Span, volumes
from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.core.wording import date_range, short_date
from stridewatch.domain.health.signs import HRV, usual_range
from stridewatch.domain.training.history import GARMIN_CREDIT
from stridewatch.domain.training.wellness import Wellness
from stridewatch.worker.views.blocks import Block, Bullets, Figure, Heading
from stridewatch.worker.views.chart import Chart
from stridewatch.worker.views.documents import Document, source_document
from stridewatch.worker.views.execution import execution_document, execution_report
from stridewatch.worker.views.status import finding_line, grouped_by_rule, source_line
from stridewatch.worker.views.trend import trend_charts

CHARTED_AT_LEAST = 5 * WEEK
WEEKS_AHEAD = 3
WEEKS_IN_THE_MEAN = 4
# Each is half the width of a bar, as a share of a week.
DONE_BAR = 0.26
PLANNED_BAR = 0.38
# The HRV axis leaves this much room around its figures.
ROOM_BELOW = 0.9
ROOM_ABOVE = 1.05


def review_document(review: Review) -> Document:
    return {
        "first_day": review.days.first,
        "last_day": review.days.last,
        "expected": review.expected,
        "observed": review.observed,
        "reasons": review.reasons,
        "changes": review.changes,
        "sources": [source_document(source) for source in review.assessment.sources],
        "easy_share": None if review.easy_share is None else round(review.easy_share, 2),
        "results": review.results,
        **(execution_document(review) if review.span is Span.SESSION else {}),
    }


def review_report(review: Review) -> list[Block]:
    assessment, days = review.assessment, review.days
    first_charted = assessment.history.athlete.week_start(min(days.first, days.last - CHARTED_AT_LEAST))
    charted = Days(first_charted, days.last)
    findings = [finding_line(first, repeats) for first, *repeats in grouped_by_rule(assessment.findings)]
    sources = [source_line(source) for source in assessment.sources]
    if review.timeline.history.has_garmin_data:
        sources.append(GARMIN_CREDIT)
    return [
        Heading(f"{review.span.capitalize()} review, {date_range(days)} {days.last.year}"),
        f"Expected: {review.expected}",
        f"Observed: {review.observed}",
        *execution_report(review),
        Heading("Plausible reasons"),
        Bullets(review.reasons),
        Heading("What changes"),
        review.changes,
        *_weeks_chart(review.timeline, charted),
        *trend_charts(review.trend, assessment.history.athlete.units),
        *_fitness_chart(review.wellness, charted),
        *_hrv_chart(review.wellness, charted),
        Heading("Findings now"),
        Bullets(findings) if findings else "None.",
        Heading("Sources"),
        Bullets(sources),
    ]


def _weeks_chart(line: Timeline, days: Days) -> Iterator[Figure]:
    starts = list(Days(days.first, days.last + WEEKS_AHEAD * WEEK))[::7]
    weeks = [volumes(line, Days.week(start)) for start in starts]
    highest = max(max(week.done_m or 0, week.planned_m or 0) for week in weeks)
    if not highest:
        return
    chart = Chart((-0.5, len(weeks) - 0.5), (0, highest), line.measure.rounded)
    for index, week in enumerate(weeks):
        chart.box((index - DONE_BAR, index + DONE_BAR), (0, week.done_m or 0), "solid")
        if week.planned_m:
            chart.box((index - PLANNED_BAR, index + PLANNED_BAR), (0, week.planned_m), "hollow")
    mean_m = _recent_mean_m(line, days)
    chart.line([(x, mean_m) for x in chart.xs], "dashed")

    caption = "Weeks: done (solid), planned (outline), 4-week mean (dashed)."
    begun = [week for week in weeks if week.days.first <= line.history.today]
    if gaps := [short_date(week.days.first) for week in begun if week.at_least]:
        caption += f" Not fully read: {', '.join(gaps)}."
    yield chart.figure(caption, [(index, short_date(start)) for index, start in enumerate(starts)])


def _recent_mean_m(line: Timeline, days: Days) -> float | None:
    after_the_last_whole_week = line.history.athlete.week_start(days.last + DAY)
    done_m = volumes(line, Days.before(after_the_last_whole_week, 7 * WEEKS_IN_THE_MEAN)).done_m
    return None if done_m is None else done_m / WEEKS_IN_THE_MEAN


def _fitness_chart(wellness: Sequence[Wellness], days: Days) -> Iterator[Figure]:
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


def _hrv_chart(wellness: Sequence[Wellness], days: Days) -> Iterator[Figure]:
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
