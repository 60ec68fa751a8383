"""What the next cycle, or a person, needs in order to resume."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.checks.readiness import Readiness
from stridewatch.domain.assessment.next_step import next_step
from stridewatch.domain.assessment.verdict import NO_PLAN
from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.core.finding import Finding, Tracked, track
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import capitalised, count
from stridewatch.domain.health.level import Health
from stridewatch.domain.memory.memo import Memo
from stridewatch.domain.notes.programme_note import is_no_runner
from stridewatch.domain.proposals.proposal import Proposal
from stridewatch.domain.training.athlete import Athlete, Level
from stridewatch.domain.training.baseline import Baseline
from stridewatch.domain.training.evidence import Source
from stridewatch.domain.training.reconcile.sessions import Doubt, Override


@dataclass(frozen=True, slots=True)
class Checkpoint:
    athlete: str
    saved_at: datetime
    today: date
    units: Units
    level: Level
    goal: Readiness | None
    baseline: Baseline
    health: Health
    findings: tuple[Tracked, ...]  # the open ones, worst first, then those that closed lately
    questions: tuple[Doubt, ...]
    decisions: tuple[Override, ...]
    sources: tuple[Source, ...]
    problems: tuple[str, ...]  # why the cycle was incomplete, if it was
    next_action: str
    planned_runs: int = 0
    has_garmin_data: bool = False
    proposals: tuple[Proposal, ...] = ()  # the open ones
    memory: tuple[Memo, ...] = ()  # all that is active
    goal_question: str | None = None
    health_rose_at: datetime | None = None
    unread: str | None = None  # what the checks could not see
    lapses: tuple[str, ...] = ()  # that running has stopped or goes on against advice, or that nothing is planned
    wrote_at: datetime | None = None  # the latest note that may get a reply
    last_run_on: date | None = None  # within two years

    @property
    def open_findings(self) -> list[Finding]:
        return [tracked.finding for tracked in self.findings if not tracked.closed_at]

    def findings_not_answered_by(self, applied: Sequence[Proposal], athlete: Athlete) -> list[Finding]:
        """One about a week that we have changed since speaks of workouts that are gone, so it is judged afresh."""
        changes = [change for one in applied if one.history[-1].at >= self.saved_at for change in one.changes]
        weeks = {athlete.week_start(draft.day) for one in changes for draft in (one.before, one.after) if draft}
        return [finding for finding in self.open_findings if athlete.week_start(finding.day) not in weeks]


def checkpoint(
    assessment: Assessment,
    before: Checkpoint | None,
    now: datetime,
    decisions: Sequence[Override],
    problems: Sequence[str],
    proposals: Sequence[Proposal],
    last_run_on: date | None,
) -> Checkpoint:
    history = assessment.history
    return Checkpoint(
        athlete=history.athlete.id,
        saved_at=now,
        today=history.today,
        units=history.athlete.units,
        level=assessment.level,
        goal=next(iter(assessment.races), None),
        baseline=assessment.baseline,
        health=assessment.health,
        findings=track(before.findings if before else (), assessment.findings, now, history.today),
        questions=tuple(assessment.doubts),
        decisions=tuple(decisions),
        sources=assessment.sources,
        problems=tuple(problems),
        next_action=next_step(assessment, in_private=True),
        planned_runs=len(assessment.timeline.still_to_run),
        has_garmin_data=history.has_garmin_data,
        proposals=tuple(proposals),
        memory=tuple(assessment.memory.standing(history.today)),
        goal_question=assessment.goal_question,
        health_rose_at=_health_rose_at(assessment.health, before, now),
        unread=assessment.verdict.unread,
        lapses=_lapses(assessment),
        wrote_at=before.wrote_at if before else None,
        last_run_on=last_run_on,
    )


def with_latest_memory(before: Checkpoint, assessment: Assessment, now: datetime) -> Checkpoint:
    """Takes in what the athlete has said since the cycle. `assessment` is of the cycle's own moment."""
    return replace(
        before,
        health=assessment.health,
        next_action=next_step(assessment, in_private=True),
        memory=tuple(assessment.memory.standing(before.today)),
        goal_question=assessment.goal_question,
        health_rose_at=_health_rose_at(assessment.health, before, now),
    )


def _lapses(assessment: Assessment) -> tuple[str, ...]:
    verdict = assessment.verdict
    if assessment.outlook.learners and is_no_runner(assessment):
        return ()
    needs_a_plan = verdict.has_no_plan and not (verdict.rests_after_a_goal or verdict.health.is_open)
    return tuple(filter(None, [_against_the_advice(assessment), verdict.stopped, NO_PLAN if needs_a_plan else None]))


def _against_the_advice(assessment: Assessment) -> str | None:
    history, health = assessment.history, assessment.health
    if not health.rules_out_running:
        return None
    runs = history.runs(Days(health.concerns[0].since + DAY, history.today))
    return f"{capitalised(count(len(runs), 'run'))} since running was ruled out." if runs else None


def _health_rose_at(health: Health, before: Checkpoint | None, now: datetime) -> datetime | None:
    if before is None:
        return now if health.is_open else None
    if health.is_open and health.level.rank > before.health.level.rank:
        return now
    return before.health_rose_at
