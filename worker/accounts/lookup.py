"""Finding the athlete that a request is for. With no id given, that is the owner of the install's key."""

import logging
from dataclasses import replace
from datetime import date, datetime
from hashlib import sha256

from tzlocal import get_localzone_name

from stridewatch.domain.core.days import ALWAYS
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import plain
from stridewatch.domain.errors import InputError
from stridewatch.domain.squad.member import Member
from stridewatch.domain.training.athlete import Profile
from stridewatch.providers.errors import ProviderError, Unavailable
from stridewatch.storage.athletes import Account, Athletes
from stridewatch.storage.members import Members
from stridewatch.storage.store import Store
from stridewatch.worker.accounts.clients import intervals_client, intervals_key
from stridewatch.worker.accounts.person import NO_ACCOUNT, Person, person_of
from stridewatch.worker.config.members import member_settings
from stridewatch.worker.config.settings import IntervalsSettings
from stridewatch.worker.runtime import Runtime
from stridewatch.worker.sync.rate_limits import must_wait, remember_rate_limit

OWNER_OF_THE_KEY = "0"  # as Intervals.icu has it

log = logging.getLogger(__name__)


def stored_person(runtime: Runtime, athlete_id: str | None) -> Person:
    """Finds the athlete for work that needs only the store, with or without a key."""
    if athlete_id:
        account = _named_account(runtime, athlete_id)
        return person_of(runtime, account.profile, Members(runtime.database).by_id(athlete_id))
    account_of_the_key = _account_of_the_key(runtime)
    if account_of_the_key:
        return person_of(runtime, account_of_the_key.profile)
    if Members(runtime.database).exist():
        raise InputError(
            "This install has several athletes. Name one with --athlete; `stridewatch athletes list` shows them."
        )
    likeliest = _likeliest_account(runtime)
    if likeliest is None:
        raise InputError("Nothing is stored yet. Run `stridewatch sync` first.")
    return person_of(runtime, likeliest.profile)


def stored_person_if_any(runtime: Runtime, athlete_id: str | None) -> Person | None:
    """Finds the athlete for work that needs none, but uses one. A coach's work is for nobody unless they say."""
    if athlete_id:
        return stored_person(runtime, athlete_id)
    if Members(runtime.database).exist():
        return None
    account = _account_of_the_key(runtime) or _likeliest_account(runtime)
    return person_of(runtime, account.profile) if account else None


def person_on_record(runtime: Runtime) -> Person | None:
    """Finds the install's own athlete without asking any provider. A coach who does not run has none."""
    athletes = Athletes(runtime.database)
    account = _account_of_the_key(runtime)
    if account is None and not Members(runtime.database).exist():
        account = athletes.by_id(NO_ACCOUNT) if _is_set_up_for_files(runtime) else None
        account = account or (None if runtime.settings.intervals.credential else athletes.latest())
    if account is None or Members(runtime.database).by_id(account.profile.id):
        return None
    return person_of(runtime, account.profile)


def current_person(runtime: Runtime, athlete_id: str | None, now: datetime) -> Person:
    """Finds the athlete for work that goes to their provider. It reads their profile, at most once a day."""
    if athlete_id:
        account = _named_account(runtime, athlete_id)
        if member := Members(runtime.database).by_id(athlete_id):
            return _with_todays_profile(runtime, account, member, now)
    if _is_set_up_for_files(runtime):
        person = _person_without_an_account(runtime, now)
    else:
        hand_over_earlier_data(runtime)
        known = Athletes(runtime.database).by_login(_login(runtime.settings.intervals))
        person = _with_todays_profile(runtime, known, None, now)
    if athlete_id and athlete_id != person.athlete.id:
        raise InputError(f"There is no key for athlete {athlete_id}. Add them with `stridewatch athletes add`.")
    return person


def person_or_newcomer(runtime: Runtime, athlete_id: str | None, now: datetime) -> Person:
    """Finds the athlete for work that may be their first, such as an import. It needs no account."""
    if athlete_id:
        return stored_person(runtime, athlete_id)
    if runtime.settings.intervals.credential and not _account_of_the_key(runtime):
        return current_person(runtime, None, now)
    if Athletes(runtime.database).latest():
        return stored_person(runtime, None)
    return _person_without_an_account(runtime, now)


def has_an_owner(runtime: Runtime) -> bool:
    """Whether the install's own key has been synced, for someone who is not in the squad."""
    account = _account_of_the_key(runtime)
    return account is not None and Members(runtime.database).by_id(account.profile.id) is None


