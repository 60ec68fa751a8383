"""Turns Intervals.icu's rows into domain values.

Any field but the id and the date may be null or absent.
"""

from collections.abc import Iterator
from datetime import date, time, timedelta
from typing import Annotated, Any

from pydantic import Field, ValidationError

from stridewatch.domain.core.days import DAY
from stridewatch.domain.core.units import MILE_M, Units
from stridewatch.domain.training.athlete import Profile
from stridewatch.domain.training.availability import Availability
from stridewatch.domain.training.event import Event, EventStep
from stridewatch.domain.training.recording import INTERVALS, Lap, Recording, Unread, plausible_heart_rate
from stridewatch.domain.training.signals import Signals, steps_a_minute
from stridewatch.domain.training.sport import RUNS
from stridewatch.domain.training.target import Band, Scale, is_hard
from stridewatch.domain.training.wellness import Wellness
from stridewatch.providers.rows import Detail, Figure, Id, Instant, Row, Temperature, Text, WallClock, parse_rows

LONGEST_REMARK = 2000  # characters
MOST_REPEATS = 1000
MOST_LAPS = 300
S_PER_MILE = "secs/mi"


class SportSettingsRow(Row):
    types: list[str] | None = None
    threshold_pace: Figure | None = None  # a speed in m/s, despite its name
    hr_zones: list[int] | None = None


class AvailabilityRow(Row):
    """No real reply with these fields has been seen, so one that we cannot read never costs its event."""

    training_availability: Any = None
    max_training_time: Any = None
    can_train_sports: Any = None

    @property
    def availability(self) -> Availability | None:
        sports, most_s = self.can_train_sports, self.max_training_time
        allows_running = not (isinstance(sports, list) and sports) or any(str(sport) in RUNS for sport in sports)
        is_a_time = isinstance(most_s, int | float) and 0 < most_s <= DAY.total_seconds()
        return Availability.of(self.training_availability, most_s if is_a_time else None, allows_running)


class WeekdayRow(AvailabilityRow):
    day_of_week: Annotated[int, Field(ge=0, le=7)]  # undocumented; taken as 1 for Monday, and 0 or 7 for Sunday


class ProfileRow(Row):
    """The real reply also holds the API key and an e-mail address, which must go no further."""

    id: Id
    timezone: Text | None = None
    measurement_preference: Text | None = None
    sportSettings: list[Any] | None = None
    training_availability: Any = None


def profile(data: Any) -> Profile:
    row = ProfileRow.model_validate(data)
    imperial = (row.measurement_preference or "").lower() in ("feet", "miles", "imperial")
    sports = parse_rows(row.sportSettings or [], SportSettingsRow.model_validate).items
    run = next((sport for sport in sports if "Run" in (sport.types or [])), SportSettingsRow())
    listed = row.training_availability if isinstance(row.training_availability, list) else []
    weekdays = parse_rows(listed, WeekdayRow.model_validate).items
    return Profile(
        id=row.id,
        timezone=row.timezone,
        units=Units.MI if imperial else Units.KM,
        threshold_m_s=run.threshold_pace or None,
        heart_zones=tuple(run.hr_zones or ()),
        availability=tuple(((day.day_of_week - 1) % 7, day.availability) for day in weekdays if day.availability),
    )


