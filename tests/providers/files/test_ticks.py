"""A plan reads the same after its runner has ticked it off."""

import io

import openpyxl
import pytest
from openpyxl.styles import Font

from stridewatch.domain.plan.reading import Hints
from stridewatch.providers.files.plans.read import read_plan

EVENT = "BEGIN:VEVENT\nDTSTART:{}\nSUMMARY:{}\nEND:VEVENT\n"
CALENDAR = f"BEGIN:VCALENDAR\n{EVENT.format(20270105, '{}')}{EVENT.format(20270110, '12 km')}END:VCALENDAR\n"
LAYOUTS = {
    "grid": "|Week|Tue|Sun|\n|-|-|-|\n|1|{}|12 km|\n",
    "rows": "|Week|Day|Workout|\n|-|-|-|\n|1|Tue|{}|\n|1|Sun|12 km|\n",
    "outline": "## Week 1\n- Tue: {}\n- Sun: 12 km\n",
    "calendar": CALENDAR,
}
TICKED = [
    *(f"{tick} Easy 8 km" for tick in ("[x]", "[X]", "[ ]", "[]", "[✓]", "☐", "☑️", "✔", "❌", "⏳", ":white_check_mark:")),
    *(f"Easy 8 km{tick}" for tick in (" [x]", "✅", " (✓)", " - ✓", " ✓ done", " ✅ 2027-01-05")),
    "Easy✅8 km",
    "✅ ~~Easy 8 km~~",
    "~~[x] Easy 8 km~~",
    "<s>Easy 8 km</s> [x]",
    "~~Easy 8 km~~ ✅ 2027-01-05",
    "✓ " + "".join(f"{letter}\u0336" for letter in "Easy 8 km"),
    "✓ ~~Tempo 10 km~~ Easy 8 km",
    "✓ Easy 8 km ~~10 km~~",
]  # fmt: skip


def runs(text):
    lines = read_plan(text if isinstance(text, bytes) else text.encode(), Hints()).plan.lines
    return [(line.day, line.title, line.amount.whole_distance_m) for line in lines if line.is_run]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("ticked", TICKED)
def test_a_tick_is_no_part_of_a_title(layout, ticked):
    assert runs(LAYOUTS[layout].format(ticked)) == [(1, "Easy 8 km", 8000), (6, "12 km", 12_000)]


@pytest.mark.parametrize(
    "plan",
    [
        "Week,Day,Type,km\n[x] 1,[x] Tue,[x] Easy,8 ✓\n1,[ ] Wed,[ ] Rest,\n",
        "|Done|Week|Day|Type|km|\n|-|-|-|-|-|\n|[x]|1|~~Tue~~|~~Easy~~|~~8~~|\n",
        "|Week|Day|Type|km|\n|-|-|-|-|\n|1|Tue|- [x] Easy<br>✓ 8.3 km|8|\n",
    ],
)
def test_any_column_may_be_ticked(plan):
    assert runs(plan) == [(1, "Easy", 8000)]


@pytest.mark.parametrize(
    "line", ["- [x] ~~Tue: 8 km~~", "1. [x] Day 2: ~~8 km~~", "☑ Tue: 8 km", "- **✅ Tue:** 8 km", "Tue [x]: 8 km"]
)
def test_an_outlines_day_may_be_ticked(line):
    assert runs(f"## [x] Week 1\n{line}\n") == [(1, "8 km", 8000)]


@pytest.mark.parametrize("layout", ["grid", "outline", "calendar"])
@pytest.mark.parametrize("struck", ["~~8 km~~", "[ ] ~~8 km~~", "❌ ~~8 km~~", "8\u0336k\u0336m\u0336"])
def test_what_is_struck_out_but_not_done_is_left_out(layout, struck):
    plan = LAYOUTS[layout].format(struck)
    assert runs(plan) == [(6, "12 km", 12_000)]
    assert "Struck-out text" in " ".join(read_plan(plan.encode(), Hints()).remarks)


def test_a_workbooks_struck_row_counts_if_it_is_ticked():
    book = openpyxl.Workbook()
    for row in (["Week", "Day", "Type", "km", "Done"], [1, "Tue", "Easy", 8, "✓"], [1, "Wed", "Easy", 5]):
        book.active.append(row)
    for cell in (*book.active[2], *book.active[3]):
        cell.font = Font(strike=True)
    content = io.BytesIO()
    book.save(content)
    assert runs(content.getvalue()) == [(1, "Easy", 8000)]


@pytest.mark.parametrize("title", ["6 x 400 m", "3 x [1 km, 400 m jog]", "6 ✕ 400 m", "🏃 8 km"])
def test_other_marks_stay(title):
    assert runs(LAYOUTS["grid"].format(title))[0][1] == title
