"""What two made-up athletes do with a release, so that its stores hold every kind of value.

A later release adds steps for whatever it newly stores, and removes none.
"""

import re
from datetime import datetime, time, timedelta

import tomli_w

from stridewatch.providers.sandbox import faults
from stridewatch.providers.sandbox.strava import CLIENT_ID, CLIENT_SECRET
from tests.beginners import CYCLIST, ROUTES, options
from tests.releases.install import NOW, SECRET_KEY, at_now, run, succeed

DAY = timedelta(days=1)
WEEK = timedelta(weeks=1)
MONDAY = NOW.date()
HIKE_DAY = MONDAY + 2 * DAY
RACE_DAY = MONDAY + 5 * DAY
RUN_DAYS = (1, 3, 6)

LEGS = "name,km,up_m,down_m,terrain,water_at_end\nHut,4,600,0,trail,yes\nValley,6,0,600,trail,no\n"
STATIONS = "name,km,cutoff,stop_min\nSaddle,5,10:30,2\n"
STEEP_PLAN = """week,day,type,km
1,Tue,easy,8
1,Thu,tempo,8
1,Sun,long,14
2,Tue,intervals,12
2,Wed,tempo,12
2,Sun,long,28
3,Tue,easy,8
3,Sun,race,21.1
"""
DATED_PLAN = "date,type,km\n2026-03-24,easy,6\n2026-03-26,tempo,7\n"
WELLNESS = "date,restingHR,hrv\n2026-02-10,50,61\n"


def at_seven(day):
    return datetime.combine(day, time(7))


def course_over_a_hill(length_km):
    """Gives a GPX that climbs 100 m each km to halfway, and comes down again."""
    points = [
        f'<trkpt lat="{38.7 + 0.009 * km:.3f}" lon="-9.1"><ele>{100 * min(km, length_km - km)}</ele></trkpt>'
        for km in range(length_km + 1)
    ]
    waypoint = '<wpt lat="38.745" lon="-9.1"><name>Saddle</name></wpt>'
    return "\n".join(['<gpx version="1.1">', waypoint, "<trk><trkseg>", *points, "</trkseg></trk></gpx>\n"])


def strava_export(days):
    header = "Activity ID,Activity Date,Activity Name,Activity Type,Activity Description,Elapsed Time,Distance\n"
    rows = [f'{day:%Y%m%d},"{day:%b %d, %Y}, 7:00:00 AM",Run,Run,,3300,10\n' for day in days]
    return header + "".join(rows)


def run_days(first_monday, weeks):
    return [first_monday + week * WEEK + day * DAY for week in range(weeks) for day in RUN_DAYS]


def live_with_an_account(install):
    """A runner with both providers, who also coaches two athletes."""
    account = install.sandbox.add_account(on_strava=True)
    _train(account)
    _plan(account)
    _write_files(install)
    saturday = NOW - 2 * DAY
    succeed("init", "--write", "--health-notes", "details", "--now", saturday.isoformat(), stdin=account.api_key)

    _accept_the_proposal(account)
    _tell_everything()
    _prepare_the_week(account)
    at_now("sync")
    _handle_the_other_notes(account)
    # The week is a jump again, so the note that holds the old reply offers a second proposal.
    account.plan(MONDAY + WEEK + 5 * DAY, "Easy", 14)
    _coach(install)
    # The last cycle finds a row that it cannot read, so that a source has something to report.
    account.wellness.append({"id": "not a day"})
    at_now("sync")
    at_now("plan", "push", "dated.csv")
    succeed("links")


def live_by_files(install):
    """A runner with no account, whose store is encrypted and whose notes go to a feed."""
    install.write("watched/activities.csv", strava_export(run_days(MONDAY - 5 * WEEK, 5)))
    rows = [f"{day},easy,10\n" for day in run_days(MONDAY, 1)]
    rows += [f"{day},easy,16\n" for day in run_days(MONDAY + WEEK, 1)]
    install.write("plan.csv", "date,type,km\n" + "".join(rows))
    install.write("config.toml", tomli_w.dumps({"secret_keys": SECRET_KEY, "athlete": {"timezone": "Europe/Lisbon"}}))
    at_now("init", "--write", stdin="\nwatched\nplan.csv\n")
    at_now("tell", "preference", "mornings")
    install.write("dated.csv", DATED_PLAN)
    at_now("proposals", "approve", at_now("plan", "push", "dated.csv", "--json").json["id"])
    succeed("sync", "--if-due", "--now", (NOW + timedelta(minutes=15)).isoformat())
    succeed("links")


STORIES = {"account": live_with_an_account, "no-account": live_by_files}


def _train(account):
    for day in run_days(MONDAY - 5 * WEEK, 5):
        account.upload(at_seven(day), 10, average_heartrate=140, device_name="Garmin Sample")
    raced = account.activities[-4]
    raced.update(name="Sample 10k", race=True, moving_time=2820, elapsed_time=2820)
    account.plan(MONDAY - 8 * DAY, "Sample 10k", 10, category="RACE_B")
    account.activities[-1].update(description="windy by the river", icu_rpe=4, feel=2)

    account.upload_to_strava(at_seven(MONDAY - 4 * DAY), 9.9)
    account.upload_to_strava(at_seven(MONDAY - 6 * DAY), 1)
    # This one overlaps a run by ten minutes, which leaves a question open.
    account.upload(at_seven(MONDAY - 11 * DAY) + timedelta(minutes=45), 5)
    account.add_stub(at_seven(MONDAY - 13 * DAY))
    account.activities[0]["paired_event_id"] = account.plan(MONDAY - 5 * WEEK + DAY, "Easy", 10)["id"]

    measured = {"hrv": 60, "restingHR": 50, "sleepSecs": 27_000, "soreness": 1, "fatigue": 1, "injury": 1}
    loads = {"ctl": 40, "atl": 42, "ctlLoad": 55, "atlLoad": 55}
    for day in (MONDAY - DAY, MONDAY):
        account.wellness.append({"id": str(day), **measured, **loads})


