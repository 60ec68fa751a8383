"""The twin worlds, and what must hold in them."""

import re
from contextlib import contextmanager
from dataclasses import replace
from difflib import unified_diff
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from stridewatch.domain.core.days import WEEK, Days
from stridewatch.storage.athletes import ATHLETE
from stridewatch.storage.memos import MEMO
from stridewatch.storage.tables import PROPOSAL
from stridewatch.worker.accounts.lookup import current_person
from tests.soak import life
from tests.soak.hazards import HAZARDS, disarm
from tests.soak.sabotage import sabotaged
from tests.world import MONDAY, World

WIPES = 0.02
_OPTION_OR_SEAL = re.compile(r"(?<=apply )\w{6}|(?<=Option )\w{6}|(?<=\(stridewatch )\w{6}")  # they hash event ids


def live_a_season(seed, weeks=life.WEEKS, broken=None, hazards=HAZARDS):
    """Returns the number of cycles, in both worlds."""
    chance, cycles, story = Random(seed), 0, []
    is_silent = seed % 4 == 3
    habits = {deed: weight for deed, weight in life.DEEDS.items() if not (is_silent and deed in life.ANSWERS)}
    with twins() as (calm, rough):
        for world in (calm, rough):
            life.begin(world, Random(seed))
        while calm.now.date() < MONDAY + weeks * WEEK:
            deeds = [
                life.let_time_pass,
                *chance.choices(list(habits), list(habits.values()), k=chance.randint(0, 3)),
            ]
            luck, [hazard] = chance.random(), chance.choices(list(hazards), list(hazards.values()))
            for world in (calm, rough):
                for deed in deeds:
                    deed(world, Random(f"{luck} {deed.__name__}"))
                _learn_of_a_trip(world)
            if is_wiped := chance.random() < WIPES:
                wipe(rough)
                # What the athlete dismissed, snoozed or accepted is rightly forgotten, so then both worlds forget.
                (forget_what_was_noticed if is_silent else wipe)(calm)
            story.append(
                f"{calm.now:%a %d %b %H:%M} {' '.join(d.__name__ for d in deeds[1:])}: {'wiped, ' * is_wiped}{hazard.__name__}"
            )
            try:
                with nothing_of_theirs_touched(rough), sabotaged(broken):
                    cycles += hazard(rough, chance, broken) + settle(calm, rough)
            except Exception as error:
                error.add_note("\n".join([f"Season {seed}:", *story[-6:]]))
                raise
    return cycles


@contextmanager
def twins():
    with TemporaryDirectory() as folder, World(Path(folder, "calm")) as calm, World(Path(folder, "rough")) as rough:
        rough.sandbox.before_request = lambda request: _was_journalled(rough, request)
        yield calm, rough


def wipe(world):
    world.wipe_store()
    world.account.token_swaps = 0


def forget_what_was_noticed(world):
    """No provider holds the cycle's own memory, which rules it has warned of, or how long an option has stood."""
    _forget_which_copies_were_corrected(world)
    notes = world.store.notes
    notes.save_entries([replace(entry, topics=(), created_on=None, severity=None) for entry in notes.ledger()])
    with notes.database.writing() as connection:
        connection.execute(MEMO.delete())
        connection.execute(PROPOSAL.delete())
        connection.execute(
            ATHLETE.update().values(profile_read_on=MONDAY - WEEK)
        )  # a new store learns of a trip at once


def _forget_which_copies_were_corrected(world):
    """A provider lists only the distance of today, so a new store cannot tell which of two copies was changed."""
    world.sync(dry_run=True)
    today, pulled = world.now.date(), world.store.pulled
    corrected = [
        copy
        for copy in pulled.recordings(Days(MONDAY - 52 * WEEK, today + WEEK))
        if copy.corrected_from_m or copy.corrected_from_s
    ]
    pulled.change_recordings(
        [replace(copy, corrected_from_m=None, corrected_from_s=None) for copy in corrected], gone=(), today=today
    )


def settle(calm, rough):
    """With the faults off, two cycles must give the faultless calendar. Returns the number of cycles."""
    recover(rough, faultless_calendar(calm))
    return 4


def faultless_calendar(calm):
    calm.sync()
    return _calendar_a_little_later(calm, cycles=1)


def recover(rough, faultless):
    disarm(rough)
    sign_in_again_if_a_token_was_lost(rough)
    after_faults = _calendar_a_little_later(rough, cycles=2)
    difference = "\n".join(unified_diff(faultless, after_faults, "faultless", "after faults", lineterm=""))
    assert not difference, difference
    assert not rough.store.notes.journal(only_unfinished=True), "a write was left open"


def _calendar_a_little_later(world, cycles):
    world.wait(minutes=16)  # any wait that a provider asked for
    *_, last = (world.sync() for _ in range(cycles))
    assert last["status"] == "ok", last["problems"]
    return calendar_of(world)


def calendar_of(world):
    fields = ("start_date_local", "category", "name", "distance", "moving_time", "description")
    entries = (" | ".join(str(event[name]) for name in fields) for event in world.account.events.values())
    return [
        line
        for entry in sorted(_OPTION_OR_SEAL.sub("#", entry) for entry in entries)
        for line in entry.splitlines()
        if line
    ]


@contextmanager
def nothing_of_theirs_touched(world):
    before = {number: dict(event) for number, event in world.account.events.items()}
    replies = {
        number: event["description"].partition("line. (stridewatch ")[2][7:]
        for number, event in before.items()
        if (event["external_id"] or "").startswith("stridewatch:")
    }
    has_approved = any(
        f"\napply {proposal.id}" in reply for reply in replies.values() for proposal in _proposals(world)
    )
    yield
    for number, event in before.items():
        now = world.account.events.get(number)
        if number not in replies or "(mine)" in event["name"]:
            assert now == event or (has_approved and number not in replies), f"their entry was touched: {event}"
        elif replies[number]:
            assert now and now["description"].endswith(replies[number]), f"their reply was lost: {event}"


def _learn_of_a_trip(world):
    """Before the faults begin: a cycle that cannot read the profile goes on in the old zone, perhaps on another day."""
    account = world.athletes.by_id(world.account.id)
    if account and account.profile.timezone != world.account.timezone:
        current_person(world.runtime, None, world.now)


def _proposals(world):
    return world.store_of(world.account.id).proposals.open()


def _was_journalled(world, request):
    if "/intervals/" in request and not request.startswith("GET"):
        is_open = world.store.notes.journal(only_unfinished=True) or any(p.is_unfinished for p in _proposals(world))
        assert is_open, f"{request} was sent before it was on record"


def sign_in_again_if_a_token_was_lost(world):
    """Where the reply that held a new refresh token never arrived, only the athlete can mend it."""
    store = world.store_of(world.account.id)
    held = grant.tokens.refresh if (grant := store.grant("strava")) else world.account.first_token
    if not held.endswith(f"-{world.account.token_swaps}"):
        world.account.token_swaps = 0
        store.forget_state("grant:strava")
