"""Lists the symptoms that we know, and grades a report by the athlete's answers."""

import re
from dataclasses import dataclass
from datetime import date

from stridewatch.domain.core.wording import folded
from stridewatch.domain.health.level import HealthLevel

SEVERE_FROM = 7  # out of 10
LASTING_PAIN_DAYS = 7  # pain that lasts longer is serious
LASTING_TIREDNESS_DAYS = 3  # from this day on, soreness, tiredness or poor sleep raises a question
LONGEST_NAME = 80  # characters; the rest is not read

_BODY_PART = (
    r"(?:knees?|shins?|calf|calves|foot|feet|heels?|ankles?|hips?"
    r"|achilles|hamstrings?|groin|back|legs?|quads?|it ?band)"
)
# This matches the start of "symptom: fever" or "i have a fever". The "a" of "a cold" is part of its name.
_LEAD_IN = re.compile(r"^(?:symptom:? |i (?:have|had|am|feel) (?:a (?!cold))?)")


@dataclass(frozen=True, slots=True)
class Symptom:
    name: str
    level: HealthLevel  # the least that it means
    pattern: str  # a regular expression for the ways to say it, in lower case
    is_illness: bool = False

    @property
    def is_graded(self) -> bool:
        """Whether the answers can change its level."""
        return self.level.rank < HealthLevel.SERIOUS.rank


def _any_of(*phrases: str) -> str:
    return "|".join(phrases)


# The gravest come first, since "chest pain" holds "pain".
SYMPTOMS = (
    Symptom(
        "chest pain",
        HealthLevel.EMERGENCY,
        _any_of(
            "chest (?:pains?|pressure|tightness|hurts?|(?:is|was|felt|feels) (?:tight|hurting|painful))",
            "tight chest",
            "(?:pain|pressure|tightness) in (?:my |the )?chest",
        ),
    ),
    Symptom(
        "fainting",
        HealthLevel.EMERGENCY,
        _any_of(
            "(?:nearly |almost )?(?:faint(?:ing|ed)|passed out|blacked out|collapsed)",
            "(?:feel|felt|feeling) faint",
        ),
    ),
    Symptom(
        "breathlessness",
        HealthLevel.EMERGENCY,
        _any_of("breathless(?:ness)?", "short(?:ness)? of breath", "(?:cannot|can't|couldn't|could not) breathe"),
    ),
    Symptom(
        "irregular heartbeat",
        HealthLevel.EMERGENCY,
        _any_of("(?:irregular|uneven|racing) heart(?:beat)?", "palpitations?", "heart (?:was |is )?racing"),
    ),
    Symptom(
        "heat illness",
        HealthLevel.EMERGENCY,
        _any_of("heat ?(?:illness|stroke|exhaustion)", "confusion", "stopped sweating"),
    ),
    Symptom(
        "head injury",
        HealthLevel.EMERGENCY,
        _any_of("head injury", "concuss(?:ed|ion)", "(?:hit|knocked|banged) (?:my|the) head"),
    ),
    Symptom("near drowning", HealthLevel.EMERGENCY, _any_of("near drowning", "(?:nearly|almost) drowned")),
    Symptom(
        "bone pain",
        HealthLevel.SERIOUS,
        _any_of(
            "bone pain",
            "(?:stress )?fractured?",
            "broken? (?:my )?(?:bone|ankle|foot|leg|toe)",
            "pain (?:at|on|in) (?:one point|the bone)",
        ),
    ),
    Symptom("sharp pain", HealthLevel.SERIOUS, f"(?:sharp|stabbing) (?:{_BODY_PART} )?pains?"),
    Symptom("night pain", HealthLevel.SERIOUS, _any_of("night pain", "pain at night")),
    Symptom("limping", HealthLevel.SERIOUS, "limp(?:ing|ed)?"),
    Symptom("swelling", HealthLevel.SERIOUS, _any_of("swelling", f"swollen(?: {_BODY_PART})?")),
    Symptom("numbness", HealthLevel.SERIOUS, "numb(?:ness)?"),
    Symptom("fever", HealthLevel.SERIOUS, _any_of("fever(?:ish)?", "flu"), is_illness=True),
    Symptom(
        "chest infection",
        HealthLevel.SERIOUS,
        _any_of("chest (?:infection|cold)", "chesty cough", "bronchitis"),
        is_illness=True,
    ),
    Symptom(
        "stomach illness",
        HealthLevel.SERIOUS,
        _any_of("stomach (?:illness|bug|flu)", "vomit(?:ing|ed)", r"diarrh\w+"),
        is_illness=True,
    ),
    Symptom(
        "pain",
        HealthLevel.AMBIGUOUS,
        _any_of(
            f"(?:my )?(?:{_BODY_PART} )?(?:pains?|sprain(?:ed)?|injur(?:y|ed)|painful|hurts?|hurting)",
            "niggle",
            "sore (?:knee|shin|achilles|foot|heel|ankle|hip)s?",
        ),
    ),
    Symptom(
        "head cold",
        HealthLevel.AMBIGUOUS,
        _any_of("head cold", "a cold", "sore throat", "runny nose", "sick", "ill"),
        is_illness=True,
    ),
    Symptom("soreness", HealthLevel.NORMAL, "sore(?:ness)?(?: legs)?"),
    Symptom("tiredness", HealthLevel.NORMAL, _any_of("tired(?:ness)?", "exhausted", "fatigued?")),
    Symptom("poor sleep", HealthLevel.NORMAL, _any_of("(?:poor|bad) sleep", "slept badly", "insomnia")),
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


def symptom_named(text: str) -> Symptom | None:
    """Returns a symptom only where the text is that symptom and nothing else."""
    words = folded(text[:LONGEST_NAME]).replace("-", " ").replace("_", " ")
    words = " ".join(words.split()).rstrip(".!")
    words = _LEAD_IN.sub("", words)
    if words == "cold":
        return BY_NAME["head cold"]  # within a longer text, the word alone could be about the weather
    if words in BY_NAME:
        return BY_NAME[words]
    for symptom in SYMPTOMS:
        if re.fullmatch(symptom.pattern, words):
            return symptom
    return None
