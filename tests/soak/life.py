"""What an athlete does in a season. Given the same chance, each deed does the same in either world."""

import re
from datetime import timedelta

from stridewatch.domain.core.days import DAY, WEEK
from tests.world import MONDAY, at

WEEKS = 14  # the clocks change in the sixth
REPLIES = ("ok", "snooze 2w", "thanks", "knee pain", "recovered", "legs felt heavy, but fine")
ZONES = ("Europe/Lisbon", "America/Los_Angeles", "Pacific/Auckland", "Asia/Kolkata")


def begin(world, chance):
    world.link_strava()
    world.run_weeks()
    for week in range(WEEKS):
        world.plan_week(MONDAY + week * WEEK, chance.choice([32, 40, 40, 44, 56]))
    race_day = MONDAY + (WEEKS - 2) * WEEK + 6 * DAY
    world.delete(*(workout for workout in workouts(world) if workout["start_date_local"].startswith(str(race_day))))
    world.account.plan(race_day, "Half marathon, goal 1:50", 21.1, category="RACE_A")


def let_time_pass(world, chance):
    """The planned runs of those days are mostly run. Some are uploaded only later."""
    before = world.now.date()
    world.now = world.now.replace(minute=0) + timedelta(hours=chance.choice([1, 5, 17, 24, 31, 49]))
    for workout in workouts(world, ("WORKOUT", "RACE_A")):
        start = at(world.now.date().fromisoformat(workout["start_date_local"][:10]))
        if before - DAY <= start.date() < world.now.date() - DAY and chance.random() < 0.8:
            km = (workout["distance"] or 8000) / 1000
            world.account.upload(start, km)
            if chance.random() < 0.4:
                world.account.upload_to_strava(start + timedelta(seconds=9), km - 0.1)


def upload_late(world, chance):
    start = at(world.now.date() - chance.randint(2, 16) * DAY, "17:03")
    chance.choice([world.account.upload, world.account.upload_to_strava])(start, chance.randint(4, 18))


def crop(world, chance):
    chance.choice(world.account.activities[-12:])["distance"] *= 0.6


def delete_a_run(world, chance):
    world.account.activities.remove(chance.choice(world.account.activities[-12:]))


def travel(world, chance):
    world.account.timezone = chance.choice(ZONES)


def replan(world, chance):
    monday = MONDAY + ((world.now.date() - MONDAY).days // 7 + chance.randint(1, 3)) * WEEK
    km = chance.choice([8, 10, 10, 16])
    for workout in workouts(world):
        if str(monday) <= workout["start_date_local"] < str(monday + WEEK):
            workout["distance"] = km * 1000


def fall_ill(world, chance):
    world.account.mark("SICK", world.now.date(), world.now.date() + chance.randint(0, 3) * DAY)


def reply(world, chance):
    if note := _a_note(world, chance):
        note["description"] += f"\n{chance.choice(REPLIES)}"


def approve(world, chance):
    for note in recent_notes(world):
        if option := re.search(r"reply: (apply \w{6})", note["description"]):
            note["description"] += f"\n{option[1]}"
            return


def edit_a_note(world, chance):
    if note := _a_note(world, chance):
        note["name"] += " (mine)"


def dismiss(world, chance):
    if note := _a_note(world, chance):
        world.delete(note)


ANSWERS = (reply, approve, dismiss)
DEEDS = {
    upload_late: 4,
    crop: 2,
    delete_a_run: 1,
    travel: 1,
    replan: 5,
    fall_ill: 0.4,
    reply: 3,
    approve: 2,
    edit_a_note: 0.7,
    dismiss: 1,
}


def workouts(world, categories=("WORKOUT",)):
    found = (event for event in world.account.events.values() if event["category"] in categories)
    return sorted(found, key=lambda event: (event["start_date_local"], event["name"]))


def recent_notes(world):
    recent = (note for note in world.notes() if note["start_date_local"] >= str(world.now.date() - 12 * DAY))
    return sorted(recent, key=lambda note: note["external_id"])


def _a_note(world, chance):
    return chance.choice(notes) if (notes := recent_notes(world)) else None
