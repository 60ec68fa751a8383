"""The week note tells of last week, the weeks ahead, the next step, and how fresh all that is.

In an ordinary week it is the only note.
"""

from collections.abc import Collection, Sequence
from datetime import date

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.next_step import WARNING_HORIZON, next_step, worth_saying
from stridewatch.domain.assessment.timeline import Timeline, days_of
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.core.finding import Finding, Severity
from stridewatch.domain.core.units import Measure
from stridewatch.domain.core.wording import count, day_name, paragraphs, plain, short_date
from stridewatch.domain.memory.memo import Topic
from stridewatch.domain.notes.note import Note, Posted
from stridewatch.domain.notes.week_review import WeekReview, week_review
from stridewatch.domain.outdoors.weather import CREDIT
from stridewatch.domain.plan.week import Week
from stridewatch.domain.training.evidence import Feed
from stridewatch.domain.training.history import GARMIN_CREDIT, History

MOST_FINDINGS = 3
_FEED_NAMES = {Feed.STRAVA: "Strava", Feed.FOLDER: "The watched folder"}
_CURES = {
    Feed.STRAVA: "Check your Strava subscription, then run stridewatch connect strava.",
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

    findings = _findings_worth_saying(assessment)
    visible = _visible_to_the_athlete(findings, assessment)
    # A finding that the athlete may not see still stands in the way of "on track".
    is_sound = not findings and not assessment.health.is_open
    question = assessment.goal_question
    body = paragraphs(
        last_week.text,
        _ahead(assessment),
        _hard_weather(assessment),
        *_finding_lines(visible, noted),
        _near_title_mismatch(assessment),
        *(memo.text for memo in assessment.memory.on(Topic.BLOCK_END) if memo.day >= history.this_week),
        f"{question} If so, reply: confirm" if question else None,
        f"Next: {next_step(assessment)}",
        outages(assessment),
        _freshness(history),
    )
    return Note(week_key(history.this_week), history.this_week, _title(last_week, visible, noted, is_sound), body)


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
    sentences = []
    for source in assessment.outages:
        if source.down_since:
            name = _FEED_NAMES.get(source.feed, f"Your {source.feed}")
            cure = _CURES.get(source.feed, "Run stridewatch doctor for the cause.")
            sentences.append(f"{name} could not be read since {short_date(source.down_since)}. {cure}")
    return " ".join(sentences)


def _outage_note(assessment: Assessment) -> Note | None:
    body = outages(assessment)
    if not body:
        return None
    this_week = assessment.history.this_week
    return Note(week_key(this_week), this_week, "Your training cannot be read", body)


def _title(last_week: WeekReview, findings: Sequence[Finding], noted: Collection[str], is_sound: bool) -> str:
    to_check = {
        finding.subject for finding in findings if finding.severity is Severity.HIGH or finding.subject in noted
    }
    if to_check:
        return f"{last_week.title}, {len(to_check)} to check"
    if last_week.as_planned and is_sound:
        return f"{last_week.title}, on track"
    return last_week.title


def _findings_worth_saying(assessment: Assessment) -> list[Finding]:
    if assessment.timeline.is_blind or assessment.health.rules_out_running:
        return []
    return worth_saying(assessment.audible, assessment.history.today)


def _visible_to_the_athlete(findings: Sequence[Finding], assessment: Assessment) -> list[Finding]:
    athlete = assessment.history.athlete
    if athlete.is_coached:
        return []
    hidden = assessment.timeline.hidden_weeks
    return [finding for finding in findings if athlete.week_start(finding.day) not in hidden]


def _finding_lines(findings: Sequence[Finding], noted: Collection[str]) -> list[str]:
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
    return [*lines[:MOST_FINDINGS], f"And {len(lines) - MOST_FINDINGS} more: see stridewatch status."]


def _finding_line(finding: Finding, has_note: bool) -> str:
    if finding.severity is Severity.HIGH and not has_note:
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
        if finding.code == "title_mismatch" and finding.day - history.today <= WARNING_HORIZON:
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
            sentences.append(f"{name}: {_planned_volume(week, timeline.measure)}.")
        elif not week.is_race_week:
            sentences.append(f"{name}: {count(len(planned), 'run')} planned, distance unknown.")
    if not timeline.still_to_run:
        sentences.append("No runs are planned ahead.")

    hidden_days = {event.day for event in timeline.events if event.is_hidden}
    next_race = next((race for race in assessment.races if race.day not in hidden_days), None)
    if next_race:
        sentences.append(f"Race on {day_name(next_race.day)}: {plain(next_race.name) or 'unnamed'}.")
    return " ".join(sentences)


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
        if weather.is_hot or weather.hardships:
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
