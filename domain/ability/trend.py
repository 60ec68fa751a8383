"""How the predicted time and the pace at an easy heart rate have moved over the months."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from stridewatch.domain.ability.easy_pace import EasyPaces, easy_paces
from stridewatch.domain.ability.estimate import Logbook
from stridewatch.domain.ability.prediction import Prediction, predict
from stridewatch.domain.core.days import DAY, WEEK

WEEKS_SHOWN = 52


@dataclass(frozen=True, slots=True)
class Trend:
    days: Sequence[date]  # a week apart
    distance_m: float
    predictions: Sequence[Prediction | None]  # for each day, from the runs before it
    easy_paces: EasyPaces | None


def trend(logbook: Logbook, last_day: date, distance_m: float) -> Trend:
    first_run = logbook.runs[0].run.day if logbook.runs else last_day
    days = [last_day + DAY - back * WEEK for back in range(WEEKS_SHOWN, -1, -1)]
    days = [day for day in days if day > first_run]
    abilities = map(logbook.ability, days)
    predictions = [predict(ability, distance_m) if ability else None for ability in abilities]
    return Trend(days, distance_m, predictions, easy_paces(logbook, days))
