"""A review, with its charts."""

from collections.abc import Iterator, Sequence
from datetime import date
from math import exp

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.retrospect import Retrospect, volumes
from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.core.wording import date_range, short_date
from stridewatch.domain.health.signs import HRV, usual_range
from stridewatch.domain.training.evidence import Evidence
from stridewatch.domain.training.history import GARMIN_CREDIT
from stridewatch.domain.training.wellness import Wellness
from stridewatch.worker.views.blocks import Block, Bullets, Figure, Heading
from stridewatch.worker.views.chart import Chart
from stridewatch.worker.views.status import finding_line, grouped, source_line


def review_report(
    what: str, looked_at: Retrospect, assessment: Assessment, line: Timeline, evidence: Evidence
) -> list[Block]:
    history, days = assessment.history, looked_at.days
    charted = Days(history.athlete.week_start(min(days.first, days.last - 5 * WEEK)), days.last)
    findings = [finding_line(first, repeats) for first, *repeats in grouped(assessment.findings)]
    charts = [*_weeks(line, charted), *_fitness(evidence.wellness, charted), *_hrv(evidence.wellness, charted)]
    return [
        Heading(f"{what.capitalize()} review, {date_range(days)} {days.last.year}"),
        f"Expected: {looked_at.expected}",
        f"Observed: {looked_at.observed}",
        Heading("Plausible reasons"),
        Bullets(looked_at.reasons),
        Heading("What changes"),
        looked_at.changes,
        *charts,
        Heading("Findings now"),
        Bullets(findings) if findings else "None.",
        Heading("Sources"),
        Bullets(
            [
                *map(source_line, evidence.sources.values()),
                *([GARMIN_CREDIT] if history.has_garmin_data else []),
            ]
        ),
    ]


def _weeks(line: Timeline, days: Days) -> Iterator[Figure]:
    weeks = [volumes(line, Days.week(start)) for start in list(days)[::7]]
    weeks += [volumes(line, Days.week(weeks[-1].days.first + ahead * WEEK)) for ahead in (1, 2, 3)]
    recent = volumes(line, Days.before(line.history.athlete.week_start(days.last + DAY), 28)).done_m
    highest = max(max(week.done_m or 0, week.planned_m or 0) for week in weeks)
    if not highest:
        return
    chart = Chart((-0.5, len(weeks) - 0.5), (0, highest), line.measure.rounded)
    for index, week in enumerate(weeks):
        chart.box((index - 0.26, index + 0.26), (0, week.done_m or 0), "solid")
        if week.planned_m:
            chart.box((index - 0.38, index + 0.38), (0, week.planned_m), "hollow")
    chart.line([(x, recent and recent / 4) for x in chart.xs], "dashed")
    gaps = [short_date(week.days.first) for week in weeks if week.at_least and week.days.first <= line.history.today]
    caption = "Weeks: done (solid), planned (outline), 4-week mean (dashed)."
    labels = [(index, short_date(week.days.first)) for index, week in enumerate(weeks)]
    yield chart.figure(caption + (f" Not fully read: {', '.join(gaps)}." if gaps else ""), labels)


def _fitness(wellness: Sequence[Wellness], days: Days) -> Iterator[Figure]:
    rows = {row.day: row for row in wellness if row.day in days and row.fitness is not None}
    if rows:
        highest = max(max(row.fitness or 0, row.fatigue or 0) for row in rows.values())
        chart = Chart((0, len(days) - 1), (0, highest), "{:.0f}".format)
        chart.line(((x, rows[day].fatigue if day in rows else None) for x, day in enumerate(days)), "second")
        chart.line(((x, rows[day].fitness if day in rows else None) for x, day in enumerate(days)), "main")
        yield chart.figure("Fitness (thick) and fatigue (thin), over all sports.", _day_labels(days))


def _hrv(wellness: Sequence[Wellness], days: Days) -> Iterator[Figure]:
    values: dict[date, float] = {row.day: row.rmssd_ms for row in wellness if row.day in days and row.rmssd_ms}
    if values:
        usual = usual_range(HRV, wellness, days.last)
        band = (exp(usual.mean - usual.spread / 2), exp(usual.mean + usual.spread / 2)) if usual else None
        figures = [*values.values(), *(band or ())]
        chart = Chart((0, len(days) - 1), (0.9 * min(figures), 1.05 * max(figures)), "{:.0f} ms".format)
        if band:
            chart.box(chart.xs, band, "band")
        chart.line(((x, values.get(day)) for x, day in enumerate(days)), "main")
        yield chart.figure(
            f"HRV (rMSSD){', in your usual band' if band else ''}. One night says little.", _day_labels(days)
        )


def _day_labels(days: Days) -> list[tuple[float, str]]:
    return [(x, short_date(day)) for x, day in enumerate(days) if x % 7 == 0]
