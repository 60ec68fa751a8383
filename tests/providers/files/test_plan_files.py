"""`plan check`, `plan fix` and `plan build`, from file to file."""

import csv
import io
import zipfile
from collections import Counter
from datetime import date, timedelta

import icalendar
import openpyxl
import pytest

from tests.real_data import ROOT, needs_real_data
from tests.samples.files import read_vectors

HEADER = "week,day,type,km\n"
TIDY = (
    HEADER + "1,Tue,tempo,7.5\n1,Thu,easy,8\n1,Fri,bike,30\n1,Sun,long,12\n2,Tue,easy,8\n2,Thu,easy,9\n2,Sun,long,13\n"
)
SAME_PLAN = {
    "semicolons": TIDY.replace(",", ";").replace("7.5", "7,5").replace("\n", "\r\n").encode("utf-8-sig"),
    "tabs in UTF-16": TIDY.upper().replace(",", "\t").encode("utf-16"),
    "titles and totals": f"sep=,\nMy plan ✓,,,\n,,,\n{TIDY}Total,,,57.5\nRemember to stretch\n",
    "merged weeks": "Week,Day,Workout,Distance (km),Notes\nWeek 1,Tuesday,Tempo run,7.5,x\n,Thursday,,8,\n,Sunday,long,12,\n"
    "Week 2,2,recovery,8\n,4,easy + strides,8-10\n,7,LR,13000 m\n",
    "markdown": "# Plan\n\n| Pace | s |\n|--|--|\n| easy | 6:00 |\n\n## Week 1\n| Day | Type | km |\n|:-|:-|-:|\n| Tue | **tempo** | 7.5 |\n"
    "| Thu | easy | 8 |\n| Sun | long | 12 |\n\nSome prose.\n\n## Week 2\n| Day | Type | km |\n|-|-|-|\n| Tue | easy | 2+4+2 |\n| Thu | easy | 9 |\n| Sun | long | 13 |\n",
    "grid": "Wk,M,T,W,T,F,S,S,Total\n1,Rest,✅ 7.5 km tempo,-,8,cycling 60,,12 long,27.5\n2,off,8,,9,yoga,,Long 13k,30\n",
    "a unit column": "week,day,type,distance,unit\n1,Tue,tempo,7500,m\n1,Thu,Easy (no bike today),8,km\n1,Sun,long,12,km\n2,Tue,easy,8,km\n2,Thu,easy,9,km\n2,Sun,long,13,km\n",
    "countdown": "Weeks to go;Tue;Thu;Sun\n1;tempo 7,5 km;8 km;12 km\n0;8 km;9 km;13 km\n",
    "dates": "Date,Session,km\n03/02/2026,tempo,7.5\n05/02/2026,easy,8\n08/02/2026,long,12\n10/02/2026,easy,8\n12/02/2026,easy,9\n15/02/2026,long,13\n",
    "start times": "date,time,workout\n2026-02-03,6:30,tempo 7.5 km\n2026-02-05,18:00,8 km\n2026-02-08,8:00,12 km\n2026-02-10,6:30,8 km\n2026-02-12,6 pm,9 km\n2026-02-15,8:00,13 km\n",
    "calendar weeks": "week,Tue,Thu,Sun\n52,tempo 7.5 km,8 km,12 km\n1,8 km,9 km,13 km\n",
    "workouts below their days": "Week 1\nTuesday:\ntempo 7.5 km\nThursday\n- 8 km\nFri:\nSun: 12 km\nMon:\nRace week\nTue: 8 km\nThu: 9 km\nSun: 13 km\n",
    "a list": "Week 1\nTue: tempo 7.5 km\nThu: 8 km\nSun: 12 km\nTotal: 27.5 km\n\nWeek 2\n- Tue - 8 km\n- Thu - 9 km\n- Sun - 13 km\n",
}  # fmt: skip


def checked(offline, content, *options):
    return offline("plan", "check", "-", "--json", *options, stdin=content)


def column(result, name="km"):
    return [week[name] for week in result.json["weeks"]]


@pytest.mark.parametrize("form", SAME_PLAN)
def test_one_plan_however_it_is_kept(offline, form):
    result = checked(offline, SAME_PLAN[form])
    assert (result.err, result.json["weeks"]) == ("", checked(offline, TIDY).json["weeks"])
    assert column(result) == [27.5, 30]


