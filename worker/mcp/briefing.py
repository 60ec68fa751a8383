"""The tools that say how things stand: the briefing, today, and a fresh reading."""

import json
from datetime import date, datetime

from pydantic import BaseModel, Field

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.next_step import next_step
from stridewatch.domain.assessment.today import Call
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.core.units import Units
from stridewatch.domain.learning.recollection import Recollection
from stridewatch.domain.proposals.proposal import Proposal, ProposalState
from stridewatch.domain.training.athlete import Level
from stridewatch.domain.training.baseline import totals
from stridewatch.domain.training.history import GARMIN_CREDIT
from stridewatch.domain.training.session import Session
from stridewatch.worker.mcp import shapes
from stridewatch.worker.mcp.conduct import CONDUCT
from stridewatch.worker.mcp.desk import AtTheDesk, with_tools
from stridewatch.worker.mcp.shapes import (
    FindingShape,
    HealthShape,
    MemoShape,
    Result,
    WeekShape,
    km,
    memo_shape,
    quoted,
)
from stridewatch.worker.usecases import briefing as briefings
from stridewatch.worker.usecases import syncing
from stridewatch.worker.usecases import today as days
from stridewatch.worker.views.sessions import doubt_question
from stridewatch.worker.views.today import today_document

MOST_CHARACTERS = 11_500  # of a briefing, as JSON with spaces and escapes
MOST_OF_EACH = 30  # entries in any of its lists, before it is fitted
LONGEST_DESCRIPTION = 1200
MOST_CHANGES_NAMED = 4
RECENT = 10 * DAY
_WORTH = {"findings": 4, "next_14_days": 2, "past_health": 2}  # these lists may take so many times the room of another


class TodaysWorkout(BaseModel):
    id: str
    title: str
    distance_km: float | None
    minutes: int | None
    description: str | None


class TodayShape(BaseModel):
    day: date
    weekday: str
    verdict: Call
    why: str
    checked_in_full: bool
    workouts: list[TodaysWorkout]
    remarks: list[str]


class TodayResult(Result, TodayShape):
    health: HealthShape
    gaps: list[str]


class Upcoming(BaseModel):
    id: str
    day: date
    weekday: str
    title: str
    distance_km: float | None


class BaselineShape(BaseModel):
    weeks: list[WeekShape] = Field(description="Six complete weeks, oldest first.")
    this_week: WeekShape
    four_week_mean_km: float | None
    longest_run_30_days_km: float | None
    fitness: float | None = Field(description="The 42-day mean of daily load, over all sports.")
    fatigue: float | None = Field(description="The 7-day mean.")


class OpenProposal(BaseModel):
    id: str
    state: ProposalState
    changes: list[str]
    reason: str


class PastTroubleShape(BaseModel):
    name: str
    first_day: date
    last_day: date
    was_serious: bool


class MemoryShape(BaseModel):
    long_term_goal: MemoShape | None
    constraints: list[MemoShape]
    preferences: list[MemoShape]
    past_health: list[PastTroubleShape] = Field(description="What the athlete reported, and is now over.")
    decisions: list[MemoShape]
    measured: list[MemoShape]
    hypotheses: list[MemoShape] = Field(description="Patterns in the data, with the cases for and against.")
    open_questions: list[str]
    assistant_notes: list[MemoShape] = Field(description="What an assistant wrote down. It is not evidence.")


class SourceShape(BaseModel):
    name: str
    read_at: datetime | None


class BriefingResult(Result):
    how_to_work: list[str]
    today: TodayShape
    units: Units = Field(description="What the athlete speaks in. Fields that end in _km are always kilometres.")
    level: Level
    health: HealthShape
    findings: list[FindingShape]
    next_step: str
    races: list[Upcoming]
    next_14_days: list[Upcoming]
    last_10_days: list[str] = Field(description="The runs that were done, newest first.")
    baseline: BaselineShape
    proposals: list[OpenProposal] = Field(description="They await the athlete's answer.")
    memory: MemoryShape
    sources: list[SourceShape]
    gaps: list[str]


