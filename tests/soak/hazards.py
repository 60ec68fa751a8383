"""What can go wrong in a cycle. Each hazard runs some cycles, and says how many."""

from collections import Counter

from stridewatch.providers.sandbox import faults
from tests.soak.all_clear import check_any_all_clear
from tests.soak.processes import cycle_on_a_full_disk, cycles_at_once, killed_cycle

REQUESTS = (
    "POST .*events",
    "PUT",
    "DELETE",
    "events/\\d",
    "events$",
    "activities",
    "wellness",
    "strava",
    "intervals",
    ".",
)
FAULTS = (
    *(faults.timeout, faults.unreachable, faults.status(500), faults.status(503, 2), faults.status(429)),
    *(faults.status(429, 30), faults.error_page(502), faults.error_page(200), faults.body(b'[{"id": 1')),
)
ALTERATIONS = (
    lambda row: row | {"name": row["name"][:9]},
    lambda row: row | {"description": row["description"].replace(".", "")},
    lambda row: row | {"description": row["description"][:60]},
)


def arm(world, chance):
    sandbox = world.sandbox
    for _ in range(chance.randint(1, 3)):
        times, is_lost_reply, skip = chance.choice([1, 1, 3, 99]), chance.random() < 0.5, chance.randint(0, 2)
        sandbox.fail(chance.choice(REQUESTS), chance.choice(FAULTS), times, is_lost_reply, skip)
    if chance.random() < 0.25:
        sandbox.intervals.freeze_lists()
    if chance.random() < 0.2:
        alter = chance.choice(ALTERATIONS)
        # An altered workout rightly ends in a rollback, which no faultless run has; test_proposals.py covers it.
        sandbox.intervals.alter_write = lambda row: (
            alter(row) if str(row.get("external_id")).startswith("stridewatch:") else row
        )
    if chance.random() < 0.2:
        sandbox.fail("GET /strava", faults.status(401), 1)  # the tokens are then swapped
    sandbox.intervals.honours_upsert = chance.random() < 0.4


def disarm(world):
    world.sandbox.recover()
    world.sandbox.intervals.thaw_lists()
    world.sandbox.intervals.alter_write = lambda row: row


def faulty_providers(world, chance, broken):
    arm(world, chance)
    cycles = chance.randint(1, 3)
    for _ in range(cycles):
        world.sync()
        if not world.sandbox.intervals.lists_lag:  # nothing shows that a list is out of date
            check_any_all_clear(world)
    return cycles


def a_kill(world, chance, broken):
    if chance.random() < 0.5:
        arm(world, chance)
    killed_cycle(world, chance.randrange(45), broken)
    return 1


def a_full_disk(world, chance, broken):
    cycle_on_a_full_disk(world, chance.randrange(14), broken)
    return 1


def a_crowd(world, chance, broken):
    world.sandbox.intervals.honours_upsert = False
    endings = cycles_at_once(world, chance, broken)
    copies = Counter(note["external_id"] for note in world.notes())
    assert max(copies.values(), default=1) == 1, "a note was written twice"
    assert endings <= {"ok", "busy"}, endings
    return 2


HAZARDS = {faulty_providers: 16, a_kill: 3, a_full_disk: 1, a_crowd: 1}
