"""One try at a step, and how to write it in a reply."""

import re
from collections.abc import Callable
from datetime import date

from stridewatch.domain.core.days import DAY, WEEKDAYS
from stridewatch.domain.health.mentions import ends_in_a_denial
from stridewatch.domain.memory.attempt import Attempt

HOW_TO_REPLY = "done 4 (the number is how it felt, 1 to 5), not yet, or fright"

_DAY = r"today|yesterday|(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
_REPORT = re.compile(
    rf"""(?:(?P<day>{_DAY})[:,]?\s)?
    (?: (?P<missed>not\ yet|not\ done|not\ met|failed)
      | (?: (?P<met>done|did\ it|passed|yes) | (?P<no>no) )  # alone: "passed out" and "no idea" are no reports
        (?=$|\s?[^\w\s?]|\s(?:\d|but\b|and\b|felt|feeling|comfort|on\b|{_DAY}))
      | (?=[1-5](?:\s?/\s?5|\ of\ 5)?$)                       # the feeling that was asked for
    )
    (?:\s(?:on\s)?(?P<day_after>{_DAY})\b)?
    (?: \W*(?:(?:feeling|felt|comfort):?\s(?:like\s)?(?:a\s)?)?(?P<feeling>[1-5])(?:\s?/\s?5|\s(?:out\ )?of\ 5)?
        (?![\d/]|[.,:]\d|\s?(?:x|k|m|km|mi|h)\b|\s?(?:min|mile|hour|time|lap|length|width|set|day|ride|rep|sec))
        (?:\s(?:on\s)?(?P<day_last>{_DAY})(?=$|[,.!]))?
    )?""",
    re.VERBOSE,
)
_REPORT_FURTHER_ON = re.compile(r"(?:[.,!]|\bbut|\bcheck) (?=done|passed|not yet)")
_MINUTES = re.compile(r"\b(\d{1,3}) ?min")
_FRIGHT = re.compile(
    r"\b(?:fright(?:ened)?|near[- ]miss|close call|panic(?:ked)?|a scare|crashed|a crash(?! helmet)|fell(?! asleep)|knocked off"
    r"|(?:nearly|almost) (?:hit|drowned))\b"
)
_DAY_NAMED = re.compile(rf"^(?:{_DAY})\b|\byesterday\b|(?<=\bon )(?:{_DAY})\b")


def attempt_in(words: str, today: date, day_meant_by: Callable[[bool | None], date]) -> Attempt | None:
    """`words` are folded. None where they are about something else."""
    later = _REPORT_FURTHER_ON.search(words)
    report = _REPORT.match(words) or (_REPORT.match(words, later.end()) if later else None)
    rest = f"{words[: report.start()]}. {words[report.end() :]}" if report else words
    fright = any(not ends_in_a_denial(rest[: found.start()]) for found in _FRIGHT.finditer(rest))
    if report is None:
        named = _DAY_NAMED.search(words)
        return Attempt(_day(named[0], today) if named else day_meant_by(False), fright=True) if fright else None
    day, minutes = report["day"] or report["day_after"] or report["day_last"], _MINUTES.search(rest)
    met = bool(report["met"]) if report["met"] or report["missed"] or report["no"] else None
    return Attempt(
        day=_day(day, today) if day else day_meant_by(met),
        met=met,
        feeling=int(report["feeling"]) if report["feeling"] else None,
        fright=fright,
        minutes=int(minutes[1]) if minutes else None,
    )


def _day(name: str, today: date) -> date:
    if name in ("today", "yesterday"):
        return today if name == "today" else today - DAY
    return today - (today.weekday() - WEEKDAYS.index(name[:3].capitalize())) % 7 * DAY
