"""Goal and start times, as people write them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import time
from itertools import pairwise
from math import log

from stridewatch.domain.core.clock import time_of_day
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import clock_time
from stridewatch.domain.errors import InputError
from stridewatch.domain.workout.title import HALF_MARATHON_M, race_distance_m

# World records as of 2025, in metres and seconds.
RECORDS = (
    (800, 100),
    (5000, 755),
    (10_000, 1571),
    (21_097.5, 3402),
    (42_195, 7235),
    (100_000, 21_935),
    (160_934, 39_099),
)
SLOWEST_S_PER_KM = 45 * 60

_TIME = r"\d{1,3}(?::\d\d){1,2}|\d{1,3} ?h(?: ?\d\d?)?(?: ?m(?:in)?)?|\d{1,3} ?min"
_GOAL = re.compile(
    rf"\b(?:goal|target|sub|ziel)\b[ a-z]{{0,8}}[-:=]? ?({_TIME}|(?<=sub.)[2-6](?! ?k|[.,]\d))(?![\d:]| ?(?:min)? ?/)",
    re.IGNORECASE,
)
_START = re.compile(r"\b(?:starts?|gun)\b(?: time| at)?:? ?(\d\d?[:.h]\d\d(?: ?[ap]m)?|\d\d? ?[ap]m)", re.IGNORECASE)
SHORTEST_RACE_M, LONGEST_RACE_M = 800, 500_000


def race_m(text: str, units: Units | None) -> float:
    written = re.sub(r"(?<=\d) ?M$", " mi", text.strip()) if re.fullmatch(r"\d{1,3} ?M", text.strip()) else text
    distance_m = None if text.strip().startswith("-") else race_distance_m(written, units or Units.KM)
    if distance_m is None or not SHORTEST_RACE_M <= distance_m <= LONGEST_RACE_M:
        raise InputError(
            f"{text[:40]!r} is not a race of 800 m to 500 km. Write 5k, half, marathon, or a distance such as 100mi."
        )
    return distance_m


def record_s(distance_m: float) -> float:
    (d1, t1), (d2, t2) = next((pair for pair in pairwise(RECORDS) if distance_m <= pair[1][0]), RECORDS[-2:])
    return float(t1 * (distance_m / d1) ** (log(t2 / t1) / log(d2 / d1)))


def goal_s(text: str, distance_m: float) -> int:
    """`1:45` is hours and minutes from the half marathon up, and wherever minutes and seconds cannot be meant."""
    written = text.strip().lower().removeprefix("sub").strip(" -")
    parts = [int(part) for part in re.findall(r"\d+", written)] if re.fullmatch(rf"{_TIME}|0", written) else []
    if not parts or any(part > 59 for part in parts[1:]):
        raise InputError(f"{text[:30]!r} is not a goal time. Write it as 24:30 or 3:30:00.")
    first, second, third = [*parts, 0, 0][:3]
    in_hours, in_minutes = 3600 * first + 60 * second + third, 60 * first + second
    if len(parts) == 3 or "h" in written or "min" in written:
        seconds = in_minutes if "h" not in written and "min" in written else in_hours
    elif distance_m >= 0.99 * HALF_MARATHON_M:
        seconds = in_hours if 1000 * in_hours / distance_m <= SLOWEST_S_PER_KM else in_minutes
    else:
        seconds = in_hours if in_minutes < record_s(distance_m) and in_hours <= 0.9 * distance_m else in_minutes
    if seconds < record_s(distance_m):
        why = f"faster than the world record, about {clock_time(record_s(distance_m))}" if seconds else "zero"
        raise InputError(
            f"The goal {clock_time(seconds)} is {why}. Write it as H:MM:SS, or leave it out for an effort plan."
        )
    if 1000 * seconds / distance_m > SLOWEST_S_PER_KM:
        raise InputError(f"The goal {clock_time(seconds)} is slower than 45 min a km. Write it as H:MM:SS.")
    return seconds


def goals_s(text: str, distance_m: float) -> tuple[int, ...]:
    """One goal, or A, B and perhaps C."""
    goals = tuple(goal_s(part, distance_m) for part in re.split(r"[,/]", text))
    if len(goals) > 3 or list(goals) != sorted(goals):
        raise InputError("Give up to three goals, the fastest first, as in 3:25,3:30,3:45.")
    return goals


def goal_in(texts: Sequence[str], distance_m: float) -> tuple[int, ...]:
    """As in "Berlin, goal 3:30". One that cannot be true is no goal."""
    for match in (match for text in texts for match in _GOAL.finditer(text[:2000])):
        with suppress(InputError):
            return (goal_s(f"{match[1]}h" if match[1].isdigit() else match[1], distance_m),)
    return ()


def start_in(texts: Sequence[str]) -> time | None:
    """Not that of a bus or a bag drop."""
    for match in (match for text in texts for match in _START.finditer(text[:2000])):
        if re.search(
            r"(?:bus|shuttle|train|expo|drop|briefing|check-?in|up)(?:es|s)? $",
            match.string[: match.start()],
            re.IGNORECASE,
        ):
            continue
        with suppress(InputError):
            return time_of_day(match[1])
    return None
