from datetime import timedelta
from random import Random

from stridewatch.domain.core.days import DAY, WEEK
from tests.world import MONDAY, at


def live_for(account, years, plan_weeks=18, runs_a_week=7):
    """Made-up history with wellness, a plan that was followed, and a plan ahead."""
    chance = Random(5)
    for back in range(round(365 * years), 0, -1):
        day = MONDAY - back * DAY
        account.wellness.append(
            {"id": str(day), "ctl": 50, "atl": 50, "hrv": chance.randint(55, 75), "restingHR": chance.randint(46, 52)}
        )
        for hour in range(int(runs_a_week / 7 + chance.random())):
            start = at(day) + timedelta(hours=9 * hour, seconds=chance.randrange(3000))
            account.upload_laps(
                start, [(1, chance.uniform(320, 340), chance.randint(135, 145)) for _ in range(chance.randint(7, 12))]
            )
        if back <= 365 and day.weekday():
            account.plan(day, "Easy", 10)
    for week in range(plan_weeks):
        for day in range(1, 7):
            account.plan(
                MONDAY + week * WEEK + day * DAY,
                "Long run" if day == 6 else "Easy",
                (20 if day == 6 else 9) * (0.8 if week % 4 == 3 else 1),
            )
