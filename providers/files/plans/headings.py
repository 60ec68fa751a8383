"""Reads the lines that head a week or sum one up."""

import re
from collections.abc import Collection

from stridewatch.domain.core.wording import folded

HEADING_WITHIN_CHARS = 120

_WEEK = r"(?:weeks?|wks?|w|semanas?|sem|wochen?|semaines?|settimana)"
# "Week 3", "W3" or "## Semana 3", but not the date in "Week 3/4"
WEEK_LABEL = re.compile(rf"\W*{_WEEK}\W{{0,3}}(\d{{1,4}})(?![\d/.-]\d)")
_LATER_IN_A_HEADING = re.compile(
    r"\W*#.*?\b(?:week|semana|woche|semaine) (\d{1,3})\b(?! ?[-–/] ?\d)"
)  # "## Base: week 3"
_NUMBER_FIRST = re.compile(r"\W*(\d\d?)(?:st|nd|rd|th|\.|a|e|re)? (?:week|woche|semana|semaine)\b(?!-)\W*(?:$|[(:–-])")
# "Weeks 2-3: Build", but not "Week 2 - 30 km"
_WEEK_RANGE = re.compile(rf"\W*{_WEEK} ?(\d\d?) ?(?:[-–&]|to|and) ?(\d\d?)\b(?! ?(?:[./]\d|[a-z]))")
# "Week one" or "Erste Woche"
_IN_WORDS = re.compile(r"\W*(?:week (?P<after>[a-z]+)|(?P<before>[a-z]+) (?:week|woche|semana|semaine))\W*(?:$|[(:–-])")
_NUMBERS_IN_WORDS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen",
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
    "erste zweite dritte vierte funfte/fuenfte sechste siebte achte neunte zehnte elfte zwolfte/zwoelfte",
    "primera/primeira/premiere segunda/deuxieme tercera/terceira/troisieme cuarta/quarta/quatrieme quinta/cinquieme "
    "sexta/sixieme septima/setima/septieme octava/oitava/huitieme",
)
_NUMBER_OF = {
    word: number
    for words in _NUMBERS_IN_WORDS
    for number, forms in enumerate(words.split(), 1)
    for word in forms.split("/")
}
_UNNUMBERED_WEEK = re.compile(r"\W*(?:race|taper|recovery) week\W*")
_OF_WHAT = r"(?:(?:week(?:ly)?|grand|wk)(?: \d+)? )?"
_TOTAL = re.compile(
    rf"\W*(?:{_OF_WHAT}(?:sub)?(?:totals?|sum|summe|gesamt|average|totale?s?)|week(?:ly)? (?:mileage|volume|distance|target)"
    r"|mileage|target(?=\W*:)|volumen?|(?:wochen)?umfang|wochenkilometer)\b"
)
_NAMES_A_WORKOUT = re.compile(r"body|rest")  # "total body strength", "total rest"
_LONGEST_RANGE_WEEKS = 12


def week_in(heading: str) -> int | None:
    text = _start_of(heading)
    label = WEEK_LABEL.match(text) or _LATER_IN_A_HEADING.match(text) or _NUMBER_FIRST.match(text)
    if label:
        return int(label[1])
    spelt_out = _IN_WORDS.match(text)
    return _NUMBER_OF.get(spelt_out["before"] or spelt_out["after"]) if spelt_out else None


def weeks_in(heading: str) -> range | None:
    """Reads a heading for several weeks."""
    label = _WEEK_RANGE.match(_start_of(heading))
    weeks = range(int(label[1]), int(label[2]) + 1) if label else None
    return weeks if weeks and 1 < len(weeks) <= _LONGEST_RANGE_WEEKS else None


def is_an_unnumbered_week(heading: str) -> bool:
    return bool(_UNNUMBERED_WEEK.fullmatch(_start_of(heading)))


def week_after(week: int | None, used: Collection[int]) -> int | None:
    """Straight below "Week 4", the words "Race week" only describe it. `used` are the weeks with rows, in order."""
    if week is None or week not in used:
        return week
    counts_down = week < next(iter(used))
    return week - 1 if counts_down else week + 1


def opens_a_total(cell: str) -> bool:
    text = _start_of(cell)
    return bool(_TOTAL.match(text)) and not _NAMES_A_WORKOUT.search(text[:40])


def _start_of(heading: str) -> str:
    return folded(heading[:HEADING_WITHIN_CHARS])
