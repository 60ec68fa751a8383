"""Garmin's exports, and the files of any watch. All of them are made up."""

import gzip
import io
import json
import zipfile
from datetime import UTC, datetime, timedelta

import pytest
from garmin_fit_sdk import Encoder, Profile

from stridewatch.domain.core.days import DAY
from stridewatch.providers.files.imports import archives
from tests.providers.files.test_imports import export, fit
from tests.real_data import ROOT, needs_real_data
from tests.world import LAST_WEEK, MONDAY, at

START = datetime(2026, 2, 10, 7, tzinfo=UTC)
ENGLISH = "Activity Type,Date,Favorite,Title,Distance,Calories,Time,Avg HR,Max HR,Avg Run Cadence,Total Ascent,Avg Stride Length"
GERMAN = (
    "Aktivitätstyp,Datum,Favorit,Titel,Distanz,Kalorien,Zeit,Ø Herzfrequenz,Maximale Herzfrequenz,"
    "Ø Schrittfrequenz (Laufen),Anstieg gesamt,Ø Schrittlänge"
)
FRENCH = (
    "Type d'activité,Date,Favori,Titre,Distance,Calories,Durée,Fréquence cardiaque moyenne,Fréquence cardiaque maximale,"
    "Cadence de course moyenne,Ascension totale,Longueur moyenne des foulées"
)


