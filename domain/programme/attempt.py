"""A reply such as "yesterday: done 3, 40 min" is read as an attempt at a step."""

import re
from collections.abc import Callable
from datetime import date

from stridewatch.domain.core.days import DAY, WEEKDAYS
from stridewatch.domain.memory.attempt import Attempt

HOW_TO_REPLY = "done 4 (the number is how it felt, 1 to 5), not yet, or fright"

_DAY = r"today|yesterday|(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
_OUTCOME = rf"""
    (?P<missed>not\ yet|not\ done|not\ met|failed)
    | (?: (?P<met>done|did\ it|passed|yes) | (?P<no>no) )
      # These words must stand alone: "passed out" and "no idea" are no reports.
      (?= $ | \s?[^\w\s?] | \s(?:\d|but\b|and\b|felt|feeling|comfort|on\b|{_DAY}) )
"""
_ONLY_A_FEELING = r"(?= [1-5] (?:\s?/\s?5|\ of\ 5)? $ )"  # "4" or "4/5", where the note has asked for it
_FEELING = r"""
    (?: (?:feeling|felt|comfort):?\s (?:like\s)? (?:a\s)? )?  # "felt like a "
    (?P<feeling>[1-5])
    (?: \s?/\s?5 | \s(?:out\ )?of\ 5 )?                       # "/5", " out of 5"
    (?!                                                       # The digit must not begin some other figure:
        [\d/] | [.,:]\d                                       # "40", "4.5"
        | \s?(?:x|k|m|km|mi|h)\b                              # "4 km"
        | \s?(?:min|mile|hour|time|lap|length|width|set|day|ride|rep|sec)
    )
"""
# It matches "done 4", "not yet", "monday: did it, felt like a 3" and "done 4 on tuesday".
_REPORT = re.compile(
    rf"""
    (?: (?P<day>{_DAY}) [:,]? \s )?
    (?: {_OUTCOME} | {_ONLY_A_FEELING} )
    (?: \s (?:on\s)? (?P<day_after>{_DAY}) \b )?
    (?:
        \W* {_FEELING}
        (?: \s (?:on\s)? (?P<day_last>{_DAY}) (?=$|[,.!]) )?
    )?
    """,
    re.VERBOSE,
)
# It matches up to the report in "cold water, but done 4" and "bike check passed".
_REPORT_FURTHER_ON = re.compile(r"(?:[.,!]|\bbut|\bcheck) (?=done|passed|not yet)")
_MINUTES = re.compile(r"\b(\d{1,3}) ?min")

_SCARE = r"fright(?:ened)?|near[- ]miss|close call|panic(?:ked)?|a scare"
_ACCIDENT = r"crashed|a crash(?! helmet)|fell(?! asleep)|knocked off|(?:nearly|almost) (?:hit|drowned)"
_FRIGHT = re.compile(rf"\b(?:{_SCARE}|{_ACCIDENT})\b")
# A denial reaches over three words, but not past an "and". This matches "didn't have any " before "fright".
_NO = r"no|not|never|without|zero|none|nor|\w+n't|dont|didnt|free of|recovered from|no longer|over (?:the|my)"
_DENIAL = re.compile(rf"\b(?:{_NO})\b(?: (?!and\b)[\w']+){{0,3}} $")
DENIAL_REACH = 60  # characters
# It matches a day that opens the text or follows "on", and "yesterday" anywhere.
_DAY_NAMED = re.compile(rf"^(?:{_DAY})\b|\byesterday\b|(?<=\bon )(?:{_DAY})\b")


def attempt_in(words: str, today: date, day_meant_by: Callable[[bool | None], date]) -> Attempt | None:
    """Reads folded words as an attempt, or returns None where they are about something else.

    Where they name no day, `day_meant_by` picks one, given whether the step's signal was met.
    """
    report = _report_in(words)
    if report is None:
        return _fright_alone(words, today, day_meant_by)
    other_words = f"{words[: report.start()]}. {words[report.end() :]}"
    day_name = report["day"] or report["day_after"] or report["day_last"]
    met = _was_met(report)
    minutes = _MINUTES.search(other_words)
    return Attempt(
        day=_latest_day_called(day_name, today) if day_name else day_meant_by(met),
        met=met,
        feeling=int(report["feeling"]) if report["feeling"] else None,
        fright=_tells_of_a_fright(other_words),
        minutes=int(minutes[1]) if minutes else None,
    )


def _report_in(words: str) -> re.Match[str] | None:
    if report := _REPORT.match(words):
        return report
    lead_in = _REPORT_FURTHER_ON.search(words)
    return _REPORT.match(words, lead_in.end()) if lead_in else None


def _was_met(report: re.Match[str]) -> bool | None:
    if report["met"]:
        return True
    if report["missed"] or report["no"]:
        return False
    return None


def _fright_alone(words: str, today: date, day_meant_by: Callable[[bool | None], date]) -> Attempt | None:
    if not _tells_of_a_fright(words):
        return None
    named = _DAY_NAMED.search(words)
    day = _latest_day_called(named[0], today) if named else day_meant_by(False)
    return Attempt(day, fright=True)


def _tells_of_a_fright(words: str) -> bool:
    lead_ins = (words[: found.start()][-DENIAL_REACH:] for found in _FRIGHT.finditer(words))
    return any(not _DENIAL.search(lead_in) for lead_in in lead_ins)


def _latest_day_called(name: str, today: date) -> date:
    if name == "today":
        return today
    if name == "yesterday":
        return today - DAY
    weekday = WEEKDAYS.index(name[:3].capitalize())
    days_ago = (today.weekday() - weekday) % 7
    return today - days_ago * DAY
