"""A trace is a recording as the matching rules see it: where it lies in time, and how complete it is."""

from dataclasses import dataclass
from datetime import datetime
from typing import Self

from stridewatch.domain.core.days import DAY_S
from stridewatch.domain.training.recording import INTERVALS, STRAVA, Recording, without_implausible_figures
from stridewatch.domain.training.sport import WALKS, family

_EPOCH = datetime(1970, 1, 1)
SHORTEST_SPAN_S = 60

# A recording was left running if its elapsed time is over that multiple of its moving time, plus the slack.
LEFT_RUNNING_MULTIPLE = 1.5
LEFT_RUNNING_SLACK_S = 300

# How much of its distance a recording is credited with when copies compete to give the figures.
STRAVA_WEIGHT = 0.99  # a tie goes to the copy that may be kept for longer than a week
FILE_WEIGHT = 0.995  # and otherwise to the one that follows later edits
TYPED_IN_WEIGHT = 0.85  # people round up
WALK_WEIGHT = 0.5  # a phone that logs a run as a walk must not take it out of the running total


@dataclass(frozen=True, slots=True)
class Tolerance:
    """This says how far two recordings may differ, as shares of the larger figure."""

    distance: float
    time: float


@dataclass(slots=True, eq=False)
class Trace:
    recording: Recording
    flaws: tuple[str, ...]
    ref: str
    family: str | None
    local_s: float
    utc_s: float | None
    span_s: float  # how long after its start the athlete was certainly out
    left_running: bool
    timed: bool  # whether its time of day means anything
    completeness: tuple[bool, bool, float, float, bool, str]  # the greater of two gives the session its figures
    is_lead: bool = True  # until a more complete copy joins it

    @classmethod
    def of(cls, raw: Recording) -> Self:
        recording, flaws = without_implausible_figures(raw)
        moving_s = recording.moving_s or 0
        elapsed_s = recording.elapsed_s or 0
        longest_usual_s = LEFT_RUNNING_MULTIPLE * moving_s + LEFT_RUNNING_SLACK_S
        left_running = recording.moving_s is not None and elapsed_s > longest_usual_s
        local_s = (recording.start_local - _EPOCH).total_seconds()
        typed_in_at_midnight = recording.typed_in and local_s % DAY_S == 0
        sport_family = family(recording.sport)
        weight = _weight(recording)
        ref = recording.ref
        return cls(
            recording=recording,
            flaws=flaws,
            ref=ref,
            family=sport_family,
            local_s=local_s,
            utc_s=recording.start_at.timestamp() if recording.start_at else None,
            span_s=max(SHORTEST_SPAN_S, moving_s, 0 if left_running else elapsed_s),
            left_running=left_running,
            timed=not recording.time_hidden and not typed_in_at_midnight,
            completeness=(
                recording.unread is None,
                sport_family is not None,
                weight * (recording.distance_m or 0),
                weight * moving_s,
                recording.load is not None,
                ref,  # settles a tie, whatever the order of the input
            ),
        )

    @property
    def source(self) -> tuple[str, str]:
        return self.recording.provider, self.recording.origin

    def starts_after(self, other: "Trace") -> float:
        """Returns the seconds from the other's start to this one's, by UTC where both have it."""
        if self.utc_s is not None and other.utc_s is not None:
            return self.utc_s - other.utc_s
        return self.local_s - other.local_s

    def overlap_s(self, other: "Trace") -> float:
        offset_s = other.starts_after(self)
        return min(self.span_s, offset_s + other.span_s) - max(0, offset_s)

    def may_be_same_sport(self, other: "Trace") -> bool:
        return self.family == other.family or self.family is None or other.family is None

    def matches(self, other: "Trace", tolerance: Tolerance) -> bool:
        """Two traces match if they have a figure in common, and each such figure agrees within the tolerance."""
        by_distance = difference(self.recording.distance_m, other.recording.distance_m)
        by_time = difference(self.recording.moving_s, other.recording.moving_s)
        if by_distance is None and by_time is None:
            return False
        return (by_distance or 0) <= tolerance.distance and (by_time or 0) <= tolerance.time


def difference(one: float | None, other: float | None) -> float | None:
    """Returns the difference as a share of the larger figure, or None where either is missing."""
    if not one or not other:
        return None
    return abs(one - other) / max(one, other)


def _weight(recording: Recording) -> float:
    if recording.provider == INTERVALS:
        weight = 1.0
    elif recording.provider == STRAVA:
        weight = STRAVA_WEIGHT
    else:
        weight = FILE_WEIGHT
    if recording.typed_in:
        weight *= TYPED_IN_WEIGHT
    if recording.sport in WALKS:
        weight *= WALK_WEIGHT
    return weight
