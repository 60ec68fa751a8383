"""A race is cut into stretches, and a clock gives the time at every point of it."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from stridewatch.domain.race.brief import RaceBrief, Style
from stridewatch.domain.race.fade import share_of_the_time
from stridewatch.domain.training.athlete import Level
from stridewatch.domain.workout.race_name import HALF_MARATHON_M, MARATHON_M

# The first half is slower than the mean pace by this share, and the second half is as much faster.
HALF_SHIFT = {Style.NEGATIVE: 0.01, Style.POSITIVE: -1 / 30}
CAREFUL_START_S_PER_KM = 4
FINAL_PUSH_S_PER_KM = 4
USUAL_STOP_S = 300  # at each station of a very long race
MOST_STOPPED_SHARE = 0.25  # of the finish time
PLACE_STEP_M = 100  # the point that belongs to a time is found to this precision
SECOND_HALF_FROM = 0.49  # as a share of the distance, so that the 21 km mark of a marathon counts

_STANDARD_CUTS_M = {
    5000: (1000, 4000),
    10_000: (2000, 8000),
    HALF_MARATHON_M: (5000, 15_000),
    MARATHON_M: (10_000, 21_000, 30_000),
}
# Any other race is cut at these shares of its distance.
_CUT_SHARES = (0.2, 0.8)
_VERY_LONG_CUT_SHARES = (0.25, 0.5, 0.7)

# Each of these has one entry for each phase of a race.
_CUES = ("Hold back and find a rhythm", "Goal pace", "Go for the line")
_VERY_LONG_CUES = (
    "It should feel easy",
    "Loose and rhythmic",
    "Concentrate, hold the pace",
    "Hang on; slow down if needed",
)
_LONG_RACE_EFFORTS = ("Easy enough to chat", "Steady: short sentences", "Hard: a few words", "Whatever is left")
_SHORTER_RACE_EFFORTS = ("Brisk, but held back", "Hard and steady: a few words", "Whatever is left")
_UNWELL_CUE = "Stop if anything gets worse"
_OPENING_PHASE = 0
_STEADY_PHASE = 1
_HARD_PHASE = 2


@dataclass(frozen=True, slots=True)
class Stretch:
    from_m: float
    to_m: float
    cue: str
    effort: str

    @property
    def length_m(self) -> float:
        return self.to_m - self.from_m


def stretches(brief: RaceBrief) -> list[Stretch]:
    cuts_m = _cuts_m(brief)
    is_unwell = brief.form is not None and brief.form.health_is_open
    is_held_back = is_unwell or brief.level is Level.BEGINNER
    cues = _VERY_LONG_CUES if brief.is_very_long else _CUES
    efforts = _LONG_RACE_EFFORTS if brief.is_very_long or brief.is_trail or is_held_back else _SHORTER_RACE_EFFORTS
    found = []
    for index, (from_m, to_m) in enumerate(pairwise([0, *cuts_m, brief.distance_m])):
        if index == 0:
            phase = _OPENING_PHASE
        elif index == len(cuts_m):
            phase = len(cues) - 1
        elif brief.is_very_long and from_m > SECOND_HALF_FROM * brief.distance_m:
            phase = _HARD_PHASE
        else:
            phase = _STEADY_PHASE
        if is_unwell:
            found.append(Stretch(from_m, to_m, cue=_UNWELL_CUE, effort=efforts[_OPENING_PHASE]))
        else:
            effort_phase = min(phase, _STEADY_PHASE) if brief.is_trail else phase
            found.append(Stretch(from_m, to_m, cue=cues[phase], effort=efforts[effort_phase]))
    return found


def _cuts_m(brief: RaceBrief) -> Sequence[float]:
    """A road race of a standard distance is cut at the usual marks, and any other at its stations if it has some."""
    standard = next((cuts for race_m, cuts in _STANDARD_CUTS_M.items() if brief.has_distance(race_m)), None)
    if brief.stations and (brief.is_trail or not standard):
        return sorted({station.at_m for station in brief.stations})
    if standard:
        return standard
    shares = _VERY_LONG_CUT_SHARES if brief.is_very_long else _CUT_SHARES
    return [brief.distance_m * share for share in shares]


@dataclass(frozen=True)
class Clock:
    """The paces are those for the flat, and the slopes come on top, so an even pace means an even effort."""

    brief: RaceBrief
    marks_m: Sequence[float]
    paces_s_per_km: Sequence[float]  # from each mark to the next
    total_s: float

    def at(self, distance_m: float) -> float:
        """Returns the time on arrival at that point, before any stop there."""
        if self.brief.is_trail:
            return self.moving_s(distance_m) + self._stopped_s(distance_m)
        return self.total_s * self.unscaled_s(distance_m) / self.unscaled_s(self.brief.distance_m)

    def moving_s(self, distance_m: float) -> float:
        """Returns the time to that point without the stops on the way."""
        if not self.brief.is_trail:
            return self.at(distance_m)
        return (self.total_s - self._stopped_s(self.brief.distance_m)) * self._faded_share(distance_m)

    def forecast_at(self, distance_m: float) -> float:
        """On a road the plan is even, but most who finish in its time were ahead of it, and then slowed."""
        return self.at(distance_m) if self.brief.is_trail else self.total_s * self._faded_share(distance_m)

    @property
    def halfway_s(self) -> float:
        return self.at(self.brief.distance_m / 2) + 1e-6  # so that an exact half second rounds up

    def place_at(self, time_s: float) -> float:
        places_m = range(0, round(self.brief.distance_m) + 1, PLACE_STEP_M)
        reached = bisect_right(places_m, time_s, key=self.at)
        return places_m[max(0, reached - 1)]

    def unscaled_s(self, distance_m: float) -> float:
        """Returns the time that the paces and the slopes give up to that point, before it is fitted to the total."""
        pieces = zip(pairwise(self.marks_m), self.paces_s_per_km, strict=True)
        return sum(
            pace * (self._flat_m(min(to_m, distance_m)) - self._flat_m(from_m)) / 1000
            for (from_m, to_m), pace in pieces
            if from_m < distance_m
        )

    def _stopped_s(self, before_m: float) -> float:
        return sum(seconds for at_m, seconds in self.stops_s.items() if at_m < before_m)

    @cached_property
    def stops_s(self) -> dict[float, float]:
        """Gives the stop at each station of a trail race, by its distance. All shrink if they would take too long."""
        if not self.brief.is_trail:
            return {}
        stops_s = {station.at_m: _stop_s(station.stop_s, self.brief) for station in self.brief.stations}
        scale = min(1, MOST_STOPPED_SHARE * self.total_s / (sum(stops_s.values()) or 1))
        return {at_m: scale * seconds for at_m, seconds in stops_s.items()}

    def _faded_share(self, distance_m: float) -> float:
        return share_of_the_time(self._flat_m(distance_m) / self._flat_m(self.brief.distance_m), self.total_s)

    def _flat_m(self, distance_m: float) -> float:
        return self.brief.setup.course.flat_m(distance_m) if self.brief.setup.course else distance_m


def _stop_s(stated_s: float | None, brief: RaceBrief) -> float:
    if stated_s is not None:
        return stated_s
    return USUAL_STOP_S if brief.is_very_long else 0


def clock_for(brief: RaceBrief, style: Style, target_s: float) -> Clock:
    """On trails the target is the time on that course. On roads it is the flat time, which hills can only slow."""
    mean_pace = 1000 * target_s / brief.distance_m
    if style is Style.EVEN:
        parts = stretches(brief)
        marks_m = [0, *(part.to_m for part in parts)]
        paces = _even_paces(brief, parts, mean_pace)
    else:
        marks_m = [0, brief.distance_m / 2, brief.distance_m]
        paces = [mean_pace * (1 + HALF_SHIFT[style]), mean_pace * (1 - HALF_SHIFT[style])]
    clock = Clock(brief, marks_m, paces, total_s=target_s)
    if brief.is_trail:
        return clock
    with_hills_s = clock.unscaled_s(brief.distance_m)
    return replace(clock, total_s=max(target_s, with_hills_s))


def _even_paces(brief: RaceBrief, parts: Sequence[Stretch], mean_pace: float) -> list[float]:
    """The start is careful and the end may be quicker. The offsets are centred, so that the mean pace is kept."""
    offsets = [0] * len(parts)
    offsets[0] = CAREFUL_START_S_PER_KM
    if not brief.is_very_long:
        offsets[-1] = -FINAL_PUSH_S_PER_KM
    mean_offset = sum(offset * part.length_m for offset, part in zip(offsets, parts, strict=True)) / brief.distance_m
    return [mean_pace + offset - mean_offset for offset in offsets]
