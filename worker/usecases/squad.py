"""A coach's athletes: adding, changing and removing them, and who needs attention."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime

from stridewatch.domain.core.clock import is_from_the_future
from stridewatch.domain.core.wording import listed, plain
from stridewatch.domain.errors import InputError
from stridewatch.domain.squad.member import Member, those_called
from stridewatch.domain.squad.roster import Roster, roster
from stridewatch.domain.training.athlete import Profile
from stridewatch.providers.errors import ProviderError
from stridewatch.providers.intervals.client import Intervals
from stridewatch.storage.athletes import Account, Athletes
from stridewatch.storage.marks import Marks
from stridewatch.storage.members import Members
from stridewatch.storage.store import Store
from stridewatch.worker.accounts.clients import intervals_app, intervals_client
from stridewatch.worker.accounts.lookup import OWNER_OF_THE_KEY, hand_over_earlier_data, no_such_athlete
from stridewatch.worker.config.members import MEMBERS_SETTINGS, member_settings
from stridewatch.worker.runtime import Runtime, wall_clock
from stridewatch.worker.sync.strava_cache import erase_cache
from stridewatch.worker.usecases.leaving import erase_athlete

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Coached:
    id: str
    name: str
    is_added: bool


@dataclass(frozen=True, slots=True)
class MemberChanges:
    """None leaves a thing as it is, and an empty setting clears it."""

    api_key: str | None = field(default=None, repr=False)
    name: str | None = None
    write_notes: bool | None = None
    share_plan: bool | None = None
    cards: bool | None = None
    settings: Mapping[str, str] = field(default_factory=dict)


def add_member(runtime: Runtime, athlete_id: str, name: str = "", api_key: str = "") -> Member:
    """Without a key of their own, they are read with the coach's."""
    profile = _client_for(runtime, Member(athlete_id, api_key)).profile()
    if Members(runtime.database).by_id(profile.id):
        raise InputError(f"{profile.id} is added already. `stridewatch athletes set` changes them.")
    member = Member(profile.id, api_key, name)
    _enrol(runtime, profile, member)
    return member


def sign_member_in(runtime: Runtime, token: str, expected_id: str | None = None) -> Member:
    """Whoever the token belongs to joins the squad, or is read with that token from now on."""
    profile, name = _client_for(runtime, Member(OWNER_OF_THE_KEY, access_token=token)).profile_and_name()
    if expected_id not in (None, profile.id):
        raise InputError(f"That sign-in was of {profile.id}, and not of {expected_id}. Nothing was changed.")
    members = Members(runtime.database)
    if known := members.by_id(profile.id):
        member = replace(known, access_token=token)
        members.save(member)
        return member
    if Athletes(runtime.database).by_id(profile.id):
        raise InputError("That account runs this install, so it needs no invitation.")
    member = Member(profile.id, name=name, access_token=token)
    _enrol(runtime, profile, member)
    return member


def discover_members(runtime: Runtime, add_them: bool) -> list[Coached]:
    coached = _client_for(runtime, Member(OWNER_OF_THE_KEY)).coached()
    known = set(Members(runtime.database).ids())
    for profile, name in coached:
        if add_them and profile.id not in known:
            _enrol(runtime, profile, Member(profile.id, name=name))
    return [Coached(profile.id, name, is_added=add_them or profile.id in known) for profile, name in coached]


def list_members(runtime: Runtime) -> list[Member]:
    members = Members(runtime.database)
    found = (members.by_id(member_id) for member_id in members.ids())
    return [member for member in found if member]


def id_of(runtime: Runtime, name_or_id: str) -> str:
    """Gives the id of the member who is called so. Anything else comes back as it is, to be taken as an id."""
    names = Members(runtime.database).names()
    called = [] if Athletes(runtime.database).by_id(name_or_id) else those_called(name_or_id, names)
    if len(called) > 1:
        several = listed(f"{plain(names[member_id])} ({member_id})" for member_id in called)
        raise InputError(f"{plain(name_or_id)} could mean {several}. Give the whole name, or the id.")
    return called[0] if called else name_or_id


def everyone(runtime: Runtime) -> dict[str, str]:
    """Gives the members' names by id, for work that is asked for all of them."""
    names = Members(runtime.database).names()
    if not names:
        raise InputError(
            "No athlete has been added. `stridewatch athletes discover` finds those that your key coaches."
        )
    return names


def find_member(runtime: Runtime, name_or_id: str) -> Member:
    member = Members(runtime.database).by_id(id_of(runtime, name_or_id))
    if member is None:
        raise no_such_athlete(name_or_id)
    return member


def change_everyone(runtime: Runtime, changes: MemberChanges) -> list[Member]:
    if changes.name is not None or changes.api_key is not None:
        raise InputError("A name or a key belongs to one athlete. Name that one in place of --all.")
    return [change_member(runtime, member_id, changes) for member_id in everyone(runtime)]


def change_member(runtime: Runtime, athlete_id: str, changes: MemberChanges) -> Member:
    for name in changes.settings:
        if name not in MEMBERS_SETTINGS:
            known = ", ".join(sorted(MEMBERS_SETTINGS))
            raise InputError(f"{plain(name)} is not a setting of an athlete. Use NAME=VALUE with one of {known}.")
    member = find_member(runtime, athlete_id)
    member = replace(
        member,
        api_key=member.api_key if changes.api_key is None else changes.api_key,
        name=member.name if changes.name is None else changes.name,
        write_notes=member.write_notes if changes.write_notes is None else changes.write_notes,
        share_plan=member.share_plan if changes.share_plan is None else changes.share_plan,
        cards=member.cards if changes.cards is None else changes.cards,
        settings={name: value for name, value in {**member.settings, **changes.settings}.items() if value},
    )
    member_settings(runtime.settings, member)  # so that a bad value is refused now
    Members(runtime.database).save(member)
    return member


def remove_member(runtime: Runtime, athlete_id: str) -> None:
    member = find_member(runtime, athlete_id)
    with Store(runtime.database, member.id).between_cycles():
        erase_athlete(runtime, member.id)
    if member.access_token:
        try:
            intervals_app(runtime).revoke(member.access_token)
        except ProviderError as error:
            log.warning("%s They can revoke the app at https://intervals.icu/settings.", error)


def look_at_roster(runtime: Runtime, mark_as_seen: bool, now: datetime | None = None) -> Roster:
    now = now or datetime.now(UTC)
    marks = Marks(runtime.database)
    seen_s = marks.at("roster")
    seen_at = datetime.fromtimestamp(seen_s, UTC) if seen_s else None
    if is_from_the_future(seen_at, now):
        seen_at = None
    result = roster(Members(runtime.database).states(now.date()), now, seen_at)
    if mark_as_seen:
        marks.set("roster", now.timestamp())
    return result


def _client_for(runtime: Runtime, member: Member) -> Intervals:
    return intervals_client(runtime, member_settings(runtime.settings, member).intervals, member.id)


def _enrol(runtime: Runtime, profile: Profile, member: Member) -> None:
    database = runtime.database
    database.sealer.sealed("")  # a missing secret key stops this before anything is stored
    hand_over_earlier_data(runtime)  # the coach may be adding themselves
    # A profile counts as unread until the first cycle has read all of it.
    Athletes(database).save(Account(profile, profile_read_on=date.min), login=None)
    Members(database).save(member)
    erase_cache(Store(database, profile.id), wall_clock().date())  # Strava's data is for the athlete's eyes alone
