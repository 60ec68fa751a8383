"""Reads, writes and rescales Intervals.icu's workout text.

A step is a line that starts with a dash. In it, `400m` is minutes and `400mtr` is metres.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from stridewatch.domain.core.units import MILE_M, Units

# Repeats are spared while the steps outside them can keep this share of their length.
PLAIN_SHARE_BEFORE_REPEATS_GIVE = 0.4
LEAST_PLAIN_SHARE = 0.1  # no step outside the repeats is cut below this share of its length
IN_MINUTES_FROM_S = 120  # a shorter step is written in seconds
SHORTEST_STEP_S = 5

_METRES_PER_UNIT = {"km": 1000.0, "mi": MILE_M, "mtr": 1.0}
_DISTANCE = r"(?P<length>\d+(?:\.\d+)?)(?P<unit>km|mi|mtr)"  # "2.5km", "800mtr"
_DURATION = r"(?=\d+[hms'\"])(?:(?P<h>\d+)h)?(?:(?P<m>\d+)[m'])?(?:(?P<s>\d+)[s\"])?"  # "1h30m", "90s", "5'"
_STEP = re.compile(rf"^\s*-.*?(?<![\w.:/-])(?P<amount>{_DISTANCE}|{_DURATION})(?![\w/])")  # "- Jog 200mtr Z1"
_REPEAT_HEADING = re.compile(r"^(?!\s*-).*?(?<![\w.])(?P<times>\d+)x\s*$")  # "Main 5x"
_REPEAT_COUNT = re.compile(r"\d+(?=x\s*$)")
_LEADING_DASH = re.compile(r"^\s*-\s*")
_PROSE = re.compile(r"\b(?:a|the|at|from|to|after|before|every)\b", re.IGNORECASE)
_TARGET = re.compile(r"\bz\d|%|\bpace\b|\bhr\b|\beasy\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Step:
    line: int
    match: re.Match[str]
    repeat_line: int | None  # the line of its heading, such as "Main 5x"; None outside repeats
    times: int

    @property
    def time_s(self) -> int:
        hours, minutes, seconds = (int(self.match[part] or 0) for part in ("h", "m", "s"))
        return 3600 * hours + 60 * minutes + seconds

    def size_m(self, s_per_m: float) -> float:
        if unit := self.match["unit"]:
            return float(self.match["length"]) * _METRES_PER_UNIT[unit]
        return self.time_s / s_per_m


def has_steps(text: str) -> bool:
    return any(_STEP.match(line) for line in text.splitlines())


def distance_step(distance_m: float, units: Units) -> str:
    return f"{round(distance_m / units.metres, 2):g}{units}"


def time_step(time_s: float) -> str:
    hours, minutes = divmod(max(1, round(time_s / 60)), 60)
    if not hours:
        return f"{minutes}m"
    return f"{hours}h{minutes}m" if minutes else f"{hours}h"


def as_prose(text: str) -> str:
    """The words stay the same, but Intervals.icu no longer reads them as steps."""
    return "\n".join(_LEADING_DASH.sub("· ", line) if _STEP.match(line) else line for line in text.split("\n"))


def scaled(text: str, factor: float, pace_s_per_km: float) -> str:
    """Brings the workout to that share of its length. Repeats keep their form, and become fewer only if they must."""
    lines = text.split("\n")
    s_per_m = pace_s_per_km / 1000
    steps = list(_steps(lines))
    plain = [step for step in steps if step.repeat_line is None]
    repeated = [step for step in steps if step.repeat_line is not None]
    plain_m = sum(step.size_m(s_per_m) for step in plain)
    repeated_m = sum(step.times * step.size_m(s_per_m) for step in repeated)
    target_m = factor * (plain_m + repeated_m)

    # A workout that is all repeats has nothing else to give, so its repeats change unless it grows.
    least_plain_m = PLAIN_SHARE_BEFORE_REPEATS_GIVE * plain_m if plain_m else 1
    if repeated_m and target_m - repeated_m < least_plain_m:
        repeated_m = _scale_repeats(lines, repeated, factor, s_per_m)
    if plain_m:
        plain_share = max(LEAST_PLAIN_SHARE, (target_m - repeated_m) / plain_m)
        for step in plain:
            lines[step.line] = _resized(step, plain_share)
    return "\n".join(lines)


def _scale_repeats(lines: list[str], repeated: Sequence[_Step], factor: float, s_per_m: float) -> float:
    """Rewrites the counts in `lines`, and returns the metres that the repeats then hold."""
    repeated_m = 0.0
    for step in repeated:
        assert step.repeat_line is not None
        times = max(1, int(step.times * factor + 1e-6))  # the nudge keeps 2.9999999 from becoming 2
        lines[step.repeat_line] = _REPEAT_COUNT.sub(str(times), lines[step.repeat_line])
        repeated_m += times * step.size_m(s_per_m)
    return repeated_m


def _steps(lines: list[str]) -> Iterator[_Step]:
    repeat_line = None
    times = 1
    for number, line in enumerate(lines):
        step = _STEP.match(line)
        if not line.strip():  # a blank line ends the repeats
            repeat_line = None
            times = 1
        elif heading := _REPEAT_HEADING.match(line):
            repeat_line = number
            times = int(heading["times"])
        elif step and not _is_a_remark(step):
            yield _Step(line=number, match=step, repeat_line=repeat_line, times=times)


def _is_a_remark(match: re.Match[str]) -> bool:
    """A line such as "- take a gel at 45m" is the athlete's prose, and must keep its figure."""
    words = _with_amount(match, "")
    return bool(_PROSE.search(words)) and not _TARGET.search(words)


def _resized(step: _Step, factor: float) -> str:
    if unit := step.match["unit"]:
        digits = -1 if unit == "mtr" else 2  # about ten metres in every unit
        length = round(float(step.match["length"]) * factor + 1e-9, digits)  # the nudge rounds a half up
        shortest = 10.0**-digits
        return _with_amount(step.match, f"{max(length, shortest):g}{unit}")
    time_s = step.time_s * factor
    if time_s >= IN_MINUTES_FROM_S:
        return _with_amount(step.match, time_step(time_s))
    return _with_amount(step.match, f"{max(SHORTEST_STEP_S, round(time_s))}s")


def _with_amount(match: re.Match[str], amount: str) -> str:
    start, end = match.span("amount")
    return match.string[:start] + amount + match.string[end:]
