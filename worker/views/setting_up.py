"""What a first cycle found, for someone who is setting up."""

from stridewatch.worker.usecases.setting_up import Preview
from stridewatch.worker.views.blocks import Block
from stridewatch.worker.views.notes import previews
from stridewatch.worker.views.status import baseline_table, goal_line


def preview_report(preview: Preview) -> list[Block]:
    athlete, checkpoint = preview.athlete, preview.outcome.checkpoint
    assert checkpoint
    window = checkpoint.baseline.window
    has_an_account = preview.feed_path is None
    opening = "The key works." if has_an_account else "No account."
    blocks: list[Block] = [
        f"{opening} Athlete {athlete.id}, time zone {athlete.zone.key}, distances in {athlete.units}.",
        f"Runs planned ahead: {checkpoint.planned_runs or 'none'}. {goal_line(checkpoint)}",
        baseline_table(checkpoint),
        "Hold these totals against your watch's. `stridewatch sessions` explains any difference.",
    ]
    if checkpoint.has_garmin_data and not window.unread:
        blocks.append("Your Garmin feeds Intervals.icu directly, so you do not need Strava.")
    if has_an_account and not window.runs:
        blocks.append("If you are a coach, `stridewatch athletes discover` finds your athletes.")
    if window.unread:
        blocks.append(
            f"Intervals.icu withholds the figures of {window.unread} of your activities, as it does for all that come "
            "through Strava. Link your watch straight to Intervals.icu to have them counted."
        )
    return [*blocks, *preview.outcome.problems, *previews(preview.outcome.writes)]
