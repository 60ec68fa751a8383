"""Several workers on one PostgreSQL, through Procrastinate. The schedule and the back-off are in our own table."""

import asyncio
import logging
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import procrastinate
import psycopg
from procrastinate.exceptions import AlreadyEnqueued, ProcrastinateException
from procrastinate.jobs import Status as JobStatus

from stridewatch.providers.intervals import client as intervals
from stridewatch.storage.database import StoreError
from stridewatch.storage.postgres import Postgres
from stridewatch.worker.cycle import Status
from stridewatch.worker.heartbeat import beat
from stridewatch.worker.runtime import Runtime
from stridewatch.worker.squad import LEASE_S, serve_member

TICK_S, MOST_QUEUED, BEAT_EVERY_S = 0.5, 60, 60
WEBHOOK_PRIORITY = 10
BUDGET_SHARE = 0.94  # requests reach the provider less evenly than they leave
OTHER_PROVIDERS_PER_S = 1

log = logging.getLogger(__name__)


def prepare_queue(database: Postgres) -> None:
    app = procrastinate.App(connector=procrastinate.SyncPsycopgConnector(conninfo=database.conninfo))
    with database.athlete_lock("the queue's schema", wait_s=60), app.open():
        if not app.check_connection():
            app.schema_manager.apply_schema()


class Fleet:
    def __init__(self, runtime: Runtime, database: Postgres) -> None:
        self.runtime, self.database, self.chosen = runtime, database, runtime.settings.fleet
        self._beat_at = 0.0
        if self.chosen.requests_per_s:
            runtime.before_request = self._wait_for_a_turn

    async def work(self) -> None:
        """Until SIGTERM. It outlives a restart of the database."""
        loop, stop = asyncio.get_running_loop(), asyncio.Event()
        loop.set_default_executor(ThreadPoolExecutor(self.chosen.concurrency + 2))
        for number in (signal.SIGTERM, signal.SIGINT):
            loop.add_signal_handler(number, stop.set)
        while not stop.is_set():
            try:
                await self._until_trouble(stop)
            except (ProcrastinateException, psycopg.Error, StoreError, OSError) as error:
                log.warning("The database is away (%s); trying again.", type(error).__name__)
                await asyncio.sleep(1)

    async def _until_trouble(self, stop: asyncio.Event) -> None:
        app = procrastinate.App(connector=procrastinate.PsycopgConnector(conninfo=self.database.conninfo, timeout=5))
        app.task(name="cycle")(lambda athlete_id: self._cycle(athlete_id))
        async with app.open_async():
            worker = asyncio.create_task(
                app.run_worker_async(
                    concurrency=self.chosen.concurrency,
                    delete_jobs="always",
                    install_signal_handlers=False,
                    fetch_job_polling_interval=TICK_S,
                    update_heartbeat_interval=self.chosen.stalled_after_s / 4,
                    stalled_worker_timeout=self.chosen.stalled_after_s,
                )
            )
            try:
                while not (stop.is_set() or worker.done()):
                    await self._sweep(app)
                    await self._reap(app)
                    await asyncio.sleep(TICK_S)
            finally:
                worker.cancel()  # it finishes its running cycles first
                with suppress(asyncio.CancelledError):
                    await worker

    async def _sweep(self, app: procrastinate.App) -> None:
        members = self.runtime.members
        for athlete_id in await asyncio.to_thread(members.claim, time.time(), LEASE_S, 1000, True):
            await _defer(app, athlete_id, WEBHOOK_PRIORITY)
        room = max(0, MOST_QUEUED - await asyncio.to_thread(self.runtime.marks.queued_jobs))
        lease_s = min(LEASE_S, 4 * self.chosen.stalled_after_s)
        for athlete_id in await asyncio.to_thread(members.claim, time.time(), lease_s, room):
            await _defer(app, athlete_id)

    async def _reap(self, app: procrastinate.App) -> None:
        # Procrastinate's own retry fails where a successor is already queued, so the job is replaced.
        for job in await app.job_manager.get_stalled_jobs(seconds_since_heartbeat=self.chosen.stalled_after_s):
            await _defer(app, str(job.task_kwargs["athlete_id"]))
            with suppress(ProcrastinateException):  # another worker was quicker
                await app.job_manager.finish_job(job, JobStatus.FAILED, delete_job=True)

    def _cycle(self, athlete_id: str) -> None:
        try:
            outcome = serve_member(self.runtime, athlete_id)
        except StoreError as error:
            log.warning("%s: %s", athlete_id, error)  # its lease brings it round again
            return
        if outcome.writes or outcome.problems:
            log.info(
                "Cycle %s for %s: %d writes. %s",
                outcome.status,
                athlete_id,
                len(outcome.writes),
                " ".join(outcome.problems),
            )
        if outcome.status is Status.OK and time.time() - self._beat_at > BEAT_EVERY_S:
            self._beat_at = time.time()
            self.runtime.marks.set("fleet", self._beat_at)
            beat(self.runtime)

    def _wait_for_a_turn(self, provider: str) -> None:
        per_s = self.chosen.requests_per_s if provider == intervals.NAME else OTHER_PROVIDERS_PER_S
        time.sleep(self.runtime.marks.take_turn(provider, 1 / (BUDGET_SHARE * per_s)))


async def _defer(app: procrastinate.App, athlete_id: str, priority: int = 0) -> None:
    with suppress(AlreadyEnqueued):
        job = app.configure_task("cycle", lock=athlete_id, queueing_lock=athlete_id, priority=priority)
        await job.defer_async(athlete_id=athlete_id)
