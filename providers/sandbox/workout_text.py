"""Turns a workout's text into steps and totals, as Intervals.icu does.

It shares nothing with the code that it tests.
"""

import re

from stridewatch.providers.sandbox.account import Row

SPEED_M_S = 3.0
_METRES = {"km": 1000, "mi": 1609.344, "mtr": 1, "meters": 1}

_REPEAT = re.compile(r"^(?!-).*?\b(\d+)x(?!\S)", re.MULTILINE)  # a line such as "Main set 6x", "10x" or "8x hills"
_LENGTH = re.compile(r"(?P<number>\d+(?:\.\d+)?)(?P<unit>km|mi|mtr|meters)")  # "1.5km"
_DURATION = re.compile(r"(?=\d+[hms'\"])(?:(\d+)h)?(?:(\d+)[m'])?(?:(\d+)[s\"]?)?")  # "1h30m", "1m30"
_PACE = re.compile(r"(\d+):(\d\d)(?:-(\d+):(\d\d))?/(km|mi) Pace")
_ZONE_OR_SHARE = re.compile(r"(?<!\S)(?:Z(\d)(?:-Z(\d))?|(\d+)(?:-(\d+))?%)(?: (Pace|HR|LTHR))?(?!\S)")
# A target's key, then its units for a zone and for a share. Without a word it is power.
_TARGETS = {
    "Pace": ("pace", "pace_zone", "%pace"),
    "HR": ("hr", "hr_zone", "%hr"),
    "LTHR": ("hr", "hr_zone", "%lthr"),
    None: ("power", "power_zone", "%ftp"),
}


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
    """Reads one paragraph. The steps below a count become the parts of a single step."""
    repeat = _REPEAT.search(block)
    if repeat is None:
        return _steps_in(block)
    repeated = _steps_in(block[repeat.end() :].partition("\n")[2])
    return _steps_in(block[: repeat.start()]) + ([_total(repeated, reps=int(repeat[1]))] if repeated else [])


def _steps_in(text: str) -> list[Row]:
    lengths = ((line, _length(line)) for line in text.splitlines() if line.startswith("-"))
    return [_with_its_target(length, line) for line, length in lengths if length]


def _length(line: str) -> Row | None:
    for word in line.lstrip("- ").split():
        if length := _LENGTH.fullmatch(word):
            metres = float(length["number"]) * _METRES[length["unit"]]
            return {"distance": metres, "duration": metres / SPEED_M_S}
        if duration := _DURATION.fullmatch(word):
            hours, minutes, seconds = (int(part or 0) for part in duration.groups())
            return {"duration": 3600 * hours + 60 * minutes + seconds}
    return None


def _with_its_target(step: Row, line: str) -> Row:
    """A timed step at a stated pace gets a distance too."""
    if pace := _PACE.search(line):
        start = 60 * int(pace[1]) + int(pace[2])
        end = 60 * int(pace[3]) + int(pace[4]) if pace[3] else start
        distance = step["duration"] * _METRES[pace[5]] * 2 / (start + end)
        return {"distance": distance, **step, "pace": {"start": start, "end": end, "units": f"secs/{pace[5]}"}}
    if target := _ZONE_OR_SHARE.search(line):
        key, zone_units, share_units = _TARGETS[target[5]]
        start = int(target[1] or target[3])
        end = int(target[2] or target[4] or start)
        return {**step, key: {"start": start, "end": end, "units": zone_units if target[1] else share_units}}
    return step


def _total(steps: list[Row], reps: int) -> Row:
    sums = {name: reps * sum(step.get(name, 0) for step in steps) for name in ("distance", "duration")}
    return {"reps": reps, "steps": steps, **sums}
