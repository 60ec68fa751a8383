"""The tools that check, build and suggest training. None of them writes to the calendar."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from stridewatch.domain.assessment.next_step import next_step
from stridewatch.domain.core.day_names import blocked_days
from stridewatch.domain.core.days import WEEKDAYS
from stridewatch.domain.core.finding import Severity
from stridewatch.domain.plan.breach import Breach
from stridewatch.domain.plan.rules.weight import weight_of
from stridewatch.domain.plan.week import Plan
from stridewatch.domain.proposals.audit import Audit
from stridewatch.domain.proposals.requests import SAMPLES, Action, Request
from stridewatch.worker.mcp import shapes
from stridewatch.worker.mcp.desk import AtTheDesk
from stridewatch.worker.mcp.racing import Goal
from stridewatch.worker.mcp.shapes import FindingShape, HealthShape, Result, km
from stridewatch.worker.usecases import plan_build
from stridewatch.worker.usecases.plan_check import check_plan_text
from stridewatch.worker.usecases.plan_inputs import AboutTheRunner
from stridewatch.worker.usecases.suggestions import Suggestion, suggest_adaptation, suggest_changes, suggest_plan
from stridewatch.worker.views.built_plan import HEALTH_SCREEN
from stridewatch.worker.views.plan import breach_document, how_it_was_read

MOST_FINDINGS = 25
MOST_CHANGES_NAMED = 25
HEALTH_BOUNDARY = "health_boundary"

Reason = Annotated[
    str, Field(max_length=1000, description="Why, in one sentence. The athlete sees it, and it is remembered.")
]
Race = Annotated[str, Field(max_length=40, description="5k, 10k, half, marathon, or as in 50 km.")]
WeeklyKm = Annotated[
    float | None, Field(ge=0, le=400, description="Only to overrule what the athlete's history shows.")
]


class Change(BaseModel):
    action: Action
    id: Annotated[str | int | None, Field(description="The workout's, for move, replace and drop.")] = None
    day: Annotated[date | None, Field(description="For add and move. With replace, it moves the workout too.")] = None
    workout: Annotated[str | None, Field(description=f'For add and replace: {SAMPLES}; or "bike 45 min".')] = None


class AuditedFinding(FindingShape):
    is_new: bool = Field(description="These changes bring it about, or make it worse.")


class WeekChange(BaseModel):
    start: date
    before_km: float | None
    after_km: float | None


class ProposalShape(BaseModel):
    id: str | None = Field(description="Give it to `approve`. Null: there is nothing that could be approved.")
    state: Literal["proposed", "refused", "nothing to change"]
    changes: list[str]
    weeks: list[WeekChange]
    findings: list[AuditedFinding] = Field(description="What the calendar would then have, worst first.")
    clears: list[str] = Field(description="The warnings that would go.")


class ProposalResult(Result, ProposalShape):
    alternative: ProposalShape | None = Field(description="A sounder way, which has an id of its own.")
    health: HealthShape
    next: str
    gaps: list[str]


class PlanFinding(BaseModel):
    code: str
    severity: Severity
    weight: str = Field(description="How much it matters. What is common is found in respected plans too.")
    week: int | None
    message: str


class PlanWeek(BaseModel):
    week: int
    distance_km: float | None
    longest_km: float | None
    at_least: bool = False
    start: date | None = None
    phase: str | None = None
    workouts: list[str] = []


class CheckResult(Result):
    read_as: str
    weeks: list[PlanWeek]
    findings: list[PlanFinding]
    gaps: list[str]


class BuildResult(Result):
    starts_from_km_a_week: float | None
    paces: str
    weeks: list[PlanWeek]
    findings: list[PlanFinding]
    gave_way: list[str] = Field(description="Where the wish could not be met. Tell the athlete.")
    see_a_doctor_first_if: list[str]
    proposal: ProposalResult | None
    gaps: list[str]


def propose(reason: Reason, changes: list[Change], desk: AtTheDesk) -> ProposalResult:
    """Suggests adding, moving, replacing or dropping workouts. It writes nothing. It audits the changes against the
    athlete's health and training, and returns the findings that the calendar would then have, with a sounder
    alternative where there is one. Changes that cross a health boundary are refused. A dropped workout becomes a rest
    note. Put all the changes of one request into one call, then call `approve`."""
    requests = [Request(one.action, None if one.id is None else str(one.id), one.day, one.workout) for one in changes]
    return _result(suggest_changes(desk.shown, desk.athlete_id, reason, requests, desk.now))


def adapt(desk: AtTheDesk, reason: Reason = "The athlete asked to re-plan the coming weeks.") -> ProposalResult:
    """Lets stridewatch re-plan up to three weeks around days away, time limits, missed runs, a warning or a return
    from illness. While a health concern is open, it eases only the next few days. Record the cause with `tell` first.
    It writes nothing, and returns a proposal for `approve`. Prefer it to working such changes out yourself; for a
    particular change that the athlete wants, use `propose`."""
    return _result(suggest_adaptation(desk.shown, desk.athlete_id, reason, desk.now))


def check_plan(
    desk: AtTheDesk,
    plan: Annotated[
        str,
        Field(
            max_length=200_000,
            description='CSV with the header week,day,type,km; a Markdown table; or "Week 1" headings with lines such as "Tue: 8 km easy".',
        ),
    ],
    race: Race | None = None,
    current_km: WeeklyKm = None,
) -> CheckResult:
    """Checks a plan that is not on the calendar, such as one that the athlete pastes or that you have drafted, against
    what they run now. The calendar's own plan is checked all the time: its findings are in `briefing`."""
    checked = check_plan_text(desk.shown, desk.athlete_id, plan, AboutTheRunner(race, current_km=current_km), desk.now)
    return CheckResult(
        read_as=how_it_was_read(checked.reading, checked.runner, checked.plan),
        weeks=[
            PlanWeek(week=one.week, distance_km=km(one.distance_m), longest_km=km(one.longest_m), at_least=one.at_least)
            for one in checked.weeks
        ],
        findings=_plan_findings(checked.breaches, checked.plan),
        gaps=shapes.gaps_now(desk),
    )


