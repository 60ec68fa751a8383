"""A target says how fast or how hard a step is to be run."""

from dataclasses import dataclass
from enum import StrEnum
from math import inf


class Pace(StrEnum):
    """These are the paces and efforts that coaches call by name. Each value is how we write it."""

    WALK = "walk"
    EASY = "easy"
    STEADY = "steady"
    RACE = "race pace"
    MARATHON = "marathon pace"
    HALF = "half marathon pace"
    TEMPO = "tempo"
    THRESHOLD = "threshold"
    TEN_K = "ten K pace"
    FIVE_K = "five K pace"
    INTERVAL = "interval pace"
    REPETITION = "repetition pace"
    HARD = "hard"


class Scale(StrEnum):
    """Each value is the name that Intervals.icu gives the scale, where it has one."""

    S_PER_KM = "secs/km"
    PACE_PCT = "%pace"  # of threshold speed
    PACE_ZONE = "pace_zone"
    HEART_PCT = "%hr"  # of the maximum
    THRESHOLD_HEART_PCT = "%lthr"
    HEART_ZONE = "hr_zone"
    BPM = "bpm"
    POWER_PCT = "%ftp"
    POWER_ZONE = "power_zone"
    WATTS = "w"
    EFFORT = "rpe"  # out of 10


# A target turns from steady to hard here. These are conventions; on the other scales it depends on the athlete.
HARD_FROM = {
    Scale.PACE_PCT: 92,
    Scale.PACE_ZONE: 3,
    Scale.HEART_PCT: 85,
    Scale.THRESHOLD_HEART_PCT: 94,
    Scale.HEART_ZONE: 4,
    Scale.POWER_PCT: 92,
    Scale.POWER_ZONE: 4,
    Scale.EFFORT: 7,
}


@dataclass(frozen=True, slots=True)
class Band:
    """A band is a target in figures. A single figure is both of its ends."""

    scale: Scale
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Split:
    """A time such as "@ 4:20", which may be for a kilometre, a mile or the step. Only the runner's pace can say."""

    low_s: float
    high_s: float


Target = Pace | Band


def is_hard(target: Target | None) -> bool:
    if isinstance(target, Band):
        return (target.low + target.high) / 2 >= HARD_FROM.get(target.scale, inf)
    return target not in (None, Pace.WALK, Pace.EASY, Pace.STEADY)


def says_how_hard(target: Target | None) -> bool:
    """Whether it tells hard from easy by itself, as 5:00/km does not."""
    return isinstance(target, Pace) or (target is not None and target.scale in HARD_FROM)
