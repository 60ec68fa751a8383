"""The imitation of Intervals.icu."""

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

_ROUTE = re.compile(r"/api/v1/athlete/(?P<athlete>[^/]+)(?:/(?P<collection>\w+)(?:/(?P<item>\w+))?)?")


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

    def thaw_lists(self) -> None:
        self._frozen_lists = {}

    def answer(self, request: httpx.Request, path: str) -> httpx.Response:
        if request.headers.get("User-Agent", "Python-urllib").startswith("Python-urllib"):
            return faults.error_page(403)()
        if path == "/api/oauth/token":
            account = self.accounts.get(
                httpx.QueryParams(request.content.decode())["code"].removeprefix("sample-code-")
            )
            return (
                _ok({"token_type": "Bearer", "access_token": account.api_key, "scope": self.scope})
                if account
                else _error(400, "Bad code")
            )
        if (owner := self._owner(request)) is None:
            return _error(401, "Auth failed")
        if path == "/api/v1/disconnect-app":
            return _ok({})
        if path == "/api/v1/athletes":
            coached = [{**_profile(self.accounts[one]), "icu_permission": "WRITE"} for one in owner.coaches]
            return _ok([_profile(owner), *coached])
        if (route := _ROUTE.fullmatch(path)) is None:
            return _error(404, "Not Found")
        if route["athlete"] not in ("0", owner.id, *owner.coaches):
            return _error(403, "Access denied")
        return self._route(request, self.accounts.get(route["athlete"], owner), route["collection"], route["item"])

    def _owner(self, request: httpx.Request) -> Account | None:
        scheme, _, given = request.headers.get("Authorization", "").partition(" ")
        user, _, key = (f"API_KEY:{given}" if scheme == "Bearer" else b64decode(given).decode()).partition(":")
        account = self.accounts.get(key.rpartition("-")[2])
        return account if account and user == "API_KEY" and key == account.api_key else None

    def _route(self, request: httpx.Request, account: Account, name: str | None, item: str | None) -> httpx.Response:
        params = request.url.params
        match request.method, name, item:
            case "GET", None, None:
                return _ok(_profile(account))
            case "GET", "activities", None:
                return _listed(account.activities[::-1], "start_date_local", params)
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
        if fault := next(filter(None, map(_invalid, rows)), None):
            return _error(422, fault)
        made = []
        for fields in (with_steps(self.alter_write(row)) for row in rows):
            twins = (e for e in account.events.values() if e["external_id"] == fields.get("external_id", ""))
            twin = next(twins, None) if upsert and self.honours_upsert else None
            made.append(_updated(twin, fields) if twin else account.add_event(fields))
        return _ok(made)

    def _one_event(self, request: httpx.Request, account: Account, number: int) -> httpx.Response:
        if request.method == "DELETE":
            del account.events[number]
            return httpx.Response(200)
        if request.method == "PUT":
            if fault := _invalid(fields := json.loads(request.content)):
                return _error(422, fault)
            _updated(account.events[number], with_steps(self.alter_write(fields)))
        return _ok(account.events[number])


def _profile(account: Account) -> Row:
    return {
        "id": account.id,
        "name": "Sample athlete",
        "email": "sample@example.org",
        "icu_api_key": account.api_key,  # the real reply has it too
        "timezone": account.timezone,
        "measurement_preference": "feet" if account.imperial else "meters",
        "sportSettings": [{"types": ["Run", "TrailRun"], "threshold_pace": 3.6, "hr_zones": [140, 152, 162, 172, 190]}],
    }


def _listed(rows: Iterable[Row], dated_by: str, params: httpx.QueryParams) -> httpx.Response:
    oldest, newest = params.get("oldest", ""), params.get("newest", "")
    if not all(re.fullmatch(r"\d{4}-\d\d-\d\d", bound) for bound in (oldest, newest)):
        return _error(422, "Invalid date")
    # A row whose date a test has spoilt is always listed.
    found = [row for row in rows if not (day := str(row.get(dated_by))[:10])[:1].isdigit() or oldest <= day <= newest]
    if "fields" in params:
        wanted = params["fields"].split(",")
        found = [{name: row[name] for name in wanted if row.get(name) is not None} for row in found]
    return _ok(found)


def _updated(event: Row, fields: Row) -> Row:
    event.update(fields)
    return event


def _invalid(fields: Row) -> str | None:
    if not re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d", fields.get("start_date_local", "")):
        return "Invalid start date"
    return None if fields.get("name") else "Name is required"


def _ok(data: Any) -> httpx.Response:
    return httpx.Response(200, content=json.dumps(data), headers={"Content-Type": "application/json"})


def _error(code: int, message: str) -> httpx.Response:
    return httpx.Response(code, json={"status": code, "error": message})
