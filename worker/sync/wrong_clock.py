"""A cycle's first step, where the store holds things from after now: either that clock was wrong, or this one is."""

import logging
from dataclasses import replace
from datetime import date, datetime

from stridewatch.domain.checkpoint import Checkpoint
from stridewatch.domain.core.clock import is_from_the_future
from stridewatch.domain.core.days import DAY, EARLIEST, LATEST, Days
from stridewatch.domain.rewind import (
    is_a_wrong_conclusion,
    rewound_checkpoint,
    rewound_memo,
    rewound_proposal,
    rewound_source,
    shows_a_later_date,
)
from stridewatch.domain.training.evidence import YEAR
from stridewatch.storage.store import Store

log = logging.getLogger(__name__)


def holds_the_future(store: Store, checkpoint: Checkpoint | None, now: datetime) -> bool:
    """`now` is on the athlete's clock, here and below."""
    tomorrow = now.date() + DAY
    return (
        (checkpoint is not None and is_from_the_future(checkpoint.saved_at, now))
        or any(source.was_tried_after(now) for source in store.sources().values())
        or store.memos.reach_beyond(tomorrow)
        or any(enrolment.started_on > tomorrow for enrolment in store.enrolments().latest)
    )


def why_this_clock_is_behind(store: Store, now: datetime) -> str | None:
    today = now.date()
    latest = shows_a_later_date(store.pulled.recordings(Days(today, LATEST)), today)
    if latest is None:
        return None
    return (
        f"This machine's clock says {today}, but activities up to {latest} are stored, so nothing was done. "
        "Switch on network time. If the clock is right, run `stridewatch sync --trust-clock`."
    )


def rewind(store: Store, now: datetime) -> None:
    """Each step can be repeated. The notes that such a clock has written are withdrawn by the cycle itself."""
    today = now.date()
    log.warning("The store holds entries from after %s, so a clock was ahead. They are put right.", today)
    _rewind_the_memory(store, now)
    ahead = [one for one in store.proposals.all() if is_from_the_future(one.history[-1].at, now)]
    store.proposals.save([rewound_proposal(proposal, now) for proposal in ahead])
    entries = [entry for entry in store.notes.ledger() if entry.created_on and entry.created_on > today]
    store.notes.save_entries([replace(entry, created_on=today) for entry in entries if not entry.is_premature(today)])
    checkpoint = store.checkpoint()
    if checkpoint and is_from_the_future(checkpoint.saved_at, now):
        store.save_checkpoint(rewound_checkpoint(checkpoint, now))
    read_until = max((one.day for one in store.pulled.recordings(Days(today - YEAR, today))), default=EARLIEST)
    store.save_sources(rewound_source(source, now, read_until) for source in store.sources().values())


def _rewind_the_memory(store: Store, now: datetime) -> None:
    subjects = _restart_programmes(store, now.date())
    ahead = [
        memo
        for memo in store.memos.memory().memos
        if is_from_the_future(memo.recorded_at, now) or memo.day > now.date() + DAY
    ]
    store.memos.remove([memo for memo in ahead if is_a_wrong_conclusion(memo, now)])
    kept = [rewound_memo(memo, now) for memo in ahead if not is_a_wrong_conclusion(memo, now)]
    store.memos.add([replace(memo, subject=subjects.get(memo.subject, memo.subject)) for memo in kept])


def _restart_programmes(store: Store, today: date) -> dict[str, str]:
    """Returns the new subject of each by its old one."""
    subjects = {}
    for enrolment in store.enrolments().latest:
        if enrolment.started_on > today:
            begun = replace(enrolment, started_on=today)
            store.save_enrolment(begun)
            subjects[enrolment.subject] = begun.subject
    return subjects
