"""A month under a timer that ticks every 15 minutes, with a runner who mostly keeps to their hours."""

from collections import Counter
from dataclasses import dataclass
from datetime import UTC, timedelta
from random import Random

from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.worker.usecases.polling import note_an_activity_webhook
from stridewatch.worker.usecases.syncing import sync, sync_if_due
from tests.soak import life
from tests.world import MONDAY, at

TICK = timedelta(minutes=15)
STARTS = {1: "06:30", 2: "18:15", 3: "06:30", 5: "09:00", 6: "08:30"}  # by weekday
AT_AN_ODD_HOUR = 0.12  # of the runs


@dataclass
class Month:
    requests_by_day: Counter
    usual_delays_min: list
    odd_delays_min: list
    reply_delays_min: list


def live_a_month(world, by_oauth, with_webhooks=False, days=28):
    chance, account = Random(3), world.account
    account.timezone = "UTC"
    if by_oauth:
        world.configure(intervals={"api_key": None, "access_token": account.api_key})
    runs = _runs(chance, days)
    for day in range(days + 14):
        if day % 7 in STARTS:
            account.plan(MONDAY + day * DAY, "Easy", 15 if day // 7 == 2 else 10)
    month, unseen, replied_at = Month(Counter(), [], [], []), [], None
    world.now = at(MONDAY, "00:00").replace(tzinfo=UTC)
    while world.now.date() < MONDAY + days * DAY:
        world.sandbox.requests.clear()
        has_news = False
        while runs and runs[0][0] <= world.now:
            uploaded_at, start, is_usual = runs.pop(0)
            row = account.upload_laps(start, [(1, 330, 140)] * 10)
            unseen += [(f"intervals:{row['id']}", uploaded_at, is_usual)] if start.date() >= MONDAY else []
            has_news = True
        if with_webhooks and has_news and world.store.checkpoint():
            note_an_activity_webhook(world.runtime, account.id, world.now)
        # A reply brings a webhook too, and so does wellness, eight times a day.
        is_prompted = with_webhooks and (
            has_news or replied_at or (world.now.minute == 0 and world.now.hour in range(6, 22, 2))
        )
        (sync if is_prompted else sync_if_due)(world.runtime, None, now=world.now)
        month.requests_by_day[world.now.date()] += world.sandbox.count("intervals")

        for ref, uploaded_at, is_usual in list(unseen):
            if world.store.pulled.recordings_by_ref([ref]):
                unseen.remove((ref, uploaded_at, is_usual))
                (month.usual_delays_min if is_usual else month.odd_delays_min).append(
                    (world.now - uploaded_at).seconds / 60
                )
        waiting = world.store.proposals.open()
        if replied_at and not waiting:
            month.reply_delays_min.append((world.now - replied_at).seconds / 60)
            replied_at = None
        if waiting and not replied_at and world.now.hour == 12:
            life.approve(world, chance)
            replied_at = world.now
        world.now += TICK
    return month


def _runs(chance, days):
    """Gives each run's upload, its start, and whether that is at a usual hour. Eight weeks come before the month."""
    runs = []
    for day in (MONDAY - 8 * WEEK + number * DAY for number in range(56 + days)):
        if day.weekday() in STARTS:
            is_usual = chance.random() > AT_AN_ODD_HOUR
            start = at(day, STARTS[day.weekday()] if is_usual else f"{chance.randint(11, 16)}:00")
            start += timedelta(minutes=chance.randint(-25, 25))
            runs.append(((start + timedelta(minutes=55 + chance.randint(2, 20))).replace(tzinfo=UTC), start, is_usual))
    return runs
