"""Taking in what the athlete has said on the calendar, in activities and in wellness."""

from dataclasses import dataclass, replace
from datetime import datetime

from stridewatch.domain.core.days import WEEK
from stridewatch.domain.errors import InputError
from stridewatch.domain.learning.goals import goal_memo
from stridewatch.domain.memory.memo import Memo, Memory, Topic
from stridewatch.domain.memory.reports import own_words
from stridewatch.domain.notes.ledger import Board, Entry
from stridewatch.domain.notes.replies import Reply, as_memo, earlier_confirmation, new_replies, understood
from stridewatch.domain.proposals.proposal import ProposalState
from stridewatch.domain.training.evidence import Evidence, recent_days
from stridewatch.providers.errors import ProviderError
from stridewatch.worker import proposals
from stridewatch.worker.job import Job


@dataclass(slots=True)
class Heard:
    memory: Memory
    problems: list[str]
    changed_the_calendar: bool = False


def recent_memory(job: Job, now: datetime) -> Memory:
    return job.store.memos.memory(since=recent_days(job.athlete, job.athlete.day_at(now)).first - WEEK)


def listen(job: Job, evidence: Evidence, board: Board | None, now: datetime, dry_run: bool) -> Heard:
    heard = Heard(recent_memory(job, now), [])

    def remember(memos: list[Memo]) -> None:
        job.store.memos.add([] if dry_run else memos)
        heard.memory += memos

    remember(list(own_words(evidence, heard.memory, now)))
    for reply in new_replies(board, heard.memory) if board else ():
        assert board
        remember(_act_on(job, reply, board.entries[reply.posted.key], heard, now, dry_run))
    return heard


def _act_on(job: Job, reply: Reply, entry: Entry, heard: Heard, now: datetime, dry_run: bool) -> list[Memo]:
    """What to remember of it. Nothing leaves it for the next cycle."""
    today, confirmed = job.athlete.day_at(now), earlier_confirmation(reply, heard.memory)
    memo = as_memo(reply, min(today, entry.day) if confirmed is not None else today, now)
    if reply.proposal_id and not confirmed:
        said = _apply(job, reply, heard, now) if job.settings.write_notes and not dry_run else None
        return [replace(memo, confirmation=said)] if said else []
    if reply.confirms_the_goal and (checkpoint := job.store.checkpoint()) and checkpoint.goal:
        return [replace(goal_memo(checkpoint.goal, memo, heard.memory), confirmation="that race is your goal now.")]
    memo = understood(memo, reply, entry, heard.memory)
    if reply.posted.key.startswith("programme:"):
        from stridewatch.worker.programmes import act_on_reply

        return act_on_reply(job, memo, reply, heard.memory, dry_run)
    if memo.topic is Topic.ACCEPTED and not dry_run:
        for offered in job.store.proposals.open():
            if offered.subject == memo.subject and not offered.is_unfinished:
                proposals.reject(job, offered, now)
    return [replace(memo, confirmation=confirmed or memo.confirmation)]


def _apply(job: Job, reply: Reply, heard: Heard, now: datetime) -> str | None:
    """What to tell the athlete. None leaves the reply for the next cycle."""
    if (proposal := job.store.proposals.by_id(reply.proposal_id or "")) is None:
        return "there is no such option. Nothing was changed."
    try:
        proposal = proposals.approve(job, proposal, now, f"a reply in {reply.posted.key}")
    except InputError:
        return "that option is out of date. Nothing was changed."
    except ProviderError as error:
        heard.problems.append(str(error))
        return None
    heard.changed_the_calendar = True
    heard.problems += filter(None, [proposals.trouble(proposal)])
    if proposal.state is ProposalState.VERIFIED:
        return "done, and read back."
    return None if proposal.is_unfinished else "it failed, and your workouts were put back."
