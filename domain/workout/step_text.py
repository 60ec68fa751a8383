"""Reads and writes Intervals.icu's workout text.

A step is a line that starts with a dash. In it, `400m` is minutes and `400mtr` is metres. A line with `5x` repeats the steps
below it, up to an empty line, and repeats cannot be nested.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from stridewatch.domain.core.units import MILE_M, Units
from stridewatch.domain.core.wording import capitalised, clock_time, paragraphs
from stridewatch.domain.training.target import Band, Pace, Scale, Target, is_hard, says_how_hard
from stridewatch.domain.workout.amount import Amount
from stridewatch.domain.workout.shorthand.figures import clock_s
from stridewatch.domain.workout.shorthand.grammar import notes_in, parse
from stridewatch.domain.workout.shorthand.tokens import Mark, tokens_in
from stridewatch.domain.workout.shorthand.vocabulary import Cue
from stridewatch.domain.workout.shorthand.writing import SECONDS_BELOW, in_units
from stridewatch.domain.workout.tree import Node, Repeat, Role, Step, Tree, steps_of, with_work_marked

MOST_LINES = 300
LONGEST_LINE = 200
MOST_UNKNOWN_WORDS = 2  # a line with more of them and no target is prose

_METRES_PER_UNIT = {"km": 1000.0, "mi": MILE_M, "mtr": 1.0, "meter": 1.0, "meters": 1.0}
_DISTANCE = rf"(?P<length>\d{{1,6}}(?:\.\d+)?)(?P<unit>{'|'.join(_METRES_PER_UNIT)})"  # "2.5km", "800mtr"
# "1h30m", "90s", "5'", and "1m30", whose seconds need no unit
_DURATION = r"(?=\d+[hms'\"])(?:(?P<h>\d{1,3})h)?(?:(?P<m>\d{1,5})[m'])?(?:(?P<s>\d{1,5})(?:[s\"]|(?<=[m']\d\d)))?"
_LENGTH = re.compile(rf"(?<![^\s-])(?<!\w-)(?:{_DISTANCE}|{_DURATION})(?<=\S)(?![^\s,;])")
_COUNT = re.compile(r"(?<![\w.])(?P<times>\d{1,3})x(?!\w| \(?\d)")  # "Main 5x" or "8x hills", but not "5x 800m"
_DASH = re.compile(r"\s*-")
_PROSE = re.compile(r"\b(?:a|the|at|from|to|after|before|every|by|if|your|with|of)\b", re.IGNORECASE)

_ENDS = r"(?P<low>\d+(?:\.\d+)?){0}(?:-{1}(?P<high>\d+(?:\.\d+)?))?"
_ZONES = "Z" + _ENDS.format("", "Z?")
_PERCENTS = _ENDS.format("%?", "") + "%"
# A zone or a percentage without its word means power, even on a run.
_TARGETS = {
    Scale.PACE_ZONE: (rf"{_ZONES} Pace", "Z{} Pace"),
    Scale.HEART_ZONE: (rf"{_ZONES} HR", "Z{} HR"),
    Scale.POWER_ZONE: (_ZONES, "Z{}"),
    Scale.PACE_PCT: (rf"{_PERCENTS} Pace", "{}% Pace"),
    Scale.HEART_PCT: (rf"{_PERCENTS} HR", "{}% HR"),
    Scale.THRESHOLD_HEART_PCT: (rf"{_PERCENTS} LTHR", "{}% LTHR"),
    Scale.POWER_PCT: (_PERCENTS, "{}%"),
    Scale.WATTS: (_ENDS.format("w?", "") + "w", "{}w"),
}
_BANDS = {scale: re.compile(rf"(?<!\S){pattern}(?!\S)", re.IGNORECASE) for scale, (pattern, _) in _TARGETS.items()}
_PACE = re.compile(r"(?P<low>\d+:\d\d)(?:/\w+)?(?:-(?P<high>\d+:\d\d))?(?:/(?P<per>km|mi))? Pace\b", re.IGNORECASE)
_ROLES = {
    Cue.WARM_UP: Role.WARM_UP,
    Cue.COOL_DOWN: Role.COOL_DOWN,
    Cue.RECOVERY: Role.RECOVERY,
    Cue.REST: Role.REST,
    Cue.STRIDES: Role.STRIDES,
}


def read_steps(text: str) -> Tree:
    """Lines that are prose are passed over. Each step and repeat says where its figure stands in the text."""
    nodes: list[Node] = []
    repeat: Repeat | None = None
    heading = ""
    for start, line in _lines(text):
        if _DASH.match(line):
            step = _step(line, start, heading)
            if step and repeat:
                repeat = replace(repeat, steps=(*repeat.steps, step))
            elif step:
                nodes.append(step)
            continue
        count = _COUNT.search(line)
        if repeat and (count or not line.strip() or repeat.steps):
            nodes += [repeat] if repeat.steps else []
            repeat = None
        if count and int(count["times"]):
            repeat = Repeat(int(count["times"]), (), span=(start + count.start("times"), start + count.end("times")))
        heading = line
    return with_work_marked(nodes)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Yields each line with where it starts, and then an empty one."""
    start = 0
    for line in text.split("\n", MOST_LINES)[:MOST_LINES]:
        yield start, line[:LONGEST_LINE]
        start += len(line) + 1
    yield start, ""


