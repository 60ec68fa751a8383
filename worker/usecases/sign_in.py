"""Signing in to Strava or to an Intervals.icu app, and out again."""

import webbrowser
from collections.abc import Callable
from dataclasses import dataclass, replace
from queue import Empty
from secrets import token_urlsafe
from typing import Protocol

from stridewatch.domain.core.tokens import Tokens
from stridewatch.domain.errors import InputError
from stridewatch.domain.squad.member import Member
from stridewatch.domain.training.evidence import Feed, Source
from stridewatch.providers.errors import ProviderError
from stridewatch.providers.intervals.app import IntervalsApp
from stridewatch.providers.oauth import granted_query, redirect_listener
from stridewatch.storage.athletes import Athletes
from stridewatch.storage.members import Members
from stridewatch.worker.accounts.clients import intervals_app, save_strava_tokens, strava_app, strava_tokens
from stridewatch.worker.accounts.lookup import no_such_athlete, person_or_newcomer, stored_person
from stridewatch.worker.config.file import add_to_config, read_config, write_config
from stridewatch.worker.runtime import Runtime, wall_clock
from stridewatch.worker.sync.strava_cache import erase_cache
from stridewatch.worker.usecases.squad import sign_member_in

BROWSER_WAIT_S = 300
STRAVA_TERMS = (
    "Strava's API terms (https://www.strava.com/legal/api), as reported in 2026: your app needs a paid subscription; its "
    "data may be kept for seven days, may be shown only to you, and may not be combined or analysed. stridewatch "
    "holds up to a year of activities, fetches them anew each day, and drops any that it has not fetched for seven days. "
    "It keeps titles and ids out of notes, but it does put totals from it into notes, which a coach "
    "may see. Whether that is allowed is between you and Strava. Your own export is free of these limits: "
    "`stridewatch import` reads it."
)

SignInAddress = Callable[[str], str]  # from the address to come back to


class Browser(Protocol):
    def visit(self, sign_in_address: SignInAddress, state: str) -> str:
        """Takes the athlete through the provider's page, and returns the address that they are sent back to."""


@dataclass(frozen=True, slots=True)
class BrowserHere:
    """The browser is on this machine, so it can come back to a port of ours."""

    port: int
    announce: Callable[[str], None]

    def visit(self, sign_in_address: SignInAddress, state: str) -> str:
        with redirect_listener(self.port, state) as (bound_port, arrivals):
            address = sign_in_address(f"http://localhost:{bound_port}/")
            self.announce(address)
            webbrowser.open(address)
            try:
                return arrivals.get(timeout=BROWSER_WAIT_S)
            except Empty:
                raise InputError(
                    "The browser did not come back within five minutes. Try again, or use --paste."
                ) from None


@dataclass(frozen=True, slots=True)
class BrowserElsewhere:
    """The athlete carries both addresses across by hand."""

    port: int
    exchange: Callable[[str], str]

    def visit(self, sign_in_address: SignInAddress, state: str) -> str:
        return self.exchange(sign_in_address(f"http://localhost:{self.port}/"))


def connect_strava(runtime: Runtime, athlete_id: str | None, browser: Browser) -> None:
    app = strava_app(runtime, runtime.settings.strava)
    person = person_or_newcomer(runtime, athlete_id, wall_clock())
    tokens, owner = app.exchange(_sign_in(app.authorize_url, browser))
    with person.store.between_cycles():
        save_strava_tokens(person, tokens)
        person.store.set_strava_owner(owner or "")


def connect_intervals(runtime: Runtime, athlete_id: str | None, browser: Browser) -> None:
    app = approved_app(runtime)
    member = _member(runtime, athlete_id)
    token = app.exchange(_sign_in(app.authorize_url, browser))
    if member:
        sign_member_in(runtime, token, member.id)
    else:
        add_to_config(runtime.settings.home, {"intervals": {"access_token": token}})


def approved_app(runtime: Runtime) -> IntervalsApp:
    if not (runtime.settings.intervals.client_id and runtime.settings.intervals.client_secret):
        raise InputError(
            "Set intervals.client_id and intervals.client_secret, from the app that Intervals.icu approved."
        )
    return intervals_app(runtime)


def disconnect_strava(runtime: Runtime, athlete_id: str | None) -> str | None:
    """Erases all that Strava's API gave, and revokes the grant. Returns why the revocation failed, if it did."""
    person = stored_person(runtime, athlete_id)
    store = person.store
    with store.between_cycles():
        tokens = strava_tokens(person)
        today = person.athlete.day_at(wall_clock())
        erase_cache(store, today)
        # Of its state, only the days that it never gave are kept.
        never_read = store.sources()[Feed.STRAVA].switched_off(today).never_read
        store.save_sources([Source(Feed.STRAVA, is_switched_off=True, never_read=never_read)])
        store.forget_state("checkpoint")  # its totals were derived from Strava's data too
        save_strava_tokens(person, Tokens(refresh=""))  # so that a token still in the settings is not used again
        store.set_strava_owner(None)
        store.database.scrub()
        try:
            if tokens:
                strava_app(runtime, person.settings.strava).revoke(tokens)
        except ProviderError as error:
            return str(error)
    return None


def disconnect_intervals(runtime: Runtime, athlete_id: str | None) -> None:
    settings = runtime.settings
    if member := _member(runtime, athlete_id):
        if not member.access_token:
            raise InputError(f"{member.id} has not signed in to the app.")
        intervals_app(runtime).revoke(member.access_token)
        Members(runtime.database).save(replace(member, access_token=""))
        return
    if settings.intervals.access_token is None:
        raise InputError("No app is connected. A personal key is revoked at https://intervals.icu/settings.")
    intervals_app(runtime).revoke(settings.intervals.access_token.get_secret_value())
    stored = read_config(settings.home)
    stored.get("intervals", {}).pop("access_token", None)
    write_config(settings.home, stored)


def _member(runtime: Runtime, athlete_id: str | None) -> Member | None:
    if athlete_id and Athletes(runtime.database).by_id(athlete_id) is None:
        raise no_such_athlete(athlete_id)  # their token must not take the place of the owner's
    return Members(runtime.database).by_id(athlete_id) if athlete_id else None


def _sign_in(authorize_url: Callable[[str, str], str], browser: Browser) -> dict[str, str]:
    state = token_urlsafe(16)
    return granted_query(browser.visit(lambda way_back: authorize_url(way_back, state), state), state)
