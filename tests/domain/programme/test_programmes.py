import re
from dataclasses import replace
from datetime import UTC, date, datetime
from itertools import pairwise
from string import Formatter
from zoneinfo import ZoneInfo

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from stridewatch.domain.core.days import DAY
from stridewatch.domain.memory.attempt import Attempt
from stridewatch.domain.memory.memo import Memory
from stridewatch.domain.notes.replies import Reply
from stridewatch.domain.programme import guidance
from stridewatch.domain.programme.answers import read_answers
from stridewatch.domain.programme.attempt import attempt_in
from stridewatch.domain.programme.definition import AnswerKind
from stridewatch.domain.programme.enrolment import Enrolment, Route
from stridewatch.domain.programme.facts import parts_of
from stridewatch.domain.programme.ladder import Move
from stridewatch.domain.programme.learner import Learner
from stridewatch.domain.programme.routes import questions_on, ranked, read_route, recommended
from stridewatch.domain.training.athlete import Athlete
from stridewatch.providers.programmes.catalogue import names, programme
from stridewatch.worker.views.markdown import as_markdown
from stridewatch.worker.views.programme import guide, progress_report
from tests.beginners import CYCLIST, SWIMMER

SATURDAY = date(2026, 2, 14)
BIKE, SWIM = programme("bike-commute"), programme("swim")


def learner(name, answers, routes=()):
    read = read_answers(programme(name).questions, answers)
    assert (read.missing, read.unclear) == ([], [])
    enrolment = Enrolment(name, SATURDAY, read.answers, tuple(routes))
    return Learner(programme(name), enrolment, Athlete("i1", ZoneInfo("UTC")), Memory(), SATURDAY)


def after(person, days, met=True, feeling=4, fright=False):
    person = replace(person, today=person.today + days * DAY)
    attempt = Attempt(person.today, met=met, feeling=feeling, fright=fright)
    memo = person.memo_of(attempt, len(person.attempts), "a test", datetime.now(UTC))
    return replace(person, memory=Memory([*person.memory.memos, memo]))


def answer_to(question):
    least, most = question.range
    by_kind = {
        AnswerKind.CHOICE: st.sampled_from(question.choices),
        AnswerKind.CHOICES: st.lists(st.sampled_from(question.choices), min_size=1).map(", ".join),
        AnswerKind.TIME: st.times().map(lambda time: f"{time:%I:%M%p}"),
        AnswerKind.TEXT: st.just("{a} <b>thing</b>"),
    }
    return by_kind.get(question.kind, st.integers(int(least + 0.99), int(min(most, least + 70))).map(str))


def answers_to(questions):
    return st.fixed_dictionaries({question.name: answer_to(question) for question in questions})


people = st.sampled_from(names()).flatmap(lambda n: answers_to(programme(n).questions).map(lambda a: learner(n, a)))
sessions = st.lists(
    st.tuples(
        st.sampled_from([0, 1, 2, 2, 3, 3, 3, 7, 20]),
        st.sampled_from([*[True] * 8, False, None]),
        st.sampled_from([None, 2, 3, 4, 4, 4, 5, 5]),
        st.sampled_from([*[False] * 15, True]),
    ),
    min_size=25,
    max_size=45,
)


@settings(max_examples=35)
@given(people, sessions)
def test_no_step_is_skipped_and_only_a_met_signal_moves_anyone_up(person, lived):
    for days, met, feeling, fright in lived:
        before, person = person, after(person, days, met, feeling, fright)
        waited = replace(before, today=person.today)
        assert waited.ladder.step <= before.ladder.step
        if person.ladder.step > waited.ladder.step and days:
            assert person.ladder.step == waited.ladder.step + 1
            assert met and not fright and (feeling or 0) >= waited.ladder.stage.least_feeling
    ids = [stage.id for stage in person.ladder.stages]
    steps = [ids.index(turn.stage.id) for turn in person.ladder.turns] + [person.ladder.step]
    assert all(abs(later - earlier) <= 1 for earlier, later in pairwise(steps))
    ups = [turn.day for turn in person.ladder.turns if turn.move is Move.UP and not turn.stage.is_check]
    assert len(ups) == len(set(ups))


