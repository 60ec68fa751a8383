"""The portrait is what two years of running say of the athlete. It is small, so a cycle can keep it for the next."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from stridewatch.domain.ability.bests import Best
from stridewatch.domain.ability.effort import Effort, judged
from stridewatch.domain.ability.estimate import TESTED_FOR, Ability, Logbook
from stridewatch.domain.ability.measures import pulse
from stridewatch.domain.ability.paces import Paces, paces_for
from stridewatch.domain.ability.performance import TWO_YEARS, Performance
from stridewatch.domain.ability.progress import Progress, progress
from stridewatch.domain.ability.racing import CalendarDays
from stridewatch.domain.ability.trail import biggest_outings
from stridewatch.domain.ability.usual import Figures
from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.training.athlete import Athlete
from stridewatch.domain.training.event import Event
from stridewatch.domain.training.evidence import YEAR, earlier_days
from stridewatch.domain.training.history import History
from stridewatch.domain.training.session import Session


@dataclass(frozen=True, slots=True)
class Reading:
    """This is how one run was run."""

    effort: Effort | None = None
    usual: Figures = field(default_factory=Figures)
    best: Best | None = None
    race: Performance | None = None  # without its warm-up


UNKNOWN_READING = Reading()


@dataclass(frozen=True, slots=True)
class Portrait:
    readings: dict[str, Reading] = field(default_factory=dict)  # of the recent runs, by their first recording
    ability: Ability | None = None
    paces: Paces | None = None
    progress: Progress = field(default_factory=Progress)
    outings: tuple[Performance, ...] = ()  # of a year, that a trail race can be compared with
    first_run: date | None = None
    longest_race_m: float = 0
    race_pulse: float | None = None  # the highest mean of a year's races

    @property
    def has_a_recent_race(self) -> bool:
        ability = self.ability
        races = ability.races if ability else ()
        return any(race.was_all_out and ability and ability.day - race.result.day <= TESTED_FOR for race in races)

    def reading(self, run: Session) -> Reading:
        return self.readings.get(run.ref, UNKNOWN_READING)


def portrayed_days(today: date) -> Days:
    return Days(today - TWO_YEARS, today)


def logbook_of(athlete: Athlete, sessions: Sequence[Session], events: Sequence[Event] = ()) -> Logbook:
    every_day = Days(date.min, date.max)
    history = History(athlete, date.max, sessions)
    runs = [run for run in history.runs(every_day) if not run.unread]
    return Logbook(
        list(judged(runs, CalendarDays.of(events, athlete.run_sports))),
        [session.day for session in history.unread_runs(every_day)],
    )


def readings_of(logbook: Logbook, days: Days) -> dict[str, Reading]:
    set_by = logbook.bests
    return {
        one.run.ref: Reading(one.effort, one.usual, set_by.get(one.run.ref), one.race) for one in logbook.during(days)
    }


def portrait(logbook: Logbook, athlete: Athlete, today: date, paces_before: Paces | None = None) -> Portrait:
    this_week = athlete.week_start(today)
    runs = logbook.during(portrayed_days(today))
    if not runs:
        return Portrait()
    drawn = sketch(logbook, athlete, today, paces_before)
    return replace(
        drawn,
        readings=readings_of(logbook, Days(earlier_days(athlete, today).first, today)),
        progress=progress(logbook, this_week, drawn.ability),
        outings=biggest_outings([one.run for one in logbook.during(Days(this_week - YEAR, today))]),
        first_run=runs[0].run.day,
        longest_race_m=max((one.run.distance_m or 0 for one in runs if one.is_a_race), default=0),
    )


def sketch(logbook: Logbook, athlete: Athlete, today: date, paces_before: Paces | None = None) -> Portrait:
    """Gives just what a run is held against."""
    this_week = athlete.week_start(today)
    year = logbook.during(Days(this_week - YEAR, today))
    if not year:
        return Portrait()
    # It moves with a run or a new week, and not with every night, so that no note is rewritten without news.
    ability = logbook.ability(max(year[-1].run.day + DAY, this_week))
    return Portrait(
        ability=ability,
        paces=paces_for(ability, paces_before),
        race_pulse=max(filter(None, (pulse(one.run) for one in year if one.effort is Effort.RACE)), default=None),
    )
