"""Guidance tells a learner where they stand, how the next session goes, and what to do next."""

from stridewatch.domain.core.wording import count, day_name
from stridewatch.domain.health.level import HealthLevel
from stridewatch.domain.memory.attempt import Attempt
from stridewatch.domain.programme.definition import Stage
from stridewatch.domain.programme.enrolment import EnrolmentState
from stridewatch.domain.programme.facts import lines_for
from stridewatch.domain.programme.ladder import Move
from stridewatch.domain.programme.learner import Learner
from stridewatch.domain.programme.routes import recommended
from stridewatch.domain.training.athlete import HealthNotes
from stridewatch.domain.training.means import WHOEVER_RUNS_IT

RUN_A_COMMAND = "run: stridewatch "
WHILE_WAITING = "There is no hurry, and nothing that you have learnt is lost."
DRILLS_IN_A_SHORT_SESSION = 2


def heading(learner: Learner) -> str:
    stage = learner.ladder.stage
    short = learner.programme.short
    if not learner.is_active:
        return f"{short}: {learner.enrolment.state}"
    if stage is None:
        return f"{short}: you made it"
    if learner.offered is None:
        return f"{short}: on hold"
    if stage.is_check:
        return f"{short}: {stage.name}"
    return f"{short}, step {stage.id}: {stage.name}"


def remarks(learner: Learner) -> list[str]:
    """Says why the person stands where they do."""
    if gate := learner.closed_gate:
        return [gate.text]
    if learner.is_unwell or not learner.is_active:
        return []
    turn = learner.latest
    if turn is None:
        return ["Your answers show the earlier steps done, so you begin here."] if learner.ladder.step else []
    lines = [f"{day_name(turn.day)}: {turn.why}" if turn.attempt else turn.why]
    if turn.attempt and turn.attempt.fright:
        lines.append(learner.programme.after_a_fright)
    if _is_stuck(learner):
        lines.append(learner.programme.if_stuck)
    return lines


def _is_stuck(learner: Learner) -> bool:
    ladder = learner.ladder
    is_nearly_through = ladder.step == ladder.highest and bool(ladder.passes)
    return 0 < learner.programme.stuck_after <= ladder.sessions_since_highest and not is_nearly_through


def briefing(learner: Learner, stage: Stage) -> list[str]:
    """Says all that goes with a session, except the drill itself."""
    lines = []
    if learner.health.is_open:
        lines.append("Keep it short and easy for now, or take a day off.")
    if route := _route_advice(learner, stage):
        lines.append(route)
    if stage.weeks:
        done, aim = learner.ladder.days_to_aim_for(stage, learner.today)
        lines.append(f"This week: {done} of {count(aim, 'day')}.")
    if session := _session_in_words(learner, stage):
        lines.append(session)
    if stage.mistake:
        lines.append(stage.mistake)
    lines.append(_when_to_move_on(stage))
    if not stage.is_check:
        lines.append(" ".join(["Safety:", *stage.safety, *lines_for(learner.programme.safety, learner.facts)]))
    return lines


def spare(learner: Learner) -> list[str | None]:
    """Lists what may give way where room is short, the least needed first. Safety and the next step never do."""
    stage = learner.offered
    if stage is None:
        return [_encouragement(learner)]
    return [_encouragement(learner), stage.mistake, _when_to_move_on(stage), _session_in_words(learner, stage)]


def _when_to_move_on(stage: Stage) -> str:
    return f"Move on when: {move_on(stage)}"


def _session_in_words(learner: Learner, stage: Stage) -> str | None:
    parts = "; ".join(f"{minutes} min {what}" for minutes, what in session_plan(learner, stage))
    return f"The session: {parts}." if parts else None


def session_plan(learner: Learner, stage: Stage) -> list[tuple[int, str]]:
    """Returns each part of a session with its minutes. Play takes up what the rounding leaves over."""
    shape = learner.programme.session
    if shape is None or not stage.drills:
        return []
    total_min = int(learner.facts["minutes"])
    drills = stage.drills
    if total_min < shape.two_drills_below_min:
        drills = drills[-DRILLS_IN_A_SHORT_SESSION:]

    warm_up, all_drills, _, cool_down = (total_min * share / sum(shape.shares) for share in shape.shares)
    warm_up_min = round(warm_up)
    drill_min = int(all_drills / len(drills))
    cool_down_min = round(cool_down)
    play_min = total_min - warm_up_min - drill_min * len(drills) - cool_down_min
    return [
        (warm_up_min, shape.warm_up),
        *((drill_min, drill) for drill in drills),
        (play_min, f"play: {stage.play}"),
        (cool_down_min, shape.cool_down),
    ]


