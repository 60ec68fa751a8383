"""How Intervals.icu turns a workout's text into steps and totals. Written apart from the code that it tests."""

import re

from stridewatch.providers.sandbox.account import Row

SPEED_M_S = 3.0
_METRES = {"km": 1000, "mi": 1609.344, "mtr": 1}
_SECONDS = {"h": 3600, "m": 60, "s": 1}


def with_steps(fields: Row) -> Row:
    if fields.get("category") != "WORKOUT":
        return {**fields, "workout_doc": None}
    steps = []
    for block in (fields.get("description") or "").split("\n\n"):
        found = [step for line in block.splitlines() if line.startswith("-") and (step := _step(line))]
        repeat = re.search(r"^[^-].*?(\d+)x$|^(\d+)x$", block, re.MULTILINE)
        steps += [_total(found, int(repeat[1] or repeat[2]))] if repeat and found else found
    if not steps:
        return {"workout_doc": None, **fields}
    whole = _total(steps, 1)
    return {**fields, "workout_doc": whole, "distance": whole["distance"], "moving_time": round(whole["duration"])}


def _step(line: str) -> Row | None:
    for word in line.lstrip("- ").split():
        if length := re.fullmatch(r"([\d.]+)(km|mi|mtr)", word):
            metres = float(length[1]) * _METRES[length[2]]
            return {"distance": metres, "duration": metres / SPEED_M_S}
        if re.fullmatch(r"(\d+[hms])+", word):
            return {"duration": sum(int(n) * _SECONDS[unit] for n, unit in re.findall(r"(\d+)(\w)", word))}
    return None


def _total(steps: list[Row], reps: int) -> Row:
    sums = {name: reps * sum(step.get(name, 0) for step in steps) for name in ("distance", "duration")}
    return {"reps": reps, "steps": steps, **sums}
