"""The athlete's goal, as an entry of the memory."""

from collections.abc import Sequence
from dataclasses import replace

from stridewatch.domain.assessment.checks.readiness import Readiness
from stridewatch.domain.core.days import DAY
from stridewatch.domain.core.wording import plain, short_date
from stridewatch.domain.errors import InputError
from stridewatch.domain.memory.memo import Memo, Memory, Topic, memo_id


def goal_memo(race: Readiness, memo: Memo, memory: Memory) -> Memo:
    old = memory.latest(Topic.GOAL)
    text = f"{plain(race.name, 60) or 'A race'} on {short_date(race.day)} {race.day.year}"
    new_id = memo.id or memo_id("goal", race.day)
    until = race.day + DAY
    return memory.replacing(
        replace(memo, id=new_id, topic=Topic.GOAL, text=text, subject=str(race.day), until=until), old
    )


def stated_goal(memo: Memo, races: Sequence[Readiness], memory: Memory) -> Memo:
    """The next A race, with any words of the athlete's."""
    if not (races or memo.text):
        raise InputError("The calendar has no A race to confirm. Add one, or state your goal in words.")
    goal = goal_memo(races[0], memo, memory) if races else memory.replacing(memo, memory.latest(Topic.GOAL))
    return replace(goal, text=": ".join(dict.fromkeys(filter(None, (goal.text, memo.text)))))
