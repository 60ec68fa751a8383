from dataclasses import dataclass
from datetime import date, datetime

from stridewatch.domain.recording import Unread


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

    @property
    def day(self) -> date:
        return self.start_local.date()

    @property
    def reason(self) -> str:
        return "; ".join((*(self.reasons or ("recorded once",)), *self.flaws))
