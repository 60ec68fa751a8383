"""The week note tells how last week went, what is improving, where the goal stands and what matters next.

In an ordinary week it is the only note.
"""

from collections.abc import Collection, Sequence
from datetime import date

from stridewatch.domain.ability.prediction_words import outlook_for
from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.highlights import improvement
from stridewatch.domain.assessment.next_step import ABOUT_WHAT_WAS_RUN, next_step, worth_saying
from stridewatch.domain.assessment.timeline import Timeline, days_of
from stridewatch.domain.assessment.verdict import NEAR, NO_PLAN, feed_name
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.core.finding import Finding, Severity
from stridewatch.domain.core.units import Measure
from stridewatch.domain.core.wording import (
    capitalised,
    count,
    day_name,
    listed,
    paragraphs,
    short_date,
    whole_name,
)
from stridewatch.domain.memory.memo import Topic
from stridewatch.domain.notes.note import Note, Posted, left_out
from stridewatch.domain.notes.week_review import WeekReview, week_review
from stridewatch.domain.outdoors.weather import CREDIT
from stridewatch.domain.plan.week import Week
from stridewatch.domain.training.evidence import Feed
from stridewatch.domain.training.history import GARMIN_CREDIT, History
from stridewatch.domain.training.means import Means
from stridewatch.domain.workout.kind import Kind
from stridewatch.domain.workout.planned import Workout
from stridewatch.domain.workout.shorthand.writing import as_shorthand
from stridewatch.domain.workout.title import read_title
from stridewatch.domain.workout.tree import hard_part, has_hard_running, laid_out

MOST_FINDINGS = 3
LONGEST_RUN_NAME = 50  # characters
_CURES = {
    Feed.STRAVA: "Check your Strava subscription, then run: stridewatch connect strava (or import its free export)",
    Feed.FOLDER: "Check the setting files.watch.",
}


def week_key(week_start: date) -> str:
    return f"week:{week_start}"


def week_note(assessment: Assessment, noted: Collection[str]) -> Note | None:
    """`noted` are the keys of the other notes on the calendar, to which this one can point."""
    history = assessment.history
    last_week = week_review(assessment.timeline, history.this_week - WEEK, lenient=assessment.health.is_open)
    if last_week is None:
        return _outage_note(assessment)

    visible = _visible_to_the_athlete(_findings_worth_saying(assessment), assessment)
    lines = _finding_lines(visible, noted, history.athlete.means)
    ahead, weather, mismatch = _ahead(assessment), _hard_weather(assessment), _near_title_mismatch(assessment)
    loose_ends = [memo.text for memo in assessment.memory.on(Topic.BLOCK_END) if memo.day >= history.this_week]
    question = _goal_question(assessment)
    improving, race, prospect = _improving(assessment), _next_race(assessment), _prospect(assessment)
    body = paragraphs(
        last_week.text,
        improving,
        " ".join(filter(None, [race, prospect])),
        " ".join(filter(None, [assessment.verdict.stopped, ahead])),
        weather,
        *lines,
        mismatch,
        *loose_ends,
        question,
        f"Next: {next_step(assessment)}",
        outages(assessment),
        _freshness(history),
    )
    cuts = (
        *left_out(mismatch, *loose_ends),
        (last_week.totals, last_week.figures),
        *left_out(improving, *reversed(lines[1:]), prospect, question, last_week.key_session),
        *left_out(race, ahead, weather, *lines[:1]),
    )
    title = _title(last_week, visible, noted, assessment.verdict.is_clear)
    return Note(week_key(history.this_week), history.this_week, title, body, cuts=cuts)


def corrected_week_note(timeline: Timeline, posted: Posted) -> Note | None:
    """Writes an earlier week's note again, if a late upload or an edit has changed the week that it reviews."""
    week_start = posted.event.day - WEEK
    reviewed = week_review(timeline, week_start)
    if reviewed is None or timeline.history.count_unread_days(Days.week(week_start)):
        return None
    if posted.body.startswith(reviewed.figures):
        return None
    body = paragraphs(reviewed.text, "Corrected for activities that changed later.", garmin_credit(timeline.history))
    return Note(posted.key, posted.event.day, reviewed.title, body)


