"""What one cycle did, for a person."""

from collections.abc import Sequence

from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.wording import count, day_name
from stridewatch.domain.training.history import GARMIN_CREDIT
from stridewatch.worker.cycle import Outcome, Status
from stridewatch.worker.views.blocks import Block, Bullets, Table
from stridewatch.worker.views.notes import previews
from stridewatch.worker.views.status import finding_line, grouped


def cycle_summary(outcome: Outcome, dry_run: bool) -> list[Block]:
    if outcome.status is Status.BUSY:
        return ["Another cycle is running. It has been asked to run once more."]
    if (checkpoint := outcome.checkpoint) is None:
        return ["Nothing could be read, and nothing was changed."]
    week = checkpoint.baseline.latest_week
    if week.distance_m is None:
        done = "unknown"
    else:
        distance = ("at least " if week.at_least else "") + checkpoint.units.distance(week.distance_m)
        done = f"{distance} in {count(round(week.runs or 0), 'run')}"
    credit = f" {GARMIN_CREDIT}" if checkpoint.has_garmin_data else ""
    blocks: list[Block] = [f"{day_name(outcome.today)}, athlete {outcome.athlete}. Last week: {done}.{credit}"]
    if checkpoint.health.is_open:
        blocks.append(f"Health: {checkpoint.health.level}. {checkpoint.health.reason} {checkpoint.next_action}")

    warnings = [finding for finding in checkpoint.open_findings if finding.severity is not Severity.INFO]
    lines = [finding_line(first, repeats) for first, *repeats in grouped(warnings)]
    lines += [f"Skipped in {source.feed}: {row}." for source in checkpoint.sources for row in source.bad_rows]
    if lines:
        blocks.append(Bullets(lines))
    if not outcome.writes:
        return [*blocks, "Nothing was written." if outcome.problems else "Nothing to write."]
    if outcome.problems or any(write.was_attempted for write in outcome.writes):
        return [*blocks, "\n".join(f"{write.kind} {write.key}: {write.state}" for write in outcome.writes)]
    why = "this is a dry run" if dry_run else "write_notes is off; `stridewatch init` switches it on"
    return [*blocks, *previews(outcome.writes), f"Nothing was written: {why}."]


def squad_summary(outcomes: Sequence[Outcome]) -> list[Block]:
    def notes(outcome: Outcome) -> str:
        return "; ".join(f"{write.note.title if write.note else write.key} ({write.state})" for write in outcome.writes)

    blocks: list[Block] = [
        Table(("Athlete", "Status", "Notes"), [(one.athlete, one.status, notes(one)) for one in outcomes])
    ]
    blocks += [f"{one.athlete}: {' '.join(one.problems)}" for one in outcomes if one.problems]
    if any(not write.was_attempted for one in outcomes for write in one.writes):
        blocks.append(
            "What is only proposed was not written. `stridewatch sync --athlete ID --dry-run` shows it in full."
        )
    return blocks
