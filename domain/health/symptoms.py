"""The fixed list of symptoms, and the answers that decide a report's level."""

import re
from dataclasses import dataclass
from datetime import date

from stridewatch.domain.core.wording import folded
from stridewatch.domain.health.level import HealthLevel

SEVERE_FROM = 7  # out of 10
LASTING_PAIN_DAYS = 7
LASTING_TIREDNESS_DAYS = 3

_PART = (
    r"knees?|shins?|calf|calves|foot|feet|heels?|ankles?|hips?|achilles|hamstrings?|groin|back|legs?|quads?|it ?band"
)


@dataclass(frozen=True, slots=True)
class Symptom:
    name: str
    level: HealthLevel  # the least that it means
    pattern: str
    is_illness: bool = False

    @property
    def is_graded(self) -> bool:
        """Whether the answers can change its level."""
        return self.level.rank < HealthLevel.SERIOUS.rank


_E, _S, _A, _N = HealthLevel.EMERGENCY, HealthLevel.SERIOUS, HealthLevel.AMBIGUOUS, HealthLevel.NORMAL
# The gravest first, since "chest pain" holds "pain".
SYMPTOMS = (
    Symptom("chest pain", _E, r"chest (?:pains?|pressure|tightness|hurts?|(?:is|was|felt|feels) (?:tight|hurting|painful))"
            r"|tight chest"
            r"|(?:pain|pressure|tightness) in (?:my |the )?chest"),
    Symptom("fainting", _E, r"(?:nearly |almost )?(?:faint(?:ing|ed)|passed out|blacked out|collapsed)|(?:feel|felt|feeling) faint"),
    Symptom("breathlessness", _E, r"breathless(?:ness)?|short(?:ness)? of breath|(?:cannot|can't|couldn't|could not) breathe"),
    Symptom("irregular heartbeat", _E, r"(?:irregular|uneven|racing) heart(?:beat)?|palpitations?|heart (?:was |is )?racing"),
    Symptom("heat illness", _E, r"heat ?(?:illness|stroke|exhaustion)|confusion|stopped sweating"),
    Symptom("head injury", _E, r"head injury|concuss(?:ed|ion)|(?:hit|knocked|banged) (?:my|the) head"),
    Symptom("near drowning", _E, r"near drowning|(?:nearly|almost) drowned"),
    Symptom("bone pain", _S, r"bone pain|(?:stress )?fractured?|"
            r"broken? (?:my )?(?:bone|ankle|foot|leg|toe)|pain (?:at|on|in) (?:one point|the bone)"),
    Symptom("sharp pain", _S, rf"(?:sharp|stabbing) (?:(?:{_PART}) )?pains?"),
    Symptom("night pain", _S, r"night pain|pain at night"),
    Symptom("limping", _S, r"limp(?:ing|ed)?"),
    Symptom("swelling", _S, rf"swelling|swollen(?: (?:{_PART}))?"),
    Symptom("numbness", _S, r"numb(?:ness)?"),
    Symptom("fever", _S, r"fever(?:ish)?|flu", is_illness=True),
    Symptom("chest infection", _S, r"chest (?:infection|cold)|chesty cough|bronchitis", is_illness=True),
    Symptom("stomach illness", _S, r"stomach (?:illness|bug|flu)|vomit(?:ing|ed)|diarrh\w+", is_illness=True),
    Symptom("pain", _A, rf"(?:my )?(?:(?:{_PART}) )?(?:pains?|sprain(?:ed)?|injur(?:y|ed)|painful|hurts?|hurting)"
            r"|niggle|sore (?:knee|shin|achilles|foot|heel|ankle|hip)s?"),
    Symptom("head cold", _A, r"head cold|a cold|sore throat|runny nose|sick|ill", is_illness=True),
    Symptom("soreness", _N, r"sore(?:ness)?(?: legs)?"),
    Symptom("tiredness", _N, r"tired(?:ness)?|exhausted|fatigued?"),
    Symptom("poor sleep", _N, r"(?:poor|bad) sleep|slept badly|insomnia"),
)  # fmt: skip
BY_NAME = {symptom.name: symptom for symptom in SYMPTOMS}


@dataclass(frozen=True, slots=True)
class Complaint:
    """A symptom with the athlete's answers. None is not answered."""

    symptom: str
    onset: date
    severity: int | None = None
    sudden: bool | None = None
    worsening: bool | None = None
    limits_movement: bool | None = None

    def level(self, on: date) -> HealthLevel:
        """`on` is the day of the report."""
        symptom, days = BY_NAME[self.symptom], (on - self.onset).days + 1
        if not symptom.is_graded:
            return symptom.level
        is_severe = (self.severity or 0) >= SEVERE_FROM
        if symptom.name in ("pain", "soreness"):
            is_pain = symptom.name == "pain"
            is_lasting = is_pain and days > LASTING_PAIN_DAYS
            if self.limits_movement or is_lasting or (is_pain and (is_severe or self.worsening or self.sudden)):
                return HealthLevel.SERIOUS
        if self.limits_movement and symptom.is_illness:
            return HealthLevel.SERIOUS
        is_notable = is_severe or self.worsening or self.limits_movement or days >= LASTING_TIREDNESS_DAYS
        return HealthLevel.AMBIGUOUS if is_notable else symptom.level


def symptom_named(text: str) -> Symptom | None:
    """Only where the text is that symptom and nothing else."""
    words = " ".join(re.sub(r"[-_]", " ", folded(text[:80])).split()).rstrip(".!")
    words = re.sub(r"^(?:symptom:? |i (?:have|had|am|feel) (?:a (?!cold))?)", "", words)
    return BY_NAME.get("head cold" if words == "cold" else words) or next(
        (symptom for symptom in SYMPTOMS if re.fullmatch(symptom.pattern, words)), None
    )
