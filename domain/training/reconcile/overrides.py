"""The athlete's latest word on some recordings replaces whatever they said that contradicts it."""

from collections.abc import Iterable, Sequence
from itertools import combinations, product

from stridewatch.domain.core.days import Days
from stridewatch.domain.errors import InputError
from stridewatch.domain.training.reconcile.sessions import Override
from stridewatch.domain.training.recording import Recording
from stridewatch.domain.training.session import Session


def after_merge(before: Sequence[Override], named: Sequence[Recording], sessions: Sequence[Session]) -> list[Override]:
    if len(named) < 2:
        raise InputError("Name at least two recordings to merge.")
    if len(Days.spanning(recording.day for recording in named)) > 2:
        raise InputError("Those recordings are days apart, so they cannot be one session. Check their names.")
    refs = sorted(recording.ref for recording in named)
    members = _with_their_copies(refs, sessions)
    kept = [old for old in before if old.same_session or not {old.one, old.other} <= members]
    return _with(kept, combinations(refs, 2), same_session=True)


def after_split(before: Sequence[Override], named: Sequence[Recording], sessions: Sequence[Session]) -> list[Override]:
    refs = sorted(recording.ref for recording in named)
    copies = _with_their_copies(refs, sessions).difference(refs)
    if len(refs) == 1 and not copies:
        raise InputError(f"{refs[0]} is already a session of its own. Name two recordings to keep them apart for good.")
    return _with(before, combinations(refs, 2) if len(refs) > 1 else product(refs, copies), same_session=False)


def _with_their_copies(refs: Sequence[str], sessions: Sequence[Session]) -> set[str]:
    return {ref for session in sessions if set(refs) & set(session.recordings) for ref in session.recordings} | {*refs}


def _with(before: Sequence[Override], pairs: Iterable[tuple[str, str]], same_session: bool) -> list[Override]:
    latest = [Override(min(pair), max(pair), same_session) for pair in pairs]
    return list({(override.one, override.other): override for override in (*before, *latest)}.values())
