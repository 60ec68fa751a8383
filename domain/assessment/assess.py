"""The one assessment of an athlete's day. The cycle, every query and the replay all reach it through `assess`."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cached_property

from stridewatch.domain.ability.portrait import Portrait
from stridewatch.domain.assessment import verdict
from stridewatch.domain.assessment.bases import with_bases
from stridewatch.domain.assessment.checks.allowances import inferred_level
from stridewatch.domain.assessment.checks.around_races import hard_around_races, race_respites
from stridewatch.domain.assessment.checks.blocks import Block, block_findings, blocks
from stridewatch.domain.assessment.checks.compliance import missed_long_runs, missed_runs
from stridewatch.domain.assessment.checks.entries import mistyped_workouts
from stridewatch.domain.assessment.checks.execution import easy_too_hard, lately_run, struggling
from stridewatch.domain.assessment.checks.overshoot import overshoot
from stridewatch.domain.assessment.checks.paces import paces_moved
from stridewatch.domain.assessment.checks.ramp import fitness_ramps
from stridewatch.domain.assessment.checks.readiness import Readiness, race_distance_mismatch, readiness, undertrained
from stridewatch.domain.assessment.checks.return_too_fast import return_too_fast
from stridewatch.domain.assessment.checks.spike import session_spikes
from stridewatch.domain.assessment.comeback import Comeback, comeback
from stridewatch.domain.assessment.deferral import deferred
from stridewatch.domain.assessment.interruptions import with_interruptions
from stridewatch.domain.assessment.outlook import Outlook
from stridewatch.domain.assessment.respite import Respite
from stridewatch.domain.assessment.timeline import Timeline, timeline
from stridewatch.domain.assessment.triage import triage
from stridewatch.domain.assessment.verdict import Verdict
from stridewatch.domain.core.days import WEEK, Blocked, Days
from stridewatch.domain.core.finding import Finding, Severity, with_one_cap, with_unsettled
from stridewatch.domain.core.wording import short_date, whole_name
from stridewatch.domain.health.level import Health
from stridewatch.domain.memory.memo import Memo, Memory, Topic
from stridewatch.domain.memory.spells import spells
from stridewatch.domain.training.athlete import Athlete, Level
from stridewatch.domain.training.availability import as_blocked
from stridewatch.domain.training.baseline import Baseline, baseline
from stridewatch.domain.training.event import Event
from stridewatch.domain.training.evidence import WINDOW_WEEKS, Evidence, Source, earlier_days, recent_days
from stridewatch.domain.training.history import History
from stridewatch.domain.training.reconcile.sessions import Doubt, Reconciled
from stridewatch.domain.training.session import Session

MARKED_AHEAD = 104 * WEEK  # no plan is longer
# More running than we know of could raise these, whereas it can only lift the others.
_RAISED_BY_MORE_HISTORY = frozenset({"no_cutback", "creeping_rise", "missed_week"})


@dataclass(frozen=True)
class Assessment:
    evidence: Evidence  # with the state of each source
    timeline: Timeline
    blocks: Sequence[Block]
    baseline: Baseline
    level: Level
    health: Health
    findings: Sequence[Finding]  # worst first
    races: Sequence[Readiness]  # the A races ahead, nearest first
    doubts: Sequence[Doubt]
    memory: Memory
    outages: Sequence[Source]  # of a day or more
    is_partial: bool  # something has just failed, and the next cycle may know more
    comeback: Comeback | None = None
    respites: Sequence[Respite] = ()
    outlook: Outlook = field(default_factory=Outlook)
    follow_ons: frozenset[str] = frozenset()

    @property
    def history(self) -> History:
        return self.timeline.history

    @property
    def sources(self) -> tuple[Source, ...]:
        return tuple(self.evidence.sources.values())

    @property
    def audible(self) -> list[Finding]:
        """These are the findings that the athlete has neither accepted nor snoozed."""
        return [finding for finding in self.findings if not self.memory.mutes(finding, self.history.today)]

    def waits_for_recovery(self, week: date) -> bool:
        """Where the plan resumes is known only once the break is over."""
        line, today = self.timeline, self.history.today
        is_unwell = self.health.is_open and line.was_unwell(Days(today, today))
        return is_unwell and any(one.interruption for one in line.weeks[len(line.past) - 1 : line.index_of(week) + 1])

    @cached_property
    def verdict(self) -> Verdict:
        line = self.timeline
        warnings = [finding for finding in self.findings if finding.severity is not Severity.INFO]
        let_stand = [finding for finding in warnings if self.memory.mutes(finding, self.history.today)]
        return Verdict(
            health=self.health,
            warnings=[finding for finding in warnings if finding not in let_stand],
            let_stand=let_stand,
            unread=verdict.what_is_unread(line, self.evidence),
            unsized=verdict.what_is_unsized(line),
            stopped=None if self.health.is_open else verdict.since_when_stopped(line),
            easing=next(verdict.how_to_ease(line, self.evidence, self.memory, self.comeback, self.respites), None),
            has_no_plan=not line.still_to_run,
            rests_after_a_goal=verdict.rests_after_a_goal(line),
        )

    @property
    def goal_question(self) -> str | None:
        """This is asked when the next A race is not the remembered goal. The checks follow the calendar meanwhile."""
        goal = self.memory.latest(Topic.GOAL)
        if not (goal and goal.until and self.races) or goal.until <= self.history.today:
            return None
        race = self.races[0]
        if goal.subject == str(race.day):
            return None
        return (
            f"Is {whole_name(race.name, 'the race')} on {short_date(race.day)} your goal now, in place of {goal.text}?"
        )

    def remembering(self, memos: Sequence[Memo]) -> "Assessment":
        return replace(self, memory=self.memory + memos)


def assess(
    athlete: Athlete,
    now: datetime,
    reconciled: Reconciled,
    earlier: Sequence[Session],
    evidence: Evidence,
    portrait: Portrait,
    memory: Memory,
    findings_before: Sequence[Finding] = (),
    health_before: Health | None = None,
    follow_ons: frozenset[str] = frozenset(),
) -> Assessment:
    """Judges the athlete's day. What was found before stands wherever the evidence is too thin to clear it.

    `earlier` are the sessions of the few weeks before those that were reconciled. `follow_ons` are the weeks that
    accepted adaptations have left for later.
    """
    today = athlete.day_at(now)
    athlete = replace(athlete, blocked=athlete.blocked | memory.blocked | _marked_days(evidence.events, today))
    unread_days = evidence.unread_days(athlete, recent_days(athlete, today).first, today, reconciled.sessions)
    history = History(athlete, today, reconciled.sessions, unread_days)

    health = triage(today, evidence, memory, health_before)
    line = timeline(
        history, evidence.events, portrait, spells(memory, today), _earlier_history(history, earlier, evidence)
    )
    level = athlete.level or inferred_level(line.past)
    line = with_bases(with_interruptions(line), level)
    base = baseline(history, evidence.wellness, evidence.undated_rows)
    plan_blocks = list(blocks(line, level))

    flagged = [*session_spikes(line), *mistyped_workouts(line)]
    if not health.is_open:
        flagged += [*missed_runs(line), *missed_long_runs(line)]
    returning = None if health.rules_out_running else comeback(line, memory, evidence.wellness)
    if returning:
        flagged += return_too_fast(line, returning)
    if not health.is_open:
        lately = lately_run(line)
        flagged += [*easy_too_hard(line, lately), *struggling(line, lately, returning)]
        flagged += () if returning else paces_moved(line)
    around_races = list(race_respites(line))
    respites = [respite for respite in around_races if respite.days.last >= today]
    flagged += hard_around_races(line, respites)
    if too_much := overshoot(line, returning, around_races):
        flagged.append(too_much.as_finding(line))
        respites.append(too_much.respite)
    flagged += fitness_ramps(line, evidence.wellness, base.fitness)
    for block in plan_blocks:
        flagged += block_findings(block, line)
        flagged += undertrained(block, line)
        flagged += race_distance_mismatch(block, line)

    flagged = deferred(with_one_cap(flagged), follow_ons, today)
    findings = _with_what_cannot_be_cleared(flagged, findings_before, line, evidence)
    return Assessment(
        evidence=evidence,
        timeline=line,
        blocks=plan_blocks,
        baseline=base,
        level=level,
        health=health,
        findings=findings if athlete.sees_findings else [],
        races=[readiness(block) for block in plan_blocks if block.race],
        doubts=reconciled.doubts,
        memory=memory,
        outages=evidence.long_outages(now),
        is_partial=evidence.has_just_failed(now),
        comeback=returning,
        respites=respites,
        follow_ons=follow_ons,
    )


def _marked_days(events: Sequence[Event], today: date) -> Blocked:
    near = Days(today - WINDOW_WEEKS * WEEK, today + MARKED_AHEAD)
    return as_blocked(
        (day, event.availability)
        for event in events
        if event.availability and event.days.overlaps(near)
        for day in Days(max(event.day, near.first), min(event.last_day, near.last))
    )


def _earlier_history(history: History, sessions: Sequence[Session], evidence: Evidence) -> History:
    athlete, today = history.athlete, history.today
    unread_days = evidence.unread_days(athlete, earlier_days(athlete, today).first, today, sessions)
    return History(athlete, today, sessions, unread_days)


def _with_what_cannot_be_cleared(
    flagged: Sequence[Finding], before: Sequence[Finding], line: Timeline, evidence: Evidence
) -> list[Finding]:
    """Keeps each earlier finding whose check could not answer today. Lack of data clears nothing."""
    history = line.history
    flagged_by_key = {finding.key: finding for finding in flagged}

    def is_unknown(earlier: Finding) -> bool:
        if not evidence.calendar_is_current:
            return True  # the plan may have changed in any way
        if not (history.unread_days or line.is_blind):
            return False  # all was read, so today's answer stands
        if latest := flagged_by_key.get(earlier.key):
            return latest.conditional and not earlier.conditional  # it may be milder only for what is unread since
        # It has gone. That is believed of a coming week, which unread runs could only have helped.
        is_under_way = earlier.day < history.this_week + WEEK
        return line.is_blind or is_under_way or earlier.code in _RAISED_BY_MORE_HISTORY

    return with_unsettled(flagged, before, history.today, is_unknown)
