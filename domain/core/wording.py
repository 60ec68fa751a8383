"""Makes the small phrases that notes and messages share."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date

from stridewatch.domain.core.days import Days

_CONTROL_CHARACTERS = r"\x00-\x1f\x7f-\x9f"
_MARKUP_CHARACTERS = r"<>\[\]*_`#|\\~&\""
_HIDING_OR_REORDERING_CHARACTERS = r"\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069"
_START_OF_A_LINK = "://"
_NOT_PLAIN = re.compile(
    f"[{_CONTROL_CHARACTERS}{_MARKUP_CHARACTERS}{_HIDING_OR_REORDERING_CHARACTERS}]|{_START_OF_A_LINK}"
)
_BETWEEN_PARTS = re.compile(r"[,;:] | [-–—(/]")
_ACCENTS_AND_INVISIBLE_MARKS = ("Mn", "Cf")  # Unicode categories


def short_date(day: date) -> str:
    return f"{day.day} {day:%b}"


def day_name(day: date) -> str:
    return f"{day:%a} {short_date(day)}"


def date_range(days: Days) -> str:
    if days.first == days.last:
        return short_date(days.first)
    if (days.first.year, days.first.month) == (days.last.year, days.last.month):
        return f"{days.first.day}-{short_date(days.last)}"
    return f"{short_date(days.first)} - {short_date(days.last)}"


def duration(seconds: float) -> str:
    hours, minutes = divmod(round(seconds / 60), 60)
    if not hours:
        return f"{minutes} min"
    return f"{hours}h{minutes:02}" if minutes else f"{hours} h"


def percent(share: float) -> str:
    return f"{share:.0%}"


def count(number: int, one: str, many: str = "") -> str:
    if number == 1:
        return f"{number} {one}"
    plural = many or f"{one}s"
    return f"{number} {plural}"


def listed(items: Iterable[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def plain(text: str, longest: int = 40) -> str:
    """Turns someone else's words into one short line that stays text wherever it is shown."""
    line = " ".join(_NOT_PLAIN.sub(" ", text).split())
    return line if len(line) <= longest else line[: longest - 3].rstrip() + "..."


def whole_name(text: str, otherwise: str, longest: int = 80) -> str:
    """Gives a name in full, or else its first part. A name that breaks off reads as a fault, so there is none."""
    name = plain(text, len(text))
    return next((part for part in (name, _BETWEEN_PARTS.split(name)[0]) if 0 < len(part) <= longest), otherwise)


def folded(text: str) -> str:
    """Returns the text in lower case and without accents, for matching words."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if unicodedata.category(letter) not in _ACCENTS_AND_INVISIBLE_MARKS)


def clock_time(seconds: float) -> str:
    """Writes a time as races are timed: 49:05, or 3:29:58."""
    all_minutes, second = divmod(round(seconds), 60)
    hour, minute = divmod(all_minutes, 60)
    if hour:
        return f"{hour}:{minute:02}:{second:02}"
    return f"{minute}:{second:02}"


def tidy(text: str) -> str:
    """Removes the differences that an editor makes on its own: line ends and trailing space."""
    return "\n".join(line.rstrip() for line in text.strip().splitlines())


def paragraphs(*texts: str | None) -> str:
    # Blank lines are the only line break that survives both plain text and Markdown.
    return "\n\n".join(text for text in texts if text)
