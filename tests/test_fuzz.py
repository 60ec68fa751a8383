"""Whatever is typed, our parsers give a result or a clear error. Their time is measured in bench/test_parsers.py."""

import os
from contextlib import suppress
from datetime import UTC, date, datetime, time
from io import BytesIO
from math import isfinite
from zoneinfo import ZoneInfo

from hypothesis import given, settings
from hypothesis import strategies as st

from stridewatch.domain.core.units import Units
from stridewatch.domain.errors import InputError
from stridewatch.domain.memory.memo import Memory
from stridewatch.domain.notes.ledger import Entry, Standing
from stridewatch.domain.notes.note import Note, Posted
from stridewatch.domain.notes.replies import as_memo, interpret_reply, replies_in
from stridewatch.domain.plan.reading import Hints
from stridewatch.domain.plan.rules.catalogue import check
from stridewatch.domain.plan.written import Runner, as_plan
from stridewatch.domain.programme.answers import standard_form
from stridewatch.domain.programme.attempt import attempt_in
from stridewatch.domain.programme.routes import read_route
from stridewatch.domain.race.goal import goal_in, goals_s, race_m, start_in
from stridewatch.domain.training.event import NOTE, Event
from stridewatch.domain.workout.shorthand.lengths import Dialect
from stridewatch.domain.workout.title import read_title
from stridewatch.providers.files.imports.archives import File
from stridewatch.providers.files.imports.imported import Habits
from stridewatch.providers.files.imports.read import read_file
from stridewatch.providers.files.plans.read import read_plan
from stridewatch.providers.files.routes import read_legs, read_stations
from stridewatch.providers.programmes.catalogue import programme

DAY = date(2026, 2, 16)
fuzzed = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", 150)))

PIECES = """
0 1 4 5 6 12 60 400 1,000 3.5 .5 1e9 9999999999 ٣ ² ½ -1 nan inf x × + - / : . , ; ( ) ' " @ % = km k mi m ft h min s
d+ vert mph pm am easy long rest tempo race half marathon goal start sub warm-up with last then total repeat times
3:30 25:61 0:00 2026-02-30 2026-02-16 0001-01-01 9999-12-31 01/02 31.12.26 Feb Mon Tue Sun week W1 done not yet
yesterday fright ok snooze 2w apply recovered from no pain chest speed= lane= km=
"""
WORDS = PIECES.split()
phrases = st.lists(
    st.tuples(st.sampled_from(WORDS) | st.text(max_size=3), st.sampled_from(["", " ", " "])), max_size=9
).map(lambda parts: "".join(word + gap for word, gap in parts))


def tables(*samples):
    """Sound tables with a few cells spoilt, since random text seldom gets past the header."""

    def spoil(sample, changes, separator):
        rows = [line.split(",") for line in sample.splitlines()]
        for row, column, text in changes:
            rows[row % len(rows)][column % len(rows[0])] = text
        return "\n".join(map(separator.join, rows)).encode(errors="replace")

    changes = st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9), phrases | st.sampled_from(WORDS)), max_size=3)
    return st.builds(spoil, st.sampled_from(samples), changes, st.sampled_from(",,;\t|")) | st.binary(max_size=60)


def read_a_title(text):
    for units in (None, Units.MI):
        amount = read_title(text, Dialect(units)).amount
        assert all(
            isfinite(figure) and figure >= 0
            for figure in (amount.distance_m, amount.timed_s, read_title(text).climb_m or 0)
        )
    goal_in([text], 42_195), start_in([text])


def read_a_reply(text):
    note = Note("plan:2026-02-16", DAY, "Plan", "Text")
    event = Event("1", NOTE, DAY, DAY, note.title, note.description(f"\n{text}"), external_id=f"stridewatch:{note.key}")
    for reply in replies_in(Posted.read(event)):
        memo = as_memo(reply, DAY, datetime.now(UTC))
        assert interpret_reply(memo, reply, Entry(note.key, Standing.LIVE, DAY), Memory()).confirmation
        attempt = attempt_in(reply.words, DAY, lambda _: DAY)
        assert attempt is None or (attempt.is_reported and attempt.day <= DAY)


