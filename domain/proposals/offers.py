"""A note may offer a repair of the plan. Each repair is worked out only when a note asks for it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import lru_cache

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.checks.around_races import BEFORE_A_RACE
from stridewatch.domain.assessment.checks.blocks import Block
from stridewatch.domain.assessment.timeline import days_of
from stridewatch.domain.core.days import WEEK, Days
from stridewatch.domain.core.finding import Severity, plan_subject
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.repair.resize import with_runs
from stridewatch.domain.plan.repair.search import Edit, repair
from stridewatch.domain.plan.week import Plan, Week
from stridewatch.domain.proposals.easing import changes_for_easy_days, changes_for_health
from stridewatch.domain.proposals.proposal import Alteration, Proposal, ProposalState, digest
from stridewatch.domain.proposals.rewrite import alteration, is_rewritable
from stridewatch.domain.workout.draft import Draft

PUSH = "push"  # the subject of a proposal that puts a whole plan on the calendar
LET_STAND_AFTER = WEEK  # an offer that got no answer for so long is not followed by another
BASIS_LENGTH = 12  # hex digits
_DECLINED = (ProposalState.REJECTED, ProposalState.UNDONE)


@dataclass(slots=True)
class Offers:
    """This makes one cycle's proposals, and remembers in `made` which it has handed out."""

    assessment: Assessment
    stored: Sequence[Proposal]
    can_change_workouts: bool = True
    made: dict[str, Proposal] = field(default_factory=dict)

    def for_subject(self, subject: str) -> Proposal | None:
        if self.assessment.health.rules_out_running:
            return None
        if not self.assessment.history.sessions:
            return None  # a watch that is not linked yet is likelier than a runner who has never run
        if self.assessment.health.is_open and subject == plan_subject(self.assessment.history.this_week):
            return None  # how much of this week can be run is not known yet
        answers, basis = self._warnings_of(subject), self._basis(subject)
        earlier = [old for old in self.stored if (old.subject, old.basis) == (subject, basis)]
        if standing := self._standing([old for old in earlier if old.answers == answers]):
            return self._unless_declined(standing)
        if any(self._was_let_stand(old) and set(answers) <= set(old.answers) for old in earlier):
            return None  # with fewer days left to change, a new one could only be harsher
        changes = changes_for_easy_days(self.assessment, subject) or self._repair(subject)
        return self._unless_declined(Proposal.of(subject, changes, basis, answers)) if changes else None

    def for_health(self, subject: str) -> Proposal | None:
        # With this basis, a no to easy days does not also decline the rest that a graver level calls for.
        basis = str(self.assessment.health.rules_out_running)
        changes = changes_for_health(self.assessment)
        if not changes:
            return None
        earlier = [old for old in self.stored if (old.subject, old.basis) == (subject, basis)]
        return self._unless_declined(self._standing(earlier) or Proposal.of(subject, changes, basis))

    def to_store(self, noted: Collection[str], now: datetime) -> list[Proposal]:
        """Returns the new offers of those notes, and the earlier offers that no longer stand."""
        offered = {proposal.id: proposal for subject, proposal in self.made.items() if subject in noted}
        known = {proposal.id: proposal for proposal in self.stored}
        changed = []
        for proposal in offered.values():
            old = known.get(proposal.id)
            if old is None or old.state in (ProposalState.STALE, ProposalState.VERIFIED):
                history = old.history if old else ()
                changed.append(replace(proposal, history=history).then(ProposalState.PROPOSED, now))
            elif old.state is ProposalState.PROPOSED and (old.answers, old.basis) != (proposal.answers, proposal.basis):
                changed.append(replace(proposal, history=old.history))  # the same changes now answer something else
        if self.assessment.is_partial:
            return changed  # an offer may be missing only because something could not be read
        for old in self.stored:
            if old.state is ProposalState.PROPOSED and old.subject != PUSH and old.id not in offered:
                changed.append(old.then(ProposalState.STALE, now, "the calendar or the training has changed since"))
        return changed

    def _warnings_of(self, subject: str) -> tuple[str, ...]:
        own = [one for one in self.assessment.findings if one.subject == subject and one.severity is not Severity.INFO]
        warnings = sorted(f"{finding.code} {finding.severity}" for finding in own)
        is_recovering = self.assessment.health.is_open or self.assessment.comeback
        return (*warnings, "recovering") if is_recovering else tuple(warnings)

    def _basis(self, subject: str) -> str:
        """Gives a hash of the workouts in the week of that subject's worst finding."""
        timeline = self.assessment.timeline
        day = next(finding.day for finding in self.assessment.findings if finding.subject == subject)
        week = Days.week(timeline.history.athlete.week_start(day))
        return digest(replace(Draft.of(one.event), load=None) for one in timeline.planned(week))[:BASIS_LENGTH]

    def _standing(self, earlier: Sequence[Proposal]) -> Proposal | None:
        """Finds an offer that can still be carried out. It stays as it is, however the figures drift."""
        timeline = self.assessment.timeline
        events = {workout.event.id: workout.event for workout in timeline.still_to_run}
        for old in earlier:
            is_current = all(change.is_as_proposed(events.get(change.event_id or "")) for change in old.changes)
            if old.state is ProposalState.PROPOSED and old.first_day >= timeline.history.today and is_current:
                return old
        return None

    def _was_let_stand(self, old: Proposal) -> bool:
        is_unanswered = old.state in (ProposalState.PROPOSED, ProposalState.STALE)
        return is_unanswered and self.assessment.history.today - old.history[0].at.date() >= LET_STAND_AFTER

    def _is_recovering(self, edit: Edit) -> bool:
        comeback = self.assessment.comeback
        easy_days = [respite.days for respite in self.assessment.respites if respite.code != BEFORE_A_RACE]
        easy_days += [comeback.easy_days] if comeback else []
        is_off_training = self.assessment.health.is_open or self.assessment.verdict.stopped
        return bool(is_off_training) or any(days.overlaps(days_of(edit.week)) for days in easy_days)

    def _unless_declined(self, proposal: Proposal) -> Proposal | None:
        if not self.can_change_workouts:
            return None
        if any(old.state in _DECLINED and _is_same_offer(old, proposal) for old in self.stored):
            return None
        if any(_are_at_odds(other, proposal) for other in self.made.values()):
            return None
        self.made[proposal.subject] = proposal
        return proposal

    def _repair(self, subject: str) -> list[Alteration]:
        timeline = self.assessment.timeline
        events = {workout.event.id: workout.event for workout in timeline.still_to_run}
        held = frozenset(ref for ref, event in events.items() if not is_rewritable(event))
        edits = next(filter(None, (_mended(block, subject, held) for block in self.assessment.blocks)), ())
        if any(_adds_distance(edit) and self._is_recovering(edit) for edit in edits):
            return []  # under a health constraint, in a break or on easy days, a proposal may only take load away
        alterations = [alteration(edit, events.get(edit.run.ref), timeline) for edit in edits]
        return [change for change in alterations if change.after != change.before]


