"""The days on which a calendar's events repeat, and what their lengths say."""

import pytest

from stridewatch.domain.errors import InputError
from stridewatch.domain.plan.reading import Hints
from stridewatch.domain.workout.amount import UNKNOWN, Amount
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


def reading_of(*events):
    """Each event is a title and its minutes, or a title and its own lines."""
    body = ""
    for day, (title, when) in enumerate(events, 10):
        lines = when if isinstance(when, str) else f"DTSTART:202701{day}T070000\nDURATION:PT{when}M"
        body += f"BEGIN:VEVENT\nSUMMARY:{title}\n{lines}\nEND:VEVENT\n"
    return read_plan(f"BEGIN:VCALENDAR\n{body}END:VCALENDAR\n".encode(), Hints())


def minutes(reading):
    return [line.amount.timed_s / 60 or None for line in reading.plan.lines]


@pytest.mark.parametrize(
    "end", ["DTEND;TZID=America/New_York:20270103T084500", "DTEND:20270103T134500Z", "DURATION:PT45M"]
)
def test_a_run_without_an_amount_lasts_as_long_as_its_event_in_every_repeat(end):
    reading = reading_of(("Easy run", f"{NEW_YORK}\n{end}\nRRULE:FREQ=WEEKLY;COUNT=2"))
    assert [line.amount for line in reading.plan.lines] == [Amount(timed_s=2700)] * 2
    assert "The event's length is the time of 2 runs with no stated distance or time." in reading.remarks


@pytest.mark.parametrize(
    ("title", "description", "amount"),
    [("Easy 8 km", "", Amount(8000)), ("Easy 40 min", "", Amount(timed_s=2400)), ("Easy run", "9 km", Amount(9000))],
)
def test_a_stated_amount_goes_before_the_events_length(title, description, amount):
    [line] = reading_of((title, f"{NEW_YORK}\nDURATION:PT45M\nDESCRIPTION:{description}")).plan.lines
    assert line.amount == amount


@pytest.mark.parametrize(
    "event",
    [
        ("Easy run", "DTSTART;VALUE=DATE:20270103\nDTEND;VALUE=DATE:20270104"),
        ("Easy run", "DTSTART:20270103T000000\nDTEND:20270103T235900"),
        ("Easy run", "DTSTART:20270103T080000\nDTEND:20270103T070000"),
        ("Easy run", "DTSTART:20270103T080000\nDTEND;VALUE=DATE:20270104"),
        ("Easy run", f"{NEW_YORK}\nDTEND:soon"),
        ("Easy run", f"{NEW_YORK}\nDURATION:45"),
        ("Easy run", f"{NEW_YORK}\nDURATION:PT45M\nDURATION:PT50M"),
        ("Easy run", NEW_YORK),
        ("Easy run", 5),
        ("Easy run + gym", 90),
        ("Dentist", 45),
        ("Race", 240),
    ],
)
def test_a_length_that_is_not_the_runs_leaves_it_unmeasured(event):
    assert [line.amount for line in reading_of(event).plan.lines] == [UNKNOWN]


@pytest.mark.parametrize("default", [30, 60])
def test_a_calendars_default_length_is_no_evidence(default):
    reading = reading_of(*[("Easy run", default)] * 5, ("Yoga", 20), ("Long run", 110))
    assert minutes(reading) == [None] * 6 + [110]
    assert f"Events of {default} min are taken as the calendar's default" in " ".join(reading.remarks)


def test_an_hour_counts_among_lengths_that_were_chosen():
    assert minutes(reading_of(("Easy run", 45), ("Tempo", 60), ("Run", 60), ("Long run", 100))) == [45, 60, 60, 100]


@pytest.mark.parametrize("stated", ["Jog 25 min", "Easy 4 km"])
def test_events_that_only_set_time_aside_give_no_run_its_time(stated):
    reading = reading_of((stated, 75), (stated, 120), ("Long run", 240))
    assert reading.plan.lines[-1].amount == UNKNOWN
    assert "outlast" in " ".join(reading.remarks)
