"""The days on which a calendar's events repeat."""

import pytest

from stridewatch.domain.errors import InputError
from stridewatch.domain.plan.reading import Hints
from stridewatch.providers.files.plans.ics import read_entries
from stridewatch.providers.files.plans.read import read_plan

NEW_YORK = "DTSTART;TZID=America/New_York:20270103T080000"
SYDNEY = "DTSTART;TZID=Australia/Sydney:20270103T070000"


def calendar(*events, zone=None):
    head = f"BEGIN:VCALENDAR\nX-WR-TIMEZONE:{zone}\n" if zone else "BEGIN:VCALENDAR\n"
    body = "".join(f"BEGIN:VEVENT\nUID:a\nSUMMARY:Easy 8 km\n{event}\nEND:VEVENT\n" for event in events)
    return f"{head}{body}END:VCALENDAR\n"


def days_of_the_month(*events, zone=None):
    return [entry.day.day for entry in read_entries(calendar(*events, zone=zone))]


@pytest.mark.parametrize(
    ("start", "until", "days"),
    [(NEW_YORK, "20270117T045959Z", [3, 10]), (SYDNEY, "20270116T200000Z", [3, 10, 17])],
)
def test_an_end_in_utc_is_a_moment_and_not_a_date(start, until, days):
    assert days_of_the_month(f"{start}\nRRULE:FREQ=WEEKLY;UNTIL={until}") == days


@pytest.mark.parametrize(
    ("start", "until"),
    [
        (NEW_YORK, "20270117"),
        (NEW_YORK, "20270117T080000"),
        ("DTSTART:20270103T080000", "20270117"),
        ("DTSTART;VALUE=DATE:20270103", "20270117T000000Z"),
    ],
)
def test_any_other_end_includes_its_whole_day(start, until):
    assert days_of_the_month(f"{start}\nRRULE:FREQ=WEEKLY;UNTIL={until}", zone="America/New_York") == [3, 10, 17]


def test_times_in_utc_fall_on_the_days_of_the_calendars_zone():
    event = "DTSTART:20270102T200000Z\nRRULE:FREQ=WEEKLY;COUNT=3\nEXDATE:20270109T200000Z"
    assert days_of_the_month(event, zone="Australia/Sydney") == [3, 17]


def test_the_end_of_summer_time_does_not_drop_the_last_repeat():
    event = "DTSTART:20261018T070000Z\nRRULE:FREQ=WEEKLY;UNTIL=20261101T070000Z"
    assert days_of_the_month(event, zone="Europe/Berlin") == [18, 25, 1]


@pytest.mark.parametrize(
    "exception", [":20270109T200000Z", ";VALUE=DATE:20270110", ";TZID=Australia/Sydney:20270110T000000"]
)
def test_an_exception_removes_its_day_however_it_is_written(exception):
    series = f"{SYDNEY}\nRRULE:FREQ=WEEKLY;COUNT=3"
    assert days_of_the_month(f"{series}\nEXDATE{exception}") == [3, 17]
    assert days_of_the_month(series, f"RECURRENCE-ID{exception}\nDTSTART;VALUE=DATE:20270111") == [3, 17, 11]
    assert days_of_the_month(series, f"RECURRENCE-ID{exception}\nSTATUS:CANCELLED") == [3, 17]


def test_events_that_share_a_uid_all_count_in_the_order_of_the_file():
    series = f"{NEW_YORK}\nRRULE:FREQ=DAILY;COUNT=2\nRDATE;VALUE=DATE:20270101"
    assert days_of_the_month("DTSTART;VALUE=DATE:20270120", series) == [20, 3, 4, 1]


def test_a_start_on_another_weekday_than_the_rule_names_is_no_run():
    assert days_of_the_month(f"{NEW_YORK}\nRRULE:FREQ=WEEKLY;BYDAY=TU,TH;COUNT=3") == [5, 7, 12]


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ("FREQ=WEEKLY", "without end"),
        ("FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30;COUNT=1", "not by days or weeks"),
        ("FREQ=DAILY;COUNT=999999999", "over 600 times"),
        ("FREQ=DAILY;UNTIL=99991231T235959Z", "over 600 times"),
    ],
)
def test_an_endless_rule_is_refused(rule, said):
    with pytest.raises(InputError, match=said):
        days_of_the_month(f"{SYDNEY}\nRRULE:{rule}")


def test_a_calendar_is_recognised_after_any_number_of_blank_lines():
    content = ("\n" * 300 + calendar(NEW_YORK)).encode("utf-16")
    assert read_plan(content, Hints()).shape == "a calendar"
