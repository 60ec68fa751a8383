"""The athlete's goal is an entry of the memory, and each new goal supersedes the last."""

from collections.abc import Sequence
from dataclasses import replace

from stridewatch.domain.assessment.checks.readiness import Readiness
from stridewatch.domain.core.days import DAY
from stridewatch.domain.core.wording import short_date, whole_name
from stridewatch.domain.errors import InputError
from stridewatch.domain.memory.memo import Memo, Memory, Topic, memo_id


def goal_memo(race: Readiness, memo: Memo, memory: Memory) -> Memo:
    """Turns the memo into the goal of running that race."""
    name = whole_name(race.name, "A race")
    goal = replace(
        memo,
        id=memo.id or memo_id("goal", race.day),
        topic=Topic.GOAL,
        text=f"{name} on {short_date(race.day)} {race.day.year}",
        subject=str(race.day),
        until=race.day + DAY,
    )
    return memory.replacing(goal, memory.latest(Topic.GOAL))


def stated_goal(memo: Memo, races: Sequence[Readiness], memory: Memory) -> Memo:
    """Makes the next A race the goal, with any words of the athlete's. Without a race, their words are the goal."""
    if not races:
        if not memo.text:
            raise InputError("The calendar has no A race to confirm. Add one, or state your goal in words.")
        return memory.replacing(memo, memory.latest(Topic.GOAL))
    goal = goal_memo(races[0], memo, memory)
    if memo.text and memo.text != goal.text:
        return replace(goal, text=f"{goal.text}: {memo.text}")
    return goal
