"""What a person typed is turned into the facts that a programme goes by."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil

from stridewatch.domain.core.clock import time_of_day
from stridewatch.domain.core.units import MILE_M, Units
from stridewatch.domain.core.wording import folded, plain
from stridewatch.domain.errors import InputError
from stridewatch.domain.programme.definition import AnswerKind, Journey, Programme, Question
from stridewatch.domain.programme.facts import BETWEEN_CHOICES, Facts, all_hold, lines_for

READ_CHARACTERS = 200  # of an answer
LONGEST_TEXT_CHARACTERS = 120
RIDE_STEP_MIN = 5  # a ride's time is rounded up to this

_SYNONYMS = {"y": "yes", "true": "yes", "n": "no", "false": "no", "with-help": "help", "notyet": "not-yet"}
_FIGURE = re.compile(r"(?P<number>\d{1,6}(?:[.,]\d{1,2})?) ?(?P<unit>[a-z/]*)")  # "7", "7,5 km", "20mph"
_MILE_KM = MILE_M / 1000
# Each kind of figure may be typed with these units, which the factor turns into the question's own.
_UNIT_FACTORS = {
    AnswerKind.KM: {"km": 1.0, "k": 1.0, "mi": _MILE_KM, "mile": _MILE_KM, "miles": _MILE_KM},
    AnswerKind.KMH: {"kmh": 1.0, "km/h": 1.0, "kph": 1.0, "mph": _MILE_KM},
    AnswerKind.COUNT: {"min": 1.0, "minutes": 1.0, "days": 1.0, "months": 1.0, "x": 1.0},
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
        text = typed.get(question.name, "").strip()
        if not text:
            if _is_needed(question, read.facts):
                read.missing.append(question)
            continue
        answer = standard_form(question, text)
        if answer is None:
            read.unclear.append((question, text))
            continue
        read.answers[question.name] = answer
        read.facts[question.name] = answer
        # What an answer implies never replaces what is already known.
        read.facts = question.means.get(answer, {}) | read.facts
    return read


def _is_needed(question: Question, facts: Facts) -> bool:
    return not question.optional and question.name not in facts and all_hold(question.when, facts)


def conflicts(programme: Programme, read: Answered) -> list[str]:
    return lines_for(programme.conflicts, read.facts)


def facts_of(programme: Programme, answers: Mapping[str, str], units: Units) -> Facts:
    facts = read_answers(programme.questions, answers).facts
    if programme.journey:
        facts |= _journey_facts(programme.journey, facts, units)
    return facts


def _journey_facts(journey: Journey, facts: Facts, units: Units) -> dict[str, str]:
    km = float(facts["km"])
    steps_an_hour = 60 // RIDE_STEP_MIN
    steps = steps_an_hour * km / float(facts["speed_kmh"])
    ride_min = RIDE_STEP_MIN * ceil(round(steps, 6))  # an error of floating point must not add a step

    arrive_hour, arrive_minute = map(int, facts["arrive"].split(":"))
    leave_min = 60 * arrive_hour + arrive_minute - ride_min - journey.spare_min
    leave_hour, leave_minute = divmod(leave_min % (24 * 60), 60)
    return {
        "distance": units.distance(1000 * km),
        "ride_min": str(ride_min),
        "leave": f"{leave_hour:02}:{leave_minute:02}",
    }


def expected(question: Question) -> str:
    """Says what an answer to that question looks like."""
    least, most = question.range
    match question.kind:
        case AnswerKind.CHOICE | AnswerKind.CHOICES:
            return " | ".join(question.choices)
        case AnswerKind.TIME:
            return "a time such as 08:30, 17:30 or 5:30pm"
        case AnswerKind.TEXT:
            return "a few words"
        case AnswerKind.KM:
            return f"{least:g} to {most:g} km, or as in 4mi"
        case AnswerKind.KMH:
            return f"{least:g} to {most:g} km/h, or as in 20mph"
        case _:
            return f"{least:g} to {most:g}"


def standard_form(question: Question, text: str) -> str | None:
    """Returns the answer as it is stored, or None where the text is no answer to that question."""
    if question.kind is AnswerKind.TEXT:
        return plain(text, LONGEST_TEXT_CHARACTERS) or None
    words = " ".join(folded(text[:READ_CHARACTERS]).split())
    if question.kind is AnswerKind.CHOICE:
        return _choice(question, words)
    if question.kind is AnswerKind.CHOICES:
        return _choices(question, words)
    if question.kind is AnswerKind.TIME:
        return _time(question, words)
    return _figure(question, words)


def _choice(question: Question, words: str) -> str | None:
    word = re.sub(r"[ _]", "-", words)
    if word in question.choices:
        return word
    synonym = _SYNONYMS.get(word)
    return synonym if synonym in question.choices else None


def _choices(question: Question, words: str) -> str | None:
    """They keep the order in which they were given, since the first matters most."""
    chosen = [_choice(question, word) for word in re.split(r"(?:[ ,;+&/|]|\band\b)+", words) if word]
    if not chosen or None in chosen:
        return None
    none_of_them = question.choices[-1]
    return BETWEEN_CHOICES.join(dict.fromkeys(one for one in chosen if one and one != none_of_them)) or none_of_them


def _figure(question: Question, words: str) -> str | None:
    factors = {"": 1.0, **_UNIT_FACTORS.get(question.kind, {})}
    match = _FIGURE.fullmatch(words)
    if match is None or match["unit"] not in factors:
        return None
    figure = float(match["number"].replace(",", ".")) * factors[match["unit"]]
    # Speed limits pair off in tens: 20 mph is the 30 km/h zone.
    decimals = -1 if match["unit"] == "mph" else 2
    figure = round(figure, decimals)
    if question.kind is AnswerKind.COUNT and not figure.is_integer():
        return None
    least, most = question.range
    return f"{figure:g}" if least <= figure <= most else None


def _time(question: Question, words: str) -> str | None:
    """Outside the question's usual hours, a time such as 5:30 needs a leading zero, am or pm."""
    try:
        moment = time_of_day(words)
    except InputError:
        return None
    first_hour, last_hour = question.range
    is_clear = words.startswith("0") or words.endswith("m") or first_hour <= moment.hour <= last_hour
    return f"{moment:%H:%M}" if is_clear else None
