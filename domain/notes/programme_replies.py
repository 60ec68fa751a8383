"""A reply in a programme's note can log a session, or pause or resume the programme."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from stridewatch.domain.core.wording import day_name
from stridewatch.domain.health.own_words.reading import read
from stridewatch.domain.memory.attempt import Attempt
from stridewatch.domain.memory.memo import Memo, Topic
from stridewatch.domain.notes.health_replies import KEPT, said_back
from stridewatch.domain.notes.replies import Reply
from stridewatch.domain.programme import guidance
from stridewatch.domain.programme.attempt import attempt_in
from stridewatch.domain.programme.enrolment import Enrolment, EnrolmentState
from stridewatch.domain.programme.learner import Learner, described

# "stop" only pauses, since one word on a phone should not cost anyone their log.
_ASKED_FOR = {"pause": EnrolmentState.PAUSED, "stop": EnrolmentState.PAUSED, "resume": EnrolmentState.ACTIVE}
REMARK_FROM_WORDS = 4  # a shorter reply is not kept as a remark in the log


@dataclass(frozen=True, slots=True)
class ProgrammeReply:
    memos: Sequence[Memo]  # the reply's own first
    enrolment: Enrolment | None = None  # where it changes


def interpret_programme_reply(memo: Memo, reply: Reply, learners: Sequence[Learner]) -> ProgrammeReply:
    """The reply stays a report like any other, so a symptom in it is heard. Its attempt is an entry of its own."""
    learner = next((one for one in learners if reply.posted.key.startswith(f"{one.enrolment.subject}:")), None)
    if learner is None or memo.topic is not Topic.TEXT:
        return ProgrammeReply([memo])

    state = _ASKED_FOR.get(reply.words)
    if state and learner.enrolment.state is not EnrolmentState.STOPPED:
        words = "welcome back." if state is EnrolmentState.ACTIVE else "paused, and your place is kept."
        return ProgrammeReply([_confirmed(memo, words)], learner.enrolment.with_state(state))

    attempt = attempt_in(reply.words, learner.today, learner.day_meant_by)
    if attempt is None:
        if memo.confirmation.startswith(KEPT):
            memo = _confirmed(memo, "kept, but not logged as a session.")
        return ProgrammeReply([memo])
    if refusal := guidance.why_not_logged(learner, attempt):
        return ProgrammeReply([_confirmed(memo, f"not logged: {refusal}")])

    attempt = _with_own_words(attempt, reply)
    logged = learner.memo_of(attempt, reply.id, memo.source, memo.recorded_at)
    summary = ", ".join(described(attempt))
    return ProgrammeReply([_confirmed(memo, f"logged for {day_name(attempt.day)} as {summary}."), logged])


def _confirmed(memo: Memo, words: str) -> Memo:
    """Any health advice that the reply calls for follows the words."""
    return replace(memo, confirmation=f"{words} {said_back(memo)}".strip())


def _with_own_words(attempt: Attempt, reply: Reply) -> Attempt:
    """A reply that mentions an emergency counts as a fright, and a longer one is kept as a remark."""
    mentions_emergency = read(reply.text).emergency is not None
    is_remark = len(reply.words.split()) >= REMARK_FROM_WORDS
    return replace(attempt, fright=attempt.fright or mentions_emergency, remark=reply.text if is_remark else "")
