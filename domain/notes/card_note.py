"""From ten days out the race note is a race card, and after the race it gives the result."""

import re
from dataclasses import replace
from datetime import date
from itertools import pairwise
from math import ceil

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.next_step import health_step
from stridewatch.domain.core.finding import Severity, race_subject
from stridewatch.domain.core.wording import clock_time, duration, paragraphs, whole_name
from stridewatch.domain.notes.note import Note, left_out
from stridewatch.domain.notes.option import Option
from stridewatch.domain.notes.week_note import garmin_credit
from stridewatch.domain.race import advice, fuel_words, times, weather_words
from stridewatch.domain.race.arrivals import Arrival, arrivals
from stridewatch.domain.race.brief import VERY_LONG_ABOVE_M, RaceBrief
from stridewatch.domain.race.result import against_card, against_goal, is_cut_short
from stridewatch.domain.race.strategy import Flag, Strategy
from stridewatch.domain.training.athlete import HealthNotes
from stridewatch.domain.training.session import Session
from stridewatch.domain.workout.planned import Workout

MOST_WARNINGS = 3
MOST_STATIONS = 12
FEWER_STATIONS = (6, 3)  # where there is no room for so many
LONGEST_STATION_NAME = 30  # characters
TRAIL_TIME_STEP_S = 15 * 60  # a trail race's title is no more exact than this

# This matches the end of "City Marathon, goal 3:30" or "Trail 50K (start 6:00)". The card gives those figures itself.
_GOAL_OR_START = re.compile(r"[,;(]? \(?(?:goal|start)\b.*\d.*", re.IGNORECASE)


def card_note(plan: Strategy, assessment: Assessment, readiness: Note, option: Option | None) -> Note:
    """Writes the card that takes over from the race's `readiness` note."""
    if assessment.health.rules_out_running:
        return replace(readiness, severity=Severity.HIGH)  # no paces, and health first
    brief = plan.brief
    predicted = advice.predicted(brief) if plan.clock else None
    stations = [_stations(plan, most) for most in (MOST_STATIONS, *FEWER_STATIONS)] if brief.is_trail else [""]
    course = stations[0] or (None if Flag.INJURY in plan.flags else _splits(plan))
    fuelling, loading = fuel_words.fuelling(plan), fuel_words.loading(plan)
    weather = weather_words.weather(plan)
    build_up = _build_up(assessment, readiness.day)
    to_print = f"To print it: stridewatch race card --date {readiness.day} --html card.html"
    body = paragraphs(
        _cautions(plan, assessment),
        f"{_heading(brief)} {advice.target(plan)}",
        predicted,
        advice.safer_start(plan),
        course,
        fuelling,
        loading,
        weather,
        build_up,
        option.text if option else None,
        f"Sharp pain or a limp: stop. {to_print if assessment.history.athlete.means.has_commands else ''}".strip(),
        garmin_credit(assessment.history),
    )
    cuts = (
        *left_out(loading, predicted, None if brief.weather else weather),
        *(option.cuts if option else ()),
        *(pairwise(stations) if stations[0] else ()),
        *left_out(build_up, fuelling, stations[-1] or course, weather),
    )
    is_grave = any(flag in plan.flags for flag in (Flag.INJURY, Flag.EXTREME_HEAT, Flag.DANGEROUS_WEATHER))
    return Note(
        key=readiness.key,
        day=readiness.day,
        title=f"Race card: {_verdict(plan)}",
        body=body,
        severity=Severity.HIGH if is_grave else readiness.severity,
        cuts=cuts,
    )