def test_an_unmeasured_week_shows_its_lower_bound(offline):
    report = offline("plan", "check", "-", stdin=HEADER + "1,Tue,intervals,6x800m\n1,Sun,long,12\n").out
    assert "at least 16.8 km" in next(line for line in report.splitlines() if line.startswith("1 "))


WEEKLY_KM = {
    "Week 1\nMon, Wed and Fri: 4 km\nSat or Sun: 10 km\nTue/Thu: rest\n": [22],
    HEADER + "1,Mon-Fri,easy,5\n": [25],
    "Week 1\nTue: AM 8 km, PM 5 km\n": [13],
    HEADER + "3,Sun,long,12\n2,Sun,long,8\n1,Tue,easy,4\n1,Sun,race,10\n": [12, 8, 14],
    HEADER + "3,Sun,race,10\n2,Sun,long,8\n1,Sun,long,12\n": [12, 8, 10],
    "week,total runs,total km\n1,4,30\n": [30],
    "week,total time,distance (km)\n1,240,40\n": [40],
    "week,total (h),total (km)\n1,4,41\n": [41],
    "week,total (h),long run (km)\n1,4,12\n": [40],
}


@pytest.mark.parametrize("content", WEEKLY_KM)
def test_no_run_is_lost_or_counted_twice(offline, content):
    assert column(checked(offline, content, "--pace=6:00")) == WEEKLY_KM[content]


@pytest.mark.parametrize(
    "content",
    [
        "week,day,date,type,km\n5,Tue,2026-03-03,easy,8\n5,Sun,2026-03-08,long,9\n",
        "week,day,date,type,km\n1,1,2026-03-03,easy,8\n1,6,2026-03-08,long,9\n",
        "week,date,Tue,Sun\n1,02/03/2026,8 km,9 km\n2,09/03/2026,,\n3,16/03/2026,,\n",
    ],
)
def test_dates_beside_week_numbers_are_kept(offline, tmp_path, content):
    offline("plan", "fix", "-", "--now=2026-03-01T08:00Z", "--out", tmp_path / "a.ics", stdin=content)
    events = icalendar.Calendar.from_ical((tmp_path / "a.ics").read_bytes()).walk("VEVENT")
    assert [event.start for event in events] == [date(2026, 3, 3), date(2026, 3, 8)]


def test_weeks_that_open_on_sunday_are_written_and_read_back_as_such(offline, tmp_path):
    grid = "week,Sun,Mon,Tue,Wed,Thu,Fri,Sat\n1,4k,,4k,,,,6k\n2,4k,,5k,,,,6k\n"
    offline("plan", "fix", "-", "--out", tmp_path / "a.csv", stdin=grid)
    offline("plan", "fix", tmp_path / "a.csv", "--out", tmp_path / "b.csv")
    assert [row["day"] for row in csv.DictReader(io.StringIO((tmp_path / "b.csv").read_text()))] == [
        "Sun",
        "Tue",
        "Sat",
    ] * 2


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def test_a_workbook_is_searched_for_its_plan(offline):
    rows = [
        ["Date", "Type", "Miles", "Duration"],
        [date(2026, 2, 3), "easy", 5.0],
        [date(2026, 2, 8), "long", None, timedelta(hours=1.5)],
    ]
    result = checked(offline, workbook([["Read me"]], rows))
    assert (column(result), column(result, "minutes")) == ([8.05], [90])


def calendar(*events):
    return (
        "BEGIN:VCALENDAR\nVERSION:2.0\n"
        + "".join(f"BEGIN:VEVENT\n{event}\nEND:VEVENT\n" for event in events)
        + "END:VCALENDAR\n"
    )


def test_a_calendars_repeats_exceptions_and_cancellations_count(offline):
    plan = calendar(
        "UID:a\nDTSTART:20260203T070000Z\nSUMMARY:Easy 8 km\nRRULE:FREQ=WEEKLY;UNTIL=20260224T070000Z\nEXDATE:20260210T070000Z",
        "UID:a\nRECURRENCE-ID:20260217T070000Z\nDTSTART:20260218T070000Z\nSUMMARY:Easy 5 km",
        "UID:b\nDTSTART;VALUE=DATE:20260208\nSUMMARY:Long 20 km\nSTATUS:CANCELLED",
    )
    assert column(checked(offline, plan)) == [8, 0, 5, 8]


def test_times_reps_and_other_sports_are_not_kilometres(offline):
    plan = HEADER + "1,Mon,easy,45 min\n2,Mon,easy,10 mi\n3,Mon,intervals,6x800m\n4,Mon,cycling,60\n5,Mon,easy,\n"
    result = checked(offline, plan)
    assert (column(result), column(result, "minutes")) == ([0, 16.09, 4.8, 0, 0], [45, 0, 0, 0, 0])
    assert column(result, "unmeasured") == [0, 0, 1, 0, 1]
    assert column(checked(offline, plan, "--pace", "5:00"))[0] == 9


