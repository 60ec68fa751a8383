"""An athlete as this install knows them: their profile under their settings, and their part of the store."""

from dataclasses import dataclass, replace
from zoneinfo import ZoneInfo

from stridewatch.domain.core.days import EARLIEST, LATEST, WEEK, Days
from stridewatch.domain.errors import InputError
from stridewatch.domain.squad.member import Member
from stridewatch.domain.training.athlete import Athlete, Profile
from stridewatch.domain.training.availability import as_blocked
from stridewatch.domain.training.means import Means
from stridewatch.providers.intervals.client import NAME
from stridewatch.storage.for_a_member import ForAMember
from stridewatch.storage.for_a_model import for_a_model
from stridewatch.storage.store import Store
from stridewatch.worker.config.members import member_settings
from stridewatch.worker.config.settings import Settings
from stridewatch.worker.config.values import WEEK_STARTS
from stridewatch.worker.runtime import Reader, Runtime

NO_ACCOUNT = "local"  # the id of the athlete who lives by files


@dataclass(frozen=True, slots=True)
class Person:
    """A use case takes this apart, and hands each stage only what that stage uses."""

    athlete: Athlete
    settings: Settings
    store: Store
    is_member: bool  # of a squad, and not the owner of the install


def person_of(runtime: Runtime, profile: Profile, member: Member | None = None) -> Person:
    settings = member_settings(runtime.settings, member) if member else runtime.settings
    athlete = _athlete_of(profile, settings, member)
    store = Store(runtime.database, athlete.id)
    if runtime.reader is Reader.MODEL:
        store = for_a_model(store)
    elif runtime.reader is Reader.MEMBER:
        athlete = replace(athlete, sees_findings=not (athlete.is_coached or _has_hidden_entries(store)))
        store = ForAMember(runtime.database, athlete.id)
    return Person(athlete, settings, store, is_member=member is not None)


def _has_hidden_entries(store: Store) -> bool:
    """Findings on a plan with holes in it would be wrong, and those on the whole plan would give it away."""
    checkpoint = store.checkpoint()
    since = checkpoint.today - WEEK if checkpoint else EARLIEST
    return any(event.is_hidden for event in store.pulled.events(Days(since, LATEST)))


def _athlete_of(profile: Profile, settings: Settings, member: Member | None) -> Athlete:
    chosen = settings.athlete
    return Athlete(
        id=profile.id,
        is_coached=member is not None and not member.share_plan,
        gets_cards=member is None or member.share_plan or member.cards,
        means=Means(can_reply=profile.id != NO_ACCOUNT, has_commands=member is None),
        zone=_zone(chosen.timezone or profile.timezone),
        units=chosen.units or profile.units,
        first_weekday=WEEK_STARTS.index(chosen.week_start),
        level=chosen.level,
        run_sports=chosen.run_sports,
        stubs_are_runs=chosen.stubs_are_runs,
        health_notes=settings.health_notes,
        plan_by=chosen.plan_by,
        blocked=chosen.blocked_days | as_blocked(profile.availability),
        threshold_m_s=profile.threshold_m_s,
        heart_zones=profile.heart_zones,
    )


def _zone(name: str | None) -> ZoneInfo:
    try:
        return ZoneInfo(name or "")
    except (KeyError, ValueError, OSError):
        # A guess would put "today" on the wrong date for part of every day.
        raise InputError(
            f"The {NAME} profile names no time zone that is known here. "
            "Set athlete.timezone (STRIDEWATCH_ATHLETE__TIMEZONE) to a name such as Europe/Lisbon."
        ) from None
