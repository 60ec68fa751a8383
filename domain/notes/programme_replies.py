"""A reply in a programme's note."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from stridewatch.domain.core.wording import day_name
from stridewatch.domain.health.level import HealthLevel
from stridewatch.domain.health.mentions import mentioned_symptom
from stridewatch.domain.memory.memo import Memo, Topic
from stridewatch.domain.notes.replies import NOTED, Reply
from stridewatch.domain.programme import guidance
from stridewatch.domain.programme.attempt import attempt_in
from stridewatch.domain.programme.enrolment import Enrolment, EnrolmentState
from stridewatch.domain.programme.learner import Learner, described

# "stop" only pauses, since one word on a phone should not cost anyone their log.
_ASKED_FOR = {"pause": EnrolmentState.PAUSED, "stop": EnrolmentState.PAUSED, "resume": EnrolmentState.ACTIVE}


@dataclass(frozen=True, slots=True)
class Understood:
    memos: Sequence[Memo]  # the reply's own first
    enrolment: Enrolment | None = None  # where it changes


def in_a_programme(memo: Memo, reply: Reply, learners: Sequence[Learner]) -> Understood:
    """The reply stays a report like any other, so a symptom in it is heard. Its attempt is an entry of its own."""
    learner = next((one for one in learners if reply.posted.key.startswith(f"{one.enrolment.subject}:")), None)
    if learner is None or memo.topic is not Topic.TEXT:
        return Understood([memo])

    def confirmed(words: str) -> Memo:
        return replace(memo, confirmation=words + memo.confirmation.removeprefix(NOTED))

    if (state := _ASKED_FOR.get(reply.words)) and learner.enrolment.state is not EnrolmentState.STOPPED:
        said = "welcome back." if state is EnrolmentState.ACTIVE else "paused, and your place is kept."
        return Understood([confirmed(said)], learner.enrolment.put(state))
    if (attempt := attempt_in(reply.words, learner.today, learner.day_meant_by)) is None:
        return Understood(
            [confirmed("noted, but not logged as a session.") if memo.confirmation.startswith(NOTED) else memo]
        )
    if refusal := guidance.cannot_log(learner, attempt):
        return Understood([confirmed(f"not logged: {refusal}")])
    symptom = mentioned_symptom(reply.text)
    attempt = replace(
        attempt,
        fright=attempt.fright or bool(symptom and symptom.level is HealthLevel.EMERGENCY),
        remark=reply.text if len(reply.words.split()) > 3 else "",
    )
    logged = learner.memo_of(attempt, reply.id, memo.source, memo.recorded_at)
    return Understood([confirmed(f"logged for {day_name(attempt.day)} as {', '.join(described(attempt))}."), logged])
