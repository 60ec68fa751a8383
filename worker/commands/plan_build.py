from typing import Annotated

import typer

from stridewatch.domain.checkpoint import Checkpoint
from stridewatch.domain.core.days import Blocked
from stridewatch.domain.core.units import Units
from stridewatch.domain.errors import InputError
from stridewatch.domain.plan.build.guide import Paces
from stridewatch.domain.plan.build.recipe import Brief, build
from stridewatch.domain.plan.rules.catalogue import check
from stridewatch.domain.plan.written import as_written, week_totals
from stridewatch.domain.training.athlete import Athlete, Level
from stridewatch.worker.commands import plan_options as options
from stridewatch.worker.commands.opening import blocked_days, stored_if_any
from stridewatch.worker.commands.options import AsJson, Now, UnitsOption, today_at
from stridewatch.worker.commands.plan_output import write_plan
from stridewatch.worker.load_settings import load_settings
from stridewatch.worker.views.output import print_json, show
from stridewatch.worker.views.plan import plan_document
from stridewatch.worker.views.plan_review import build_review

MOST_WEEKS = 104
RUN_WALK = (
    "If you do not run yet, `stridewatch programme start run-walk` is the gentler way to 5 km. "
    "It moves on when you are ready, not by the date."
)
USUAL_DAYS = "tue,thu,sat,sun"


def command(
    race: Annotated[str, typer.Option("--race", help="5k, 10k, half, marathon, or a distance up to 100mi.")],
    weeks: Annotated[int | None, typer.Option("--weeks", min=1, max=MOST_WEEKS, help="Race week included.")] = None,
    current_km: options.CurrentKm = None,
    level: Annotated[Level | None, typer.Option("--level", case_sensitive=False)] = None,
    days: Annotated[
        Blocked, typer.Option("--days", parser=options.parse_blocked, metavar="DAYS", help="The days that you can run.")
    ] = USUAL_DAYS,  # type: ignore[assignment]  # Typer parses the default
    out: options.Out = None,
    race_date: options.RaceDate = None,
    longest_km: Annotated[
        float | None,
        typer.Option("--longest-km", parser=options.parse_weekly_km, metavar="N", help="Your longest recent run."),
    ] = None,
    units: UnitsOption = None,
    pace: options.Pace = None,
    details: Annotated[bool, typer.Option("--details", help="Add each workout's description to the CSV.")] = False,
    as_json: AsJson = False,
    now: Now = None,
) -> None:
    """Build a plan from what you run now. Without --current-km, that comes from your stored baseline."""
    settings = load_settings()
    with stored_if_any(settings) as job:
        athlete, checkpoint = (job.athlete, job.store.checkpoint()) if job else (None, None)
        blocked = blocked_days(settings, job)
    units = units or (athlete.units if athlete else settings.athlete.units) or Units.KM
    if not (usable := sorted(days.weekdays - blocked.weekdays)):
        raise InputError("--days names no weekday that is free to run on. Write it as tue,thu,sat,sun.")
    if weeks is None:
        today = today_at(now)
        weeks = ((race_date - today).days + today.weekday()) // 7 + (today.weekday() == 0) if race_date else 0
        if not 1 <= weeks <= MOST_WEEKS:
            raise InputError(f"Give --weeks, or a --race-date that is 1 to {MOST_WEEKS} weeks ahead.")
    stored_longest_m = checkpoint.baseline.longest_run_m if checkpoint and current_km is None else None
    brief = Brief(
        options.plan_race_m(race, units),
        weeks,
        _stored_weekly_m(checkpoint) if current_km is None else 1000 * current_km,
        level or settings.athlete.level or (checkpoint.level if checkpoint else Level.INTERMEDIATE),
        usable,
        1000 * longest_km if longest_km else stored_longest_m,
        race_date.weekday() if race_date else None,
        units,
    )
    plan, paces = build(brief), _paces(brief, athlete, checkpoint, pace)
    breaches = check(plan)
    review = build_review(brief, plan, breaches, paces, race_date)
    if out:
        write_plan(out, plan, review, paces, None, race_date, details)
    if as_json:
        print_json(plan_document(week_totals(as_written(plan), None), breaches))
    else:
        show(
            [
                *review,
                f"Written to {out}." if out else "Add --out FILE.csv, .md or .ics to save it.",
                *([RUN_WALK] if paces.run_walk else []),
            ]
        )


def _stored_weekly_m(checkpoint: Checkpoint | None) -> float:
    mean = checkpoint.baseline.four_week_mean if checkpoint else None
    if mean is None or mean.distance_m is None or (mean.at_least and not mean.distance_m):
        raise InputError(
            "Your weekly distance is not known. Give --current-km, or run `stridewatch sync` first. " + RUN_WALK
        )
    return mean.distance_m


def _paces(brief: Brief, athlete: Athlete | None, checkpoint: Checkpoint | None, pace: str | None) -> Paces:
    window = checkpoint.baseline.window if checkpoint else None
    usual = 1000 * window.moving_s / window.distance_m if window and window.moving_s and window.distance_m else None
    return Paces(
        brief.units,
        options.pace_s_per_km(pace, brief.units) if pace else usual,
        athlete.threshold_m_s if athlete else None,
        athlete.heart_zones if athlete else (),
        run_walk=not brief.current_m,
    )
