"""A note may offer a repair of the plan. Each repair is worked out only when a note asks for it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.checks.blocks import Block
from stridewatch.domain.core.days import WEEK, Days
from stridewatch.domain.core.finding import Severity, plan_subject, race_subject, subject_day
from stridewatch.domain.proposals.adaptation import OF_LIFE, Adaptation, adaptation, near_subjects, warnings_for
from stridewatch.domain.proposals.easing import changes_for_health
from stridewatch.domain.proposals.later_repair import later_repair
from stridewatch.domain.proposals.proposal import ASSISTANT, ON_DEMAND, PUSH, Proposal, ProposalState, digest
from stridewatch.domain.workout.draft import Draft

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
        if self.assessment.waits_for_recovery(subject_day(subject)):
            return None
        if covering := next((one for one in self.made.values() if subject in one.covers), None):
            self.made[subject] = covering
            return covering
        answers, basis = self._warnings_of(subject), self._basis(subject)
        earlier = [old for old in self.stored if (old.subject, old.basis) == (subject, basis)]
        if standing := self._standing([old for old in earlier if old.answers == answers]):
            return self._unless_declined(standing)
        if any(self._was_let_stand(old) and set(answers) <= set(old.answers) for old in earlier):
            return None  # with fewer days left to change, a new one could only be harsher
        proposal = self.repair_for(subject)
        return self._unless_declined(replace(proposal, basis=basis, answers=answers)) if proposal else None

    def on_demand(self) -> Proposal | None:
        """The athlete has asked, so neither an earlier no nor the lack of a note stands in the way."""
        assessment = self.assessment
        if assessment.health.is_open and (changes := changes_for_health(assessment)):
            return Proposal.of(ON_DEMAND, changes)
        is_waiting = assessment.waits_for_recovery(assessment.history.this_week + WEEK)
        if assessment.health.rules_out_running or is_waiting or not assessment.history.sessions:
            return None
        for block in assessment.blocks:
            if adapted := adaptation(assessment, block, None, self._changed_before):
                return _proposal_of(adapted, ON_DEMAND)
        for race in assessment.races[:1]:
            if changes := later_repair(assessment, race_subject(race.day), bool(self._changed_before)):
                return Proposal.of(ON_DEMAND, changes)
        return None

    def repair_for(self, subject: str) -> Proposal | None:
        if block := self._block_near(subject):
            adapted = adaptation(self.assessment, block, subject, self._changed_before)
            return _proposal_of(adapted, subject) if adapted else None
        changes = later_repair(self.assessment, subject, bool(self._changed_before))
        return Proposal.of(subject, changes) if changes else None

    def _block_near(self, subject: str) -> Block | None:
        return next((one for one in self.assessment.blocks if subject in near_subjects(self.assessment, one)), None)

    @property
    def _changed_before(self) -> set[str]:
        adaptations = [old for old in self.stored if old.state is ProposalState.VERIFIED and old.covers]
        return {change.event_id for old in adaptations for change in old.changes if change.event_id}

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
        if self.assessment.is_partial:  # an offer stands once it is made, so a repair waits for the whole picture
            noted = [subject for subject in noted if subject.startswith("health:")]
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
            is_still_asked_for = (
                old.subject in (ON_DEMAND, ASSISTANT) and old.first_day >= self.assessment.history.today
            )
            stands = old.id in offered or old.subject == PUSH or is_still_asked_for
            if old.state is ProposalState.PROPOSED and not stands:
                changed.append(old.then(ProposalState.STALE, now, "the calendar or the training has changed since"))
        return changed

    def _warnings_of(self, subject: str) -> tuple[str, ...]:
        own = [one for one in self.assessment.findings if one.subject == subject and one.severity is not Severity.INFO]
        warnings = sorted(f"{finding.code} {finding.severity}" for finding in own)
        if block := self._block_near(subject):
            near = warnings_for(self.assessment, block, subject)
            warnings += sorted(f"{one.code} {one.subject}" for one in near if one.code in OF_LIFE and one not in own)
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
        return next((old for old in earlier if old.can_be_applied(events, timeline.history.today)), None)

    def _was_let_stand(self, old: Proposal) -> bool:
        is_unanswered = old.state in (ProposalState.PROPOSED, ProposalState.STALE)
        return is_unanswered and self.assessment.history.today - old.history[0].at.date() >= LET_STAND_AFTER

    def _unless_declined(self, proposal: Proposal) -> Proposal | None:
        if not self.can_change_workouts:
            return None
        if any(old.state in _DECLINED and _is_same_offer(old, proposal) for old in self.stored):
            return None
        if any(_are_at_odds(other, proposal) for other in self.made.values()):
            return None
        self.made[proposal.subject] = proposal
        return proposal


def _proposal_of(adapted: Adaptation, subject: str) -> Proposal:
    proposal = Proposal.of(subject, adapted.changes)
    return replace(proposal, outcome=adapted.outcome, covers=adapted.covers, follow_ons=adapted.follow_ons)


def _is_same_offer(old: Proposal, new: Proposal) -> bool:
    """A no stands for as long as the workouts stay as they are, even if the figures drift."""
    return old.id == new.id or (old.subject == new.subject and old.basis == new.basis)


def _are_at_odds(one: Proposal, other: Proposal) -> bool:
    """Whether two notes would give one workout two different changes."""
    after = {change.event_id: change.after for change in one.changes if change.event_id}
    differs = any(after.get(change.event_id or "", change.after) != change.after for change in other.changes)
    return differs and one.subject != other.subject
