"""A session is what the checks count: one effort, made from all of its recordings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

from stridewatch.domain.training.recording import STRAVA, Lap, Unread, mean_heart_rate
from stridewatch.domain.training.signals import NO_SIGNALS, Signals

MOST_ELAPSED_PER_MOVING_IN_A_RACE = 1.3  # beyond it, the recording was left running


@dataclass(frozen=True, slots=True)
class Session:
    """One physical effort, however many times it was recorded."""

    start_local: datetime
    sport: str | None
    name: str
    distance_m: float | None
    moving_s: float | None
    climb_m: float | None
    load: float | None
    recordings: tuple[str, ...]  # the first one gave the distance and time
    reasons: tuple[str, ...] = ()  # why they are one session
    flaws: tuple[str, ...] = ()
    unread: Unread | None = None
    is_race: bool = False
    paired_event_id: str | None = None
    from_garmin: bool = False
    elapsed_s: float | None = None
    heart_rate: float | None = None
    laps: tuple[Lap, ...] = ()
    signals: Signals = NO_SIGNALS
    typed_in: bool = False

    @property
    def ref(self) -> str:
        return self.recordings[0]

    @property
    def race_s(self) -> float:
        """A race clock does not pause, so this is the elapsed time, unless the recording was left running."""
        moving_s = self.moving_s or 0
        if self.elapsed_s and moving_s <= self.elapsed_s <= MOST_ELAPSED_PER_MOVING_IN_A_RACE * moving_s:
            return self.elapsed_s
        return moving_s

    @property
    def is_from_strava(self) -> bool:
        """Whether its figures came through Strava's API."""
        return self.recordings[0].startswith(f"{STRAVA}:")

    @property
    def day(self) -> date:
        return self.start_local.date()

    @property
    def reason(self) -> str:
        reasons = self.reasons or ("recorded once",)
        return "; ".join((*reasons, *self.flaws))


def joined(run: Session, parts: Sequence[Session]) -> Session:
    """Gives that run the figures of all the parts, as where a warm-up was saved apart from its workout."""
    wholes = [Lap(part.distance_m, part.moving_s or 1, part.heart_rate) for part in parts]
    return replace(
        run,
        distance_m=sum(part.distance_m or 0 for part in parts),
        moving_s=sum(part.moving_s or 0 for part in parts),
        climb_m=sum(part.climb_m or 0 for part in parts),
        heart_rate=mean_heart_rate(wholes),
        laps=tuple(lap for part, whole in zip(parts, wholes, strict=True) for lap in part.laps or (whole,)),
    )
