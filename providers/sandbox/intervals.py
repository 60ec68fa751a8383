"""Imitates Intervals.icu."""

import json
import re
from base64 import b64decode
from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

import httpx

from stridewatch.providers.sandbox import faults
from stridewatch.providers.sandbox.account import Account, Row
from stridewatch.providers.sandbox.workout_text import with_steps

# It matches "/api/v1/athlete/0", "/api/v1/athlete/0/events" and "/api/v1/athlete/i100001/events/1001".
_ROUTE = re.compile(
    r"""
    /api/v1/athlete/(?P<athlete>[^/]+)
    (?:
        /(?P<collection>\w+)
        (?: /(?P<item>[\w,]+) )?
    )?
    """,
    re.VERBOSE,
)


@dataclass(slots=True)
class IntervalsApi:
    accounts: Mapping[str, Account]
    honours_upsert: bool = True
    scope: str = "ACTIVITY:READ,WELLNESS:READ,CALENDAR:WRITE,SETTINGS:READ"
    alter_write: Callable[[Row], Row] = lambda fields: fields
    _frozen_lists: dict[str, list[Row]] = field(default_factory=dict)

    def freeze_lists(self) -> None:
        """From now on the lists of events lag behind: they show this moment. Reading by id stays true."""
        self._frozen_lists = {one.id: deepcopy(list(one.events.values())) for one in self.accounts.values()}

    @property
    def lists_lag(self) -> bool:
        return bool(self._frozen_lists)

    def thaw_lists(self) -> None:
        self._frozen_lists = {}

    def answer(self, request: httpx.Request, path: str) -> httpx.Response:
        if request.headers.get("User-Agent", "Python-urllib").startswith("Python-urllib"):
            return faults.error_page(403)()
        if path == "/api/oauth/token":
            return self._token(request)
        owner = self._owner(request)
        if owner is None:
            return _error(401, "Auth failed")
        if path == "/api/v1/disconnect-app":
            return _ok({})
        if path == "/api/v1/athletes":
            coached = [{**_profile(self.accounts[one]), "icu_permission": "WRITE"} for one in owner.coaches]
            followed = [{**_profile(self.accounts[one]), "icu_permission": "READ"} for one in owner.follows]
            return _ok([_profile(owner), *coached, *followed])
        route = _ROUTE.fullmatch(path)
        if route is None:
            return _error(404, "Not Found")
        if route["athlete"] not in ("0", owner.id, *owner.coaches):
            return _error(403, "Access denied")
        account = self.accounts.get(route["athlete"], owner)
        return self._route(request, account, route["collection"], route["item"])

    def _token(self, request: httpx.Request) -> httpx.Response:
        form = httpx.QueryParams(request.content.decode())
        account = self.accounts.get(form["code"].removeprefix("sample-code-"))
        if account is None:
            return _error(400, "Bad code")
        return _ok({"token_type": "Bearer", "access_token": account.api_key, "scope": self.scope})

    def _owner(self, request: httpx.Request) -> Account | None:
        """Finds the account whose key the request bears. An app's token is that same key here."""
        scheme, _, given = request.headers.get("Authorization", "").partition(" ")
        if scheme == "Bearer":
            key = given
        else:
            user, _, key = b64decode(given).decode().partition(":")
            if user != "API_KEY":
                return None
        _, _, account_id = key.rpartition("-")
        account = self.accounts.get(account_id)
        return account if account and key == account.api_key else None

    def _route(self, request: httpx.Request, account: Account, name: str | None, item: str | None) -> httpx.Response:
        params = request.url.params
        match request.method, name, item:
            case "GET", None, None:
                return _ok(_profile(account))
            case "GET", "activities", None:
                return _listed(account.activities[::-1], "start_date_local", params)
            case "GET", "activities", str():
                return _by_id(account, item.split(","), with_laps=params.get("intervals") == "true")
            case "GET", "wellness", None:
                return _listed(account.wellness, "id", params)
            case "GET", "events", None:
                return _listed(self._frozen_lists.get(account.id, account.events.values()), "start_date_local", params)
            case "POST", "events", "bulk":
                return self._create(account, json.loads(request.content), params.get("upsert") == "true")
            case _, "events", str() if item.isdigit() and int(item) in account.events:
                return self._one_event(request, account, int(item))
        return _error(404, "Not Found")

    def _create(self, account: Account, rows: list[Row], upsert: bool) -> httpx.Response:
        for row in rows:
            if fault := _invalid(row):
                return _error(422, fault)
        made = []
        for row in rows:
            fields = with_steps(self.alter_write(row))
            twin = _with_same_external_id(account, fields) if upsert and self.honours_upsert else None
            if twin:
                twin.update(fields)
                made.append(twin)
            else:
                made.append(account.add_event(fields))
        return _ok(made)

    def _one_event(self, request: httpx.Request, account: Account, number: int) -> httpx.Response:
        if request.method == "DELETE":
            del account.events[number]
            return httpx.Response(200)
        if request.method == "PUT":
            fields = json.loads(request.content)
            if fault := _invalid(fields):
                return _error(422, fault)
            account.events[number].update(with_steps(self.alter_write(fields)))
        return _ok(account.events[number])


def _profile(account: Account) -> Row:
    return {
        "id": account.id,
        "name": "Sample athlete",
        "email": "sample@example.org",
        "icu_api_key": account.api_key,  # the real reply has it too
        "timezone": account.timezone,
        "measurement_preference": "feet" if account.imperial else "meters",
        "training_availability": account.availability,
        "sportSettings": [{"types": ["Run", "TrailRun"], "threshold_pace": 3.6, "hr_zones": [140, 152, 162, 172, 190]}],
    }


def _listed(rows: Iterable[Row], dated_by: str, params: httpx.QueryParams) -> httpx.Response:
    oldest, newest = params.get("oldest", ""), params.get("newest", "")
    if not all(re.fullmatch(r"\d{4}-\d\d-\d\d", bound) for bound in (oldest, newest)):
        return _error(422, "Invalid date")
    found = [row for row in rows if _is_listed(row.get(dated_by), oldest, newest)]
    if "fields" in params:
        wanted = params["fields"].split(",")
        found = [{name: row[name] for name in wanted if row.get(name) is not None} for row in found]
    return _ok(found)


def _by_id(account: Account, ids: list[str], with_laps: bool) -> httpx.Response:
    found = [row for row in account.activities if row["id"] in ids]
    if any(row.get("source") == "STRAVA" for row in found):
        return _error(422, "Cannot read Strava activities via the API")
    return _ok([{**row, "icu_intervals": account.laps.get(row["id"]) if with_laps else None} for row in found])


def _is_listed(dated: object, oldest: str, newest: str) -> bool:
    day = str(dated)[:10]
    if not day[:1].isdigit():
        return True  # a row whose date a test has spoilt is always listed
    return oldest <= day <= newest


def _with_same_external_id(account: Account, fields: Row) -> Row | None:
    wanted = fields.get("external_id", "")
    return next((event for event in account.events.values() if event["external_id"] == wanted), None)


def _invalid(fields: Row) -> str | None:
    if not re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d", fields.get("start_date_local", "")):
        return "Invalid start date"
    return None if fields.get("name") else "Name is required"


def _ok(data: Any) -> httpx.Response:
    return httpx.Response(200, content=json.dumps(data), headers={"Content-Type": "application/json"})


def _error(code: int, message: str) -> httpx.Response:
    return httpx.Response(code, json={"status": code, "error": message})
