"""Makes up a marathoner, whose training is dated around any day."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.training.fitness import Fitness
from stridewatch.providers.sandbox import Sandbox
from stridewatch.providers.sandbox.account import Account

# These give each week's distance and long run in km. The running week comes first among those ahead.
WEEKS_BEHIND = ((46, 17), (50, 19), (53, 20), (43, 16), (55, 22), (58, 24))
WEEKS_AHEAD = ((48, 19), (80, 27), (66, 27), (71, 28), (56, 22), (74, 29), (77, 30), (60, 22), (48, 16), (24, 0))
RISKY_WEEK = 1  # an index into WEEKS_AHEAD
ITS_SOUND_FORM = (62, 25)
FIRST_FITNESS = 35.0
EASY_S_PER_KM = 330
EASY_PULSE = 140
TEMPO_SHARE = 0.82  # of the easy pace
TEMPO_TARGET = "4:30-4:40/km Pace"
TEMPO_PULSE = 166
WARM_UP_KM = 1.5

# By weekday, these give a run's name and its share of what the long run leaves of the week.
_SHARES = {1: ("Tempo", 0.27), 2: ("Easy", 0.27), 3: ("Easy", 0.26), 5: ("Easy", 0.2)}


def sample_marathoner(sandbox: Sandbox, now: datetime, risky: bool = True) -> Account:
    """Adds an athlete who has followed the plan so far. If `risky`, next week's plan is a leap."""
    account = sandbox.add_account(on_strava=True)
    today = now.astimezone(ZoneInfo(account.timezone)).date()
    monday = today - today.weekday() * DAY
    chance = Random(42)
    ahead = list(WEEKS_AHEAD)
    if not risky:
        ahead[RISKY_WEEK] = ITS_SOUND_FORM

    for number, (week_km, long_km) in enumerate([*WEEKS_BEHIND, *ahead], -len(WEEKS_BEHIND)):
        for day, name, km in _workouts(monday + number * WEEK, week_km, long_km):
            workout = account.plan(day, f"{name} {km} km", km, description=_steps(name, km))
            if day < today:
                start = datetime.combine(day, time(7, chance.randrange(40), 12))
                run_km = km + chance.uniform(-0.2, 0.3)
                laps = _laps(name, run_km, number, chance)
                account.upload_laps(start, laps, name=name, paired_event_id=workout["id"])
                if number == -1 and name == "Tempo":  # one run was recorded twice
                    account.upload_to_strava(start + timedelta(minutes=2), run_km - 0.4, name="Morning Run")

    race_day = monday + len(ahead) * WEEK - DAY
    account.plan(race_day, "Sample City Marathon", 42.195, description="Goal 3:40", category="RACE_A")
    _add_wellness(account, Days(monday - len(WEEKS_BEHIND) * WEEK, today), chance)
    return account


def _workouts(monday: date, week_km: int, long_km: int) -> Iterator[tuple[date, str, int]]:
    """Yields the day, name and km of each. Race week, which has no long run, is all easy."""
    for weekday, (name, share) in _SHARES.items():
        km = round(share * (week_km - long_km))
        yield monday + weekday * DAY, name if long_km else "Easy", km
    if long_km:
        yield monday + 6 * DAY, "Long run", long_km


def _steps(name: str, km: int) -> str | None:
    if name != "Tempo":
        return None
    return f"- Warm-up {WARM_UP_KM}km\n- Tempo {km - 2 * WARM_UP_KM:g}km {TEMPO_TARGET}\n- Cool-down {WARM_UP_KM}km"


def _laps(name: str, km: float, week: int, chance: Random) -> list[tuple[float, float, float]]:
    """The same pulse gives a little more speed each week."""
    easy = EASY_S_PER_KM - week + chance.uniform(-4, 4)
    pulse = EASY_PULSE + chance.randint(-3, 3)
    if name != "Tempo":
        return [(km, easy, pulse)]
    half_of_the_tempo = (km - 2 * WARM_UP_KM) / 2
    tempo = [(half_of_the_tempo, TEMPO_SHARE * easy + drift, TEMPO_PULSE + drift) for drift in (0, 3)]
    return [(WARM_UP_KM, easy, pulse), *tempo, (WARM_UP_KM, easy, pulse)]


def _add_wellness(account: Account, days: Days, chance: Random) -> None:
    loads = {row["start_date_local"][:10]: row["icu_training_load"] for row in account.activities}
    state = Fitness(day=days.first - DAY, fitness=FIRST_FITNESS, fatigue=FIRST_FITNESS)
    for day in days:
        load = loads.get(str(day), 0)
        state = state.next_day(load, load)
        row = {
            "id": str(day),
            "ctl": state.fitness,
            "atl": state.fatigue,
            "ctlLoad": load,
            "atlLoad": load,
            "restingHR": chance.randint(47, 51),
            "hrv": chance.randint(58, 72),
            "sleepSecs": 27_000,
        }
        account.wellness.append(row)
