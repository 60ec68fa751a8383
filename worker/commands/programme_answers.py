"""Getting a programme's answers: from options, from what was stored, and by asking."""

import sys
from collections.abc import Mapping, Sequence

import typer

from stridewatch.domain.core.wording import plain
from stridewatch.domain.errors import InputError
from stridewatch.domain.programme.answers import conflicts, expected, read_answers, standard_form
from stridewatch.domain.programme.definition import Programme, Question, RouteRules
from stridewatch.domain.programme.enrolment import Route
from stridewatch.domain.programme.facts import all_hold, parts_of
from stridewatch.domain.programme.routes import FEWEST_ROUTES, MOST_ROUTES, questions_on, read_route


def flag(question: Question) -> str:
    return f"--{question.name.replace('_', '-')}"


def settled(
    programme: Programme, typed: Mapping[str, str], typed_routes: Sequence[str], is_first_time: bool
) -> tuple[dict[str, str], list[Route]]:
    """Raises one error with all that is missing, unclear or contradictory."""
    is_a_person = sys.stdin.isatty()
    if is_a_person:
        typed = _interview(programme, dict(typed), is_first_time)
    read = read_answers(programme.questions, typed)
    problems = [f"{flag(question)} is missing. {asking(question)}" for question in read.missing]
    problems += [f"{flag(question)} cannot be {plain(text)!r}. {asking(question)}" for question, text in read.unclear]
    problems += conflicts(programme, read)

    found: list[Route] = []
    if programme.routes:
        if is_a_person and is_first_time and not (typed_routes or problems):
            typed_routes = _asked_routes(programme.routes)
        found, faults = _read_routes(programme.routes, typed_routes)
        problems += faults
    if problems:
        listing = "".join(f"\n  {problem}" for problem in problems)
        raise InputError(
            f"Nothing is saved yet, as these answers are still needed:{listing}\n"
            "Rough answers are fine, and you can change them later.\nNext: run the command again with those."
        )
    return read.answers, found


def asking(question: Question) -> str:
    return f"{question.ask} ({expected(question)})"


def _read_routes(rules: RouteRules, texts: Sequence[str]) -> tuple[list[Route], list[str]]:
    found, problems = [], []
    for text in texts:
        route, faults = read_route(rules, text)
        found.append(route)
        problems += faults
    if found and not FEWEST_ROUTES <= len(found) <= MOST_ROUTES:
        problems.append(f'Compare two or three routes, each as --route "{rules.example}"')
    return found, problems


def _interview(programme: Programme, typed: dict[str, str], with_optional: bool) -> dict[str, str]:
    """Answers that contradict each other are asked for again, so that the others need not be."""
    for question in programme.questions:
        read = read_answers(programme.questions, typed)
        is_needed = question in read.missing or any(question is unclear for unclear, _ in read.unclear)
        if is_needed or (with_optional and question.optional and question.name not in typed):
            typed[question.name] = _asked(question)
    facts = read_answers(programme.questions, typed).facts
    clashes = [line for line in programme.conflicts if all_hold(line.when, facts)]
    if not clashes:
        return typed
    typer.echo("\n".join(line.text for line in clashes), err=True)
    doubted = {parts_of(condition)[0] for line in clashes for condition in line.when}
    return _interview(
        programme, {name: text for name, text in typed.items() if name not in doubted}, with_optional=False
    )


def _asked(question: Question) -> str:
    way_out = ", or Enter to skip" if question.optional else ""
    words = f"{question.ask} ({expected(question)}{way_out})"
    while True:
        text = typer.prompt(words, default="" if question.optional else None, show_default=False, err=True)
        answer = standard_form(question, text)
        if answer is not None:
            return answer
        if question.optional and not text.strip():
            return ""
        typer.echo(f"That was not understood. Please answer with {expected(question)}.", err=True)


def _asked_routes(rules: RouteRules) -> list[str]:
    how_many = Question(
        "routes",
        "How many routes shall we compare now? With 0, the guide shows how to find them.",
        choices=("0", "2", "3"),
    )
    return [_asked_route(rules, number) for number in range(1, int(_asked(how_many)) + 1)]


def _asked_route(rules: RouteRules, number: int) -> str:
    """Returns it as it would be typed after --route."""
    name = typer.prompt(f"A name for route {number}", err=True).replace(":", " ")
    answers = " ".join(f"{question.name}={_asked(question)}" for question in questions_on(rules))
    return f"{name}: {answers}"
