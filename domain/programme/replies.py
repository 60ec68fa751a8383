"""A reply in a programme's note."""

from collections.abc import Sequence
from dataclasses import replace

from stridewatch.domain.memory.memo import Memo, Topic
from stridewatch.domain.memory.replies import NOTED, Reply
from stridewatch.domain.programme.attempt import HOW_TO_REPLY, attempt_in
from stridewatch.domain.programme.learner import Learner
from stridewatch.domain.wording import day_name


def as_attempt(memo: Memo, reply: Reply, learners: Sequence[Learner]) -> tuple[Memo, list[Memo]]:
    """The reply stays a report like any other, so a symptom in it is heard. Its attempt is an entry of its own."""
    learner = next((one for one in learners if reply.posted.key.startswith(f"{one.enrolment.subject}:")), None)
    if learner is None or memo.topic is not Topic.TEXT:
        return memo, []
    advice = memo.confirmation.removeprefix(NOTED)
    if (attempt := attempt_in(reply.words, learner.today, learner.unreported_day or learner.today)) is None:
        return replace(
            memo, confirmation=memo.confirmation if advice else f"{NOTED} To log a session, write {HOW_TO_REPLY}."
        ), []
    if refusal := learner.cannot_log(attempt):
        return replace(memo, confirmation=f"not logged: {refusal}{advice}"), []
    remark = reply.text if len(reply.words.split()) > 3 else ""
    logged = learner.memo_of(replace(attempt, remark=remark), reply.id, memo.source, memo.recorded_at)
    return replace(memo, confirmation=f"logged for {day_name(attempt.day)}.{advice}"), [logged]
