"""A note may offer a repair of the plan. Each repair is worked out only when a note asks for it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import lru_cache

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.checks.blocks import Block
from stridewatch.domain.assessment.checks.return_too_fast import RETURN_TOO_FAST
from stridewatch.domain.assessment.timeline import days_of
from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.core.finding import Severity, plan_subject
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.repair.resize import is_resizable, resized, with_runs
from stridewatch.domain.plan.repair.search import Edit, repair
from stridewatch.domain.plan.week import Plan, Run, Week
from stridewatch.domain.proposals.proposal import Proposal, ProposalState, digest
from stridewatch.domain.proposals.rewrite import alteration, is_rewritable
from stridewatch.domain.workout.draft import Draft
from stridewatch.domain.workout.kind import Kind

PUSH = "push"  # the subject of a proposal that puts a whole plan on the calendar
REST_DAYS = 7  # offered when running is ruled out
EASY_DAYS = 3  # offered for a lesser health concern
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
        if proposal := self._gentle_return(subject):
            return self._unless_declined(proposal)
        for block in self.assessment.blocks:
            if proposal := self._repair(block, subject):
                return self._unless_declined(proposal)
        return None

    def for_health(self, subject: str) -> Proposal | None:
        """Offers some days of rest, or some days without a hard run. Races are the athlete's to cancel."""
        timeline = self.assessment.timeline
        today = timeline.history.today
        must_rest = self.assessment.health.rules_out_running
        length = REST_DAYS if must_rest else EASY_DAYS
        days = Days(today, today + (length - 1) * DAY)

        changes = []
        for workout in timeline.still_to_run:
            if workout.day not in days or not is_rewritable(workout.event):
                continue
            run = timeline.as_run(workout)
            if run.can_change and (must_rest or run.kind.is_hard):
                week = timeline.weeks[timeline.index_of(workout.day)]
                after = None if must_rest else replace(run, kind=Kind.EASY)
                edit = Edit(week, before=run, after=after, code="health")
                changes.append(alteration(edit, workout.event, timeline))
        if not changes:
            return None
        # With this basis, a no to easy days does not also decline the rest that a graver level calls for.
        return self._unless_declined(Proposal.of(subject, changes, basis=str(must_rest)))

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
        if self.assessment.is_partial:
            return changed  # an offer may be missing only because something could not be read
        for old in self.stored:
            if old.state is ProposalState.PROPOSED and old.subject != PUSH and old.id not in offered:
                changed.append(old.then(ProposalState.STALE, now, "the calendar or the training has changed since"))
        return changed

    def _is_recovering(self, edit: Edit) -> bool:
        comeback = self.assessment.comeback
        return self.assessment.health.is_open or bool(comeback and comeback.easy_days.overlaps(days_of(edit.week)))

    def _unless_declined(self, proposal: Proposal) -> Proposal | None:
        if not self.can_change_workouts:
            return None
        if any(old.state in _DECLINED and _is_same_offer(old, proposal) for old in self.stored):
            return None
        self.made[proposal.subject] = proposal
        return proposal

    def _gentle_return(self, subject: str) -> Proposal | None:
        """Makes that week's runs short and easy for as long as a return lasts, if one of them is too much for it."""
        comeback, timeline = self.assessment.comeback, self.assessment.timeline
        is_too_fast = any(one.code == RETURN_TOO_FAST and one.subject == subject for one in self.assessment.findings)
        if comeback is None or not is_too_fast:
            return None
        changes = []
        for workout in timeline.still_to_run:
            week, run = timeline.weeks[timeline.index_of(workout.day)], timeline.as_run(workout)
            is_meant = workout.day in comeback.easy_days and plan_subject(days_of(week).first) == subject
            if not (is_meant and run.can_change and is_rewritable(workout.event)):
                continue
            after = _short_and_easy(run, comeback.longest_m(workout.day))
            if after != run:
                changes.append(alteration(Edit(week, run, after, RETURN_TOO_FAST), workout.event, timeline))
        return Proposal.of(subject, changes, basis=str(comeback.easy_days.first)) if changes else None

    def _repair(self, block: Block, subject: str) -> Proposal | None:
        timeline = self.assessment.timeline
        events = {workout.event.id: workout.event for workout in timeline.still_to_run}
        held = frozenset(ref for ref, event in events.items() if not is_rewritable(event))
        mended = _mended(block, subject, held)
        if mended is None:
            return None
        edits, week = mended
        if any(_adds_distance(edit) and self._is_recovering(edit) for edit in edits):
            return None  # under a health constraint or in a return, a proposal may only take load away
        alterations = [alteration(edit, events.get(edit.run.ref), timeline) for edit in edits]
        changes = [change for change in alterations if change.after != change.before]
        if not changes:
            return None
        workouts = [replace(Draft.of(workout.event), load=None) for workout in timeline.planned(week)]
        return Proposal.of(subject, changes, basis=digest(workouts)[:BASIS_LENGTH])


def _short_and_easy(run: Run, longest_m: int | None) -> Run:
    if longest_m and is_resizable(run) and run.distance_m > longest_m:
        run = resized(run, longest_m)
    return replace(run, kind=Kind.EASY)


def _is_same_offer(old: Proposal, new: Proposal) -> bool:
    """A no stands for as long as the workouts stay as they are, even if the figures drift."""
    return old.id == new.id or (old.subject == new.subject and old.basis == new.basis)


def _adds_distance(edit: Edit) -> bool:
    if edit.after is None:
        return False
    before_m = edit.before.distance_m if edit.before else 0
    return edit.after.distance_m > before_m


@lru_cache(maxsize=8)  # most cycles find the plan as the last one did
def _mended(block: Block, subject: str, held: frozenset[str]) -> tuple[Sequence[Edit], Days] | None:
    """Returns the edits that help with that subject's findings, and the week of its first finding.

    `held` names the runs that may not change.
    """

    def judge(plan: Plan) -> list[Breach]:
        return [breach for breach in block.judge(plan) if breach.severity is not Severity.INFO]

    found = judge(block.plan)
    own = [breach for breach in found if block.subject_of(breach) == subject]
    if not own:
        return None
    others = {breach.key for breach in found if breach not in own}
    plan = block.plan.with_weeks(_holding(week, held) for week in block.plan.weeks)
    result = repair(plan, judge, leave=others)

    ranks_left = {breach.key: breach.severity.rank for breach in result.left}
    helps = any(ranks_left.get(breach.key, Severity.INFO.rank) < breach.severity.rank for breach in own)
    if not (result.edits and helps):
        return None
    return result.edits, days_of(own[0].week or plan.weeks[-1])


def _holding(week: Week, held: frozenset[str]) -> Week:
    """Marks those runs as done, since the repair leaves a done run alone."""
    runs = [replace(run, done=True) if run.ref in held else run for run in week.runs]
    return with_runs(week, runs)
