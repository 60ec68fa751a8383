"""The clock at every point of a race."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from stridewatch.domain.race.brief import RaceBrief, Style
from stridewatch.domain.workout.title import HALF_MARATHON_M, MARATHON_M

HALF_SHIFT = {Style.NEGATIVE: 0.01, Style.POSITIVE: -1 / 30}
CAREFUL_START_S_PER_KM = 4
USUAL_STOP_S = 300
FADE = 1.1  # on trails, time grows this much faster than effort; a convention

_SHORT = ("Hold back and find a rhythm", "Goal pace", "Go for the line")
_LONG = ("It should feel easy", "Loose and rhythmic", "Concentrate, hold the pace", "Hang on; slow down if needed")
_STANDARD_CUTS = {
    5000: (1000, 4000),
    10_000: (2000, 8000),
    HALF_MARATHON_M: (5000, 15_000),
    MARATHON_M: (10_000, 21_000, 30_000),
}
_BY_EFFORT = ("Easy enough to chat", "Steady: short sentences", "Hard: a few words", "Whatever is left")


@dataclass(frozen=True, slots=True)
class Stretch:
    from_m: float
    to_m: float
    cue: str
    effort: str


def stretches(brief: RaceBrief) -> list[Stretch]:
    distance_m = brief.distance_m
    standard = next((cuts for race_m, cuts in _STANDARD_CUTS.items() if abs(distance_m / race_m - 1) < 0.005), None)
    if brief.stations and (brief.is_trail or not standard):
        cuts: Sequence[float] = sorted({station.at_m for station in brief.stations})
    else:
        cuts = standard or [distance_m * share for share in ((0.2, 0.8) if distance_m <= 30_000 else (0.25, 0.5, 0.7))]
    found = []
    for index, (from_m, to_m) in enumerate(pairwise([0, *cuts, distance_m])):
        cues = _LONG if distance_m > 30_000 else _SHORT
        phase = (
            0
            if not index
            else len(cues) - 1
            if index == len(cuts)
            else min(len(cues) - 2, 1 + int(from_m > 0.49 * distance_m))
        )
        found.append(Stretch(from_m, to_m, cues[phase], _BY_EFFORT[min(phase, 1) if brief.is_trail else phase]))
    return found


@dataclass(frozen=True)
class Clock:
    """Even means even effort: the paces are those for the flat, and the slopes come on top."""

    brief: RaceBrief
    marks_m: Sequence[float]
    paces_s_per_km: Sequence[float]
    total_s: float

    def at(self, distance_m: float) -> float:
        """On arrival there."""
        if self.brief.is_trail:
            stops = [(station.at_m, stop_s(station.stop_s, self.brief)) for station in self.brief.stations]
            stopped_s = min(sum(seconds for _, seconds in stops), self.total_s / 4)
            before = sum(seconds for at_m, seconds in stops if at_m < distance_m) / (sum(s for _, s in stops) or 1)
            share = float((self._flat_m(distance_m) / self._flat_m(self.brief.distance_m)) ** FADE)
            return (self.total_s - stopped_s) * share + stopped_s * before
        return self.total_s * self.unscaled_s(distance_m) / self.unscaled_s(self.brief.distance_m)

    @property
    def halfway_s(self) -> float:
        return self.at(self.brief.distance_m / 2) + 1e-6  # so that an exact half second rounds up

    def place_at(self, time_s: float) -> float:
        steps = range(0, round(self.brief.distance_m) + 1, 100)
        return steps[max(0, bisect_right(steps, time_s, key=self.at) - 1)]

    def unscaled_s(self, distance_m: float) -> float:
        pieces = zip(pairwise(self.marks_m), self.paces_s_per_km, strict=True)
        return sum(
            pace * (self._flat_m(min(b, distance_m)) - self._flat_m(a)) / 1000
            for (a, b), pace in pieces
            if a < distance_m
        )

    def _flat_m(self, distance_m: float) -> float:
        return self.brief.setup.course.flat_m(distance_m) if self.brief.setup.course else distance_m


def stop_s(stated_s: float | None, brief: RaceBrief) -> float:
    return USUAL_STOP_S * (brief.distance_m > 30_000) if stated_s is None else stated_s


def clock_for(brief: RaceBrief, style: Style, target_s: float) -> Clock:
    """On trails the target is the time on that course. On roads it is the flat time, which hills can only slow."""
    distance_m, pace = brief.distance_m, 1000 * target_s / brief.distance_m
    if style is Style.EVEN:
        parts = stretches(brief)
        offsets = [CAREFUL_START_S_PER_KM, *[0] * (len(parts) - 2), -CAREFUL_START_S_PER_KM * (distance_m <= 30_000)]
        mean = sum(offset * (part.to_m - part.from_m) for offset, part in zip(offsets, parts, strict=True)) / distance_m
        marks, paces = [0, *(part.to_m for part in parts)], [pace + offset - mean for offset in offsets]
    else:
        marks, paces = [0, distance_m / 2, distance_m], [pace * (1 + HALF_SHIFT[style]), pace * (1 - HALF_SHIFT[style])]
    on_the_course_s = 0 if brief.is_trail else Clock(brief, marks, paces, target_s).unscaled_s(distance_m)
    return Clock(brief, marks, paces, max(target_s, on_the_course_s))
