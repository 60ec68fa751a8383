"""The day's workout and its verdict."""

from stridewatch.domain.core.wording import day_name, duration, plain
from stridewatch.domain.plan.week import Run
from stridewatch.worker.usecases.today import Today
from stridewatch.worker.views.blocks import Block
from stridewatch.worker.views.documents import Document, health_document, source_document

LONGEST_TITLE = 80


def today_document(today: Today) -> Document:
    return {
        "day": today.assessment.history.today,
        "workouts": [_run_document(run) for run in today.advice.runs],
        "verdict": today.advice.verdict,
        "why": today.advice.why,
        "health": health_document(today.assessment.health),
        "remarks": today.remarks,
        "sources": [source_document(source) for source in today.assessment.sources],
    }


def today_report(today: Today) -> list[Block]:
    advice = today.advice
    planned = "; ".join(_run_text(run) for run in advice.runs) or "no run ahead"
    return [
        f"{day_name(today.assessment.history.today)}: {planned}.",
        f"{advice.verdict.capitalize()}. {advice.why}",
        *today.remarks,
    ]


def _run_document(run: Run) -> Document:
    return {"name": run.title, "duration_s": run.time_s or None, "distance_m": run.amount.distance_m or None}


def _run_text(run: Run) -> str:
    title = plain(run.title, LONGEST_TITLE)
    return f"{title}, about {duration(run.time_s)}" if run.time_s else title
