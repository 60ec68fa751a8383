"""Lists the symptoms that we know, and grades a report by the athlete's answers."""

from dataclasses import dataclass
from datetime import date

from stridewatch.domain.health.level import HealthLevel

SEVERE_FROM = 7  # out of 10
LASTING_PAIN_DAYS = 7  # pain that lasts longer is serious
LASTING_TIREDNESS_DAYS = 3  # from this day on, soreness, tiredness or poor sleep raises a question


@dataclass(frozen=True, slots=True)
class Symptom:
    name: str  # it is stored, so it never changes
    level: HealthLevel  # the least that it means
    is_illness: bool = False
    said_as: str = ""  # where the name alone would claim more than the athlete may have said

    @property
    def is_graded(self) -> bool:
        """Whether the answers can change its level."""
        return not self.level.is_a_red_flag


SYMPTOMS = (
    Symptom("chest pain", HealthLevel.EMERGENCY, said_as="chest pain or pressure"),
    Symptom("fainting", HealthLevel.EMERGENCY, said_as="fainting, or nearly"),
    Symptom("breathlessness", HealthLevel.EMERGENCY),
    Symptom("irregular heartbeat", HealthLevel.EMERGENCY, said_as="a racing or uneven heartbeat"),
    Symptom("heat illness", HealthLevel.EMERGENCY, said_as="overheating or confusion"),
    Symptom("head injury", HealthLevel.EMERGENCY),
    Symptom("near drowning", HealthLevel.EMERGENCY),
    Symptom("danger sign", HealthLevel.EMERGENCY, said_as="something that needs urgent care"),
    Symptom("bone pain", HealthLevel.SERIOUS),
    Symptom("sharp pain", HealthLevel.SERIOUS, said_as="sharp or sudden pain"),
    Symptom("night pain", HealthLevel.SERIOUS),
    Symptom("limping", HealthLevel.SERIOUS, said_as="trouble walking"),
    Symptom("swelling", HealthLevel.SERIOUS),
    Symptom("numbness", HealthLevel.SERIOUS),
    Symptom("fever", HealthLevel.SERIOUS, is_illness=True, said_as="fever or a flu-like illness"),
    Symptom("chest infection", HealthLevel.SERIOUS, is_illness=True, said_as="illness on the chest"),
    Symptom("stomach illness", HealthLevel.SERIOUS, is_illness=True),
    Symptom("pain", HealthLevel.AMBIGUOUS),
    Symptom("head cold", HealthLevel.AMBIGUOUS, is_illness=True, said_as="a cold, or feeling ill"),
    Symptom("dizziness", HealthLevel.AMBIGUOUS, is_illness=True),
    Symptom("headache", HealthLevel.NORMAL),
    Symptom("soreness", HealthLevel.NORMAL),
    Symptom("tiredness", HealthLevel.NORMAL),
    Symptom("poor sleep", HealthLevel.NORMAL),
)
BY_NAME = {symptom.name: symptom for symptom in SYMPTOMS}


@dataclass(frozen=True, slots=True)
class Complaint:
    """A complaint is a symptom with the athlete's answers. A question that they did not answer is None."""

    symptom: str
    onset: date
    severity: int | None = None
    sudden: bool | None = None
    worsening: bool | None = None
    limits_movement: bool | None = None
    place: str = ""  # such as "calf"

    @property
    def name(self) -> str:
        """This is how it is said back to the athlete."""
        name = BY_NAME[self.symptom].said_as or self.symptom
        if self.place:
            name = f"{self.place} pain" if self.symptom == "pain" else f"{name} ({self.place})"
        return f"{name}, getting worse" if self.worsening else name

    @property
    def is_answered(self) -> bool:
        return None not in (self.severity, self.worsening, self.limits_movement)

    @property
    def rules_out_all_sport(self) -> bool:
        symptom = BY_NAME[self.symptom]
        return symptom.is_illness and bool(symptom.level.is_a_red_flag or self.limits_movement)

    def is_the_same_as(self, other: "Complaint") -> bool:
        """A complaint that names no place may be about any."""
        is_elsewhere = self.place and other.place and self.place != other.place
        return self.symptom == other.symptom and not is_elsewhere

    def level(self, on: date) -> HealthLevel:
        """Grades the complaint as it stood `on` the day of the report."""
        symptom = BY_NAME[self.symptom]
        if not symptom.is_graded:
            return symptom.level
        days = (on - self.onset).days + 1
        is_severe = (self.severity or 0) >= SEVERE_FROM

        if self.limits_movement and (symptom.name in ("pain", "soreness") or symptom.is_illness):
            return HealthLevel.SERIOUS
        if symptom.name == "pain" and (is_severe or self.worsening or self.sudden or days > LASTING_PAIN_DAYS):
            return HealthLevel.SERIOUS
        if is_severe or self.worsening or self.limits_movement or days >= LASTING_TIREDNESS_DAYS:
            return HealthLevel.AMBIGUOUS
        return symptom.level
