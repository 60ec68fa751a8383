"""The next commute, in its weather and light."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from stridewatch.domain.core.days import DAY, WEEKDAYS
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import day_name
from stridewatch.domain.outdoors.weather import CREDIT, Conditions
from stridewatch.domain.programme.definition import Gate, Journey
from stridewatch.domain.programme.facts import hold
from stridewatch.domain.programme.learner import Learner


@dataclass(frozen=True, slots=True)
class Commute:
    day: date
    forecasts: tuple[Conditions, ...]  # of the legs that have one
    is_dark: bool

    def warnings(self, journey: Journey) -> list[Gate]:
        facts = {"dark": "yes" if self.is_dark else ""}
        if legs := self.forecasts:
            facts |= {
                "lowest_c": str(min(leg.temp_c if leg.lowest_c is None else leg.lowest_c for leg in legs)),
                "highest_c": str(max(leg.temp_c for leg in legs)),
                "gust_kmh": str(max(max(leg.gust_kmh, leg.wind_kmh) for leg in legs)),
                "rain": "yes" if any(leg.rain or leg.heavy_rain for leg in legs) else "",
                "thunder": "yes" if any(leg.thunder for leg in legs) else "",
            }
        applying = [gate for gate in journey.weather if hold(gate.when, facts)]
        return [gate for gate in applying if gate.first_do][:1] or applying

    def described(self, journey: Journey, units: Units) -> str:
        highest_c = max((leg.temp_c for leg in self.forecasts), default=None)
        weather = (
            "no forecast could be had, so look at one" if highest_c is None else f"up to {units.temperature(highest_c)}"
        )
        advice = [gate.text for gate in self.warnings(journey)]
        return " ".join([f"{day_name(self.day)}: {weather}.", *advice, *([CREDIT] if self.forecasts else [])])


def next_legs(learner: Learner, now: datetime) -> tuple[list[datetime], timedelta] | None:
    """When the next ride there and its ride home begin, and how long each takes."""
    if (stage := learner.offered) is None or not stage.travels_on:
        return None
    there, home = (time.fromisoformat(learner.facts[name]) for name in ("leave", "go_home"))
    zone, length = learner.athlete.zone, timedelta(minutes=int(learner.facts["ride_min"]))
    for day in (learner.today + ahead * DAY for ahead in range(8)):
        legs = [datetime.combine(day, there, zone), datetime.combine(day + (home < there) * DAY, home, zone)]
        # A day's advice stands until its ride home.
        if WEEKDAYS[day.weekday()] in stage.travels_on and now < legs[1]:
            return legs, length
    return None
