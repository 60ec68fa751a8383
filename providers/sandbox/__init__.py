"""The sandbox is a stateful imitation of the providers, with their quirks and with faults that can be switched on.

The demo, the tests and the benchmarks reach it through the real clients. It has only the endpoints that we call.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from threading import RLock
from typing import Any

import httpx

from stridewatch.providers.sandbox.account import Account
from stridewatch.providers.sandbox.faults import Fault
from stridewatch.providers.sandbox.intervals import IntervalsApi
from stridewatch.providers.sandbox.strava import CLIENT_ID, CLIENT_SECRET, StravaApi
from stridewatch.providers.sandbox.weather import WeatherApi

# Nothing listens here, so a client that is wrongly given no transport reaches nobody.
NOWHERE = "http://127.0.0.1:9"
FIRST_ACCOUNT_NUMBER = 100001


@dataclass(slots=True)
class _Armed:
    on: re.Pattern[str]
    fault: Fault
    times: float  # how many more requests it spoils
    after_effect: bool
    skip: int  # how many matching requests it lets through first


class Sandbox:
    def __init__(self) -> None:
        self.accounts: dict[str, Account] = {}
        self.intervals = IntervalsApi(self.accounts)
        self.strava = StravaApi(self.accounts)
        self.weather = WeatherApi()
        self.requests: list[str] = []  # each as "METHOD /path"
        self.before_request: Callable[[str], None] = lambda _: None
        self._armed: list[_Armed] = []
        self._lock = RLock()

    def add_account(self, timezone: str = "Europe/Lisbon", **details: Any) -> Account:
        account = Account(f"i{FIRST_ACCOUNT_NUMBER + len(self.accounts)}", timezone, **details)
        self.accounts[account.id] = account
        return account

    def settings_for(self, account: Account, url: str = NOWHERE) -> dict[str, Any]:
        strava = {"base_url": f"{url}/strava/api/v3", "oauth_url": f"{url}/strava/oauth"}
        if account.on_strava:
            strava |= {"client_id": CLIENT_ID, "client_secret": CLIENT_SECRET, "refresh_token": account.first_token}
        return {
            "intervals": {"api_key": account.api_key, "base_url": f"{url}/intervals/api/v1"},
            "strava": strava,
            "weather": {"base_url": f"{url}/weather/v1"},
        }

    def transport(self) -> httpx.BaseTransport:
        return httpx.MockTransport(self.handle)

    def fail(
        self, on: str, fault: Fault, times: float = float("inf"), after_effect: bool = False, skip: int = 0
    ) -> None:
        """Answers requests that match the pattern with a fault: in place of their effect, or after it."""
        self._armed.append(_Armed(on=re.compile(on), fault=fault, times=times, after_effect=after_effect, skip=skip))

    def recover(self) -> None:
        self._armed.clear()

    def count(self, provider: str) -> int:
        return sum(1 for request in self.requests if f" /{provider}/" in request)

    @property
    def writes(self) -> list[str]:
        return [request for request in self.requests if " /intervals/" in request and not request.startswith("GET")]

    def handle(self, request: httpx.Request) -> httpx.Response:
        line = f"{request.method} {request.url.path}"
        self.before_request(line)
        with self._lock:
            self.requests.append(line)
            armed = self._fault_for(line)
            if armed is None:
                return self._answer(request)
            if armed.after_effect:
                self._answer(request)
            return armed.fault()

    def _fault_for(self, line: str) -> _Armed | None:
        for armed in self._armed:
            if armed.times and armed.on.search(line):
                armed.skip -= 1
                if armed.skip < 0:
                    armed.times -= 1
                    return armed
        return None

    def _answer(self, request: httpx.Request) -> httpx.Response:
        provider, _, path = request.url.path.removeprefix("/").partition("/")
        match provider:
            case "intervals":
                return self.intervals.answer(request, f"/{path}")
            case "strava":
                return self.strava.answer(request, f"/{path}")
            case "weather":
                return self.weather.answer(request, f"/{path}")
        return httpx.Response(404)
