"""Finds a learner's next commute, and warns of its weather and darkness."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from stridewatch.domain.core.days import DAY, WEEKDAYS, Days
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import day_name
from stridewatch.domain.outdoors.weather import CREDIT, Conditions
from stridewatch.domain.programme.definition import Gate, Journey
from stridewatch.domain.programme.facts import Facts, all_hold
from stridewatch.domain.programme.learner import Learner

DAYS_AHEAD = 7  # so that today's weekday comes round again


@dataclass(frozen=True, slots=True)
class Commute:
    day: date
    forecasts: tuple[Conditions, ...]  # of the legs that have one
    is_dark: bool

    def warnings(self, journey: Journey) -> list[Gate]:
        """Returns the first warning that calls the ride off, or else all that apply."""
        facts = self._facts()
        applying = [gate for gate in journey.weather if all_hold(gate.when, facts)]
        for gate in applying:
            if gate.first_do:
                return [gate]
        return applying

    def described(self, journey: Journey, units: Units) -> str:
        if self.forecasts:
            weather = f"up to {units.temperature(max(leg.temp_c for leg in self.forecasts))}"
        else:
            weather = "no forecast could be had, so look at one"
        sentences = [f"{day_name(self.day)}: {weather}."]
        sentences.extend(gate.text for gate in self.warnings(journey))
        if self.forecasts:
            sentences.append(CREDIT)
        return " ".join(sentences)

    def _facts(self) -> Facts:
        """The worse of the two legs counts."""
        facts = {"dark": _as_fact(self.is_dark)}
        if legs := self.forecasts:
            facts |= {
                "lowest_c": str(min(leg.coldest_c for leg in legs)),
                "highest_c": str(max(leg.temp_c for leg in legs)),
                "gust_kmh": str(max(max(leg.gust_kmh, leg.wind_kmh) for leg in legs)),
                "rain": _as_fact(any(leg.rain or leg.heavy_rain for leg in legs)),
                "thunder": _as_fact(any(leg.thunder for leg in legs)),
            }
        return facts


def _as_fact(is_so: bool) -> str:
    return "yes" if is_so else ""


def next_legs(learner: Learner, now: datetime) -> tuple[list[datetime], timedelta] | None:
    """Returns when the next ride there and its ride home begin, and how long each takes."""
    stage = learner.offered
    if stage is None or not stage.travels_on:
        return None
    leave = time.fromisoformat(learner.facts["leave"])
    go_home = time.fromisoformat(learner.facts["go_home"])
    length = timedelta(minutes=int(learner.facts["ride_min"]))
    is_overnight = go_home < leave
    for day in Days(learner.today, learner.today + DAYS_AHEAD * DAY):
        there_at = datetime.combine(day, leave, learner.athlete.zone)
        home_at = datetime.combine(day + DAY if is_overnight else day, go_home, learner.athlete.zone)
        # A day's advice stands until its ride home.
        if WEEKDAYS[day.weekday()] in stage.travels_on and now < home_at:
            return [there_at, home_at], length
    return None
