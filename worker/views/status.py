"""The status report shows a checkpoint. Other reports borrow its lines on findings, sources and the baseline."""

from collections.abc import Sequence
from datetime import datetime

from stridewatch.domain.checkpoint import Checkpoint
from stridewatch.domain.core.finding import Finding, Tracked
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import capitalised, count, day_name, duration, short_date, whole_name
from stridewatch.domain.training.baseline import Totals
from stridewatch.domain.training.evidence import Source
from stridewatch.domain.training.history import GARMIN_CREDIT
from stridewatch.worker.views.blocks import Block, Bullets, Heading, Table
from stridewatch.worker.views.sessions import doubt_question

MOST_CLOSED = 5  # findings listed under "Closed lately"


def status_report(checkpoint: Checkpoint) -> list[Block]:
    health = checkpoint.health
    blocks: list[Block] = [
        Heading(f"Athlete {checkpoint.athlete}, {day_name(checkpoint.today)} {checkpoint.today.year}"),
        f"{goal_line(checkpoint)} Level: {checkpoint.level}. Health: {health.level}. {health.reason or ''}".strip(),
        " ".join([*checkpoint.lapses, f"Next: {checkpoint.next_action}"]),
        Heading("Baseline"),
        baseline_table(checkpoint),
        baseline_line(checkpoint),
        Heading("Findings"),
        _open_findings([tracked for tracked in checkpoint.findings if not tracked.closed_at], checkpoint.unread),
    ]
    for title, items in _lists(checkpoint).items():
        if items:
            blocks += [Heading(title), Bullets(items)]
    return blocks


def _lists(checkpoint: Checkpoint) -> dict[str, list[str]]:
    closed = [_closed(tracked) for tracked in checkpoint.findings if tracked.closed_at]
    return {
        "Closed lately": closed[:MOST_CLOSED],
        "Proposals": [
            f"{proposal.id}, {proposal.state}: {count(len(proposal.changes), 'change')} for {proposal.subject}."
            for proposal in checkpoint.proposals
        ],
        "Open questions": _open_questions(checkpoint),
        "Remembered": [f"{short_date(memo.day)}, {memo.topic}: {memo.text}" for memo in checkpoint.memory],
        "Your decisions": _decisions(checkpoint),
        "Sources": [*map(source_line, checkpoint.sources), *_other_problems(checkpoint)],
    }


def _open_questions(checkpoint: Checkpoint) -> list[str]:
    about_health = [concern.question for concern in checkpoint.health.concerns if concern.question]
    questions = list(dict.fromkeys(about_health))  # each once, in order
    if checkpoint.goal_question:
        questions.append(f"{checkpoint.goal_question} `stridewatch tell goal` confirms it.")
    questions += [doubt_question(doubt) for doubt in checkpoint.questions]
    return questions


def _decisions(checkpoint: Checkpoint) -> list[str]:
    lines = []
    for decision in checkpoint.decisions:
        verdict = "one session" if decision.same_session else "two sessions"
        lines.append(f"{decision.one} and {decision.other} are {verdict}.")
    return lines


def goal_line(checkpoint: Checkpoint) -> str:
    if (goal := checkpoint.goal) is None:
        return "No A race on the calendar."
    distance = f", {checkpoint.units.distance(goal.distance_m)}" if goal.distance_m else ""
    return f"Goal: {whole_name(goal.name, 'a race')}{distance}, on {day_name(goal.day)} {goal.day.year}."


def baseline_table(checkpoint: Checkpoint) -> Table:
    baseline = checkpoint.baseline
    units = checkpoint.units
    rows = [(short_date(week.start), *_figures(week, units)) for week in baseline.weeks]
    rows.append(("4-week mean", *_figures(baseline.four_week_mean, units)))
    return Table(("Week of", ">Runs", ">Distance", ">Time", ">Climb", ">Load", ""), rows)


