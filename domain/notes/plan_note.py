"""A plan note warns of a week that needs a second look."""

from collections.abc import Sequence
from datetime import date

from stridewatch.domain.assessment.next_step import ABOUT_WHAT_WAS_RUN
from stridewatch.domain.core.finding import Finding, strictest_first
from stridewatch.domain.core.wording import paragraphs
from stridewatch.domain.notes.note import Note, left_out, to_its_first_sentence, without_repeats
from stridewatch.domain.notes.option import Option
from stridewatch.domain.notes.week_note import garmin_credit
from stridewatch.domain.training.history import History

MOST_IN_FULL = 2  # further findings are told by their headlines alone
_SAME_EXCESS = {"volume_jump", "start_too_high"}  # these two rules say the same thing of one week


def plan_note(
    findings: Sequence[Finding], day: date, history: History, option: Option | None, instead: str | None
) -> Note:
    """`findings` are one week's warnings, worst first. `instead` replaces their advice."""
    told = _in_telling_order(findings)
    lead = told[0]
    first, *second = without_repeats(finding.detail for finding in told[:MOST_IN_FULL])
    others = "; ".join(finding.headline for finding in told[MOST_IN_FULL:])
    also = f"Also: {others}." if others else None
    body = paragraphs(
        first,
        *second,
        also,
        # An option changes the plan, and what was already run needs a word of its own.
        lead.advice if option and lead.code in ABOUT_WHAT_WAS_RUN else None,
        option.text if option else f"Next: {instead or lead.advice} Nothing was changed.",
        garmin_credit(history),
    )
    option_cuts = option.cuts if option else ()
    return Note(
        key=lead.subject,
        day=day,
        title=f"Plan: {lead.headline}",
        body=body,
        severity=findings[0].severity,
        topics=tuple(sorted({finding.code for finding in findings})),
        cuts=(*left_out(also), *option_cuts, *left_out(*second), to_its_first_sentence(first)),
    )


def _in_telling_order(findings: Sequence[Finding]) -> list[Finding]:
    worst, *others = findings
    told = [worst]
    told += [other for other in others if {worst.code, other.code} != _SAME_EXCESS]
    return strictest_first(told)
