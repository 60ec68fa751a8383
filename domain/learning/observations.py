"""What the cycle remembers of its own accord."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.core.days import WEEK
from stridewatch.domain.core.wording import clock_time, count, listed, plain
from stridewatch.domain.learning.goals import goal_memo
from stridewatch.domain.learning.patterns import cases, hypotheses
from stridewatch.domain.memory.memo import Memo, Memory, Topic, memo_id
from stridewatch.domain.proposals.proposal import Proposal, ProposalState
from stridewatch.domain.race.result import against_goal
from stridewatch.domain.training.wellness import Wellness

CYCLE = "the cycle"


def learnt(
    assessment: Assessment, wellness: Sequence[Wellness], proposals: Sequence[Proposal], now: datetime
) -> list[Memo]:
    if assessment.is_partial:
        return []  # what is remembered lasts, so it waits for the whole picture
    memory, today = assessment.memory, assessment.history.today
    memos = [*_race_results(assessment, now), *_decisions(proposals, memory), *_end_of_block(assessment, now)]
    goal = memory.latest(Topic.GOAL)
    if assessment.races and (goal is None or (goal.until and goal.until <= today)):
        memos.append(goal_memo(assessment.races[0], Memo("", Topic.GOAL, today, "", "the calendar", now), memory))
    new = [memo for memo in memos if memo.id not in memory]
    return new + hypotheses(list(cases(assessment.timeline, wellness)), memory, today, now)


def _race_results(assessment: Assessment, now: datetime) -> Iterator[Memo]:
    line = assessment.timeline
    for workout in line.workouts:
        if workout.is_race and (run := line.done_as.get(workout.event.id)) and run.distance_m and run.moving_s:
            if run.is_from_strava:
                continue  # its figures may not be kept
            distance = line.history.athlete.units.distance(run.distance_m)
            text = f"{plain(workout.event.name, 60) or 'Race'}: {distance} in {clock_time(run.race_s)}."
            text = f"{text} {against_goal(run.race_s, assessment.outlook.goals_s.get(workout.day))}".strip()
            yield Memo(memo_id("result", workout.day), Topic.RACE_RESULT, run.day, text, CYCLE, now, str(workout.day))


def _decisions(proposals: Sequence[Proposal], memory: Memory) -> Iterator[Memo]:
    verbs = {ProposalState.VERIFIED: "Accepted", ProposalState.REJECTED: "Rejected", ProposalState.UNDONE: "Undid"}
    for proposal in (proposal for proposal in proposals if proposal.state in verbs):
        at, summary = proposal.history[-1].at, "; ".join(change.summary for change in proposal.changes[:4])
        text = f"{verbs[proposal.state]} proposal {proposal.id}, {count(len(proposal.changes), 'change')}: {summary}."
        memo = Memo(
            memo_id(proposal.id, len(proposal.history)), Topic.PROPOSAL, at.date(), text, CYCLE, at, proposal.id
        )
        yield memory.replacing(memo, memory.latest(Topic.PROPOSAL, proposal.id))


def _end_of_block(assessment: Assessment, now: datetime) -> Iterator[Memo]:
    """In the week after an A race, what has stood for long comes up once. It is counted, since a coach may read it."""
    history, memory = assessment.history, assessment.memory
    races = [
        w.day
        for w in assessment.timeline.workouts
        if w.is_goal_race and history.this_week - 2 * WEEK <= w.day < history.this_week
    ]
    old = [memo for memo in memory.standing(history.today) if history.today - memo.day > 4 * WEEK]
    numbers = {
        "old constraint": sum(memo.topic in (Topic.BLOCKED, Topic.SYMPTOM, Topic.PREFERENCE) for memo in old),
        "open question": len(assessment.doubts) + sum(memo.state == "open" for memo in memory.on(Topic.PATTERN)),
    }
    if races and any(numbers.values()):
        left = listed(count(number, what) for what, number in numbers.items() if number)
        text = f"The block is over. Worth a look before the next: {left} (stridewatch status)."
        yield Memo(memo_id("block", races[-1]), Topic.BLOCK_END, history.today, text, CYCLE, now)
