"""Taking in what the athlete has said on the calendar, in activities and in wellness."""

from dataclasses import dataclass, replace
from datetime import datetime

from stridewatch.domain.days import WEEK
from stridewatch.domain.errors import InputError
from stridewatch.domain.evidence import Evidence, recent_days
from stridewatch.domain.memory.learning import goal_memo
from stridewatch.domain.memory.memo import Memo, Memory, Topic
from stridewatch.domain.memory.replies import Reply, as_memo, earlier_confirmation, new_replies, understood
from stridewatch.domain.memory.reports import own_words
from stridewatch.domain.notes.ledger import Board
from stridewatch.domain.programme.replies import as_attempt
from stridewatch.domain.proposals.proposal import ProposalState
from stridewatch.providers.errors import ProviderError
from stridewatch.worker import proposals
from stridewatch.worker.job import Job
from stridewatch.worker.programmes import learners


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
        confirmed = earlier_confirmation(reply, heard.memory)
        today, entry = job.athlete.day_at(now), board.entries[reply.posted.key]
        memo = as_memo(reply, min(today, entry.day) if confirmed else today, now)
        if reply.proposal_id and not confirmed:
            # Without the permission to write, it waits.
            if dry_run or not job.settings.write_notes or (said := _apply(job, reply, heard, now)) is None:
                continue
            memo = replace(memo, confirmation=said)
        elif reply.confirms_the_goal and (checkpoint := job.store.checkpoint()) and checkpoint.goal:
            memo = replace(goal_memo(checkpoint.goal, memo, heard.memory), confirmation="that race is your goal now.")
        else:
            memo = understood(memo, reply, entry, heard.memory)
        if memo.topic is Topic.ACCEPTED and not dry_run:
            for offered in (
                one for one in job.store.proposals.open() if one.subject == memo.subject and not one.is_unfinished
            ):
                proposals.reject(job, offered, now)
        attempts: list[Memo] = []
        if reply.posted.key.startswith("programme:"):
            memo, attempts = as_attempt(memo, reply, learners(job, heard.memory, today))
        remember([replace(memo, confirmation=confirmed or memo.confirmation), *attempts])
    return heard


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
