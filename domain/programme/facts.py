"""What is known of a person, and the conditions that a programme's file puts on it, such as `km > 12`."""

import operator
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

Facts = Mapping[str, str]

_CONDITION = re.compile(r"(\w+) (=|<=|>=|<|>|is(?= given)) (\S+)")
_COMPARE = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@dataclass(frozen=True, slots=True)
class Line:
    """Words that apply only to some."""

    text: str
    when: tuple[str, ...] = ()


def parts_of(condition: str) -> tuple[str, str, str]:
    if (match := _CONDITION.fullmatch(condition)) is None:
        raise ValueError(
            f"{condition!r} is no condition. Write it as 'km > 12', 'fear = some|strong' or 'bike is given'."
        )
    return match[1], match[2], match[3]


def hold(conditions: Iterable[str], facts: Facts) -> bool:
    """All of them. One about something that is not known does not hold."""
    return all(name in facts and _holds(facts[name], sign, value) for name, sign, value in map(parts_of, conditions))


def _holds(fact: str, sign: str, value: str) -> bool:
    if sign in _COMPARE:
        return bool(_COMPARE[sign](float(fact), float(value)))
    return sign == "is" or fact in value.split("|")


def said(lines: Sequence[str | Line], facts: Facts) -> list[str]:
    """Those that apply, with each {name} filled in."""
    every = (Line(line) if isinstance(line, str) else line for line in lines)
    return [line.text.format_map(facts) for line in every if hold(line.when, facts)]
