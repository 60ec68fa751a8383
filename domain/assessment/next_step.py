"""Chooses the one thing that the athlete should do next."""

from collections.abc import Sequence
from datetime import date

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.checks.caveats import cure_for
from stridewatch.domain.assessment.checks.compliance import ON_TRACK_SHARES, share_of_last_weeks_plan
from stridewatch.domain.assessment.checks.execution import EASY_TOO_HARD, STRUGGLING
from stridewatch.domain.assessment.checks.overshoot import OVERSHOOT
from stridewatch.domain.assessment.verdict import NEAR
from stridewatch.domain.core.days import WEEK
from stridewatch.domain.core.finding import Finding, Severity, strictest_first
from stridewatch.domain.core.wording import day_name
from stridewatch.domain.training.athlete import HealthNotes
from stridewatch.domain.training.history import History

RACE_NOTE_FROM = 8 * WEEK  # before the race
ALL_CLEAR = "Nothing to change."
ABOUT_WHAT_WAS_RUN = (OVERSHOOT, EASY_TOO_HARD, STRUGGLING)  # no look at the plan mends these


def worth_saying(findings: Sequence[Finding], today: date) -> list[Finding]:
    """Returns the high findings and the warnings that are near, with only the first of each rule."""
    first_of_rule: dict[str, Finding] = {}
    for finding in findings:
        is_near_warning = finding.severity is Severity.WARN and finding.day - today <= NEAR
        if finding.severity is Severity.HIGH or is_near_warning:
            # A start that is too high is one more jump in volume.
            rule = "volume_jump" if finding.code == "start_too_high" else finding.code
            first_of_rule.setdefault(rule, finding)
    return list(first_of_rule.values())


def health_step(assessment: Assessment) -> str | None:
    """Says that health comes first, without the reasons, which only the health note may hold."""
    if not assessment.health.is_open:
        return None
    athlete = assessment.history.athlete
    if athlete.health_notes is HealthNotes.OFF:
        return athlete.means.before_training
    return "Recovery comes first; the plan can wait."


def next_step(assessment: Assessment, in_private: bool = False) -> str:
    """`in_private` is for text that stays off the calendar."""
    history, line, verdict = assessment.history, assessment.timeline, assessment.verdict
    if step := health_step(assessment):
        if in_private and not assessment.health.is_only_marked:
            return assessment.health.advice
        return step
    if line.is_blind:
        return _step_while_blind(history)
    is_the_coachs = (history.athlete.is_coached or line.hidden_weeks) and not in_private
    if is_the_coachs or not history.athlete.sees_findings:
        return "Ask your coach for the plan ahead." if verdict.has_no_plan else "Your coach has the plan ahead."
    if findings := worth_saying(verdict.warnings, history.today):
        return _step_for_findings(findings, history)
    return verdict.easing or _what_is_lacking(assessment) or _what_can_wait(assessment) or _in_the_clear(assessment)


def _step_while_blind(history: History) -> str:
    unread = next((session.unread for session in history.sessions if session.unread), None)
    cure = f": {cure_for(unread, history.athlete.means)}" if unread else ""
    if not cure and history.awaits_an_export:
        cure = ": import a new export"
    return f"Nothing is judged until your activities can be read{cure}."


def _step_for_findings(findings: Sequence[Finding], history: History) -> str:
    """The worst finding decides the week. If that week follows a break, the advice is how to resume."""
    worst = findings[0]
    of_its_subject = [finding for finding in findings if finding.subject == worst.subject]
    told = strictest_first(of_its_subject)[0]
    if told.code in ABOUT_WHAT_WAS_RUN:
        return told.advice
    is_about_this_week = not told.is_about_a_race and told.subject_day == history.this_week
    return f"Look at {'this week' if is_about_this_week else told.place}. {told.advice}"


def _what_is_lacking(assessment: Assessment) -> str | None:
    history, verdict = assessment.history, assessment.verdict
    if verdict.stopped:
        return "When you run again, start with short easy runs, and do not catch up."
    doubts = [doubt for doubt in assessment.doubts if doubt.day >= history.this_week - WEEK]
    if doubts:
        to_settle = history.athlete.means.to_see("both", "sessions")
        return f"Two recordings on {day_name(doubts[-1].day)} may be one session. {to_settle}"
    if any(not race.is_filled and race.day - history.today <= RACE_NOTE_FROM for race in assessment.races):
        return "Plan the weeks up to the race, to have its build-up checked."
    if verdict.has_no_plan and verdict.rests_after_a_goal:
        return "Enjoy the rest after your race."
    if verdict.has_no_plan:
        return "Put your coming runs on the calendar to have them checked."
    if verdict.unread and history.awaits_an_export:
        return f"{verdict.unread} Import a new export, and until then go by how you feel."
    if unknown := verdict.unread or verdict.unsized:
        return f"{unknown} Until that is known, go by how you feel."
    return None


def _what_can_wait(assessment: Assessment) -> str | None:
    verdict = assessment.verdict
    if verdict.warnings:
        nearest = min(verdict.warnings, key=lambda finding: finding.day)
        return f"Look at {nearest.place} nearer the time: {nearest.summary}."
    if verdict.let_stand:
        return f"Nothing new. You have let a warning stand for {verdict.let_stand[0].place}."
    return None


def _in_the_clear(assessment: Assessment) -> str:
    """The plan ahead is sound. What is left to say is how the last week went, and the weather."""
    assert assessment.verdict.is_clear
    least, most = ON_TRACK_SHARES
    share = share_of_last_weeks_plan(assessment.timeline)
    if share is not None and share > most:
        return "Last week went well over its plan. Keep to the distances this week."
    if share is not None and share < least:
        return "Go on with the plan, and do not catch up."
    if any(weather.is_hard for weather in assessment.outlook.long_runs.values()):
        return "Fit your long run to the weather."
    return ALL_CLEAR
