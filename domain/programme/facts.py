"""Facts are what is known of a person. A programme's file puts conditions on them, such as `km > 12`."""

import operator
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

Facts = Mapping[str, str]

BETWEEN_CHOICES = ","

# It matches "km > 12", "fear = some|strong" and "bike is given". Of several choices, any may be the one that is equal.
_CONDITION = re.compile(r"(\w+) (=|<=|>=|<|>|is(?= given)) (\S+)")
_COMPARE = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@dataclass(frozen=True, slots=True)
class Line:
    """A line is said only to those who meet its conditions."""

    text: str
    when: tuple[str, ...] = ()


def parts_of(condition: str) -> tuple[str, str, str]:
    """Splits a condition into the name of a fact, a sign and a value."""
    match = _CONDITION.fullmatch(condition)
    if match is None:
        raise ValueError(
            f"{condition!r} is no condition. Write it as 'km > 12', 'fear = some|strong' or 'bike is given'."
        )
    return match[1], match[2], match[3]


def all_hold(conditions: Iterable[str], facts: Facts) -> bool:
    """Tells whether all the conditions hold. One about a fact that is not known does not."""
    return all(_holds(condition, facts) for condition in conditions)


def _holds(condition: str, facts: Facts) -> bool:
    name, sign, value = parts_of(condition)
    if name not in facts:
        return False
    if sign == "is":
        return True
    if sign == "=":
        return not set(facts[name].split(BETWEEN_CHOICES)).isdisjoint(value.split("|"))
    return bool(_COMPARE[sign](float(facts[name]), float(value)))


def lines_for(lines: Sequence[str | Line], facts: Facts) -> list[str]:
    """Returns the lines that apply, with each {name} filled in."""
    as_lines = (Line(line) if isinstance(line, str) else line for line in lines)
    return [line.text.format_map(facts) for line in as_lines if all_hold(line.when, facts)]
