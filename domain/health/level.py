from dataclasses import dataclass
from datetime import date
from enum import StrEnum


class HealthLevel(StrEnum):
    UNKNOWN = "unknown"
    NORMAL = "normal"
    AMBIGUOUS = "ambiguous"
    SERIOUS = "serious"
    EMERGENCY = "emergency"

    @property
    def rank(self) -> int:
        return list(HealthLevel).index(self)


@dataclass(frozen=True, slots=True)
class Concern:
    level: HealthLevel
    since: date
    reason: str  # with symptoms and figures, so it is shown only where the athlete has chosen that
    question: str = ""
    is_marked: bool = False  # the athlete put it on the calendar
    rules_out_all_sport: bool = False  # also of one that is only suspected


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
        return self.level.rank >= HealthLevel.SERIOUS.rank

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
        """It names no symptom."""
        if self.level is HealthLevel.EMERGENCY:
            return EMERGENCY_ADVICE
        if self.level is HealthLevel.SERIOUS:
            instead = "Anything that is free of pain is fine, such as a gentle swim."
            instead = "Rest from all training." if self.rules_out_all_sport else instead
            return f"Leave out running, also if a race is near, and see a doctor or physiotherapist soon. {instead}"
        if self.rules_out_all_sport:
            return "Do not train until you have made sure. If it is sudden or severe, get urgent care now."
        if self.is_open:
            return "Rest, or go short and easy in place of anything hard or long, and watch how it goes."
        return (
            "Carry on." if self.level is HealthLevel.NORMAL else "There is too little data to say; go by how you feel."
        )


EMERGENCY_ADVICE = (
    "Stop all exercise and get urgent medical care now: call your local emergency number. "
    "Do not train or race until a doctor has seen you."
)
