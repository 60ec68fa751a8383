"""Plan: the weeks, the options, a new plan and days away."""

from stridewatch.domain.core.day_names import LONGEST_BLOCK_DAYS
from stridewatch.domain.core.days import WEEK, Days
from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import count, date_range
from stridewatch.domain.errors import InputError
from stridewatch.domain.memory.statement import Answers, statement_in
from stridewatch.domain.plan.reading import Hints, Order
from stridewatch.domain.proposals.proposal import Proposal
from stridewatch.providers.errors import ProviderError
from stridewatch.worker.usecases.briefing import assessment_of
from stridewatch.worker.usecases.new_plan import propose_built_plan, propose_written_plan
from stridewatch.worker.usecases.plan_adapt import adapt_plan
from stridewatch.worker.usecases.plan_build import MOST_WEEKS, PlanWish
from stridewatch.worker.usecases.plan_overview import plan_overview, preview_of
from stridewatch.worker.usecases.proposals import (
    Decided,
    approve_proposal,
    let_warnings_stand,
    reject_proposal,
    undo_proposal,
)
from stridewatch.worker.usecases.tell import tell
from stridewatch.worker.views.app.plan import new_plan_view, plan_view, preview_view
from stridewatch.worker.web.app.form import Form, required
from stridewatch.worker.web.app.visit import Action, Done, NotShared, Page, Screen, Visit

MOST_EDITIONS = 10**6


def page(visit: Visit, _: Form) -> Screen:
    return Screen("plan", "plan", {"plan": plan_view(plan_overview(visit.shown, visit.athlete_id, visit.now))})


def new_plan_page(visit: Visit, _: Form) -> Screen:
    _require_the_plan(visit)
    return Screen("new_plan", "plan", {"given": new_plan_view(assessment_of(visit.shown, visit.athlete_id, visit.now))})


def preview_page(visit: Visit, query: Form) -> Screen:
    _require_the_plan(visit)
    preview = preview_of(visit.shown, visit.athlete_id, query.text("id"), visit.now)
    return Screen("preview", "plan", {"preview": preview_view(preview)})


def apply(visit: Visit, form: Form) -> Done:
    proposal_id, seen = _as_shown(visit, form)
    decided = approve_proposal(
        visit.runtime, visit.athlete_id, proposal_id, f"a tap on {visit.seat.source}", visit.now, seen
    )
    where = "calendar" if visit.seat.has_an_account else "plan"
    return _after(
        decided, f"Done: {count(len(decided.proposal.changes), 'change')} made, and read back from the {where}."
    )


def undo(visit: Visit, form: Form) -> Done:
    proposal_id, seen = _as_shown(visit, form)
    return _after(
        undo_proposal(visit.runtime, visit.athlete_id, proposal_id, visit.now, seen), "Undone. The plan is as it was."
    )


def keep(visit: Visit, form: Form) -> Done:
    """It answers an option, a warning, or both."""
    _require_the_plan(visit)
    if form.text("proposal"):
        proposal_id, seen = _as_shown(visit, form)
        reject_proposal(visit.runtime, visit.athlete_id, proposal_id, visit.now, seen)
    severity = form.choice("severity", Severity)
    if severity is None:
        return Done(["The plan stays as it is."], then="plan")
    let_warnings_stand(
        visit.runtime, visit.athlete_id, form.text("subject").split(), severity, visit.seat.source, visit.now
    )
    return Done(["The plan stays. This is not raised again unless it gets worse."], then="plan")


def replan(visit: Visit, _: Form) -> Done:
    _require_the_plan(visit)
    adapted = adapt_plan(visit.runtime, visit.athlete_id, visit.now)
    return Done([] if adapted.proposal else ["There is no change to propose.", adapted.next_step], then="plan")


def mark_away(visit: Visit, form: Form) -> Done:
    days = _days_in(form)
    if days.last < visit.today:
        raise InputError("Those days have passed. Mark days that are still to come.")
    _tell_days(visit, "blocked", days)
    said = [f"Marked as away: {date_range(days)}."]
    if visit.seat.may_change_the_plan:
        try:
            if adapt_plan(visit.runtime, visit.athlete_id, visit.now).proposal:
                said.append("The option below fits the plan around that. Nothing has moved yet.")
        except ProviderError:
            said.append("The calendar cannot be read just now, so an option follows later.")
    return Done(said, then="plan")


def mark_free(visit: Visit, form: Form) -> Done:
    days = _days_in(form)
    _tell_days(visit, "unblocked", days)
    return Done([f"Free to run again: {date_range(days)}. No workout was moved back."], then="plan")


def build(visit: Visit, form: Form) -> Done:
    _require_the_plan(visit)
    units = visit.seat.athlete.units
    race_date = required(form.day("race_date", "Race day"), "the day of the race")
    if not visit.today + WEEK <= race_date <= visit.today + MOST_WEEKS * WEEK:
        raise InputError("Race day should be from one week to two years ahead.")
    weekdays = frozenset(day for day in range(7) if str(day) in form.texts("days"))
    if not weekdays:
        raise InputError("Tick the days on which you can run.")
    weekly = form.number("weekly", "Your weekly distance", 0, 400)
    climb = form.number("climb", "The climb", 0, 100_000)
    wish = PlanWish(
        race=required(form.text("race") or None, "the distance of the race"),
        weekdays=weekdays,
        race_date=race_date,
        current_km=None if weekly is None else weekly * units.metres / 1000,
        goal=form.text("goal") or None,
        climb_m=None if climb is None else climb * units.climb_metres,
    )
    return _to_preview(propose_built_plan(visit.runtime, visit.athlete_id, wish, visit.now))


def upload(visit: Visit, form: Form) -> Done:
    _require_the_plan(visit)
    file = required(form.uploads.get("file"), "the plan's file")
    hints = Hints(form.choice("units", Units), form.choice("order", Order))
    race_date = form.day("race_date", "Race day")
    return _to_preview(propose_written_plan(visit.runtime, visit.athlete_id, file.content, hints, race_date, visit.now))


def _require_the_plan(visit: Visit) -> None:
    if not visit.seat.may_change_the_plan:
        raise NotShared


def _as_shown(visit: Visit, form: Form) -> tuple[str, int]:
    """Gives the proposal that the page showed, and its edition at that time."""
    _require_the_plan(visit)
    return form.text("proposal"), required(form.whole_number("seen", "The edition", 0, MOST_EDITIONS), "an option")


def _after(decided: Decided, all_well: str) -> Done:
    return Done([decided.trouble or all_well], then="plan", is_trouble=bool(decided.trouble))


def _to_preview(proposal: Proposal) -> Done:
    return Done(then=f"preview?id={proposal.id}")


def _days_in(form: Form) -> Days:
    first = required(form.day("first", "The first day"), "the first day")
    days = Days(first, form.day("last", "The last day") or first)
    if not 0 < len(days) <= LONGEST_BLOCK_DAYS:
        raise InputError(f"The last day should be on or after the first, and within {LONGEST_BLOCK_DAYS} days of it.")
    return days


def _tell_days(visit: Visit, heading: str, days: Days) -> None:
    statement = statement_in([heading, f"{days.first}..{days.last}"], Answers())
    tell(visit.runtime, visit.athlete_id, statement, visit.now, visit.seat.source)


PAGES: dict[str, Page] = {"plan": page, "new-plan": new_plan_page, "preview": preview_page}
ACTIONS: dict[str, Action] = {
    "apply": apply,
    "undo": undo,
    "keep": keep,
    "replan": replan,
    "away": mark_away,
    "free": mark_free,
    "build": build,
    "upload": upload,
}
