from typing import Annotated

import typer

from stridewatch.domain.core.days import Blocked
from stridewatch.domain.training.athlete import Level
from stridewatch.worker.commands import plan_options as options
from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import AsJson, Now, UnitsOption
from stridewatch.worker.usecases.plan_build import MOST_WEEKS, RUN_WALK, PlanWish, build_plan
from stridewatch.worker.views.output import print_json, save, show
from stridewatch.worker.views.plan import plan_document
from stridewatch.worker.views.plan_file import plan_file
from stridewatch.worker.views.plan_review import build_review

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
    wish = PlanWish(race, days.weekdays, weeks, race_date, current_km, longest_km, level, units, pace)
    with open_runtime() as runtime:
        built = build_plan(runtime, chosen_athlete(), wish, now)
    review = build_review(built.brief, built.plan, built.breaches, built.paces, race_date)
    if out:
        save(out, plan_file(out, built.plan, review, built.paces, race_day=race_date, with_details=details))
    if as_json:
        print_json(plan_document(built.weeks, built.breaches))
        return
    review.append(f"Written to {out}." if out else "Add --out FILE.csv, .md or .ics to save it.")
    if built.paces.run_walk:
        review.append(RUN_WALK)
    show(review)
