"""Reads a FIT file as one recording for each session in it. A file without one is summed up from what it has."""

import io
import warnings
from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import UTC, datetime, timedelta
from statistics import mean
from typing import Any
from zoneinfo import ZoneInfo

import fitdecode

from stridewatch.domain.errors import InputError
from stridewatch.domain.training.recording import FIT, Lap, Recording, mean_heart_rate, plausible_heart_rate
from stridewatch.domain.training.signals import Signals, steps_a_minute
from stridewatch.providers.files.imports.fit_thinning import DAMAGED, thinned
from stridewatch.providers.files.imports.imported import NoActivity
from stridewatch.providers.files.imports.labels import sport_by_speed

LARGEST_UTC_OFFSET = timedelta(hours=14)  # no time zone is farther from UTC
# A watch that has not found the time counts from its format's first day, at the end of 1989.
CLOCK_IS_SET_FROM = datetime(2000, 1, 1, tzinfo=UTC)
FORMATS_FIRST_DAY = datetime(1989, 12, 31, tzinfo=UTC)

_Message = dict[str, Any]
_Messages = defaultdict[str, list[_Message]]

# These are the numbers of file_id, sport, session, lap and activity, and of the two that describe developers' fields.
_SUMMARIES = (0, 12, 18, 19, 34, 206, 207)
_SAMPLE = 20
_SPORTS = {
    "cycling": "Ride",
    "swimming": "Swim",
    "walking": "Walk",
    "hiking": "Hike",
    "generic": "Workout",
}
_INDOORS = ("treadmill", "indoor_running")
_RUNS = {"trail": "TrailRun", "virtual_activity": "VirtualRun"}


def read_fit(content: bytes, zone: ZoneInfo) -> list[Recording]:
    messages = _messages(content, _SUMMARIES)
    file_id = messages["file_id"][0] if messages["file_id"] else {}
    if file_id.get("type") not in (None, "activity"):
        raise NoActivity("It is a FIT file without an activity.")
    sessions = [session for session in messages["session"] if session.get("sport") != "transition"]
    if not (sessions and all(_start_of(session) and _time_s(session) for session in sessions)):
        messages = _messages(content, (*_SUMMARIES, _SAMPLE))
        sessions = sessions if len(sessions) > 1 else [_summed_up(messages)]
    offset = _utc_offset(messages["activity"])
    recordings = []
    for session in sessions:
        start_at = _start_of(session) or _start_by_another_clock(session, messages, zone)
        start_local = start_at.astimezone(zone) if offset is None else start_at + offset
        laps = messages["lap"] if len(sessions) == 1 else _laps_during(start_at, session, messages["lap"])
        maker = str(file_id.get("manufacturer") or "")
        recordings.append(_recording(session, start_at, start_local.replace(tzinfo=None), laps, maker))
    return recordings


def _messages(content: bytes, numbers: Collection[int]) -> _Messages:
    found: _Messages = defaultdict(list)
    stream = io.BytesIO(thinned(content, numbers))
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            fitdecode.FitReader(stream, check_crc=fitdecode.CrcCheck.DISABLED) as reader,
        ):
            for frame in reader:
                if isinstance(frame, fitdecode.FitDataMessage):
                    found[frame.name].append({one.name: one.value for one in frame.fields if one.value is not None})
    except Exception:  # a damaged file can fail anywhere in the decoder
        raise InputError(DAMAGED) from None
    return found


def _summed_up(messages: _Messages) -> _Message:
    """Makes a session from the samples and the laps. What a session of the file does state goes first."""
    samples, laps = messages["record"], messages["lap"]
    moments = [moment for sample in samples if (moment := _moment(sample.get("timestamp")))]
    set_moments = [moment for moment in moments if moment >= CLOCK_IS_SET_FROM] or moments
    sampled_s = (set_moments[-1] - set_moments[0]).total_seconds() if set_moments else 0
    lapped_m = sum(_figure(lap, "total_distance") or 0 for lap in laps)
    lapped_s = sum(_figure(lap, "total_timer_time") or 0 for lap in laps)
    sampled_m = max((_figure(sample, "distance") or 0 for sample in samples), default=0)
    pulses = [pulse for sample in samples if (pulse := _figure(sample, "heart_rate"))]
    named = next((one for one in (*messages["sport"], *laps) if "sport" in one), {})
    session = {
        "start_time": next(filter(None, [*map(_start_of, laps[:1]), *set_moments[:1]]), None),
        "total_distance": max(lapped_m, sampled_m),
        # The last lap is missing where the watch died, and then the samples reach further.
        "total_timer_time": lapped_s if lapped_m >= 0.99 * sampled_m and lapped_s else sampled_s,
        "total_elapsed_time": max(sampled_s, lapped_s),
        "avg_heart_rate": mean(pulses) if pulses else None,
        "sport": named.get("sport"),
        "sub_sport": named.get("sub_sport"),
    }
    for stated in messages["session"][:1]:
        session |= {
            name: value for name, value in stated.items() if value and (name != "start_time" or _start_of(stated))
        }
    if not _time_s(session):
        raise NoActivity("It is a FIT file without an activity.")
    return session


