"""Reads a FIT file as one recording for each session in it."""

import io
import warnings
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

import fitdecode

from stridewatch.domain.errors import InputError
from stridewatch.domain.training.recording import FIT, Recording

LARGEST_UTC_OFFSET = timedelta(hours=14)  # no time zone is farther from UTC

_Message = dict[str, Any]

_SPORTS = {
    "cycling": "Ride",
    "swimming": "Swim",
    "walking": "Walk",
    "hiking": "Hike",
    "generic": "Workout",
}
_RUNS = {"trail": "TrailRun", "virtual_activity": "VirtualRun"}


def read_fit(content: bytes, zone: ZoneInfo) -> list[Recording]:
    messages = _messages(content)
    sessions = [
        session
        for session in messages["session"]
        if isinstance(session.get("start_time"), datetime) and session.get("sport") != "transition"
    ]
    if not sessions:
        raise InputError("It is a FIT file without an activity.")
    file_id = messages["file_id"][0] if messages["file_id"] else {}
    maker = str(file_id.get("manufacturer") or "")
    offset = _utc_offset(messages["activity"])
    recordings = []
    for session in sessions:
        start_at = session["start_time"]
        start_local = start_at.astimezone(zone) if offset is None else start_at + offset
        recordings.append(_recording(session, start_local.replace(tzinfo=None), maker))
    return recordings


def _messages(content: bytes) -> dict[str, list[_Message]]:
    found: dict[str, list[_Message]] = {"session": [], "activity": [], "file_id": []}
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            fitdecode.FitReader(io.BytesIO(content), check_crc=fitdecode.CrcCheck.RAISE) as reader,
        ):
            for frame in reader:
                if isinstance(frame, fitdecode.FitDataMessage) and frame.name in found:
                    found[frame.name].append({field.name: field.value for field in frame.fields})
    except Exception:  # a damaged file can fail anywhere in the decoder
        raise InputError("It is a damaged FIT file. Export it again.") from None
    return found


def _utc_offset(activities: Sequence[_Message]) -> timedelta | None:
    """The watch notes its own offset from UTC, which is right on a trip too."""
    for activity in activities:
        local = activity.get("local_timestamp")
        utc = activity.get("timestamp")
        if isinstance(local, datetime) and isinstance(utc, datetime):
            offset = local - utc
            return offset if abs(offset) <= LARGEST_UTC_OFFSET else None
    return None


def _recording(session: _Message, start_local: datetime, maker: str) -> Recording:
    sport = _sport(session)
    start_at = session["start_time"]
    elapsed_s = _figure(session, "total_elapsed_time")
    return Recording(
        provider=FIT,
        id=f"{start_at:%Y%m%d%H%M%S}-{sport}-{elapsed_s or 0:.0f}",
        start_local=start_local,
        start_at=start_at,
        sport=sport,
        distance_m=_figure(session, "total_distance") or None,
        moving_s=_figure(session, "total_timer_time") or elapsed_s,
        elapsed_s=elapsed_s,
        climb_m=_figure(session, "total_ascent"),
        origin=maker,
    )


def _sport(session: _Message) -> str:
    sport = str(session.get("sport") or "generic")
    if sport == "running":
        return _RUNS.get(str(session.get("sub_sport")), "Run")
    return _SPORTS.get(sport, sport.title().replace("_", ""))


def _figure(session: _Message, name: str) -> float | None:
    value = session.get(name)
    return value if isinstance(value, int | float) else None