class SyncResult(BaseModel):
    status: str = Field(description="ok, incomplete, or busy if another reading is under way.")
    problems: list[str]
    notes_written: int
    next: str


def briefing(desk: AtTheDesk) -> BriefingResult:
    """Call this first in every conversation. It gives today's date and verdict, the athlete's health, the open findings,
    six weeks of totals, the next 14 days with their workout ids, the races, open proposals, what is remembered of them,
    and how to work with them."""
    found = briefings.briefing(desk.shown, desk.athlete_id, desk.now)
    assessment = found.today.assessment
    history, line = assessment.history, assessment.timeline
    to_come = [one for one in line.still_to_run if not one.event.is_hidden]
    upcoming = {
        one: Upcoming(
            id=one.event.id,
            day=one.day,
            weekday=f"{one.day:%a}",
            title=quoted(one.event.name),
            distance_km=km(one.amount.whole_distance_m),
        )
        for one in to_come
        if one.is_race or one.day < history.today + 2 * WEEK
    }
    result = BriefingResult(
        how_to_work=list(CONDUCT),
        today=_today_shape(found.today, with_descriptions=False),
        units=history.athlete.units,
        level=assessment.level,
        health=shapes.health_shape(assessment.health),
        findings=[shapes.finding_shape(finding) for finding in assessment.findings],
        next_step=with_tools(next_step(assessment, in_private=True)),
        races=[shape for workout, shape in upcoming.items() if workout.is_race],
        next_14_days=[shape for workout, shape in upcoming.items() if not workout.is_race],
        last_10_days=[
            _run_in_brief(run) for run in reversed(history.runs(Days(history.today - RECENT, history.today)))
        ],
        baseline=_baseline(assessment),
        proposals=[_open_proposal(proposal) for proposal in found.open_proposals],
        memory=_memory(found.recollection, assessment),
        sources=[SourceShape(name=source.feed, read_at=source.read_at) for source in assessment.sources],
        gaps=shapes.gaps_in(assessment),
    )
    if history.has_garmin_data:
        result.notice += f" {GARMIN_CREDIT}"
    return _fitted(result)


def today(desk: AtTheDesk) -> TodayResult:
    """Today's workout in full, and whether to keep, ease or skip it, with the reason. If the athlete has just told you
    how they feel, call `tell` first."""
    found = days.today(desk.shown, desk.athlete_id, desk.now)
    return TodayResult(
        **dict(_today_shape(found, with_descriptions=True)),
        health=shapes.health_shape(found.assessment.health),
        gaps=shapes.gaps_in(found.assessment),
    )


def sync(desk: AtTheDesk) -> SyncResult:
    """Reads the athlete's providers afresh. Call it when a result says that the data is old, or when the athlete speaks
    of a run or a calendar entry that you cannot see. Like any scheduled cycle, it updates stridewatch's own notes if the
    athlete has switched those on, and carries out what they have approved by reply."""
    outcome = syncing.sync(desk.whole, desk.athlete_id, now=desk.now)
    return SyncResult(
        status=outcome.status,
        problems=[with_tools(problem) for problem in outcome.problems],
        notes_written=sum(write.was_attempted for write in outcome.writes),
        next="Call `briefing`, or the tool that you need.",
    )


def _today_shape(found: days.Today, with_descriptions: bool) -> TodayShape:
    day = found.assessment.history.today
    workouts = [
        TodaysWorkout(
            id=workout.event.id,
            title=quoted(one["name"]),
            distance_km=km(one["distance_m"]),
            minutes=shapes.minutes(one["duration_s"]),
            description=quoted(one["description"], LONGEST_DESCRIPTION)
            if with_descriptions and one["description"]
            else None,
        )
        for workout, one in zip(found.workouts, today_document(found)["workouts"], strict=True)
    ]
    return TodayShape(
        day=day,
        weekday=f"{day:%A}",
        verdict=found.advice.call,
        why=found.advice.why,
        checked_in_full=found.advice.is_checked,
        workouts=workouts,
        remarks=[with_tools(remark) for remark in found.remarks],
    )


