"""Setting an install up: a preview with the answers given, and then the permission to write."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from stridewatch.domain.errors import InputError
from stridewatch.domain.training.athlete import Athlete, HealthNotes
from stridewatch.worker.accounts.lookup import current_person, person_or_newcomer, profile_without_an_account
from stridewatch.worker.accounts.parts import lives_by_files, plan_file_of
from stridewatch.worker.config.file import add_to_config, config_path, read_config
from stridewatch.worker.cycle import Outcome, run_cycle
from stridewatch.worker.load_settings import load_settings
from stridewatch.worker.runtime import Runtime, clock_at
from stridewatch.worker.sync.pull import Progress, PullOptions

Answers = dict[str, Any]  # in the shape of config.toml


@dataclass(frozen=True, slots=True)
class SetUpSoFar:
    has_a_key: bool
    key_is_in_the_file: bool  # and not only in the environment


@dataclass(frozen=True, slots=True)
class Preview:
    athlete: Athlete
    outcome: Outcome
    health_notes: HealthNotes
    feed_path: Path | None  # where the notes go, without an account


@dataclass(frozen=True, slots=True)
class Started:
    outcome: Outcome
    config_path: Path
    is_overridden: bool  # the environment says otherwise about writing notes


def set_up_so_far() -> SetUpSoFar:
    settings = load_settings()
    in_the_file = read_config(settings.home).get("intervals", {})
    return SetUpSoFar(
        has_a_key=settings.intervals.credential is not None,
        key_is_in_the_file="api_key" in in_the_file,
    )


def guesses_about_the_athlete() -> dict[str, str]:
    """Gives the settings that only an account could tell and that are not set, as they are taken without one."""
    settings, newcomer = load_settings().athlete, profile_without_an_account()
    guesses = {"timezone": str(newcomer.timezone), "units": str(newcomer.units)}
    return {name: guess for name, guess in guesses.items() if getattr(settings, name) is None}


def mistake_in(answers: Answers) -> str | None:
    try:
        load_settings(answers)
    except InputError as error:
        return str(error)
    return None


def plan_needs_a_race_date(answers: Answers) -> bool:
    try:
        return plan_file_of(load_settings(answers)).needs_a_race_date()
    except InputError:
        return False  # the preview says what is wrong with the file


def try_out(answers: Answers, progress: Progress | None = None, now: datetime | None = None) -> Preview:
    """Runs a cycle that writes nothing. The answers are saved only once they have worked."""
    clock = clock_at(now)
    settings = load_settings(answers)
    with Runtime(settings) as runtime:
        find = current_person if settings.intervals.credential else person_or_newcomer
        person = find(runtime, None, clock())
        outcome = run_cycle(runtime, clock, dry_run=True, options=PullOptions(progress=progress))
    add_to_config(settings.home, answers)
    feed_path = settings.feed_path if lives_by_files(person) else None
    return Preview(person.athlete, outcome, settings.health_notes, feed_path)


def start(
    answers: Answers, write_notes: bool, health_notes: HealthNotes | None, now: datetime | None = None
) -> Started:
    """Saves the athlete's permission, and runs the first real cycle under it."""
    chosen: Answers = {"write_notes": write_notes}
    if health_notes:
        chosen["health_notes"] = health_notes.value
    home = load_settings().home
    add_to_config(home, chosen)
    with Runtime(load_settings({**answers, "write_notes": write_notes})) as runtime:
        outcome = run_cycle(runtime, clock_at(now))
    return Started(outcome, config_path(home), is_overridden=load_settings().write_notes != write_notes)
