"""Holds proposed changes against the athlete's health and training, and looks for a sounder way where they fail."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.diary import still_planned_m
from stridewatch.domain.core.days import Days
from stridewatch.domain.core.finding import Finding, Severity
from stridewatch.domain.proposals.boundary import crossings, within_the_boundary
from stridewatch.domain.proposals.easing import changes_for_health
from stridewatch.domain.proposals.offers import Offers
from stridewatch.domain.proposals.proposal import Alteration
from stridewatch.domain.proposals.requests import described
from stridewatch.domain.training.event import NOTE

MOST_REPAIRS = 4

Foresee = Callable[[Sequence[Alteration]], Assessment]  # assesses the calendar as those changes would leave it


@dataclass(frozen=True, slots=True)
class Audit:
    changes: Sequence[Alteration]
    before: Assessment
    after: Assessment
    crossings: Sequence[str]

    def is_new(self, finding: Finding) -> bool:
        """Whether the changes bring it about, or make it worse."""
        earlier = next((one for one in self.before.findings if one.key == finding.key), None)
        if earlier is None or finding.severity.rank > earlier.severity.rank:
            return True
        return finding.severity is earlier.severity and finding.detail != earlier.detail and self._adds_to(finding)

    @property
    def new_warnings(self) -> list[Finding]:
        return [one for one in self.after.findings if one.severity is not Severity.INFO and self.is_new(one)]

    @property
    def cleared(self) -> list[Finding]:
        left = {one.key for one in self.after.findings if one.severity is not Severity.INFO}
        return [one for one in self.before.findings if one.severity is not Severity.INFO and one.key not in left]

    @property
    def weeks_m(self) -> list[tuple[date, float, float]]:
        """Gives the first day of each week that is touched, with its running before and after."""
        week_start = self.before.history.athlete.week_start
        days = {draft.day for change in self.changes for draft in (change.before, change.after) if draft}
        return [
            (start, _week_m(self.before, start), _week_m(self.after, start))
            for start in sorted(set(map(week_start, days)))
        ]

    def _adds_to(self, finding: Finding) -> bool:
        return _week_m(self.after, finding.day) > _week_m(self.before, finding.day)


def _week_m(assessment: Assessment, day: date) -> float:
    week = Days.week(assessment.history.athlete.week_start(day))
    return sum(run.distance_m or 0 for run in assessment.history.runs(week)) + still_planned_m(
        week, assessment.timeline
    )


def audit(changes: Sequence[Alteration], before: Assessment, foresee: Foresee) -> Audit:
    return Audit(changes, before, foresee(changes), crossings(changes, before))


def alternative_to(asked: Audit, foresee: Foresee) -> Audit | None:
    """It keeps as much as it can of what was asked for, and is given only if it brings no warning of its own."""
    before = asked.before
    if asked.crossings:
        gentler = within_the_boundary(changes_for_health(before), before)
        return audit(gentler, before, foresee) if gentler else None
    latest = asked
    for _ in range(MOST_REPAIRS):
        offers = Offers(latest.after, stored=())
        repairs = (offers.repair_for(subject) for subject in dict.fromkeys(one.subject for one in latest.new_warnings))
        repair = next(filter(None, repairs), None)
        if repair is None:
            break
        latest = audit(_one_after_the_other(latest.changes, repair.changes), before, foresee)
    is_sound = latest is not asked and latest.changes and not (latest.crossings or latest.new_warnings)
    return latest if is_sound else None


def _one_after_the_other(first: Sequence[Alteration], second: Sequence[Alteration]) -> list[Alteration]:
    by_ref = {change.ref: change for change in first}
    for change in second:
        earlier = by_ref.get(change.ref)
        if earlier is None:
            by_ref[change.ref] = change
        elif change.after == earlier.before or (earlier.before is None and change.after.category == NOTE):
            del by_ref[change.ref]
        else:
            after = replace(change.after, external_id=earlier.after.external_id)
            by_ref[change.ref] = described(after, earlier.before, earlier.event_id)
    return sorted(by_ref.values(), key=lambda change: change.after.day)
