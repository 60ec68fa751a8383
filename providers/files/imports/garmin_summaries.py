"""Reads the list of activities in Garmin's account export. It has what no FIT file has: names, races and typed-in runs."""

import json
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import Field, ValidationError

from stridewatch.domain.errors import InputError
from stridewatch.domain.training.recording import GARMIN, Recording, plausible_heart_rate
from stridewatch.domain.training.signals import Signals, steps_a_minute
from stridewatch.providers.files.imports.imported import Imported
from stridewatch.providers.files.imports.labels import names_a_treadmill, sport_named
from stridewatch.providers.rows import Detail, Figure, Id, Row, Text

RACE = 1  # among the types of event

_Milliseconds = Annotated[float, Field(ge=0, lt=1e13)]
_Centimetres = Annotated[float, Field(ge=0, lt=1e10)]


class _Summary(Row):
    activityId: Id
    name: Text | None = None
    activityType: Text
    startTimeGmt: _Milliseconds
    startTimeLocal: _Milliseconds  # the wall clock, counted as if it were UTC
    duration: _Milliseconds | None = None
    elapsedDuration: _Milliseconds | None = None
    distance: _Centimetres | None = None
    elevationGain: _Centimetres | None = None
    avgHr: float | None = None
    maxHr: Detail[Figure] = None
    avgRunCadence: Detail[Figure] = None
    eventTypeId: int | None = None
    manualActivity: bool | None = None
    parent: bool | None = None  # of a triathlon, whose legs are listed too


def read_summaries(text: str) -> Imported:
    try:
        document = json.loads(text)
        listed = [row for part in document for row in part["summarizedActivitiesExport"]]
    except (ValueError, TypeError, KeyError, RecursionError):
        raise InputError("It is not the summarizedActivities.json of a Garmin export.") from None
    found = Imported()
    for number, data in enumerate(listed, 1):
        try:
            found.recordings += _recordings(data)
        except ValidationError as error:
            found.skipped.append(
                f"activity {number}: Its {'.'.join(map(str, error.errors()[0]['loc']))} is unreadable."
            )
    return found


def _recordings(data: Any) -> list[Recording]:
    row = _Summary.model_validate(data)
    recording = Recording(
        provider=GARMIN,
        id=row.activityId,
        start_local=datetime.fromtimestamp(row.startTimeLocal / 1000, UTC).replace(tzinfo=None),
        start_at=datetime.fromtimestamp(row.startTimeGmt / 1000, UTC),
        sport=sport_named(row.activityType),
        name=row.name or "",
        distance_m=_divided(row.distance, 100) or None,
        moving_s=_divided(row.duration, 1000),
        elapsed_s=_divided(row.elapsedDuration or row.duration, 1000),
        climb_m=_divided(row.elevationGain, 100),
        origin="garmin",
        is_race=row.eventTypeId == RACE,
        typed_in=bool(row.manualActivity),
        heart_rate=plausible_heart_rate(row.avgHr),
        signals=Signals(
            peak_heart_rate=plausible_heart_rate(row.maxHr),
            steps_a_minute=steps_a_minute(row.avgRunCadence),
            is_indoors=names_a_treadmill(row.activityType),
        ),
    )
    return [] if row.parent else [recording]


def _divided(figure: float | None, by: int) -> float | None:
    return None if figure is None else round(figure / by, 1)
