"""One athlete's data at both providers, as rows in their shapes, and what the athlete can do to it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from itertools import count
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

Row = dict[str, Any]

_EVENT_DEFAULTS: Row = {
    **dict.fromkeys(("type", "description", "distance", "moving_time", "icu_training_load", "workout_doc")),
    **dict.fromkeys(("external_id", "color", "tags", "oauth_client_id")),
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
    strava_activities: list[Row] = field(default_factory=list)
    wellness: list[Row] = field(default_factory=list)
    events: dict[int, Row] = field(default_factory=dict)
    coaches: list[str] = field(default_factory=list)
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
        """The events that carry stridewatch's mark."""
        return [event for event in self.events.values() if (event["external_id"] or "").startswith("stridewatch:")]

    def upload(self, start: datetime, km: float, minutes: float | None = None, **fields: Any) -> Row:
        """An activity at Intervals.icu. `start` is on the athlete's wall clock."""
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

    def upload_to_strava(self, start: datetime, km: float, minutes: float | None = None, **fields: Any) -> Row:
        row = {
            "id": 9_000_000_000 + next(self._numbers),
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
            "id": str(strava_id or 9_000_000_000 + next(self._numbers)),
            "icu_athlete_id": self.id,
            "start_date_local": start.isoformat(timespec="seconds"),
            "source": "STRAVA",
            "_note": "STRAVA activities are not available via the API",
        }
        self.activities.append(row)
        return row

    def plan(self, day: date, name: str, km: float | None = None, **fields: Any) -> Row:
        workout = {"type": "Run", "distance": km * 1000 if km else 0.0, **fields}
        return self.mark(workout.pop("category", "WORKOUT"), day, name=name, **workout)

    def mark(self, category: str, day: date, last_day: date | None = None, **fields: Any) -> Row:
        end = f"{(last_day or day) + timedelta(days=1)}T00:00:00"
        dates = {"start_date_local": f"{day}T00:00:00", "end_date_local": end}
        return self.add_event({"category": category, "name": category.title(), **dates, **fields})

    def add_event(self, fields: Row) -> Row:
        number = next(self._numbers)
        end = f"{date.fromisoformat(fields['start_date_local'][:10]) + timedelta(days=1)}T00:00:00"
        made = {"id": number, "uid": str(UUID(int=number)), "athlete_id": self.id}
        self.events[number] = {**_EVENT_DEFAULTS, "end_date_local": end, **fields, **made}
        return self.events[number]

    def _figures(self, start: datetime, km: float, minutes: float | None) -> Row:
        seconds = round(60 * (minutes or 5.5 * km))
        return {
            "start_date": f"{start.replace(tzinfo=ZoneInfo(self.timezone)).astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}",
            "type": "Run",
            "name": "Run",
            "distance": round(km * 1000, 1),
            "moving_time": seconds,
            "elapsed_time": seconds,
            "total_elevation_gain": round(6 * km),
        }
