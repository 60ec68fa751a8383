"""The readiness note stands on race day, and holds the long run, peak and taper against the race's distance."""

from collections.abc import Sequence

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.checks.readiness import Readiness
from stridewatch.domain.assessment.next_step import health_step
from stridewatch.domain.core.finding import Finding, Severity, race_subject, worst
from stridewatch.domain.core.units import Measure
from stridewatch.domain.core.wording import day_name, paragraphs, percent, short_date, whole_name
from stridewatch.domain.memory.memo import Topic
from stridewatch.domain.notes.note import Note, Posted, left_out, to_its_first_sentence, without_repeats
from stridewatch.domain.notes.option import Option
from stridewatch.domain.notes.week_note import garmin_credit
from stridewatch.domain.plan.rules.race import TAPER_PCT, race_class
from stridewatch.domain.race.advice import predicted
from stridewatch.domain.race.brief import RaceBrief
from stridewatch.domain.training.athlete import HealthNotes

RECENT_WEEKS = 4  # the note says "Your last four weeks"
HILLY_FROM_M = 300  # of climb over the whole course
REHEARSAL_MATTERS_ABOVE_M = 20_000  # for a shorter race, fuel and kit go unmentioned
FITS = "the build-up fits"


def race_note(race: Readiness, findings: Sequence[Finding], assessment: Assessment, option: Option | None) -> Note:
    """`findings` are this race's, worst first."""
    history = assessment.history
    measure = assessment.timeline.measure
    verdict, advice = _verdict_and_advice(race, findings, assessment)
    distance = f", {history.athlete.units.distance(race.distance_m)}" if race.distance_m else ""
    distance = "" if distance.lstrip(", ") in race.name else distance
    long_run, peak = _long_run(race, measure), _peak_and_taper(race, measure)
    preparation = _preparation(assessment, race)
    details = list(without_repeats(finding.detail for finding in findings if finding.code != "no_race_session"))
    body = paragraphs(
        f"Race on {day_name(race.day)}: {whole_name(race.name, 'your A race')}{distance}.",
        long_run,
        peak,
        *preparation,
        *details,
        option.text if option else f"Next: {advice}",
        garmin_credit(history),
    )
    cuts = (
        *left_out(*preparation),
        *(option.cuts if option else ()),
        *left_out(*reversed(details[1:]), peak, long_run),
        *map(to_its_first_sentence, details[:1]),
    )
    severity = worst(finding.severity for finding in findings)
    return Note(race_subject(race.day), race.day, f"Race: {verdict}", body, severity, cuts=cuts)


def gives_an_all_clear(posted: Posted | None) -> bool:
    return posted is not None and posted.event.name.endswith(FITS)


def _verdict_and_advice(race: Readiness, findings: Sequence[Finding], assessment: Assessment) -> tuple[str, str]:
    verdict = assessment.verdict
    if health_advice := health_step(assessment):
        is_private = assessment.history.athlete.health_notes is HealthNotes.OFF
        return "on hold" if is_private else "health comes first", health_advice
    if warnings := [finding for finding in findings if finding.severity is not Severity.INFO]:
        return warnings[0].headline, warnings[0].advice
    if on_the_way := verdict.warnings_until(race.day):
        return "the build-up has a warning", f"Look at {on_the_way[0].place}: {on_the_way[0].summary}."
    if race.distance_m is None:
        return "distance unknown", "Add the distance to the race, and its long run will be checked."
    if not race.is_filled:
        return "not yet planned to the day", "Plan the weeks up to the race."
    if verdict.stopped:
        return "training has stopped", f"{verdict.stopped} Start again gently, and think over your goal."
    if not verdict.is_all_known or any(finding.conditional for finding in findings):
        return "not checked in full", verdict.unread or verdict.unsized or "Some earlier weeks could not be read."
    if verdict.easing:
        return "easy days first", verdict.easing
    if not verdict.is_clear:
        return "no warning up to race day", "Follow the plan up to the race, and look again at the weeks after it."
    return FITS, "Keep to the plan."


def _long_run(race: Readiness, measure: Measure) -> str | None:
    known = []
    if race.longest_done_m:
        known.append(f"{measure.distance(race.longest_done_m)} done in the last six weeks")
    if race.longest_planned_m:
        known.append(f"{measure.distance(race.longest_planned_m)} still planned")
    if not known:
        return None
    figures = ", ".join(known)
    if race.distance_m is None or race.long_run_needed_m is None:
        return f"Long run: {figures}."
    kind_of_race = race_class(race.distance_m).name
    return f"Long run: {figures}; {kind_of_race} asks for {measure.distance(race.long_run_needed_m)}."


def _peak_and_taper(race: Readiness, measure: Measure) -> str:
    if not (race.is_filled and race.peak_m and race.peak_week):
        return "Peak and taper are checked once the weeks up to the race are planned."
    peak = f"Peak: {measure.rounded(race.peak_m)} in the week of {short_date(race.peak_week)}."
    if not race.race_week_m:
        return f"{peak} Taper: no other runs in race week."
    return (
        f"{peak} Taper: {measure.rounded(race.race_week_m)} in race week besides the race, "
        f"{percent(race.race_week_m / race.peak_m)} of the peak (limit {TAPER_PCT}%)."
    )


def _preparation(assessment: Assessment, race: Readiness) -> list[str]:
    strategy = assessment.outlook.strategies.get(race.day)
    if strategy is None:
        return []
    brief = strategy.brief
    sentences = [_recent_volume(assessment, brief), _climb(assessment, brief), _unrehearsed(assessment, brief)]
    texts = [" ".join(sentence for sentence in sentences if sentence)]
    if not assessment.health.is_open and (prediction := predicted(brief)):
        texts.append(prediction)
    return texts


def _recent_volume(assessment: Assessment, brief: RaceBrief) -> str:
    weeks = [week for week in assessment.baseline.weeks[-RECENT_WEEKS:] if week.distance_m or not week.at_least]
    if not weeks:
        return "Your last four weeks are not known."
    hedge = "at least " if any(week.at_least for week in weeks) else ""
    distances = brief.units.series(week.distance_m or 0 for week in weeks)
    unknown = f", and {RECENT_WEEKS - len(weeks)} not known" if len(weeks) < RECENT_WEEKS else ""
    return f"Your last four weeks: {hedge}{distances}{unknown}."


def _climb(assessment: Assessment, brief: RaceBrief) -> str | None:
    if brief.total_climb_m < HILLY_FROM_M:
        return None
    most_m = max(week.climb_m or 0 for week in assessment.baseline.weeks)
    course = brief.units.climb(brief.total_climb_m)
    if not most_m:
        return f"The course climbs {course}; your recent runs show no climb."
    return f"The course climbs {course}; your biggest recent week had {brief.units.climb(most_m)}."


def _unrehearsed(assessment: Assessment, brief: RaceBrief) -> str | None:
    lacking = []
    if not brief.setup.fuel:
        lacking.append("fuel")
    if not assessment.memory.latest(Topic.KIT):
        lacking.append("kit")
    if lacking and brief.distance_m > REHEARSAL_MATTERS_ABOVE_M:
        return f"No rehearsed {' or '.join(lacking)} is on record. Try yours on a long run."
    return None