def _moment(value: object) -> datetime | None:
    """The decoder leaves a time as a number where it counts from when the watch was switched on."""
    if isinstance(value, int):
        return FORMATS_FIRST_DAY + timedelta(seconds=value)
    return value if isinstance(value, datetime) else None


def _true_time(value: object) -> datetime | None:
    moment = _moment(value)
    return moment if moment and moment >= CLOCK_IS_SET_FROM else None


def _start_of(message: _Message) -> datetime | None:
    return _true_time(message.get("start_time"))


def _time_s(session: _Message) -> float:
    return _figure(session, "total_elapsed_time") or _figure(session, "total_timer_time") or 0


def _start_by_another_clock(session: _Message, messages: _Messages, zone: ZoneInfo) -> datetime:
    length = timedelta(seconds=_time_s(session))
    for message in (session, *messages["activity"]):
        if end := _true_time(message.get("timestamp")):
            return end - length
        if end := _true_time(message.get("local_timestamp")):
            return end.replace(tzinfo=zone).astimezone(UTC) - length
    for file_id in messages["file_id"]:
        if created := _true_time(file_id.get("time_created")):
            return created
    raise InputError("Its watch did not know the date. Add the activity by hand where you keep your training.")


def _utc_offset(activities: Sequence[_Message]) -> timedelta | None:
    """The watch notes its own offset from UTC, which is right on a trip too."""
    for activity in activities:
        local, utc = _true_time(activity.get("local_timestamp")), _true_time(activity.get("timestamp"))
        if local and utc:
            return local - utc if abs(local - utc) <= LARGEST_UTC_OFFSET else None
    return None


def _laps_during(start_at: datetime, session: _Message, laps: Sequence[_Message]) -> list[_Message]:
    end_at = start_at + timedelta(seconds=int(_time_s(session)))
    return [lap for lap in laps if (start := _start_of(lap)) and start_at <= start < end_at]


def _recording(
    session: _Message, start_at: datetime, start_local: datetime, lap_messages: Sequence[_Message], maker: str
) -> Recording:
    sport = _sport(session)
    elapsed_s = _figure(session, "total_elapsed_time")
    laps = tuple(
        Lap(_figure(lap, "total_distance") or None, time_s, plausible_heart_rate(_figure(lap, "avg_heart_rate")))
        for lap in lap_messages
        if (time_s := _figure(lap, "total_timer_time") or _time_s(lap))
    )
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
        heart_rate=plausible_heart_rate(_figure(session, "avg_heart_rate")) or mean_heart_rate(laps),
        laps=laps,
        signals=_signals(session),
    )


def _signals(session: _Message) -> Signals:
    rpe_in_tenths = _figure(session, "workout_rpe")
    return Signals(
        peak_heart_rate=plausible_heart_rate(_figure(session, "max_heart_rate")),
        steps_a_minute=steps_a_minute(_figure(session, "avg_running_cadence") or _figure(session, "avg_cadence")),
        rpe=rpe_in_tenths / 10 if rpe_in_tenths else None,
        is_indoors=session.get("sub_sport") in _INDOORS,
    )


def _sport(session: _Message) -> str:
    if "sport" in session and session["sport"] is None:
        return sport_by_speed(_figure(session, "total_distance") or 0, _time_s(session))
    sport = str(session.get("sport") or "generic")
    if sport == "running":
        return _RUNS.get(str(session.get("sub_sport")), "Run")
    return _SPORTS.get(sport, sport.title().replace("_", ""))


def _figure(message: _Message, name: str) -> float | None:
    value = message.get(name)
    return value if isinstance(value, int | float) and 0 <= value < 1e9 else None
