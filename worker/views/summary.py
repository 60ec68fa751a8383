"""What one cycle did, for a person."""

from collections.abc import Sequence

from stridewatch.domain.checkpoint import Checkpoint
from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.wording import count, day_name
from stridewatch.domain.notes.changeset import Write
from stridewatch.domain.training.history import GARMIN_CREDIT
from stridewatch.worker.cycle import Outcome, Status
from stridewatch.worker.views.blocks import Block, Bullets, Table
from stridewatch.worker.views.notes import previews
from stridewatch.worker.views.status import finding_line, grouped_by_rule


def cycle_summary(outcome: Outcome, dry_run: bool) -> list[Block]:
    if outcome.status is Status.BUSY:
        return ["Another cycle is running. It has been asked to run once more."]
    checkpoint = outcome.checkpoint
    if checkpoint is None:
        return ["Nothing could be read, and nothing was changed."]
    credit = f" {GARMIN_CREDIT}" if checkpoint.has_garmin_data else ""
    blocks: list[Block] = [
        f"{day_name(outcome.today)}, athlete {outcome.athlete}. Last week: {_last_week(checkpoint)}.{credit}"
    ]
    if checkpoint.health.is_open:
        blocks.append(f"Health: {checkpoint.health.level}. {checkpoint.health.reason} {checkpoint.next_action}")
    if warnings := _warnings(checkpoint):
        blocks.append(Bullets(warnings))
    return [*blocks, *_what_was_written(outcome, dry_run)]


def squad_summary(outcomes: Sequence[Outcome]) -> list[Block]:
    rows = [(outcome.athlete, outcome.status, _titles(outcome.writes)) for outcome in outcomes]
    blocks: list[Block] = [Table(("Athlete", "Status", "Notes"), rows)]
    blocks += [f"{outcome.athlete}: {' '.join(outcome.problems)}" for outcome in outcomes if outcome.problems]
    if any(not write.was_attempted for outcome in outcomes for write in outcome.writes):
        blocks.append(
            "What is only proposed was not written. `stridewatch sync --athlete ID --dry-run` shows it in full."
        )
    return blocks


def write_states(writes: Sequence[Write]) -> str:
    return "\n".join(f"{write.kind} {write.key}: {write.state}" for write in writes)


def _last_week(checkpoint: Checkpoint) -> str:
    week = checkpoint.baseline.latest_week
    if week.distance_m is None or (week.at_least and not week.runs):
        return "unknown"
    hedge = "at least " if week.at_least else ""
    return f"{hedge}{checkpoint.units.distance(week.distance_m)} in {count(round(week.runs or 0), 'run')}"


def _warnings(checkpoint: Checkpoint) -> list[str]:
    findings = [finding for finding in checkpoint.open_findings if finding.severity is not Severity.INFO]
    lines = [finding_line(first, repeats) for first, *repeats in grouped_by_rule(findings)]
    return lines + [f"Skipped in {source.feed}: {row}." for source in checkpoint.sources for row in source.bad_rows]


def _what_was_written(outcome: Outcome, dry_run: bool) -> list[Block]:
    if not outcome.writes:
        return ["Nothing was written." if outcome.problems else "Nothing to write."]
    if outcome.problems or any(write.was_attempted for write in outcome.writes):
        return [write_states(outcome.writes)]
    why = "this is a dry run" if dry_run else "write_notes is off; `stridewatch init` switches it on"
    return [*previews(outcome.writes), f"Nothing was written: {why}."]


def _titles(writes: Sequence[Write]) -> str:
    return "; ".join(f"{write.note.title if write.note else write.key} ({write.state})" for write in writes)
