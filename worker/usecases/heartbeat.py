"""A dead worker looks just like a sound plan, so an outside service can be told of each good cycle."""

import logging

import httpx

from stridewatch.worker.runtime import Runtime

TIMEOUT_S = 10

log = logging.getLogger(__name__)


def beat(runtime: Runtime) -> None:
    url = runtime.settings.heartbeat_url
    if url is None:
        return
    try:
        with runtime.client.stream("GET", url.get_secret_value(), timeout=TIMEOUT_S) as reply:
            reply.raise_for_status()
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        log.warning("The heartbeat address was not reached (%s).", type(error).__name__)