def closing(learner: Learner, instead: str | None = None) -> list[str]:
    """Gives one line of encouragement and one next step, which `instead` can replace."""
    return [_encouragement(learner), f"Next: {instead or next_step(learner)}"]


def _encouragement(learner: Learner) -> str:
    if learner.latest is None:
        return learner.programme.encouragement[Move.START]
    if learner.ladder.stage and not learner.offered:
        return WHILE_WAITING
    return learner.programme.encouragement[learner.latest.move]


def next_step(learner: Learner) -> str:
    if learner.is_unwell:
        return _while_unwell(learner)
    if not learner.is_active:
        return _how_to_come_back(learner)
    if gate := learner.closed_gate:
        return _within_their_means(gate.first_do, learner)
    stage = learner.ladder.stage
    if stage is None:
        return _within_their_means(learner.programme.after_the_goal.format_map(learner.facts), learner)
    if day := learner.unreported_day:
        how = (
            "done 4"
            if learner.athlete.means.can_reply
            else f"stridewatch programme log {learner.programme.name} --done"
        )
        return f"Say how the session of {day_name(day)} went, as in: {how}"
    return stage.drill


def _within_their_means(text: str, learner: Learner) -> str:
    """A programme's own words may end in a command, which only the person who runs the install can use."""
    lead_in, runs_a_command, _ = text.partition(RUN_A_COMMAND)
    return f"{lead_in}tell {WHOEVER_RUNS_IT}." if runs_a_command and not learner.athlete.means.has_commands else text


def _while_unwell(learner: Learner) -> str:
    if learner.athlete.health_notes is HealthNotes.OFF:
        return learner.athlete.means.before_training
    if learner.health.level is HealthLevel.EMERGENCY:
        return learner.health.advice
    return "Look after your health first; the programme waits for you."


def _how_to_come_back(learner: Learner) -> str:
    name, means = learner.programme.name, learner.athlete.means
    if learner.enrolment.state is not EnrolmentState.PAUSED:
        how = f"run: stridewatch programme start {name}" if means.has_commands else f"ask {WHOEVER_RUNS_IT} to start it"
        return f"Whenever you feel like it, {how}"
    ways = []
    if means.can_reply:
        ways.append("reply resume in its note")
    if means.has_commands:
        ways.append(f"run: stridewatch programme resume {name}")
    return f"Whenever you feel like it, {', or '.join(ways)}"


def why_not_logged(learner: Learner, attempt: Attempt) -> str | None:
    """Returns the reason why that attempt cannot be logged, or None where it can."""
    if not attempt.is_reported:
        return "say --done, --not-yet or --fright, and how it felt with --feeling 1 to 5."
    if not learner.is_active:
        return f"the programme is {learner.enrolment.state}. {next_step(learner)}"
    if gate := learner.closed_gate:
        return f"there are no sessions yet. {gate.first_do}"
    if not learner.enrolment.started_on <= attempt.day <= learner.today:
        return f"the day must be from {day_name(learner.enrolment.started_on)}, when you began, to today."
    return None


def _route_advice(learner: Learner, stage: Stage) -> str | None:
    rules = learner.programme.routes
    if rules is None or not stage.travels_on:
        return None
    if not learner.enrolment.routes:
        return "Your route is not scored yet; the guide shows how."
    if best := recommended(rules, learner.enrolment.routes):
        return f"Route: {best.route.name} ({best.verdict})."
    return f"No route of yours will do as it is. {rules.if_vetoed}"


def move_on(stage: Stage) -> str:
    return ", ".join([stage.signal, *provisos(stage)]) + "."


def provisos(stage: Stage) -> tuple[str, ...]:
    """Returns what a step asks for besides its signal."""
    asked = []
    # Passes that must lie apart are named in the signal itself.
    if stage.passes > 1 and stage.apart_days == 1 and not stage.needs_a_day_off:
        asked.append(f"in {stage.passes} sessions in a row")
    if stage.least_feeling:
        asked.append(f"feeling {stage.least_feeling} of 5 or better")
    return tuple(asked)
