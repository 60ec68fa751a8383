"""The repair that goes with a note. Each is worked out only when a note asks for it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import lru_cache

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.checks.blocks import Block
from stridewatch.domain.assessment.timeline import days_of
from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.core.finding import Severity
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.repair.resize import with_runs
from stridewatch.domain.plan.repair.search import Edit, repair
from stridewatch.domain.plan.week import Plan
from stridewatch.domain.proposals.proposal import Proposal, ProposalState, digest
from stridewatch.domain.proposals.rewrite import alteration, is_rewritable
from stridewatch.domain.workout.draft import Draft
from stridewatch.domain.workout.kind import Kind

PUSH = "push"
_DECLINED = (ProposalState.REJECTED, ProposalState.UNDONE)


@dataclass(slots=True)
class Offers:
    assessment: Assessment
    stored: Sequence[Proposal]
    can_change_workouts: bool = True
    made: dict[str, Proposal] = field(default_factory=dict)

    def for_subject(self, subject: str) -> Proposal | None:
        if self.assessment.health.rules_out_running:
            return None
        repairs = (self._repair(block, subject) for block in self.assessment.blocks)
        return self._unless_declined(next(filter(None, repairs), None), subject)

    def for_health(self, subject: str) -> Proposal | None:
        """Rest for a week, or no hard run for three days. Races are the athlete's to cancel."""
        line, rests = self.assessment.timeline, self.assessment.health.rules_out_running
        days = Days.before(line.history.today + (7 if rests else 3) * DAY, 7 if rests else 3)
        changes = []
        for workout in (one for one in line.still_to_run if one.day in days and is_rewritable(one.event)):
            run, week = line.as_run(workout), line.weeks[line.index_of(workout.day)]
            if run.can_change and (rests or run.kind.is_hard):
                edit = Edit(week, run, None if rests else replace(run, kind=Kind.EASY), "health")
                changes.append(alteration(edit, workout.event, line))
        return self._unless_declined(Proposal.of(subject, changes, str(rests)) if changes else None, subject)

    def _unless_declined(self, proposal: Proposal | None, subject: str) -> Proposal | None:
        if proposal is None or not self.can_change_workouts:
            return None
        # A no stands for as long as the workouts stay as they are, even if the figures drift.
        same = (
            old for old in self.stored if old.id == proposal.id or (old.subject, old.basis) == (subject, proposal.basis)
        )
        if any(old.state in _DECLINED for old in same):
            return None
        self.made[subject] = proposal
        return proposal

    def to_store(self, noted: Collection[str], now: datetime) -> list[Proposal]:
        """The new offers of those notes, and the earlier ones that no longer stand."""
        offered = {proposal.id: proposal for subject, proposal in self.made.items() if subject in noted}
        known, changed = {proposal.id: proposal for proposal in self.stored}, []
        for proposal in offered.values():
            old = known.get(proposal.id)
            if old is None or old.state in (ProposalState.STALE, ProposalState.VERIFIED):
                changed.append(replace(proposal, history=old.history if old else ()).then(ProposalState.PROPOSED, now))
        for old in () if self.assessment.is_partial else self.stored:
            if old.state is ProposalState.PROPOSED and old.subject != PUSH and old.id not in offered:
                changed.append(old.then(ProposalState.STALE, now, "the calendar or the training has changed since"))
        return changed

    def _repair(self, block: Block, subject: str) -> Proposal | None:
        line = self.assessment.timeline
        events = {workout.event.id: workout.event for workout in line.still_to_run}
        held = frozenset(ref for ref, event in events.items() if not is_rewritable(event))
        if (mended := _mended(block, subject, held)) is None:
            return None
        edits, days = mended
        adds = (e.after and e.after.distance_m > (e.before.distance_m if e.before else 0) for e in edits)
        if self.assessment.health.is_open and any(adds):
            return None
        changes = [alteration(edit, events.get(edit.run.ref), line) for edit in edits]
        basis = digest(replace(Draft.of(workout.event), load=None) for workout in line.planned(days))
        return Proposal.of(subject, [change for change in changes if change.after != change.before], basis[:12])


@lru_cache(maxsize=8)  # most cycles find the plan as the last one did
def _mended(block: Block, subject: str, held: frozenset[str]) -> tuple[Sequence[Edit], Days] | None:
    """The edits that help with that subject's findings, and the week of the first. `held` runs may not change."""

    def judge(plan: Plan) -> list[Breach]:
        return [breach for breach in block.judge(plan) if breach.severity is not Severity.INFO]

    found = judge(block.plan)
    if not (own := [breach for breach in found if block.subject_of(breach) == subject]):
        return None
    plan = block.plan.with_weeks(
        with_runs(week, (replace(run, done=True) if run.ref in held else run for run in week.runs))
        for week in block.plan.weeks
    )
    result = repair(plan, judge, leave={breach.key for breach in found if breach not in own})
    worst_left = {breach.key: breach.severity.rank for breach in result.left}
    if not result.edits or all(worst_left.get(breach.key, 0) >= breach.severity.rank for breach in own):
        return None
    return result.edits, days_of(own[0].week or plan.weeks[-1])
