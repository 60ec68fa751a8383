"""Outlines, odd cells, stated totals and what is struck out. The plans are made up."""

from datetime import timedelta

import openpyxl
import pytest
from openpyxl.styles import Font

from tests.providers.files.test_plan_files import HEADER, calendar, checked, column
from tests.real_data import ROOT, needs_real_data

PACES = "| Zone | Pace |\n|-|-|\n| Easy | 6:00/km |\n\n"
OVERVIEW = "| Week | Total |\n|-|-|\n| 1 | 20 km |\n| 2 | 22 km |\n\n"


def both_weeks(template):
    return template.format(week=1, word="One", long=12) + template.format(week=2, word="Two", long=14)


SAME_PLAN = {
    "bullets among prose and tables": f"# My plan\n\nRun easy, mostly.\n\n{PACES}{OVERVIEW}"
    + both_weeks("## Week {week}: Base\nKeep it gentle.\n- **Tuesday:** 🏃 Easy 8 km\n- **Fri** – Rest\n- [ ] Sun: {long} km long\n\n")
    + "## Tips\n- Saturday: lay out your kit for 5 km\n",
    "a usual week first": "## Usual week\n- Tuesday: easy\n- Sunday: long\n\n"
    + both_weeks("**Week {week}**\n- Tue: 8 km\n- Sun: {long} km\n"),
    "a usual week in a table": "| Day | Workout |\n|-|-|\n| Tue | easy |\n\n"
    + both_weeks("### Week {week}\n| Day | Workout |\n|-|-|\n| Tue | 8 km |\n| Sun | {long} km |\n\n"),
    "a heading for each day": both_weeks(
        "## Phase 1, week {week}\n**Mar 30 – Apr 5 · ~20 km**\n### Tuesday\nIntervals\n- Warm-up: 2 km\n- 4 x 1 km\n- Cool-down: 2 km\n"
        "### Sunday: Long run\n- Distance: {long} km\n- Pace: 6:00/km\n"
    ),
    "numbered days": both_weeks("Week {word}\n1. Day 2: 8 km\n2. Day 7 - {long} km\n"),
    "days that count on": "Day 2: 8 km\nDay 7: 12 km\nDay 9: 8 km\nDay 14: 14 km\n",
    "numbered runs": both_weeks("### Week {week}\n* Run 1: 8 km easy\n* Run 2: {long} km long\n"),
    "runs without days": both_weeks("### Week {week}\n* Easy run: 8 km\n* Long run: {long} km\n* Sleep well\n"),
    "a line for each week": both_weeks("Week {week}: Tue 8 km, Sun {long} km\n"),
    "days on one line": both_weeks("Woche {week}\nDi: 8 km. | So: {long} km.\n"),
    "a calendar of races first": "| Date | Session | Distance |\n|-|-|-|\n" + "| Sep 3 | Stairs | 589 steps |\n" * 5
    + both_weeks("## Week {week}\n- Tue: 8 km\n- Sun: {long} km\n"),
    "with what was run below": "|Week|Tue|Sun|\n|-|-|-|\n" + both_weeks("|{week}|8k Easy<br>✓ 8.3k (393W)|{long}k<br>✓ 9k|\n"),
    "beside what was run": both_weeks(
        "### Week {week}\n|Day|Planned|Actual|\n|-|-|-|\n|Tue|8km easy|✓ 9.2km|\n|Wed|Rest||\n|Sun|{long}km Long Run||\n"
    ),
    "dated lines": "- 2026-02-03: 8 km\n- 2026-02-08: 12 km\n- 2026-02-10: 8 km\n- 2026-02-15: 14 km\n",
    "an HTML table": "<table>\n<tr><th>Week</th><th>Tue</th><th>Sun</th></tr>\n"
    + both_weeks("<tr>\n<td>{week}</td><td>8 km</td><td><b>{long} km</b></td></tr>\n")
    + "</table>",
    "columns of runs": "Week,Run 1,Weekend long run,Notes\n" + both_weeks("{week},8 km,{long} km,easy 5 km if fresh\n"),
    "a column beside the days": "Week,Tue,Thu,Long run!\n" + both_weeks("{week},3 km,5 km,{long} km\n"),
    "a longer header": "week,day,session,Daily distance target km\n" + both_weeks("{week},Tue,easy,8\n{week},Sun,long,{long}\n"),
    "a total for each day": "week,day,type,Total_km\n" + both_weeks("{week},Tue,easy,8\n{week},Sun,long,{long}\n"),
    "struck out": both_weeks("Week {week}\n- Tue: ~~10 km~~ 8 km\n- ~~Thu: 5 km~~\n- Sun: {long} km\n"),
}  # fmt: skip


@pytest.mark.parametrize("form", SAME_PLAN)
def test_one_plan_however_it_is_laid_out(offline, form):
    result = checked(offline, SAME_PLAN[form])
    assert (result.err, column(result), column(result, "unmeasured")) == ("", [20, 22], [0, 0])
    assert "stated" not in " ".join(result.json["remarks"])


def test_a_heading_for_several_weeks_gives_each_its_runs(offline):
    assert column(checked(offline, "Week 1\nTue: 8 km\nWeeks 2-3\nTue: 9 km\nSat: 3 km\n")) == [8, 12, 12]