class ActivityRow(Row):
    id: Id
    start_date_local: WallClock
    start_date: Instant | None = None
    type: Text | None = None
    name: Text | None = None
    source: Text | None = None
    device_name: Text | None = None
    distance: Figure | None = None
    icu_distance: Figure | None = None
    moving_time: Figure | None = None
    elapsed_time: Figure | None = None
    total_elevation_gain: Figure | None = None
    icu_training_load: Figure | None = None
    strava_id: Text | None = None
    paired_event_id: Text | None = None
    race: bool | None = None
    sub_type: Text | None = None
    description: Text | None = None
    average_heartrate: Detail[Figure] = None
    max_heartrate: Detail[Figure] = None
    average_cadence: Detail[Figure] = None
    gap: Detail[Figure] = None
    icu_hr_zone_times: Detail[tuple[Figure, ...]] = None
    pace_zone_times: Detail[tuple[Figure, ...]] = None
    icu_ignore_hr: Detail[bool] = None  # the athlete has said that the sensor was wrong
    icu_rpe: Detail[Figure] = None
    feel: Detail[Figure] = None
    average_feels_like: Detail[Temperature] = None
    average_weather_temp: Detail[Temperature] = None
    trainer: Detail[bool] = None
    analyzed: Detail[Text] = None

    @property
    def signals(self) -> Signals:
        return Signals(
            peak_heart_rate=None if self.icu_ignore_hr else plausible_heart_rate(self.max_heartrate),
            steps_a_minute=steps_a_minute(self.average_cadence),
            flat_m_s=self.gap or None,
            heart_zones_s=self.icu_hr_zone_times or (),
            pace_zones_s=self.pace_zone_times or (),
            rpe=self.icu_rpe or None,
            feel=self.feel or None,
            temp_c=self.average_weather_temp if self.average_feels_like is None else self.average_feels_like,
            is_indoors=bool(self.trainer),
        )


def recording(data: Any) -> Recording:
    row = ActivityRow.model_validate(data)
    distance_m = row.icu_distance or row.distance
    # A stub is known by its shape and not its source, since other brands' data may be withheld too.
    figures = (distance_m, row.moving_time, row.elapsed_time, row.icu_training_load)
    is_stub = all(figure is None for figure in figures)
    return Recording(
        provider=INTERVALS,
        id=row.id,
        start_local=row.start_date_local,
        start_at=row.start_date,
        sport=None if is_stub else row.type,
        name=row.name or "",
        distance_m=distance_m or None,
        moving_s=row.elapsed_time if row.moving_time is None else row.moving_time,
        elapsed_s=row.elapsed_time,
        climb_m=row.total_elevation_gain,
        load=row.icu_training_load,
        origin=" ".join(part for part in (row.source, row.device_name) if part),
        strava_id=_strava_id(row),
        paired_event_id=row.paired_event_id,
        is_race=bool(row.race) or row.sub_type == "RACE",
        typed_in=row.source == "MANUAL",
        description=(row.description or "")[:LONGEST_REMARK],
        heart_rate=None if row.icu_ignore_hr else plausible_heart_rate(row.average_heartrate),
        signals=row.signals,
        analysis=row.analyzed,
        unread=Unread.STUB if is_stub or not row.type else None,
    )


def _strava_id(row: ActivityRow) -> str | None:
    if row.strava_id:
        return row.strava_id
    # Only Strava's rows have Strava's ids. Other sources' digits would be their own.
    if row.id.isdigit() and row.source in ("STRAVA", None):
        return row.id
    return None


class LapRow(Row):
    """Its type, WORK or RECOVERY, is not read: a steady run is one WORK interval too."""

    distance: Detail[Figure] = None
    moving_time: Detail[Figure] = None
    elapsed_time: Detail[Figure] = None
    average_heartrate: Detail[Figure] = None
    gap: Detail[Figure] = None


class LapsRow(Row):
    id: Id
    icu_intervals: list[LapRow] | None = None


def laps(data: Any) -> tuple[str, tuple[Lap, ...]]:
    """Returns the activity's id with its laps."""
    row = LapsRow.model_validate(data)
    found = [
        Lap(lap.distance or None, time_s, plausible_heart_rate(lap.average_heartrate), lap.gap or None)
        for lap in row.icu_intervals or []
        if (time_s := lap.moving_time or lap.elapsed_time)
    ]
    return row.id, tuple(found) if len(found) <= MOST_LAPS else ()


