"""What each column of a plan is for, from its header."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from stridewatch.domain.core.day_names import weekday_named
from stridewatch.domain.core.units import FOOT_M, MILE_M
from stridewatch.providers.files.tables.values import header_words

_UNIT = r"km|kms|k|kilomet(?:er|re)s?|mi|miles?|m|met(?:er|re)s|min|mins|minutes?|minuten|minutos|h|hrs?|hours?|ft|feet"
_WEEK = r"weeks?|wks?|w|sem|semana|woche|semaine|settimana"
_PLANNED = r"(?:(?:planned|target|run|est|estimated) )?"
# The first that matches a header wins.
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
    "unit": (r"units?|uom",),
    "description": (r"description|details?|descripcion|descricao|beschreibung",),
}
_PATTERNS = {role: re.compile("|".join(patterns)) for role, patterns in _ROLES.items()}
_METRES = {"k": 1000.0, "mi": MILE_M, "me": 1.0, "f": FOOT_M}
_LETTERS = "mtwtfss"


class Shape(IntEnum):
    """By how much they say."""

    WEEKS = 1
    GRID = 2
    SESSIONS = 3


@dataclass(frozen=True, slots=True)
class Unit:
    """Of a column's bare numbers. One of the two is set."""

    metres: float | None = None
    seconds: float | None = None


@dataclass(slots=True)
class Columns:
    roles: dict[str, int] = field(default_factory=dict)
    types: list[int] = field(default_factory=list)
    weekdays: dict[int, int] = field(default_factory=dict)  # by column
    units: dict[int, Unit] = field(default_factory=dict)
    timed: set[int] = field(default_factory=set)  # the columns that hold durations

    def __getitem__(self, role: str) -> int | None:
        return self.roles.get(role)

    @property
    def week(self) -> int | None:
        return self.roles.get("week", self.roles.get("countdown"))

    @property
    def shape(self) -> Shape | None:
        has = self.roles.keys()
        if len(self.weekdays) >= 3 or (len(self.weekdays) == 2 and self.week is not None):
            return Shape.GRID
        is_weekly = not has.isdisjoint(("total", "long")) or (
            self.week is not None and not self.types and "date" not in has
        )
        says_what = self.types or not has.isdisjoint(("distance", "time", "description"))
        if says_what and ("day" in has or ("date" in has and not is_weekly)):
            return Shape.SESSIONS
        return Shape.WEEKS if self.week is not None or ("date" in has and is_weekly) else None


def columns_of(cells: Sequence[str]) -> Columns:
    columns = Columns()
    for column, cell in enumerate(cells):
        if not cell or cell[0].isdigit():
            continue
        name, brackets = header_words(cell)
        if unit := _unit(name, brackets):
            columns.units[column] = unit
        bare = re.sub(rf"(?: in)?(?:^| )(?:{_UNIT})$", "", name) or (
            "time" if unit and unit.seconds else "distance" if unit else ""
        )
        role = next((role for role, pattern in _PATTERNS.items() if pattern.fullmatch(bare)), None)
        if role == "time" or (role == "total" and ((unit and unit.seconds) or re.search("time|duration", bare))):
            columns.timed.add(column)
        if role == "type":
            columns.types.append(column)
        elif role == "total" and columns["total"] in columns.timed:
            columns.roles[role] = column  # a distance says more
        elif role:
            columns.roles.setdefault(role, column)
    columns.weekdays = _weekdays(cells)
    for role in [role for role, column in columns.roles.items() if column in columns.weekdays]:
        if len(columns.weekdays) >= 3:
            columns.units.pop(columns.roles.pop(role), None)  # "W", "M" and "Mi" are days here
    return columns


def is_header(cells: Sequence[str]) -> bool:
    return sum(map(bool, cells)) >= 2 and columns_of(cells).shape is not None


def _weekdays(cells: Sequence[str]) -> dict[int, int]:
    words = [header_words(cell)[0] for cell in cells]
    letters = "".join(
        word if len(word) == 1 else {"tu": "t", "th": "t", "sa": "s", "su": "s"}.get(word, "?") for word in words
    )
    for first in (0, 6):
        if (start := letters.find(_LETTERS[first:] + _LETTERS[:first])) >= 0:
            return {start + offset: (first + offset) % 7 for offset in range(7)}
    numbered = {
        column: int(m[1]) - 1
        for column, word in enumerate(words)
        if (m := re.fullmatch(r"(?:day|dia|tag) ?([1-7])", word))
    }
    short = (
        column
        for column, word in enumerate(words)
        if len(word.split()) <= 3 and not re.search(r"\d ?(?:km|k|mi)", word)
    )
    return numbered or {column: day for column in short if (day := weekday_named(words[column])) is not None}


def _unit(name: str, brackets: str) -> Unit | None:
    named = re.fullmatch(rf"(?:in )?({_UNIT})", brackets) or re.search(rf"(?:^| )({_UNIT})$", name)
    if named is None:
        return Unit(metres=MILE_M) if name.endswith("mileage") else None
    word = "me" if named[1] == "m" else named[1]
    if word.startswith(("min", "h")):
        return Unit(seconds=60 if word[0] == "m" else 3600)
    return Unit(metres=next(metres for start, metres in _METRES.items() if word.startswith(start)))
