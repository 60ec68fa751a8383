"""Everything that a cycle needs for one athlete."""

import time
from dataclasses import dataclass, replace
from datetime import datetime
from hashlib import sha256
from typing import Self
from zoneinfo import ZoneInfo

import httpx

from stridewatch.domain.athlete import Athlete, Profile
from stridewatch.domain.errors import InputError
from stridewatch.providers.errors import ProviderError, RateLimited, Unavailable
from stridewatch.providers.http import Http, Pause, new_client
from stridewatch.providers.intervals.client import NAME, Intervals
from stridewatch.storage.athletes import Account, Athletes
from stridewatch.storage.database import Database
from stridewatch.storage.store import Store
from stridewatch.worker.settings import WEEKDAYS, Settings


class Runtime:
    """What lasts as long as the process: the settings, the database and the HTTP client."""

    def __init__(self, settings: Settings, transport: httpx.BaseTransport | None = None, pause: Pause = time.sleep):
        self.settings, self.pause = settings, pause
        self.database = Database(settings.store_url)
        self.athletes = Athletes(self.database)
        self._transport = transport
        self._client: httpx.Client | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._client:
            self._client.close()
        self.database.close()

    @property
    def client(self) -> httpx.Client:
        # Building one takes 50 ms, which commands that only read the store need not pay.
        self._client = self._client or new_client(self._transport)
        return self._client

    def job(self, now: datetime) -> "Job":
        """Asks the provider whose key this is, the first time and then once a day."""
        login = self._login()
        account = self.athletes.by_login(login)
        if account is None or self._profile_is_due(account, now):
            try:
                profile = self.intervals(self.settings.intervals.athlete_id).profile()
            except Unavailable as error:
                if account is None:
                    raise
                self._job_of(account).respect(error, now)
            else:
                account = Account(profile, self._athlete(profile).day_at(now))
                self.athletes.save(account, login)
        return self._job_of(account)

    def stored_job(self) -> "Job":
        """For the commands that work from the store, with or without a key."""
        intervals = self.settings.intervals
        account = self.athletes.by_login(self._login()) if intervals.api_key else None
        if account is None:
            named = intervals.athlete_id != "0"
            account = self.athletes.by_id(intervals.athlete_id) if named else self.athletes.latest()
        if account is None:
            raise InputError("Nothing is stored yet. Run `stridewatch sync` first.")
        return self._job_of(account)

    def intervals(self, athlete_id: str) -> Intervals:
        return Intervals(Http(NAME, self.client, self.pause), self.settings.intervals.base_url, self._key(), athlete_id)

    def _job_of(self, account: Account) -> "Job":
        return Job(self, self.settings, self._athlete(account.profile), Store(self.database, account.profile.id))

    def _profile_is_due(self, account: Account, now: datetime) -> bool:
        if account.profile_read_on == self._athlete(account.profile).day_at(now):
            return False
        sources = Store(self.database, account.profile.id).sources().values()
        return not any(source.must_wait(now) for source in sources if source.feed.is_from_intervals)

    def _key(self) -> str:
        if self.settings.intervals.api_key is None:
            raise InputError(
                f"There is no {NAME} API key. Run `stridewatch init`, or set STRIDEWATCH_INTERVALS__API_KEY."
            )
        return self.settings.intervals.api_key.get_secret_value()

    def _login(self) -> str:
        return sha256(f"{self._key()} {self.settings.intervals.athlete_id}".encode()).hexdigest()

    def _athlete(self, profile: Profile) -> Athlete:
        chosen = self.settings.athlete
        return Athlete(
            id=profile.id,
            zone=_zone(chosen.timezone or profile.timezone),
            units=chosen.units or profile.units,
            first_weekday=WEEKDAYS.index(chosen.week_start),
            level=chosen.level,
            run_sports=chosen.run_sports,
            stubs_are_runs=chosen.stubs_are_runs,
            health_notes=self.settings.health_notes,
            plan_by=chosen.plan_by,
            blocked=chosen.blocked_days,
            threshold_m_s=profile.threshold_m_s,
            heart_zones=profile.heart_zones,
        )


@dataclass(frozen=True, slots=True)
class Job:
    runtime: Runtime
    settings: Settings
    athlete: Athlete
    store: Store

    @property
    def intervals(self) -> Intervals:
        return self.runtime.intervals(self.athlete.id)

    def respect(self, error: ProviderError, now: datetime) -> None:
        """Keeps a wait that Intervals.icu has asked for."""
        if isinstance(error, RateLimited):
            limited = (source for source in self.store.sources().values() if source.feed.is_from_intervals)
            self.store.save_sources(replace(one, problem=str(error), not_before=now + error.wait) for one in limited)


def _zone(name: str | None) -> ZoneInfo:
    try:
        return ZoneInfo(name or "")
    except (KeyError, ValueError, OSError):
        # A guess would put "today" on the wrong date for part of every day.
        raise InputError(
            f"The {NAME} profile names no time zone that is known here. "
            "Set athlete.timezone (STRIDEWATCH_ATHLETE__TIMEZONE) to a name such as Europe/Lisbon."
        ) from None
