"""A beginner's programme is shown as a guide, as a report of where they stand, or as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from stridewatch.domain.core.wording import capitalised, day_name, plain
from stridewatch.domain.memory.attempt import Attempt
from stridewatch.domain.programme import guidance
from stridewatch.domain.programme.attempt import HOW_TO_REPLY
from stridewatch.domain.programme.definition import Programme, RouteRules, Section, Shown, Stage
from stridewatch.domain.programme.facts import all_hold, lines_for
from stridewatch.domain.programme.guidance import move_on, provisos
from stridewatch.domain.programme.ladder import Move, Turn
from stridewatch.domain.programme.learner import Learner, described
from stridewatch.domain.programme.routes import ranked, recommended
from stridewatch.worker.views.blocks import Block, Bullets, Heading, Layout, Table

BLANK_LOG_ROWS = 10
BLANK_CELL = "\u00a0"  # a no-break space keeps an empty row a line high
LONGEST_REMARK = 80  # characters
MOST_POINTS = 2  # that a route can earn on one criterion, before its weight
# Behind a closed gate there are no sessions, so the guide leaves these parts out.
ABOUT_SESSIONS = (Shown.LADDER, Shown.SESSIONS, Shown.LOG)
RULES_OF_THE_LADDER = (
    "After a fright, two hard sessions in a row, or two weeks away, you go back one step. That is part of the method."
)


def guide(learner: Learner, for_print: bool = False) -> list[Block]:
    blocks: list[Block] = [Heading(learner.programme.title)]
    blocks += [gate.text for gate in learner.gates]
    for section in learner.programme.guide:
        if not all_hold(section.when, learner.facts):
            continue
        if learner.closed_gate and section.shows in ABOUT_SESSIONS:
            continue
        blocks += _as_written(section, learner)
        blocks += _worked_out(section, learner, for_print)
    return [*blocks, Heading("Where to go from here"), *guidance.closing(learner)]


def step_report(learner: Learner, *news: str) -> list[Block]:
    blocks: list[Block] = [Heading(guidance.heading(learner))]
    blocks += [sentence for sentence in news if sentence]
    blocks += guidance.remarks(learner)
    if learner.offered:
        blocks += guidance.briefing(learner, learner.offered)
    blocks += guidance.closing(learner)
    return blocks


def progress_report(learner: Learner) -> list[Block]:
    rows = [(stage.id, stage.name, _progress(learner, step)) for step, stage in enumerate(learner.ladder.stages)]
    return [
        Heading(learner.programme.title),
        Table(("Step", "", ""), rows),
        Heading("Log"),
        _log(learner),
        *step_report(learner),
    ]


def progress_log(learner: Learner) -> list[Block]:
    """It is a sheet to pin up: the steps to tick off, what is logged so far, and rows to fill in by hand."""
    programme = learner.programme
    rows = [
        (f"{stage.id}. {capitalised(stage.name)}", stage.signal, _progress(learner, step) or BLANK_CELL)
        for step, stage in enumerate(learner.ladder.stages)
    ]
    blocks: list[Block] = [
        Heading(f"{programme.title}: progress log"),
        Table(("Step", "Move on when", "Done"), rows),
    ]
    if learner.ladder.turns:
        blocks += [Heading("So far"), _log(learner)]
    if not learner.closed_gate:
        blocks += [Heading("Your next sessions"), _blank_log(programme)]
    return [*blocks, *guidance.closing(learner)]


def _blank_log(programme: Programme) -> Table:
    return Table(programme.log_columns, [[BLANK_CELL] * len(programme.log_columns)] * BLANK_LOG_ROWS, Layout.FORM)


def programme_document(learner: Learner) -> dict[str, Any]:
    current = learner.ladder.stage
    rules = learner.programme.routes
    routes = ranked(rules, learner.enrolment.routes) if rules else []
    return {
        "programme": learner.programme.name,
        "state": learner.enrolment.state,
        "started_on": learner.enrolment.started_on,
        "answers": learner.enrolment.answers,
        "stage": current.id if current else None,
        "goal_reached": current is None,
        "on_hold": current is not None and learner.is_active and not learner.offered,
        "stages": [
            {"id": stage.id, "name": stage.name, "drill": stage.drill, "signal": move_on(stage)}
            for stage in learner.ladder.stages
        ],
        "routes": [
            {"name": scored.route.name, "score": scored.score, "vetoed": bool(scored.vetoes), "verdict": scored.verdict}
            for scored in routes
        ],
        "log": [_turn_document(turn) for turn in learner.ladder.turns],
        "next_step": guidance.next_step(learner),
    }


def _turn_document(turn: Turn) -> dict[str, Any]:
    return {
        "day": turn.day,
        "stage": turn.stage.id,
        "move": turn.move,
        "why": turn.why,
        "attempt": asdict(turn.attempt) if turn.attempt else None,
    }


def _as_written(section: Section, learner: Learner) -> Iterator[Block]:
    """This part of a section stands in the programme's file, and is filled in with the learner's facts."""
    facts = learner.facts
    yield Heading(section.title.format_map(facts))
    yield from lines_for(section.text, facts)
    if items := lines_for(section.items, facts):
        yield Bullets(items)
    if section.table:
        columns, *rows = section.table
        yield Table(columns, [lines_for(row, facts) for row in rows])


def _worked_out(section: Section, learner: Learner, for_print: bool) -> Iterator[Block]:
    programme = learner.programme
    match section.shows:
        case Shown.SAFETY:
            yield Bullets(lines_for(programme.safety, learner.facts))
        case Shown.ANSWERS:
            asks = {question.name: question.ask for question in programme.questions}
            rows = [(asks[name], learner.facts[name].replace("-", " ")) for name in section.answers]
            yield Table(("Skill", "You"), rows)
        case Shown.LADDER:
            yield from _steps(learner)
        case Shown.SESSIONS:
            yield from _sessions(learner)
        case Shown.ROUTES if programme.routes:
            yield from _how_routes_are_scored(programme.routes)
            yield from _own_routes(programme.routes, learner)
        case Shown.LOG:
            yield f"After each session, add a line to the note on your calendar: {HOW_TO_REPLY}."
            yield "The command stridewatch programme log does the same, and programme status --html FILE prints a fresh log."
            if for_print:
                yield _blank_log(programme)


def _steps(learner: Learner) -> Iterator[Block]:
    stages = learner.ladder.stages
    shared = _shared_provisos(stages)
    if shared:
        yield f"A step is done once you have managed its aim {', '.join(shared)}."
    rows = []
    for step, stage in enumerate(stages):
        name = f"{stage.id}. {capitalised(stage.name)}"
        if progress := _progress(learner, step):
            name += f" ({progress})"
        what_to_do = " ".join(text for text in (stage.drill, stage.mistake, *stage.safety) if text)
        signal = stage.signal if shared else move_on(stage)
        rows.append((name, what_to_do, signal))
    yield Table(("Step", "What to do", "Move on when"), rows)
    yield RULES_OF_THE_LADDER


def _shared_provisos(stages: Sequence[Stage]) -> tuple[str, ...]:
    """Where every step has the same provisos, they are said once, above the table."""
    distinct = {provisos(stage) for stage in stages}
    return distinct.pop() if len(distinct) == 1 else ()


def _sessions(learner: Learner) -> Iterator[Block]:
    rows = []
    for stage in learner.ladder.stages[learner.ladder.step :]:
        parts = [f"{minutes} min {what}" for minutes, what in guidance.session_plan(learner, stage)]
        warm_up, *drills, play, cool_down = parts
        rows.append((stage.id, "; ".join(drills), play))
    if rows:
        # Every step has the same warm-up and cool-down, so those of the last one serve for all.
        yield f"Begin with {warm_up}, and end with {cool_down}. The safety rules go with every session."
        yield Table(("Step", "Drills", "Then"), rows)


def _how_routes_are_scored(rules: RouteRules) -> Iterator[Block]:
    rows = [
        (f"{capitalised(criterion.question.name)} x {criterion.weight}", *criterion.scale)
        for criterion in rules.criteria
    ]
    yield Table(("Counts", "2 points", "1 point", "0 points"), rows)
    best_score = MOST_POINTS * sum(criterion.weight for criterion in rules.criteria)
    grades = [f"from {least}, {grade}" if least else f"below that, {grade}" for least, grade in rules.grades]
    yield f"Out of {best_score}: {'; '.join(grades)}."


def _own_routes(rules: RouteRules, learner: Learner) -> Iterator[Block]:
    routes = ranked(rules, learner.enrolment.routes)
    if not routes:
        command = f'stridewatch programme start {learner.programme.name} --route "{rules.example}"'
        yield f"To have yours scored, give each like this: {command}"
        return
    rows = []
    for scored in routes:
        length_m = 1000 * float(scored.route.answers["km"])
        rows.append((scored.route.name, learner.athlete.units.distance(length_m), str(scored.score), scored.verdict))
    yield Table(("Your route", ">Length", ">Score", "Verdict"), rows)

    best = recommended(rules, learner.enrolment.routes)
    if best is None:
        yield f"None of these will do as it is. {rules.if_vetoed}"
        return
    yield f"{best.route.name} is the one to try."
    if routes[-1].vetoes:
        yield f"Must you use one that is ruled out? {rules.if_vetoed}"


def _progress(learner: Learner, step: int) -> str:
    if step < learner.ladder.step:
        return "done"
    if step == learner.ladder.step:
        return "you are here"
    return ""


def _log(learner: Learner) -> Block:
    if not learner.ladder.turns:
        return "Nothing is logged yet."
    return Table(("Day", "Step", ">Min", "How it went", "Then"), [_log_row(turn) for turn in learner.ladder.turns])


def _log_row(turn: Turn) -> tuple[str, ...]:
    attempt = turn.attempt
    return (
        day_name(turn.day),
        turn.stage.id,
        str(attempt.minutes) if attempt and attempt.minutes else "",
        _how_it_went(attempt) if attempt else "time away",
        "same step" if turn.move is Move.HOLD else turn.move,
    )


def _how_it_went(attempt: Attempt) -> str:
    phrases = described(attempt)
    if remark := plain(attempt.remark, LONGEST_REMARK):
        phrases = [*phrases, remark]
    return ", ".join(phrases)
