"""A predicted race, with its evidence and the training paces that follow from it."""

from collections.abc import Iterator

from stridewatch.domain.ability.execution_words import pace_at, pace_range
from stridewatch.domain.ability.paces import Paces, Speeds
from stridewatch.domain.ability.performance import STANDARD_M
from stridewatch.domain.ability.prediction_words import evidence, outlook_for
from stridewatch.domain.assessment.forecast import RaceForecast
from stridewatch.domain.core.wording import capitalised, day_name, whole_name
from stridewatch.domain.training.target import Pace
from stridewatch.worker.views.blocks import Block, Bullets, Heading, Table
from stridewatch.worker.views.documents import Document

CUES = {
    Pace.EASY: "whole sentences",
    Pace.MARATHON: "short sentences",
    Pace.THRESHOLD: "a few words",
    Pace.INTERVAL: "hard, for 3 to 5 min",
    Pace.REPETITION: "fast and loose, up to 90 s",
}


def forecast_document(forecast: RaceForecast) -> Document:
    prediction, chance, start_m_s = forecast.prediction, forecast.goal_chance, forecast.start_m_s
    return {
        "distance_m": forecast.brief.distance_m,
        "time_s": round(prediction.time_s) if prediction else None,
        "fast_s": round(prediction.fast_s) if prediction else None,
        "slow_s": round(prediction.slow_s) if prediction else None,
        "goal_s": forecast.brief.setup.main_goal_s,
        "goal_chance": None if chance is None else round(chance, 3),
        "start_s_per_km": round(1000 / start_m_s) if start_m_s else None,
        "evidence": evidence(prediction, forecast.brief.units) if prediction else None,
        "remarks": forecast.remarks,
        "paces_s_per_km": _paces_document(forecast.paces) if forecast.paces else None,
    }


def forecast_report(forecast: RaceForecast) -> list[Block]:
    brief, prediction = forecast.brief, forecast.prediction
    distance = STANDARD_M.get(brief.distance_m) or brief.units.distance(brief.distance_m)
    name = whole_name(brief.name, "") or capitalised(distance)
    when = f"on {day_name(brief.day)}" if brief.day else "run now"
    blocks: list[Block] = [Heading(f"{name}, {when}")]
    if prediction:
        blocks.append(outlook_for(prediction, brief.setup.main_goal_s))
        if forecast.start_m_s:
            blocks.append(
                f"On a flat road in mild weather, the safe pace to start at is {pace_at(forecast.start_m_s, brief.units)}."
            )
        odds = "" if brief.is_trail else " Four results in five fall within the range."
        blocks.append(f"{evidence(prediction, brief.units)}{odds}")
    if forecast.remarks:
        blocks.append(Bullets(forecast.remarks))
    return [*blocks, Heading("Training paces"), *paces_report(forecast)]


def paces_report(forecast: RaceForecast) -> Iterator[Block]:
    if forecast.paces is None:
        yield "Go by effort until a race or a hard 5 km shows them."
        yield Table(("Run", "Effort"), [(_name(pace), cue) for pace, cue in CUES.items()])
        return
    rows = [
        (_name(pace), pace_range(speeds, forecast.brief.units), CUES[pace]) for pace, speeds in _shown(forecast.paces)
    ]
    yield Table(("Run", ">Pace", "Effort"), rows)


def _paces_document(paces: Paces) -> Document:
    return {
        _name(pace): [round(1000 / speeds.fast_m_s), round(1000 / speeds.slow_m_s)] for pace, speeds in _shown(paces)
    }


def _shown(paces: Paces) -> list[tuple[Pace, Speeds]]:
    return [(pace, speeds) for pace in CUES if (speeds := paces.of(pace))]


def _name(pace: Pace) -> str:
    return pace.removesuffix(" pace")
