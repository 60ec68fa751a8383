"""A fleet's front door. It only records requests, and the workers find them within a second."""

import time

from prometheus_client import CollectorRegistry

from stridewatch.domain.training.polling import NIGHTLY
from stridewatch.worker.runtime import Runtime
from stridewatch.worker.service.monitoring import MISSED_PERIODS, last_success_gauge
from stridewatch.worker.usecases.fleet import NOTED_EVERY_S, has_members_who_signed_in, last_good_cycle_at
from stridewatch.worker.usecases.polling import polls_by_need
from stridewatch.worker.usecases.rota import request_cycle


class Receiver:
    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self.registry = CollectorRegistry()
        last_success_gauge(self.registry).set_function(lambda: last_good_cycle_at(runtime))

    @property
    def is_healthy(self) -> bool:
        period_s = max(NOTED_EVERY_S, self.runtime.settings.serve.every_s)
        if polls_by_need(self.runtime) and has_members_who_signed_in(self.runtime):
            period_s = NIGHTLY.total_seconds() / MISSED_PERIODS + period_s  # they may all be asleep
        return abs(time.time() - last_good_cycle_at(self.runtime)) < MISSED_PERIODS * period_s

    def request(self, athlete_id: str) -> None:
        request_cycle(self.runtime, athlete_id)
