"""Scoring routes. The calm one beats the quick one, and a veto beats any score."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from stridewatch.domain.core.wording import folded, listed, plain
from stridewatch.domain.programme.answers import expected, read_answers
from stridewatch.domain.programme.definition import AnswerKind, Question, RouteRules
from stridewatch.domain.programme.enrolment import Route
from stridewatch.domain.programme.facts import hold, said

FEWEST, MOST = 2, 3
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
    """From "Canal: km=7.5 speed=30 ...", with all that is wrong with it."""
    label, _, rest = typed.partition(":") if ":" in typed else ("", "", typed)
    pieces = re.split(r"([a-z]+) ?=", " ".join(folded(rest[:500]).split()))
    pairs = [(name, value.strip(" ,;")) for name, value in zip(pieces[1::2], pieces[2::2], strict=True)]
    questions, given = questions_on(rules), [name for name, _ in pairs]
    read, name = read_answers(questions, dict(pairs)), plain(label, 30)
    problems = ["it needs a name, and a colon after that"] if not name else []
    problems += [f"{plain(one)} is not scored" for one in dict(pairs) if all(q.name != one for q in questions)]
    problems += [f"{one} is given twice" for one in read.answers if given.count(one) > 1]
    problems += [f"{q.name} is missing ({expected(q)})" for q in read.missing]
    problems += [f"{q.name} cannot be {plain(text)} ({expected(q)})" for q, text in read.unclear]
    return Route(name, read.answers), [f"Route {name or plain(typed, 20)}: {listed(problems)}."] if problems else []


def ranked(rules: RouteRules, routes: Sequence[Route]) -> list[Scored]:
    """The best first."""

    def order(one: Scored) -> tuple[bool, int, int, float]:
        calm = sum(points for points, c in zip(one.points, rules.criteria, strict=True) if c.breaks_ties)
        return bool(one.vetoes), -one.score, -calm, float(one.route.answers[LENGTH.name])

    return sorted((_scored(rules, route) for route in routes), key=order)


def recommended(rules: RouteRules, routes: Sequence[Route]) -> Scored | None:
    least_usable = rules.grades[-2][0]
    return next((one for one in ranked(rules, routes) if not one.vetoes and one.score >= least_usable), None)


def _scored(rules: RouteRules, route: Route) -> Scored:
    facts: Mapping[str, str] = route.answers
    points = tuple(2 if hold([c.two_points], facts) else int(hold([c.one_point], facts)) for c in rules.criteria)
    score = sum(earned * criterion.weight for earned, criterion in zip(points, rules.criteria, strict=True))
    vetoes = said(rules.vetoes, facts)
    grade = next(word for least, word in rules.grades if score >= least)
    return Scored(route, points, score, vetoes, f"ruled out: {listed(vetoes)}" if vetoes else grade)
