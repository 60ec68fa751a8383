"""A made-up marathoner, dated around any day."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from math import exp
from random import Random
from zoneinfo import ZoneInfo

from stridewatch.providers.sandbox import Sandbox
from stridewatch.providers.sandbox.account import Account

# Each week's distance and long run in km. The running week comes first among those ahead.
WEEKS_BEHIND = ((46, 17), (50, 19), (53, 20), (43, 16), (55, 22), (58, 24))
WEEKS_AHEAD = ((48, 19), (80, 27), (66, 27), (71, 28), (56, 22), (74, 29), (77, 30), (60, 22), (48, 16), (24, 0))
RISKY_WEEK, ITS_SOUND_FORM = 1, (62, 25)
_SHARES = {1: ("Tempo", 0.27), 2: ("Easy", 0.27), 3: ("Easy", 0.26), 5: ("Easy", 0.2)}


def sample_marathoner(sandbox: Sandbox, now: datetime, risky: bool = True) -> Account:
    """Has followed the plan so far. If `risky`, next week's plan is a leap."""
    account = sandbox.add_account(on_strava=True)
    today = now.astimezone(ZoneInfo(account.timezone)).date()
    monday, chance = today - timedelta(days=today.weekday()), Random(42)
    ahead = [ITS_SOUND_FORM if n == RISKY_WEEK and not risky else week for n, week in enumerate(WEEKS_AHEAD)]

    for number, (week_km, long_km) in enumerate([*WEEKS_BEHIND, *ahead], -len(WEEKS_BEHIND)):
        for day, name, km in _workouts(monday + timedelta(weeks=number), week_km, long_km):
            workout = account.plan(day, f"{name} {km} km", km)
            if day < today:
                start, run_km = datetime.combine(day, time(7, chance.randrange(40), 12)), km + chance.uniform(-0.2, 0.3)
                account.upload(start, run_km, name=name, paired_event_id=workout["id"])
                if number == -1 and name == "Tempo":
                    account.upload_to_strava(start + timedelta(minutes=2), run_km - 0.4, name="Morning Run")
    account.plan(monday + timedelta(weeks=len(ahead), days=-1), "Sample City Marathon", 42.195, category="RACE_A")
    _add_wellness(account, monday - timedelta(weeks=len(WEEKS_BEHIND)), today, chance)
    return account


def _workouts(monday: date, week_km: int, long_km: int) -> Iterator[tuple[date, str, int]]:
    for weekday, (name, share) in _SHARES.items():
        yield monday + timedelta(days=weekday), name if long_km else "Easy", round(share * (week_km - long_km))
    if long_km:
        yield monday + timedelta(days=6), "Long run", long_km


def _add_wellness(account: Account, first: date, today: date, chance: Random) -> None:
    loads = {row["start_date_local"][:10]: row["icu_training_load"] for row in account.activities}
    fitness = fatigue = 35.0
    for day in (str(first + timedelta(days=n)) for n in range((today - first).days + 1)):
        load = loads.get(day, 0)
        fitness += (load - fitness) * (1 - exp(-1 / 42))
        fatigue += (load - fatigue) * (1 - exp(-1 / 7))
        measured = {"restingHR": chance.randint(47, 51), "hrv": chance.randint(58, 72), "sleepSecs": 27_000}
        account.wellness.append(
            {"id": day, "ctl": fitness, "atl": fatigue, "ctlLoad": load, "atlLoad": load, **measured}
        )
