"""The trends in four figures and their charts, and the sessions behind them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from stridewatch.domain.ability.execution import Execution, Outcome
from stridewatch.domain.ability.execution_words import how_it_went
from stridewatch.domain.ability.performance import STANDARD_M
from stridewatch.domain.ability.prediction_words import roughly
from stridewatch.domain.assessment.executions import easy_share, executions
from stridewatch.domain.assessment.review import Review
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import capitalised, clock_time, duration, percent
from stridewatch.domain.training.athlete import Athlete
from stridewatch.domain.training.baseline import Totals
from stridewatch.domain.training.reconcile.sessions import Doubt
from stridewatch.domain.training.session import Session
from stridewatch.worker.views.app.wording import size_of, title_of
from stridewatch.worker.views.app.workout import WorkoutView, workout_view
from stridewatch.worker.views.blocks import Figure, Table
from stridewatch.worker.views.execution import OUTCOMES, lacks_repeats, lap_length, repeats_table
from stridewatch.worker.views.training_charts import fitness_chart, weeks_chart
from stridewatch.worker.views.trend import easy_pace_chart, prediction_chart

CHARTED, LEAST_CHARTED = 16 * WEEK, 5 * WEEK
LISTED_DAYS = 14
MONTH_DAYS = 28
MOST_LAPS = 120


@dataclass(frozen=True, slots=True)
class Tile:
    label: str
    figure: str | None  # None is unknown
    remark: str


@dataclass(frozen=True, slots=True)
class SessionRow:
    session: Session
    title: str
    figures: str
    outcome: str = ""
    is_a_miss: bool = False


@dataclass(frozen=True, slots=True)
class ProgressView:
    headline: str
    subline: str
    tiles: Sequence[Tile]
    charts: Sequence[tuple[str, Figure]]  # each with its title
    doubts: Sequence[tuple[Doubt, Sequence[SessionRow]]]
    rows: Sequence[SessionRow]
    listed_after: date
    has_garmin_data: bool


@dataclass(frozen=True, slots=True)
class SessionView:
    row: SessionRow
    how_it_went: str
    planned: WorkoutView | None
    repeats: Table | None
    laps: Table | None
    lacks_repeats: bool


@dataclass(frozen=True, slots=True)
class DayView:
    review: Review
    headline: str
    sessions: Sequence[SessionView]


def progress_view(review: Review) -> ProgressView:
    assessment = review.assessment
    line, history = assessment.timeline, assessment.history
    listed = Days.before(history.today + DAY, LISTED_DAYS)
    runs = {one.run.ref: one for one in executions(line, listed)}
    return ProgressView(
        headline=_headline(review),
        subline=assessment.verdict.unread or assessment.verdict.stopped or "",
        tiles=list(_tiles(review)),
        charts=list(_charts(review)),
        doubts=[
            (doubt, session_rows(_both(doubt, history.sessions), history.athlete, {})) for doubt in assessment.doubts
        ],
        rows=session_rows(history.during(listed), history.athlete, runs),
        listed_after=listed.first - DAY,
        has_garmin_data=history.has_garmin_data,
    )


def session_rows(sessions: Sequence[Session], athlete: Athlete, runs: Mapping[str, Execution]) -> list[SessionRow]:
    """The latest comes first."""
    return [_row(session, athlete, runs.get(session.ref)) for session in reversed(sessions)]


def day_view(review: Review) -> DayView:
    line = review.timeline
    athlete, runs = line.history.athlete, {one.run.ref: one for one in review.runs}
    views = []
    for session in line.history.during(review.days):
        run = runs.get(session.ref)
        views.append(
            SessionView(
                row=_row(session, athlete, run),
                how_it_went=capitalised(how_it_went(run, athlete.units)) if run else "",
                planned=workout_view(run.workout, line, run.yardsticks) if run and run.workout else None,
                repeats=_repeats(run, athlete.units) if run and run.reps else None,
                laps=_laps(session, athlete.units) if session.sport in athlete.run_sports else None,
                lacks_repeats=lacks_repeats(run),
            )
        )
    return DayView(review, OUTCOMES.get(review.outcome) or (views[0].row.title if views else "Nothing recorded"), views)


def _headline(review: Review) -> str:
    mean = review.assessment.baseline.four_week_mean
    if not mean.distance_m:
        return "No runs to show yet" if not review.timeline.history.sessions else "Your training"
    if review.assessment.timeline.sizing.by_time and mean.moving_s:
        size = duration(mean.moving_s)
    else:
        size = review.assessment.history.athlete.units.rounded(mean.distance_m)
    return f"{'At least ' if mean.at_least else ''}{size} a week"


def _tiles(review: Review) -> Iterator[Tile]:
    assessment = review.assessment
    history, baseline = assessment.history, assessment.baseline
    yield _last_week(baseline.latest_week, history.athlete.units, assessment.timeline.sizing.by_time)

    share = easy_share(assessment.timeline, Days.before(history.today + DAY, MONTH_DAYS))
    yield Tile("Easy share", None if share is None else percent(share), "of four weeks' running time")

    fitness = baseline.fitness
    remark = (
        f"fatigue {fitness.fatigue:.0f}{', estimated' if fitness.estimated else ''}"
        if fitness
        else "needs training loads"
    )
    yield Tile("Fitness", f"{fitness.fitness:.0f}" if fitness else None, remark)

    likely = review.trend.predictions[-1] if review.trend.predictions else None
    remark = f"{roughly(likely.fast_s)} to {roughly(likely.slow_s)}, if run now" if likely else "needs more running"
    yield Tile(capitalised(STANDARD_M[review.trend.distance_m]), roughly(likely.time_s) if likely else None, remark)


def _last_week(week: Totals, units: Units, by_time: bool) -> Tile:
    distance = time = None
    if week.distance_m is not None and (week.distance_m or not week.at_least):  # "at least 0 km" says nothing
        distance = units.distance(week.distance_m)
        time = None if week.moving_s is None else duration(week.moving_s)
    figure, other = (time, distance) if by_time else (distance, time)
    climb = f"{units.climb(week.climb_m)} up" if week.climb_m else None
    beside = ", ".join(filter(None, [other, climb]))
    return Tile("Last week", figure, "at least; not all was read" if week.at_least else beside)


def _charts(review: Review) -> Iterator[tuple[str, Figure]]:
    history = review.timeline.history
    athlete, sessions = history.athlete, history.during(Days(history.this_week - CHARTED, history.today))
    first_day = min(sessions[0].day if sessions else history.today, history.today - LEAST_CHARTED)
    days = Days(athlete.week_start(first_day), history.today)
    charts = {
        "Weekly running": weeks_chart(review.timeline, days, history.today),
        "Predicted time": prediction_chart(review.trend),
        "Easy pace": easy_pace_chart(review.trend, athlete.units),
        "Fitness": fitness_chart(review.wellness, days),
    }
    yield from ((title, figure) for title, figures in charts.items() for figure in figures)


def _both(doubt: Doubt, sessions: Sequence[Session]) -> list[Session]:
    return [session for session in sessions if {doubt.one, doubt.other}.intersection(session.recordings)]


def _row(session: Session, athlete: Athlete, run: Execution | None) -> SessionRow:
    if session.unread:
        return SessionRow(session, title_of(session), f"{session.start_local:%H:%M}")
    units = athlete.units
    figures = [size_of(session.distance_m, None, units), size_of(None, session.moving_s, units)]
    if session.sport in athlete.run_sports and session.distance_m and session.moving_s:
        figures.append(units.pace(1000 * session.moving_s / session.distance_m))
    if session.heart_rate:
        figures.append(f"{session.heart_rate:.0f} bpm")
    outcome = run.outcome if run else Outcome.UNKNOWN
    return SessionRow(
        session,
        title=title_of(session),
        figures=" · ".join(filter(None, figures)),
        outcome=OUTCOMES.get(outcome, ""),
        is_a_miss=outcome not in (Outcome.AS_PLANNED, Outcome.UNKNOWN),
    )


def _repeats(run: Execution, units: Units) -> Table:
    """A phone has little room, so a target that all of them share is left to the sentence above."""
    table = repeats_table(run, units).without_empty_columns()
    left_out = ">Target" if run.target else ">Time"
    return table.with_only([index for index, name in enumerate(table.columns) if name != left_out])


def _laps(session: Session, units: Units) -> Table | None:
    if len(session.laps) <= 1:
        return None
    rows = [
        (
            str(number),
            lap_length(lap.distance_m, units) if lap.distance_m else "",
            clock_time(lap.moving_s),
            units.pace(1000 * lap.moving_s / lap.distance_m) if lap.distance_m else "",
            f"{lap.heart_rate:.0f}" if lap.heart_rate else "",
        )
        for number, lap in enumerate(session.laps[:MOST_LAPS], 1)
    ]
    return Table((">Lap", ">Length", ">Time", ">Pace", ">Heart rate"), rows).without_empty_columns()