def garmin_credit(history: History) -> str | None:
    return GARMIN_CREDIT if history.has_garmin_data else None


def outages(assessment: Assessment) -> str:
    """Tells of each long outage in fixed words, since the provider's own error changes from cycle to cycle."""
    down = [source for source in assessment.outages if source.down_since]
    if not down:
        return ""
    since = min(source.down_since for source in down if source.down_since)
    names = capitalised(listed(feed_name(source.feed) for source in down))
    means = assessment.history.athlete.means
    has_its_own_cure = means.has_commands and len(down) == 1 and down[0].feed in _CURES
    cure = _CURES[down[0].feed] if has_its_own_cure else means.to_see("the cause", "doctor")
    return f"{names} could not be read since {short_date(since)}. {cure}"


def _goal_question(assessment: Assessment) -> str | None:
    if not assessment.goal_question:
        return None
    means = assessment.history.athlete.means
    return f"{assessment.goal_question} If so, {means.to_say('confirm' if means.can_reply else 'goal')}"


def _outage_note(assessment: Assessment) -> Note | None:
    history = assessment.history
    body = outages(assessment)
    if not body and history.awaits_an_export and history.sessions and not assessment.timeline.is_blind:
        body = f"Nothing is known after {day_name(history.sessions[-1].day)}. Import a new export."
    return Note(week_key(history.this_week), history.this_week, "Your training cannot be read", body) if body else None


def _title(last_week: WeekReview, findings: Sequence[Finding], noted: Collection[str], is_clear: bool) -> str:
    to_check = {
        finding.subject for finding in findings if finding.severity is Severity.HIGH or finding.subject in noted
    }
    if to_check:
        return f"{last_week.title}, {len(to_check)} to check"
    if last_week.as_planned and is_clear:
        return f"{last_week.title}, on track"
    return last_week.title


def _findings_worth_saying(assessment: Assessment) -> list[Finding]:
    if assessment.timeline.is_blind or assessment.health.rules_out_running:
        return []
    warnings = [one for one in assessment.verdict.warnings if not assessment.waits_for_recovery(one.day)]
    return worth_saying(warnings, assessment.history.today)


def _visible_to_the_athlete(findings: Sequence[Finding], assessment: Assessment) -> list[Finding]:
    athlete = assessment.history.athlete
    if athlete.is_coached:
        return []
    hidden = assessment.timeline.hidden_weeks
    return [finding for finding in findings if athlete.week_start(finding.day) not in hidden]


def _finding_lines(findings: Sequence[Finding], noted: Collection[str], means: Means) -> list[str]:
    """Gives each finding a line. Those that share a note of their own get one line between them."""
    lines = []
    pointed_to = set()
    for finding in findings:
        if finding.subject in pointed_to:
            continue
        has_note = finding.subject in noted
        if has_note:
            pointed_to.add(finding.subject)
        lines.append(_finding_line(finding, has_note))
    if len(lines) <= MOST_FINDINGS:
        return lines
    return [*lines[:MOST_FINDINGS], means.to_see(f"{len(lines) - MOST_FINDINGS} more", "status")]


def _finding_line(finding: Finding, has_note: bool) -> str:
    if (finding.severity is Severity.HIGH or finding.code in ABOUT_WHAT_WAS_RUN) and not has_note:
        return finding.detail
    where = "Race on" if finding.is_about_a_race else "Week of"
    line = f"{where} {short_date(finding.subject_day)}: {finding.summary}"
    if has_note:
        line += " (see its note)"
    return f"{line}."


def _near_title_mismatch(assessment: Assessment) -> str | None:
    history = assessment.history
    if history.athlete.is_coached:
        return None
    for finding in assessment.findings:
        if finding.code == "title_mismatch" and finding.day - history.today <= NEAR:
            return finding.detail
    return None


