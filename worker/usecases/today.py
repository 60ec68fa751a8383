"""The day's workout, and whether to keep it."""

from dataclasses import dataclass
from datetime import datetime

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.today import Advice, advice_for_today, todays_workouts, weather_remark
from stridewatch.domain.workout.planned import Workout
from stridewatch.worker.accounts.clients import forecasts_for
from stridewatch.worker.accounts.lookup import stored_person
from stridewatch.worker.runtime import Runtime, wall_clock
from stridewatch.worker.sync.assessing import assess_stored
from stridewatch.worker.sync.outlook import weather_at_home


@dataclass(frozen=True, slots=True)
class Today:
    assessment: Assessment
    workouts: list[Workout]  # those that are still to be run
    advice: Advice
    remarks: list[str]


def today(runtime: Runtime, athlete_id: str | None, now: datetime | None = None) -> Today:
    now = now or wall_clock()
    person = stored_person(runtime, athlete_id)
    assessment = assess_stored(person.store, person.athlete, now)
    workouts = todays_workouts(assessment.timeline)
    start = next((workout.event.start_time for workout in workouts), None)
    weather = weather_at_home(forecasts_for(runtime, person, now), person.athlete, assessment.history.today, start)
    remarks = _gaps(assessment, athlete_id)
    if weather:
        remarks.append(weather_remark(weather, person.athlete.units))
    return Today(assessment, workouts, advice_for_today(assessment, weather), remarks)


def _gaps(assessment: Assessment, athlete_id: str | None) -> list[str]:
    """Says how to mend what the advice could not take into account."""
    whose = f" --athlete {athlete_id}" if athlete_id else ""
    if failed := [source.feed for source in assessment.sources if source.problem]:
        return [f"The latest sync could not read: {', '.join(failed)}. `stridewatch status{whose}` has the cause."]
    if assessment.history.awaits_an_export:
        return ["Your latest runs are known only once you import a new export."]
    if assessment.history.today in assessment.history.unread_days:
        return [f"The store has not been synced today; `stridewatch sync{whose}` does that."]
    return []
