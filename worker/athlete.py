"""The athlete, from the provider's profile and the settings."""

from zoneinfo import ZoneInfo

from stridewatch.domain.errors import InputError
from stridewatch.domain.squad.member import Member
from stridewatch.domain.training.athlete import Athlete, Profile
from stridewatch.providers.intervals.client import NAME
from stridewatch.worker.settings import WEEK_STARTS, Settings


def _zone(name: str | None) -> ZoneInfo:
    try:
        return ZoneInfo(name or "")
    except (KeyError, ValueError, OSError):
        # A guess would put "today" on the wrong date for part of every day.
        raise InputError(
            f"The {NAME} profile names no time zone that is known here. "
            "Set athlete.timezone (STRIDEWATCH_ATHLETE__TIMEZONE) to a name such as Europe/Lisbon."
        ) from None


def athlete_of(profile: Profile, settings: Settings, member: Member | None) -> Athlete:
    chosen = settings.athlete
    return Athlete(
        id=profile.id,
        is_coached=member is not None and not member.share_plan,
        gets_cards=member is None or member.share_plan or member.cards,
        zone=_zone(chosen.timezone or profile.timezone),
        units=chosen.units or profile.units,
        first_weekday=WEEK_STARTS.index(chosen.week_start),
        level=chosen.level,
        run_sports=chosen.run_sports,
        stubs_are_runs=chosen.stubs_are_runs,
        health_notes=settings.health_notes,
        plan_by=chosen.plan_by,
        blocked=chosen.blocked_days,
        threshold_m_s=profile.threshold_m_s,
        heart_zones=profile.heart_zones,
    )
