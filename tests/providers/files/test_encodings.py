"""Text reads the same however it was saved."""

import pytest

from stridewatch.domain.plan.reading import Hints
from stridewatch.providers.files.disk import decoded
from stridewatch.providers.files.plans.read import read_plan

PLAN = "week,day,type,km\n1,Tue,récupération,8–10\n"
# A detector that goes by how much a text looks like prose misreads most of these.
SHORT = ["", "é", "a=1\n", 'name = "ÉTÉ"\n\n', "name,km\n½,2\n", "name,km\nà,2\n", "leg,fee\nHütte,5€\n", PLAN]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", SHORT)
def test_short_texts_come_back_unchanged(text, encoding):
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-16-be", "utf-32-be"])
def test_the_mark_gives_the_byte_order(encoding):
    assert decoded(f"\ufeff{PLAN}".encode(encoding)) == PLAN


@pytest.mark.parametrize("text", ['a="→"', "✅\nweek,day,type,km\n", "ランニング,5\n", "# encoding: latin-1\né"])
def test_valid_utf_8_is_never_taken_for_anything_else(text):
    assert decoded(text.encode()) == text


@pytest.mark.parametrize("line_end", ["\r", "\r\n"])
def test_line_ends_become_plain(line_end):
    assert decoded(PLAN.replace("\n", line_end).encode()) == PLAN


def test_one_accent_at_the_end_of_a_large_file_counts():
    text = "1,Tue,easy,8\n" * 1_000_000 + "2,Tue,côte,8–10\n"
    assert decoded(text.encode("cp1252")) == text


def test_a_byte_that_windows_1252_lacks_does_not_stop_a_plan():
    content = "week,day,type,km\n1,Tue,légère,8\n".encode("mac-roman")
    assert read_plan(content, Hints()).plan.lines[0].amount.distance_m == 8000


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_reads_without_its_mark(encoding):
    assert decoded(PLAN.encode(encoding)) == PLAN
