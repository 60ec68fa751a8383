"""A recording is one provider's record of an activity."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import StrEnum

from stridewatch.domain.core.days import HOUR_S
from stridewatch.domain.core.wording import duration
from stridewatch.domain.training.signals import NO_SIGNALS, Signals
from stridewatch.domain.training.sport import ON_A_BIKE, ON_FOOT, family

INTERVALS = "intervals"
STRAVA = "strava"
# The athlete's own files, which are theirs to keep.
EXPORT = "export"
CSV = "csv"
FIT = "fit"
GARMIN = "garmin"
TCX = "tcx"
GPX = "gpx"
FROM_FILES = (EXPORT, CSV, FIT, GARMIN, TCX, GPX)

NOTABLE_EFFORT_S = 2 * HOUR_S

# Conventions, set wide enough that a six-day race passes and only a broken clock or track does not.
LONGEST_EFFORT_S = 21 * 24 * HOUR_S
LONG_EFFORT_S = 20 * HOUR_S
SLOWEST_LONG_EFFORT_M_S = 0.3
LONGEST_IDLE_RECORDING_S = 48 * HOUR_S
MOST_ELAPSED_PER_MOVING = 3  # in a recording that is longer than that
HEART_RATES = (30, 250)
FASTEST_M_S = {ON_FOOT: 15.0, ON_A_BIKE: 50.0}


class Unread(StrEnum):
    """Why nothing but the start of a recording is known."""

    STUB = "stub"
    BAD_ROW = "bad row"
    EXPIRED = "expired"
    WITHHELD = "withheld"  # from a model. It is never stored.


@dataclass(frozen=True, slots=True)
class Lap:
    distance_m: float | None
    moving_s: float
    heart_rate: float | None = None
    flat_m_s: float | None = None  # the grade-adjusted speed


@dataclass(frozen=True, slots=True)
class Recording:
    provider: str
    id: str
    start_local: datetime  # the wall clock where it took place, without a zone
    start_at: datetime | None = None
    sport: str | None = None
    name: str = ""
    distance_m: float | None = None
    moving_s: float | None = None
    elapsed_s: float | None = None
    climb_m: float | None = None
    load: float | None = None
    origin: str = ""  # the device or app that made it
    strava_id: str | None = None
    paired_event_id: str | None = None
    is_race: bool = False
    typed_in: bool = False
    time_hidden: bool = False
    unread: Unread | None = None
    description: str = ""
    heart_rate: float | None = None  # the mean, in beats a minute
    laps: tuple[Lap, ...] = ()
    corrected_from_m: float | None = None  # the distance that we first saw, if it has been changed since
    corrected_from_s: float | None = None  # the same of the moving time
    signals: Signals = NO_SIGNALS
    analysis: str | None = None  # it changes whenever the provider works the laps out again
    laps_of_analysis: str | None = None  # the one whose laps we have asked for

    @property
    def ref(self) -> str:
        return f"{self.provider}:{self.id}"

    @property
    def is_notable(self) -> bool:
        """A race or a long effort on foot can bear on a race months later."""
        return self.is_race or (family(self.sport) == ON_FOOT and (self.moving_s or 0) >= NOTABLE_EFFORT_S)

    @property
    def day(self) -> date:
        return self.start_local.date()

    @property
    def has_laps_to_fetch(self) -> bool:
        return self.analysis not in (None, self.laps_of_analysis) and not (self.unread or self.typed_in)


def plausible_heart_rate(beats: float | None) -> float | None:
    """A watch without a sensor may write 0 or 255."""
    lowest, highest = HEART_RATES
    return round(beats, 1) if beats and lowest <= beats <= highest else None


def mean_heart_rate(laps: Sequence[Lap]) -> float | None:
    time_s = sum(lap.moving_s for lap in laps if lap.heart_rate)
    return round(sum((lap.heart_rate or 0) * lap.moving_s for lap in laps) / time_s, 1) if time_s else None


def without_implausible_figures(recording: Recording) -> tuple[Recording, tuple[str, ...]]:
    """Returns the recording without any figure that cannot be true, and a remark on each one dropped."""
    distance_m = recording.distance_m
    moving_s = recording.moving_s
    elapsed_s = recording.elapsed_s
    flaws = []
    if moving_s and _too_long(moving_s, distance_m):
        flaws.append(f"a moving time of {duration(moving_s)} is implausible and was left out")
        moving_s = None
    if elapsed_s and elapsed_s > max(LONGEST_IDLE_RECORDING_S, MOST_ELAPSED_PER_MOVING * (moving_s or 0)):
        flaws.append(f"an elapsed time of {duration(elapsed_s)} is implausible and was left out")
        elapsed_s = None
    if distance_m and _too_far(distance_m, max(moving_s or 0, elapsed_s or 0), recording.sport):
        flaws.append("its distance is too far for its time and was left out")
        distance_m = None
    if not flaws:
        return recording, ()
    return replace(recording, distance_m=distance_m, moving_s=moving_s, elapsed_s=elapsed_s), tuple(flaws)


def _too_long(moving_s: float, distance_m: float | None) -> bool:
    crawling = moving_s > LONG_EFFORT_S and (distance_m or 0) / moving_s < SLOWEST_LONG_EFFORT_M_S
    return crawling or moving_s > LONGEST_EFFORT_S


def _too_far(distance_m: float, time_s: float, sport: str | None) -> bool:
    fastest_m_s = FASTEST_M_S.get(family(sport) or "")
    if fastest_m_s is None or not time_s:
        return False
    return distance_m / time_s > fastest_m_s


def is_only_stravas(refs: Iterable[str]) -> bool:
    """Whether each of them came by its API or its export."""
    return all(ref.partition(":")[0] in (STRAVA, EXPORT) for ref in refs)