def test_a_plan_in_hours_and_climb_is_judged_in_those(offline):
    plan = 'week,Wed,Sat,Sun\n1,2h,"2h, 4,000 ft",2h\n2,2h,"2h, 9000 ft",2h\n3,3h,3h,3h\n'
    messages = {
        finding["code"]: finding["message"] for finding in checked(offline, plan, "--units", "mi").json["findings"]
    }
    assert "9,000 ft of climb" in messages["climb_jump"]
    assert "9 h, 50% above" in messages["volume_jump"]


def bomb():
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * 30 * 2**20)
    return saved.getvalue()


BAD = {
    "Row 2, column D (km): \"1:30\"": HEADER + "1,Mon,easy,1:30\n",
    "is negative": HEADER + "1,Mon,easy,-5\n",
    "is not a distance": HEADER + "1,Mon,easy,nan\n",
    "write 5000 m": HEADER + "1,Mon,easy,5000\n",
    "more cells than the header": HEADER + "1,Mon,easy,7,5\n",
    "Row 3, column B (day)": HEADER + "1,Mon,easy,5\n1,Funday,easy,5\n",
    "column A (week): \"1-2\"": HEADER + "1-2,Mon,easy,5\n",
    "column A (week): \"2026-01-05\"": HEADER + "2026-01-05,Mon,easy,5\n",
    "limit of 520 weeks": HEADER + "1,Mon,easy,5\n999999999,Mon,easy,5\n",
    "not closed": HEADER + '1,Mon,"easy,5\n1,Tue,easy,5\n1,Wed,easy,5\n',
    "--units km or --units mi": "week,Mon,Wed,Sat\n1,3,4,8\n",
    "could be minutes": "week,Mon,Wed,Sat\n1,3 mi,35 tempo,8 mi\n",
    "--dates dmy": "date,type,km\n01/02/2026,easy,5\n01/08/2026,easy,5\n02/06/2026,easy,5\n",
    "--year": "date,type,km\n3 Feb,easy,5\n",
    "also in row 2": "week,Mon,Wed,Sat\n1,3k,4k,8k\n1,3k,4k,8k\n",
    "heads several weeks": "Weeks 2-3\n|Day|Run|\n|-|-|\n|Tue|9 km|\n",
    "second heading for week 1": "Base\nWeek 1\nTue: 8 km\nWeek 2\nTue: 9 km\nBuild\nWeek 1\nTue: 10 km\n",
    "one run or several": "Week 1\nTue/Thu: 8 km\n",
    "holds no runs": HEADER + "1,Mon,rest,0\n",
    "No plan was found": "name,age\nA,3\n",
    "is empty": "",
    "not text": bytes(range(256)),
    "not a readable XLSX": b"PK\x03\x04 and no more",
    "unpacks to over": bomb(),
    "20,000 rows": HEADER + "1,Mon,easy,5\n" * 20_001,
    "limit of 5 MiB": b"x" * 6 * 2**20,
    "without end": calendar("DTSTART:20260203\nSUMMARY:5 km\nRRULE:FREQ=SECONDLY"),
}  # fmt: skip


@pytest.mark.parametrize("said", BAD)
def test_bad_input_is_named(offline, said):
    result = checked(offline, BAD[said])
    assert (result.code, result.out) == (2, "")
    assert said in result.err


@pytest.mark.parametrize("option", ["--race=soon", "--race=0", "--pace=5", "--current-km=-1", "--current-km=nan"])
def test_a_bad_option_exits_2(offline, option):
    assert checked(offline, TIDY, option).code == 2


def test_the_report_says_how_it_read_the_file(offline):
    result = offline("plan", "check", "-", stdin=TIDY + "2,Sat,wibble,30\n")
    assert result.code == 1
    for words in ("CSV with commas", 'Unknown words, counted as easy runs: "wibble"', "████", "HIGH volume_jump"):
        assert words in result.text


def options_of(case):
    named = {"--race": case["race"], "--level": case["level"], "--current-km": case["current_km"]}
    return [f"{name}={value}" for name, value in named.items() if value is not None]


