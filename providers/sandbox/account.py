"""An account holds one athlete's data at both providers, as rows in their shapes. Its methods act as the athlete."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from itertools import count
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

Row = dict[str, Any]

PACE_MIN_PER_KM = 5.5  # of an upload that gives no time
CLIMB_M_PER_KM = 6
STRAVA_IDS_FROM = 9_000_000_000

_EVENT_DEFAULTS: Row = {
    "type": None,
    "description": None,
    "distance": None,
    "moving_time": None,
    "icu_training_load": None,
    "workout_doc": None,
    "external_id": None,
    "color": None,
    "tags": None,
    "oauth_client_id": None,
    "calendar_id": 1,
    "hide_from_athlete": False,
    "training_availability": "NORMAL",
}


@dataclass(eq=False)
class Account:
    id: str
    timezone: str
    imperial: bool = False
    on_strava: bool = False
    activities: list[Row] = field(default_factory=list)
    laps: dict[str, list[Row]] = field(default_factory=dict)  # by the activity's id
    strava_activities: list[Row] = field(default_factory=list)
    wellness: list[Row] = field(default_factory=list)
    events: dict[int, Row] = field(default_factory=dict)
    availability: list[Row] = field(default_factory=list)  # by weekday
    coaches: list[str] = field(default_factory=list)
    follows: list[str] = field(default_factory=list)
    token_swaps: int = 0
    revoked: bool = False
    _numbers: Iterator[int] = field(default_factory=lambda: count(1001))

    @property
    def api_key(self) -> str:
        return f"sample-key-{self.id}"

    @property
    def strava_id(self) -> int:
        return int(self.id[1:])

    @property
    def first_token(self) -> str:
        return f"sample-refresh-{self.id}-0"

    @property
    def notes(self) -> list[Row]:
        """These are the events that carry stridewatch's mark."""
        return [event for event in self.events.values() if (event["external_id"] or "").startswith("stridewatch:")]

    def upload(self, start: datetime, km: float, minutes: float | None = None, **fields: Any) -> Row:
        """Adds an activity at Intervals.icu. `start` is on the athlete's wall clock."""
        figures = self._figures(start, km, minutes)
        row = {
            "id": f"i{next(self._numbers)}",
            "start_date_local": start.isoformat(timespec="seconds"),
            **figures,
            "source": "UPLOAD",
            "icu_training_load": round(figures["moving_time"] / 60),
            **fields,
        }
        self.activities.append(row)
        return row

    def upload_laps(self, start: datetime, laps: Sequence[tuple[float, float, float | None]], **fields: Any) -> Row:
        """Adds an activity from the km, the pace in s/km and the heart rate of each of its laps."""
        rows: list[Row] = [
            {"distance": 1000 * km, "moving_time": round(km * pace), "average_heartrate": pulse, "type": "WORK"}
            for km, pace, pulse in laps
        ]
        time_s = sum(row["moving_time"] for row in rows)
        beats = sum(row["moving_time"] * (row["average_heartrate"] or 0) for row in rows)
        analysed = {"average_heartrate": round(beats / time_s) or None, "analyzed": f"{start:%Y-%m-%dT%H:%M:%SZ}"}
        row = self.upload(start, sum(km for km, _, _ in laps), time_s / 60, **(analysed | fields))
        self.laps[row["id"]] = rows
        return row

    def upload_to_strava(self, start: datetime, km: float, minutes: float | None = None, **fields: Any) -> Row:
        row = {
            "id": STRAVA_IDS_FROM + next(self._numbers),
            "start_date_local": f"{start.isoformat(timespec='seconds')}Z",
            **self._figures(start, km, minutes),
            "sport_type": fields.get("type", "Run"),
            "manual": False,
            "athlete": {"id": self.strava_id},
            **fields,
        }
        self.strava_activities.append(row)
        return row

    def add_stub(self, start: datetime, strava_id: int | None = None) -> Row:
        row = {
            "id": str(strava_id or STRAVA_IDS_FROM + next(self._numbers)),
            "icu_athlete_id": self.id,
            "start_date_local": start.isoformat(timespec="seconds"),
            "source": "STRAVA",
            "_note": "STRAVA activities are not available via the API",
        }
        self.activities.append(row)
        return row

    def plan(self, day: date, name: str, km: float | None = None, **fields: Any) -> Row:
        workout = {"type": "Run", "distance": km * 1000 if km else 0.0, **fields}
        category = workout.pop("category", "WORKOUT")
        return self.mark(category, day, name=name, **workout)

    def mark(self, category: str, day: date, last_day: date | None = None, **fields: Any) -> Row:
        dates = {"start_date_local": f"{day}T00:00:00", "end_date_local": _midnight_after(last_day or day)}
        return self.add_event({"category": category, "name": category.title(), **dates, **fields})

    def add_event(self, fields: Row) -> Row:
        number = next(self._numbers)
        end = _midnight_after(date.fromisoformat(fields["start_date_local"][:10]))
        made = {"id": number, "uid": str(UUID(int=number)), "athlete_id": self.id}
        self.events[number] = {**_EVENT_DEFAULTS, "end_date_local": end, **fields, **made}
        return self.events[number]

    def _figures(self, start: datetime, km: float, minutes: float | None) -> Row:
        seconds = round(60 * (minutes or PACE_MIN_PER_KM * km))
        start_at = start.replace(tzinfo=ZoneInfo(self.timezone)).astimezone(UTC)
        return {
            "start_date": f"{start_at:%Y-%m-%dT%H:%M:%SZ}",
            "type": "Run",
            "name": "Run",
            "distance": round(km * 1000, 1),
            "moving_time": seconds,
            "elapsed_time": seconds,
            "total_elevation_gain": round(CLIMB_M_PER_KM * km),
        }


def _midnight_after(day: date) -> str:
    return f"{day + timedelta(days=1)}T00:00:00"
