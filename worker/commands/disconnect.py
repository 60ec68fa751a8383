import logging
from datetime import date
from typing import Annotated

import typer

from stridewatch.domain.core.tokens import Tokens
from stridewatch.domain.errors import InputError
from stridewatch.domain.training.evidence import Feed, Source
from stridewatch.domain.training.recording import STRAVA
from stridewatch.providers.errors import ProviderError
from stridewatch.storage.store import Grant
from stridewatch.worker.apps import intervals_app, strava_app
from stridewatch.worker.commands import INCOMPLETE
from stridewatch.worker.commands.connect import Provider
from stridewatch.worker.commands.opening import between_cycles, open_runtime
from stridewatch.worker.config_file import read_config, write_config
from stridewatch.worker.cycle import wall_clock
from stridewatch.worker.job import Job
from stridewatch.worker.pull.strava_cache import current_tokens, erase_cached, token_seed
from stridewatch.worker.views.output import show

log = logging.getLogger(__name__)


def command(provider: Annotated[Provider, typer.Argument(case_sensitive=False)]) -> None:
    """Revoke the sign-in. For Strava, also erase all that was read through its API."""
    with open_runtime() as runtime:
        if provider is Provider.STRAVA:
            with between_cycles((job := runtime.stored_job()).store):
                _disconnect_strava(job)
            return
        settings, stored = runtime.settings, read_config(runtime.settings.home)
        if (token := settings.intervals.access_token) is None:
            raise InputError("No app is connected. A personal key is revoked at https://intervals.icu/settings.")
        intervals_app(runtime).revoke(token.get_secret_value())
        stored.get("intervals", {}).pop("access_token", None)
        write_config(settings.home, stored)
    show(["The token is revoked and removed. `stridewatch erase` removes your stored data."])


def _disconnect_strava(job: Job) -> None:
    tokens, store = current_tokens(job), job.store
    erase_cached(store, date.max, job.athlete.day_at(wall_clock()))
    store.save_sources([Source(Feed.STRAVA)])
    store.forget_state("checkpoint")  # its totals were derived from Strava's data too
    # An empty grant, so that a token which is still in the settings is not used again.
    store.save_grant(STRAVA, Grant(token_seed(job.settings), Tokens("")))
    job.runtime.athletes.set_strava_owner(job.athlete.id, None)
    store.database.scrub()
    show(["Everything read through Strava's API is erased. Notes already on your calendar stay."])
    try:
        if tokens:
            strava_app(job.runtime, job.settings).revoke(tokens)
    except ProviderError as error:
        log.warning("%s Revoke the app yourself at https://www.strava.com/settings/apps.", error)
        raise typer.Exit(INCOMPLETE) from None
