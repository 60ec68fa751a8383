"""A hike's timetable and its findings. Times are minutes after the first midnight, and nothing is rounded here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import time
from functools import cached_property
from itertools import accumulate, groupby
from math import floor

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.wording import duration, plain
from stridewatch.domain.hike.route import STEEP_DEGREES, Hike, Leg
from stridewatch.domain.outdoors.water import RESERVE_L, litres

KCAL_AN_HOUR = 250
MOST_CARRY_L, WARN_ABOVE_DEGREES, LONG_DAY_MIN, LATE_MIN = 3.0, 14, 480, 120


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
        hike, end, timed = self.hike, float(_minutes(self.hike.start)), []
        for leg in hike.legs:
            moving = hike.moving_min(leg)
            end += (total := moving * (1 + hike.break_min / 60))
            timed.append(TimedLeg(leg, moving, total, end, litres(60 * total, leg.up_m, hike.temp_c)))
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
        return 10 * round(KCAL_AN_HOUR * self.total_min / 600)

    @property
    def carries_l(self) -> list[float]:
        """For each stretch between refills."""
        numbers = accumulate((leg.leg.water_at_end for leg in self.legs), initial=0)
        stretches = groupby(zip(numbers, self.legs, strict=False), lambda pair: pair[0])
        return [sum(leg.water_l for _, leg in stretch) + RESERVE_L for _, stretch in stretches]

    @property
    def sunset(self) -> int | None:
        sunset = self.hike.sunset
        return None if sunset is None else _minutes(sunset) + 1440 * (sunset < time(3))

    @property
    def latest_start(self) -> int | None:
        """Rounded down, so that starting then raises no finding."""
        return None if self.sunset is None else floor(self.sunset - self.hike.margin_min - self.total_min + 1e-9)

    @property
    def fits_the_day(self) -> bool:
        return self.latest_start is None or self.latest_start >= _minutes(self.hike.sunrise or time())

    @property
    def turnaround(self) -> float | None:
        """The last moment at which going back the way you came still keeps the margin."""
        if self.sunset is None:
            return None
        deadline, back = self.sunset - self.hike.margin_min, 0.0
        # From some point on, the finish is the nearer way out.
        for timed in self.legs:
            reverse = replace(timed.leg, up_m=timed.leg.down_m, down_m=timed.leg.up_m)
            further = back + self.hike.moving_min(reverse) * (1 + self.hike.break_min / 60)
            if further >= (ahead := self.finish - timed.end):
                share = (ahead + timed.total_min - back) / (further - back + timed.total_min or 1)
                return deadline - (back + share * (further - back))
            back = further
        return deadline

    @cached_property
    def findings(self) -> list[HikeFinding]:
        return sorted([*self._on_daylight(), *self._on_the_route()], key=lambda finding: -finding.severity.rank)

    @property
    def remarks(self) -> Iterator[str]:
        hike = self.hike
        if hike.sunset is None:
            yield "No sunset is known, so daylight is not checked. Give --sunset."
        if hike.sunrise and hike.start < hike.sunrise:
            yield f"You start in the dark; sunrise is at {hike.sunrise:%H:%M}."
        for timed in self.legs:
            if 10 <= timed.leg.angle <= STEEP_DEGREES and timed.leg.down_m > timed.leg.up_m:
                slower = duration(60 * hike.moving_min(timed.leg, as_if_steep=True))
                yield f"{plain(timed.leg.name)} is nearly steep, so its time is optimistic; it may take {slower}."

    def _on_daylight(self) -> Iterator[HikeFinding]:
        if self.sunset is None or self.latest_start is None:
            return
        spare = self.sunset - self.finish
        cure = (
            f"Start by {clock(self.latest_start)}, or shorten it."
            if self.fits_the_day
            else "It does not fit into the day; shorten it."
        )
        if spare < 0:
            yield HikeFinding("after_dark", Severity.HIGH, f"You finish {duration(-60 * spare)} after sunset. {cure}")
        elif spare < self.hike.margin_min - 1e-9:
            yield HikeFinding(
                "small_margin",
                Severity.WARN,
                f"Only {duration(60 * spare)} of daylight is left. {cure} Take a headlamp.",
            )
        for timed in self.legs:
            if timed.leg.terrain in ("scramble", "snow", "bushwhack") and timed.end > self.sunset - LATE_MIN:
                message = f"{plain(timed.leg.name)} ({timed.leg.terrain}) ends at {clock(timed.end)}. Walk it the other way round."
                yield HikeFinding("hard_terrain_late", Severity.WARN, message)

    def _on_the_route(self) -> Iterator[HikeFinding]:
        for number, carry_l in enumerate(self.carries_l, 1):
            if carry_l > MOST_CARRY_L:
                message = f"Stretch {number} needs {carry_l:.1f} L of water. Find another refill, or carry more."
                yield HikeFinding("long_dry_stretch", Severity.WARN, message)
        if self.hike.temp_c >= 32 or (self.hike.temp_c >= 28 and _longest_climb_m(self.hike.legs) >= 300):
            yield HikeFinding(
                "heat", Severity.WARN, "It will be hot for this route. Start at dawn, seek shade, take electrolytes."
            )
        for leg in (leg for leg in self.hike.legs if leg.angle > WARN_ABOVE_DEGREES):
            yield HikeFinding(
                "steep_leg",
                Severity.INFO,
                f"{plain(leg.name)} is steep ({leg.angle:.0f} degrees). Expect to be slower.",
            )
        if self.moving_min > LONG_DAY_MIN:
            message = f"It is {duration(60 * self.moving_min)} of walking. Has everyone done such a day lately?"
            yield HikeFinding("long_day", Severity.INFO, message)


def clock(minutes: float) -> str:
    days, rest = divmod(floor(minutes + 0.5), 1440)
    return f"{rest // 60:02}:{rest % 60:02}" + (f" ({days:+}d)" if days else "")


def _minutes(moment: time) -> int:
    return 60 * moment.hour + moment.minute


def _longest_climb_m(legs: Sequence[Leg]) -> float:
    rising = (list(run) for rises, run in groupby(legs, lambda leg: leg.up_m > leg.down_m) if rises)
    return max([*(leg.up_m for leg in legs), *(sum(leg.up_m for leg in run) for run in rising)])
