"""From what a person typed to the facts that a programme goes by."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil

from stridewatch.domain.core.clock import time_of_day
from stridewatch.domain.core.units import MILE_M, Units
from stridewatch.domain.core.wording import folded, plain
from stridewatch.domain.errors import InputError
from stridewatch.domain.programme.definition import AnswerKind, Programme, Question
from stridewatch.domain.programme.facts import Facts, hold, said

_SYNONYMS = {"y": "yes", "true": "yes", "n": "no", "false": "no", "with-help": "help", "notyet": "not-yet"}
_FIGURE = re.compile(r"(\d{1,6}(?:[.,]\d{1,2})?) ?([a-z/]*)")
_UNITS = {
    AnswerKind.KM: {"km": 1.0, "k": 1.0, **dict.fromkeys(("mi", "mile", "miles"), MILE_M / 1000)},
    AnswerKind.KMH: {"kmh": 1.0, "km/h": 1.0, "kph": 1.0, "mph": MILE_M / 1000},
    AnswerKind.COUNT: dict.fromkeys(("min", "minutes", "days", "months", "x"), 1.0),
}


@dataclass(slots=True)
class Answered:
    answers: dict[str, str] = field(default_factory=dict)  # as given, in their standard form
    facts: dict[str, str] = field(default_factory=dict)  # with what those imply
    missing: list[Question] = field(default_factory=list)
    unclear: list[tuple[Question, str]] = field(default_factory=list)


def read_answers(questions: Sequence[Question], typed: Mapping[str, str]) -> Answered:
    read = Answered()
    for question in questions:
        if text := typed.get(question.name, "").strip():
            if (answer := standard_form(question, text)) is None:
                read.unclear.append((question, text))
                continue
            read.answers[question.name] = read.facts[question.name] = answer
            read.facts = question.means.get(answer, {}) | read.facts
        elif not question.optional and question.name not in read.facts and hold(question.when, read.facts):
            read.missing.append(question)
    return read


def conflicts(programme: Programme, read: Answered) -> list[str]:
    return said(programme.conflicts, read.facts)


def facts_of(programme: Programme, answers: Mapping[str, str], units: Units) -> Facts:
    facts = read_answers(programme.questions, answers).facts
    if programme.journey:
        ride_min = 5 * ceil(round(12 * float(facts["km"]) / float(facts["speed_kmh"]), 6))
        hours, minutes = map(int, facts["arrive"].split(":"))
        leave = (60 * hours + minutes - ride_min - programme.journey.spare_min) % (24 * 60)
        facts |= {
            "distance": units.distance(1000 * float(facts["km"])),
            "ride_min": str(ride_min),
            "leave": f"{leave // 60:02}:{leave % 60:02}",
        }
    return facts


def expected(question: Question) -> str:
    """What an answer looks like."""
    least, most = question.range
    return {
        AnswerKind.CHOICE: " | ".join(question.choices),
        AnswerKind.TIME: "a time such as 08:30, 17:30 or 5:30pm",
        AnswerKind.TEXT: "a few words",
        AnswerKind.KM: f"{least:g} to {most:g} km, or as in 4mi",
        AnswerKind.KMH: f"{least:g} to {most:g} km/h, or as in 20mph",
    }.get(question.kind, f"{least:g} to {most:g}")


def standard_form(question: Question, text: str) -> str | None:
    """None where it is no answer to that question."""
    words = " ".join(folded(text[:200]).split())
    if question.kind is AnswerKind.TEXT:
        return plain(text, 120) or None
    if question.kind is AnswerKind.CHOICE:
        word = re.sub(r"[ _]", "-", words)
        return next((one for one in (word, _SYNONYMS.get(word)) if one in question.choices), None)
    return _time(question, words) if question.kind is AnswerKind.TIME else _figure(question, words)


def _figure(question: Question, words: str) -> str | None:
    factors = {"": 1.0, **_UNITS.get(question.kind, {})}
    if (match := _FIGURE.fullmatch(words)) is None or match[2] not in factors:
        return None
    figure = float(match[1].replace(",", ".")) * factors[match[2]]
    # Speed limits pair off in tens: 20 mph is the 30 km/h zone.
    figure = round(figure, -1 if match[2] == "mph" else 2)
    fits = question.range[0] <= figure <= question.range[1]
    return f"{figure:g}" if fits and (figure.is_integer() or question.kind is not AnswerKind.COUNT) else None


def _time(question: Question, words: str) -> str | None:
    try:
        moment = time_of_day(words)
    except InputError:
        return None
    is_clear = words.startswith("0") or words.endswith("m") or question.range[0] <= moment.hour <= question.range[1]
    return f"{moment:%H:%M}" if is_clear else None