def hand_over_earlier_data(runtime: Runtime) -> None:
    """Data from before there was an account goes to the owner of the first key, and never to anyone later.

    The settings may name an athlete whom that person coaches, so the provider is asked whose key it is.
    """
    athletes = Athletes(runtime.database)
    settings = runtime.settings.intervals
    if settings.credential is None or athletes.owners() != [NO_ACCOUNT]:
        return
    owner = intervals_client(runtime, settings, OWNER_OF_THE_KEY).profile()
    if athletes.by_id(owner.id):
        return
    earlier = Store(runtime.database, NO_ACCOUNT)
    with earlier.between_cycles():
        # All of this wellness is from files, which rows of the first release do not say.
        earlier.pulled.change_wellness([replace(row, is_imported=True) for row in earlier.pulled.wellness(ALWAYS)])
        athletes.take_over(NO_ACCOUNT, Account(owner, profile_read_on=date.min))


def no_such_athlete(athlete_id: str) -> InputError:
    return InputError(f"There is no athlete {plain(athlete_id)}. `stridewatch athletes list` shows them.")


def _named_account(runtime: Runtime, athlete_id: str) -> Account:
    account = Athletes(runtime.database).by_id(athlete_id)
    if account is None:
        raise no_such_athlete(athlete_id)
    return account


def _account_of_the_key(runtime: Runtime) -> Account | None:
    settings = runtime.settings.intervals
    return Athletes(runtime.database).by_login(_login(settings)) if settings.credential else None


def _likeliest_account(runtime: Runtime) -> Account | None:
    """Finds whom the settings mean where they hold no key, or a key that has never been synced."""
    athletes = Athletes(runtime.database)
    settings = runtime.settings.intervals
    if settings.athlete_id != OWNER_OF_THE_KEY:
        return athletes.by_id(settings.athlete_id)
    latest = athletes.latest()
    if latest is None or settings.credential is None or athletes.owners() == [NO_ACCOUNT]:
        return latest
    # The key may be a renewed one or another person's, and only its provider can tell.
    try:
        owner_id = intervals_client(runtime, settings, OWNER_OF_THE_KEY).profile().id
    except ProviderError as error:
        # A report of an emergency must not wait for a provider.
        log.warning("It is not known whose API key this is, so this is for athlete %s. %s", latest.profile.id, error)
        return latest
    account = athletes.by_id(owner_id)
    if account:
        athletes.save(account, _login(settings))
    return account


def _is_set_up_for_files(runtime: Runtime) -> bool:
    settings = runtime.settings
    if settings.intervals.credential:
        return False
    return bool(settings.files.plan or settings.files.watch or Athletes(runtime.database).by_id(NO_ACCOUNT))


def _person_without_an_account(runtime: Runtime, now: datetime) -> Person:
    athletes = Athletes(runtime.database)
    account = athletes.by_id(NO_ACCOUNT)
    if account is None:
        for owner_id in athletes.owners():
            log.warning(
                "Without a key this starts afresh. The data of %s stays, and comes back with the key.", owner_id
            )
        account = Account(profile_without_an_account(), now.date())
        athletes.save(account, login=NO_ACCOUNT)
    return person_of(runtime, account.profile)


def profile_without_an_account() -> Profile:
    return Profile(NO_ACCOUNT, get_localzone_name() or "UTC", Units.KM)


def _with_todays_profile(runtime: Runtime, account: Account | None, member: Member | None, now: datetime) -> Person:
    known = None
    # A coach's list gives no time zone, so a member who came from it has to be read before anything else.
    if account and (account.profile.timezone or member is None):
        known = person_of(runtime, account.profile, member)
        if account.profile_read_on == known.athlete.day_at(now) or must_wait(known.store, now):
            return known

    settings = (member_settings(runtime.settings, member) if member else runtime.settings).intervals
    try:
        profile = intervals_client(runtime, settings, settings.athlete_id).profile()
    except Unavailable as error:
        if known is None:
            raise
        remember_rate_limit(known.store, error, now)
        return known
    person = person_of(runtime, profile, member)
    login = None if member else _login(settings)
    Athletes(runtime.database).save(Account(profile, person.athlete.day_at(now)), login)
    return person


def _login(settings: IntervalsSettings) -> str:
    """The store knows a key only by its hash."""
    return sha256(f"{intervals_key(settings)} {settings.athlete_id}".encode()).hexdigest()
