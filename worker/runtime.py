"""What lasts as long as the process, and finds the athlete that a command is for."""

import time
from collections.abc import Callable
from datetime import date, datetime
from hashlib import sha256
from typing import Self

import httpx
from tzlocal import get_localzone_name

from stridewatch.domain.core.days import Days
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import plain
from stridewatch.domain.errors import InputError
from stridewatch.domain.squad.member import Member
from stridewatch.domain.training.athlete import Profile
from stridewatch.domain.training.recording import FROM_FILES
from stridewatch.providers.errors import Unavailable
from stridewatch.providers.http import Http, Pause, new_client
from stridewatch.providers.intervals.client import NAME, Intervals
from stridewatch.storage.athletes import Account, Athletes
from stridewatch.storage.database import open_database
from stridewatch.storage.marks import Marks
from stridewatch.storage.members import Members
from stridewatch.storage.store import Store
from stridewatch.worker.athlete import athlete_of
from stridewatch.worker.job import LOCAL, Job
from stridewatch.worker.load_settings import member_settings
from stridewatch.worker.settings import Settings


class Runtime:
    """The settings, the database and the HTTP client."""

    def __init__(
        self,
        settings: Settings,
        transport: httpx.BaseTransport | None = None,
        pause: Pause = time.sleep,
        chosen: str | None = None,
    ):
        """`chosen` is the athlete that is meant wherever none is named."""
        self.settings, self.pause, self.chosen = settings, pause, chosen
        self.database = open_database(settings.store_url, settings.sealing_keys)
        self.athletes, self.members, self.marks = Athletes(self.database), Members(self.database), Marks(self.database)
        self.before_request: Callable[[str], None] = lambda _: None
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

    def store(self, athlete_id: str) -> Store:
        return Store(self.database, athlete_id)

    def http(self, provider: str, retry_when_limited: bool = True) -> Http:
        return Http(provider, self.client, self.pause, retry_when_limited, self.before_request)

    def job(self, now: datetime, athlete_id: str | None = None) -> Job:
        """Reads the athlete's profile, the first time and then once a day."""
        if athlete_id := athlete_id or self.chosen:
            account, member = self._named(athlete_id)
            if member:
                return self._refreshed(account, member, None, now)
        files = self.settings.files
        if self.settings.intervals.credential is None and (files.plan or files.watch or self.athletes.by_id(LOCAL)):
            job = self._local_job(now)
        else:
            job = self._refreshed(self.athletes.by_login(login := self._login()), None, login, now)
        if athlete_id not in (None, job.athlete.id):
            raise InputError(f"There is no key for athlete {athlete_id}. Add them with `stridewatch athletes add`.")
        return job

    def importing_job(self, now: datetime) -> Job:
        """The account's athlete, or without one the athlete who lives by files."""
        if self.settings.intervals.credential and not self.chosen and not self.athletes.by_login(self._login()):
            return self.job(now)
        return self.stored_job() if self.chosen or self.athletes.latest() else self._local_job(now)

    def stored_job(self, athlete_id: str | None = None) -> Job:
        """For the commands that work from the store, with or without a key."""
        intervals = self.settings.intervals
        if athlete_id := athlete_id or self.chosen:
            return self._job_of(*self._named(athlete_id))
        account = self.athletes.by_login(self._login()) if intervals.credential else None
        if account is None and self.members.exist():
            raise InputError(
                "This install has several athletes. Name one with --athlete; `stridewatch athletes list` shows them."
            )
        if account is None:
            account = (
                self.athletes.latest() if intervals.athlete_id == "0" else self.athletes.by_id(intervals.athlete_id)
            )
        if account is None:
            raise InputError("Nothing is stored yet. Run `stridewatch sync` first.")
        return self._job_of(account)

    def intervals(self, settings: Settings, athlete_id: str) -> Intervals:
        chosen = settings.intervals
        key = chosen.credential.get_secret_value() if chosen.credential else self.key()
        return Intervals(
            self.http(NAME), chosen.base_url, key, athlete_id, is_app_token=chosen.access_token is not None
        )

    def _named(self, athlete_id: str) -> tuple[Account, Member | None]:
        if (account := self.athletes.by_id(athlete_id)) is None:
            raise InputError(f"There is no athlete {plain(athlete_id)}. `stridewatch athletes list` shows them.")
        return account, self.members.by_id(athlete_id)

    def _refreshed(self, account: Account | None, member: Member | None, login: str | None, now: datetime) -> Job:
        known = self._job_of(account, member) if account and (account.profile.timezone or not member) else None
        if known and account and not _profile_is_due(known, account, now):
            return known
        settings = member_settings(self.settings, member) if member else self.settings
        try:
            profile = self.intervals(settings, settings.intervals.athlete_id).profile()
        except Unavailable as error:
            if known is None:
                raise
            known.respect(error, now)
            return known
        job, is_new = self._job_of(Account(profile, now.date()), member), self.athletes.by_id(profile.id) is None
        self.athletes.save(Account(profile, job.athlete.day_at(now)), login)
        if is_new:
            self._take_over_imports(profile.id, now)
        return job

    def _local_job(self, now: datetime) -> Job:
        if (account := self.athletes.by_id(LOCAL)) is None:
            account = Account(Profile(LOCAL, get_localzone_name() or "UTC", Units.KM), now.date())
            self.athletes.save(account, LOCAL)
        return self._job_of(account)

    def _take_over_imports(self, athlete_id: str, now: datetime) -> None:
        """From the time before the account."""
        files, always = self.store(LOCAL), Days(date.min, date.max)
        imported = [recording for recording in files.pulled.recordings(always) if recording.provider in FROM_FILES]
        self.store(athlete_id).pulled.change_recordings(imported, (), now.date())
        self.store(athlete_id).memos.add(files.memos.memory().memos)
        for enrolment in files.enrolments().latest:
            self.store(athlete_id).save_enrolment(enrolment)

    def _job_of(self, account: Account, member: Member | None = None) -> Job:
        settings = member_settings(self.settings, member) if member else self.settings
        athlete = athlete_of(account.profile, settings, member)
        return Job(self, settings, athlete, self.store(athlete.id), is_member=member is not None)

    def key(self) -> str:
        if self.settings.intervals.credential is None:
            raise InputError(
                f"There is no {NAME} API key. Run `stridewatch init`, or set STRIDEWATCH_INTERVALS__API_KEY."
            )
        return self.settings.intervals.credential.get_secret_value()

    @property
    def has_an_owner(self) -> bool:
        """Whether the install's own key has been synced, for someone who is not in the squad."""
        account = self.athletes.by_login(self._login()) if self.settings.intervals.credential else None
        return account is not None and self.members.by_id(account.profile.id) is None

    def _login(self) -> str:
        return sha256(f"{self.key()} {self.settings.intervals.athlete_id}".encode()).hexdigest()


def _profile_is_due(job: Job, account: Account, now: datetime) -> bool:
    return account.profile_read_on != job.athlete.day_at(now) and not job.must_wait(now)
