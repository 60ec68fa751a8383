"""The note on race day: long run, peak and taper against the distance."""

from collections.abc import Sequence

from stridewatch.domain.checks.readiness import Readiness
from stridewatch.domain.checks.timeline import Timeline
from stridewatch.domain.finding import Finding, Severity, race_subject, worst
from stridewatch.domain.notes.note import Note, paragraphs
from stridewatch.domain.notes.plan_note import offer
from stridewatch.domain.notes.week_note import garmin_credit
from stridewatch.domain.plan.race_rules import TAPER_PCT, race_class
from stridewatch.domain.proposals.proposal import Proposal
from stridewatch.domain.units import Measure
from stridewatch.domain.wording import day_name, percent, plain, short_date


def race_note(
    race: Readiness, findings: Sequence[Finding], line: Timeline, option: Proposal | None, instead: str | None
) -> Note:
    """`findings` are this race's, worst first."""
    history, units = line.history, line.history.athlete.units
    warnings = [finding for finding in findings if finding.severity is not Severity.INFO]
    if instead:
        verdict, advice = "too early to say", instead
    elif warnings:
        verdict, advice = warnings[0].headline, warnings[0].advice
    elif race.distance_m is None:
        verdict, advice = "distance unknown", "Add the distance to the race, and its long run will be checked."
    elif not race.is_filled:
        verdict, advice = "not yet planned to the day", "Plan the weeks up to the race."
    else:
        verdict, advice = "the build-up fits", "Keep to the plan."
    distance = f", {units.distance(race.distance_m)}" if race.distance_m else ""
    body = paragraphs(
        f"Race on {day_name(race.day)}: {plain(race.name) or 'unnamed'}{distance}.",
        _long_run(race, line.measure),
        _peak_and_taper(race, line.measure),
        *(finding.detail for finding in findings if finding.code != "no_race_session"),
        offer(option) if option else f"Next: {advice}",
        garmin_credit(history),
    )
    severity = worst(finding.severity for finding in findings)
    return Note(race_subject(race.day), race.day, f"Race: {verdict}", body, severity)


def _long_run(race: Readiness, units: Measure) -> str | None:
    known = {"done in the last six weeks": race.longest_done_m, "planned": race.longest_planned_m}
    figures = ", ".join(f"{units.distance(distance_m)} {how}" for how, distance_m in known.items() if distance_m)
    if not figures:
        return None
    if race.distance_m is None or race.long_run_needed_m is None:
        return f"Long run: {figures}."
    needs = race_class(race.distance_m)
    return f"Long run: {figures}; {needs.name} asks for {units.distance(race.long_run_needed_m)}."


def _peak_and_taper(race: Readiness, units: Measure) -> str:
    if not (race.is_filled and race.peak_m and race.peak_week):
        return "Peak and taper are checked once the weeks up to the race are planned."
    peak = f"Peak: {units.rounded(race.peak_m)} in the week of {short_date(race.peak_week)}."
    if not race.race_week_m:
        return f"{peak} Taper: no other runs in race week."
    return (
        f"{peak} Taper: {units.rounded(race.race_week_m)} in race week besides the race, "
        f"{percent(race.race_week_m / race.peak_m)} of the peak (limit {TAPER_PCT}%)."
    )
