"""Race distances, goal times and start times are read here, as people write them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import time

from stridewatch.domain.ability.records import record_s
from stridewatch.domain.core.clock import time_of_day
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import clock_time
from stridewatch.domain.errors import InputError
from stridewatch.domain.workout.race_name import HALF_MARATHON_M, race_distance_m

SHORTEST_RACE_M = 800
LONGEST_RACE_M = 500_000
STEEPEST_M_PER_KM = 600  # as in a vertical kilometre
SLOWEST_S_PER_KM = 45 * 60
SLOWEST_SHORT_RACE_S_PER_M = 0.9  # 15 min a km
TIMED_IN_HOURS_FROM_M = 0.99 * HALF_MARATHON_M  # 21 km is a half marathon too
MOST_GOALS = 3
SEARCHED_CHARACTERS = 2000  # of an event's name or description

_MILES = re.compile(r"(\d{1,3}) ?M")  # "50M"

_WITH_COLONS = r"\d{1,3}(?::\d\d){1,2}"  # "24:30", "3:30:00"
_IN_HOURS = r"\d{1,3} ?h(?: ?\d\d?)?(?: ?m(?:in)?)?"  # "4h", "3h30", "3 h 30 min"
_IN_MINUTES = r"\d{1,3} ?min"  # "45 min"
_TIME = rf"{_WITH_COLONS}|{_IN_HOURS}|{_IN_MINUTES}"

_GOAL_LABEL = r"\b(?:goal|target|sub|ziel)\b[ a-z]{0,8}[-:=]? ?"  # "goal ", "target time: "
_HOURS_AFTER_SUB = r"(?<=sub.)[2-6](?! ?k|[.,]\d)"  # the 3 of "sub 3", but not the 5 of "sub 5k"
_NOT_CUT_SHORT_OR_A_PACE = r"(?![\d:]| ?(?:min)? ?/)"  # "goal 5:00/km" gives no finish time
_GOAL = re.compile(rf"{_GOAL_LABEL}({_TIME}|{_HOURS_AFTER_SUB}){_NOT_CUT_SHORT_OR_A_PACE}", re.IGNORECASE)

_START_LABEL = r"\b(?:starts?|gun)\b(?: time| at)?:? ?"  # "starts at ", "gun time: "
_TIME_OF_DAY = r"\d\d?[:.h]\d\d(?: ?[ap]m)?|\d\d? ?[ap]m"  # "9:15", "9h15", "7 am"
_START = re.compile(rf"{_START_LABEL}({_TIME_OF_DAY})", re.IGNORECASE)
# It matches what stands before "start" in "buses start 6:00" and "warm-up starts at 8:30".
_NOT_THE_RACE = re.compile(r"(?:bus|shuttle|train|expo|drop|briefing|check-?in|up)(?:es|s)? $", re.IGNORECASE)


def race_m(text: str, units: Units | None) -> float:
    written = text
    if miles := _MILES.fullmatch(text.strip()):
        written = f"{miles[1]} mi"
    is_negative = text.strip().startswith("-")
    distance_m = None if is_negative else race_distance_m(written, units or Units.KM)
    if distance_m is None or not SHORTEST_RACE_M <= distance_m <= LONGEST_RACE_M:
        raise InputError(
            f"{text[:40]!r} is not a race of 800 m to 500 km. Write 5k, half, marathon, or a distance such as 100mi."
        )
    return distance_m


def checked_climb_m(climb_m: float, distance_m: float) -> int:
    if not 0 <= 1000 * climb_m / distance_m <= STEEPEST_M_PER_KM:
        raise InputError(f"{climb_m:g} m of climb does not fit that race. Give its ascent in metres with --climb-m.")
    return round(climb_m)


def goal_s(text: str, distance_m: float) -> int:
    """Reads one goal time, and refuses one that cannot be meant for that distance."""
    seconds = _seconds_in(text, distance_m)
    if seconds < record_s(distance_m):
        why = f"faster than the world record, about {clock_time(record_s(distance_m))}" if seconds else "zero"
        raise InputError(
            f"The goal {clock_time(seconds)} is {why}. Write it as H:MM:SS, or leave it out for an effort plan."
        )
    if _is_too_slow(seconds, distance_m):
        raise InputError(f"The goal {clock_time(seconds)} is slower than 45 min a km. Write it as H:MM:SS.")
    return seconds


def goals_s(text: str, distance_m: float) -> tuple[int, ...]:
    """Reads one goal, or A, B and perhaps C."""
    goals = tuple(goal_s(part, distance_m) for part in re.split(r"[,/]", text))
    if len(goals) > MOST_GOALS or list(goals) != sorted(goals):
        raise InputError("Give up to three goals, the fastest first, as in 3:25,3:30,3:45.")
    return goals


def main_goal_of(goals_s: Sequence[int]) -> int | None:
    """The main goal is the B goal where several are given, and otherwise the only one."""
    if len(goals_s) > 1:
        return goals_s[1]
    return goals_s[0] if goals_s else None


def goal_in(texts: Sequence[str], distance_m: float) -> tuple[int, ...]:
    """Finds the goal in a text such as "Berlin, goal 3:30". One that cannot be true is passed over."""
    for match in _matches_in(texts, _GOAL):
        written = f"{match[1]}h" if match[1].isdigit() else match[1]
        with suppress(InputError):
            return (goal_s(written, distance_m),)
    return ()


def start_in(texts: Sequence[str]) -> time | None:
    """Finds the start of the race itself, and not that of a bus or a bag drop."""
    for match in _matches_in(texts, _START):
        words_before = match.string[: match.start()]
        if _NOT_THE_RACE.search(words_before):
            continue
        with suppress(InputError):
            return time_of_day(match[1])
    return None


def _matches_in(texts: Sequence[str], pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
    for text in texts:
        yield from pattern.finditer(text[:SEARCHED_CHARACTERS])


def _seconds_in(text: str, distance_m: float) -> int:
    written = text.strip().lower().removeprefix("sub").strip(" -")
    parts = [int(part) for part in re.findall(r"\d+", written)] if re.fullmatch(rf"{_TIME}|0", written) else []
    if not parts or any(part > 59 for part in parts[1:]):
        raise InputError(f"{text[:30]!r} is not a goal time. Write it as 24:30 or 3:30:00.")
    first, second, third = [*parts, 0, 0][:3]
    as_hours_s = 3600 * first + 60 * second + third
    as_minutes_s = 60 * first + second
    if len(parts) == 3 or "h" in written:
        return as_hours_s
    if "min" in written:
        return as_minutes_s
    return _likelier_s(as_hours_s, as_minutes_s, distance_m)


def _likelier_s(as_hours_s: int, as_minutes_s: int, distance_m: float) -> int:
    """`1:45` is hours and minutes from the half marathon up, and wherever minutes and seconds cannot be meant."""
    if distance_m >= TIMED_IN_HOURS_FROM_M:
        return as_minutes_s if _is_too_slow(as_hours_s, distance_m) else as_hours_s
    if as_minutes_s < record_s(distance_m) and as_hours_s <= SLOWEST_SHORT_RACE_S_PER_M * distance_m:
        return as_hours_s
    return as_minutes_s


def _is_too_slow(time_s: int, distance_m: float) -> bool:
    return 1000 * time_s / distance_m > SLOWEST_S_PER_KM
