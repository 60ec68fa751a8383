"""Sends every provider's requests, with timeouts, bounded retries and a size limit."""

import json
import ssl
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import cache
from importlib.metadata import version
from typing import Any

import httpx
from tenacity import RetryCallState, Retrying, retry_if_exception_type, stop_after_attempt, wait_random_exponential

from stridewatch.domain.training.evidence import LONGEST_WAIT
from stridewatch.providers.errors import OutcomeUnknown, RateLimited, Unavailable

ATTEMPTS = 3
TIMEOUT = httpx.Timeout(20, connect=5)
LONGEST_REPLY_S = 120  # the timeout above restarts with every byte
LARGEST_REPLY_MIB = 64
LARGEST_REPLY_BYTES = LARGEST_REPLY_MIB * 2**20
LONGEST_PAUSE = timedelta(seconds=10)  # a longer wait is left to a later cycle

Pause = Callable[[float], None]
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)
_BACKOFF = wait_random_exponential(multiplier=0.4, min=0.1, max=3)


def new_client(transport: httpx.BaseTransport | None = None) -> httpx.Client:
    # Cloudflare turns away requests to Intervals.icu that name no agent.
    headers = {"User-Agent": f"stridewatch/{version('stridewatch')}", "Accept": "application/json"}
    return httpx.Client(transport=transport, timeout=TIMEOUT, headers=headers, verify=_trusted_roots())


@cache
def _trusted_roots() -> ssl.SSLContext:
    """Reading them takes 40 ms, which is nearly all that a new client costs."""
    return httpx.create_ssl_context()


@dataclass(frozen=True, slots=True)
class Response:
    status: int
    headers: httpx.Headers
    data: Any  # None where the body is not JSON

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    @property
    def is_html(self) -> bool:
        return "html" in self.headers.get("Content-Type", "")

    @property
    def fields(self) -> dict[str, Any]:
        """This is the body if that is a JSON object, and is empty otherwise."""
        return self.data if isinstance(self.data, dict) else {}

    def unreadable(self, provider: str) -> Unavailable:
        return Unavailable(f"{provider} answered with something other than the data asked for (HTTP {self.status}).")

    @property
    def retry_after(self) -> timedelta | None:
        """The header gives either a number of seconds or a date."""
        value = self.headers.get("Retry-After", "")
        try:
            if value[:1].isdigit():
                seconds = float(value)
            else:
                until = parsedate_to_datetime(value)
                seconds = (until - datetime.now(UTC)).total_seconds()
        except (TypeError, ValueError):
            return None
        return timedelta(seconds=min(max(seconds, 0), LONGEST_WAIT.total_seconds()))


class _TryAgain(Unavailable):
    def __init__(self, message: str, wait: timedelta | None = None) -> None:
        super().__init__(message)
        self.wait = wait


@dataclass(frozen=True, slots=True)
class Http:
    provider: str
    client: httpx.Client
    pause: Pause = time.sleep
    retry_when_limited: bool = True  # False where refused calls use up the quota too
    before_request: Callable[[str], None] = lambda _: None

    def send(self, method: str, url: str, *, repeatable: bool, **options: Any) -> Response:
        """Returns any reply short of a server error.

        A request that is not repeatable is sent again only if it cannot have run.
        """
        retrying = Retrying(
            stop=stop_after_attempt(ATTEMPTS),
            wait=_wait_s,
            sleep=self.pause,
            retry=retry_if_exception_type(_TryAgain),
            reraise=True,
        )
        try:
            return retrying(self._attempt, method, url, repeatable, options)
        except _TryAgain as failure:
            if failure.wait:
                raise RateLimited(str(failure), failure.wait) from None
            raise Unavailable(str(failure)) from None

    def _attempt(self, method: str, url: str, repeatable: bool, options: dict[str, Any]) -> Response:
        self.before_request(self.provider)
        try:
            reply = self._exchange(method, url, options)
        except httpx.HTTPError as error:
            # The error's own text can quote a header, and so a key.
            message = f"{self.provider} could not be reached ({type(error).__name__})."
            if repeatable or isinstance(error, _NEVER_SENT):
                raise _TryAgain(message) from None
            raise OutcomeUnknown(message) from None
        if reply.status == 429 and self.retry_when_limited:
            raise _try_later(f"{self.provider} is limiting our requests.", reply.retry_after)
        if reply.status >= 500:
            message = f"{self.provider} is failing (HTTP {reply.status})."
            if repeatable:
                raise _try_later(message, reply.retry_after)
            raise OutcomeUnknown(message)
        return reply

    def _exchange(self, method: str, url: str, options: dict[str, Any]) -> Response:
        deadline = time.monotonic() + LONGEST_REPLY_S
        body = bytearray()
        with self.client.stream(method, url, **options) as response:
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > LARGEST_REPLY_BYTES:
                    raise Unavailable(f"{self.provider} sent a reply of over {LARGEST_REPLY_MIB} MiB.")
                if time.monotonic() > deadline:
                    raise httpx.ReadTimeout("too slow")
        try:
            data = json.loads(body)
        except (ValueError, RecursionError):
            data = None
        return Response(response.status_code, response.headers, data)


def _try_later(message: str, wait: timedelta | None) -> Unavailable:
    """Choose the error that tries again after a pause, or the one that leaves it to a later cycle."""
    if wait and wait > LONGEST_PAUSE:
        return RateLimited(message, wait)
    return _TryAgain(message, wait)


def _wait_s(state: RetryCallState) -> float:
    failure = state.outcome.exception() if state.outcome else None
    if isinstance(failure, _TryAgain) and failure.wait:
        return failure.wait.total_seconds() + _BACKOFF(state)
    return _BACKOFF(state)
