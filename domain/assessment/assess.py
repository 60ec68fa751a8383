"""Everything that one cycle concludes from its evidence."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime

from stridewatch.domain.assessment.checks.allowances import inferred_level
from stridewatch.domain.assessment.checks.blocks import Block, block_findings, blocks
from stridewatch.domain.assessment.checks.compliance import missed_runs
from stridewatch.domain.assessment.checks.entries import mistyped_workouts
from stridewatch.domain.assessment.checks.ramp import fitness_ramps
from stridewatch.domain.assessment.checks.readiness import Readiness, race_distance_mismatch, readiness, undertrained
from stridewatch.domain.assessment.checks.spike import session_spikes
from stridewatch.domain.assessment.outlook import Outlook
from stridewatch.domain.assessment.timeline import Timeline, timeline
from stridewatch.domain.assessment.triage import triage
from stridewatch.domain.core.days import WEEK
from stridewatch.domain.core.finding import Finding, with_unsettled
from stridewatch.domain.core.wording import plain, short_date
from stridewatch.domain.health.level import Health, HealthLevel
from stridewatch.domain.memory.memo import Memo, Memory, Topic
from stridewatch.domain.training.athlete import Athlete, Level
from stridewatch.domain.training.baseline import Baseline, baseline
from stridewatch.domain.training.evidence import Evidence, Source, recent_days
from stridewatch.domain.training.history import History
from stridewatch.domain.training.reconcile.sessions import Doubt, Reconciled

# More running than we know of could raise these, whereas it can only lift the others.
_AMBIGUOUS = HealthLevel.AMBIGUOUS.rank
_RAISED_BY_MORE_HISTORY = frozenset({"no_cutback", "creeping_rise", "missed_week"})


@dataclass(frozen=True)
class Assessment:
    timeline: Timeline
    blocks: Sequence[Block]
    baseline: Baseline
    level: Level
    health: Health
    findings: Sequence[Finding]  # worst first
    races: Sequence[Readiness]  # the A races ahead, nearest first
    doubts: Sequence[Doubt]
    memory: Memory
    outlook: Outlook = field(default_factory=Outlook)
    outages: Sequence[Source] = ()  # of a day or more
    is_partial: bool = False  # something has just failed, and the next cycle may know more

    @property
    def history(self) -> History:
        return self.timeline.history

    def amid(self, evidence: Evidence, now: datetime, has_problems: bool) -> "Assessment":
        """With what is failing at the moment."""
        return replace(
            self, outages=evidence.long_outages(now), is_partial=has_problems or evidence.has_just_failed(now)
        )

    def remembering(self, memos: Sequence[Memo]) -> "Assessment":
        return replace(self, memory=self.memory + memos)

    @property
    def audible(self) -> list[Finding]:
        """The findings that the athlete has neither accepted nor snoozed."""
        return [finding for finding in self.findings if not self.memory.mutes(finding, self.history.today)]

    @property
    def goal_question(self) -> str | None:
        """The checks follow the calendar meanwhile."""
        goal = self.memory.latest(Topic.GOAL)
        if not (goal and goal.until and self.races) or goal.until <= self.history.today:
            return None
        if goal.subject == str((race := self.races[0]).day):
            return None
        return f"Is {plain(race.name) or 'the race'} on {short_date(race.day)} your goal now, in place of {goal.text}?"


def assess(
    athlete: Athlete,
    today: date,
    reconciled: Reconciled,
    evidence: Evidence,
    memory: Memory,
    open_before: Sequence[Finding] = (),
    health_before: Health | None = None,
) -> Assessment:
    athlete = replace(athlete, blocked=athlete.blocked | memory.blocked)
    health = triage(today, evidence.wellness, evidence.events, memory, health_before)
    if evidence.wellness_is_stale and health_before and health.level.rank < health_before.level.rank <= _AMBIGUOUS:
        # Lack of data lifts nothing, but the athlete's word does.
        has_recovered = any(health_before.since and m.day >= health_before.since for m in memory.on(Topic.RECOVERY))
        health = health_before if health_before.is_open and not has_recovered else health
    unread_days = evidence.unread_days(recent_days(athlete, today), reconciled.sessions)
    history = History(athlete, today, reconciled.sessions, unread_days)
    line = timeline(history, evidence.events)
    level = athlete.level or inferred_level(line.past)

    base = baseline(history, evidence.wellness, sum(source.undated_rows for source in evidence.sources.values()))
    parts = list(blocks(line, level))

    flagged = [*session_spikes(line), *mistyped_workouts(line), *(() if health.is_open else missed_runs(line))]
    flagged += fitness_ramps(line, evidence.wellness, base.fitness)
    races = []
    for block in parts:
        flagged += block_findings(block, line)
        if block.race:
            races.append(readiness(block))
            flagged += [*undertrained(block, line), *race_distance_mismatch(block, line)]

    still_flagged = {finding.key: finding for finding in flagged}

    def is_unknown(earlier: Finding) -> bool:
        if not evidence.calendar_is_current:
            return True
        if not (unread_days or line.is_blind):
            return False
        if latest := still_flagged.get(earlier.key):
            return latest.conditional
        is_under_way = earlier.day < history.this_week + WEEK
        return line.is_blind or is_under_way or earlier.code in _RAISED_BY_MORE_HISTORY

    return Assessment(
        timeline=line,
        blocks=parts,
        baseline=base,
        level=level,
        health=health,
        findings=with_unsettled(flagged, open_before, today, is_unknown),
        races=races,
        doubts=reconciled.doubts,
        memory=memory,
    )
