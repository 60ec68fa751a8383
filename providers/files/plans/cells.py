"""Reads a plan's cells as amounts. What is unclear raises an error, and is never guessed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from stridewatch.domain.core.units import FOOT_M, MILE_M, Units
from stridewatch.domain.core.wording import folded
from stridewatch.domain.workout.amount import UNKNOWN, Amount
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.shorthand.lengths import Dialect
from stridewatch.domain.workout.title import Title, climb_in, read_title
from stridewatch.providers.files.plans.columns import Unit
from stridewatch.providers.files.plans.reading import OddCell, Remarks
from stridewatch.providers.files.plans.ticks import planned_part
from stridewatch.providers.files.tables.sheet import CellError, quoted
from stridewatch.providers.files.tables.values import is_blank, number

LONGEST_RUN_M = 500_000
LONGEST_RUN_S = 100 * 3600
BARE_RUN_UP_TO = {Units.KM: 29, Units.MI: 19}  # beyond this, "35 tempo" is as likely to be minutes
# No run is "3 m" in metres or minutes, so below this figure "m" means miles.
M_IS_MILES_UNDER = 10
# No run lasts a minute and a half, so below this figure "1:30" is in hours, and a bare "2" might be.
HOURS_UNDER = 10
WORKOUT_WITHIN_CHARS = 600
DISTANCE_WITHIN_CHARS = 300
UNITS_BY_METRES: dict[float | None, Units] = {1000: Units.KM, MILE_M: Units.MI}

# It splits "8 km am, 5 km pm", "AM 8 km / PM 5 km", and two runs with an empty line between them.
SECOND_OF_THE_DAY = re.compile(r"[\s,;/+]+(?=pm\b)|(?<=\bam)\s*[,;/+\n]\s*|\n\n", re.IGNORECASE)
_NUMBER = r"\d+(?:[.,]\d*)?|[.,]\d+"
# "8", "~8", "8-10", "8 to 10" or "8+"
_FIGURE = re.compile(rf"[~≈]? ?(?P<low>{_NUMBER})(?: ?(?:[-–—]|to) ?(?P<high>{_NUMBER}))?(?P<plus> ?\+)?")
_CLOCK = re.compile(r"(?P<first>\d{1,3}):(?P<second>[0-5]\d)(?::(?P<third>[0-5]\d))?")
_WITH_AN_EXPONENT = re.compile(r"[\d.,]+E[-+]\d+")  # as a spreadsheet writes 1.2E+01
_WITH_THOUSANDS = re.compile(r"[\d,. ']+")
_LONE_M = re.compile(r"(?<![\w.,])(?<!x )([1-4]?\d(?:\.\d+)?) ?m\b", re.IGNORECASE)  # "5 m", but not "6 x 30 m"
_HAS_A_UNIT = re.compile(r"\d ?M\b")
_TICK_OR_SYMBOLS_BEFORE = r"^\s*(?:\[[ xX]\]|[^\w\s.,+~≈#?-])+\s*"
_SYMBOLS_AFTER = r"\s*[^\w\s.,+)'\"%?!]+\s*$"
_DECORATION = re.compile(f"{_TICK_OR_SYMBOLS_BEFORE}|{_SYMBOLS_AFTER}")


@dataclass(slots=True)
class Cells:
    """Reads the cells of one file, with what is known about its units."""

    unit: Units | None  # of bare numbers
    why: str  # how that is known
    remarks: Remarks
    m_is_miles: bool = False

    @property
    def dialect(self) -> Dialect:
        return Dialect(self.unit, self.m_is_miles)

    def note_small_m(self, texts: Iterable[str]) -> None:
        """Where a file in miles has a run such as "3 m", every lone "m" in it is a mile."""
        self.m_is_miles = self.unit is Units.MI and any(map(_is_a_run_of_a_few_m, texts))
        if self.m_is_miles:
            self.remarks.add('A lone "m" is read as miles.')

    def workout(self, cell: str) -> Title:
        """Reads a cell that holds a whole workout, such as "8 km tempo"."""
        written = cell[:WORKOUT_WITHIN_CHARS]
        planned = planned_part(written)
        if planned != written:
            self.remarks.add("A ticked line below a workout is taken as what was run, and left out.")
        text = _DECORATION.sub("", planned)
        if is_blank(text) or text.lower() == "x":
            return Title(Kind.REST, Amount())
        if not _has_letters(text) or text.startswith("#"):  # a figure, or a spreadsheet's error such as #REF!
            amount = self.distance(text, None)
            return Title(None, amount) if amount else Title(Kind.REST, Amount())
        title = read_title(text, Dialect(m_is_miles=self.m_is_miles))
        if title.kind and not title.kind.is_run:
            return title
        _refuse_a_minus(text)
        if not (title.amount or read_title(text, self.dialect).amount) and (lone := _LONE_M.search(text)):
            raise OddCell(f"{quoted(lone[0])} could be miles, metres or minutes. Write mi or min, or give --units mi.")
        title = self._with_bare_numbers(text, title)
        return replace(title, amount=_plausible(title.amount, text))

    def _with_bare_numbers(self, text: str, without_them: Title) -> Title:
        title = read_title(text, replace(self.dialect, unit=self.unit or Units.KM))
        if title == without_them:
            return without_them
        if self.unit is None and (without_them.amount or title.unplaced):
            return without_them  # a number among other words is no reason to ask for the file's unit
        unit = self._bare_unit(text)
        is_one_figure = len(title.steps) == 1
        is_too_far = title.amount.distance_m > BARE_RUN_UP_TO[unit] * unit.metres
        if title.kind in (Kind.HARD, Kind.EASY) and is_one_figure and is_too_far and not _HAS_A_UNIT.search(text):
            raise OddCell(f"{quoted(text)} could be minutes or {unit}. Add min or {unit} after the number.")
        return title

    def distance(self, cell: str, unit: Unit | None) -> Amount:
        """Reads a cell in a column of distances, which may hold a time instead. `unit` is that of the column."""
        unit_m = unit.metres if unit else None
        if unit_m and unit_m > 1 and cell.isascii() and cell.replace(".", "", 1).isdigit():
            return _plausible(Amount(float(cell) * unit_m), cell)  # by far the commonest cell
        text = _DECORATION.sub("", cell[:DISTANCE_WITHIN_CHARS])
        if is_blank(text):
            return UNKNOWN
        if unit and unit.seconds:
            return Amount(timed_s=self.time_s(text, unit) or 0)
        _refuse_a_minus(text)
        amount = self._in_figures(text, unit_m)
        if amount is None:
            amount = _in_words(text, UNITS_BY_METRES.get(unit_m) if unit else self.unit)
        if amount is None:
            raise OddCell(f"{quoted(cell)} is not a distance. Write it as 8, 8-10, 5 mi or 45 min, or leave it empty.")
        return _plausible(amount, text)

    def _in_figures(self, text: str, unit_m: float | None) -> Amount | None:
        """Reads "5,000", "8-10", "2+5+2" or "1:30:00"."""
        in_metres = unit_m == 1
        if unit_m and (_WITH_AN_EXPONENT.fullmatch(text) or (in_metres and _WITH_THOUSANDS.fullmatch(text))):
            return Amount(unit_m * number(text, thousands_are_likely=in_metres))
        figures = [_FIGURE.fullmatch(part.strip()) for part in re.split(r"\+(?=.)", text)]
        if all(figures):
            unit_m = unit_m or self._bare_unit(text).metres
            parts = [Amount(_midpoint(one) * unit_m, at_least=bool(one["plus"])) for one in figures if one]
            return sum(parts, Amount())
        if clock := _CLOCK.fullmatch(text):
            if clock["third"]:
                return Amount(timed_s=self.time_s(text, None) or 0)
            raise OddCell(f"{quoted(text)} could be a time, a pace or a distance. Write it as 90 min or 10 km.")
        return None

    def time_s(self, cell: str, unit: Unit | None, is_long: bool = False) -> float | None:
        """`is_long` says that it may be many hours, as a race or a whole week may."""
        if is_blank(cell):
            return None
        _refuse_a_minus(cell)
        unit_s = unit.seconds if unit else None
        if clock := _CLOCK.fullmatch(cell):
            time_s = _clock_s(clock, unit_s)
            # A spreadsheet takes a typed 45:00 for 45 hours.
            if clock["third"] == "00" and time_s >= HOURS_UNDER * 3600 and not is_long:
                self.remarks.add("Times of ten hours or more, such as 45:00:00, are read as minutes and seconds.")
                time_s /= 60
        elif figure := _FIGURE.fullmatch(cell):
            value = _midpoint(figure)
            if unit_s is None and 0 < value < HOURS_UNDER:
                raise OddCell(f"{quoted(cell)} could be hours or minutes. Add h or min, in the cell or in its header.")
            time_s = value * (unit_s or 60)
        else:
            spelt_out = re.sub(r"(?<=\d) ?m$", " min", cell)  # in a column of times, "m" is minutes
            time_s = read_title(spelt_out).amount.timed_s
            if not time_s:
                raise OddCell(f"{quoted(cell)} is not a duration. Write it as 45 min or 1h30, or leave it empty.")
        return _plausible(Amount(timed_s=time_s), cell).timed_s

    def climb_m(self, cell: str, unit: Unit | None) -> float | None:
        if is_blank(cell):
            return None
        _refuse_a_minus(cell)
        # "300 m" alone would not be taken for climb.
        if stated := climb_in(f"{cell} d+" if cell.endswith("m") else cell):
            return stated.metres
        if unit is None and self.unit is Units.MI:
            self.remarks.add("Climb is read as feet, since distances are in miles.")
        usual_unit_m = FOOT_M if self.unit is Units.MI else 1
        unit_m = unit.metres if unit and unit.metres else usual_unit_m
        return number(cell, thousands_are_likely=True) * unit_m

    def _bare_unit(self, text: str) -> Units:
        if self.unit is None:
            raise CellError(
                f"{quoted(text)} has no unit, and nothing in the file gives one. Say --units km or --units mi."
            )
        self.remarks.add(f"Bare numbers are {self.unit}, {self.why}.")
        return self.unit


def _is_a_run_of_a_few_m(text: str) -> bool:
    title = read_title(text)
    if title.amount or (title.kind and not title.kind.is_run):
        return False
    lone = _LONE_M.search(text)
    return lone is not None and float(lone[1]) < M_IS_MILES_UNDER


def _in_words(text: str, bare_unit: Units | None) -> Amount | None:
    """Reads "5 mi" or "45 min". Another sport comes to nothing."""
    if not _has_letters(text):
        return None
    title = read_title(text, Dialect(bare_unit))
    if title.kind and not title.kind.is_run:
        return Amount()
    has_an_exponent = re.search(r"\de[-+]?\d", text, re.IGNORECASE)
    return title.amount if title.amount and not has_an_exponent else None


def _has_letters(text: str) -> bool:
    return any(letter.isalpha() for letter in text)


def _clock_s(clock: re.Match[str], unit_s: float | None) -> float:
    first = int(clock["first"])
    second = int(clock["second"])
    if clock["third"] or unit_s == 3600 or first < HOURS_UNDER:
        return 3600.0 * first + 60 * second + int(clock["third"] or 0)
    return 60.0 * first + second


def _midpoint(figure: re.Match[str]) -> float:
    low = number(figure["low"])
    high = number(figure["high"] or figure["low"])
    if high < low:
        raise OddCell(f"{quoted(figure.string)} is not a range from low to high. Write it as 8-10.")
    return (low + high) / 2


def _refuse_a_minus(text: str) -> None:
    if re.match(r"[-–][.,]?\d", folded(text)):
        raise OddCell(f"{quoted(text)} is negative. Remove the minus, or write rest.")


def _plausible(amount: Amount, text: str) -> Amount:
    if amount.distance_m > LONGEST_RUN_M or amount.timed_s > LONGEST_RUN_S:
        raise CellError(f"{quoted(text)} is over the limit of 500 km or 100 h. If it is metres, write 5000 m.")
    return amount
