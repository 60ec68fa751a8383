"""What is said to a learner."""

from stridewatch.domain.core.wording import count, day_name
from stridewatch.domain.health.level import HealthLevel
from stridewatch.domain.memory.attempt import Attempt
from stridewatch.domain.programme.definition import Stage
from stridewatch.domain.programme.enrolment import EnrolmentState
from stridewatch.domain.programme.facts import said
from stridewatch.domain.programme.ladder import Move
from stridewatch.domain.programme.learner import Learner
from stridewatch.domain.programme.routes import recommended
from stridewatch.domain.training.athlete import HealthNotes

WHILE_WAITING = "There is no hurry, and nothing that you have learnt is lost."


def heading(learner: Learner) -> str:
    stage, short = learner.ladder.stage, learner.programme.short
    if not learner.is_active:
        return f"{short}: {learner.enrolment.state}"
    if stage is None:
        return f"{short}: you made it"
    if learner.offered is None:
        return f"{short}: on hold"
    return f"{short}: {stage.name}" if stage.is_check else f"{short}, step {stage.id}: {stage.name}"


def remarks(learner: Learner) -> list[str]:
    """Why the person stands where they do."""
    turn, ladder, programme = learner.latest, learner.ladder, learner.programme
    if gate := learner.closed_gate:
        return [gate.text]
    if learner.is_unwell or not learner.is_active:
        return []
    if turn is None:
        return ["Your answers show the earlier steps done, so you begin here."] if ladder.step else []
    lines = [f"{day_name(turn.day)}: {turn.why}" if turn.attempt else turn.why]
    if turn.attempt and turn.attempt.fright:
        lines.append(programme.after_a_fright)
    is_nearly_through = ladder.step == ladder.highest and ladder.passes
    if 0 < programme.stuck_after <= ladder.sessions_since_highest and not is_nearly_through:
        lines.append(programme.if_stuck)
    return lines


def briefing(learner: Learner, stage: Stage) -> list[str]:
    """All that goes with a session, but the drill itself."""
    lines = [
        "Keep it short and easy for now, or take a day off." if learner.health.is_open else "",
        *_route(learner, stage),
    ]
    if stage.weeks:
        done, aim = learner.ladder.days_to_aim_for(stage, learner.today)
        lines.append(f"This week: {done} of {count(aim, 'day')}.")
    if plan := session_plan(learner, stage):
        lines.append("The session: " + "; ".join(f"{minutes} min {what}" for minutes, what in plan) + ".")
    lines.append(stage.mistake)
    lines.append(f"Move on when: {move_on(stage)}")
    if not stage.is_check:
        lines.append(" ".join(["Safety:", *stage.safety, *said(learner.programme.safety, learner.facts)]))
    return list(filter(None, lines))


def session_plan(learner: Learner, stage: Stage) -> list[tuple[int, str]]:
    if (shape := learner.programme.session) is None or not stage.drills:
        return []
    total = int(learner.facts["minutes"])
    drills = stage.drills[-2:] if total < shape.two_drills_below_min else stage.drills
    warm_up, all_drills, _, cool_down = (total * share / sum(shape.shares) for share in shape.shares)
    plan = [(round(warm_up), shape.warm_up), *((int(all_drills / len(drills)), drill) for drill in drills)]
    play_min = total - round(cool_down) - sum(minutes for minutes, _ in plan)
    return [*plan, (play_min, f"play: {stage.play}"), (round(cool_down), shape.cool_down)]


def closing(learner: Learner, instead: str | None = None) -> list[str]:
    """One line of encouragement, and one next step."""
    move = learner.latest.move if learner.latest else Move.START
    is_waiting = learner.latest and learner.ladder.stage and not learner.offered
    cheer = WHILE_WAITING if is_waiting else learner.programme.encouragement[move]
    return [cheer, f"Next: {instead or next_step(learner)}"]


def next_step(learner: Learner) -> str:
    name = learner.programme.name
    if learner.is_unwell:
        if learner.athlete.health_notes is HealthNotes.OFF:
            return "See stridewatch status before your next session."
        is_urgent = learner.health.level is HealthLevel.EMERGENCY
        return learner.health.advice if is_urgent else "Look after your health first; the programme waits for you."
    if not learner.is_active:
        verb = "resume" if learner.enrolment.state is EnrolmentState.PAUSED else "start"
        by_reply = "reply resume in its note, or " if verb == "resume" else ""
        return f"Whenever you feel like it, {by_reply}run: stridewatch programme {verb} {name}"
    if gate := learner.closed_gate:
        return gate.first_do
    if (stage := learner.ladder.stage) is None:
        return learner.programme.after_the_goal.format_map(learner.facts)
    if day := learner.unreported_day:
        return f"Say how the session of {day_name(day)} went, as in: done 4"
    return stage.drill


def cannot_log(learner: Learner, attempt: Attempt) -> str | None:
    """Why not."""
    if not attempt.is_reported:
        return "say --done, --not-yet or --fright, and how it felt with --feeling 1 to 5."
    if not learner.is_active:
        return f"the programme is {learner.enrolment.state}. {next_step(learner)}"
    if gate := learner.closed_gate:
        return f"there are no sessions yet. {gate.first_do}"
    if not learner.enrolment.started_on <= attempt.day <= learner.today:
        return f"the day must be from {day_name(learner.enrolment.started_on)}, when you began, to today."
    return None


def _route(learner: Learner, stage: Stage) -> list[str]:
    rules, routes = learner.programme.routes, learner.enrolment.routes
    if not (rules and stage.travels_on):
        return []
    if not routes:
        return ["Your route is not scored yet; the guide shows how."]
    best = recommended(rules, routes)
    return [
        f"Route: {best.route.name} ({best.verdict})."
        if best
        else f"No route of yours will do as it is. {rules.if_vetoed}"
    ]


def move_on(stage: Stage) -> str:
    return ", ".join([stage.signal, *provisos(stage)]) + "."


def provisos(stage: Stage) -> tuple[str, ...]:
    """Passes that must lie apart are named in the signal itself."""
    is_a_plain_run = stage.passes > 1 and stage.apart_days == 1 and not stage.needs_a_day_off
    times = f"in {stage.passes} sessions in a row" if is_a_plain_run else ""
    feeling = f"feeling {stage.least_feeling} of 5 or better" if stage.least_feeling else ""
    return tuple(filter(None, (times, feeling)))
