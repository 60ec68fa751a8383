"""How runs went against their workouts, repeat by repeat."""

from collections.abc import Iterator

from stridewatch.domain.ability.execution import Execution, Outcome
from stridewatch.domain.ability.execution_words import pace_at, pace_range
from stridewatch.domain.ability.repeats import Rep, mean_pulse, mean_speed
from stridewatch.domain.assessment.review import Review, Span
from stridewatch.domain.assessment.reviewed_runs import run_in_words
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import clock_time, percent
from stridewatch.worker.views.blocks import Block, Bullets, Heading, Table
from stridewatch.worker.views.documents import Document

OUTCOMES = {
    Outcome.AS_PLANNED: "As planned",
    Outcome.TOO_HARD: "Harder than planned",
    Outcome.OFF_PACE: "Off pace",
    Outcome.CUT_SHORT: "Cut short",
}
NO_REPEATS = "The laps do not show the hard steps one by one. Start the workout on your watch, or press lap at each."


def execution_document(review: Review) -> Document:
    run = review.main_run
    return {
        "outcome": review.outcome,
        "effort": run.effort if run else None,
        "repeats_planned": len(run.work) if run and run.work else None,
        "repeats": None if run is None or run.reps is None else [_rep_document(rep) for rep in run.reps],
        "fade": None if run is None or run.fade is None else round(run.fade, 3),
    }


def execution_report(review: Review) -> Iterator[Block]:
    units = review.assessment.history.athlete.units
    lines = [*review.results, *(run_in_words(one, units) for one in review.runs)]
    if review.span is not Span.SESSION and review.easy_share is not None:
        lines.append(f"{percent(review.easy_share)} of the running time was easy.")
    if not lines:
        return
    run = review.main_run if review.span is Span.SESSION else None
    yield Heading(OUTCOMES.get(review.outcome, "How it went") if run else "How it went")
    yield Bullets(lines)
    if run and run.reps:
        yield repeats_table(run, units)
    elif lacks_repeats(run):
        yield NO_REPEATS


def lacks_repeats(run: Execution | None) -> bool:
    return bool(run and run.work and run.reps is None)


def repeats_table(run: Execution, units: Units) -> Table:
    columns = (">Repeat", ">Length", ">Time", ">Pace", ">Target", ">Heart rate")
    return Table(columns, [(str(number), *_rep_row(rep, run, units)) for number, rep in enumerate(run.reps or (), 1)])


def lap_length(distance_m: float, units: Units) -> str:
    return f"{distance_m:.0f} m" if distance_m < units.metres else units.distance(distance_m)


def _rep_document(rep: Rep) -> Document:
    return {
        "distance_m": round(rep.distance_m),
        "time_s": round(rep.time_s),
        "pace_s_per_km": round(1000 / mean_speed(rep.timed_laps)),
        "heart_rate": mean_pulse([rep]),
    }


def _rep_row(rep: Rep, run: Execution, units: Units) -> tuple[str, ...]:
    target, beats = run.yardsticks.speeds(rep.step), mean_pulse([rep])
    return (
        lap_length(rep.distance_m, units),
        clock_time(rep.time_s),
        pace_at(mean_speed(rep.timed_laps), units),
        pace_range(target, units) if target else "",
        f"{beats:.0f}" if beats else "",
    )
