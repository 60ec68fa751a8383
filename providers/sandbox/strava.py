"""Imitates Strava. Every refresh swaps both tokens, and the old ones die at once."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

import httpx

from stridewatch.providers.sandbox.account import Account, Row

CLIENT_ID = "1000"
CLIENT_SECRET = "sample-client-secret"
TOKEN_LIFE_S = 6 * 3600
DEFAULT_PAGE_SIZE = 30


@dataclass(slots=True)
class StravaApi:
    accounts: Mapping[str, Account]
    inactive: bool = False
    longest_page: int = 200
    read_limits: tuple[int, int] | None = None  # for 15 minutes and for the day; None lifts them
    reads: int = 0
    callback_url: str | None = None

    def answer(self, request: httpx.Request, path: str) -> httpx.Response:
        if self.inactive:
            return _error(403, "Application", "Status", "Inactive")
        if (request.method, path) == ("POST", "/oauth/token"):
            return self._swap(_form(request))
        if path == "/oauth/revoke":
            return self._revoke(_form(request))
        if path.startswith("/api/v3/push_subscriptions"):
            return self._subscription(request)
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        account = self._holder(token, "access")
        if account is None:
            return _error(401, "Athlete", "access_token", "invalid")
        if (request.method, path) != ("GET", "/api/v3/athlete/activities"):
            return _error(404, "resource", "path", "invalid")
        return self._counted_read(account, request)

    def _counted_read(self, account: Account, request: httpx.Request) -> httpx.Response:
        self.reads += 1
        if self.read_limits is not None and self.reads > min(self.read_limits):
            reply = _error(429, "Application", "read rate limit", "exceeded")
        else:
            reply = self._page(account, request)
        if self.read_limits:
            reply.headers["X-Readratelimit-Usage"] = f"{self.reads},{self.reads}"
            reply.headers["X-Readratelimit-Limit"] = ",".join(map(str, self.read_limits))
        return reply

    def _holder(self, token: str, kind: str) -> Account | None:
        account_id, _, _ = token.removeprefix(f"sample-{kind}-").partition("-")
        account = self.accounts.get(account_id)
        return account if account and not account.revoked and token == _token(account, kind) else None

    def _revoke(self, form: httpx.QueryParams) -> httpx.Response:
        if account := self._holder(form["token"], "refresh"):
            account.revoked = True
        return httpx.Response(200)

    def _swap(self, form: httpx.QueryParams) -> httpx.Response:
        if (form.get("client_id"), form.get("client_secret")) != (CLIENT_ID, CLIENT_SECRET):
            return _error(400, "Application", "client_id", "invalid")
        account = self.accounts.get(form.get("code", "").removeprefix("sample-code-"))
        if account is None:
            account = self._holder(form.get("refresh_token", ""), "refresh")
        if account is None:
            return _error(400, "RefreshToken", "refresh_token", "invalid")
        account.revoked = False  # a new sign-in restores the grant
        account.token_swaps += 1
        granted: Row = {
            "token_type": "Bearer",
            "access_token": _token(account, "access"),
            "refresh_token": _token(account, "refresh"),
            "expires_in": TOKEN_LIFE_S,
            "expires_at": int(time.time()) + TOKEN_LIFE_S,
        }
        if "code" in form:
            granted["athlete"] = {"id": account.strava_id}
        return httpx.Response(200, json=granted)

    def _subscription(self, request: httpx.Request) -> httpx.Response:
        form = _form(request).merge(request.url.params)
        if form.get("client_secret") != CLIENT_SECRET:
            return _error(400, "Application", "client_id", "invalid")
        if request.method == "GET":
            subscriptions = [{"id": 1, "callback_url": self.callback_url}] if self.callback_url else []
            return httpx.Response(200, json=subscriptions)
        self.callback_url = form.get("callback_url")
        return httpx.Response(201, json={"id": 1}) if self.callback_url else httpx.Response(204)

    def _page(self, account: Account, request: httpx.Request) -> httpx.Response:
        params = request.url.params
        rows = [row for row in account.strava_activities if int(params["after"]) < _start(row) < int(params["before"])]
        size = min(int(params.get("per_page", DEFAULT_PAGE_SIZE)), self.longest_page)
        first = (int(params.get("page", 1)) - 1) * size
        return httpx.Response(200, json=sorted(rows, key=_start)[first : first + size])


def _form(request: httpx.Request) -> httpx.QueryParams:
    return httpx.QueryParams(request.content.decode())


def _token(account: Account, kind: str) -> str:
    return f"sample-{kind}-{account.id}-{account.token_swaps}"


def _start(row: Row) -> float:
    return datetime.fromisoformat(row["start_date"]).timestamp()


def _error(status: int, resource: str, field: str, code: str) -> httpx.Response:
    errors = [{"resource": resource, "field": field, "code": code}]
    return httpx.Response(status, json={"message": httpx.codes.get_reason_phrase(status), "errors": errors})
