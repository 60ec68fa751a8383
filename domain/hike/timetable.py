"""A timetable says when each leg of a hike ends, how much water it takes, and when to turn round.

Times of day are minutes after the first midnight. They are not rounded until they are shown.
"""

from dataclasses import dataclass
from datetime import time
from functools import cached_property
from math import floor

from stridewatch.domain.hike.route import Hike, Leg
from stridewatch.domain.outdoors.course import interpolated
from stridewatch.domain.outdoors.water import RESERVE_L, litres

KCAL_AN_HOUR = 250
KCAL_STEP = 10  # food is rounded to this
BACK_WITHIN_MIN = 60  # after the planned finish
ALARM_AFTER_MIN = 120  # how long past the planned finish the contact at home waits; a convention
DESCENT_SLACK_MIN = 30  # slower descents put those two times back only by what they cost beyond this
FLOAT_SLACK_MIN = 1e-9  # so that a start exactly on time is not late by a rounding error

_DAY_MIN = 24 * 60
_NEXT_DAY_BEFORE = time(3)  # a sunset earlier than this is one after midnight, as in the far north
_SAME_DAY_BEFORE_THE_START_MIN = 120  # the forecast for a top can begin up to 90 min before the start


@dataclass(frozen=True, slots=True)
class TimedLeg:
    leg: Leg
    moving_min: float
    total_min: float
    end: float
    end_m: float
    water_l: float


@dataclass(frozen=True, slots=True)
class Carry:
    """This much water lasts from the start or a refill to the next, with a reserve."""

    refill: Leg | None  # it is at this leg's end; None is the start
    litres: float


@dataclass(frozen=True)
class Timetable:
    hike: Hike

    @cached_property
    def legs(self) -> list[TimedLeg]:
        hike = self.hike
        end = float(self.start)
        end_m = 0.0
        timed = []
        for leg in hike.legs:
            moving_min = hike.moving_min(leg)
            total_min = hike.with_breaks_min(moving_min)
            end += total_min
            end_m += leg.distance_m
            water_l = litres(60 * total_min, leg.up_m, hike.temp_c)
            timed.append(
                TimedLeg(leg, moving_min=moving_min, total_min=total_min, end=end, end_m=end_m, water_l=water_l)
            )
        return timed

    @property
    def moving_min(self) -> float:
        return sum(leg.moving_min for leg in self.legs)

    @property
    def total_min(self) -> float:
        return sum(leg.total_min for leg in self.legs)

    @property
    def start(self) -> int:
        return _minutes(self.hike.start)

    @property
    def finish(self) -> float:
        return self.legs[-1].end

    @property
    def careful_finish(self) -> float:
        return self.start + sum(map(self.hike.careful_min, self.hike.legs))

    @property
    def food_kcal(self) -> int:
        return KCAL_STEP * round(KCAL_AN_HOUR * self.total_min / (60 * KCAL_STEP))

    @property
    def carries(self) -> list[Carry]:
        stretches: list[list[TimedLeg]] = [[]]
        for timed in self.legs:
            stretches[-1].append(timed)
            if timed.leg.water_at_end:
                stretches.append([])
        refills = [None, *(leg for leg in self.hike.legs if leg.water_at_end)]
        return [
            Carry(refill, sum(timed.water_l for timed in stretch) + RESERVE_L)
            for refill, stretch in zip(refills, stretches, strict=True)
            if stretch
        ]

    def time_at(self, at_m: float) -> float:
        marks_m = [0, *(timed.end_m for timed in self.legs)]
        return interpolated(marks_m, [self.start, *(timed.end for timed in self.legs)], at_m)

    def time_of(self, clock: time) -> int:
        """A time of day that is well before the start is one after midnight."""
        earliest = self.start - _SAME_DAY_BEFORE_THE_START_MIN
        return earliest + (_minutes(clock) - earliest) % _DAY_MIN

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
        return floor(self.sunset - self.hike.margin_min - self.total_min + FLOAT_SLACK_MIN)

    @property
    def fits_the_day(self) -> bool:
        earliest_start = _minutes(self.hike.sunrise) if self.hike.sunrise else 0
        return self.latest_start is None or self.latest_start >= earliest_start

    @property
    def back_by(self) -> float:
        """Being back by then keeps the margin, and gets you home before anyone calls for help."""
        back_by = self.call_out - ALARM_AFTER_MIN + BACK_WITHIN_MIN
        return back_by if self.sunset is None else min(back_by, self.sunset - self.hike.margin_min)

    @property
    def turnaround(self) -> float:
        _, way_back_min = self._far_point
        return self.back_by - way_back_min

    @property
    def far_point_m(self) -> float:
        """Beyond this point, the finish is nearer in time than the start."""
        at_m, _ = self._far_point
        return at_m

    @property
    def call_out(self) -> float:
        """With no word by then, the contact at home calls for help."""
        return max(self.finish, self.careful_finish - DESCENT_SLACK_MIN) + ALARM_AFTER_MIN

    @cached_property
    def _far_point(self) -> tuple[float, float]:
        """Returns its distance, and the minutes from there to either end."""
        back_before_min = 0.0  # "before" is at the beginning of the leg at hand
        ahead_before_min = self.careful_finish - self.start
        for timed in self.legs:
            leg_min, leg_back_min = self.hike.careful_min(timed.leg), self.hike.careful_min(timed.leg, backwards=True)
            if back_before_min + leg_back_min >= ahead_before_min - leg_min:
                # The point lies on this leg. Along it the way back grows and the way ahead shrinks, until they meet.
                share_of_leg = (ahead_before_min - back_before_min) / (leg_back_min + leg_min or 1)
                at_m = timed.end_m - (1 - share_of_leg) * timed.leg.distance_m
                return at_m, back_before_min + share_of_leg * leg_back_min
            back_before_min += leg_back_min
            ahead_before_min -= leg_min
        return 0, 0


def time_of_day_text(minutes: float) -> str:
    """Gives a time such as "14:30", or "02:10 (+1d)" where it falls on another day. Half a minute rounds up."""
    days, of_the_day = divmod(floor(minutes + 0.5), _DAY_MIN)
    hour, minute = divmod(of_the_day, 60)
    text = f"{hour:02}:{minute:02}"
    return f"{text} ({days:+}d)" if days else text


def _minutes(moment: time) -> int:
    return 60 * moment.hour + moment.minute
