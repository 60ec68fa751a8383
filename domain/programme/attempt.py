"""One try at a step, and how to write it in a reply."""

import re
from dataclasses import dataclass, replace
from datetime import date

from stridewatch.domain.days import DAY, WEEKDAYS
from stridewatch.domain.wording import folded

HOW_TO_REPLY = "done 4 (the number is how it felt, 1 to 5), not yet, or fright"

_DAY = r"today|yesterday|(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
_OUTCOME = re.compile(
    rf"(?:(?:{_DAY})[:,]? )?(?:(?P<missed>not yet|not done|not met|failed|no(?=$|[,.!]| \d))|done|did it|passed|yes(?=$|[,.!]| \d))"
    r"(?![a-z]|\?)|(?=[1-5](?: ?/ ?5| of 5)?$)"
)
_FEELING = re.compile(
    rf"[ ,.:;!(-]*(?:(?:{_DAY}),? )?(?:(?:feeling|felt|comfort):? )?([1-5])(?: ?/ ?5| (?:out )?of 5)?"
    rf"(?=$|[)!;]|[,.](?!\d)| (?:-|\(|and\b|but\b|on\b|{_DAY}|\d+ ?min))"
)
_MINUTES = re.compile(r"\b(\d{1,3}) ?min")
_FRIGHT = re.compile(
    r"\b(?:fright(?:ened)?|near[- ]miss|close call|panic(?:ked)?|a scare|(?:got|was) scared|crash(?:ed)?)\b"
)
_DENIED = re.compile(r"(?:\b(?:no|not|never|without|less|didnt)|n't)(?: (?!yet\b)\w+){0,2} $")


@dataclass(frozen=True, slots=True)
class Attempt:
    """It is stored. None is not known, as for a session that was only recorded."""

    day: date
    stage: str = ""  # the id of the step that it was aimed at
    met: bool | None = None
    feeling: int | None = None
    fright: bool = False
    minutes: int | None = None
    remark: str = ""

    @property
    def is_reported(self) -> bool:
        return self.met is not None or self.fright or self.feeling is not None

    def amended(self, later: "Attempt") -> "Attempt":
        """A second word on the same session fills in or corrects the first. A fright is never taken back."""
        return replace(
            self,
            stage=self.stage or later.stage,
            met=self.met if later.met is None else later.met,
            feeling=later.feeling or self.feeling,
            fright=self.fright or later.fright,
            minutes=later.minutes or self.minutes,
            remark=later.remark or self.remark,
        )


def attempt_in(text: str, today: date, unnamed_day: date) -> Attempt | None:
    """None where the reply is about something else."""
    words = " ".join(folded(text[:300]).replace("’", "'").split()).strip(" .\"'*")
    fright = any(not _DENIED.search(words[: found.start()]) for found in _FRIGHT.finditer(words))
    if (outcome := _OUTCOME.match(words)) is None and not fright:
        return None
    feeling, minutes = _FEELING.match(words, outcome.end()) if outcome else None, _MINUTES.search(words)
    return Attempt(
        day=_day_named(words, today) or unnamed_day,
        met=not outcome["missed"] if outcome and outcome[0] else None,
        feeling=int(feeling[1]) if feeling else None,
        fright=fright,
        minutes=int(minutes[1]) if minutes else None,
        remark=text.strip() if len(words.split()) > 3 else "",
    )


def _day_named(words: str, today: date) -> date | None:
    """Only beside the outcome, since "sun" or "Friday" further on may mean anything."""
    named = re.match(
        rf"(?:(?:not yet|[a-z]+)(?: [1-5](?:/5)?)?,? (?:on )?)??({_DAY})(?=$|[:,.!]| (?:done|not|fright|\d))", words
    )
    if named is None:
        return None
    if named[1] in ("today", "yesterday"):
        return today - DAY * (named[1] == "yesterday")
    return today - (today.weekday() - WEEKDAYS.index(named[1][:3].capitalize())) % 7 * DAY
