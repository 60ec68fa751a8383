"""The note for a week of the plan that needs a second look."""

from collections.abc import Sequence
from datetime import date

from stridewatch.domain.finding import Finding
from stridewatch.domain.history import History
from stridewatch.domain.notes.note import Note, paragraphs
from stridewatch.domain.notes.week_note import garmin_credit

MOST_IN_FULL = 2


def plan_note(findings: Sequence[Finding], day: date, history: History) -> Note:
    """`findings` are one week's warnings, worst first."""
    codes = {finding.code for finding in findings}
    # A jump and a start that is too high are the same excess, told twice.
    told = [f for f in findings if f is findings[0] or {f.code, findings[0].code} != {"volume_jump", "start_too_high"}]
    lead, also = told[0], "; ".join(finding.headline for finding in told[MOST_IN_FULL:])
    body = paragraphs(
        *(finding.detail for finding in told[:MOST_IN_FULL]),
        f"Also: {also}." if also else None,
        f"Next: {lead.advice} Nothing was changed.",
        garmin_credit(history),
    )
    return Note(lead.subject, day, f"Plan: {lead.headline}", body, lead.severity, tuple(sorted(codes)))
