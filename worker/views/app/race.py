"""A race: the goal against the likely time, and what is stored for its card."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from stridewatch.domain.ability.execution_words import pace_at
from stridewatch.domain.ability.prediction_words import chance_in_words, evidence, goal_standing, roughly
from stridewatch.domain.assessment.forecast import RaceForecast
from stridewatch.domain.core.finding import Finding
from stridewatch.domain.core.wording import clock_time
from stridewatch.domain.race.brief import Setup
from stridewatch.domain.workout.planned import Workout
from stridewatch.worker.usecases.race_predict import RacesAhead
from stridewatch.worker.views.app.progress import Tile
from stridewatch.worker.views.app.wording import without_commands
from stridewatch.worker.views.blocks import Block
from stridewatch.worker.views.race_predict import paces_report


@dataclass(frozen=True, slots=True)
class RaceView:
    chosen: Workout | None
    others: Sequence[Workout]
    distance: str
    tiles: Sequence[Tile]
    sentences: Sequence[str]
    health: str | None
    warnings: Sequence[Finding]
    setup: Setup
    goals: str
    course: str | None
    paces: Sequence[Block]


def race_view(ahead: RacesAhead) -> RaceView:
    forecast, chosen, assessment = ahead.forecast, ahead.chosen, ahead.assessment
    units, health = assessment.history.athlete.units, assessment.health
    setup = forecast.brief.setup if forecast else Setup()
    course = None
    if setup.course:
        climb = f"{units.climb(setup.course.climb_m)} of climb" if setup.course.has_heights else "no heights"
        course = f"{units.distance(setup.course.distance_m)}, {climb}"
    findings = assessment.verdict.warnings_until(chosen.day) if chosen else []
    to_race_by = None if health.rules_out_running else forecast  # no times or paces for someone who must not run
    return RaceView(
        chosen=chosen,
        others=[race for race in ahead.races if race is not chosen],
        distance=units.distance(forecast.brief.distance_m) if forecast else "",
        tiles=list(_tiles(to_race_by)) if to_race_by else (),
        sentences=list(_sentences(to_race_by)) if to_race_by else (),
        health=health.advice if health.rules_out_running else None,
        warnings=[finding for finding in findings if finding.is_about_a_race],
        setup=setup,
        goals=", ".join(map(clock_time, setup.goals_s)),
        course=course,
        paces=list(paces_report(to_race_by)) if to_race_by else (),
    )


def _tiles(forecast: RaceForecast) -> Iterator[Tile]:
    prediction, goal_s, units = forecast.prediction, forecast.brief.setup.main_goal_s, forecast.brief.units
    if prediction:
        yield Tile(
            "Likely time", roughly(prediction.time_s), f"{roughly(prediction.fast_s)} to {roughly(prediction.slow_s)}"
        )
    if goal_s:
        yield Tile("Goal", clock_time(goal_s), pace_at(forecast.brief.distance_m / goal_s, units))
    if prediction and goal_s and forecast.goal_chance is not None:
        yield Tile("Chance of the goal", chance_in_words(prediction, goal_s), "as things stand")


def _sentences(forecast: RaceForecast) -> Iterator[str]:
    if prediction := forecast.prediction:
        goal_s = forecast.brief.setup.main_goal_s
        if goal_s and not (forecast.goal_chance is not None and chance_in_words(prediction, goal_s)):
            yield goal_standing(prediction, goal_s)  # where no tile can say it
        yield evidence(prediction, forecast.brief.units).replace("It", "The likely time", 1)
    yield from filter(None, map(without_commands, forecast.remarks))
