from datetime import date
from typing import Annotated

from stridewatch.domain.assessment.replay import replay
from stridewatch.domain.core.days import WEEK, Days
from stridewatch.domain.core.finding import Severity
from stridewatch.domain.errors import InputError
from stridewatch.worker.commands.opening import stored_job
from stridewatch.worker.commands.options import AsJson, day_option
from stridewatch.worker.stored import evidence_at
from stridewatch.worker.views.blocks import Table
from stridewatch.worker.views.documents import finding_document, health_document
from stridewatch.worker.views.output import print_json, show

MOST_DAYS = 20 * 366


def command(
    first: Annotated[date, day_option("--from", "The first morning.")],
    last: Annotated[date, day_option("--to", "The last morning.")],
    as_json: AsJson = False,
) -> None:
    """Show each morning's verdict, from the stored history before it. Makes no request and no write."""
    if not 0 < len(days := Days(first, last)) <= MOST_DAYS:
        raise InputError("--from must be on or before --to, and within 20 years of it.")
    with stored_job() as job:
        evidence = evidence_at(job, job.athlete.morning_of(last), first - 7 * WEEK)
        mornings = replay(job.athlete, days, evidence, job.store.overrides(), job.store.memos.memory())
        verdicts = [(morning.history.today, morning.findings, morning.health) for morning in mornings]
    if as_json:
        print_json(
            [
                {"day": day, "findings": list(map(finding_document, found)), "health": health_document(health)}
                for day, found, health in verdicts
            ]
        )
        return
    rows: list[tuple[str, str, str]] = []
    for day, found, health in verdicts:
        warnings = ", ".join(dict.fromkeys(f"{f.code} {f.day}" for f in found if f.severity is not Severity.INFO))
        if not rows or rows[-1][1:] != (health.level, warnings):
            rows.append((str(day), health.level, warnings))
    show(
        [
            Table(("From", "Health", "Warnings"), rows),
            "A row is shown where something changed. --json has every morning.",
        ]
    )
