"""Reads TCX activities and GPX tracks. A TCX has its own figures, whereas those of a GPX come from its points."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from math import isfinite
from typing import IO
from zoneinfo import ZoneInfo

from stridewatch.domain.errors import InputError
from stridewatch.domain.outdoors.course import course_from
from stridewatch.domain.outdoors.place import Place, distance_m
from stridewatch.domain.training.recording import GPX, TCX, Lap, Recording, mean_heart_rate, plausible_heart_rate
from stridewatch.providers.files.imports.imported import Imported, NoActivity
from stridewatch.providers.files.imports.labels import sport_by_speed, sport_named
from stridewatch.providers.files.imports.xml_records import Record, records_in

# All of these are conventions.
SLOWEST_MOVING_M_S = 0.5
HEIGHT_EVERY_M = 20
LONGEST_M = 2_000_000
MOST_ACTIVITIES = 5000
YEARS = range(1990, 2200)

_STRAVAS_NUMBERS = {"1": "Ride", "4": "Hike", "9": "Run", "10": "Walk"}  # in its older files
_KNOWN_BY_NAME = ("Run", "TrailRun", "Ride", "Walk", "Hike", "Swim")


def read_tracks(text: IO[str], zone: ZoneInfo) -> Imported:
    found = Imported()
    track = _Track()
    for name, record in records_in(text, ("trkpt", "trkseg", "trk", "Trackpoint", "Lap", "Activity")):
        if name in ("trkpt", "Trackpoint"):
            track.add_point(record)
        elif name == "trkseg":
            track.previous = None  # the way between two segments was not recorded
        elif name == "Lap":
            track.add_lap(record)
        else:
            if track.start:
                found.recordings.append(_recording(name, record, track, zone, found))
            track = _Track()
        if len(found.recordings) > MOST_ACTIVITIES:
            raise InputError(f"It holds over {MOST_ACTIVITIES:,} activities, which is the limit.")
    if not found.recordings:
        raise NoActivity("It has no activity with times, so it may be a route. Export the activity itself.")
    return found


@dataclass(slots=True)
class _Track:
    start: datetime | None = None
    end: datetime | None = None
    previous: tuple[datetime, Place | None] | None = None
    distance_m: float = 0
    moving_s: float = 0
    beats: float = 0
    with_a_pulse_s: float = 0
    heights: dict[float, float] = field(default_factory=dict)  # by distance
    laps: list[Lap] = field(default_factory=list)

    def add_point(self, point: Record) -> None:
        at = _instant(point.get("time") or point.get("Time"))
        if at is None:
            return
        place = _place(point)
        self.start, self.end = min(self.start or at, at), max(self.end or at, at)
        if self.previous and at >= self.previous[0]:
            before, there = self.previous
            self._move((at - before).total_seconds(), distance_m(there, place) if there and place else 0, point)
        self.previous = at, place or (self.previous[1] if self.previous else None)
        height_m = _figure(point.get("ele") or point.get("AltitudeMeters"))
        if height_m is not None and self.distance_m - next(reversed(self.heights), -HEIGHT_EVERY_M) >= HEIGHT_EVERY_M:
            self.heights[self.distance_m] = height_m

    def _move(self, time_s: float, way_m: float, point: Record) -> None:
        if way_m >= SLOWEST_MOVING_M_S * time_s:
            self.distance_m += way_m
            self.moving_s += time_s
        if pulse := plausible_heart_rate(_figure(point.get("hr") or point.get("HeartRateBpm"))):
            self.beats += pulse * time_s
            self.with_a_pulse_s += time_s

    def add_lap(self, lap: Record) -> None:
        if at := _instant(lap.get("StartTime")):
            self.start = min(self.start or at, at)
        time_s, way_m = (max(0, _figure(lap.get(name)) or 0) for name in ("TotalTimeSeconds", "DistanceMeters"))
        if time_s:
            self.laps.append(Lap(way_m or None, time_s, plausible_heart_rate(_figure(lap.get("AverageHeartRateBpm")))))

    @property
    def climb_m(self) -> float | None:
        along_m = list(self.heights)
        if len(along_m) < 2 or along_m[-1] > LONGEST_M:
            return None
        return round(course_from([at_m - along_m[0] for at_m in along_m], list(self.heights.values())).climb_m)


def _recording(element: str, record: Record, track: _Track, zone: ZoneInfo, found: Imported) -> Recording:
    assert track.start
    start = track.start
    way_m = sum(lap.distance_m or 0 for lap in track.laps) or track.distance_m
    elapsed_s = ((track.end or start) - start).total_seconds()
    moving_s = sum(lap.moving_s for lap in track.laps) or track.moving_s or elapsed_s
    sport = _named_sport(record)
    if sport is None:
        sport = sport_by_speed(way_m, moving_s)
        found.remarks.append("Where a track names no sport, its speed has decided between a walk, a run and a ride.")
    by_points = track.beats / track.with_a_pulse_s if track.with_a_pulse_s else None
    return Recording(
        provider=TCX if element == "Activity" else GPX,
        id=f"{start.astimezone(UTC):%Y%m%d%H%M%S}-{sport}",
        start_local=start.astimezone(zone).replace(tzinfo=None),
        start_at=start,
        sport=sport,
        name=record.get("name", ""),
        distance_m=round(way_m, 1) or None,
        moving_s=round(moving_s),
        elapsed_s=round(max(elapsed_s, moving_s)),
        climb_m=track.climb_m,
        heart_rate=mean_heart_rate(track.laps) or plausible_heart_rate(by_points),
        laps=tuple(track.laps),
    )


def _named_sport(record: Record) -> str | None:
    label = record.get("Sport") or record.get("type", "")
    if label and not label.isdigit():
        return sport_named(label)
    by_name = sport_named(record.get("name", ""))
    return _STRAVAS_NUMBERS.get(label) or (by_name if by_name in _KNOWN_BY_NAME else None)


def _instant(text: str | None) -> datetime | None:
    """A time without a zone is UTC, as both formats have it."""
    try:
        at = datetime.fromisoformat(text or "")
    except ValueError:
        return None
    return at.replace(tzinfo=at.tzinfo or UTC) if at.year in YEARS else None


def _place(point: Record) -> Place | None:
    latitude = _figure(point.get("lat") or point.get("LatitudeDegrees"))
    longitude = _figure(point.get("lon") or point.get("LongitudeDegrees"))
    if latitude is None or longitude is None or abs(latitude) > 90 or not (latitude or longitude):
        return None  # a watch without a fix may write zeros
    return Place(latitude, longitude)


def _figure(text: str | None) -> float | None:
    try:
        figure = float(text or "")
    except ValueError:
        return None
    return figure if isfinite(figure) and abs(figure) < 1e9 else None
