"""Pushing news to the phone of whoever runs the install, after a cycle. Nothing here can fail that cycle."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, tzinfo
from hashlib import sha256
from zoneinfo import ZoneInfo

from stridewatch.domain.core.clock import CLOCK_SLACK, is_from_the_future
from stridewatch.domain.core.days import WEEK, Days
from stridewatch.domain.errors import InputError
from stridewatch.domain.notes.ledger import observe
from stridewatch.domain.notes.pushes import Push, about_a_failure, about_notes, fit_for_the_hour, is_daytime
from stridewatch.domain.squad.digest import about_an_emergency, digest, digest_key
from stridewatch.domain.training.evidence import YEAR
from stridewatch.providers import push as pusher
from stridewatch.providers.errors import ProviderError
from stridewatch.storage.marks import PUSHED, Marks
from stridewatch.storage.members import Members
from stridewatch.worker.accounts.lookup import person_on_record
from stridewatch.worker.accounts.person import Person
from stridewatch.worker.cycle import Outcome, Status
from stridewatch.worker.runtime import Clock, Runtime
from stridewatch.worker.usecases.squad import look_at_roster

FAILING_SINCE = "failing since"
NOTES_WITHIN = 3 * WEEK  # before today
MARKS_AN_ADDRESS = 1000  # about two years of pushes

log = logging.getLogger(__name__)


def with_pushes(runtime: Runtime, athlete_id: str | None, clock: Clock, cycle: Callable[[], Outcome]) -> Outcome:
    """Runs the cycle, and then pushes. A cycle that raises counts as one that failed."""
    status = Status.INCOMPLETE
    try:
        outcome = cycle()
        status = outcome.status
        push_an_emergency(runtime, outcome, clock())
        return outcome
    finally:
        if runtime.settings.notify.addresses and status is not Status.BUSY:
            with _harmless():
                _push_own_news(runtime, athlete_id, status, clock())


def push_the_digest(runtime: Runtime, now: datetime) -> None:
    """The first call after the night sends it."""
    addresses = runtime.settings.notify.addresses
    if not addresses:
        return
    with _harmless():
        local = now.astimezone(_zone_of(runtime, person_on_record(runtime)))
        marks = Marks(runtime.database)
        is_due = any(marks.at(_mark(address, digest_key(local.date()))) is None for address in addresses)
        if is_due and is_daytime(local):
            _send_once(runtime, [digest(look_at_roster(runtime, mark_as_seen=False, now=local), local.date())], now)


def push_an_emergency(runtime: Runtime, outcome: Outcome, now: datetime) -> None:
    """It is for a member's cycle. All else about them waits for the digest."""
    if runtime.settings.notify.addresses and outcome.checkpoint and outcome.checkpoint.health.rules_out_running:
        with _harmless():
            if member := Members(runtime.database).by_id(outcome.athlete):
                _send_once(runtime, about_an_emergency(member, outcome.checkpoint.health), now)


def _push_own_news(runtime: Runtime, athlete_id: str | None, status: Status, now: datetime) -> None:
    if athlete_id and Members(runtime.database).by_id(athlete_id):
        return  # their coach hears of them in the digest
    person = person_on_record(runtime)
    pushes = [
        *_about_failing(Marks(runtime.database), status, now),
        *(_about_their_notes(person, now) if person else ()),
    ]
    _send_once(runtime, fit_for_the_hour(pushes, now.astimezone(_zone_of(runtime, person))), now)


def _about_failing(marks: Marks, status: Status, now: datetime) -> list[Push]:
    since_s = marks.at(FAILING_SINCE)
    if status is Status.OK:
        marks.forget([] if since_s is None else [FAILING_SINCE])
        return []
    if since_s is None or since_s > now.timestamp():
        marks.set(FAILING_SINCE, now.timestamp())
        return []
    return about_a_failure(datetime.fromtimestamp(since_s, UTC), now)


def _about_their_notes(person: Person, now: datetime) -> list[Push]:
    checkpoint = person.store.checkpoint()
    if checkpoint is None or is_from_the_future(checkpoint.saved_at, now):
        return []
    today = person.athlete.day_at(now)
    days = Days(today - NOTES_WITHIN, today + YEAR)
    board = observe(person.store.notes.ledger(days.first), person.store.pulled.events(days))
    return list(about_notes(board, checkpoint.health, person.athlete, today))


def _send_once(runtime: Runtime, pushes: Sequence[Push], now: datetime) -> None:
    """An address that fails is tried again after the next cycle, and does not hold up the others."""
    if not pushes:
        return
    marks, addresses = Marks(runtime.database), runtime.settings.notify.addresses
    with runtime.database.athlete_lock(PUSHED) as was_free:
        if not was_free:
            return
        _prune(marks, now, keep=MARKS_AN_ADDRESS * len(addresses))
        for address in addresses:
            with _harmless():
                for push in sorted(pushes, key=lambda push: not push.is_urgent):
                    if marks.at(_mark(address, push.key)) is None:
                        pusher.send(address, push)
                        marks.set(_mark(address, push.key), now.timestamp())


def _prune(marks: Marks, now: datetime, keep: int) -> None:
    """The oldest marks go by count and not by age, or a clock that is far ahead would have all news pushed again."""
    pushed = marks.starting_with(PUSHED)
    # The news that a wrong clock has pushed may come true, and is then pushed again.
    latest_s = (now + CLOCK_SLACK).timestamp()
    past = [name for name, at_s in pushed.items() if at_s <= latest_s]
    marks.forget([PUSHED + name for name in pushed.keys() - past[-keep:]])


def _mark(address: str, key: str) -> str:
    return PUSHED + sha256(f"{address} {key}".encode()).hexdigest()[:32]


def _zone_of(runtime: Runtime, person: Person | None) -> tzinfo | None:
    """None is this machine's own."""
    if person:
        return person.athlete.zone
    name = runtime.settings.athlete.timezone
    return ZoneInfo(name) if name else None


@contextmanager
def _harmless() -> Iterator[None]:
    try:
        yield
    except (InputError, ProviderError) as error:
        log.warning("A push was not sent. %s", error)
    except Exception as error:  # a plug-in's own message could hold its address
        log.warning("A push was not sent (%s).", type(error).__name__)
