from pathlib import Path
from tempfile import TemporaryDirectory

from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.training.reconcile.sessions import Reconciled, reconcile
from stridewatch.providers.sandbox import Sandbox
from stridewatch.providers.sandbox.sample import sample_marathoner
from stridewatch.worker.commands.options import AsJson, Now
from stridewatch.worker.commands.sync import report
from stridewatch.worker.cycle import Outcome, run_cycle, wall_clock
from stridewatch.worker.load_settings import validated
from stridewatch.worker.runtime import Runtime
from stridewatch.worker.views.blocks import Block, Heading
from stridewatch.worker.views.notes import previews
from stridewatch.worker.views.output import show
from stridewatch.worker.views.sessions import sessions_report
from stridewatch.worker.views.status import baseline_line, weeks_table


def command(as_json: AsJson = False, now: Now = None) -> None:
    """Run two real cycles for a sample athlete, against imitations of the providers, in a temporary folder."""
    instant = now or wall_clock()
    sandbox = Sandbox()
    account = sample_marathoner(sandbox, instant)
    with TemporaryDirectory(prefix="stridewatch-demo-") as home:
        settings = validated({**sandbox.settings_for(account), "home": Path(home), "write_notes": True})
        with Runtime(settings, sandbox.transport()) as runtime:
            first = run_cycle(runtime, lambda: instant)
            sandbox.requests.clear()
            second = run_cycle(runtime, lambda: instant)
            recordings = runtime.stored_job().store.pulled.recordings(Days(first.today - 14 * DAY, first.today))
    if as_json:
        report(second, as_json)
    else:
        show(_story(first, second, reconcile(recordings), sandbox))


def _story(first: Outcome, second: Outcome, counted: Reconciled, sandbox: Sandbox) -> list[Block]:
    checkpoint = first.checkpoint
    assert checkpoint
    doubled = tuple(session for session in counted.sessions if len(session.recordings) > 1)
    verdicts = "\n".join(f"{write.kind} {write.key}: {write.state}" for write in first.writes)
    return [
        "The athlete is a sample: a made-up marathoner. The providers are imitations, and your own settings and "
        "data are left alone. The cycle, the clients and the store are the real ones.",
        Heading("1. A run recorded twice is counted once"),
        *sessions_report(Reconciled(doubled, ()), checkpoint.units),
        Heading("2. The baseline: what was really run"),
        weeks_table(checkpoint),
        baseline_line(checkpoint),
        Heading("3. A risky week in the plan, and the notes that say so"),
        *previews(first.writes),
        Heading("4. Each note was written, then read back"),
        verdicts,
        Heading("5. A second cycle finds nothing new"),
        f"Status {second.status}: {sandbox.count('intervals')} requests to Intervals.icu, "
        f"{sandbox.count('strava')} to Strava, {len(sandbox.writes)} writes.",
        "To watch your own training, run `stridewatch init`.",
    ]
