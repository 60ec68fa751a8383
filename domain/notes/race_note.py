"""The note on race day: long run, peak and taper against the distance."""

from collections.abc import Sequence

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.checks.readiness import Readiness
from stridewatch.domain.assessment.next_step import health_first
from stridewatch.domain.core.finding import Finding, Severity, race_subject, worst
from stridewatch.domain.core.units import Measure
from stridewatch.domain.core.wording import day_name, paragraphs, percent, plain, short_date
from stridewatch.domain.memory.memo import Topic
from stridewatch.domain.notes.note import Note, without_repeats
from stridewatch.domain.notes.plan_note import offer
from stridewatch.domain.notes.week_note import garmin_credit
from stridewatch.domain.plan.rules.race import TAPER_PCT, race_class
from stridewatch.domain.proposals.proposal import Proposal
from stridewatch.domain.race.advice import predicted
from stridewatch.domain.training.athlete import HealthNotes


def race_note(race: Readiness, findings: Sequence[Finding], assessment: Assessment, option: Proposal | None) -> Note:
    """`findings` are this race's, worst first."""
    line, instead = assessment.timeline, health_first(assessment)
    history, units = line.history, line.history.athlete.units
    warnings = [finding for finding in findings if finding.severity is not Severity.INFO]
    if instead:
        verdict, advice = (
            "health comes first" if history.athlete.health_notes is not HealthNotes.OFF else "see status",
            instead,
        )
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
        *_preparation(assessment, race),
        *without_repeats(finding.detail for finding in findings if finding.code != "no_race_session"),
        offer(option) if option else f"Next: {advice}",
        garmin_credit(history),
    )
    severity = worst(finding.severity for finding in findings)
    return Note(race_subject(race.day), race.day, f"Race: {verdict}", body, severity)


def _long_run(race: Readiness, units: Measure) -> str | None:
    known = {"done in the last six weeks": race.longest_done_m, "still planned": race.longest_planned_m}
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


def _preparation(assessment: Assessment, race: Readiness) -> list[str]:
    if (plan := assessment.outlook.strategies.get(race.day)) is None:
        return []
    brief, weeks, units = plan.brief, assessment.baseline.weeks, plan.brief.units
    hedge = "at least " if any(week.at_least for week in weeks[-4:]) else ""
    said = [f"Your last four weeks: {hedge}{units.series(week.distance_m or 0 for week in weeks[-4:])}."]
    if brief.total_climb_m >= 300:
        most = units.climb(max(week.climb_m or 0 for week in weeks))
        said.append(f"The course climbs {units.climb(brief.total_climb_m)}; your biggest recent week had {most}.")
    lacking = [
        what for what, known in (("fuel", brief.setup.fuel), ("kit", assessment.memory.latest(Topic.KIT))) if not known
    ]
    if lacking and brief.distance_m > 20_000:
        said.append(f"No rehearsed {' or '.join(lacking)} is on record (stridewatch tell {lacking[0]}).")
    prediction = brief.form.prediction if brief.form and not assessment.health.is_open else None
    return [" ".join(said), *([predicted(prediction, units)] if prediction else [])]
