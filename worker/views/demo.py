"""The demo's two cycles, told step by step."""

from stridewatch.domain.training.reconcile.sessions import Reconciled
from stridewatch.worker.usecases.demo import Demo
from stridewatch.worker.views.blocks import Block, Heading
from stridewatch.worker.views.notes import previews
from stridewatch.worker.views.sessions import sessions_report
from stridewatch.worker.views.status import baseline_line, baseline_table
from stridewatch.worker.views.summary import write_states


def demo_story(demo: Demo) -> list[Block]:
    checkpoint = demo.first.checkpoint
    assert checkpoint
    return [
        "The athlete is a sample: a made-up marathoner. The providers are imitations, and your own settings and "
        "data are left alone. The cycle, the clients and the store are the real ones.",
        Heading("1. A run recorded twice is counted once"),
        *sessions_report(Reconciled(demo.recorded_twice, doubts=()), checkpoint.units),
        Heading("2. The baseline: what was really run"),
        baseline_table(checkpoint),
        baseline_line(checkpoint),
        Heading("3. A risky week in the plan, and the notes that say so"),
        *previews(demo.first.writes),
        Heading("4. Each note was written, then read back"),
        write_states(demo.first.writes),
        Heading("5. A second cycle finds nothing new"),
        f"Status {demo.second.status}: {demo.intervals_requests} requests to Intervals.icu, "
        f"{demo.strava_requests} to Strava, {demo.writes} writes.",
        "To watch your own training, run `stridewatch init`.",
        "To open this athlete's pages, with no account, run `make pages` or `stridewatch demo --pages`.",
    ]
