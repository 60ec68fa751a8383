"""Chooses the one thing that the athlete should do next."""

from collections.abc import Sequence
from datetime import date

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.checks.caveats import CURE_FOR_UNREAD
from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.core.finding import Finding, Severity, strictest_first
from stridewatch.domain.core.wording import day_name, short_date
from stridewatch.domain.training.athlete import HealthNotes
from stridewatch.domain.training.history import History

RECOVERY = 3 * WEEK  # after a goal race, an empty calendar is taken for rest
WARNING_HORIZON = 14 * DAY  # a warning that lies further ahead can wait
RACE_NOTE_FROM = 8 * WEEK  # before the race


def worth_saying(findings: Sequence[Finding], today: date) -> list[Finding]:
    """Returns the high findings and the warnings that are near, with only the first of each rule."""
    first_of_rule: dict[str, Finding] = {}
    for finding in findings:
        is_near_warning = finding.severity is Severity.WARN and finding.day - today <= WARNING_HORIZON
        if finding.severity is Severity.HIGH or is_near_warning:
            # A start that is too high is one more jump in volume.
            rule = "volume_jump" if finding.code == "start_too_high" else finding.code
            first_of_rule.setdefault(rule, finding)
    return list(first_of_rule.values())


def health_step(assessment: Assessment) -> str | None:
    """Says that health comes first, without the reasons, which only the health note may hold."""
    if not assessment.health.is_open:
        return None
    if assessment.history.athlete.health_notes is HealthNotes.OFF:
        return "See stridewatch status before you train."
    return "Recovery comes first; the plan can wait."


def next_step(assessment: Assessment, in_private: bool = False) -> str:
    """`in_private` is for text that stays off the calendar."""
    history = assessment.history
    line = assessment.timeline
    if step := health_step(assessment):
        if in_private and not assessment.health.is_only_marked:
            return assessment.health.advice
        return step
    if line.is_blind:
        return _step_while_blind(history)
    if (history.athlete.is_coached or line.hidden_weeks) and not in_private:
        return "Your coach has the plan ahead."
    if findings := worth_saying(assessment.audible, history.today):
        return _step_for_findings(findings)
    if doubts := [doubt for doubt in assessment.doubts if doubt.day >= history.this_week - WEEK]:
        return f"Two recordings on {day_name(doubts[-1].day)} may be one session; stridewatch sessions shows them."
    if any(not race.is_filled and race.day - history.today <= RACE_NOTE_FROM for race in assessment.races):
        return "Plan the weeks up to the race, to have its build-up checked."
    if not line.still_to_run:
        if _has_just_raced(line):
            return "Enjoy the rest after your race."
        return "Put your coming runs on the calendar to have them checked."
    some_are_muted = len(assessment.audible) < len(assessment.findings)
    return "Nothing new." if some_are_muted else "Nothing to change."


def _step_while_blind(history: History) -> str:
    unread = next((session.unread for session in history.sessions if session.unread), None)
    cure = f": {CURE_FOR_UNREAD[unread]}" if unread else ""
    return f"Nothing is judged until your activities can be read{cure}."


def _step_for_findings(findings: Sequence[Finding]) -> str:
    """The worst finding decides the week. If that week follows a break, the advice is how to resume."""
    worst = findings[0]
    of_its_subject = [finding for finding in findings if finding.subject == worst.subject]
    told = strictest_first(of_its_subject)[0]
    about = "the race" if told.is_about_a_race else f"the week of {short_date(told.subject_day)}"
    return f"Look at {about}. {told.advice}"


def _has_just_raced(line: Timeline) -> bool:
    today = line.history.today
    lately = line.planned(Days(today - RECOVERY, today))
    return any(workout.is_goal_race and workout.event.id in line.done_as for workout in lately)
