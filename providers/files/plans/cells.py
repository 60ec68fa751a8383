"""A plan's cells as amounts. What is unclear raises an error; it is never guessed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from stridewatch.domain.core.units import FOOT_M, MILE_M, Units
from stridewatch.domain.core.wording import folded
from stridewatch.domain.workout.amount import UNKNOWN, Amount
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.title import Title, climb_in, read_title
from stridewatch.providers.files.plans.columns import Unit
from stridewatch.providers.files.plans.reading import Remarks
from stridewatch.providers.files.tables.sheet import CellError, quoted
from stridewatch.providers.files.tables.values import is_blank, number

LONGEST_RUN_M = 500_000
LONGEST_RUN_S = 100 * 3600
BARE_RUN_UP_TO = {Units.KM: 29, Units.MI: 19}  # beyond this, "35 tempo" is as likely to be minutes

SECOND_OF_THE_DAY = re.compile(r"[\s,;/+]+(?=pm\b)|(?<=\bam)\s*[,;/+\n]\s*|\n\n", re.IGNORECASE)
_N = r"\d+(?:[.,]\d*)?|[.,]\d+"
_FIGURE = re.compile(rf"[~≈]? ?(?P<low>{_N})(?: ?(?:[-–—]|to) ?(?P<high>{_N}))?(?P<plus> ?\+)?")
_CLOCK = re.compile(r"(\d{1,3}):([0-5]\d)(?::([0-5]\d))?")
_LONE_M = re.compile(r"(?<![\w.,])(?<!x )([1-4]?\d(?:\.\d+)?) ?m\b", re.IGNORECASE)
_STATED = re.compile(r"\d ?(?:(?P<km>km|k|kilomet\w+)|mi|miles?)\b", re.IGNORECASE)
_IN_PROSE = re.compile(r"(?<![\d/])(?<!\d[ -])(?<!per )\b(?:(?P<km>kms?|kilomet\w+)|miles)\b", re.IGNORECASE)
_MARKS = re.compile(r"^\s*(?:\[[ xX]\]|[^\w\s.,+~≈#?-])+\s*|\s*[^\w\s.,+)'\"%?!]+\s*$")


def unit_stated_in(texts: Iterable[str]) -> Units | None:
    """The one unit of the runs that have one. A race's name, such as "10k", does not count."""
    runs = (text for text in texts if (read := read_title(text)).kind is not Kind.RACE and read.amount.distance_m)
    units = {Units.KM if match["km"] else Units.MI for text in runs if (match := _STATED.search(text))}
    return units.pop() if len(units) == 1 else None


def unit_named_in(texts: Iterable[str]) -> Units | None:
    """As in "All distances in miles"."""
    units = {Units.KM if match["km"] else Units.MI for text in texts for match in _IN_PROSE.finditer(text[:300])}
    return units.pop() if len(units) == 1 else None


