"""The verdicts of past mornings."""

from collections.abc import Sequence

from stridewatch.domain.core.finding import Severity
from stridewatch.worker.usecases.looking_back import Morning
from stridewatch.worker.views.blocks import Block, Table
from stridewatch.worker.views.documents import Document, finding_document, health_document


def morning_document(morning: Morning) -> Document:
    return {
        "day": morning.day,
        "findings": [finding_document(finding) for finding in morning.findings],
        "health": health_document(morning.health),
    }


def replay_report(mornings: Sequence[Morning]) -> list[Block]:
    rows = []
    shown_last = None
    for morning in mornings:
        verdict = (morning.health.level, _warnings(morning))
        if verdict != shown_last:
            rows.append((str(morning.day), *verdict))
        shown_last = verdict
    return [
        Table(("From", "Health", "Warnings"), rows),
        "A row is shown where something changed. --json has every morning.",
    ]


def _warnings(morning: Morning) -> str:
    warnings = (finding for finding in morning.findings if finding.severity is not Severity.INFO)
    return ", ".join(dict.fromkeys(f"{finding.code} {finding.day}" for finding in warnings))
