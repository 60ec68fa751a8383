import csv
import gzip
import zipfile
from datetime import UTC

import icalendar
import pytest
from garmin_fit_sdk import Encoder, Profile

from stridewatch.domain.core.days import DAY, WEEK
from tests.real_data import ROOT, needs_real_data
from tests.world import LAST_WEEK, MONDAY, NEXT_WEEK, RUN_DAYS, at, done

HEADER = "Activity ID,Activity Date,Activity Name,Activity Type,Description,Elapsed Time,Distance,HR,Effort,Commute,Note,Gear,Filename,W,B,Elapsed Time,Moving Time,Distance,Max,Avg,Elevation Gain\n"


def export(*runs):
    return HEADER + "".join(
        f'{n},"{day:%b %d, %Y}, 7:00:00 AM",Run,Run,,3400,{km},,,false,,,a.fit,,,3400,3300,{km * 1000},,,50\n'
        for n, day, km in runs
    )


def fit(start, km):
    encoder, kinds, start = Encoder(), Profile["mesg_num"], start.replace(tzinfo=UTC)
    encoder.write_mesg(
        {"mesg_num": kinds["FILE_ID"], "type": "activity", "manufacturer": "garmin", "time_created": start}
    )
    figures = {"total_distance": 1000 * km, "total_timer_time": 3000, "total_elapsed_time": 3100}
    encoder.write_mesg(
        {"mesg_num": kinds["SESSION"], "start_time": start, "sport": "running", "sub_sport": "trail", **figures}
    )
    return bytes(encoder.close())


def test_an_export_fills_in_stubs_and_importing_twice_adds_nothing(world, cli, tmp_path):
    world.account.add_stub(at(LAST_WEEK), 77)
    world.account.upload(at(LAST_WEEK + DAY), 8, 55)
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        archive.writestr("export/activities.csv", export((77, LAST_WEEK, 10), (78, LAST_WEEK + DAY, 8)) + "#error#\n")
        archive.writestr("export/bikes.csv", "name\nA")
    first, second = (cli.now("import", tmp_path / "export.zip", "--json") for _ in range(2))
    assert [[one.json[name] for name in ("added", "known", "skipped")] for one in (first, second)] == [
        [2, 0, 1],
        [0, 2, 1],
    ]
    assert "row 4" in first.err
    week = world.sync()["baseline"]["latest_week"]
    assert (week["distance_m"], week["unread"], week["load"]) == (18_000, 0, 55)


def test_an_export_saved_again_with_marks_for_thousands(offline, tmp_path):
    (tmp_path / "a.csv").write_text(export((1, LAST_WEEK, 10)).replace("3400,3300,10000", '"3,400",3.300,"10,000"'))
    offline("import", tmp_path / "a.csv")
    [session] = offline("sessions", "--json").json
    assert (session["moving_s"], session["distance_m"]) == (3300, 10_000)


def test_an_intervals_csv_saved_again(offline, tmp_path):
    rows = 'i1,2026-02-10T07:00:00,Run,"3,300","10,000.5"\ni2,46064.29,Run,3300,9000\n'
    (tmp_path / "a.csv").write_text(f"id,start_date_local,type,moving_time,distance\n{rows}")
    assert "row 3: Its start_date_local is unreadable" in offline("import", tmp_path / "a.csv").err
    [session] = offline("sessions", "--json").json
    assert (session["moving_s"], session["distance_m"]) == (3300, 10_000.5)


@pytest.mark.parametrize(
    ("header", "date", "sport"),
    [
        ("Aktivitäts-ID,Aktivitätsdatum", "02.03.2026, 15:24:49", "Lauf"),
        ("ID de l'activité,Date de l'activité", "2 mars 2026 à 15:24:49", "Course à pied"),
        ("Id. de actividad,Fecha de la actividad", "2 mar 2026, 3:24:49\u202fp.m.", "Carrera"),
        ("アクティビティID,アクティビティ実行日", "2026/03/02 15:24:49", "ランニング"),
    ],
)
def test_an_export_in_another_language(offline, tmp_path, header, date, sport):
    offline.set(athlete={"timezone": "Europe/Berlin"})
    (tmp_path / "a.csv").write_text(
        f'{header},N,T,D,E,Dist,R,C,G,F\n1,"{date}",x,{sport},,3000,"9,44",,,,f\n', encoding="utf-8"
    )
    offline("import", tmp_path / "a.csv")
    [session] = offline("sessions", "--json").json
    assert (session["start"], session["sport"], session["distance_m"]) == ("2026-03-02T16:24:49", "Run", 9440)


