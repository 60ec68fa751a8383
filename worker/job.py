"""Everything that a cycle needs for one athlete."""

import time
from dataclasses import dataclass
from datetime import date, datetime
from hashlib import sha256
from typing import Self
from zoneinfo import ZoneInfo

import httpx
from tzlocal import get_localzone_name

from stridewatch.domain.athlete import Athlete, Profile
from stridewatch.domain.days import Days
from stridewatch.domain.errors import InputError
from stridewatch.domain.recording import FROM_FILES
from stridewatch.domain.units import Units
from stridewatch.providers.errors import ProviderError, RateLimited, Unavailable
from stridewatch.providers.http import Http, Pause, new_client
from stridewatch.providers.intervals.client import NAME, Intervals
from stridewatch.storage.athletes import Account, Athletes
from stridewatch.storage.database import Database
from stridewatch.storage.store import Store
from stridewatch.worker.calendar import Calendar, file_calendar
from stridewatch.worker.settings import WEEKDAYS, Settings

LOCAL = "local"  # the athlete who has no account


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
        files = self.settings.files
        if self.settings.intervals.credential is None and (files.plan or files.watch or self.athletes.by_id(LOCAL)):
            return self._local_job(now)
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
                is_new = self.athletes.by_id(profile.id) is None
                self.athletes.save(account, login)
                if is_new:
                    self._take_over_imports(profile.id, now)
        return self._job_of(account)

    def importing_job(self, now: datetime) -> "Job":
        """The account's athlete, or without one the athlete who lives by files."""
        if self.settings.intervals.credential:
            return self._job_of(known) if (known := self.athletes.by_login(self._login())) else self.job(now)
        return self.stored_job() if self.athletes.latest() else self._local_job(now)

    def stored_job(self) -> "Job":
        """For the commands that work from the store, with or without a key."""
        intervals = self.settings.intervals
        account = self.athletes.by_login(self._login()) if intervals.credential else None
        if account is None:
            named = intervals.athlete_id != "0"
            account = self.athletes.by_id(intervals.athlete_id) if named else self.athletes.latest()
        if account is None:
            raise InputError("Nothing is stored yet. Run `stridewatch sync` first.")
        return self._job_of(account)

    def intervals(self, athlete_id: str) -> Intervals:
        chosen, http = self.settings.intervals, Http(NAME, self.client, self.pause)
        return Intervals(http, chosen.base_url, self._key(), athlete_id, is_app_token=chosen.access_token is not None)

    def _local_job(self, now: datetime) -> "Job":
        if (account := self.athletes.by_id(LOCAL)) is None:
            account = Account(Profile(LOCAL, get_localzone_name() or "UTC", Units.KM), now.date())
            self.athletes.save(account, LOCAL)
        return self._job_of(account)

    def _take_over_imports(self, athlete_id: str, now: datetime) -> None:
        """From the time before the account."""
        files, always = Store(self.database, LOCAL), Days(date.min, date.max)
        imported = [recording for recording in files.pulled.recordings(always) if recording.provider in FROM_FILES]
        Store(self.database, athlete_id).pulled.change_recordings(imported, (), now.date())
        Store(self.database, athlete_id).memos.add(files.memos.memory().memos)

    def _job_of(self, account: Account) -> "Job":
        return Job(self, self.settings, self._athlete(account.profile), Store(self.database, account.profile.id))

    def _profile_is_due(self, account: Account, now: datetime) -> bool:
        if account.profile_read_on == self._athlete(account.profile).day_at(now):
            return False
        sources = Store(self.database, account.profile.id).sources().values()
        return not any(source.must_wait(now) for source in sources if source.feed.is_from_intervals)

    def _key(self) -> str:
        if self.settings.intervals.credential is None:
            raise InputError(
                f"There is no {NAME} API key. Run `stridewatch init`, or set STRIDEWATCH_INTERVALS__API_KEY."
            )
        return self.settings.intervals.credential.get_secret_value()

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

    @property
    def is_local(self) -> bool:
        return self.athlete.id == LOCAL

    @property
    def calendar(self) -> Calendar:
        return file_calendar(self.settings, self.athlete.id) if self.is_local else self.intervals

    def respect(self, error: ProviderError, now: datetime) -> None:
        """Keeps a wait that Intervals.icu has asked for."""
        if isinstance(error, RateLimited):
            limited = (source for source in self.store.sources().values() if source.feed.is_from_intervals)
            self.store.save_sources(one.after_failing(str(error), now, now + error.wait) for one in limited)


def _zone(name: str | None) -> ZoneInfo:
    try:
        return ZoneInfo(name or "")
    except (KeyError, ValueError, OSError):
        # A guess would put "today" on the wrong date for part of every day.
        raise InputError(
            f"The {NAME} profile names no time zone that is known here. "
            "Set athlete.timezone (STRIDEWATCH_ATHLETE__TIMEZONE) to a name such as Europe/Lisbon."
        ) from None
