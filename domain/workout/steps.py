"""Intervals.icu's workout text. A step is a line that starts with a dash; `400m` is minutes and `400mtr` metres."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from stridewatch.domain.core.units import MILE_M, Units

_STEP = re.compile(
    r"^\s*-.*?(?<![\w.:/-])(?P<amount>(?P<length>\d+(?:\.\d+)?)(?P<unit>km|mi|mtr)"
    r"|(?=\d+[hms'\"])(?:(?P<h>\d+)h)?(?:(?P<m>\d+)[m'])?(?:(?P<s>\d+)[s\"])?)(?![\w/])"
)
_REPEAT = re.compile(r"^(?!\s*-).*?(?<![\w.])(?P<times>\d+)x\s*$")
_PROSE = re.compile(r"\b(?:a|the|at|from|to|after|before|every)\b", re.IGNORECASE)
_TARGET = re.compile(r"\bz\d|%|\bpace\b|\bhr\b|\beasy\b", re.IGNORECASE)
_METRES = {"km": 1000.0, "mi": MILE_M, "mtr": 1.0}
LEAST_KEPT = 0.4  # of the steps outside repeats, before the repeats have to give


@dataclass(frozen=True, slots=True)
class _Step:
    line: int
    match: re.Match[str]
    repeat_line: int | None
    times: int

    def size_m(self, s_per_m: float) -> float:
        match = self.match
        if match["unit"]:
            return float(match["length"]) * _METRES[match["unit"]]
        return (3600 * int(match["h"] or 0) + 60 * int(match["m"] or 0) + int(match["s"] or 0)) / s_per_m


def has_steps(text: str) -> bool:
    return any(map(_STEP.match, text.splitlines()))


def distance_step(distance_m: float, units: Units) -> str:
    return f"{round(distance_m / units.metres, 2):g}{units}"


def time_step(time_s: float) -> str:
    hours, minutes = divmod(max(1, round(time_s / 60)), 60)
    return (f"{hours}h" if hours else "") + (f"{minutes}m" if minutes else "")


def as_prose(text: str) -> str:
    """The same words, no longer read as steps."""
    return "\n".join(re.sub(r"^\s*-\s*", "· ", line) if _STEP.match(line) else line for line in text.split("\n"))


def scaled(text: str, factor: float, pace_s_per_km: float) -> str:
    """The workout at that share of its length. Repeats keep their form, and are only made fewer if they must be."""
    lines, s_per_m = text.split("\n"), pace_s_per_km / 1000
    steps = list(_steps(lines))
    plain_m = sum(step.size_m(s_per_m) for step in steps if step.repeat_line is None)
    repeated_m = sum(step.times * step.size_m(s_per_m) for step in steps if step.repeat_line is not None)
    target_m = factor * (plain_m + repeated_m)
    if repeated_m and target_m - repeated_m < LEAST_KEPT * plain_m + (not plain_m):
        share, repeated_m = factor, 0
        for step in (step for step in steps if step.repeat_line is not None):
            assert step.repeat_line is not None
            times = max(1, int(step.times * share + 1e-6))
            lines[step.repeat_line] = re.sub(r"\d+(?=x\s*$)", str(times), lines[step.repeat_line])
            repeated_m += times * step.size_m(s_per_m)
    for step in (step for step in steps if step.repeat_line is None and plain_m):
        lines[step.line] = _resized(step, max(0.1, (target_m - repeated_m) / plain_m))
    return "\n".join(lines)


def _steps(lines: list[str]) -> Iterator[_Step]:
    repeat_line, times = None, 1
    for number, line in enumerate(lines):
        if not line.strip():
            repeat_line, times = None, 1
        elif repeat := _REPEAT.match(line):
            repeat_line, times = number, int(repeat["times"])
        elif (match := _STEP.match(line)) and not _is_a_remark(match):
            yield _Step(number, match, repeat_line, times)


def _is_a_remark(match: re.Match[str]) -> bool:
    """As in "- take a gel at 45m", which is the athlete's prose and must keep its figure."""
    words = match.string[: match.start("amount")] + match.string[match.end("amount") :]
    return bool(_PROSE.search(words)) and not _TARGET.search(words)


def _resized(step: _Step, factor: float) -> str:
    match = step.match
    if match["unit"]:
        digits = -1 if match["unit"] == "mtr" else 2
        amount = f"{max(round(float(match['length']) * factor + 1e-9, digits), 10.0**-digits):g}{match['unit']}"
    else:
        time_s = step.size_m(1) * factor
        amount = time_step(time_s) if time_s >= 120 else f"{max(5, round(time_s))}s"
    return match.string[: match.start("amount")] + amount + match.string[match.end("amount") :]
