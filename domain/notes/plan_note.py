"""The note for a week of the plan that needs a second look."""

from collections.abc import Sequence
from datetime import date

from stridewatch.domain.core.finding import Finding
from stridewatch.domain.core.wording import paragraphs
from stridewatch.domain.notes.note import Note, without_repeats
from stridewatch.domain.notes.week_note import garmin_credit
from stridewatch.domain.proposals.proposal import Proposal
from stridewatch.domain.training.history import History

MOST_IN_FULL = 2


def plan_note(
    findings: Sequence[Finding], day: date, history: History, option: Proposal | None, instead: str | None
) -> Note:
    """`findings` are one week's warnings, worst first. `instead` replaces their advice."""
    codes = {finding.code for finding in findings}
    # A jump and a start that is too high are the same excess, told twice.
    told = [f for f in findings if f is findings[0] or {f.code, findings[0].code} != {"volume_jump", "start_too_high"}]
    # How to resume after missed weeks is the stricter advice, so it leads.
    told.sort(key=lambda finding: finding.code != "missed_week")
    lead, also = told[0], "; ".join(finding.headline for finding in told[MOST_IN_FULL:])
    body = paragraphs(
        *without_repeats(finding.detail for finding in told[:MOST_IN_FULL]),
        f"Also: {also}." if also else None,
        offer(option) if option else f"Next: {instead or lead.advice} Nothing was changed.",
        garmin_credit(history),
    )
    return Note(lead.subject, day, f"Plan: {lead.headline}", body, findings[0].severity, tuple(sorted(codes)))


def offer(option: Proposal) -> str:
    # In full, since a reply approves all of it.
    changes = "; ".join(change.summary for change in option.changes)
    return paragraphs(
        f"Option {option.id}: {changes}. Nothing was changed.",
        f"Next: to accept it, reply: apply {option.id}"
        + ("" if option.subject.startswith("health:") else ". To keep the plan: ok"),
    )
