"""Getting a programme's answers: from options, from what was stored, and by asking."""

import sys
from collections.abc import Mapping, Sequence

import typer

from stridewatch.domain.core.wording import plain
from stridewatch.domain.errors import InputError
from stridewatch.domain.programme import routes
from stridewatch.domain.programme.answers import conflicts, expected, read_answers, standard_form
from stridewatch.domain.programme.definition import Programme, Question, RouteRules
from stridewatch.domain.programme.enrolment import Route
from stridewatch.domain.programme.facts import hold, parts_of
from stridewatch.domain.programme.routes import questions_on, read_route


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
    problems = [f"{flag(q)} is missing. {q.ask} ({expected(q)})" for q in read.missing]
    problems += [f"{flag(q)} cannot be {plain(text)!r}. {q.ask} ({expected(q)})" for q, text in read.unclear]
    problems += conflicts(programme, read)
    found: list[Route] = []
    if rules := programme.routes:
        if is_a_person and is_first_time and not (typed_routes or problems):
            typed_routes = _asked_routes(rules)
        for route, faults in (read_route(rules, text) for text in typed_routes):
            found.append(route)
            problems += faults
        if found and not routes.FEWEST <= len(found) <= routes.MOST:
            problems.append(f'Compare two or three routes, each as --route "{rules.example}"')
    if problems:
        listing = "".join(f"\n  {problem}" for problem in problems)
        raise InputError(
            f"Nothing is saved yet, as these answers are still needed:{listing}\n"
            "Rough answers are fine, and you can change them later.\nNext: run the command again with those."
        )
    return read.answers, found


def _interview(programme: Programme, typed: dict[str, str], with_optional: bool) -> dict[str, str]:
    """Answers that contradict each other are asked for again, so that the others need not be."""
    for question in programme.questions:
        read = read_answers(programme.questions, typed)
        is_needed = question in read.missing or any(question is unclear for unclear, _ in read.unclear)
        if is_needed or (with_optional and question.optional and question.name not in typed):
            typed[question.name] = _asked(question)
    facts = read_answers(programme.questions, typed).facts
    if not (clashes := [line for line in programme.conflicts if hold(line.when, facts)]):
        return typed
    typer.echo("\n".join(line.text for line in clashes), err=True)
    doubted = {parts_of(condition)[0] for line in clashes for condition in line.when}
    return _interview(programme, {name: text for name, text in typed.items() if name not in doubted}, False)


def _asked(question: Question) -> str:
    words = f"{question.ask} ({expected(question)}{', or Enter to skip' if question.optional else ''})"
    while True:
        text = typer.prompt(words, default="" if question.optional else None, show_default=False, err=True)
        if (answer := standard_form(question, text)) is not None or (question.optional and not text.strip()):
            return answer or ""
        typer.echo(f"That was not understood. Please answer with {expected(question)}.", err=True)


def _asked_routes(rules: RouteRules) -> list[str]:
    how_many = Question(
        "routes",
        "How many routes shall we compare now? With 0, the guide shows how to find them.",
        choices=("0", "2", "3"),
    )
    return [
        f"{typer.prompt(f'A name for route {number}', err=True).replace(':', ' ')}: "
        + " ".join(f"{question.name}={_asked(question)}" for question in questions_on(rules))
        for number in range(1, int(_asked(how_many)) + 1)
    ]
