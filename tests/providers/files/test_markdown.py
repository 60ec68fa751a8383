"""Tables between pipes, whether or not they are strict Markdown."""

from textwrap import indent

import pytest

from stridewatch.domain.errors import InputError
from stridewatch.domain.plan.reading import Hints
from stridewatch.providers.files.plans.read import read_plan
from stridewatch.providers.files.tables.markdown import piped_rows

RULE = "|---|---|---|--:|\n"
TABLE = f"| Week | Day | Type | km |\n{RULE}| 1 | Tue | easy | 8 |\n| 1 | Sun | long | 12 |\n"
KEPT = {
    "strict": TABLE,
    "without a rule": TABLE.replace(RULE, ""),
    "with a rule of another width": TABLE.replace(RULE, "|-|-|\n"),
    "without outer pipes": "Week|Day|Type|km\n1|Tue|easy|8\n1|Sun|long|12\n",
    "padded": TABLE.replace(" |", "    |"),
    "in a quote": indent(TABLE, "> "),
    "in a list": "- My plan\n\n" + indent(TABLE, "  "),
    "in a code fence": f"```\n{TABLE}```\n",
    "indented": indent(TABLE, "    "),
    "with prose straight below": f"{TABLE}Remember to stretch\n",
}


@pytest.mark.parametrize("form", KEPT)
def test_one_table_however_it_is_kept(form):
    lines = read_plan(KEPT[form].encode(), Hints()).plan.lines
    assert [(line.title, line.amount.distance_m) for line in lines] == [("easy", 8000), ("long", 12_000)]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("**8 km**", "8 km"),
        ("_**8 km**_", "8 km"),
        ("`8 km`", "8 km"),
        ("**Easy: **8 km", "Easy: 8 km"),
        ("12 km*", "12 km"),
        ("3*400 + 2*200", "3*400 + 2*200"),
        ("~~12 km~~ 8 km", "12 km 8 km"),
        ("8 km<br>strides", "8 km\nstrides"),
        ("8 km <5:00/km", "8 km <5:00/km"),
        (r"easy \| \[hills\]", "easy | [hills]"),
    ],
)
def test_a_cell_loses_its_markup_and_nothing_else(written, read):
    assert next(piped_rows(f"| Tue | {written} |")).cells == ("Tue", read)


def test_a_surplus_cell_is_reported_on_its_line_in_the_editor():
    with pytest.raises(InputError, match="Row 7: It has more cells than the header"):
        read_plan(f"# Plan\n\n{TABLE}| 2 | Tue | easy | 7 | 5 |\n".encode(), Hints())