def result_note(race: Workout, run: Session, assessment: Assessment) -> Note:
    units, aim = assessment.history.athlete.units, assessment.outlook.aim_of(race)
    distance = units.distance(run.distance_m or 0)
    finish = clock_time(run.race_s)
    verdict = against_goal(run, aim.goal_s, aim.distance_m, units)
    is_short = is_cut_short(run, aim.distance_m)
    easy_for = "two weeks" if (run.distance_m or 0) > VERY_LONG_ABOVE_M else "the coming days"
    if_hurt = " If pain or illness stopped you, say so." if is_short else ""
    body = paragraphs(
        f"{whole_name(race.event.name, 'Race')}: {distance} in {finish}, by your watch. {verdict}",
        against_card(run, aim.card, units) if aim.card else None,
        f"Next: take {easy_for} easy.{if_hurt}",
        garmin_credit(assessment.history),
    )
    title = f"Race: {distance} recorded" if is_short else f"Race: {finish}"
    return Note(race_subject(race.day), race.day, title, body)


def _verdict(plan: Strategy) -> str:
    if Flag.INJURY in plan.flags:
        return "see the cautions"
    if plan.finish_s is None:
        return "run by effort"
    if plan.brief.is_trail:
        rounded_s = TRAIL_TIME_STEP_S * round(plan.finish_s / TRAIL_TIME_STEP_S)
        return f"about {duration(rounded_s)}"
    return clock_time(plan.finish_s)


def _cautions(plan: Strategy, assessment: Assessment) -> str:
    is_private = assessment.history.athlete.health_notes is HealthNotes.OFF
    cautions = []
    for flag, words in advice.cautions(plan).items():
        if flag is Flag.FUELLING_UNKNOWN:
            continue
        is_kept_private = flag is Flag.INJURY and is_private
        caution = (health_step(assessment) or "Skip or postpone this race.") if is_kept_private else words
        cautions.append(caution)
    return " ".join(cautions)


def _heading(brief: RaceBrief) -> str:
    name = whole_name(_GOAL_OR_START.sub("", brief.name), "Race")
    start = f", start {brief.setup.start:%H:%M}" if brief.setup.start else ""
    return f"{name}, {brief.units.distance(brief.distance_m)}{start}."


def _build_up(assessment: Assessment, day: date) -> str | None:
    headlines = dict.fromkeys(finding.headline for finding in assessment.verdict.warnings if finding.day <= day)
    return f"Build-up: {'; '.join(list(headlines)[:MOST_WARNINGS])}." if headlines else None


def _splits(plan: Strategy) -> str:
    units = plan.brief.units
    sentences = []
    for segment in plan.segments:
        stretch = segment.stretch
        if segment.split_s and segment.total_s:
            pace_s_per_km = 1000 * segment.split_s / (stretch.to_m - stretch.from_m)
            how = f"{units.pace(pace_s_per_km)}, {clock_time(segment.total_s)}"
        else:
            how = stretch.effort.lower()
        sentences.append(f"To {units.distance(stretch.to_m)}: {how}.")
    if plan.clock:
        sentences.append(f"Halfway {clock_time(plan.clock.halfway_s)}.")
    return " ".join(sentences)


def _stations(plan: Strategy, most: int) -> str:
    """Says when each station is reached, by the clock where the start is known."""
    sentences = []
    for arrival in _thinned_out(list(arrivals(plan)), most):
        station = arrival.station
        name = whole_name(station.name, plan.brief.units.rounded(station.at_m), LONGEST_STATION_NAME)
        if arrival.time_s:
            sentences.append(f"{name}: {_when(arrival, plan.brief)}.")
        elif station.cutoff_s:
            sentences.append(f"{name}: cut-off {times.exactly(station.cutoff_s, plan.brief)}.")
    return " ".join(sentences)


def _thinned_out(arrivals: list[Arrival], most: int) -> list[Arrival]:
    """Keeps few enough to fit the note. They are counted back from the finish, so that it is always among them."""
    step = ceil(len(arrivals) / most)
    from_the_finish = arrivals[::-step]
    return list(reversed(from_the_finish))


def _when(arrival: Arrival, brief: RaceBrief) -> str:
    parts = [times.between(arrival.early_s, arrival.late_s, brief)]
    if arrival.cutoff_text:
        parts.append(arrival.cutoff_text)
    if arrival.ends_in_the_dark:
        parts.append("dark")
    return ", ".join(parts)
