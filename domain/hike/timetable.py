"""A timetable says when each leg of a hike ends, and what to watch out for.

Times of day are minutes after the first midnight. They are not rounded until they are shown.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import time
from functools import cached_property
from itertools import groupby
from math import floor

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.wording import duration, whole_name
from stridewatch.domain.hike.route import STEEP_DEGREES, Hike, Leg
from stridewatch.domain.outdoors.water import RESERVE_L, litres

KCAL_AN_HOUR = 250
KCAL_STEP = 10  # food is rounded to this
MOST_CARRY_L = 3.0
LONG_DAY_MIN = 8 * 60  # of walking
STEEP_LEG_DEGREES = 14
NEARLY_STEEP_DEGREES = 10  # a descent like this is timed as a gain, although a little steeper it would be a loss
HARD_TERRAIN = ("scramble", "snow", "bushwhack")
LATE_MIN = 120  # before sunset; hard terrain should be over by then
HOT_C = 32
HOT_ON_A_CLIMB_C = 28
BIG_CLIMB_M = 300
BACK_WITHIN_MIN = 60  # after the planned finish
ALARM_AFTER_MIN = 120  # how long past the planned finish the contact at home waits; a convention

_DAY_MIN = 24 * 60
_NEXT_DAY_BEFORE = time(3)  # a sunset earlier than this is one after midnight, as in the far north
_FLOAT_SLACK_MIN = 1e-9  # so that a start exactly on time is not late by a rounding error


@dataclass(frozen=True, slots=True)
class TimedLeg:
    leg: Leg
    moving_min: float
    total_min: float
    end: float
    water_l: float


@dataclass(frozen=True, slots=True)
class HikeFinding:
    code: str
    severity: Severity
    message: str


@dataclass(frozen=True)
class Timetable:
    hike: Hike

    @cached_property
    def legs(self) -> list[TimedLeg]:
        hike = self.hike
        end = float(_minutes(hike.start))
        timed = []
        for leg in hike.legs:
            moving_min = hike.moving_min(leg)
            total_min = hike.with_breaks_min(moving_min)
            end += total_min
            water_l = litres(60 * total_min, leg.up_m, hike.temp_c)
            timed.append(TimedLeg(leg, moving_min=moving_min, total_min=total_min, end=end, water_l=water_l))
        return timed

    @property
    def moving_min(self) -> float:
        return sum(leg.moving_min for leg in self.legs)

    @property
    def total_min(self) -> float:
        return sum(leg.total_min for leg in self.legs)

    @property
    def finish(self) -> float:
        return self.legs[-1].end

    @property
    def food_kcal(self) -> int:
        return KCAL_STEP * round(KCAL_AN_HOUR * self.total_min / (60 * KCAL_STEP))

    @property
    def carries_l(self) -> list[float]:
        """Returns the water to carry on each stretch between refills."""
        stretches: list[list[TimedLeg]] = [[]]
        for timed in self.legs:
            stretches[-1].append(timed)
            if timed.leg.water_at_end:
                stretches.append([])
        return [sum(timed.water_l for timed in stretch) + RESERVE_L for stretch in stretches if stretch]

    @property
    def sunset(self) -> int | None:
        sunset = self.hike.sunset
        if sunset is None:
            return None
        return _minutes(sunset) + _DAY_MIN if sunset < _NEXT_DAY_BEFORE else _minutes(sunset)

    @property
    def latest_start(self) -> int | None:
        """It is rounded down, so that starting then raises no finding."""
        if self.sunset is None:
            return None
        return floor(self.sunset - self.hike.margin_min - self.total_min + _FLOAT_SLACK_MIN)

    @property
    def fits_the_day(self) -> bool:
        earliest_start = _minutes(self.hike.sunrise) if self.hike.sunrise else 0
        return self.latest_start is None or self.latest_start >= earliest_start

    @property
    def turnaround(self) -> float:
        """Returns the last moment at which going back keeps the margin, and gets you home before anyone calls for help."""
        back_by = self.finish + BACK_WITHIN_MIN
        if self.sunset is not None:
            back_by = min(back_by, self.sunset - self.hike.margin_min)
        return back_by - self._longest_way_back_min()

    @property
    def call_out(self) -> float:
        """With no word by then, the contact at home calls for help."""
        return self.finish + ALARM_AFTER_MIN

    def _longest_way_back_min(self) -> float:
        """Returns the time back to the start from the point beyond which the finish is the nearer way out."""
        back_before_min = 0.0  # "before" and "after" are the two ends of the leg at hand
        for timed in self.legs:
            reverse = replace(timed.leg, up_m=timed.leg.down_m, down_m=timed.leg.up_m)
            back_after_min = back_before_min + self.hike.with_breaks_min(self.hike.moving_min(reverse))
            ahead_after_min = self.finish - timed.end
            if back_after_min >= ahead_after_min:
                # The point lies on this leg. Along it the way back grows and the way ahead shrinks, until they meet.
                leg_back_min = back_after_min - back_before_min
                gap_before_min = ahead_after_min + timed.total_min - back_before_min
                gap_closed_min = leg_back_min + timed.total_min
                share_of_leg = gap_before_min / (gap_closed_min or 1)
                return back_before_min + share_of_leg * leg_back_min
            back_before_min = back_after_min
        return 0

    @cached_property
    def findings(self) -> list[HikeFinding]:
        """The most severe come first."""
        found = [*self._on_daylight(), *self._on_late_terrain(), *self._on_the_route()]
        return sorted(found, key=lambda finding: -finding.severity.rank)

    @property
    def remarks(self) -> Iterator[str]:
        hike = self.hike
        if hike.sunset is None:
            yield "No sunset is known, so daylight is not checked. Give --sunset."
        if hike.sunrise and hike.start < hike.sunrise:
            yield f"You start in the dark; sunrise is at {hike.sunrise:%H:%M}."
        for leg in hike.legs:
            if NEARLY_STEEP_DEGREES <= leg.angle <= STEEP_DEGREES and leg.down_m > leg.up_m:
                slower = duration(60 * hike.moving_min(leg, as_if_steep=True))
                yield f"{whole_name(leg.name, 'A leg')} is nearly steep, so its time is optimistic; it may take {slower}."

    def _on_daylight(self) -> Iterator[HikeFinding]:
        if self.sunset is None or self.latest_start is None:
            return
        if self.fits_the_day:
            remedy = f"Start by {time_of_day_text(self.latest_start)}, or shorten it."
        else:
            remedy = "It does not fit into the day; shorten it."
        spare_min = self.sunset - self.finish
        if spare_min < 0:
            message = f"You finish {duration(-60 * spare_min)} after sunset. {remedy}"
            yield HikeFinding("after_dark", Severity.HIGH, message)
        elif spare_min < self.hike.margin_min - _FLOAT_SLACK_MIN:
            message = f"Only {duration(60 * spare_min)} of daylight is left. {remedy} Take a headlamp."
            yield HikeFinding("small_margin", Severity.WARN, message)

    def _on_late_terrain(self) -> Iterator[HikeFinding]:
        if self.sunset is None:
            return
        for timed in self.legs:
            leg = timed.leg
            if leg.terrain in HARD_TERRAIN and timed.end > self.sunset - LATE_MIN:
                name = whole_name(leg.name, "A leg")
                message = f"{name} ({leg.terrain}) ends at {time_of_day_text(timed.end)}. Walk it the other way round."
                yield HikeFinding("hard_terrain_late", Severity.WARN, message)

    def _on_the_route(self) -> Iterator[HikeFinding]:
        for number, carry_l in enumerate(self.carries_l, 1):
            if carry_l > MOST_CARRY_L:
                message = f"Stretch {number} needs {carry_l:.1f} L of water. Find another refill, or carry more."
                yield HikeFinding("long_dry_stretch", Severity.WARN, message)
        if _is_too_hot(self.hike):
            message = "It will be hot for this route. Start at dawn, seek shade, take electrolytes."
            yield HikeFinding("heat", Severity.WARN, message)
        for leg in self.hike.legs:
            if leg.angle > STEEP_LEG_DEGREES:
                message = f"{whole_name(leg.name, 'A leg')} is steep ({leg.angle:.0f} degrees). Expect to be slower."
                yield HikeFinding("steep_leg", Severity.INFO, message)
        if self.moving_min > LONG_DAY_MIN:
            message = f"It is {duration(60 * self.moving_min)} of walking. Has everyone done such a day lately?"
            yield HikeFinding("long_day", Severity.INFO, message)


def time_of_day_text(minutes: float) -> str:
    """Gives a time such as "14:30", or "02:10 (+1d)" where it falls on another day. Half a minute rounds up."""
    days, of_the_day = divmod(floor(minutes + 0.5), _DAY_MIN)
    hour, minute = divmod(of_the_day, 60)
    text = f"{hour:02}:{minute:02}"
    return f"{text} ({days:+}d)" if days else text


def _minutes(moment: time) -> int:
    return 60 * moment.hour + moment.minute


def _is_too_hot(hike: Hike) -> bool:
    if hike.temp_c >= HOT_C:
        return True
    return hike.temp_c >= HOT_ON_A_CLIMB_C and _longest_climb_m(hike.legs) >= BIG_CLIMB_M


def _longest_climb_m(legs: Sequence[Leg]) -> float:
    """A climb is one leg, or several in a row that each gain height."""
    climbs_m = [leg.up_m for leg in legs]
    for gains_height, in_a_row in groupby(legs, key=lambda leg: leg.up_m > leg.down_m):
        if gains_height:
            climbs_m.append(sum(leg.up_m for leg in in_a_row))
    return max(climbs_m)
