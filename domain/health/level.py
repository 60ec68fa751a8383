"""Health is graded in levels of concern, and each level has its advice."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

EMERGENCY_ADVICE = (
    "Stop all exercise and get urgent medical care now: call your local emergency number. "
    "Do not train or race until a doctor has seen you."
)
IF_SUDDEN_OR_SEVERE = "Stop and get urgent care for anything sudden or severe."
REST_FROM_ALL = "Rest from all training."
OTHER_SPORT = "Anything that is free of pain is fine, such as a gentle swim."


class HealthLevel(StrEnum):
    UNKNOWN = "unknown"
    NORMAL = "normal"
    AMBIGUOUS = "ambiguous"
    SERIOUS = "serious"
    EMERGENCY = "emergency"

    @property
    def rank(self) -> int:
        return list(HealthLevel).index(self)

    @property
    def is_a_red_flag(self) -> bool:
        return self in (HealthLevel.SERIOUS, HealthLevel.EMERGENCY)


@dataclass(frozen=True, slots=True)
class Concern:
    level: HealthLevel
    since: date
    reason: str  # with symptoms and figures, so it is shown only where the athlete has chosen that
    question: str = ""
    is_marked: bool = False  # the athlete put it on the calendar
    rules_out_all_sport: bool = False
    is_from_wellness: bool = False
    is_from_a_note: bool = False  # on the calendar, whose report this store lacks
    is_our_reading: bool = False  # of the athlete's words, which may be wrong
    is_lasting: bool = False  # the athlete has spoken of it for over a week


@dataclass(frozen=True, slots=True)
class Health:
    level: HealthLevel
    concerns: tuple[Concern, ...] = ()  # the worst first
    since: date | None = None  # of the open constraint

    @property
    def is_open(self) -> bool:
        return self.level.rank >= HealthLevel.AMBIGUOUS.rank

    @property
    def rules_out_running(self) -> bool:
        return self.level.is_a_red_flag

    @property
    def rules_out_all_sport(self) -> bool:
        return any(concern.rules_out_all_sport for concern in self.concerns)

    @property
    def is_marked(self) -> bool:
        return any(concern.is_marked for concern in self.concerns)

    @property
    def is_only_marked(self) -> bool:
        return all(concern.is_marked for concern in self.concerns)

    @property
    def reason(self) -> str | None:
        return " ".join(concern.reason for concern in self.concerns) or None

    @property
    def advice(self) -> str:
        """The advice names no symptom, since a coach may read it."""
        if self.level is HealthLevel.EMERGENCY:
            return EMERGENCY_ADVICE
        if self.level is HealthLevel.SERIOUS:
            whom = "a doctor" if self.rules_out_all_sport else "a doctor or physiotherapist"
            instead = REST_FROM_ALL if self.rules_out_all_sport else OTHER_SPORT
            return f"Leave out running, even if a race is near, and see {whom} soon. {instead}"
        if self.rules_out_all_sport:  # a stored checkpoint can hold an emergency that was only suspected
            return "Do not train until you have made sure. If it is sudden or severe, get urgent care now."
        if self.is_open and any(concern.is_lasting for concern in self.concerns):
            return "It has gone on for over a week, so see a doctor or physiotherapist. Until then, rest or go easy."
        if self.is_open:
            return "Rest, or go short and easy in place of anything hard or long, and watch how it goes."
        if self.level is HealthLevel.NORMAL:
            return "Carry on."
        return "There is too little data to say; go by how you feel."
