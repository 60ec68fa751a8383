"""FIT files: one recording for each session in them."""

import io
import warnings
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

import fitdecode

from stridewatch.domain.errors import InputError
from stridewatch.domain.training.recording import FIT, Recording

_SPORTS = {
    "running": "Run",
    "cycling": "Ride",
    "swimming": "Swim",
    "walking": "Walk",
    "hiking": "Hike",
    "generic": "Workout",
}
_RUNS = {"trail": "TrailRun", "virtual_activity": "VirtualRun"}


def read_fit(content: bytes, zone: ZoneInfo) -> list[Recording]:
    found: dict[str, list[dict[str, Any]]] = {"session": [], "activity": [], "file_id": []}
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
    sessions = [
        one
        for one in found["session"]
        if isinstance(one.get("start_time"), datetime) and one.get("sport") != "transition"
    ]
    if not sessions:
        raise InputError("It is a FIT file without an activity.")
    maker = str(next((one.get("manufacturer") or "" for one in found["file_id"]), ""))
    # The watch notes its own offset from UTC, which is right on a trip too.
    clocks = ((one.get("local_timestamp"), one.get("timestamp")) for one in found["activity"])
    offset = next(
        (local - utc for local, utc in clocks if isinstance(local, datetime) and isinstance(utc, datetime)), None
    )
    is_known = offset is not None and abs(offset.total_seconds()) <= 14 * 3600
    starts = [one["start_time"] + offset if is_known else one["start_time"].astimezone(zone) for one in sessions]
    return [_recording(one, start.replace(tzinfo=None), maker) for one, start in zip(sessions, starts, strict=True)]


def _recording(session: dict[str, Any], start_local: datetime, maker: str) -> Recording:
    kind = str(session.get("sport") or "generic")
    sport = (
        _RUNS.get(str(session.get("sub_sport")), "Run")
        if kind == "running"
        else _SPORTS.get(kind, kind.title().replace("_", ""))
    )
    distance_m, moving_s, elapsed_s, climb_m = (
        value if isinstance(value := session.get(f"total_{name}"), int | float) else None
        for name in ("distance", "timer_time", "elapsed_time", "ascent")
    )
    start = session["start_time"]
    figures = (distance_m or None, moving_s or elapsed_s, elapsed_s, climb_m)
    return Recording(
        FIT, f"{start:%Y%m%d%H%M%S}-{sport}-{elapsed_s or 0:.0f}", start_local, start, sport, "", *figures, origin=maker
    )