@needs_real_data
@pytest.mark.parametrize(
    "path", [*ROOT.glob("data/strava/*.csv"), *ROOT.glob("providers/strava/export/*.csv")], ids=lambda p: p.name
)
def test_real_exports_give_their_totals(offline, world, path):
    header, *rows = csv.reader(path.read_text(encoding="utf-8").splitlines(keepends=True))
    exact = [column for column, name in enumerate(header) if name == header[6]][-1]
    scale = 1000 if exact == 6 and header[0] != "id" else 1
    metres = sum(scale * float(row[exact]) if row[exact] else 1000 * float(row[6] or 0) for row in rows)
    result = offline("import", path, "--json").json
    assert (result["added"], result["skipped"]) == (len(rows), 0)
    assert sum(one["distance_m"] or 0 for one in offline("export", "--json").json["recordings"]) == pytest.approx(
        metres
    )


@needs_real_data
def test_real_intervals_csvs(offline):
    result = offline("import", ROOT / "data/athletes/d", "--json").json
    assert (result["added"] > 1000, result["wellness_days"] > 1000, result["skipped"]) == (True, True, 0)


def test_a_watched_folder_is_a_source_and_a_damaged_file_costs_only_itself(world, tmp_path):
    (folder := tmp_path / "watched").mkdir()
    world.configure(files={"watch": folder})
    whole = fit(at(LAST_WEEK), 10)
    for name, content in {
        "a.FIT": whole,
        "copy.fit.gz": gzip.compress(whole),
        "cut.fit": fit(at(LAST_WEEK + DAY), 5)[:-9],
    }.items():
        (folder / name).write_bytes(content)
    result = world.sync()
    assert (result["status"], result["baseline"]["latest_week"]["distance_m"]) == ("ok", 10_000)
    assert "cut.fit" in str(result["sources"])
    (folder / "cut.fit").write_bytes(fit(at(LAST_WEEK + DAY), 5))
    assert world.sync()["baseline"]["latest_week"]["distance_m"] == 15_000
    folder.rename(tmp_path / "unmounted")
    result = world.sync()
    assert (result["status"], result["baseline"]["latest_week"]["distance_m"]) == ("incomplete", 15_000)


def test_with_no_account_the_same_cycle_publishes_a_feed(world, offline, tmp_path):
    offline.world = world
    offline.set(athlete={"timezone": "Europe/Lisbon"})
    days = [MONDAY - back * WEEK + day * DAY for back in range(1, 7) for day in RUN_DAYS]
    (tmp_path / "activities.csv").write_text(export(*((n, day, 10) for n, day in enumerate(days))))
    rows = [f"{week + day * DAY},easy,{km}" for week, km in ((MONDAY, 10), (NEXT_WEEK, 15)) for day in RUN_DAYS]
    race = f'{MONDAY + 20 * DAY},"Race day, 10k; go 🏃",10'
    (tmp_path / "plan.csv").write_text("\n".join(["date,type,km", *rows, race]), encoding="utf-8")
    offline.now("import", tmp_path / "activities.csv")
    assert offline.now("init", stdin=f"\n\n{tmp_path / 'plan.csv'}\ny\n\n").code == 0

    def feed():
        return {
            str(e["UID"]): e
            for e in icalendar.Calendar.from_ical((world.home / "notes.ics").read_bytes()).walk("VEVENT")
        }

    week, plan, race_note = (before := feed()).values()
    assert (week["SUMMARY"][:16], plan["SUMMARY"]) == ("Last week: 40 km", "Plan: 60 km is up 50%")
    assert "Race day, 10k; go 🏃, 10 km.\n\n" in race_note["DESCRIPTION"]
    assert done(offline.now("sync", "--json").json) == []
    (world.home / "notes.ics").unlink()
    offline.now("sync")
    assert feed().keys() == before.keys()
    assert world.sync()["baseline"]["latest_week"]["distance_m"] == 40_000  # with a key, the imports come along


def test_an_old_export_in_the_watched_folder_leaves_the_days_after_it_unread(offline, tmp_path):
    (folder := tmp_path / "watched").mkdir()
    (folder / "activities.csv").write_text(export(*((n, MONDAY - n * DAY, 10) for n in range(1, 40))))
    offline.set(files={"watch": folder}, athlete={"timezone": "UTC"})
    weeks = [
        offline("sync", "--json", "--now", f"{day}T09:00Z").json["baseline"]["latest_week"]
        for day in (MONDAY, MONDAY + 2 * WEEK)
    ]
    assert [week["distance_m"] for week in weeks] == [70_000, None]
