"""Gathers the memos that a cycle adds of its own accord."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.core.days import WEEK
from stridewatch.domain.core.wording import clock_time, count, listed, whole_name
from stridewatch.domain.learning.goals import goal_memo
from stridewatch.domain.learning.patterns import OPEN, cases, hypotheses
from stridewatch.domain.memory.memo import CYCLE, THE_CALENDAR, Memo, Memory, Topic, memo_id
from stridewatch.domain.proposals.proposal import Proposal, ProposalState
from stridewatch.domain.race.result import against_goal
from stridewatch.domain.training.wellness import Wellness

MOST_CHANGES_NAMED = 4  # in the memo of a decision
BLOCK_ENDED_WITHIN = 2 * WEEK  # before the running week
OLD_AFTER = 4 * WEEK  # a constraint that has stood for longer is worth a second look

_DECISIONS = {ProposalState.VERIFIED: "Accepted", ProposalState.REJECTED: "Rejected", ProposalState.UNDONE: "Undid"}
_CONSTRAINTS = (Topic.BLOCKED, Topic.SYMPTOM, Topic.PREFERENCE)


def new_observations(
    assessment: Assessment, wellness: Sequence[Wellness], proposals: Sequence[Proposal], now: datetime
) -> list[Memo]:
    if assessment.is_partial:
        return []  # what is remembered lasts, so it waits for the whole picture
    memory = assessment.memory
    memos = [
        *_race_results(assessment, now),
        *decisions(proposals, memory),
        *_end_of_block(assessment, now),
        *_goal_from_the_calendar(assessment, now),
    ]
    new = [memo for memo in memos if memo.id not in memory]
    found = list(cases(assessment.timeline, wellness))
    return new + hypotheses(found, memory, assessment.history.today, now)


def _race_results(assessment: Assessment, now: datetime) -> Iterator[Memo]:
    timeline = assessment.timeline
    units = timeline.history.athlete.units
    for race in timeline.workouts:
        run = timeline.done_as.get(race.event.id)
        if not (race.is_race and run and run.distance_m and run.moving_s):
            continue
        if run.is_from_strava:
            continue  # its figures may not be kept
        name = whole_name(race.event.name, "Race")
        distance = units.distance(run.distance_m)
        aim = assessment.outlook.aim_of(race)
        verdict = against_goal(run, aim.goal_s, aim.distance_m, units)
        yield Memo(
            id=memo_id("result", race.day),
            topic=Topic.RACE_RESULT,
            day=run.day,
            text=f"{name}: {distance} in {clock_time(run.race_s)}. {verdict}".strip(),
            source=CYCLE,
            recorded_at=now,
            subject=str(race.day),
        )


def decisions(proposals: Sequence[Proposal], memory: Memory) -> Iterator[Memo]:
    for proposal in proposals:
        verb = _DECISIONS.get(proposal.state)
        if verb is None:
            continue
        decided_at = proposal.history[-1].at
        summary = "; ".join(change.summary for change in proposal.changes[:MOST_CHANGES_NAMED])
        summary += "; and more" if len(proposal.changes) > MOST_CHANGES_NAMED else ""
        why = f" An assistant gave as the reason: {proposal.reason}" if proposal.reason else ""
        memo = Memo(
            id=memo_id(proposal.id, len(proposal.history)),
            topic=Topic.PROPOSAL,
            day=decided_at.date(),
            text=f"{verb} proposal {proposal.id}, {count(len(proposal.changes), 'change')}: {summary}.{why}",
            source=CYCLE,
            recorded_at=decided_at,
            subject=proposal.id,
        )
        yield memory.replacing(memo, memory.latest(Topic.PROPOSAL, proposal.id))


def _end_of_block(assessment: Assessment, now: datetime) -> Iterator[Memo]:
    """In the week after an A race, what has stood for long comes up once."""
    history = assessment.history
    race_days = [
        workout.day
        for workout in assessment.timeline.workouts
        if workout.is_goal_race and history.this_week - BLOCK_ENDED_WITHIN <= workout.day < history.this_week
    ]
    if not race_days:
        return
    if loose_ends := _loose_ends(assessment):
        to_see = history.athlete.means.to_see("those", "status")
        yield Memo(
            id=memo_id("block", race_days[-1]),
            topic=Topic.BLOCK_END,
            day=history.today,
            text=f"The block is over. Worth a look before the next: {listed(loose_ends)}. {to_see}",
            source=CYCLE,
            recorded_at=now,
        )


def _loose_ends(assessment: Assessment) -> list[str]:
    """Counts the old constraints and open questions. They are not named, since a coach may read the note."""
    memory = assessment.memory
    today = assessment.history.today
    constraints = [memo for memo in memory.standing(today) if memo.topic in _CONSTRAINTS]
    old_constraints = [memo for memo in constraints if today - memo.day > OLD_AFTER]
    open_patterns = [memo for memo in memory.on(Topic.PATTERN) if memo.state == OPEN]
    open_questions = len(assessment.doubts) + len(open_patterns)

    counts = []
    if old_constraints:
        counts.append(count(len(old_constraints), "old constraint"))
    if open_questions:
        counts.append(count(open_questions, "open question"))
    return counts


def _goal_from_the_calendar(assessment: Assessment, now: datetime) -> Iterator[Memo]:
    """The next A race becomes the goal, unless the athlete has a goal that still stands."""
    today = assessment.history.today
    goal = assessment.memory.latest(Topic.GOAL)
    goal_stands = goal is not None and (goal.until is None or today < goal.until)
    if assessment.races and not goal_stands:
        blank = Memo(id="", topic=Topic.GOAL, day=today, text="", source=THE_CALENDAR, recorded_at=now)
        yield goal_memo(assessment.races[0], blank, assessment.memory)
