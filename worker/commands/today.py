from stridewatch.domain.assessment.today import today
from stridewatch.domain.core.wording import day_name, duration, plain
from stridewatch.domain.outdoors.weather import CREDIT
from stridewatch.worker.commands.opening import stored_job
from stridewatch.worker.commands.options import AsJson, Now
from stridewatch.worker.cycle import wall_clock
from stridewatch.worker.outlook import weather_at_home
from stridewatch.worker.stored import assessment_at, evidence_at
from stridewatch.worker.views.documents import health_document
from stridewatch.worker.views.output import print_json, show


def command(as_json: AsJson = False, now: Now = None) -> None:
    """Show the day's workout, its duration, and whether to keep, ease or skip it."""
    now = now or wall_clock()
    with stored_job() as job:
        evidence = evidence_at(job, now)
        assessment = assessment_at(job, now, evidence)
        weather = weather_at_home(job, assessment.history.today, None, now)
    day, result = assessment.history.today, today(assessment, evidence.wellness)
    remarks = (
        ["The store has not been synced today; `stridewatch sync` does that."]
        if day in assessment.history.unread_days
        else []
    )
    if weather:
        slower = " Slow down, and go by effort." if weather.is_hot or weather.hardships else ""
        remarks.append(f"This morning: {weather.described(job.athlete.units)}.{slower} {CREDIT}")
    if as_json:
        runs = [
            {"name": run.title, "duration_s": run.time_s or None, "distance_m": run.amount.distance_m or None}
            for run in result.runs
        ]
        health = health_document(assessment.health)
        print_json(
            {
                "day": day,
                "workouts": runs,
                "verdict": result.verdict,
                "why": result.why,
                "health": health,
                "remarks": remarks,
            }
        )
        return
    planned = "; ".join(
        plain(run.title, 80) + (f", about {duration(run.time_s)}" if run.time_s else "") for run in result.runs
    )
    show([f"{day_name(day)}: {planned or 'no run ahead'}.", f"{result.verdict.capitalize()}. {result.why}", *remarks])
