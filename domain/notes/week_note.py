"""The one note of an ordinary week: last week, the weeks ahead, the next step, and how fresh all that is."""

from collections.abc import Collection
from datetime import date

from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.next_step import NEAR, next_step, worth_saying
from stridewatch.domain.assessment.timeline import Timeline, days_of
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.core.finding import Finding, Severity
from stridewatch.domain.core.wording import count, day_name, paragraphs, plain, short_date
from stridewatch.domain.memory.memo import Topic
from stridewatch.domain.notes.note import Note, Posted
from stridewatch.domain.notes.week_review import review
from stridewatch.domain.outdoors.weather import CREDIT
from stridewatch.domain.training.evidence import Feed
from stridewatch.domain.training.history import GARMIN_CREDIT, History

MOST_FINDINGS = 3
_WHAT_IS_DOWN = {feed: f"Your {feed}" for feed in Feed} | {Feed.STRAVA: "Strava", Feed.FOLDER: "The watched folder"}
_CURES = {
    Feed.STRAVA: "Check your Strava subscription, then run stridewatch connect strava.",
    Feed.FOLDER: "Check the setting files.watch.",
}


def week_key(week_start: date) -> str:
    return f"week:{week_start}"


def week_note(assessment: Assessment, noted: Collection[str]) -> Note | None:
    """`noted` are the keys of the notes that go with it."""
    history = assessment.history
    last_week = review(assessment.timeline, history.this_week - WEEK, lenient=assessment.health.is_open)
    if last_week is None:
        said = outages(assessment)
        return (
            Note(week_key(history.this_week), history.this_week, "Your training cannot be read", said) if said else None
        )
    findings = (
        []
        if assessment.timeline.is_blind or assessment.health.rules_out_running
        else worth_saying(assessment.audible, history.today)
    )
    is_sound = not findings
    hidden = assessment.timeline.hidden_weeks
    findings = [
        f for f in findings if not history.athlete.is_coached and history.athlete.week_start(f.day) not in hidden
    ]
    if pressing := {f.subject for f in findings if f.severity is Severity.HIGH or f.subject in noted}:
        verdict = f", {len(pressing)} to check"
    else:
        verdict = ", on track" if last_week.as_planned and is_sound and not assessment.health.is_open else ""
    first_of_note = {finding.subject: finding for finding in reversed(findings) if finding.subject in noted}
    findings = [finding for finding in findings if first_of_note.get(finding.subject, finding) is finding]
    body = paragraphs(
        last_week.text,
        _ahead(assessment),
        *_hard_weather(assessment),
        *(_line(finding, noted) for finding in findings[:MOST_FINDINGS]),
        f"And {len(findings) - MOST_FINDINGS} more: see stridewatch status." if findings[MOST_FINDINGS:] else None,
        next((f.detail for f in assessment.findings if _is_near_mismatch(f, history)), None),
        *(memo.text for memo in assessment.memory.on(Topic.BLOCK_END) if memo.day >= history.this_week),
        assessment.goal_question and f"{assessment.goal_question} If so, reply: confirm",
        f"Next: {next_step(assessment)}",
        outages(assessment),
        _freshness(history),
    )
    return Note(week_key(history.this_week), history.this_week, last_week.title + verdict, body)


def corrected_week_note(line: Timeline, posted: Posted) -> Note | None:
    """An earlier week's note, if a late upload or an edit has changed the week that it reviews."""
    reviewed = review(line, posted.event.day - WEEK)
    days = Days.week(posted.event.day - WEEK)
    if reviewed is None or line.history.count_unread_days(days) or posted.body.startswith(reviewed.figures):
        return None
    body = paragraphs(reviewed.text, "Corrected for activities that changed later.", garmin_credit(line.history))
    return Note(posted.key, posted.event.day, reviewed.title, body)


def garmin_credit(history: History) -> str | None:
    return GARMIN_CREDIT if history.has_garmin_data else None


def _ahead(assessment: Assessment) -> str:
    line, units = assessment.timeline, assessment.timeline.measure
    sentences = []
    for name, week in zip(("This week", "Next week"), line.ahead, strict=False):
        if not (planned := line.planned(days_of(week))) or any(workout.event.is_hidden for workout in planned):
            continue
        if week.training_m:
            hedge = "at least " if week.at_least else "about " if week.estimated else ""
            extra = " plus the race" if week.is_race_week else f", longest {units.rounded(week.longest_m)}"
            climbs = any(run.climb_m for run in week.runs if not run.done) and week.climb_m
            extra += f", {units.climb(climbs)} of climb" if climbs else ""
            sentences.append(f"{name}: {hedge}{units.rounded(week.training_m)}{extra}.")
        elif not week.is_race_week:
            sentences.append(f"{name}: {count(len(planned), 'run')} planned, distance unknown.")
    if not line.still_to_run:
        sentences.append("No runs are planned ahead.")
    hidden_days = {event.day for event in line.events if event.is_hidden}
    for race in [race for race in assessment.races if race.day not in hidden_days][:1]:
        sentences.append(f"Race on {day_name(race.day)}: {plain(race.name) or 'unnamed'}.")
    return " ".join(sentences)


def outages(assessment: Assessment) -> str:
    """In fixed words, since the provider's own error changes from cycle to cycle."""
    return " ".join(
        f"{_WHAT_IS_DOWN[source.feed]} could not be read since {short_date(source.down_since)}. "
        + _CURES.get(source.feed, "Run stridewatch doctor for the cause.")
        for source in assessment.outages
        if source.down_since
    )


def _hard_weather(assessment: Assessment) -> list[str]:
    return [
        f"Long run on {day:%a}: {found.described(assessment.history.athlete.units)}. Go by effort, or move it. {CREDIT}"
        for day, found in assessment.outlook.long_runs.items()
        if found.is_hot or found.hardships
    ][:1]


def _line(finding: Finding, noted: Collection[str]) -> str:
    if finding.subject not in noted and finding.severity is Severity.HIGH:
        return finding.detail
    where = f"{'Race on' if finding.is_about_a_race else 'Week of'} {short_date(finding.subject_day)}"
    unsure = ", unless there is running that could not be read" if finding.conditional else ""
    return f"{where}: {finding.headline}{unsure}{' (see its note)' if finding.subject in noted else ''}."


def _is_near_mismatch(finding: Finding, history: History) -> bool:
    return finding.code == "title_mismatch" and finding.day - history.today <= NEAR and not history.athlete.is_coached


def _freshness(history: History) -> str:
    # It follows the evidence and not the clock, so a cycle with nothing new writes nothing.
    through = max([history.this_week - DAY, *(session.day for session in history.sessions)])
    while through in history.unread_days and not history.during(Days(through, through)):
        through -= DAY
    return " ".join(filter(None, [f"Data through {day_name(through)}.", garmin_credit(history)]))
