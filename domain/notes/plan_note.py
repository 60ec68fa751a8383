"""A plan note warns of a week that needs a second look."""

from collections.abc import Sequence
from datetime import date

from stridewatch.domain.core.finding import Finding, strictest_first
from stridewatch.domain.core.wording import paragraphs
from stridewatch.domain.notes.note import Note, without_repeats
from stridewatch.domain.notes.week_note import garmin_credit
from stridewatch.domain.proposals.proposal import Proposal
from stridewatch.domain.training.history import History

MOST_IN_FULL = 2  # further findings are told by their headlines alone
_SAME_EXCESS = {"volume_jump", "start_too_high"}  # these two rules say the same thing of one week


def plan_note(
    findings: Sequence[Finding], day: date, history: History, option: Proposal | None, instead: str | None
) -> Note:
    """`findings` are one week's warnings, worst first. `instead` replaces their advice."""
    told = _in_telling_order(findings)
    lead = told[0]
    also = "; ".join(finding.headline for finding in told[MOST_IN_FULL:])
    body = paragraphs(
        *without_repeats(finding.detail for finding in told[:MOST_IN_FULL]),
        f"Also: {also}." if also else None,
        offer(option) if option else f"Next: {instead or lead.advice} Nothing was changed.",
        garmin_credit(history),
    )
    return Note(
        key=lead.subject,
        day=day,
        title=f"Plan: {lead.headline}",
        body=body,
        severity=findings[0].severity,
        topics=tuple(sorted({finding.code for finding in findings})),
    )


def _in_telling_order(findings: Sequence[Finding]) -> list[Finding]:
    worst, *others = findings
    told = [worst]
    told += [other for other in others if {worst.code, other.code} != _SAME_EXCESS]
    return strictest_first(told)


def offer(option: Proposal) -> str:
    """Words the proposal in full, since a reply approves all of it."""
    changes = "; ".join(change.summary for change in option.changes)
    how_to_answer = f"Next: to accept it, reply: apply {option.id}"
    if not option.subject.startswith("health:"):
        how_to_answer += ". To keep the plan: ok"
    return paragraphs(f"Option {option.id}: {changes}. Nothing was changed.", how_to_answer)
