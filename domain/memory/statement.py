"""What an athlete tells us directly: which kind of thing it is, and the symptom that it names."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from stridewatch.domain.core.days import DAY
from stridewatch.domain.errors import InputError
from stridewatch.domain.health.level import EMERGENCY_ADVICE, HealthLevel
from stridewatch.domain.health.mentions import mentioned_emergency, mentioned_symptom
from stridewatch.domain.health.symptoms import BY_NAME, Complaint, Symptom, symptom_named
from stridewatch.domain.memory.memo import Topic

LONGEST_TEXT = 2000

_TOPIC_BY_FIRST_WORD = {
    **dict.fromkeys(("recovered", "recovery"), Topic.RECOVERY),
    **dict.fromkeys(("blocked", "block", "blocked-day"), Topic.BLOCKED),
    **dict.fromkeys(("text", "note"), Topic.TEXT),
    "symptom": Topic.SYMPTOM,
    "preference": Topic.PREFERENCE,
    "goal": Topic.GOAL,
    "history": Topic.HISTORY,
    "fuel": Topic.FUEL,
    "kit": Topic.KIT,
    "snooze": Topic.SNOOZE,
}
_NEED_NO_TEXT = (Topic.RECOVERY, Topic.GOAL, Topic.SYMPTOM)


@dataclass(frozen=True, slots=True)
class Answers:
    """What the athlete has said about a symptom. None is not answered."""

    severity: int | None = None
    days: int | None = None  # that it has lasted, today included
    sudden: bool | None = None
    worsening: bool | None = None
    limits_movement: bool | None = None


@dataclass(frozen=True, slots=True)
class Statement:
    topic: Topic | None  # None: their own words, under no heading
    text: str
    symptom: Symptom | None
    answers: Answers

    @property
    def emergency_warning(self) -> str | None:
        """It needs no store, so that no fault of ours can stand in its way."""
        if self.topic in (Topic.RECOVERY, Topic.HISTORY):
            return None
        if self.symptom and self.symptom.level is HealthLevel.EMERGENCY:
            return EMERGENCY_ADVICE
        if emergency := mentioned_emergency(self.text):
            return f"If you mean that you have {emergency.name}: {EMERGENCY_ADVICE}"
        return None

    @property
    def invites_questions(self) -> bool:
        """Whether answers could change the level of what is reported."""
        return self.symptom is not None and self.symptom.is_graded and self.topic is not Topic.RECOVERY

    @property
    def may_be_sudden(self) -> bool:
        """Only of a pain does it matter how it began."""
        return self.symptom is not None and self.symptom.name == "pain"

    def check(self) -> None:
        """Refuses a statement that cannot be recorded."""
        if len(self.text) > LONGEST_TEXT or not (self.text or self.topic in _NEED_NO_TEXT):
            raise InputError(f"Say what to record, in {LONGEST_TEXT:,} characters at most.")
        needs_a_symptom = self.topic is Topic.SYMPTOM or (self.topic is Topic.RECOVERY and self.text)
        if needs_a_symptom and self.symptom is None:
            raise InputError(
                f"Name one of these symptoms: {', '.join(BY_NAME)}. Or use `stridewatch tell` with your own words."
            )

    def complaint(self, today: date) -> Complaint:
        assert self.symptom
        answers = self.answers
        onset = today - ((answers.days or 1) - 1) * DAY
        return Complaint(
            self.symptom.name, onset, answers.severity, answers.sudden, answers.worsening, answers.limits_movement
        )


def statement_in(words: Sequence[str], answers: Answers) -> Statement:
    """The first word may name the topic, as in "blocked mon"."""
    topic = _TOPIC_BY_FIRST_WORD.get(words[0].lower())
    text = " ".join(words[1:] if topic else words).strip()
    text = text.encode(errors="replace").decode()  # a shell can pass bytes that are no text
    symptom = symptom_named(text) if topic in (None, Topic.SYMPTOM, Topic.RECOVERY) else None
    if symptom is None and topic in (None, Topic.SYMPTOM) and answers != Answers():
        # Answers show that a symptom is meant.
        return Statement(Topic.SYMPTOM, text, mentioned_symptom(text), answers)
    return Statement(topic, text, symptom, answers)