@pytest.fixture
def imported(offline, tmp_path):
    """Imports a file, and gives the result with the sessions."""
    offline.set(athlete={"timezone": "UTC"})

    def run(content, *options, name="file"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        result = offline("import", tmp_path / name, *options)
        return result, offline("sessions", "--json").json if result.code == 0 else []

    return run


def zipped(members):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return saved.getvalue()


TEN_KM = {
    "km": f'{ENGLISH}\nRunning,2026-02-10 07:00:00,false,"A, B","10.00","1,050","00:50:00","150","170","170","1,000","1.18"\n',
    "miles": f'{ENGLISH}\nTreadmill Running,2026-02-10 07:00:00,false,A,6.21,700,00:50:00,150,170,170,"3,281",1.18\n',
    "a track in metres": f'{ENGLISH}\nTrack Running,2026-02-10 07:00:00,false,A,"10,000",700,00:50:00,150,170,170,1000,1.18\n',
    "German": f'{GERMAN}\nLaufen,2026-02-10 07:00:00,false,A,"10,00","1.050","00:50:00,0",150,170,170,"1.000","1,18"\n',
    "French in UTF-16": f"{FRENCH}\nCourse à pied,2026-02-10 07:00:00,false,A,10.00,700,50:00,150,170,170,1000,1.18\n".encode("utf-16"),
    "saved again": f"{GERMAN.replace(',', ';')}\r\nLaufbandtraining;10.02.2026 07:00;FALSCH;A;10;700;00:50:00;150;170;170;1000;1,18\r\n".encode("cp1252"),
}  # fmt: skip


@pytest.mark.parametrize("form", TEN_KM)
def test_garmins_list_of_activities(imported, form):
    _, [run] = imported(TEN_KM[form])
    assert (run["start"], run["sport"], run["moving_s"], run["heart_rate"]) == ("2026-02-10T07:00:00", "Run", 3000, 150)
    assert (run["distance_m"], run["climb_m"]) == (pytest.approx(10_000, abs=10), pytest.approx(1000, abs=1))


def test_a_unit_that_nothing_shows_is_said_and_can_be_put_right(imported):
    content = f"{ENGLISH}\nRunning,2026-02-10 07:00:00,false,A,6.00,700,00:50:00,--,--,--,--,--\n"
    result, [run] = imported(content)
    assert (run["distance_m"], "--units mi" in result.text) == (6000, True)
    result, [run] = imported(content, "--units", "mi")
    assert (round(run["distance_m"]), "names no unit" in result.text) == (9656, False)


def fit_of(*messages, kind="activity", created=START):
    encoder = Encoder()
    for name, fields in [("FILE_ID", {"type": kind, "manufacturer": "garmin", "time_created": created}), *messages]:
        encoder.write_mesg({"mesg_num": Profile["mesg_num"][name], **fields})
    return bytes(encoder.close())


def samples(start=START):
    return [
        ("RECORD", {"timestamp": start + timedelta(seconds=300 * km), "distance": 1000 * km, "heart_rate": 150})
        for km in range(11)
    ]


def lap(start=START, **more):
    return "LAP", {"start_time": start, "total_distance": 5000, "total_timer_time": 1500, "avg_heart_rate": 150, **more}


def session(start, **more):
    figures = {"total_distance": 10_000, "total_timer_time": 3000, "total_elapsed_time": 3000, "avg_heart_rate": 150}
    return "SESSION", {"start_time": start, "sport": "running", **figures, **more}


def never_closed(content):
    return content[:4] + bytes(4) + content[8:-2] + b"\x41\x00"


def gpx(kind="<type>running</type>"):
    points = "".join(
        f'<trkpt lat="{50 + step * 0.00089832:.7f}" lon="8"><ele>100</ele><time>{START + timedelta(seconds=30 * step):%FT%TZ}</time>'
        "<extensions><x:TrackPointExtension><x:hr>150</x:hr></x:TrackPointExtension></extensions></trkpt>"
        for step in range(101)
    )
    return f'<?xml version="1.0"?><gpx xmlns="urn:gpx" xmlns:x="urn:x"><trk>{kind}<trkseg>{points}</trkseg></trk></gpx>'


def tcx():
    laps = "".join(
        f'<Lap StartTime="{START + timedelta(seconds=1500 * number):%FT%T}.000Z"><TotalTimeSeconds>1500</TotalTimeSeconds>'
        "<DistanceMeters>5000</DistanceMeters><AverageHeartRateBpm><Value>150</Value></AverageHeartRateBpm>"
        "<Track><Trackpoint><DistanceMeters>7</DistanceMeters></Trackpoint></Track></Lap>"
        for number in range(2)
    )
    return f'   <?xml version="1.0"?><TrainingCenterDatabase xmlns="urn:tcx"><Activities><Activity Sport="Running">{laps}</Activity></Activities></TrainingCenterDatabase>'


UNSET = datetime(1990, 1, 1, tzinfo=UTC)
END = START + timedelta(seconds=3000)
WATCH_FILES = {
    "FIT": (fit_of(*samples(), lap(), lap(), session(START)), 2),
    "FIT with laps and no session": (fit_of(*samples(), lap(sport="running"), lap()), 2),
    "FIT with samples alone": (fit_of(*samples()), 0),
    "FIT that was never closed": (never_closed(fit_of(*samples(), lap())), 1),
    "FIT whose session has no clock": (fit_of(*samples(), session(UNSET)), 0),
    "FIT with only its end": (fit_of(*samples(UNSET), session(UNSET, timestamp=END), created=UNSET), 0),
    "TCX": (tcx(), 2),
    "gzipped TCX": (gzip.compress(tcx().encode()), 2),
    "GPX": (gpx(), 0),
    "GPX without a sport, in UTF-16": (gpx("").encode("utf-16"), 0),
}


@pytest.mark.parametrize("form", WATCH_FILES)
def test_one_run_from_any_watch(imported, form):
    content, laps = WATCH_FILES[form]
    _, [run] = imported(content)
    assert (run["start"], run["sport"], run["moving_s"], run["heart_rate"]) == ("2026-02-10T07:00:00", "Run", 3000, 150)
    assert (run["distance_m"], len(run["laps"])) == (pytest.approx(10_000, abs=5), laps)


def test_an_account_export_counts_each_run_once_and_passes_over_its_logs(imported):
    start_ms = 1000 * START.timestamp()
    summary = {"activityId": 1, "activityType": "running", "startTimeGmt": start_ms, "startTimeLocal": start_ms}
    summary |= {"duration": 3_000_000, "distance": 1_000_000}
    typed_in = summary | {"activityId": 2, "startTimeGmt": start_ms + 864e5, "startTimeLocal": start_ms + 864e5}
    uploads = {"run.fit": WATCH_FILES["FIT"][0], "day.fit": fit_of(kind="monitoring_b"), "route.gpx": "<gpx/>"}
    account = {
        "DI_CONNECT/Uploaded/Part1.zip": zipped(uploads),
        "DI_CONNECT/Fitness/sample_0_summarizedActivities.json": json.dumps(
            [{"summarizedActivitiesExport": [summary, typed_in]}]
        ),
        "DI_CONNECT/User/profile.json": "{}",
    }
    result, runs = imported(zipped(account), name="export.zip")
    assert "Added 3 recordings; 0 known, 0 skipped." in result.text
    assert [(run["distance_m"], len(run["laps"])) for run in runs] == [(10_000, 2), (10_000, 0)]


def nested(depth):
    return zipped({"inner.zip": nested(depth - 1)}) if depth else fit(at(LAST_WEEK), 5)


REFUSED = {
    "3 deep": nested(4),
    "100 times its size": zipped({"a.fit": bytes(130 * 2**20)}),
    "over 5 files": zipped({f"{number}.txt": "" for number in range(6)}),
    "over 100 MiB": gzip.compress(b"<gpx>" + b" " * 101 * 2**20, 1),
    "XML entities": '<!DOCTYPE gpx [<!ENTITY a "b">]><gpx>&a;</gpx>',
    "may be a route": '<gpx><trk><trkseg><trkpt lat="1" lon="1"/></trkseg></trk></gpx>',
    "not readable TCX or GPX": tcx()[:-20],
    "did not know the date": fit_of(*samples(UNSET), created=UNSET),
    "damaged FIT": fit_of(*samples())[:-30] + bytes(30),
    "day first or month first": "date,hrv\n03/02/2026,60\n",
    "Its Resting Hr is unreadable": "date,Resting Hr\n2026-02-03,low\n",
}


@pytest.mark.parametrize("said", REFUSED)
def test_what_cannot_be_read_is_named(imported, said, monkeypatch):
    monkeypatch.setattr(archives, "MOST_MEMBERS", 5)
    result, _ = imported(REFUSED[said])
    assert (result.code, said in result.text) == (2, True)


def test_wellness_that_a_spreadsheet_has_saved_again(imported, offline):
    imported("Date;Resting Hr;hrv;Sleep Secs\n03.02.2026;49;65,5;27000\n")
    [day] = offline("export", "--json").json["wellness"]
    assert {"2026-02-03", 49, 65.5, 27_000} <= set(day.values())


def test_a_long_export_is_read_in_batches_with_nothing_lost(imported):
    result, _ = imported(export(*((number, MONDAY - number * DAY, 10) for number in range(4100))))
    assert "Added 4100 recordings" in result.text.replace(",", "")


def test_the_gaps_in_intervals_own_file_are_not_rest(imported, offline):
    rows = "".join(f"i{back},{MONDAY - back * DAY}T07:00:00,Run,3000,10000\n" for back in range(1, 40, 3))
    result, _ = imported(f"id,start_date_local,type,moving_time,distance\n{rows}")
    week = offline("sync", "--json", "--now", f"{MONDAY}T09:00Z").json["baseline"]["latest_week"]
    assert (week["distance_m"], week["unread_days"] > 0, "through Strava" in result.text) == (30_000, True, True)


@pytest.mark.parametrize("corrected_at", ["intervals", "strava"])
def test_a_distance_that_is_corrected_at_one_provider_wins(world, corrected_at):
    world.link_strava()
    copies = {
        "intervals": world.account.upload(at(LAST_WEEK), 11.5),
        "strava": world.account.upload_to_strava(at(LAST_WEEK), 11.5),
    }
    world.sync()
    copies[corrected_at].update(distance=10_000, icu_distance=10_000)
    assert [world.sync()["baseline"]["latest_week"]["distance_m"] for _ in range(2)] == [10_000, 10_000]


@needs_real_data
@pytest.mark.parametrize(
    ("name", "runs_km", "wellness_days"),
    [
        ("run_without_session.fit", [9], 0),
        ("garmin_account_export.zip", [8, 10], 0),
        ("wellness_header_words.csv", [], 3),
        ("wellness_date_dots.csv", [], 3),
    ],
)
def test_the_reported_cases(offline, name, runs_km, wellness_days):
    assert offline("import", ROOT / "cases" / name, "--json").json["wellness_days"] == wellness_days
    runs = offline("sessions", "--json").json
    assert [(run["sport"], run["distance_m"] / 1000) for run in runs] == [("Run", km) for km in runs_km]