def build_plan(
    desk: AtTheDesk,
    race: Race,
    race_date: date | None = None,
    weeks: Annotated[
        int | None, Field(ge=1, le=plan_build.MOST_WEEKS, description="Default: all until the race.")
    ] = None,
    days: Annotated[
        list[Literal["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]] | None,
        Field(description="When they can run. Default: their usual days."),
    ] = None,
    goal: Goal = None,
    climb_m: Annotated[float | None, Field(ge=0, le=30_000, description="Of the race.")] = None,
    current_km: WeeklyKm = None,
    for_the_calendar: Annotated[
        bool, Field(description="Also make a proposal that puts it there, in place of the runs planned for its weeks.")
    ] = False,
) -> BuildResult:
    """Builds a training plan for a race from the athlete's own volume, days and paces. Use it and do not write a plan
    yourself. It writes nothing; with for_the_calendar and race_date it returns a proposal for `approve`."""
    weekdays = blocked_days(days).weekdays if days else None
    wish = plan_build.PlanWish(race, weekdays, weeks, race_date, current_km, goal=goal, climb_m=climb_m)
    new = plan_build.build_plan(desk.shown, desk.athlete_id, wish, desk.now)
    built = new.built
    suggestion = None
    if for_the_calendar:
        suggestion = suggest_plan(desk.shown, desk.athlete_id, f"A new plan: {race}, on {race_date}.", built, desk.now)
    return BuildResult(
        starts_from_km_a_week=km(built.brief.current_m),
        paces=new.paces_source,
        weeks=[
            PlanWeek(
                week=week.aim.number,
                distance_km=km(week.totals.distance_m),
                longest_km=km(week.totals.longest_m),
                start=built.brief.date_of(week.aim.number, 0),
                phase=week.aim.phase,
                workouts=[f"{WEEKDAYS[one.day]}: {one.title}" for one in week.workouts],
            )
            for week in built.weeks
        ],
        findings=_plan_findings(new.breaches, built.plan),
        gave_way=list(new.gave_way),
        see_a_doctor_first_if=list(HEALTH_SCREEN),
        proposal=_result(suggestion) if suggestion else None,
        gaps=shapes.gaps_now(desk),
    )


def _plan_findings(breaches: Sequence[Breach], plan: Plan) -> list[PlanFinding]:
    worst_first = sorted(breaches, key=lambda breach: -breach.severity.rank)[:MOST_FINDINGS]
    return [PlanFinding(**breach_document(one), weight=weight_of(one, plan).name.lower()) for one in worst_first]


def _result(suggestion: Suggestion) -> ProposalResult:
    before = suggestion.audit.before
    return ProposalResult(
        **dict(_proposal(suggestion)),
        alternative=_proposal(suggestion.alternative) if suggestion.alternative else None,
        health=shapes.health_shape(before.health),
        next=_next(suggestion),
        gaps=shapes.gaps_in(before),
    )


def _proposal(suggestion: Suggestion) -> ProposalShape:
    audit, proposal = suggestion.audit, suggestion.proposal
    return ProposalShape(
        id=proposal.id if proposal else None,
        state="proposed" if proposal else "refused" if audit.crossings else "nothing to change",
        changes=shapes.summaries(audit.changes, MOST_CHANGES_NAMED),
        weeks=[
            WeekChange(start=start, before_km=km(old_m), after_km=km(new_m)) for start, old_m, new_m in audit.weeks_m
        ],
        findings=_findings(audit)[:MOST_FINDINGS],
        clears=[f"{one.headline} ({one.place})" for one in audit.cleared],
    )


def _findings(audit: Audit) -> list[AuditedFinding]:
    today = audit.before.history.today
    crossed = [
        AuditedFinding(code=HEALTH_BOUNDARY, severity=Severity.HIGH, day=today, message=sentence, is_new=True)
        for sentence in audit.crossings
    ]
    found = [
        AuditedFinding(**dict(shapes.finding_shape(one)), is_new=audit.is_new(one)) for one in audit.after.findings
    ]
    return sorted([*crossed, *found], key=lambda one: (-one.severity.rank, not one.is_new))


def _next(suggestion: Suggestion) -> str:
    audit = suggestion.audit
    other = " The alternative has an id of its own, for `approve`." if suggestion.alternative else ""
    if audit.crossings:
        return f"This crosses a health boundary, and no wording changes that. Tell the athlete why, and what is allowed.{other}"
    if suggestion.proposal is None:
        step = next_step(audit.before, in_private=True)
        return f"stridewatch has no change to offer. Its advice: {step} For a particular change, use `propose`."
    if audit.before.health.is_open and not audit.new_warnings:
        return (
            "Nothing is written. Call `approve` with the id. Tell the athlete that later runs stay on the calendar only for "
            "now: while the concern is open, `today` holds each back, and after the recovery `adapt` plans the return."
        )
    if audit.new_warnings:
        return f"Nothing is written. Tell the athlete the new warnings first, and let them choose.{other}"
    return "Nothing is written. Call `approve` with the id; it shows the athlete the changes, and asks them."