def _step(line: str, start: int, heading: str) -> Step | None:
    length = _LENGTH.search(line)
    if length is None or not _amount(length):
        return None
    band, words = _band_and_the_rest(f"{line[: length.start()]} {line[length.end() :]}")
    tokens = tokens_in(words)
    unknown_words = sum(token.meaning is Mark.UNKNOWN for token in tokens)
    notes = notes_in(parse(tokens))
    is_described = band or notes.targets
    if not is_described and (_PROSE.search(words) or unknown_words > MOST_UNKNOWN_WORDS):
        return None  # "- take a gel at 45m"
    from_the_heading = notes_in(parse(tokens_in(heading))).cues & {Cue.WARM_UP, Cue.COOL_DOWN}
    cues = notes.cues | from_the_heading
    named = Pace.WALK if Cue.WALK in cues else next((one for one in notes.targets if isinstance(one, Pace)), None)
    return Step(
        _amount(length),
        role=next((role for cue, role in _ROLES.items() if cue in cues), Role.RUN),
        target=band or named,
        is_work=bool(band and not says_how_hard(band) and is_hard(named)),
        span=(start + length.start(), start + length.end()),
    )


def _amount(length: re.Match[str]) -> Amount:
    if length["unit"]:
        return Amount(distance_m=round(float(length["length"]) * _METRES_PER_UNIT[length["unit"]], 3))
    hours, minutes, seconds = (int(length[part] or 0) for part in ("h", "m", "s"))
    return Amount(timed_s=3600 * hours + 60 * minutes + seconds)


def _band_and_the_rest(words: str) -> tuple[Band | None, str]:
    if pace := _PACE.search(words):
        per_km = 1000 / MILE_M if (pace["per"] or "").lower() == "mi" else 1
        ends = sorted(round(clock_s(end) * per_km, 1) for end in (pace["low"], pace["high"] or pace["low"]))
        return Band(Scale.S_PER_KM, *ends), words.replace(pace[0], "")
    for scale, pattern in _BANDS.items():
        if band := pattern.search(words):
            ends = sorted(float(end) for end in (band["low"], band["high"] or band["low"]))
            return Band(scale, *ends), words.replace(band[0], "")
    return None, words


def can_be_written(nodes: Sequence[Node]) -> bool:
    """The provider drops a step without a length, and knows no step within another."""
    steps = [step for step, _ in steps_of(nodes)]
    return bool(steps) and all(step.length and not step.length.at_least and not step.parts for step in steps)


def as_step_text(nodes: Sequence[Node], units: Units) -> str:
    return paragraphs(*_blocks(nodes, units))


def _blocks(nodes: Sequence[Node], units: Units) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, Step):
            yield _line(node, units)
        elif all(isinstance(step, Step) for step in node.steps):
            yield "\n".join([f"{node.times}x", *_blocks(node.steps, units)])
        else:
            yield from [*_blocks(node.steps, units)] * node.times  # each set is written out


def _line(step: Step, units: Units) -> str:
    cue = step.cue or " ".join(filter(None, [step.role, step.target if isinstance(step.target, Pace) else ""]))
    band = step.aim if isinstance(step.aim, Band) else step.target
    words = [capitalised(cue), written_length(step.length, units), written_band(band, units)]
    return " ".join(["-", *filter(None, words)])


def written_length(length: Amount, units: Units) -> str:
    if length.distance_m:
        number = in_units(length.distance_m, units)
        return f"{length.distance_m:.0f}mtr" if number is None else f"{number:g}{units}"
    time_s = round(length.timed_s)
    if time_s < SECONDS_BELOW and time_s % 60:
        return f"{time_s}s"
    parts = {"h": time_s // 3600, "m": time_s // 60 % 60, "s": time_s % 60}
    return "".join(f"{part}{unit}" for unit, part in parts.items() if part)


def written_band(target: Target | None, units: Units) -> str:
    if not isinstance(target, Band):
        return ""
    ends = dict.fromkeys((target.low, target.high))
    if target.scale is Scale.S_PER_KM:
        return f"{'-'.join(clock_time(end * units.metres / 1000) for end in ends)}/{units} Pace"
    if target.scale not in _TARGETS:
        return ""  # the provider has no such target
    between = "-Z" if target.scale.endswith("zone") else "-"
    return _TARGETS[target.scale][1].format(between.join(f"{end:g}" for end in ends))


def as_prose(text: str) -> str:
    """The words stay the same, but Intervals.icu no longer reads any of them as steps."""
    lines = text.split("\n")
    return "\n".join(f"· {line.lstrip('- ')}" if _DASH.match(line) and _LENGTH.search(line) else line for line in lines)


def on_one_line(text: str) -> str:
    """This is for the cell of a table."""
    return text.replace("\n\n", " || ").replace("\n", " | ")


def from_one_line(cell: str) -> str:
    return re.sub(r" ?\| ?", "\n", cell)
