"""Tells from a plan's header what each column is for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from stridewatch.domain.core.day_names import weekday_named
from stridewatch.domain.core.units import FOOT_M, MILE_M
from stridewatch.providers.files.tables.values import header_words

SUNDAY = 6
FEWEST_GRID_DAYS = 3  # beside a week column, one fewer will do
MOST_WORDS_IN_A_DAY_HEADER = 3

_LENGTH_UNIT = r"km|kms|k|kilomet(?:er|re)s?|mi|miles?|m|met(?:er|re)s|ft|feet"
_TIME_UNIT = r"min|mins|minutes?|minuten|minutos|h|hrs?|hours?"
_UNIT = rf"{_LENGTH_UNIT}|{_TIME_UNIT}"
_WEEK = r"weeks?|wks?|w|sem|semana|woche|semaine|settimana"
_PLANNED = r"(?:(?:planned|target|run|est|estimated) )?"
# Each role has the patterns of its headers. The first role that matches wins.
_ROLES = {
    "climb": (
        r"(?:(?:total|weekly) )?(?:climb\w*|ascent|vert\w*|elev\w*(?: gain)?|gain|d\+)",
        r"desnivel|denivele|hohenmeter|hm",
    ),
    "countdown": (rf"(?:{_WEEK}) (?:until|till?|to|out|left|before|remaining|from)\b.*|countdown",),
    "date": (
        r"dates?|start|start date|start of week|fechas?|datum|data|w c",
        r"week (?:of|start\w*|commenc\w*|begin\w*)",
    ),
    "week": (rf"(?:training |plan )?(?:{_WEEK})(?: (?:no|nr|num|number))?",),
    "day": (r"day|weekday|day of (?:the )?week|dow|dia(?: d[ae] (?:la )?semana)?|tag|wochentag|jour|giorno|dag",),
    "long": (r"long runs?(?: distance)?|longest(?: run)?|tirada larga|langer lauf|longao|sortie longue",),
    "distance": (rf"{_PLANNED}(?:distance|dist|mileage|length)|distancia|distanz|strecke|distanza|afstand|planned",),
    "time": (rf"{_PLANNED}(?:duration|time)|dauer|zeit|duracion|duracao|tiempo|duree",),
    "total": (
        r"total(?!.*\b(?:runs|sessions|workouts|days|load|tss)\b).*",
        r"weekly(?: total| distance| mileage| volume| time)?|week total|estimated|volumen?|umfang",
    ),
    "type": (
        r"(?:(?:workout|session|run|training|activity) )?(?:type|name|title)|workout|session|run|training|activity",
        r"sport|kind|summary|subject|sesion|sessao|tipo|typ|art|einheit|treino|entrenamiento|seance",
    ),
    "steps": (r"steps",),
    "unit": (r"units?|uom",),
    "description": (r"description|details?|descripcion|descricao|beschreibung",),
}
_PATTERNS = {role: re.compile("|".join(patterns)) for role, patterns in _ROLES.items()}
_PARTS_OF_A_NAME = {
    "distance": re.compile(r"\b(?:dist\w*|km|kms|miles|mileage|mi)\b"),
    "time": re.compile(r"\b(?:duration|minutes|mins?)\b"),
    "description": re.compile(r"\b(?:descri\w+|details?|instructions?|workout|session|plan)\b"),
}
_NOT_PLANNED = re.compile(
    r"actual|done|complet|logged|pace|per |min (?:km|mi)|week|cumul|total|bike|swim|cycl|cross|speed"
)
_SPREAD = {1: (5,), 2: (2, 5), 3: (1, 3, 5), 4: (1, 3, 4, 6), 5: (0, 1, 3, 4, 6), 6: (0, 1, 2, 3, 4, 6)}
_INITIALS = "mtwtfss"
_TWO_LETTER_INITIALS = {"tu": "t", "th": "t", "sa": "s", "su": "s"}
_NUMBERED_DAY = re.compile(r"(?:day|dia|tag) ?([1-7])")


class Shape(IntEnum):
    """A higher shape says more about a plan."""

    WEEKS = 1
    GRID = 2
    SESSIONS = 3


@dataclass(frozen=True, slots=True)
class Unit:
    """Says what a column's bare numbers count. Only one of the two fields is set."""

    metres: float | None = None
    seconds: float | None = None


@dataclass(slots=True)
class Columns:
    roles: dict[str, int] = field(default_factory=dict)  # the column of each role but "type"
    types: list[int] = field(default_factory=list)  # several columns may name the workout
    weekdays: dict[int, int] = field(default_factory=dict)  # by column
    units: dict[int, Unit] = field(default_factory=dict)  # by column
    timed: set[int] = field(default_factory=set)  # the columns that hold durations

    def __getitem__(self, role: str) -> int | None:
        return self.roles.get(role)

    @property
    def week(self) -> int | None:
        return self.roles.get("week", self.roles.get("countdown"))

    @property
    def shape(self) -> Shape | None:
        """Is None where the columns do not make a plan."""
        has_weeks = self.week is not None
        has_dates = self._has("date")
        fewest_days = FEWEST_GRID_DAYS - 1 if has_weeks else FEWEST_GRID_DAYS
        if len(self.weekdays) >= fewest_days:
            return Shape.GRID
        is_weekly = self._has("total", "long") or (has_weeks and not self.types and not has_dates)
        names_workouts = bool(self.types) or self._has("distance", "time", "description")
        if names_workouts and (self._has("day") or (has_dates and not is_weekly)):
            return Shape.SESSIONS
        if has_weeks or (has_dates and is_weekly):
            return Shape.WEEKS
        return None

    def _has(self, *roles: str) -> bool:
        return any(role in self.roles for role in roles)


