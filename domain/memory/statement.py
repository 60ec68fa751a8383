"""What an athlete tells us directly: which kind of thing it is, and the symptom that it names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from stridewatch.domain.core.days import DAY
from stridewatch.domain.errors import InputError
from stridewatch.domain.health.level import EMERGENCY_ADVICE, HealthLevel
from stridewatch.domain.health.own_words.reading import Mention, read, reported_alone
from stridewatch.domain.health.symptoms import BY_NAME, Complaint, Symptom
from stridewatch.domain.memory.memo import Topic

LONGEST_TEXT = 2000

_TOPIC_BY_FIRST_WORD = {
    **dict.fromkeys(("recovered", "recovery"), Topic.RECOVERY),
    **dict.fromkeys(("blocked", "block", "blocked-day"), Topic.BLOCKED),
    **dict.fromkeys(("text", "note"), Topic.TEXT),
    **dict.fromkeys(("unblocked", "unblock"), Topic.UNBLOCKED),
    "limit": Topic.TIME_LIMIT,
    "symptom": Topic.SYMPTOM,
    "preference": Topic.PREFERENCE,
    "goal": Topic.GOAL,
    "long-term": Topic.LONG_TERM_GOAL,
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
    place: str = ""

    @property
    def emergency_warning(self) -> str | None:
        """It needs no store, so that no fault of ours can stand in its way."""
        if self.topic in (Topic.RECOVERY, Topic.HISTORY):
            return None
        if self.symptom and self.symptom.level is HealthLevel.EMERGENCY:
            return EMERGENCY_ADVICE
        if emergency := read(self.text).emergency:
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
            symptom=self.symptom.name,
            onset=onset,
            severity=answers.severity,
            sudden=answers.sudden,
            worsening=answers.worsening,
            limits_movement=answers.limits_movement,
            place=self.place,
        )


def statement_in(words: Sequence[str], answers: Answers) -> Statement:
    """The first word may name the topic, as in "blocked mon"."""
    topic = _TOPIC_BY_FIRST_WORD.get(words[0].lower())
    text = " ".join(words[1:] if topic else words).strip()
    if topic is Topic.LONG_TERM_GOAL:
        text = re.sub(r"(?i)^goal\b(?: is)?:? *", "", text)
    text = text.encode(errors="replace").decode()  # a shell can pass bytes that are no text
    # Answers show that a symptom is meant, as the topic does.
    means_a_symptom = topic is Topic.SYMPTOM or (topic is None and answers != Answers())
    mention = None
    if means_a_symptom or topic in (None, Topic.RECOVERY):
        mention = reported_alone(text)
    if mention is None and means_a_symptom:
        mention = read(text).gravest
    if mention is None:
        return Statement(Topic.SYMPTOM if means_a_symptom else topic, text, None, answers)
    return Statement(
        topic, text, mention.symptom, _with_what_was_said(answers, mention), mention.complaint(date.min).place
    )


def in_a_message(text: str) -> Statement:
    """Reads words that were typed under no heading. "Recovery run, knee hurt" is no report of a recovery."""
    words = text.split() or ["text"]
    statement = statement_in(words, Answers())
    is_a_recovery = words[0].lower() == "recovered" and (statement.symptom or not statement.text)
    return statement if statement.topic is None or is_a_recovery else statement_in(["text", *words], Answers())


def relayed(text: str, kind: str | None) -> list[Statement]:
    """Reads words that an assistant passes on. Whatever heading they come under, a complaint in them is heard."""
    words = [*([kind] if kind else []), *text.split()] or ["text"]
    statement = statement_in(words, Answers())
    in_own_words = statement_in(["text", text], Answers())
    names_no_symptom = statement.symptom is None and statement.text != ""
    if statement.topic in (Topic.SYMPTOM, Topic.RECOVERY) and names_no_symptom:
        return [in_own_words]
    is_read = statement.topic in (None, Topic.TEXT, Topic.PREFERENCE, Topic.SYMPTOM, Topic.RECOVERY, Topic.HISTORY)
    if is_read or read(text).concern is None:
        return [statement]
    return [in_own_words, statement] if kind else [in_own_words]


def _with_what_was_said(answers: Answers, mention: Mention) -> Answers:
    """Words such as "getting worse" answer a question, unless an option has answered it."""
    severity = mention.severity if answers.severity is None else answers.severity
    worsening = mention.is_worsening if answers.worsening is None else answers.worsening
    return replace(answers, severity=severity, worsening=worsening)