def _ahead(assessment: Assessment) -> str:
    timeline = assessment.timeline
    sentences = []
    for name, week in zip(("This week", "Next week"), timeline.ahead, strict=False):
        planned = timeline.planned(days_of(week))
        if not planned or any(workout.event.is_hidden for workout in planned):
            continue
        if week.training_m:
            key_run = _key_run(planned, assessment) if week.number == 0 else ""
            sentences.append(f"{name}: {_planned_volume(week, timeline.measure)}.{key_run}")
        elif not week.is_race_week:
            sentences.append(f"{name}: {count(len(planned), 'run')} planned, distance unknown.")
    if not timeline.still_to_run:
        sentences.append(NO_PLAN)
    return " ".join(sentences)


def _key_run(planned: Sequence[Workout], assessment: Assessment) -> str:
    """No workout is urged on an athlete who has been told to take care."""
    verdict = assessment.verdict
    has_near_warning = any(finding.day - assessment.history.today < WEEK for finding in verdict.warnings)
    if verdict.health.is_open or verdict.easing or verdict.stopped or has_near_warning:
        return ""
    hard = [workout for workout in planned if workout.kind is Kind.HARD]
    if not hard or any(workout.is_race for workout in planned):
        return ""
    biggest = max(hard, key=lambda workout: hard_part(workout.steps).rough_m)
    repeats = [node for node in laid_out(biggest.steps) if has_hard_running([node])]
    is_named = read_title(whole_name(biggest.event.name, "", LONGEST_RUN_NAME)).kind is Kind.HARD
    name = biggest.event.name if is_named else as_shorthand(repeats, assessment.history.athlete.units)
    return f" The key run is on {biggest.day:%a}: {whole_name(name, 'a workout', LONGEST_RUN_NAME)}."


def _next_race(assessment: Assessment) -> str | None:
    hidden_days = {event.day for event in assessment.timeline.events if event.is_hidden}
    race = next((race for race in assessment.races if race.day not in hidden_days), None)
    return f"Race on {day_name(race.day)}: {whole_name(race.name, 'your A race')}." if race else None


def _prospect(assessment: Assessment) -> str | None:
    prospect = assessment.outlook.prospect
    if prospect is None or _is_out_of_training(assessment):
        return None
    if any(event.is_hidden and event.day == prospect.day for event in assessment.timeline.events):
        return None
    is_the_coachs_to_judge = assessment.history.athlete.is_coached
    return outlook_for(prospect.prediction, None if is_the_coachs_to_judge else prospect.goal_s)


def _improving(assessment: Assessment) -> str | None:
    if _is_out_of_training(assessment) or any(one.code in ABOUT_WHAT_WAS_RUN for one in assessment.verdict.warnings):
        return None
    prospect = assessment.outlook.prospect
    race_m = prospect.prediction.distance_m if prospect else None
    return improvement(assessment.timeline.portrait.progress, assessment.history.athlete.units, race_m)


def _is_out_of_training(assessment: Assessment) -> bool:
    return bool(assessment.health.is_open or assessment.verdict.stopped or assessment.timeline.is_blind)


def _planned_volume(week: Week, measure: Measure) -> str:
    text = measure.rounded(week.training_m)
    if week.at_least:
        text = f"at least {text}"
    elif week.estimated:
        text = f"about {text}"

    if week.is_race_week:
        text += " plus the race"
    else:
        text += f", longest {measure.rounded(week.longest_m)}"

    has_climb_ahead = any(run.climb_m for run in week.runs if not run.done)
    if has_climb_ahead and week.climb_m:
        text += f", {measure.climb(week.climb_m)} of climb"
    return text


def _hard_weather(assessment: Assessment) -> str | None:
    """Warns of the first long run that falls in hard weather."""
    for day, weather in assessment.outlook.long_runs.items():
        if weather.is_hard:
            described = weather.described(assessment.history.athlete.units)
            return f"Long run on {day:%a}: {described}. Go by effort, or move it. {CREDIT}"
    return None


def _freshness(history: History) -> str:
    # It follows the evidence and not the clock, so a cycle with nothing new writes nothing.
    end_of_last_week = history.this_week - DAY
    through = max([end_of_last_week, *(session.day for session in history.sessions)])
    while through in history.unread_days and not history.during(Days(through, through)):
        through -= DAY
    text = f"Data through {day_name(through)}."
    credit = garmin_credit(history)
    return f"{text} {credit}" if credit else text