def read_an_option(text):
    bike = programme("bike-commute")
    for read in (lambda: race_m(text, None), lambda: goals_s(text, 42_195)):
        with suppress(InputError):
            assert read()
    assert read_route(bike.routes, text)[1]
    for question in bike.questions:
        answer = standard_form(question, text)
        assert answer is None or standard_form(question, answer) == answer


def read_a_plan(content):
    with suppress(InputError):
        plan = read_plan(content, Hints(Units.KM)).plan
        check(as_plan(plan, Runner(race_m=21_100, pace_s_per_km=330)))


def read_a_route(content):
    with suppress(InputError):
        assert all(isfinite(leg.distance_m + leg.up_m) for leg in read_legs(content))
    with suppress(InputError):
        assert all(isfinite(station.at_m + (station.cutoff_s or 0)) for station in read_stations(content, time(5)))


def read_an_export(content):
    parts = read_file(File("activities.csv", lambda: BytesIO(content)), Habits(ZoneInfo("Pacific/Auckland")))
    recordings = [recording for part in parts for recording in part.recordings]
    assert all(isfinite(one.distance_m or 0) and (one.moving_s or 0) >= 0 for one in recordings)
    return recordings


PLANS = (
    "week,day,type,km\n1,Tue,easy,8\n1,Sun,long,16\n2,Tue,tempo,9\n3,Sun,race,21.1",
    "Week,Mon,Tue,Sat,Sun,Total\n1,rest,8 km,6x800m,16 km,30\n2,rest,45 min,5,18,31",
    "date,workout,minutes,climb\n2026-02-17,easy,40,100\n2026-02-22,long run,120,900\n2026-02-24,hills,50,300",
)
ROUTES = (
    "name,km,up_m,down_m,terrain,water\nHut,4,600,0,trail,yes\nTop,2,400,0,trail,no",
    "name,km,cutoff,stop_min\nAid,20,09:30,5\nEnd,50,12h,0",
)
EXPORTS = (
    "Activity Type,Date,Title,Distance,Time,Avg HR,Total Ascent\nRunning,2026-02-10 07:00:00,Run,10.00,00:50:00,150,40\n"
    "Cycling,2026-02-11 07:00:00,Ride,30.00,01:10:00,--,--",
    "Activity ID,Activity Date,Activity Name,Activity Type,Activity Description,Elapsed Time,Distance,Filename\n1,2026-02-10 07:00:00,Run,Run,,3000,10,a.fit\n2,2026-02-11 07:00:00,Run,Run,,3000,10,b.fit",
    "id,start_date_local,type,name,moving_time,distance\ni1,2026-02-10T07:00:00,Run,Run,3000,10000\ni2,2026-02-11T07:00:00,Run,Run,3000,9000",
)


@fuzzed
@given(phrases)
def test_titles_replies_and_options(text):
    read_a_title(text)
    read_a_reply(text)
    read_an_option(text)


@fuzzed
@given(tables(*PLANS))
def test_plans(content):
    read_a_plan(content)


@fuzzed
@given(tables(*ROUTES))
def test_legs_and_stations(content):
    read_a_route(content)


@fuzzed
@given(tables(*EXPORTS))
def test_exports(content):
    read_an_export(content)


def test_the_sound_samples_are_read():
    assert all(read_plan(sample.encode(), Hints(Units.KM)).plan.weeks for sample in PLANS)
    assert (len(read_legs(ROUTES[0].encode())), len(read_stations(ROUTES[1].encode(), time(5)))) == (2, 2)
    assert [len(read_an_export(one.encode())) for one in EXPORTS] == [2, 2, 2]
