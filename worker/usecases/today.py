"""The day's workout, and whether to keep it."""

from dataclasses import dataclass
from datetime import datetime

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.today import Advice, advice_for_today, gaps_in_today, weather_remark
from stridewatch.worker.accounts.clients import forecasts_for
from stridewatch.worker.accounts.lookup import stored_person
from stridewatch.worker.runtime import Runtime, wall_clock
from stridewatch.worker.sync.assessing import assess_stored
from stridewatch.worker.sync.outlook import weather_at_home


@dataclass(frozen=True, slots=True)
class Today:
    assessment: Assessment
    advice: Advice
    remarks: list[str]


def today(runtime: Runtime, athlete_id: str | None, now: datetime | None = None) -> Today:
    now = now or wall_clock()
    person = stored_person(runtime, athlete_id)
    assessment = assess_stored(person.store, person.athlete, now)
    remarks = gaps_in_today(assessment)
    if weather := weather_at_home(forecasts_for(runtime, person, now), person.athlete, assessment.history.today):
        remarks.append(weather_remark(weather, person.athlete.units))
    return Today(assessment, advice_for_today(assessment), remarks)
