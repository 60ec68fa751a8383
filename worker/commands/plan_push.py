from stridewatch.domain.core.days import Days
from stridewatch.domain.core.wording import count
from stridewatch.domain.errors import InputError
from stridewatch.domain.plan.build.guide import Paces
from stridewatch.domain.plan.build.placed import dated_drafts
from stridewatch.domain.proposals.offers import PUSH
from stridewatch.domain.proposals.proposal import Proposal, ProposalState
from stridewatch.domain.proposals.push import additions
from stridewatch.domain.training.event import WORKOUT
from stridewatch.providers.files.plans.read import read_plan_file
from stridewatch.worker.commands import plan_options as options
from stridewatch.worker.commands.opening import between_cycles, open_runtime
from stridewatch.worker.commands.options import AsJson, Now, UnitsOption
from stridewatch.worker.cycle import wall_clock
from stridewatch.worker.views.documents import proposal_document
from stridewatch.worker.views.output import print_json, show
from stridewatch.worker.views.proposals import proposal_report

MOST_WORKOUTS = 750


def command(
    file: options.File,
    race_date: options.RaceDate = None,
    race: options.Race = None,
    units: UnitsOption = None,
    as_json: AsJson = False,
    now: Now = None,
    dates: options.Dates = None,
    year: options.Year = None,
    sheet: options.SheetName = None,
    first: options.From = None,
    last: options.To = None,
) -> None:
    """Propose a plan's workouts for your calendar. Nothing is written until you approve the proposal."""
    reading = read_plan_file(file, options.hints_from(units, dates, year, sheet, "", first, last))
    options.require_days(reading)
    race_m, now = options.plan_race_m(race, reading.plan.units) if race else None, now or wall_clock()
    with open_runtime() as runtime, between_cycles((job := runtime.job(now)).store):
        athlete, today = job.athlete, job.athlete.day_at(now)
        paces = Paces(reading.plan.units, None, athlete.threshold_m_s, athlete.heart_zones)
        drafts = dated_drafts(reading.plan, race_m, race_date, paces)
        days = Days.spanning(draft.day for draft in drafts)
        if (race_date or days.last) < today or len(drafts) > MOST_WORKOUTS:
            raise InputError(f"The plan must end after today and have {MOST_WORKOUTS} runs at most. Check --race-date.")
        calendar = job.calendar.events(days.padded(7)).items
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