def _run_in_brief(run: Session) -> str:
    distance = "distance unknown" if run.distance_m is None else f"{km(run.distance_m)} km"
    time = "time unknown" if run.moving_s is None else f"{shapes.minutes(run.moving_s)} min"
    return f"{run.day} {run.day:%a}: {quoted(run.name)}, {distance}, {time}"


def _baseline(assessment: Assessment) -> BaselineShape:
    baseline, history = assessment.baseline, assessment.history
    return BaselineShape(
        weeks=[shapes.week_shape(week) for week in baseline.weeks],
        this_week=shapes.week_shape(totals(history, Days(history.this_week, history.today))),
        four_week_mean_km=km(baseline.four_week_mean.distance_m),
        longest_run_30_days_km=km(baseline.longest_run_m),
        fitness=round(baseline.fitness.fitness, 1) if baseline.fitness else None,
        fatigue=round(baseline.fitness.fatigue, 1) if baseline.fitness else None,
    )


def _open_proposal(proposal: Proposal) -> OpenProposal:
    changes = shapes.summaries(proposal.changes, MOST_CHANGES_NAMED)
    return OpenProposal(
        id=proposal.id, state=proposal.state, changes=changes, reason=proposal.reason or "Offered by stridewatch."
    )


def _memory(known: Recollection, assessment: Assessment) -> MemoryShape:
    questions = [assessment.goal_question, *map(doubt_question, assessment.doubts)]
    if known.long_term_goal is None:
        questions.append("No long-term goal is known. Ask when it fits, and pass it on with `tell`.")
    return MemoryShape(
        long_term_goal=memo_shape(known.long_term_goal) if known.long_term_goal else None,
        constraints=[memo_shape(memo) for memo in known.constraints],
        preferences=[memo_shape(memo) for memo in known.preferences],
        past_health=[
            PastTroubleShape(name=one.name, first_day=one.first, last_day=one.last, was_serious=one.was_serious)
            for one in known.past_troubles
        ],
        decisions=[memo_shape(memo) for memo in known.decisions],
        measured=[memo_shape(memo) for memo in known.measured],
        hypotheses=[memo_shape(memo) for memo in known.hypotheses],
        open_questions=[question for question in questions if question],
        assistant_notes=[memo_shape(memo) for memo in known.assistant_notes],
    )


def _fitted(result: BriefingResult) -> BriefingResult:
    """Each list has what matters least at its end. The one that takes the most room gives way first."""
    lists = {name: entries for name, entries in (*result, *result.memory) if isinstance(entries, list)}
    for name in ("how_to_work", "sources", "gaps"):
        del lists[name]
    lists["today's workouts"] = result.today.workouts
    lengths = {name: len(entries) for name, entries in lists.items()}
    for entries in lists.values():
        del entries[MOST_OF_EACH:]
    gaps = list(result.gaps)
    while True:
        cut = [
            f"{lengths[name] - len(entries)} of {name}"
            for name, entries in lists.items()
            if len(entries) < lengths[name]
        ]
        result.gaps = (
            [*gaps, f"Left out for room: {', '.join(cut)}. `memory` and `calendar` have more."] if cut else gaps
        )
        if _size(result) <= MOST_CHARACTERS or not any(lists.values()):
            return result
        longest = max(lists, key=lambda name: sum(map(_size, lists[name])) / _WORTH.get(name, 1))
        lists[longest].pop()


def _size(part: BaseModel | str) -> int:
    return len(json.dumps(part if isinstance(part, str) else part.model_dump(mode="json")))