@pytest.mark.parametrize(
    "plan",
    [
        "## Week 1 (30 km)\n- Tue: 8 km\n- Sun: 12 km\n",
        "Week 1\nTue: 8 km\nSun: 12 km\n**Weekly total:** 30 km\n",
        "| Week | Total |\n|-|-|\n| 1 | 30 km |\n\n## Week 1\n- Tue: 8 km\n- Sun: 12 km\n",
        "## Week 1\n| Day | Run |\n|-|-|\n| Tue | 8 km |\n| Sun | 12 km |\n| Total | 30 km |\n",
        "Week,Tue,Sun,Total km\n1,8,12,30\n",
    ],
)
def test_a_week_that_disagrees_with_its_stated_total_is_named(offline, plan):
    assert "Week 1 adds up to 20 km, not its stated 30 km." in checked(offline, plan).json["remarks"]


@pytest.mark.parametrize("odd", ["Taper + Race", "#REF!", "1:30", "-5", "12-8"])
@pytest.mark.parametrize(
    ("header", "row"),
    [("Week,Mileage\n", "{},{}\n"), (HEADER, "{},Tue,easy,{}\n"), ("Week,Tue,Sun,Total km\n", "{},4,{},\n")],
)
def test_one_odd_cell_costs_only_itself(offline, odd, header, row):
    plan = header + "".join(row.format(week, odd if week == 3 else 8) for week in range(1, 7))
    result = checked(offline, plan)
    assert column(result, "unmeasured") == [0, 0, 1, 0, 0, 0]
    assert odd in " ".join(result.json["remarks"])


def test_a_workbooks_hidden_rows_struck_cells_and_typed_minutes(offline, tmp_path):
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.append(["Week", "Day", "Type", "Duration"])
    for day in ("Mon", "Tue", "Wed"):
        sheet.append([1, day, "easy", timedelta(hours=45)])
    sheet.row_dimensions[2].hidden = True
    for cell in sheet[3]:
        cell.font = Font(strike=True)
    book.save(tmp_path / "plan.xlsx")
    result = offline("plan", "check", tmp_path / "plan.xlsx", "--json")
    assert column(result, "minutes") == [45]
    for words in ("hidden is left out: row 2", "Struck-out text is left out: row 3", "minutes and seconds"):
        assert words in " ".join(result.json["remarks"])


def test_a_description_completes_a_title_that_names_only_the_repeats(offline):
    result = checked(offline, calendar("DTSTART:20260303\nSUMMARY:5x600m\nDESCRIPTION:Go fast\\nDistance: 9 km"))
    assert (column(result), column(result, "hard_km"), column(result, "unmeasured")) == ([9], [3], [0])


def test_a_dated_plan_that_opens_on_a_sunday_has_no_jump_in_its_second_week(offline):
    rows = "".join(f"2026-02-{day:02},easy,8\n" for day in (8, 10, 12, 15))
    assert checked(offline, f"date,type,km\n{rows}").json["findings"] == []


def test_a_closing_race_without_a_goal_is_pointed_out_first(offline):
    text = offline("plan", "check", "-", stdin=HEADER + "1,Sun,long,20\n2,Sun,,42.2\n").text
    assert text.startswith("Its last run of 42.2 km looks like a race")


CASES = {
    "reps_at_10km_pace.csv": ("km", 25),
    "reps_in_capital_m.csv": ("km", 37.01),
    "walk_breaks.csv": ("minutes", 60),
    "other_sport_named_in_passing.csv": ("km", 24),
    "distance_in_the_description.ics": ("km", 31),
    "distance_column_with_a_longer_name.csv": ("km", 40.23),
    "prose_days_before_the_weeks.md": ("km", 24.14),
    "strike.md": ("km", 32),
    "hidden_row.xlsx": ("km", 20),
    "typed_mmss.xlsx": ("minutes", 135),
}


@needs_real_data
@pytest.mark.parametrize("name", CASES)
def test_the_reported_cases(offline, name):
    measure, first_week = CASES[name]
    units = ["--units", "mi"] if "capital" in name else []
    assert column(offline("plan", "check", ROOT / "cases" / name, "--json", *units), measure)[0] == first_week


def test_a_run_whose_day_is_mistyped_is_named(offline):
    result = checked(offline, "Week 1\n- Tue: 8 km\n- Thrusday: 5 km\n- Sleep well\n")
    assert "Taken as notes, and left out: row 3." in result.json["remarks"]


@pytest.mark.parametrize(
    ("planned", "km"),
    [(("Easy Run", "Long Run", "5km Easy (6:45 pace)"), 5), (("8", "Rest", "12"), 20), (("8 km", "-", "12 km"), 20)],
)
def test_a_planned_column_holds_workouts_or_distances(offline, planned, km):
    rows = "".join(f"|{day}|{cell}|✓ 9 km|\n" for day, cell in zip(("Tue", "Thu", "Sun"), planned, strict=True))
    result = checked(offline, f"### Week 1\n|Day|Planned|Actual|\n|-|-|-|\n{rows}")
    assert column(result, "km") == [km]
