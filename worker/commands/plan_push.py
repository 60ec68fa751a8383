from dataclasses import replace

from stridewatch.domain.athlete import Level
from stridewatch.domain.build.guide import Paces
from stridewatch.domain.build.placed import additions, drafts_of, first_day_for, on_dates
from stridewatch.domain.days import Days
from stridewatch.domain.errors import InputError
from stridewatch.domain.event import WORKOUT
from stridewatch.domain.plan.kind import Kind
from stridewatch.domain.plan.written import as_plan
from stridewatch.domain.proposals.offers import PUSH
from stridewatch.domain.proposals.proposal import Proposal, ProposalState
from stridewatch.domain.wording import count
from stridewatch.worker.commands import plan_options as options
from stridewatch.worker.commands.opening import between_cycles, open_runtime
from stridewatch.worker.commands.options import AsJson, Now
from stridewatch.worker.cycle import wall_clock
from stridewatch.worker.views.documents import proposal_document
from stridewatch.worker.views.output import print_json, show
from stridewatch.worker.views.proposals import proposal_report

MOST_WORKOUTS = 750


def command(
    file: options.File,
    race_date: options.RaceDate = None,
    race: options.Race = None,
    units: options.UnitsOption = None,
    as_json: AsJson = False,
    now: Now = None,
    dates: options.Dates = None,
    year: options.Year = None,
    sheet: options.SheetName = None,
    first: options.From = None,
    last: options.To = None,
) -> None:
    """Propose a plan's workouts for your calendar. Nothing is written until you approve the proposal."""
    reading = options.read_plan_file(file, options.hints_from(units, dates, year, sheet, "", first, last))
    options.require_days(reading)
    runner, now = options.runner_from(reading, race, Level.INTERMEDIATE, None, None), now or wall_clock()
    closing = [
        line for line in reading.plan.lines if line.kind is Kind.RACE and line.week >= reading.plan.weeks[-1] - 2
    ]
    if runner.race_m is None and closing:
        runner = replace(runner, race_m=max(1, *(line.amount.distance_m for line in closing)))
    plan = as_plan(reading.plan, runner)
    first_day = first_day_for(plan, race_date) if race_date else reading.plan.start_of(plan.weeks[0].number)
    if first_day is None:
        raise InputError("The plan has no dates. Add --race-date, as in --race-date 2027-04-18.")

    with open_runtime() as runtime, between_cycles(job := runtime.job(now)):
        athlete, today = job.athlete, job.athlete.day_at(now)
        paces = Paces(reading.plan.units, None, athlete.threshold_m_s, athlete.heart_zones)
        drafts = list(drafts_of(list(on_dates(plan, first_day, race_date)), paces))
        days = Days.spanning(draft.day for draft in drafts)
        if (race_date or days.last) < today or len(drafts) > MOST_WORKOUTS:
            raise InputError(f"The plan must end after today and have {MOST_WORKOUTS} runs at most. Check --race-date.")
        calendar = job.intervals.events(days.padded(7)).items
        changes = additions(drafts, calendar, today)
        proposal = Proposal.of(PUSH, changes) if changes else None
        if proposal:
            known = job.store.proposals.by_id(proposal.id)
            proposal = known if known and known.is_open else proposal.then(ProposalState.PROPOSED, now)
            job.store.proposals.save([proposal])

    if as_json:
        print_json(proposal_document(proposal) if proposal else {"id": None, "state": None, "changes": []})
        return
    added = {change.after.day for change in changes}
    remarks = {
        "past, and left out": sum(draft.day < today for draft in drafts),
        "on a day that already has a workout, which stays": len(
            added & {e.day for e in calendar if e.category == WORKOUT}
        ),
        "on a day that you have blocked": sum(athlete.blocked.covers(day.weekday(), day) for day in added),
    }
    said = [f"{count(number, 'run')}: {what}." for what, number in remarks.items() if number]
    show([*reading.remarks, *said, *(proposal_report(proposal) if proposal else ["The calendar has it all already."])])