def test_deep_water_is_never_offered_without_its_conditions():
    offers = []

    @settings(max_examples=50)
    @example(SWIMMER, False, [(3, True, 4, False)] * 24)
    @given(answers_to(SWIM.questions), st.booleans(), sessions)
    def live(answers, is_skilled, lived):
        skills = dict.fromkeys(
            ("walk", "bubbles", "face_in", "front_float", "back_float", "glide", "stand_up"), "alone"
        )
        person = learner("swim", answers | (skills | {"can_stand": "yes", "condition": "no"} if is_skilled else {}))
        for session in lived:
            person = after(person, *session)
            words = " ".join(
                [guidance.next_step(person), *(guidance.briefing(person, person.offered) if person.offered else ())]
            )
            if re.search("deeper water|in deep water|tread|deep end|out of your depth", words):
                offers.append(person.offered.id)
                facts, has_kicked = (
                    person.facts,
                    any(t.stage.id == "6" and t.move is Move.UP for t in person.ladder.turns),
                )
                assert facts["deep_water"] == facts["lifeguard"] == facts["can_stand"] == "yes"
                assert has_kicked or facts["kick"] == "alone"
                assert "told the lifeguard" in words and "only if you want to" in words

    live()
    assert {"D1", "D2", "D3", "D4"} <= set(offers)


@settings(max_examples=50)
@given(st.lists(answers_to(questions_on(BIKE.routes)), min_size=2, max_size=3))
def test_a_vetoed_route_is_never_called_safe(answers):
    routes = [Route(f"Way {number}", one) for number, one in enumerate(answers)]
    person = after(after(learner("bike-commute", CYCLIST, routes), 0), 0)
    words = as_markdown([*guide(person), *progress_report(person)])
    for route in routes:
        lane, speed = route.answers["lane"], float(route.answers["speed"])
        if lane == "none" or (speed > 50 and lane != "separated"):
            [line] = [line for line in words.splitlines() if route.name in line]
            assert "ruled out" in line and not re.search("good|usable|safe", line)


@settings(max_examples=35)
@given(people, sessions)
def test_every_output_ends_with_encouragement_and_one_next_step(person, lived):
    for session in lived[: len(lived) - 25]:
        person = after(person, *session)
    for blocks in (guide(person), progress_report(person)):
        assert [block for block in blocks if str(block).startswith("Next:")] == [blocks[-1]]
        assert blocks[-2] in person.programme.encouragement.values() or "no hurry" in blocks[-2]


@pytest.mark.parametrize("name", names())
def test_a_file_names_only_facts_that_exist(name):
    chosen, written = programme(name), repr(programme(name))
    questions = [*chosen.questions, *(questions_on(chosen.routes) if chosen.routes else ())]
    known = {q.name: q for q in questions} | {
        fact: None for q in questions for m in q.means.values() for fact in m if fact not in {q.name for q in questions}
    }
    known |= dict.fromkeys(
        ("distance", "ride_min", "leave", "lowest_c", "highest_c", "gust_kmh", "rain", "thunder", "dark")
        if chosen.journey
        else ()
    )
    conditions = [one for listed in re.findall(r"when=\((.*?)\)", written) for one in re.findall("'(.*?)'", listed)]
    assert conditions
    for fact, sign, value in map(parts_of, conditions):
        assert (
            sign != "="
            or known[fact] is None
            or known[fact].kind != "choice"
            or set(value.split("|")) <= set(known[fact].choices)
        )
        assert fact in known
    assert {
        field for text in re.findall(r"\{\w+\}", written) for _, field, _, _ in Formatter().parse(text)
    } <= known.keys()
    assert chosen.encouragement.keys() == set(Move)


@pytest.mark.parametrize(
    ("skills", "step"),
    [({}, "2"), ({"walk": "help"}, "1"), ({"bubbles": "alone", "face_in": "alone", "kick": "alone"}, "3"),
     (dict.fromkeys(("bubbles", "face_in", "front_float", "back_float", "stand_up"), "alone"), "5"),
     (dict.fromkeys(("bubbles", "face_in", "front_float", "back_float", "stand_up", "glide", "kick"), "alone"), "7")],
)  # fmt: skip
def test_the_opening_check_sets_the_first_step(skills, step):
    assert learner("swim", SWIMMER | skills).ladder.stage.id == step


@pytest.mark.parametrize("minutes", range(15, 91, 5))
def test_a_session_fills_the_pool_time(minutes):
    person = learner("swim", SWIMMER | {"minutes": str(minutes)})
    plan = [length for length, _ in guidance.session_plan(person, person.ladder.stage)]
    assert (sum(plan), len(plan), min(plan) > 0) == (minutes, 5 if minutes < 30 else 6, True)
    assert minutes != 40 or plan == [5, 8, 8, 8, 6, 5]


