"""The one thing to do next."""

from collections.abc import Sequence
from datetime import date

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.checks.caveats import CURE_FOR_UNREAD
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.core.finding import Finding, Severity
from stridewatch.domain.core.wording import day_name, short_date
from stridewatch.domain.training.athlete import HealthNotes

RECOVERY = 3 * WEEK
NEAR = 14 * DAY
RACE_NOTE_FROM = 8 * WEEK


def worth_saying(findings: Sequence[Finding], today: date) -> list[Finding]:
    """Every high finding, and the warnings that are near; each rule once, and a too-high start as its jump."""
    first_of_rule: dict[str, Finding] = {}
    for finding in findings:
        if finding.severity is Severity.HIGH or (finding.severity is Severity.WARN and finding.day - today <= NEAR):
            first_of_rule.setdefault("volume_jump" if finding.code == "start_too_high" else finding.code, finding)
    return list(first_of_rule.values())


def health_first(assessment: Assessment) -> str | None:
    """For notes other than the health note, which alone may hold the reasons."""
    if not assessment.health.is_open:
        return None
    if assessment.history.athlete.health_notes is HealthNotes.OFF:
        return "See stridewatch status before you train."
    return "Recovery comes first; the plan can wait."


def next_step(assessment: Assessment, in_private: bool = False) -> str:
    history = assessment.history
    if first := health_first(assessment):
        return assessment.health.advice if in_private and not assessment.health.is_only_marked else first
    if assessment.timeline.is_blind:
        unread = next((session.unread for session in history.sessions if session.unread), None)
        return f"Nothing is judged until your activities can be read{f': {CURE_FOR_UNREAD[unread]}' if unread else ''}."
    if (history.athlete.is_coached or assessment.timeline.hidden_weeks) and not in_private:
        return "Your coach has the plan ahead."
    if findings := worth_saying(assessment.audible, history.today):
        resuming = (f for f in findings if f.code == "missed_week" and f.subject == findings[0].subject)
        worst = next(resuming, findings[0])
        about = "the race" if worst.is_about_a_race else f"the week of {short_date(worst.subject_day)}"
        return f"Look at {about}. {worst.advice}"
    if doubts := [doubt for doubt in assessment.doubts if doubt.day >= history.this_week - WEEK]:
        return f"Two recordings on {day_name(doubts[-1].day)} may be one session; stridewatch sessions shows them."
    if any(not race.is_filled and race.day - history.today <= RACE_NOTE_FROM for race in assessment.races):
        return "Plan the weeks up to the race, to have its build-up checked."
    if not assessment.timeline.still_to_run:
        lately = assessment.timeline.planned(Days(history.today - RECOVERY, history.today))
        if any(workout.is_goal_race and workout.event.id in assessment.timeline.done_as for workout in lately):
            return "Enjoy the rest after your race."
        return "Put your coming runs on the calendar to have them checked."
    return "Nothing new." if len(assessment.audible) < len(assessment.findings) else "Nothing to change."
