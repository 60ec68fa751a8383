from typing import Annotated

import typer

from stridewatch.domain.core.days import Blocked
from stridewatch.domain.training.athlete import Level
from stridewatch.worker.commands import plan_options as options
from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import AsJson, Now, UnitsOption
from stridewatch.worker.commands.race_options import ClimbM, Goal, Gpx
from stridewatch.worker.usecases.plan_build import MOST_WEEKS, RUN_WALK, PlanWish, build_plan
from stridewatch.worker.views.built_plan import built_document, built_file, built_review
from stridewatch.worker.views.output import print_json, save, show


def command(
    race: Annotated[str, typer.Option("--race", help="5k, 10k, half, marathon, or a distance up to 100mi.")],
    weeks: Annotated[int | None, typer.Option("--weeks", min=1, max=MOST_WEEKS, help="Race week included.")] = None,
    current_km: options.CurrentKm = None,
    level: Annotated[Level | None, typer.Option("--level", case_sensitive=False)] = None,
    days: Annotated[
        Blocked | None,
        typer.Option(
            "--days",
            parser=options.parse_blocked,
            metavar="DAYS",
            help="The days that you can run. Without it: your usual ones, or tue,thu,sat,sun.",
        ),
    ] = None,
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
    goal: Goal = None,
    gpx: Gpx = None,
    climb_m: ClimbM = None,
) -> None:
    """Build a plan from what you run now. Without --current-km, that comes from your stored baseline."""
    weekdays = days.weekdays if days else None
    wish = PlanWish(race, weekdays, weeks, race_date, current_km, longest_km, level, units, pace, goal, gpx, climb_m)
    with open_runtime() as runtime:
        new = build_plan(runtime, chosen_athlete(), wish, now)
    if out:
        save(out, built_file(out, new, details))
    if as_json:
        print_json(built_document(new))
        return
    review = built_review(new)
    review.append(f"Written to {out}." if out else "Add --out FILE.csv, .xlsx, .ics, .md or .html to save it.")
    if not new.built.brief.current_m:
        review.append(RUN_WALK)
    show(review)
