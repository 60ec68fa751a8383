"""Several workers on one PostgreSQL, through Procrastinate. The schedule and the back-off are in our own table."""

import asyncio
import logging
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import procrastinate
import psycopg
from procrastinate.exceptions import AlreadyEnqueued, ProcrastinateException
from procrastinate.jobs import Status as JobStatus

from stridewatch.domain.errors import StoreError
from stridewatch.worker.cycle import Status
from stridewatch.worker.runtime import Runtime, wall_clock
from stridewatch.worker.usecases import fleet, rota
from stridewatch.worker.usecases.heartbeat import beat
from stridewatch.worker.usecases.pushing import push_the_digest

TICK_S = 0.5
RECONNECT_AFTER_S = 1
CONNECT_WITHIN_S = 5
MOST_QUEUED = 60
MOST_REQUESTS_A_TICK = 1000
WEBHOOK_PRIORITY = 10
SPARE_THREADS = 2  # for the sweep, beside those that run cycles
HEARTBEATS_BEFORE_STALLED = 4
STALLS_A_LEASE = 4
DIGEST_TRIED_EVERY_S = 600

log = logging.getLogger(__name__)


def run_worker(runtime: Runtime) -> None:
    """Runs cycles until SIGTERM. It outlives a restart of the database."""
    for library in ("procrastinate", "psycopg"):
        logging.getLogger(library).setLevel(logging.CRITICAL)
    if runtime.settings.fleet.requests_per_s:
        runtime.before_request = partial(fleet.wait_for_a_turn, runtime)
    asyncio.run(_Worker(runtime, fleet.prepare_queue(runtime)).work())


class _Worker:
    def __init__(self, runtime: Runtime, queue_address: str) -> None:
        self.runtime = runtime
        self.queue_address = queue_address
        self.concurrency = runtime.settings.fleet.concurrency
        self.stalled_after_s = runtime.settings.fleet.stalled_after_s
        self._noted_at = 0.0
        self._digest_tried_at = 0.0

    async def work(self) -> None:
        stop = asyncio.Event()
        loop = asyncio.get_running_loop()
        loop.set_default_executor(ThreadPoolExecutor(self.concurrency + SPARE_THREADS))
        for number in (signal.SIGTERM, signal.SIGINT):
            loop.add_signal_handler(number, stop.set)
        while not stop.is_set():
            try:
                await self._until_trouble(stop)
            except (ProcrastinateException, psycopg.Error, StoreError, OSError) as error:
                log.warning("The database is away (%s); trying again.", type(error).__name__)
                await asyncio.sleep(RECONNECT_AFTER_S)

    async def _until_trouble(self, stop: asyncio.Event) -> None:
        connector = procrastinate.PsycopgConnector(conninfo=self.queue_address, timeout=CONNECT_WITHIN_S)
        app = procrastinate.App(connector=connector)
        app.task(name="cycle")(lambda athlete_id, is_routine=False: self._cycle(athlete_id, is_routine))
        async with app.open_async():
            taking_jobs = asyncio.create_task(
                app.run_worker_async(
                    concurrency=self.concurrency,
                    delete_jobs="always",
                    install_signal_handlers=False,
                    fetch_job_polling_interval=TICK_S,
                    update_heartbeat_interval=self.stalled_after_s / HEARTBEATS_BEFORE_STALLED,
                    stalled_worker_timeout=self.stalled_after_s,
                )
            )
            try:
                while not (stop.is_set() or taking_jobs.done()):
                    await self._queue_those_who_are_next(app)
                    await self._replace_stalled_jobs(app)
                    await asyncio.sleep(TICK_S)
            finally:
                taking_jobs.cancel()  # it finishes its running cycles first
                with suppress(asyncio.CancelledError):
                    await taking_jobs

    async def _queue_those_who_are_next(self, app: procrastinate.App) -> None:
        for athlete_id in await asyncio.to_thread(rota.claim_requested, self.runtime, MOST_REQUESTS_A_TICK):
            await _queue(app, athlete_id, WEBHOOK_PRIORITY)
        room = max(0, MOST_QUEUED - await asyncio.to_thread(fleet.queued_jobs, self.runtime))
        lease_s = min(rota.LEASE_S, STALLS_A_LEASE * self.stalled_after_s)
        for athlete_id in await asyncio.to_thread(rota.claim_due, self.runtime, room, lease_s):
            await _queue(app, athlete_id, is_routine=True)

    async def _replace_stalled_jobs(self, app: procrastinate.App) -> None:
        """Procrastinate's own retry fails where a successor is already queued."""
        for job in await app.job_manager.get_stalled_jobs(seconds_since_heartbeat=self.stalled_after_s):
            await _queue(app, str(job.task_kwargs["athlete_id"]))
            with suppress(ProcrastinateException):  # another worker was quicker
                await app.job_manager.finish_job(job, JobStatus.FAILED, delete_job=True)

    def _cycle(self, athlete_id: str, is_routine: bool) -> None:
        try:
            outcome = rota.take_turn(self.runtime, athlete_id, was_requested=not is_routine)
        except StoreError as error:
            log.warning("%s: %s", athlete_id, error)  # its lease brings it round again
            return
        if outcome and (outcome.writes or outcome.problems):
            problems = " ".join(outcome.problems)
            log.info("Cycle %s for %s: %d writes. %s", outcome.status, athlete_id, len(outcome.writes), problems)
        if abs(time.time() - self._digest_tried_at) > DIGEST_TRIED_EVERY_S:
            self._digest_tried_at = time.time()
            push_the_digest(self.runtime, wall_clock())
        if (outcome is None or outcome.status is Status.OK) and abs(time.time() - self._noted_at) > fleet.NOTED_EVERY_S:
            self._noted_at = time.time()
            fleet.note_a_good_cycle(self.runtime, self._noted_at)
            beat(self.runtime)


async def _queue(app: procrastinate.App, athlete_id: str, priority: int = 0, is_routine: bool = False) -> None:
    with suppress(AlreadyEnqueued):
        job = app.configure_task("cycle", lock=athlete_id, queueing_lock=athlete_id, priority=priority)
        await job.defer_async(athlete_id=athlete_id, is_routine=is_routine)
