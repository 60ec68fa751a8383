"""Faults that last for days. Each is in force inside its `with`, and yields what runs before every cycle of it."""

import shutil
from contextlib import contextmanager
from datetime import timedelta

from stridewatch.providers.sandbox import faults
from stridewatch.worker.config.settings import STORE_FILE
from tests.soak import life
from tests.soak.hazards import FAULTS
from tests.world import World

FEEDS = ("intervals", "activities", "wellness", "events", "strava", "POST .*events|PUT|DELETE", ".")
CUTS = {
    "notes at 300": lambda row: row | {"description": (row.get("description") or "")[:300]},
    "notes at 60": lambda row: row | {"description": (row.get("description") or "")[:60]},
    "titles": lambda row: row | {"name": row["name"][:20]},
    "percent signs": lambda row: row | {"description": (row.get("description") or "").replace("%", "")},
    "distances": lambda row: row | {"distance": row["distance"] / 2} if row.get("distance") else row,
}


def nothing():
    pass


@contextmanager
def fair_weather(season, chance):
    yield nothing


@contextmanager
def an_outage(season, chance):
    season.world.sandbox.fail(
        chance.choice(FEEDS), chance.choice([*FAULTS, faults.status(429, 7200)]), after_effect=chance.random() < 0.3
    )
    yield nothing
    season.world.sandbox.recover()


@contextmanager
def a_wrong_clock(season, chance):
    world, off_by = season.world, timedelta(days=chance.choice([-400, -30, 0.4, 3, 40, 300, 365, 800]))

    def cycle_under_it():
        right = world.now
        world.now += off_by
        if chance.random() < 0.3:
            world.sandbox.fail(chance.choice(["intervals", "strava", "POST"]), faults.status(429, 900))
        season.cycle(has_a_right_clock=False)
        world.sandbox.recover()
        world.now = right

    yield cycle_under_it


@contextmanager
def a_second_install(season, chance):
    """It shares the calendar, but not Strava's token, which only one can hold."""
    world = season.world
    with World(world.home.with_name("second")) as second:
        second.sandbox, second.account = world.sandbox, world.account
        second.settings = {"write_notes": True, "strava": {"refresh_token": None}}
        season.installs.append(second)

        def its_cycle():
            second.now = world.now
            season.cycle(second)

        yield its_cycle
        season.installs.remove(second)


@contextmanager
def a_restored_backup(season, chance):
    world, backup = season.world, season.world.home.with_name("backup.db")
    backup.unlink(missing_ok=True)
    world.runtime.database.back_up(backup)
    yield nothing
    world.restart()
    for path in world.home.glob(f"{STORE_FILE}*"):
        path.unlink()
    shutil.copy(backup, world.home / STORE_FILE)
    season.pushed.clear()


@contextmanager
def altered_writes(season, chance):
    season.world.sandbox.intervals.alter_write = CUTS[chance.choice(list(CUTS))]
    season.alters_writes = True
    yield nothing
    season.settle()  # it must come to rest even while the fault lasts
    season.world.sandbox.intervals.alter_write = lambda row: row
    season.alters_writes = False


@contextmanager
def edits_during_our_writes(season, chance):
    """The provider has no conditional write, so an edit between our last look and our write cannot be seen."""
    world = season.world

    def edit(request):
        if "/events/" in request and request.startswith("GET") and chance.random() < 0.15:
            event = world.account.events.get(int(request.rpartition("/")[2]))
            if event and "(mine)" not in event["name"]:
                event["name"] = f"(mine) {event['name']}"
                season.note_their_edit(event)

    world.sandbox.before_request = edit
    yield lambda: life.approve(world, chance)
    world.sandbox.before_request = lambda _: None


SPELLS = {
    fair_weather: 2,
    an_outage: 5,
    a_wrong_clock: 2,
    a_second_install: 2,
    a_restored_backup: 1,
    altered_writes: 2,
    edits_during_our_writes: 2,
}
