"""A review, with its charts."""

from stridewatch.domain.assessment.review import Review, Span
from stridewatch.domain.core.days import WEEK, Days
from stridewatch.domain.core.wording import date_range
from stridewatch.domain.training.history import GARMIN_CREDIT
from stridewatch.worker.views.blocks import Block, Bullets, Heading
from stridewatch.worker.views.documents import Document, source_document
from stridewatch.worker.views.execution import execution_document, execution_report
from stridewatch.worker.views.status import finding_line, grouped_by_rule, source_line
from stridewatch.worker.views.training_charts import fitness_chart, hrv_chart, weeks_chart
from stridewatch.worker.views.trend import trend_charts

CHARTED_AT_LEAST = 5 * WEEK
WEEKS_AHEAD = 3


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
        *weeks_chart(review.timeline, charted, charted.last + WEEKS_AHEAD * WEEK),
        *trend_charts(review.trend, assessment.history.athlete.units),
        *fitness_chart(review.wellness, charted),
        *hrv_chart(review.wellness, charted),
        Heading("Findings now"),
        Bullets(findings) if findings else "None.",
        Heading("Sources"),
        Bullets(sources),
    ]
