"""The checkpoint, for a person."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from stridewatch.domain.checkpoint import Checkpoint
from stridewatch.domain.core.finding import Finding, Tracked
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import capital, count, day_name, duration, plain, short_date
from stridewatch.domain.training.baseline import Totals
from stridewatch.domain.training.evidence import Source
from stridewatch.domain.training.history import GARMIN_CREDIT
from stridewatch.worker.views.blocks import Block, Bullets, Heading, Table
from stridewatch.worker.views.sessions import question

MOST_CLOSED = 5


def status_report(checkpoint: Checkpoint) -> list[Block]:
    health = checkpoint.health
    blocks: list[Block] = [
        Heading(f"Athlete {checkpoint.athlete}, {day_name(checkpoint.today)} {checkpoint.today.year}"),
        f"{goal_line(checkpoint)} Level: {checkpoint.level}. Health: {health.level}. {health.reason or ''}".strip(),
        f"Next: {checkpoint.next_action}",
        Heading("Baseline"),
        weeks_table(checkpoint),
        baseline_line(checkpoint),
        Heading("Findings"),
        _open_findings([tracked for tracked in checkpoint.findings if not tracked.closed_at]),
    ]
    sections = {
        "Closed lately": [_closed(tracked) for tracked in checkpoint.findings if tracked.closed_at][:MOST_CLOSED],
        "Proposals": [
            f"{p.id}, {p.state}: {count(len(p.changes), 'change')} for {p.subject}." for p in checkpoint.proposals
        ],
        "Open questions": [
            *dict.fromkeys(concern.question for concern in health.concerns if concern.question),
            *([f"{checkpoint.goal_question} `stridewatch tell goal` confirms it."] if checkpoint.goal_question else []),
            *map(question, checkpoint.questions),
        ],
        "Remembered": [f"{short_date(memo.day)}, {memo.topic}: {memo.text}" for memo in checkpoint.memory],
        "Your decisions": [
            f"{d.one} and {d.other} are {'one session' if d.same_session else 'two sessions'}."
            for d in checkpoint.decisions
        ],
        "Sources": [*map(source_line, checkpoint.sources), *_other_problems(checkpoint)],
    }
    return blocks + [block for name, items in sections.items() if items for block in (Heading(name), Bullets(items))]


def goal_line(checkpoint: Checkpoint) -> str:
    if (goal := checkpoint.goal) is None:
        return "No A race on the calendar."
    distance = f", {checkpoint.units.distance(goal.distance_m)}" if goal.distance_m else ""
    return f"Goal: {plain(goal.name) or 'a race'}{distance}, on {day_name(goal.day)} {goal.day.year}."


def weeks_table(checkpoint: Checkpoint) -> Table:
    baseline, units = checkpoint.baseline, checkpoint.units
    rows = [(short_date(week.start), *_figures(week, units)) for week in baseline.weeks]
    rows.append(("4-week mean", *_figures(baseline.four_week_mean, units)))
    return Table(("Week of", ">Runs", ">Distance", ">Time", ">Climb", ">Load", ""), rows)


def baseline_line(checkpoint: Checkpoint) -> str:
    longest_m, figures = checkpoint.baseline.longest_run_m, checkpoint.baseline.fitness
    sentences = [f"Longest run of 30 days: {checkpoint.units.distance(longest_m) if longest_m else 'none read'}."]
    if figures:
        sentences.append(
            f"Fitness {figures.fitness:.0f}, fatigue {figures.fatigue:.0f}, form {round(figures.form):+} "
            f"on {short_date(figures.day)}{' (an estimate)' if figures.estimated else ''}."
        )
    shape = checkpoint.baseline.shape
    described = {"acute:chronic load": shape.acute_chronic, "monotony": shape.monotony}
    if known := [f"{name} {figure:.1f}" for name, figure in described.items() if figure is not None]:
        sentences.append(f"As description only: {', '.join(known)}.")
    return " ".join([*sentences, *([GARMIN_CREDIT] if checkpoint.has_garmin_data else [])])


def finding_line(finding: Finding, repeats: Sequence[Finding] = ()) -> str:
    also = f" Also on {', '.join(short_date(other.day) for other in repeats)}." if repeats else ""
    return f"{finding.severity.upper()} {finding.code}: {finding.message}{also}"


def grouped(findings: Sequence[Finding]) -> list[list[Finding]]:
    """Each rule once for each severity, with its repeats."""
    groups: dict[tuple[str, str], list[Finding]] = {}
    for finding in findings:
        groups.setdefault((finding.code, finding.severity), []).append(finding)
    return list(groups.values())


def _open_findings(tracked: Sequence[Tracked]) -> Block:
    history = {one.finding.key: one for one in tracked}
    lines = []
    for first, *repeats in grouped([one.finding for one in tracked]):
        opened_at, worsened_at = history[first.key].opened_at, history[first.key].worsened_at
        worse = f", worse since {short_date(worsened_at)}" if worsened_at else ""
        lines.append(f"{finding_line(first, repeats)} (Opened {short_date(opened_at)}{worse}.)")
    return Bullets(lines) if lines else "None open."


def _closed(tracked: Tracked) -> str:
    assert tracked.closed_at
    finding, how = tracked.finding, "cleared" if tracked.cleared_at else "lapsed"
    return f"{short_date(finding.day)}: {finding.headline}; {how} {short_date(tracked.closed_at)}."


def _figures(totals: Totals, units: Units) -> Iterator[str]:
    hedge = "at least " if totals.at_least else ""
    yield "?" if totals.runs is None else f"{totals.runs:.3g}"
    yield "?" if totals.distance_m is None else hedge + units.distance(totals.distance_m)
    yield "?" if totals.moving_s is None else duration(totals.moving_s)
    yield "?" if totals.climb_m is None else units.climb(totals.climb_m)
    yield "?" if totals.load is None else f"{totals.load:.0f}"
    gaps = {"unread": totals.unread, "without a load": totals.unscored, "days not read": totals.unread_days}
    yield ", ".join(f"{number} {what}" for what, number in gaps.items() if number)


def source_line(source: Source) -> str:
    sentences = [f"{capital(source.feed)}: {f'read {_moment(source.read_at)}' if source.read_at else 'never read'}."]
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
