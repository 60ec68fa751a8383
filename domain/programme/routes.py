"""Routes are read and scored here. The calm one beats the quick one, and a veto beats any score."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from stridewatch.domain.core.wording import folded, listed, plain
from stridewatch.domain.programme.answers import Answered, expected, read_answers
from stridewatch.domain.programme.definition import AnswerKind, Criterion, Question, RouteRules
from stridewatch.domain.programme.enrolment import Route
from stridewatch.domain.programme.facts import Facts, all_hold, lines_for

FEWEST_ROUTES = 2  # routes to compare
MOST_ROUTES = 3
READ_CHARACTERS = 500  # of a route's answers
LONGEST_NAME_CHARACTERS = 30
LENGTH = Question("km", "How long is it?", AnswerKind.KM, range=(0.2, 60))


@dataclass(frozen=True, slots=True)
class Scored:
    route: Route
    points: tuple[int, ...]  # for each criterion, before its weight
    score: int
    vetoes: Sequence[str]
    verdict: str


def questions_on(rules: RouteRules) -> list[Question]:
    return [LENGTH, *(criterion.question for criterion in rules.criteria)]


def read_route(rules: RouteRules, typed: str) -> tuple[Route, list[str]]:
    """Reads a route such as "Canal: km=7.5 speed=30 ...", and says all that is wrong with it in one message."""
    label, answers = typed.split(":", 1) if ":" in typed else ("", typed)
    name = plain(label, LONGEST_NAME_CHARACTERS)
    pairs = _pairs_in(answers)
    questions = questions_on(rules)
    read = read_answers(questions, dict(pairs))
    route = Route(name, read.answers)

    problems = _problems_with(questions, [key for key, _ in pairs], read)
    if not name:
        problems.insert(0, "it needs a name, and a colon after that")
    if not problems:
        return route, []
    return route, [f"Route {name or plain(typed, 20)}: {listed(problems)}."]


def _pairs_in(text: str) -> list[tuple[str, str]]:
    """Splits "km=7.5, speed=30" into its keys and values."""
    words = " ".join(folded(text[:READ_CHARACTERS]).split())
    # The split gives whatever stands before the first key, and then keys and values in turn.
    _, *pieces = re.split(r"([a-z]+) ?=", words)
    keys = pieces[0::2]
    values = [value.strip(" ,;") for value in pieces[1::2]]
    return list(zip(keys, values, strict=True))


def _problems_with(questions: Sequence[Question], keys: Sequence[str], read: Answered) -> list[str]:
    known = {question.name for question in questions}
    problems = [f"{plain(key)} is not scored" for key in dict.fromkeys(keys) if key not in known]
    problems += [f"{key} is given twice" for key in read.answers if keys.count(key) > 1]
    problems += [f"{question.name} is missing ({expected(question)})" for question in read.missing]
    problems += [f"{question.name} cannot be {plain(text)} ({expected(question)})" for question, text in read.unclear]
    return problems


def ranked(rules: RouteRules, routes: Sequence[Route]) -> list[Scored]:
    """The best route comes first. A tie goes to the calmer one, and then to the shorter."""

    def order(scored: Scored) -> tuple[bool, int, int, float]:
        by_criterion = zip(scored.points, rules.criteria, strict=True)
        calm = sum(points for points, criterion in by_criterion if criterion.breaks_ties)
        km = float(scored.route.answers[LENGTH.name])
        return bool(scored.vetoes), -scored.score, -calm, km

    return sorted((_scored(rules, route) for route in routes), key=order)


def recommended(rules: RouteRules, routes: Sequence[Route]) -> Scored | None:
    """Returns the best route that has neither a veto nor the lowest grade."""
    least_usable, _ = rules.grades[-2]
    for scored in ranked(rules, routes):
        if not scored.vetoes and scored.score >= least_usable:
            return scored
    return None


def _scored(rules: RouteRules, route: Route) -> Scored:
    points = tuple(_points(criterion, route.answers) for criterion in rules.criteria)
    score = sum(earned * criterion.weight for earned, criterion in zip(points, rules.criteria, strict=True))
    vetoes = lines_for(rules.vetoes, route.answers)
    grade = next(word for least, word in rules.grades if score >= least)
    verdict = f"ruled out: {listed(vetoes)}" if vetoes else grade
    return Scored(route, points=points, score=score, vetoes=vetoes, verdict=verdict)


def _points(criterion: Criterion, facts: Facts) -> int:
    if all_hold([criterion.two_points], facts):
        return 2
    if all_hold([criterion.one_point], facts):
        return 1
    return 0
