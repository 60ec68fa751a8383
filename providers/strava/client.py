"""This client lists one athlete's activities at Strava, and renews their tokens as it goes."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from itertools import count
from typing import Any

from stridewatch.domain.core.days import Days
from stridewatch.domain.core.tokens import Tokens
from stridewatch.domain.training.recording import STRAVA, Recording
from stridewatch.providers.errors import NeedsLogin, RateLimited, Revoked, Unavailable
from stridewatch.providers.http import Http, Response
from stridewatch.providers.rows import Listing, parse_rows, with_bad_rows_as_unread
from stridewatch.providers.strava import rows
from stridewatch.providers.strava.limits import wait_needed

NAME = "Strava"
PAGE_SIZE = 200
MOST_PAGES = 200
REFRESH_MARGIN_S = 120  # a token that expires sooner is renewed before it is used
ASSUMED_TOKEN_LIFE_S = 3600
REVOKED_IS_TRIED_AFTER_S = 86400  # in case the refusal was a slip of Strava's. A new token is tried at once.
_REVOKED = f"{NAME} no longer accepts the refresh token. Run `stridewatch connect strava`, or `disconnect strava`."


@dataclass(frozen=True, slots=True)
class StravaApp:
    client_id: str
    client_secret: str = field(repr=False)
    base_url: str
    oauth_url: str


@dataclass(slots=True)
class Strava:
    """One of these serves one cycle, under the athlete's lock: two refreshes at once could lose the grant."""

    http: Http
    app: StravaApp
    tokens: Tokens
    save_tokens: Callable[[Tokens], None]
    now: datetime
    spent_for: timedelta | None = None  # set once a reply shows that a limit is used up
    owner: str = ""  # the athlete's id there, once an activity has shown it

    def activities(self, days: Days) -> Listing[Recording]:
        # The bounds are UTC instants, whereas the days are the athlete's.
        wider = days.padded(2)
        params = {"after": max(0, _epoch(wider.first)), "before": _epoch(wider.last), "per_page": PAGE_SIZE}
        listing = Listing[Recording]()
        previous = None
        # A short page need not be the last; only an empty one is.
        for page in count(1):
            found = self._get("/athlete/activities", {**params, "page": page})
            if not found:
                break
            if found == previous or page > MOST_PAGES:
                raise Unavailable(f"{NAME}'s list of activities does not end.")
            listing.extend(parse_rows(found, rows.recording))
            self._note_owner(found[0])
            previous = found
        return with_bad_rows_as_unread(listing, STRAVA)

    def _note_owner(self, row: Any) -> None:
        athlete = row.get("athlete") if isinstance(row, dict) else None
        if isinstance(athlete, dict):
            self.owner = str(athlete.get("id") or "")

    def _get(self, path: str, params: dict[str, int]) -> list[Any]:
        refused_at = self.tokens.refused_at
        if refused_at is not None and 0 <= self.now.timestamp() - refused_at < REVOKED_IS_TRIED_AFTER_S:
            raise Revoked(_REVOKED)
        was_due = not self.tokens.access or self.tokens.expires_at < time.time() + REFRESH_MARGIN_S
        if was_due:
            self._refresh()
        reply = self._authorized_get(path, params)
        # A new token mends neither a missing permission nor a token that was renewed just now.
        if reply.status == 401 and not _has_fault(reply, code="missing") and not was_due:
            self._refresh()
            reply = self._authorized_get(path, params)
        if reply.status == 401:
            raise NeedsLogin(
                f"{NAME} does not let this token read activities. Run `stridewatch connect strava`, and tick every box."
            )
        if not reply.ok or not isinstance(reply.data, list):
            raise reply.unreadable(NAME)
        return reply.data

    def _authorized_get(self, path: str, params: dict[str, int]) -> Response:
        headers = {"Authorization": f"Bearer {self.tokens.access}"}
        return self._send("GET", self.app.base_url + path, params=params, headers=headers)

    def _refresh(self) -> None:
        form = {
            "client_id": self.app.client_id,
            "client_secret": self.app.client_secret,
            "grant_type": "refresh_token",
            "refresh_token": self.tokens.refresh,
        }
        reply = self._send("POST", f"{self.app.oauth_url}/token", data=form)
        if _has_fault(reply, resource="RefreshToken"):
            self.tokens = Tokens(self.tokens.refresh, refused_at=self.now.timestamp())
            self.save_tokens(self.tokens)
            raise Revoked(_REVOKED)
        if reply.status in (400, 401) and reply.data is not None:
            raise NeedsLogin(
                f"{NAME} does not accept the app's credentials. Copy strava.client_id and strava.client_secret "
                "from https://www.strava.com/settings/api."
            )
        access = reply.fields.get("access_token")
        if not reply.ok or not isinstance(access, str) or not access.isascii():
            raise reply.unreadable(NAME)
        life_s = reply.fields.get("expires_in")
        if not isinstance(life_s, int | float):
            life_s = ASSUMED_TOKEN_LIFE_S
        refresh = str(reply.fields.get("refresh_token") or self.tokens.refresh)
        self.tokens = Tokens(refresh=refresh, access=access, expires_at=time.time() + life_s)
        # The old refresh token may be dead from this moment, so the new one is saved before anything can fail.
        self.save_tokens(self.tokens)

    def _send(self, method: str, url: str, **options: Any) -> Response:
        if self.spent_for:
            raise RateLimited(f"{NAME}'s rate limit is used up.", self.spent_for)
        reply = self.http.send(method, url, repeatable=True, **options)
        self.spent_for = wait_needed(reply, self.now)
        if reply.status == 429 and self.spent_for:
            raise RateLimited(f"{NAME}'s rate limit is used up.", self.spent_for)
        if _has_fault(reply, code="Inactive"):
            raise NeedsLogin(
                f"{NAME} has switched your API app off: its owner needs a paid subscription. Subscribe and "
                "reactivate it at https://www.strava.com/settings/api, or run `stridewatch disconnect strava`."
            )
        return reply


def _has_fault(reply: Response, **wanted: str) -> bool:
    """Says whether the body of an error lists a fault with those values."""
    faults = reply.fields.get("errors")
    if not isinstance(faults, list):
        return False
    return any(isinstance(fault, dict) and wanted.items() <= fault.items() for fault in faults)


def _epoch(day: date) -> int:
    return int(datetime(day.year, day.month, day.day, tzinfo=UTC).timestamp())