@dataclass(slots=True)
class Cells:
    unit: Units | None  # of bare numbers
    why: str  # how that is known
    remarks: Remarks
    m_is_miles: bool = False

    def note_small_m(self, texts: Iterable[str]) -> None:
        """No run is "3 m" in metres or minutes. Where one is, `m` is this file's mile."""
        runs = (text for text in texts if (kind := read_title(text).kind) is None or kind.is_run)
        small = any(
            (match := _LONE_M.search(text)) and float(match[1]) < 10 and not read_title(text).amount for text in runs
        )
        self.m_is_miles = small and self.unit is Units.MI
        if self.m_is_miles:
            self.remarks.add('A lone "m" is read as miles.')

    def workout(self, cell: str) -> Title:
        """From a cell that holds the whole of one."""
        text = _MARKS.sub("", cell[:600])
        if is_blank(text) or text.lower() == "x":
            return Title(Kind.REST, Amount())
        if not any(letter.isalpha() for letter in text) or text.startswith("#"):
            return Title(None, amount) if (amount := self.distance(text, None)) else Title(Kind.REST, Amount())
        if self.m_is_miles:
            text = _LONE_M.sub(r"\1 mi", text)
        title = read_title(text)
        if title.kind and not title.kind.is_run:
            return title
        _refuse_a_minus(text)
        if not title.amount and (lone := _LONE_M.search(text)):
            raise CellError(
                f"{quoted(lone[0])} could be miles, metres or minutes. Write mi or min, or give --units mi."
            )
        if (bare := read_title(text, self.unit or Units.KM)) != title:
            unit = self._bare_unit(text)
            if bare.kind in (Kind.HARD, Kind.EASY) and bare.amount.distance_m > BARE_RUN_UP_TO[unit] * unit.metres:
                raise CellError(f"{quoted(text)} could be minutes or {unit}. Add min or {unit} after the number.")
            title = bare
        return replace(title, amount=_plausible(title.amount, text))

    def distance(self, cell: str, unit: Unit | None) -> Amount:
        if unit and unit.metres and unit.metres > 1 and cell.isascii() and cell.replace(".", "", 1).isdigit():
            return _plausible(Amount(float(cell) * unit.metres), cell)  # by far the commonest cell
        text = _MARKS.sub("", cell[:300])
        if is_blank(text):
            return UNKNOWN
        if unit and unit.seconds:
            return Amount(timed_s=self.time_s(text, unit) or 0)
        _refuse_a_minus(text)
        if (
            unit
            and unit.metres
            and re.fullmatch(r"[\d,. ']+|[\d.,]+E[-+]\d+" if unit.metres == 1 else r"[\d.,]+E[-+]\d+", text)
        ):
            return _plausible(Amount(unit.metres * number(text, thousands_are_likely=unit.metres == 1)), text)
        figures = [_FIGURE.fullmatch(part.strip()) for part in re.split(r"\+(?=.)", text)]
        if all(figures):
            metres = (unit and unit.metres) or self._bare_unit(text).metres
            return _plausible(sum((_ranged(figure, metres) for figure in figures if figure), Amount()), text)
        if clock := _CLOCK.fullmatch(text):
            if clock[3]:
                return Amount(timed_s=self.time_s(text, None) or 0)
            raise CellError(f"{quoted(text)} could be a time, a pace or a distance. Write it as 90 min or 10 km.")
        bare = {1000: Units.KM, MILE_M: Units.MI}.get(unit.metres or 0) if unit else self.unit
        title = read_title(text, bare) if any(letter.isalpha() for letter in text) else None
        if title and title.kind and not title.kind.is_run:
            return Amount()
        if title is None or not title.amount or re.search(r"\de[-+]?\d", text, re.IGNORECASE):
            raise CellError(
                f"{quoted(cell)} is not a distance. Write it as 8, 8-10, 5 mi or 45 min, or leave it empty."
            )
        return _plausible(title.amount, text)

    def time_s(self, cell: str, unit: Unit | None) -> float | None:
        if is_blank(cell):
            return None
        _refuse_a_minus(cell)
        per_unit_s = unit.seconds if unit else None
        if clock := _CLOCK.fullmatch(cell):
            first, second = int(clock[1]), int(clock[2])
            in_hours = clock[3] or per_unit_s == 3600 or first < 10  # no run lasts a minute and a half
            time_s = 3600.0 * first + 60 * second + int(clock[3] or 0) if in_hours else 60.0 * first + second
        elif figure := _FIGURE.fullmatch(cell):
            value = _ranged(figure, 1).distance_m
            if per_unit_s is None and 0 < value < 10:
                raise CellError(
                    f"{quoted(cell)} could be hours or minutes. Add h or min, in the cell or in its header."
                )
            time_s = value * (per_unit_s or 60)
        elif not (time_s := read_title(re.sub(r"(?<=\d) ?m$", " min", cell)).amount.timed_s):
            raise CellError(f"{quoted(cell)} is not a duration. Write it as 45 min or 1h30, or leave it empty.")
        return _plausible(Amount(timed_s=time_s), cell).timed_s

    def climb_m(self, cell: str, unit: Unit | None) -> float | None:
        if is_blank(cell):
            return None
        _refuse_a_minus(cell)
        if (stated_m := climb_in(f"{cell} d+" if cell.endswith("m") else cell)) is not None:
            return stated_m
        if unit is None and self.unit is Units.MI:
            self.remarks.add("Climb is read as feet, since distances are in miles.")
        metres = unit.metres if unit and unit.metres else FOOT_M if self.unit is Units.MI else 1
        return number(cell, thousands_are_likely=True) * metres

    def _bare_unit(self, text: str) -> Units:
        if self.unit is None:
            raise CellError(
                f"{quoted(text)} has no unit, and nothing in the file gives one. Say --units km or --units mi."
            )
        self.remarks.add(f"Bare numbers are {self.unit}, {self.why}.")
        return self.unit


def _ranged(figure: re.Match[str], metres: float) -> Amount:
    low, high = number(figure["low"]), number(figure["high"] or figure["low"])
    if high < low:
        raise CellError(f"{quoted(figure.string)} is not a range from low to high. Write it as 8-10.")
    return Amount((low + high) / 2 * metres, at_least=bool(figure["plus"]))


def _refuse_a_minus(text: str) -> None:
    if re.match(r"[-–][.,]?\d", folded(text)):
        raise CellError(f"{quoted(text)} is negative. Remove the minus, or write rest.")


def _plausible(amount: Amount, text: str) -> Amount:
    if amount.distance_m > LONGEST_RUN_M or amount.timed_s > LONGEST_RUN_S:
        raise CellError(f"{quoted(text)} is over the limit of 500 km or 100 h. If it is metres, write 5000 m.")
    return amount