class WellnessRow(Row):
    id: date
    ctl: Figure | None = None
    atl: Figure | None = None
    ctlLoad: Figure | None = None
    atlLoad: Figure | None = None
    restingHR: Figure | None = None
    tempRestingHR: bool | None = None  # true: carried over from an earlier day
    hrv: Figure | None = None
    sleepSecs: Figure | None = None
    soreness: Figure | None = None
    fatigue: Figure | None = None  # as logged; not the load figure
    injury: Figure | None = None
    comments: Text | None = None


def wellness(data: Any) -> Wellness:
    row = WellnessRow.model_validate(data)
    resting_hr = None if row.tempRestingHR else row.restingHR
    return Wellness(
        day=row.id,
        fitness=row.ctl,
        fatigue=row.atl,
        fitness_load=row.ctlLoad,
        fatigue_load=row.atlLoad,
        resting_hr=resting_hr or None,
        rmssd_ms=row.hrv or None,
        sleep_s=row.sleepSecs or None,
        soreness=row.soreness or None,
        tiredness=row.fatigue or None,
        injury=row.injury or None,
        comments=(row.comments or "")[:LONGEST_REMARK],
    )


class TargetRow(Row):
    units: str | None = None
    value: float | None = None
    start: float | None = None
    end: float | None = None

    @property
    def band(self) -> Band | None:
        ends = [figure for figure in (self.value, self.start, self.end) if figure is not None]
        if not ends or self.units is None or self.units not in (*Scale, S_PER_MILE):
            return None
        if self.units == S_PER_MILE:
            return Band(Scale.S_PER_KM, round(1000 * min(ends) / MILE_M, 1), round(1000 * max(ends) / MILE_M, 1))
        return Band(Scale(self.units), min(ends), max(ends))


class StepRow(Row):
    duration: Figure | None = None
    distance: Figure | None = None
    reps: Annotated[int, Field(ge=0, le=MOST_REPEATS)] | None = None
    steps: list["StepRow"] | None = None
    pace: TargetRow | None = None
    hr: TargetRow | None = None
    power: TargetRow | None = None

    def flattened(self, repeats: int = 1, block: int = 0) -> Iterator[EventStep]:
        # A repeat's own totals already include its repetitions, so only the innermost steps are taken.
        if self.steps:
            for number, step in enumerate(self.steps, 1):
                yield from step.flattened(repeats * (self.reps or 1), block or number)
        elif self.duration or self.distance:
            band = next((row.band for row in (self.pace, self.hr, self.power) if row and row.band), None)
            yield EventStep(self.duration or None, self.distance or None, repeats, is_hard(band), band, block)


class EventRow(AvailabilityRow):
    id: Id
    category: Text
    start_date_local: WallClock
    end_date_local: WallClock | None = None
    name: Text | None = None
    description: Text | None = None
    type: Text | None = None
    distance: Figure | None = None
    moving_time: Figure | None = None
    icu_training_load: Figure | None = None
    workout_doc: Any = None
    hide_from_athlete: bool | None = None
    external_id: Text | None = None


def event(data: Any) -> Event:
    row = EventRow.model_validate(data)
    start = row.start_date_local
    # The end is exclusive: a one-day event ends at the next midnight.
    last_day = (row.end_date_local - timedelta(seconds=1)).date() if row.end_date_local else start.date()
    return Event(
        id=row.id,
        category=row.category,
        day=start.date(),
        last_day=max(last_day, start.date()),
        name=row.name or "",
        description=row.description or "",
        sport=row.type,
        distance_m=row.distance or None,  # 0.0 means unknown
        moving_s=row.moving_time or None,
        steps=_steps(row.workout_doc),
        external_id=row.external_id,
        load=row.icu_training_load,
        start_time=start.time() if start.time() != time() else None,  # midnight means that none was set
        is_hidden=bool(row.hide_from_athlete),
        availability=row.availability,
    )


def _steps(workout_doc: Any) -> tuple[EventStep, ...]:
    try:
        return tuple(StepRow.model_validate(workout_doc).flattened()) if workout_doc else ()
    except ValidationError:
        return ()  # it has no published schema, and the event's own fields still stand
