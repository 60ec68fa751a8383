"""A programme's guide and status."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from stridewatch.domain.core.wording import capital, day_name, plain
from stridewatch.domain.programme import guidance
from stridewatch.domain.programme.attempt import HOW_TO_REPLY
from stridewatch.domain.programme.definition import RouteRules, Section, Shown
from stridewatch.domain.programme.facts import hold, said
from stridewatch.domain.programme.guidance import move_on, provisos
from stridewatch.domain.programme.ladder import Move
from stridewatch.domain.programme.learner import Learner, described
from stridewatch.domain.programme.routes import ranked, recommended
from stridewatch.worker.views.blocks import Block, Bullets, Heading, Table

BLANK_LOG_ROWS = 10
RULES_OF_THE_LADDER = (
    "After a fright, two hard sessions in a row, or two weeks away, you go back one step. That is part of the method."
)


def guide(learner: Learner, for_print: bool = False) -> list[Block]:
    programme, facts = learner.programme, learner.facts
    blocks: list[Block] = [Heading(programme.title), *(gate.text for gate in learner.gates)]
    for section in (section for section in programme.guide if hold(section.when, facts)):
        if learner.closed_gate and section.shows in (Shown.LADDER, Shown.SESSIONS, Shown.LOG):
            continue
        blocks += [Heading(section.title.format_map(facts)), *said(section.text, facts)]
        blocks += [Bullets(items)] if (items := said(section.items, facts)) else []
        if section.table:
            blocks.append(Table(section.table[0], [said(row, facts) for row in section.table[1:]]))
        blocks += _worked_out(section, learner, for_print)
    return [*blocks, Heading("Where to go from here"), *guidance.closing(learner)]


def step_report(learner: Learner, *news: str) -> list[Block]:
    briefing = guidance.briefing(learner, learner.offered) if learner.offered else []
    return [
        Heading(guidance.heading(learner)),
        *filter(None, news),
        *guidance.remarks(learner),
        *briefing,
        *guidance.closing(learner),
    ]


def status_report(learner: Learner) -> list[Block]:
    steps = Table(
        ("Step", "", ""), [(stage.id, stage.name, _place(learner, n)) for n, stage in enumerate(learner.ladder.stages)]
    )
    return [Heading(learner.programme.title), steps, Heading("Log"), _log(learner), *step_report(learner)]


def programme_document(learner: Learner) -> dict[str, Any]:
    rules, stage = learner.programme.routes, learner.ladder.stage
    return {
        "programme": learner.programme.name,
        "state": learner.enrolment.state,
        "started_on": learner.enrolment.started_on,
        "answers": learner.enrolment.answers,
        "stage": stage and stage.id,
        "goal_reached": stage is None,
        "on_hold": bool(stage and learner.is_active and not learner.offered),
        "stages": [
            {"id": one.id, "name": one.name, "drill": one.drill, "signal": move_on(one)}
            for one in learner.ladder.stages
        ],
        "routes": [
            {"name": one.route.name, "score": one.score, "vetoed": bool(one.vetoes), "verdict": one.verdict}
            for one in (ranked(rules, learner.enrolment.routes) if rules else ())
        ],
        "log": [
            {
                "day": t.day,
                "stage": t.stage.id,
                "move": t.move,
                "why": t.why,
                "attempt": t.attempt and asdict(t.attempt),
            }
            for t in learner.ladder.turns
        ],
        "next_step": guidance.next_step(learner),
    }


def _worked_out(section: Section, learner: Learner, for_print: bool) -> Iterator[Block]:
    programme = learner.programme
    match section.shows:
        case Shown.SAFETY:
            yield Bullets(said(programme.safety, learner.facts))
        case Shown.ANSWERS:
            asks = {question.name: question.ask for question in programme.questions}
            yield Table(("Skill", "You"), [(asks[n], learner.facts[n].replace("-", " ")) for n in section.answers])
        case Shown.LADDER:
            yield from _steps(learner)
        case Shown.SESSIONS:
            yield from _sessions(learner)
        case Shown.ROUTES if programme.routes:
            yield from _routes(programme.routes, learner)
        case Shown.LOG:
            yield f"After each session, add a line to the note on your calendar: {HOW_TO_REPLY}."
            yield "The command stridewatch programme log does the same."
            if for_print:
                yield Table(programme.log_columns, [["\u00a0"] * len(programme.log_columns)] * BLANK_LOG_ROWS)


def _steps(learner: Learner) -> Iterator[Block]:
    stages = learner.ladder.stages
    shared = provisos(stages[0]) if len(set(map(provisos, stages))) == 1 else ()
    rows = [
        (
            f"{stage.id}. {capital(stage.name)}" + (f" ({place})" if (place := _place(learner, number)) else ""),
            " ".join(filter(None, [stage.drill, stage.mistake])),
            stage.signal if shared else move_on(stage),
        )
        for number, stage in enumerate(stages)
    ]
    if shared:
        yield f"A step is done once you have managed its aim {', '.join(shared)}."
    yield Table(("Step", "What to do", "Move on when"), rows)
    yield RULES_OF_THE_LADDER


def _sessions(learner: Learner) -> Iterator[Block]:
    rows = []
    for stage in learner.ladder.stages[learner.ladder.step :]:
        warm_up, *drills, play, cool_down = (
            f"{minutes} min {what}" for minutes, what in guidance.session_plan(learner, stage)
        )
        rows.append((stage.id, "; ".join(drills), play))
    if rows:
        yield f"Begin with {warm_up}, and end with {cool_down}. The safety rules go with every session."
        yield Table(("Step", "Drills", "Then"), rows)


def _routes(rules: RouteRules, learner: Learner) -> Iterator[Block]:
    scale = [(f"{capital(c.question.name)} x {c.weight}", *c.scale) for c in rules.criteria]
    yield Table(("Counts", "2 points", "1 point", "0 points"), scale)
    most = 2 * sum(criterion.weight for criterion in rules.criteria)
    yield (
        f"Out of {most}: "
        + "; ".join(f"{f'from {least}' if least else 'below that'}, {word}" for least, word in rules.grades)
        + "."
    )
    if not (routes := ranked(rules, learner.enrolment.routes)):
        yield f'To have yours scored, give each like this: stridewatch programme start {learner.programme.name} --route "{rules.example}"'
        return
    distance = learner.athlete.units.distance
    rows = [
        (one.route.name, distance(1000 * float(one.route.answers["km"])), str(one.score), one.verdict) for one in routes
    ]
    yield Table(("Your route", ">Length", ">Score", "Verdict"), rows)
    best = recommended(rules, learner.enrolment.routes)
    if best is None:
        yield f"None of these will do as it is. {rules.if_vetoed}"
        return
    yield f"{best.route.name} is the one to try."
    if routes[-1].vetoes:
        yield f"Must you use one that is ruled out? {rules.if_vetoed}"


def _place(learner: Learner, step: int) -> str:
    return "done" if step < learner.ladder.step else "you are here" if step == learner.ladder.step else ""


def _log(learner: Learner) -> Block:
    rows = [
        (
            day_name(turn.day),
            turn.stage.id,
            str((turn.attempt and turn.attempt.minutes) or ""),
            ", ".join(filter(None, [*described(turn.attempt), plain(turn.attempt.remark, 80)]))
            if turn.attempt
            else "time away",
            "same step" if turn.move is Move.HOLD else turn.move,
        )
        for turn in learner.ladder.turns
    ]
    return Table(("Day", "Step", ">Min", "How it went", "Then"), rows) if rows else "Nothing is logged yet."