def test_an_instructor_is_suggested_after_four_sessions_without_a_new_step():
    person = learner("swim", SWIMMER)
    said = [SWIM.if_stuck in guidance.remarks(person := after(person, 3, met=False)) for _ in range(4)]
    assert said == [False, False, False, True]


@pytest.mark.parametrize(
    ("answers", "gaps"),
    [({}, [0, 0, 1, 2, 2, 4, 2, 5, 1, 1, 5, 1, 1]), ({"km": "13"}, [0, 0, 1, 2, 2, 5, 2, 4, 2, 5, 1, 1, 5, 1, 1]),
     ({"days": "1"}, [0, 0, 1, 2, 2, 1, 7, 7, 7])],
)  # fmt: skip
def test_the_bike_ladder_ends_only_when_the_target_has_held_for_two_weeks(answers, gaps):
    person = learner("bike-commute", CYCLIST | answers)
    reached = [(person := after(person, days)).ladder.stage is None for days in gaps]
    assert reached == [False] * (len(gaps) - 1) + [True]


def test_routes_are_scored_as_the_rule_book_says():
    typed = [
        "Main road: km=6 speed=70 lane=painted junctions=0 hills=1 surface=smooth lighting=all",
        "Canal: km = 5 mi, speed=20mph, lane=Separated, junctions=1, hills=4,5; surface=rough lighting=some",
        "Park: km=7 speed=30 lane=quiet junctions=1 hills=5 surface=smooth lighting=some",
    ]
    routes = [read_route(BIKE.routes, text)[0] for text in typed]
    assert [(one.route.name, one.score) for one in ranked(BIKE.routes, routes)] == [
        ("Park", 18),
        ("Canal", 18),
        ("Main road", 13),
    ]
    assert recommended(BIKE.routes, routes[:1]) is None


@pytest.mark.parametrize(
    ("reply", "read"),
    [("done 4", (0, True, 4, False)), ("Done, 4/5!", (0, True, 4, False)), ("done", (0, True, None, False)),
     ("4", (0, None, 4, False)), ("not yet 2", (0, False, 2, False)), ("Not yet, legs sank", (0, False, None, False)),
     ("yesterday: done 5", (1, True, 5, False)), ("done 3 on thu", (2, True, 3, False)),
     ("done 3 widths", (0, True, None, False)), ("done 4, sun was out", (0, True, 4, False)),
     ("done 5, no panic at all", (0, True, 5, False)), ("done 3 but I panicked once", (0, True, 3, True)),
     ("not yet panicked", (0, False, None, True)), ("near miss at the bridge", (0, None, None, True)),
     ("done 4 felt great", (0, True, 4, False)), ("done 4 👍", (0, True, 4, False)), ("done 4, sun", (0, True, 4, False)),
     ("done 4, no brakes and crashed", (0, True, 4, True)), ("couldn't stand and panicked", (0, None, None, True)),
     ("near miss yesterday", (1, None, None, True)), ("done 5 km", (0, True, None, False)), ("no", (0, False, None, False)),
     ("passed out in the pool", None), ("done nothing this week", None), ("bought a crash helmet", None),
     ("Done. Felt like a 4", (0, True, 4, False)), ("no panic this time! done 5", (0, True, 5, False)),
     ("I was scared but done 4", (0, True, 4, False)), ("done 4, fell off and hit my head", (0, True, 4, True)),
     ("a car nearly hit me", (0, None, None, True)), ("bike check passed", (0, True, None, False)),
     ("done 8/10", (0, True, None, False)), ("done 4/10", (0, True, None, False)),
     ("done?", None), ("no idea what this is", None), ("yesterday was busy", None), ("didn't panic", None), ("40", None)],
)  # fmt: skip
def test_replies_as_people_type_them(reply, read):
    attempt = attempt_in(Reply("", None, reply).words, SATURDAY, lambda _: SATURDAY)
    assert read == (attempt and ((SATURDAY - attempt.day).days, attempt.met, attempt.feeling, attempt.fright))


def test_a_changed_answer_takes_no_passed_step_away():
    person = learner("bike-commute", CYCLIST)
    for days in (0, 0, 1, 2, 2, 4, 2):
        person = after(person, days)
    moved = replace(person, enrolment=replace(person.enrolment, answers=person.enrolment.answers | {"km": "13"}))
    assert moved.ladder.stage.id == person.ladder.stage.id == "6"


def test_running_every_day_moves_nobody_up():
    person = learner("run-walk", {"symptoms": "no", "can_walk": "yes"})
    assert {(person := after(person, 1)).ladder.stage.id for _ in range(10)} == {"2"}
