"""The athlete's latest word on some recordings replaces whatever they said that contradicts it."""

from collections.abc import Iterable, Sequence
from itertools import combinations, product

from stridewatch.domain.core.days import Days
from stridewatch.domain.errors import InputError
from stridewatch.domain.training.reconcile.sessions import Override
from stridewatch.domain.training.recording import Recording
from stridewatch.domain.training.session import Session

MOST_DAYS_OF_ONE_SESSION = 2


def after_merge(before: Sequence[Override], named: Sequence[Recording], sessions: Sequence[Session]) -> list[Override]:
    if len(named) < 2:
        raise InputError("Name at least two recordings to merge.")
    if len(Days.spanning(recording.day for recording in named)) > MOST_DAYS_OF_ONE_SESSION:
        raise InputError("Those recordings are days apart, so they cannot be one session. Check their names.")
    refs = sorted(recording.ref for recording in named)
    members = _with_their_copies(refs, sessions)
    kept = [override for override in before if not _splits(override, members)]
    return _with_overrides(kept, combinations(refs, 2), same_session=True)


def after_split(before: Sequence[Override], named: Sequence[Recording], sessions: Sequence[Session]) -> list[Override]:
    """Keeps the named recordings apart from each other. One that is named alone is kept apart from its copies."""
    refs = sorted(recording.ref for recording in named)
    if len(refs) != 1:
        return _with_overrides(before, combinations(refs, 2), same_session=False)
    copies = _with_their_copies(refs, sessions).difference(refs)
    if not copies:
        raise InputError(f"{refs[0]} is already a session of its own. Name two recordings to keep them apart for good.")
    return _with_overrides(before, product(refs, copies), same_session=False)


def _splits(override: Override, refs: set[str]) -> bool:
    return not override.same_session and override.one in refs and override.other in refs


def _with_their_copies(refs: Sequence[str], sessions: Sequence[Session]) -> set[str]:
    named = set(refs)
    copies = {ref for session in sessions if named.intersection(session.recordings) for ref in session.recordings}
    return copies | named


def _with_overrides(before: Sequence[Override], pairs: Iterable[tuple[str, str]], same_session: bool) -> list[Override]:
    """Adds an override for each pair, in place of any earlier one for that pair."""
    latest = [Override(min(pair), max(pair), same_session) for pair in pairs]
    by_pair = {(override.one, override.other): override for override in (*before, *latest)}
    return list(by_pair.values())
