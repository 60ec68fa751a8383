"""A new plan, as a review to read, as rows for a file, and as JSON."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from stridewatch.domain.core.days import WEEKDAYS
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import capitalised, count, day_name, duration, listed
from stridewatch.domain.plan.build.builder import Built, BuiltWeek
from stridewatch.domain.plan.build.concessions import suggested_tune_up
from stridewatch.domain.plan.build.workouts import Planned
from stridewatch.domain.training.target import Band, Pace
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.step_text import on_one_line, written_band
from stridewatch.domain.workout.tree import Node, Repeat, Role, Step, steps_of
from stridewatch.worker.usecases.plan_build import NewPlan
from stridewatch.worker.views.blocks import Block, Bullets, Figure, Heading, Table
from stridewatch.worker.views.chart import Chart
from stridewatch.worker.views.plan import plan_document
from stridewatch.worker.views.plan_file import PAGE_SUFFIXES, plan_file
from stridewatch.worker.views.plan_review import closing, for_the_goal

HEALTH_SCREEN = (
    "you are new to exercise, or back from a long break",
    "you are over 40 and have been inactive until now",
    "you have a heart, lung or metabolic disease",
    "there have been sudden cardiac events in your family",
    "you are pregnant, or recently gave birth",
    "you had an injury in the past year, above all a bone stress injury",
)
HALF_A_BAR = 0.36  # of the chart, in weeks


def built_document(new: NewPlan) -> dict[str, Any]:
    built = new.built
    document = plan_document([week.totals for week in built.weeks], new.breaches)
    for entry, week in zip(document["weeks"], built.weeks, strict=True):
        entry["phase"] = week.aim.phase
    workouts = [_document(week, one, built.brief.units) for week in built.weeks for one in week.workouts]
    return document | {"workouts": workouts, "gave_way": new.gave_way}


def _document(week: BuiltWeek, one: Planned, units: Units) -> dict[str, Any]:
    return {
        "week": week.aim.number,
        "day": WEEKDAYS[one.day].lower(),
        "kind": "quality" if one.kind is Kind.HARD else one.kind,
        "title": one.title,
        "km": round(one.distance_m / 1000, 2),
        "minutes": round(one.time_s / 60, 1),
        "hard_km": round(one.hard_m / 1000, 2),
        "race_pace_km": round(one.hard_m / 1000, 2) if one.is_at_race_pace else 0,
        "climb_m": None if one.climb_m is None else round(one.climb_m),
        "steps": one.step_text(units),
        "why": one.purpose,
    }


def built_file(path: Path, new: NewPlan, with_details: bool) -> bytes:
    built = new.built
    suffix = path.suffix.lower()
    if suffix in PAGE_SUFFIXES:
        weeks = [block for week in built.weeks for block in _week_in_full(week, built)]
    else:
        header, *rows = _rows(built, built.brief.units)
        weeks = [Table(header, rows)]
    return plan_file(
        path,
        built.plan,
        _review(new, weeks),
        built.pacer.zones,
        race_day=built.brief.race_date,
        rows=_workbook_rows(built, with_details) if suffix == ".xlsx" else _rows(built, Units.KM, with_details),
    )


def built_review(new: NewPlan) -> list[Block]:
    rows = [
        [str(week.aim.number), _day(week, one, new.built), one.title, _size(one, new.built)]
        for week in new.built.weeks
        for one in week.workouts
    ]
    return _review(new, [Table(["Week", "Day", "Workout", "In all"], rows)])


def _review(new: NewPlan, weeks: list[Block]) -> list[Block]:
    built, brief = new.built, new.built.brief
    units = brief.units
    when = f" on {day_name(brief.race_date)} {brief.race_date.year}" if brief.race_date else ""
    gave_way: list[Block] = [Heading("What gave way"), Bullets(new.gave_way)] if new.gave_way else []
    estimated = "Distances" if brief.is_by_time else "Durations"
    return [
        Heading(f"A plan{for_the_goal(built.plan, units)}{when}"),
        f"Runner: {brief.level}, now {units.distance(brief.current_m)} a week. "
        f"{count(brief.weeks, 'week')}, on {listed(WEEKDAYS[day] for day in brief.run_days)}. "
        f"{estimated} are estimates, from an easy pace of {units.pace(1000 / built.ruler.easy_m_s)}.",
        *gave_way,
        Heading("The weeks"),
        _chart(built),
        _weeks_table(built),
        *filter(None, [suggested_tune_up(built)]),
        Heading("The workouts"),
        " ".join([new.paces_source, *_paces(built)]),
        _families(built),
        Heading("The plan"),
        *weeks,
        Heading("Before you start"),
        *_when_to_see_a_doctor(is_new_to_running=not brief.current_m),
        *closing(built.plan, new.breaches, new_to_running=False),
    ]


def _chart(built: Built) -> Figure:
    top_m = max(week.size_m for week in built.weeks) or 1
    chart = Chart((0.5, len(built.weeks) + 0.5), (0, top_m), built.ruler.measure.rounded)
    for week in built.weeks:
        bar = (week.aim.number - HALF_A_BAR, week.aim.number + HALF_A_BAR)
        chart.box(bar, (0, week.size_m), "hollow")
        chart.box(bar, (0, week.longest_m), "solid")
    labels = [(float(week.aim.number), str(week.aim.number)) for week in built.weeks]
    return chart.figure("Each week's running (outline) and its longest run (solid), without the race.", labels)


def _weeks_table(built: Built) -> Table:
    measure = built.ruler.measure
    rows = [
        [
            str(week.aim.number),
            _phase(week),
            measure.distance(week.size_m),
            measure.distance(week.longest_m),
            measure.climb(week.climb_m),
        ]
        for week in built.weeks
    ]
    table = Table(["Week", "Phase", ">Volume", ">Longest", ">Climb"], rows)
    return table if any(week.climb_m for week in built.weeks) else table.with_only(range(4))


def _phase(week: BuiltWeek) -> str:
    return f"{week.aim.phase}, lighter" if week.aim.is_cutback else week.aim.phase


def _paces(built: Built) -> list[str]:
    steps = [step for week in built.weeks for one in week.workouts for step, _ in steps_of(one.steps)]
    targets = {step.target: _target(step, built.brief.units) for step in steps if isinstance(step.target, Pace)}
    return [f"{capitalised(str(pace))}: {target}." for pace, target in targets.items() if target]


def _target(step: Step, units: Units) -> str:
    return written_band(step.aim, units).removesuffix(" Pace") if isinstance(step.aim, Band) else ""


def _families(built: Built) -> Bullets:
    """Each family is told once, by its biggest workout."""
    workouts = [one for week in built.weeks for one in week.training if one.kind is not Kind.RACE]
    examples = {one.family: one for one in sorted(workouts, key=lambda one: (one.hard_m, one.size_m))}
    return Bullets([f"{one.title}: {one.purpose} {one.effort}" for one in examples.values()])


def _week_in_full(week: BuiltWeek, built: Built) -> list[Block]:
    rows = []
    for one in week.workouts:
        how = "; ".join(_in_words(node, built) for node in one.steps) if len(one.steps) > 1 else ""
        advice = one.effort if one.kind is Kind.LONG else ""
        rows.append([_day(week, one, built), one.title, _size(one, built), ". ".join(filter(None, [how, advice]))])
    heading = f"Week {week.aim.number}: {_phase(week)}, {built.ruler.measure.distance(week.size_m)}"
    return [Heading(heading), Table(["When", "Workout", "In all", "How"], rows)]


def _in_words(node: Node, built: Built) -> str:
    if isinstance(node, Repeat):
        return f"{node.times} x ({', '.join(_in_words(step, built) for step in node.steps)})"
    length = built.ruler.length_in_words(node.length)
    name = node.cue.lower() or node.role or str(node.target)
    target = _target(node, built.brief.units) if node.role is Role.RUN and node.target is not Pace.EASY else ""
    return f"{length} {name}" + (f" at {target}" if target else "")


def _day(week: BuiltWeek, one: Planned, built: Built) -> str:
    dated = built.brief.date_of(week.aim.number, one.day)
    return day_name(dated) if dated else WEEKDAYS[one.day]


def _size(one: Planned, built: Built) -> str:
    distance, time = built.brief.units.distance(one.distance_m), duration(one.time_s)
    if one.kind is Kind.RACE:
        return distance
    return time if built.ruler.is_by_time else f"{distance}, {time}"


def _rows(built: Built, units: Units, with_details: bool = False) -> Iterator[list[str]]:
    """The first four columns are those of any plan. The last two let it be read back whole."""
    has_climb = bool(built.brief.climb_m)
    details = ["purpose", "effort", "target", "about (min)"] if with_details else []
    distance = "km" if units is Units.KM else "miles"
    yield ["week", "day", "type", distance, *["climb_m"] * has_climb, *details, "minutes", "title", "steps"]
    for week in built.weeks:
        for one in week.workouts:
            minutes = f"{one.time_s / 60:.{1 if built.ruler.is_by_time else 0}f}".removesuffix(".0")
            row = [str(week.aim.number), WEEKDAYS[one.day], one.type, f"{round(one.distance_m / units.metres, 3):g}"]
            if has_climb:
                row.append("" if one.climb_m is None else f"{one.climb_m:.0f}")
            if with_details:
                main = max(steps_of(one.steps), key=lambda pair: pair[0].is_hard, default=None)
                row += [one.purpose, one.effort, _target(main[0], built.brief.units) if main else "", minutes]
            is_a_race = one.kind is Kind.RACE
            yield [*row, "" if is_a_race else minutes, one.title, on_one_line(one.description(built.brief.units))]
        if not week.workouts:
            yield [str(week.aim.number), WEEKDAYS[0], Kind.REST, "0"]


def _workbook_rows(built: Built, with_details: bool) -> Iterator[list[str]]:
    """A workbook is for the runner's own eyes, so it has their units and the dates."""
    header, *rows = _rows(built, built.brief.units, with_details)
    yield [*header[:2], *["date"] * bool(built.brief.race_date), *header[2:]]
    for week, day, *rest in rows:
        dated = built.brief.date_of(int(week), WEEKDAYS.index(day))
        yield [week, day, *([str(dated)] if dated else []), *rest]


def _when_to_see_a_doctor(is_new_to_running: bool) -> list[Block]:
    if not is_new_to_running:
        return ["See a doctor before you start if:", Bullets(HEALTH_SCREEN)]
    # The first reason is being new to exercise, which the sentence already gives.
    return [
        "You are starting from no running, so a check with a doctor is wise. It is also wise if:",
        Bullets(HEALTH_SCREEN[1:]),
    ]