def baseline_line(checkpoint: Checkpoint) -> str:
    baseline = checkpoint.baseline
    longest = checkpoint.units.distance(baseline.longest_run_m) if baseline.longest_run_m else "none read"
    sentences = [f"Longest run of 30 days: {longest}."]
    if figures := baseline.fitness:
        hedge = " (an estimate)" if figures.estimated else ""
        sentences.append(
            f"Fitness {figures.fitness:.0f}, fatigue {figures.fatigue:.0f}, form {round(figures.form):+} "
            f"on {short_date(figures.day)}{hedge}."
        )
    ratios = []
    if baseline.shape.acute_chronic is not None:
        ratios.append(f"acute:chronic load {baseline.shape.acute_chronic:.1f}")
    if baseline.shape.monotony is not None:
        ratios.append(f"monotony {baseline.shape.monotony:.1f}")
    if ratios:
        sentences.append(f"As description only: {', '.join(ratios)}.")
    if checkpoint.has_garmin_data:
        sentences.append(GARMIN_CREDIT)
    return " ".join(sentences)


def finding_line(finding: Finding, repeats: Sequence[Finding] = ()) -> str:
    also = f" Also on {', '.join(short_date(other.day) for other in repeats)}." if repeats else ""
    return f"{finding.severity.upper()} {finding.code}: {finding.message}{also}"


def grouped_by_rule(findings: Sequence[Finding]) -> list[list[Finding]]:
    """Findings of the same rule and severity form a group, in the order in which they came."""
    groups: dict[tuple[str, str], list[Finding]] = {}
    for finding in findings:
        groups.setdefault((finding.code, finding.severity), []).append(finding)
    return list(groups.values())


def _open_findings(still_open: Sequence[Tracked], unread: str | None) -> Block:
    by_key = {tracked.finding.key: tracked for tracked in still_open}
    lines = []
    for first, *repeats in grouped_by_rule([tracked.finding for tracked in still_open]):
        tracked = by_key[first.key]
        worse = f", worse since {short_date(tracked.worsened_at)}" if tracked.worsened_at else ""
        lines.append(f"{finding_line(first, repeats)} (Opened {short_date(tracked.opened_at)}{worse}.)")
    if lines:
        return Bullets(lines)
    return f"None found, but the checks are incomplete. {unread}" if unread else "None open."


def _closed(tracked: Tracked) -> str:
    assert tracked.closed_at
    finding = tracked.finding
    how = "cleared" if tracked.cleared_at else "lapsed"
    return f"{short_date(finding.day)}: {finding.headline}; {how} {short_date(tracked.closed_at)}."


def _figures(totals: Totals, units: Units) -> tuple[str, ...]:
    hedge = "at least " if totals.at_least else ""
    return (
        "?" if totals.runs is None else f"{totals.runs:.3g}",
        "?" if totals.distance_m is None else hedge + units.distance(totals.distance_m),
        "?" if totals.moving_s is None else duration(totals.moving_s),
        "?" if totals.climb_m is None else units.climb(totals.climb_m),
        "?" if totals.load is None else f"{totals.load:.0f}",
        _gaps(totals),
    )


def _gaps(totals: Totals) -> str:
    gaps = []
    if totals.unread:
        gaps.append(f"{totals.unread} unread")
    if totals.unscored:
        gaps.append(f"{totals.unscored} without a load")
    if totals.unread_days:
        gaps.append(f"{count(totals.unread_days, 'day')} not read")
    return ", ".join(gaps)


def source_line(source: Source) -> str:
    last_read = f"read {_moment(source.read_at)}" if source.read_at else "never read"
    sentences = [f"{capitalised(source.feed)}: {last_read}."]
    if source.problem:
        sentences.append(source.problem)
    if source.not_before:
        sentences.append(f"Not asked again before {_moment(source.not_before)}.")
    if source.bad_rows:
        sentences.append(f"{count(len(source.bad_rows), 'bad row')}: {'; '.join(source.bad_rows)}.")
    return " ".join(sentences)


def _other_problems(checkpoint: Checkpoint) -> list[str]:
    said = {source.problem for source in checkpoint.sources}
    return [problem for problem in checkpoint.problems if problem not in said]


def _moment(instant: datetime) -> str:
    return f"{short_date(instant)} {instant:%H:%M}"
