"""Turns Strava's activity summaries into recordings."""

from datetime import time
from typing import Any

from stridewatch.domain.training.recording import STRAVA, Recording, Unread, plausible_heart_rate
from stridewatch.domain.training.signals import Signals, steps_a_minute
from stridewatch.providers.rows import Detail, Figure, Id, Instant, Row, Text, WallClock

HIDDEN_START = time(0, 0, 1)  # what Strava gives where the athlete hides the start time
RACE_TYPES = (1, 11)  # a run's and a ride's


class ActivityRow(Row):
    id: Id
    start_date_local: WallClock
    start_date: Instant | None = None
    sport_type: Text | None = None
    type: Text | None = None  # deprecated and coarser
    name: Text | None = None
    distance: Figure | None = None
    moving_time: Figure | None = None
    elapsed_time: Figure | None = None
    total_elevation_gain: Figure | None = None
    workout_type: int | None = None
    manual: bool | None = None
    device_name: Text | None = None
    external_id: Text | None = None
    average_heartrate: Detail[Figure] = None
    max_heartrate: Detail[Figure] = None
    average_cadence: Detail[Figure] = None
    trainer: Detail[bool] = None


def recording(data: Any) -> Recording:
    """Relative Effort is not read: it is on another scale than training load, and the two must never mix."""
    row = ActivityRow.model_validate(data)
    hidden = row.start_date_local.time() == HIDDEN_START
    sport = row.sport_type or row.type
    return Recording(
        provider=STRAVA,
        id=row.id,
        start_local=row.start_date_local,
        start_at=None if hidden else row.start_date,
        sport=sport,
        name=row.name or "",
        distance_m=row.distance or None,
        moving_s=row.elapsed_time if row.moving_time is None else row.moving_time,
        elapsed_s=row.elapsed_time,
        climb_m=row.total_elevation_gain,
        origin=_origin(row),
        is_race=row.workout_type in RACE_TYPES,
        typed_in=bool(row.manual),
        time_hidden=hidden,
        heart_rate=plausible_heart_rate(row.average_heartrate),
        signals=Signals(
            peak_heart_rate=plausible_heart_rate(row.max_heartrate),
            steps_a_minute=steps_a_minute(row.average_cadence),
            is_indoors=bool(row.trainer),
        ),
        unread=None if sport else Unread.BAD_ROW,
    )


def _origin(row: ActivityRow) -> str:
    if row.device_name:
        return row.device_name
    if row.external_id and row.external_id.startswith("garmin_"):
        return "Garmin"
    return ""
