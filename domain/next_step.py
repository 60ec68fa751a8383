"""The one thing to do next."""

from collections.abc import Sequence
from datetime import date

from stridewatch.domain.assessment import Assessment
from stridewatch.domain.checks.caveats import CURE_FOR_UNREAD
from stridewatch.domain.days import DAY, WEEK
from stridewatch.domain.finding import Finding, Severity
from stridewatch.domain.wording import day_name, short_date

NEAR = 14 * DAY
RACE_NOTE_FROM = 8 * WEEK


def worth_saying(findings: Sequence[Finding], today: date) -> list[Finding]:
    """Every high finding, and the warnings that are near; each rule once, and a too-high start as its jump."""
    first_of_rule: dict[str, Finding] = {}
    for finding in findings:
        if finding.severity is Severity.HIGH or (finding.severity is Severity.WARN and finding.day - today <= NEAR):
            first_of_rule.setdefault("volume_jump" if finding.code == "start_too_high" else finding.code, finding)
    return list(first_of_rule.values())


def next_step(assessment: Assessment) -> str:
    history = assessment.history
    if assessment.health.reason:
        return f"Recovery comes first (you are {assessment.health.reason}). The plan can wait."
    if assessment.timeline.is_blind:
        unread = next((session.unread for session in history.sessions if session.unread), None)
        return f"Nothing is judged until your activities can be read{f': {CURE_FOR_UNREAD[unread]}' if unread else ''}."
    if findings := worth_saying(assessment.findings, history.today):
        first = findings[0]
        about = "the race" if first.is_about_a_race else f"the week of {short_date(first.subject_day)}"
        return f"Look at {about}. {first.advice}"
    if doubts := [doubt for doubt in assessment.doubts if doubt.day >= history.this_week - WEEK]:
        return f"Two recordings on {day_name(doubts[-1].day)} may be one session; stridewatch sessions shows them."
    if any(not race.is_filled and race.day - history.today <= RACE_NOTE_FROM for race in assessment.races):
        return "Plan the weeks up to the race, to have its build-up checked."
    if not assessment.timeline.still_to_run:
        return "Put your coming runs on the calendar to have them checked."
    return "Nothing to change."