def _plan(account):
    account.plan(MONDAY, "Easy", 6, moving_time=2000)
    repeats = {"reps": 4, "steps": [{"distance": 1000, "duration": 270, "pace": {"value": 100, "units": "%pace"}}]}
    steps = {"steps": [{"distance": 4000, "duration": 1400, "warmup": True}, repeats]}
    thursday = MONDAY + 3 * DAY
    account.plan(thursday, "Repeats", 8, workout_doc=steps, start_date_local=f"{thursday}T18:00:00")
    account.plan(HIKE_DAY, "Sample hike", 10, type="Hike")
    account.plan(RACE_DAY, "Sample hill race", 10, category="RACE_A")
    # This week is a jump, so it gets a note with a proposal.
    for day in run_days(MONDAY + WEEK, 1):
        account.plan(day, "Easy", 15, moving_time=5000, icu_training_load=80)


def _write_files(install):
    # `init` adds its answers to these settings, and writes the file anew.
    settings = {
        "strava": {
            "client_id": CLIENT_ID,
            "client_secret": CLIENT_SECRET,
            "refresh_token": install.account.first_token,
        },
        "files": {"watch": str(install.home / "watched")},
        "athlete": {"place": "38.7,-9.1"},
    }
    install.write("config.toml", tomli_w.dumps(settings))
    install.write("watched/activities.csv", strava_export([MONDAY - 6 * WEEK + DAY]))
    install.write("course.gpx", course_over_a_hill(10))
    install.write("stations.csv", STATIONS)
    install.write("legs.csv", LEGS)
    install.write("steep.csv", STEEP_PLAN)
    install.write("dated.csv", DATED_PLAN)
    install.write("wellness.csv", WELLNESS)


def _notes(account, kind):
    notes = [note for note in account.notes if note["external_id"].startswith(f"stridewatch:{kind}")]
    return sorted(notes, key=lambda note: note["external_id"])


def _accept_the_proposal(account):
    [note] = _notes(account, "plan")
    note["description"] += "\n" + re.search(r"apply \w{6}", note["description"])[0]


def _tell_everything():
    at_now("tell", "blocked", "fri")
    at_now("tell", "preference", "mornings")
    at_now("tell", "history", "a sprained ankle in 2019")
    at_now("tell", "fuel", "gels, 60 g/h")
    at_now("tell", "kit", "the blue shoes")
    at_now("tell", "goal", "enjoy it")
    at_now("tell", "long-term", "run at eighty")
    at_now("tell", "limit", "sat", "3h")
    at_now("tell", "symptom", "fatigue", "--severity", 2)
    at_now("tell", "recovered")
    at_now("tell", "symptom", "soreness", "--severity", 3, "--days", 2, "--gradual", "--worse", "--no-limits")
    [mistaken] = at_now("tell", "note", "a line to forget", "--json").json["recorded"]
    succeed("memory", "forget", mistaken["id"])


def _prepare_the_week(account):
    race = ["--goal", "1:05:00,1:10:00,1:15:00", "--start", "09:00", "--fuel", "gels", "--style", "even"]
    at_now("race", "set", *race, "--raced-before", "--gpx", "course.gpx", "--stations", "stations.csv")
    at_now("hike", "legs.csv", "--start", "08:00", "--place", "38.7,-9.1", "--date", HIKE_DAY, "--save")
    at_now("programme", "start", "bike-commute", *options(CYCLIST, ROUTES))
    at_now("programme", "log", "--done", "--feeling", 4, "--minutes", 20, "--note", "a dry day")
    succeed("sessions", "split", f"strava:{account.strava_activities[1]['id']}")


def _handle_the_other_notes(account):
    """Leaves one note replied to, one edited and one moved. The rest stay untouched."""
    last_week, this_week = _notes(account, "week")
    this_week["description"] += "\nsnooze 2w\nthanks"
    last_week["description"] = "My own words.\n\n" + last_week["description"]
    [programme] = _notes(account, "programme")
    programme["start_date_local"] = f"{MONDAY + 3 * DAY}T00:00:00"
    programme["end_date_local"] = f"{MONDAY + 4 * DAY}T00:00:00"


def _coach(install):
    member = install.sandbox.add_account()
    install.account.coaches.append(member.id)
    for day in run_days(MONDAY - WEEK, 1):
        member.upload(at_seven(day), 5)
    for day in run_days(MONDAY + WEEK, 1):
        member.plan(day, "Easy", 20)
    succeed("athletes", "add", member.id, "--name", "Sample member", "--own-key", stdin=member.api_key)
    succeed("athletes", "set", member.id, "units=mi", "--write", "--share-plan", "--no-cards")
    at_now("sync", "--athlete", member.id)

    # The second member's first write is turned away, which leaves a cycle half done.
    unlucky = install.sandbox.add_account()
    install.account.coaches.append(unlucky.id)
    unlucky.upload(at_seven(MONDAY - DAY), 5)
    succeed("athletes", "add", unlucky.id)
    succeed("athletes", "set", unlucky.id, "--write")
    install.sandbox.fail("POST /intervals/", faults.status(429, retry_after_s=3600), times=1)
    run("sync", "--athlete", unlucky.id, "--now", NOW.isoformat())
    at_now("roster")