@pytest.mark.parametrize("case", read_vectors("plans.jsonl"), ids=lambda case: case["name"])
def test_reference_plans_are_checked_and_fixed(offline, tmp_path, case):
    def tally(findings):
        return Counter((f["code"], f["severity"], f["week"]) for f in findings)

    result = checked(offline, case["csv"], *options_of(case))
    assert (result.code, tally(result.json["findings"])) == (case["exit"], tally(case["findings"]))
    for name in ("km", "long_km"):
        assert column(result, name) == pytest.approx([week[name] for week in case["weeks"]], abs=0.05)

    fixed = offline("plan", "fix", "-", "--json", "--out", tmp_path / "fixed.csv", *options_of(case), stdin=case["csv"])
    again = checked(offline, (tmp_path / "fixed.csv").read_text(), *options_of(case))
    assert (again.code, tally(again.json["findings"])) == (fixed.code, tally(fixed.json["findings"]))
    assert {f["code"] for f in again.json["findings"] if f["severity"] == "high"} <= {"long_run_too_short"}
    assert len(again.json["findings"]) <= len(case["findings"])


MI = 1.609344
# Added up from the files' own cells. The first weeks of each, in km or minutes.
REAL = {
    "calendar_5k.ics": ("km", [8.5, 4.8 + 2.4 + 4.5 + 9, 6 + 4.5 + 9]),
    "calendar_marathon_miles.ics": ("km", [1 * MI, (3 + 6 + 2) * MI]),
    "calendar_time_based_ultra.ics": ("minutes", [20 + 25, 25 + 20 + 30]),
    "grid_club.xlsx": ("km", [18, 19, 15, 22, 23, 24, 17]),
    "grid_km_numbers.csv": ("km", [14.9, 18.1, 21, 23.9, 27.1, 14.4]),
    "grid_km_ticked.md": ("km", [30.6, 32.2, 27.4, 37, 38.6]),
    "grid_mixed_sports.csv": ("km", [13, 18.4, 19, 27, 24, 26.1]),
    "grid_ultra_multiline.csv": ("minutes", [270, 270, 330, 210, 405]),
    "list_miles.txt": ("km", [40 * MI, 41 * MI, 42 * MI, 44 * MI]),
    "sessions_codes_minutes.xlsx": ("km", [0, 11 * MI]),
    "sessions_trail_es.xlsx": ("km", [38, 30, 42, 46, 50, 36, 54, 52, 54, 42, 30, 70]),
    "sessions_triathlon.csv": ("km", [12]),
    "tables_per_week_pt.md": ("km", [4.8 + 24, 7.2 + 16, 8.4 + 30, 7 + 28, 3.6 + 22, 31]),
    "weekly_summary_km.csv": ("km", [37, 39, 41, 43, 50]),
}


@needs_real_data
@pytest.mark.parametrize("name", REAL)
def test_real_plans_give_their_totals(offline, name):
    figure, expected = REAL[name]
    result = offline("plan", "check", ROOT / "data/plans" / name, "--json")
    assert column(result, figure)[: len(expected)] == pytest.approx(expected, abs=0.1)


@needs_real_data
def test_ambiguous_real_plans_name_the_option_that_settles_them(offline):
    club, quality = ROOT / "data/plans/calendar_club.ics", (ROOT / "data/plans/weekly_2q_km.csv").read_text()
    assert "--to 2019-02-03" in offline("plan", "check", club).err
    assert column(offline("plan", "check", club, "--to", "2019-02-03", "--json")) == [11, 26, 23, 24, 17]
    assert "--sum" in checked(offline, quality).err
    summed = checked(offline, quality, "--sum=H,K,L")
    assert (column(summed)[:3], "column L" in " ".join(summed.json["remarks"])) == ([72, 72, 81], True)


def test_fix_says_when_the_time_is_too_short_and_does_not_steepen_the_ramp(offline, tmp_path):
    plan = TIDY + "3,Tue,easy,5\n3,Sun,race,42.2\n"
    result = offline("plan", "fix", "-", "--race=marathon", "--out", tmp_path / "out.md", stdin=plan)
    assert result.code == 1
    assert "Choose a race that is later by 11 weeks or more, a shorter one (a 10K is within reach)" in result.text
    assert max(column(checked(offline, (tmp_path / "out.md").read_text()))[:2]) <= 30


