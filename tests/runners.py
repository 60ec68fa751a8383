"""A sample runner with a heart rate and laps, who runs easy at 5:30/km and 140 beats."""

from stridewatch.domain.core.days import DAY, WEEK
from tests.world import LAST_WEEK, MONDAY, RUN_DAYS, at

EASY, PULSE = 330, 140
TUESDAY, THURSDAY = LAST_WEEK + DAY, LAST_WEEK + 3 * DAY
JOG = (0.4, 390, 145)
WARM_UP = (2, EASY, 135)


def run_easy(world, day, km=10, pace=EASY, pulse=PULSE, clock="07:00", **fields):
    wobble = day.toordinal() % 5 - 2
    return world.account.upload(
        at(day, clock), km, km * (pace + 2 * wobble) / 60, average_heartrate=pulse and pulse + wobble, **fields
    )


def build_base(world, weeks=10, until=LAST_WEEK, **how):
    for back in range(weeks, 0, -1):
        for day in RUN_DAYS:
            run_easy(world, until - back * WEEK + day * DAY, **how)


def repeats(km, *paces):
    return [WARM_UP, *(lap for pace in paces for lap in ((km, pace, 168), JOG)), WARM_UP]


def every_km(*paces):
    """The watch's own laps. The last one is short."""
    return [*((1, pace, 165 if pace < 300 else PULSE) for pace in paces), (0.1, EASY, PULSE)]


def do_workout(world, day, title, laps, description=None, **fields):
    world.account.plan(day, title, description=description)
    return world.account.upload_laps(at(day), laps, **fields)


def race(world, day, km, minutes, **fields):
    return world.account.upload(at(day, "09:00"), km, minutes, **{"average_heartrate": 174, **fields})


def plan_easy_days(world, times, **how):
    """Plans and runs that many easy runs, on the days up to yesterday."""
    for back in range(times, 0, -1):
        world.account.plan(MONDAY - back * DAY, "Easy", 8)
        run_easy(world, MONDAY - back * DAY, 8, **how)
