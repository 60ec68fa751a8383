"""Reads weekdays and months in English, German, Spanish, Portuguese, French, Italian and Dutch."""

import re
from collections.abc import Iterable
from datetime import date

from stridewatch.domain.core.days import Blocked, Days
from stridewatch.domain.core.wording import folded

LONGEST_BLOCK_DAYS = 120

_WEEKDAYS = (
    "monday mon mo montag lunes lun segunda seg lundi lunedi maandag ma",
    "tuesday tue tues tu dienstag di martes mar terca ter mardi martedi dinsdag",
    "wednesday wed weds we mittwoch mi miercoles mie quarta qua mercredi mer mercoledi woensdag wo",
    "thursday thu thur thurs th donnerstag do jueves jue quinta qui jeudi jeu giovedi gio donderdag",
    "friday fri fr freitag viernes vie sexta sex vendredi ven venerdi vrijdag vr",
    "saturday sat sa samstag sabado sab samedi sam sabato zaterdag za",
    "sunday sun su sonntag so domingo dom dimanche dim domenica zondag zo",
)
_MONTHS = (
    "january januar enero janeiro janvier gennaio januari",
    "february februar febrero fevereiro fevrier febbraio februari",
    "march marz marzo marco mars maart mrt",
    "april abril avril aprile",
    "may mai mayo maio maggio mei",
    "june juni junio junho juin giugno",
    "july juli julio julho juillet luglio",
    "august agosto aout augustus",
    "september septiembre setembro septembre settembre",
    "october oktober octubre outubro octobre ottobre",
    "november noviembre novembro novembre",
    "december dezember diciembre dezembro decembre dicembre",
)
_WEEKDAY_OF = {name: number for number, names in enumerate(_WEEKDAYS) for name in names.split()}
_DATES = re.compile(r"(?P<first>\d{4}-\d\d-\d\d)(?:\.\.(?P<last>\d{4}-\d\d-\d\d))?")  # one, or "first..last"
_ABBREVIATION_LETTERS = 3
_ENGLISH_WEEKDAY_OF = {names[:_ABBREVIATION_LETTERS]: number for number, names in enumerate(_WEEKDAYS)}


def weekday_named(text: str, leniently: bool = False) -> int | None:
    """Returns the weekday that the first word names, with Monday as 0.

    With `leniently`, any word that begins with the first three letters of an English name will do.
    """
    match = re.match(r"\W*([a-z]+)", folded(text[:40]))
    if match is None:
        return None
    word = match[1]
    if leniently and word not in _WEEKDAY_OF:
        return _ENGLISH_WEEKDAY_OF.get(word[:_ABBREVIATION_LETTERS])
    return _WEEKDAY_OF.get(word)


def month_named(word: str) -> int | None:
    """Returns the month whose name begins with this word, with January as 1, unless several do."""
    if len(word) < _ABBREVIATION_LETTERS:
        return None
    months = []
    for number, names in enumerate(_MONTHS, 1):
        if any(name.startswith(word) for name in names.split()):
            months.append(number)
    return months[0] if len(months) == 1 else None


def blocked_days(words: Iterable[str]) -> Blocked:
    weekdays = set()
    dates: set[date] = set()
    for word in map(str.strip, words):
        if not word:
            continue
        weekday = weekday_named(word, leniently=True)
        if weekday is not None and word.isalpha():
            weekdays.add(weekday)
        elif span := _DATES.fullmatch(word):
            days = Days(date.fromisoformat(span["first"]), date.fromisoformat(span["last"] or span["first"]))
            if not 0 < len(days) <= LONGEST_BLOCK_DAYS:
                raise ValueError(f"a range of dates should run forwards, for {LONGEST_BLOCK_DAYS} days at most")
            dates.update(days)
        else:
            raise ValueError(
                "it should list weekdays or dates, with commas between them, as in mon,2026-03-14 or 2026-03-14..2026-03-17"
            )
    return Blocked(frozenset(weekdays), frozenset(dates))