def test_fix_moves_neither_the_past_nor_onto_a_blocked_day(offline, tmp_path):
    offline.set(athlete={"blocked_days": "fri"})
    plan = "date,type,km\n2026-02-03,easy,10\n2026-02-05,easy,10\n2026-02-08,easy,10\n2026-02-10,easy,14\n2026-02-13,easy,14\n2026-02-15,easy,14\n"  # fmt: skip
    offline("plan", "fix", "-", "--out", tmp_path / "out.csv", "--now=2026-02-12T08:00Z", stdin=plan)
    rows = (tmp_path / "out.csv").read_text().splitlines()
    assert "2,Tue,easy,14" in rows
    assert not [row for row in rows if "Fri" in row]
    assert column(checked(offline, "\n".join(rows)))[1] <= 33.6


def test_text_stays_text_in_a_written_csv(offline, tmp_path):
    offline("plan", "fix", "-", "--out", tmp_path / "out.csv", stdin=HEADER + "1,Mon,=easy(),5\n1,Tue,@easy,5\n")
    assert [row["type"] for row in csv.DictReader((tmp_path / "out.csv").read_text().splitlines())] == [
        "'=easy()",
        "'@easy",
    ]


@pytest.mark.parametrize("name", ["plan.csv", "plan.xlsx", "plan.md", "plan.ics"])
def test_a_built_plan_reads_back_the_same_in_every_format(offline, world, tmp_path, name):
    runner = ["--race=half", "--current-km=25", "--level=beginner"]
    built = offline(
        "plan", "build", *runner, "--weeks=14", "--race-date=2027-04-18", "--json", "--out", tmp_path / name
    )
    again = offline("plan", "check", tmp_path / name, "--json", *runner)
    assert (again.code, column(again), again.json["findings"]) == (0, column(built), built.json["findings"])
    assert not world.home.exists()


def test_build_takes_the_stored_baseline_and_the_athletes_own_zones(world, cli, tmp_path):
    assert "--current-km" in cli("plan", "build", "--race=10k", "--weeks=8").err
    world.run_weeks()
    cli.now("sync")
    result = cli.now("plan", "build", "--race=10k", "--race-date=2026-04-12", "--out", tmp_path / "plan.ics")
    for words in (
        "now 38 km a week. 8 weeks",
        "See a doctor before you start",
        "Steps go by the zones of your profile",
    ):
        assert words in result.text
    first = icalendar.Calendar.from_ical((tmp_path / "plan.ics").read_bytes()).walk("VEVENT")[0]
    assert first["DTSTART"].dt == date(2026, 2, 17)
    assert "Z1-Z2 Pace" in first["DESCRIPTION"]


def test_build_gives_each_workout_in_its_json_and_a_page_to_print(offline, tmp_path):
    wish = ("--race=marathon", "--weeks=18", "--current-km=45", "--goal=3:30")
    built = offline("plan", "build", *wish, "--json", "--out", tmp_path / "plan.html").json
    for week in built["weeks"]:
        assert week["km"] == pytest.approx(
            sum(one["km"] for one in built["workouts"] if one["week"] == week["week"]), abs=0.05
        )
    assert {week["phase"] for week in built["weeks"]} == {"base", "build", "specific", "taper"}
    assert {one["kind"] for one in built["workouts"]} == {"easy", "long", "quality", "race"}
    assert all("4:56-5:02/km Pace" in one["steps"] for one in built["workouts"] if one["race_pace_km"])
    page = (tmp_path / "plan.html").read_text()
    assert all(words in page for words in ("<svg", "Week 18: taper", "marathon pace at 4:56-5:02/km"))


def test_a_steep_race_gets_a_plan_in_time_and_an_impossible_climb_is_refused(offline):
    wish = ("plan", "build", "--race=30k", "--weeks=12", "--current-km=40", "--json")
    long_runs = [one for one in offline(*wish, "--climb-m=1500").json["workouts"] if one["kind"] == "long"]
    assert all(one["climb_m"] and one["minutes"] % 5 == 0 for one in long_runs)
    assert (offline(*wish, "--climb-m=90000").code, offline(*wish, "--climb-m=nan").code) == (2, 2)


def test_a_figure_that_was_edited_in_a_built_plan_outranks_its_steps(offline):
    rows = 'week,day,type,km,minutes,title,steps\n1,Tue,tempo,6,50,Tempo 5 km,"Why. || - Warm-up 2km || - Tempo 5km || - Cool-down 2km"\n'
    [week] = offline("plan", "check", "-", "--json", stdin=rows).json["weeks"]
    [whole] = offline("plan", "check", "-", "--json", stdin=rows.replace(",6,", ",9,")).json["weeks"]
    assert [(one["km"], one["hard_km"]) for one in (week, whole)] == [(6, 0), (9, 5)]
