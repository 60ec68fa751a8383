"""The settings of one member of a squad."""

from typing import Annotated

from pydantic import ValidationError

from stridewatch.domain.errors import InputError
from stridewatch.domain.squad.member import Member
from stridewatch.domain.training.athlete import HealthNotes
from stridewatch.worker.config.mistakes import explained
from stridewatch.worker.config.settings import (
    AthleteSettings,
    FilesSettings,
    IntervalsSettings,
    Section,
    Settings,
    StravaSettings,
)
from stridewatch.worker.config.values import IN_ANY_SPELLING

MEMBERS_SETTINGS = frozenset({*AthleteSettings.model_fields, "health_notes"})


class _Personal(Section):
    write_notes: bool
    health_notes: Annotated[HealthNotes, IN_ANY_SPELLING]
    intervals: IntervalsSettings
    athlete: AthleteSettings


def member_settings(install: Settings, member: Member) -> Settings:
    """A member shares the install's addresses, and nothing that is personal to its owner."""
    key = member.api_key or install.intervals.api_key
    if not (key or member.access_token):
        raise InputError(f"{member.id} is read with your personal API key, and none is set. Run `stridewatch init`.")
    credential = {"access_token": member.access_token} if member.access_token else {"api_key": key}
    values = {
        "write_notes": member.write_notes,
        "health_notes": member.settings.get("health_notes", HealthNotes.ADVICE),
        "intervals": {**credential, "athlete_id": member.id, "base_url": install.intervals.base_url},
        "athlete": {name: value for name, value in member.settings.items() if name != "health_notes"},
    }
    try:
        personal = _Personal.model_validate(values)
    except ValidationError as error:
        raise explained(error) from None
    return install.model_copy(update={**dict(personal), "strava": StravaSettings(), "files": FilesSettings()})
