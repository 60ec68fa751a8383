"""Turns a workout's text into steps and totals, as Intervals.icu does.

It shares nothing with the code that it tests.
"""

import re

from stridewatch.providers.sandbox.account import Row

SPEED_M_S = 3.0
_METRES = {"km": 1000, "mi": 1609.344, "mtr": 1}
_SECONDS = {"h": 3600, "m": 60, "s": 1}

_REPEAT = re.compile(r"^[^-].*?(\d+)x$|^(\d+)x$", re.MULTILINE)  # a line such as "Main set 6x", or just "6x"
_LENGTH = re.compile(r"(?P<number>[\d.]+)(?P<unit>km|mi|mtr)")  # "1.5km"
_DURATION = re.compile(r"(\d+[hms])+")  # "1h30m"
_PART_OF_A_DURATION = re.compile(r"(\d+)([hms])")


def with_steps(fields: Row) -> Row:
    if fields.get("category") != "WORKOUT":
        return {**fields, "workout_doc": None}
    steps = []
    for block in (fields.get("description") or "").split("\n\n"):
        steps += _steps_of(block)
    if not steps:
        return {"workout_doc": None, **fields}
    whole = _total(steps, reps=1)
    return {**fields, "workout_doc": whole, "distance": whole["distance"], "moving_time": round(whole["duration"])}


def _steps_of(block: str) -> list[Row]:
    """Reads one paragraph. If it is repeated, its steps become the parts of a single step."""
    steps = []
    for line in block.splitlines():
        if not line.startswith("-"):
            continue
        if step := _step(line):
            steps.append(step)
    repeat = _REPEAT.search(block)
    if repeat and steps:
        return [_total(steps, reps=int(repeat[1] or repeat[2]))]
    return steps


def _step(line: str) -> Row | None:
    for word in line.lstrip("- ").split():
        if length := _LENGTH.fullmatch(word):
            metres = float(length["number"]) * _METRES[length["unit"]]
            return {"distance": metres, "duration": metres / SPEED_M_S}
        if _DURATION.fullmatch(word):
            parts = _PART_OF_A_DURATION.findall(word)
            return {"duration": sum(int(number) * _SECONDS[unit] for number, unit in parts)}
    return None


def _total(steps: list[Row], reps: int) -> Row:
    sums = {name: reps * sum(step.get(name, 0) for step in steps) for name in ("distance", "duration")}
    return {"reps": reps, "steps": steps, **sums}
