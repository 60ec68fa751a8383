"""The plan with its options day by day, the preview of a new one, and the form that builds it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from stridewatch.domain.ability.performance import STANDARD_M, standard_distance_m
from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.next_step import next_step
from stridewatch.domain.assessment.plan_brief import usual_days
from stridewatch.domain.assessment.review import volumes
from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.core.finding import Finding, Severity, worst
from stridewatch.domain.core.wording import capitalised, count, date_range
from stridewatch.domain.memory.memo import Topic
from stridewatch.domain.proposals.comparison import ChangedDay, changed_days
from stridewatch.domain.proposals.proposal import ASSISTANT, ON_DEMAND, PUSH, Proposal
from stridewatch.worker.usecases.plan_build import USUAL_DAYS
from stridewatch.worker.usecases.plan_overview import PlanOverview, Preview
from stridewatch.worker.views.app.weeks import WeekView, planned_size, week_views
from stridewatch.worker.views.blocks import Figure
from stridewatch.worker.views.training_charts import weeks_chart

CHARTED_AHEAD = 20 * WEEK
_TITLES = {PUSH: "A new plan", ON_DEMAND: "The coming weeks, re-planned", ASSISTANT: "From your assistant"}


@dataclass(frozen=True, slots=True)
class OptionView:
    proposal: Proposal
    title: str
    warnings: Sequence[Finding]  # that it answers
    days: Sequence[ChangedDay]

    @property
    def severity(self) -> Severity | None:
        return worst(one.severity for one in self.warnings) if self.warnings else None

    @property
    def subjects(self) -> str:
        return " ".join(dict.fromkeys(one.subject for one in self.warnings))


@dataclass(frozen=True, slots=True)
class PlanView:
    headline: str
    subline: str
    chart: Sequence[Figure]
    options: Sequence[OptionView]
    new_plans: Sequence[Proposal]
    applied: Sequence[OptionView]
    ahead: Sequence[WeekView]
    behind: Sequence[WeekView]  # the latest first
    away: Sequence[Days]


@dataclass(frozen=True, slots=True)
class PreviewView:
    option: OptionView
    can_be_applied: bool
    summary: str
    chart: Sequence[Figure]
    warnings: Sequence[Finding]
    unread: str | None
    weeks: Sequence[tuple[str, Sequence[ChangedDay]]]


@dataclass(frozen=True, slots=True)
class NewPlanView:
    """These fill the form in."""

    race: str
    race_date: date | None
    weekdays: frozenset[int]
    weekly: str | None


def plan_view(overview: PlanOverview) -> PlanView:
    assessment, options = overview.assessment, overview.options
    line, this_week = assessment.timeline, assessment.history.this_week
    weeks = week_views(overview.diary, assessment)
    headline, subline = _first_lines(assessment, weeks)
    return PlanView(
        headline=headline,
        subline=subline,
        chart=_chart(assessment, overview.diary.days),
        options=[option_view(proposal, assessment) for proposal in options.repairs],
        new_plans=options.new_plans,
        applied=[option_view(proposal, assessment) for proposal in options.applied],
        ahead=[week for week in weeks if week.days.first >= this_week and (week.rows or line.still_to_run)],
        behind=[week for week in reversed(weeks) if week.days.first < this_week and week.rows],
        away=_days_away(assessment),
    )


def option_view(proposal: Proposal, assessment: Assessment) -> OptionView:
    warnings = [
        finding for finding in assessment.verdict.warnings if finding.subject in (proposal.subject, *proposal.covers)
    ]
    warnings.sort(key=lambda finding: finding.subject != proposal.subject)
    if warnings and not proposal.was_approved and proposal.subject not in _TITLES:
        title = capitalised(warnings[0].headline)
    elif proposal.subject.startswith("health:"):
        title = "Easier days while you recover"
    else:
        title = _TITLES.get(proposal.subject, "A change to the plan")
    return OptionView(proposal, title, warnings, changed_days(proposal.changes, assessment.timeline.events))


def preview_view(preview: Preview) -> PreviewView:
    proposal, audit, before = preview.proposal, preview.audit, preview.assessment
    option = option_view(proposal, before)
    days = Days(proposal.first_day, proposal.last_day)
    after = audit.after if audit else before
    week_start = before.history.athlete.week_start
    replaced = sum(change.before is not None for change in proposal.changes)
    summary = f"{date_range(days)}: {count(len(proposal.changes), 'change')}."
    if replaced:
        summary += f" {count(replaced, 'planned run gives', 'planned runs give')} way to it; Undo brings them back."
    weeks = [
        (_week_title(Days.week(start), after.timeline), list(of_the_week))
        for start, of_the_week in groupby(option.days, key=lambda changed: week_start(changed.day))
    ]
    return PreviewView(
        option=option,
        can_be_applied=audit is not None,
        summary=summary,
        chart=_chart(after, Days(before.history.this_week - 4 * WEEK, days.last)) if audit else (),
        warnings=after.verdict.warnings if audit else (),
        unread=before.verdict.unread,
        weeks=weeks,
    )


def new_plan_view(assessment: Assessment) -> NewPlanView:
    units, line = assessment.history.athlete.units, assessment.timeline
    goal, mean = next(iter(assessment.races), None), assessment.baseline.four_week_mean
    race_m = goal.distance_m if goal else None
    return NewPlanView(
        race=(STANDARD_M.get(standard_distance_m(race_m) or 0) or units.distance(race_m)) if race_m else "",
        race_date=goal.day if goal else None,
        weekdays=frozenset(usual_days(line, USUAL_DAYS, line.history.athlete.blocked)),
        weekly=units.rounded(mean.distance_m) if mean.distance_m and not mean.at_least else None,
    )


def _week_title(week: Days, line: Timeline) -> str:
    return f"{date_range(week)} · {planned_size(volumes(line, week), line.measure)}"


def _first_lines(assessment: Assessment, weeks: Sequence[WeekView]) -> tuple[str, str]:
    verdict = assessment.verdict
    step = next_step(assessment, in_private=True)
    if verdict.health.is_open:
        return "Health comes first", step
    if not assessment.history.athlete.sees_findings:
        return "Your plan", "Your coach looks after it."
    if verdict.has_no_plan:
        return "No runs planned yet", "Build a plan or upload one, and it is held against what you really run."
    if to_look_at := sum(bool(week.warnings) for week in weeks):
        return f"{count(to_look_at, 'week needs', 'weeks need')} a look", step
    return "The plan looks sound" if verdict.is_clear else "Your plan", step


def _chart(assessment: Assessment, days: Days) -> list[Figure]:
    history = assessment.history
    flagged = {history.athlete.week_start(finding.subject_day) for finding in assessment.verdict.warnings}
    until = min(days.last, history.this_week + CHARTED_AHEAD)
    return list(weeks_chart(assessment.timeline, Days(days.first, history.this_week - DAY), until, flagged))


def _days_away(assessment: Assessment) -> list[Days]:
    blocked = (memo.until - DAY for memo in assessment.memory.on(Topic.BLOCKED) if memo.until)
    spans: list[Days] = []
    for day in sorted({day for day in blocked if day >= assessment.history.today}):
        if spans and spans[-1].last + DAY == day:
            spans[-1] = Days(spans[-1].first, day)
        else:
            spans.append(Days(day, day))
    return spans