def days_for_runs(runs: int) -> Sequence[int]:
    """Spreads runs that name no day over a week."""
    return _SPREAD.get(runs, [7 * run // runs for run in range(runs)])


def is_header(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return len(filled) >= 2 and columns_of(cells).shape is not None


def columns_of(cells: Sequence[str]) -> Columns:
    columns = Columns(weekdays=_weekdays(cells))
    for column, cell in enumerate(cells):
        if cell and not cell[0].isdigit():
            _add_column(columns, column, cell)
    _add_by_a_part_of_their_name(columns, cells)
    if len(columns.weekdays) >= FEWEST_GRID_DAYS:
        # "W", "M" and "Mi" are days here, and not a week, metres or miles.
        for role, column in list(columns.roles.items()):
            if column in columns.weekdays:
                del columns.roles[role]
                columns.units.pop(column, None)
    return columns


def _add_column(columns: Columns, column: int, header: str) -> None:
    words, brackets = header_words(header)
    unit = _unit(words, brackets)
    if unit:
        columns.units[column] = unit
    name = _without_its_unit(words, unit)
    role = next((role for role, pattern in _PATTERNS.items() if pattern.fullmatch(name)), None)

    has_a_time_unit = unit is not None and unit.seconds is not None
    if role == "time" or (role == "total" and (has_a_time_unit or re.search("time|duration", name))):
        columns.timed.add(column)
    if role == "type":
        columns.types.append(column)
    elif role == "total" and columns["total"] in columns.timed:
        columns.roles[role] = column  # a total distance says more than a total time
    elif role:
        columns.roles.setdefault(role, column)


def _add_by_a_part_of_their_name(columns: Columns, headers: Sequence[str]) -> None:
    """Finds a column such as "Daily distance target", if it is the only one that could have its role."""
    has_a_row_for_each_day = columns["day"] is not None or columns.shape is Shape.SESSIONS
    if not (has_a_row_for_each_day or (columns["date"] is not None and columns.shape is None)):
        return
    taken = {*columns.roles.values(), *columns.types, *columns.weekdays}
    names = {column: " ".join(header_words(header)) for column, header in enumerate(headers) if column not in taken}
    for role, pattern in _PARTS_OF_A_NAME.items():
        found = [column for column, name in names.items() if pattern.search(name) and not _NOT_PLANNED.search(name)]
        if role in columns.roles or len(found) != 1:
            continue
        [column] = found
        columns.roles[role] = column
        if unit := re.search(r"\b(?:km|miles?|mi|mins?|minutes|hours)\b", names.pop(column)):
            columns.units[column] = _unit(unit[0], "") or Unit()


def _without_its_unit(words: str, unit: Unit | None) -> str:
    """A header that is only a unit, such as "km", stands for what that unit measures."""
    name = re.sub(rf"(?: in)?(?:^| )(?:{_UNIT})$", "", words)
    if name or unit is None:
        return name
    return "time" if unit.seconds else "distance"


def _unit(words: str, brackets: str) -> Unit | None:
    named = re.fullmatch(rf"(?:in )?({_UNIT})", brackets) or re.search(rf"(?:^| )({_UNIT})$", words)
    if named is None:
        return Unit(metres=MILE_M) if words.endswith("mileage") else None
    word = named[1]
    if word.startswith("h"):
        return Unit(seconds=3600)
    if word.startswith("min"):
        return Unit(seconds=60)
    if word.startswith("mi"):
        return Unit(metres=MILE_M)
    if word.startswith("k"):
        return Unit(metres=1000.0)
    if word.startswith("f"):
        return Unit(metres=FOOT_M)
    return Unit(metres=1.0)


def _weekdays(cells: Sequence[str]) -> dict[int, int]:
    """Gives the weekday of each column that stands for one."""
    names = [header_words(cell)[0] for cell in cells]
    return _days_by_initial(names) or _days_by_number(names) or _days_by_name(names)


def _days_by_initial(names: Sequence[str]) -> dict[int, int]:
    """Initials such as M, T, W count only where all seven stand in order."""
    initials = "".join(name if len(name) == 1 else _TWO_LETTER_INITIALS.get(name, "?") for name in names)
    for first_weekday in (0, SUNDAY):
        first_column = initials.find(_INITIALS[first_weekday:] + _INITIALS[:first_weekday])
        if first_column >= 0:
            return {first_column + offset: (first_weekday + offset) % 7 for offset in range(7)}
    return {}


def _days_by_number(names: Sequence[str]) -> dict[int, int]:
    days = {}
    for column, name in enumerate(names):
        if numbered := _NUMBERED_DAY.fullmatch(name):
            days[column] = int(numbered[1]) - 1
    return days


def _days_by_name(names: Sequence[str]) -> dict[int, int]:
    days = {}
    for column, name in enumerate(names):
        # A sentence or a workout may name a day too.
        if len(name.split()) > MOST_WORDS_IN_A_DAY_HEADER or re.search(r"\d ?(?:km|k|mi)", name):
            continue
        weekday = weekday_named(name)
        if weekday is not None:
            days[column] = weekday
    return days