def _is_same_offer(old: Proposal, new: Proposal) -> bool:
    """A no stands for as long as the workouts stay as they are, even if the figures drift."""
    return old.id == new.id or (old.subject == new.subject and old.basis == new.basis)


def _are_at_odds(one: Proposal, other: Proposal) -> bool:
    """Whether two notes would give one workout two different changes."""
    after = {change.event_id: change.after for change in one.changes if change.event_id}
    differs = any(after.get(change.event_id or "", change.after) != change.after for change in other.changes)
    return differs and one.subject != other.subject


def _adds_distance(edit: Edit) -> bool:
    if edit.after is None:
        return False
    before_m = edit.before.distance_m if edit.before else 0
    return edit.after.distance_m > before_m


@lru_cache(maxsize=8)  # most cycles find the plan as the last one did
def _mended(block: Block, subject: str, held: frozenset[str]) -> Sequence[Edit]:
    """Returns the edits that help with that subject's findings.

    `held` names the runs that may not change.
    """

    def judge(plan: Plan) -> list[Breach]:
        return [breach for breach in block.judge(plan) if breach.severity is not Severity.INFO]

    found = judge(block.plan)
    own = [breach for breach in found if block.subject_of(breach) == subject]
    if not own:
        return ()
    others = {breach.key for breach in found if breach not in own}
    plan = block.plan.with_weeks(_holding(week, held) for week in block.plan.weeks)
    result = repair(plan, judge, leave=others)

    ranks_left = {breach.key: breach.severity.rank for breach in result.left}
    helps = any(ranks_left.get(breach.key, Severity.INFO.rank) < breach.severity.rank for breach in own)
    return result.edits if helps else ()


def _holding(week: Week, held: frozenset[str]) -> Week:
    """Marks those runs as done, since the repair leaves a done run alone."""
    runs = [replace(run, done=True) if run.ref in held else run for run in week.runs]
    return with_runs(week, runs)
