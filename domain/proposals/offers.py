"""The repair that goes with a note. Each is worked out only when a note asks for it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from stridewatch.domain.assessment import Assessment
from stridewatch.domain.checks.blocks import Block
from stridewatch.domain.checks.timeline import days_of
from stridewatch.domain.finding import Severity
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.week import Plan, Run
from stridewatch.domain.proposals.proposal import Draft, Proposal, ProposalState, digest
from stridewatch.domain.proposals.rewrite import alteration, is_rewritable
from stridewatch.domain.repair import repair
from stridewatch.domain.repair.resize import with_runs

PUSH = "push"
_DECLINED = (ProposalState.REJECTED, ProposalState.UNDONE)


@dataclass(slots=True)
class Offers:
    assessment: Assessment
    stored: Sequence[Proposal]
    made: dict[str, Proposal] = field(default_factory=dict)

    def for_subject(self, subject: str) -> Proposal | None:
        proposal = next(filter(None, (self._repair(block, subject) for block in self.assessment.blocks)), None)
        if proposal is None:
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
        for old in self.stored:
            if old.state is ProposalState.PROPOSED and old.subject != PUSH and old.id not in offered:
                changed.append(old.then(ProposalState.STALE, now, "the calendar or the training has changed since"))
        return changed

    def _repair(self, block: Block, subject: str) -> Proposal | None:
        line = self.assessment.timeline
        found = block.judge(block.plan)
        own = [b for b in found if block.subject_of(b) == subject and b.severity is not Severity.INFO]
        if not own:
            return None
        events = {workout.event.id: workout.event for workout in line.still_to_run}

        def judge(plan: Plan) -> list[Breach]:
            return [breach for breach in block.judge(plan) if breach.severity is not Severity.INFO]

        def held(run: Run) -> Run:
            return run if run.ref not in events or is_rewritable(events[run.ref]) else replace(run, done=True)

        plan = block.plan.with_weeks(with_runs(week, map(held, week.runs)) for week in block.plan.weeks)
        others = {breach.key for breach in found if breach not in own and breach.severity is not Severity.INFO}
        result = repair(plan, judge, leave=others)
        worst_left = {breach.key: breach.severity.rank for breach in result.left}
        if not result.edits or all(worst_left.get(breach.key, 0) >= breach.severity.rank for breach in own):
            return None
        changes = [alteration(edit, events.get(edit.run.ref), line) for edit in result.edits]
        days = days_of(own[0].week or plan.weeks[-1])
        basis = digest(replace(Draft.of(workout.event), load=None) for workout in line.planned(days))
        return Proposal.of(subject, [change for change in changes if change.after != change.before], basis[:12])
