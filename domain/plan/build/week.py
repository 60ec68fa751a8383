"""Lays out one week of a new plan, within what the weeks before it allow. The figures are coaching conventions."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import inf
from typing import Literal

from stridewatch.domain.core.days import SATURDAY
from stridewatch.domain.plan.build.brief import Brief
from stridewatch.domain.plan.build.days import (
    BIGGEST_WEEK_OF_ONE_RUN_M,
    MEDIUM_LONG_RUN_S,
    ORDINARY_RUN_S,
    is_near_a_race,
    longest_on,
    most_s_on,
    other_run_share,
    session_days,
    spread_out,
)
from stridewatch.domain.plan.build.library import Menu, Phase
from stridewatch.domain.plan.build.outline import Aim
from stridewatch.domain.plan.build.sessions import Session, Sessions
from stridewatch.domain.plan.build.workouts import Planned, Writer
from stridewatch.domain.plan.rules.limits import SHARE_FROM_M, SHARE_HIGH_POINTS, share_limit_pct
from stridewatch.domain.training.athlete import Level

SHARE_MARGIN_POINTS = 1
SESSIONS_FROM_M = 18_000  # a smaller week is all easy
TWO_SESSIONS_FROM_M = 35_000
TWO_SESSIONS_FROM_DAYS = 4
LONG_RUN_FROM_SHARE = 1.2  # of the shortest run. Below it, no run of the week is called long.
LONG_RUN_DAYS_BEFORE = 6  # the goal race, at the latest
SESSION_FROM_SHARE = 1.25  # of the shortest run. A day with less time holds no session.

MEDIUM_LONG_FROM_DAYS = 5
MEDIUM_LONG_FROM_S = 70 * 60  # a shorter one is written as an ordinary easy run
MEDIUM_LONG_FOR_LONG_RUNS_M = 30_000  # it is wanted where the race's recipe has long runs of this size
SECOND_LONG_DAY_SHARE = 0.55  # of the long run
SECOND_LONG_DAY_FROM_M = 25_000  # of the long run
# An ordinary easy day weighs 1 in sharing out the week.
SESSION_WEIGHT = 1.15
MEDIUM_LONG_WEIGHT = 1.55
EVE_WEIGHT = 0.75  # before the long run or a race
DAY_AFTER_WEIGHT = 0.8  # after a session

_SLACK = 1e-6  # sizes in miles do not add up exactly


@dataclass(slots=True)
class _Slot:
    day: int
    size_m: float
    most_m: float
    weight: float = 1
    session: Session | None = None
    role: Literal["easy", "session", "second long"] = "easy"


@dataclass(frozen=True, slots=True)
class Room:
    """This is what the calendar and the weeks before leave to a week."""

    days: Sequence[int]
    volume_m: float
    long_m: float
    key_days_around: frozenset[int] = frozenset()  # of its races, and -1 if the week before ended in a key run
    has_a_race: bool = False


@dataclass(slots=True)
class Layout:
    brief: Brief
    writer: Writer
    sessions: Sessions
    menu: Menu
    aim: Aim
    room: Room
    _slots: list[_Slot] = field(default_factory=list)

    def workouts(self) -> list[Planned]:
        days = self._days()
        if not days:
            return []
        long_day = self._long_day(days)
        long_m = 0 if long_day is None else self._long_m(long_day, days)
        self._slots = [self._slot(day, long_day, long_m, len(days)) for day in days if day != long_day]
        long_session = self._long_session(long_m)
        self._add_a_second_long_day(long_day, long_m)
        self._add_sessions(long_day, long_m, has_a_fast_long_run=long_session is not None)
        self._add_a_medium_long_run(long_day, long_m, len(days))
        self._fill(self.room.volume_m - long_m)

        strides_day = self._strides_day(long_day)
        planned = [self._written(slot, strides_day) for slot in self._slots]
        if long_day is not None:
            long_m = self._within_its_share(long_m, sum(one.size_m for one in planned))
            planned.append(self._long_run(long_day, long_m, long_session))
        return sorted(planned, key=lambda one: one.day)

    def _days(self) -> list[int]:
        """A small week has fewer days, and not token runs."""
        days, shortest_m = self.room.days, self.writer.ruler.shortest_m
        count = min(len(days), int(self.room.volume_m / shortest_m + _SLACK))
        needed_m = min(self.aim.needed_long_m, self.room.long_m)
        while count > 3 and max(needed_m, 1.5 * shortest_m) + (count - 1) * shortest_m > self.room.volume_m:
            count -= 1
        if count < 1:
            return []
        return spread_out(days, count, keeping=self.brief.long_day if self.brief.long_day in days else days[-1])

    def _long_day(self, days: Sequence[int]) -> int | None:
        brief, number = self.brief, self.aim.number
        usable = [
            day
            for day in days
            if not is_near_a_race(number, day, brief, for_a_long_run=True)
            and brief.days_to_the_race(number, day) >= LONG_RUN_DAYS_BEFORE
            and all(abs(day - other) > 1 for other in self.room.key_days_around)
        ]
        if self.room.has_a_race or not usable:
            return None
        return max(usable, key=lambda day: (min(self._most_long_m(day), self.aim.long_m), day == brief.long_day, day))

    def _most_long_m(self, day: int) -> float:
        return longest_on(day, self.aim.number, self.brief, self.writer.ruler, is_long=True)

    def _long_m(self, day: int, days: Sequence[int]) -> float:
        """It goes over its usual share of the week only as far as the race needs."""
        ruler, volume_m = self.writer.ruler, self.room.volume_m
        limit_pct = self._share_limit_pct(volume_m) - SHARE_MARGIN_POINTS
        usual_m = min(self.aim.long_m, volume_m * limit_pct / 100)
        needed_m = self.aim.needed_long_m + ruler.step_m * 0.99  # so that rounding down still reaches it
        stretched_m = min(needed_m, volume_m * (limit_pct + SHARE_HIGH_POINTS) / 100)
        mean_m = volume_m / len(days)
        above_the_mean_m = min(mean_m + ruler.step_m, max(self.aim.long_m, mean_m))
        wanted_m = max(usual_m, stretched_m, above_the_mean_m)
        left_by_the_others_m = volume_m - (len(days) - 1) * ruler.shortest_m
        most_m = min(self.room.long_m, self._most_long_m(day), left_by_the_others_m)
        return max(ruler.shortest_m, ruler.down(min(wanted_m, most_m)))

    def _share_limit_pct(self, week_m: float) -> int:
        return share_limit_pct(week_m, self.brief.is_for_an_ultra)

    def _within_its_share(self, long_m: float, others_m: float) -> float:
        """The other days may have held less than was meant for them."""
        ruler = self.writer.ruler
        while long_m + others_m >= SHARE_FROM_M - 1 and long_m > ruler.shortest_m:
            week_m = long_m + others_m
            is_needed = long_m < self.aim.needed_long_m + ruler.step_m or len(self._slots) < 2
            limit_pct = self._share_limit_pct(week_m + 5) + (SHARE_HIGH_POINTS if is_needed else 0)
            if 100 * long_m / week_m <= limit_pct:
                break
            long_m -= ruler.step_m
        return long_m

    def _slot(self, day: int, long_day: int | None, long_m: float, days: int) -> _Slot:
        ruler = self.writer.ruler
        beside_the_long_run_m = other_run_share(days) * long_m
        most_m = min(longest_on(day, self.aim.number, self.brief, ruler), beside_the_long_run_m or self.room.long_m)
        if days == 1:
            most_m = min(most_m, BIGGEST_WEEK_OF_ONE_RUN_M)
        is_an_eve = day + 1 == long_day or day + 1 in self.room.key_days_around
        return _Slot(day, ruler.shortest_m, max(ruler.shortest_m, most_m), EVE_WEIGHT if is_an_eve else 1)

    def _is_light(self) -> bool:
        return self.aim.is_lighter or self.room.has_a_race

    def _long_session(self, long_m: float) -> Session | None:
        if not self.aim.is_between or self.brief.level is Level.BEGINNER or self.room.volume_m < SESSIONS_FROM_M:
            return None
        return self.sessions.choose(self.menu.long, self.room.volume_m, long_m, is_light=False)

    def _add_a_second_long_day(self, long_day: int | None, long_m: float) -> None:
        """Before an ultra, the week of the shorter long run teaches running on tired legs."""
        brief, ruler = self.brief, self.writer.ruler
        if not brief.is_for_an_ultra or brief.level is Level.BEGINNER:
            return
        if not self.aim.is_between or long_m < SECOND_LONG_DAY_FROM_M or long_day is None or long_day < SATURDAY:
            return
        for slot in self._slots:
            if slot.day < SATURDAY or is_near_a_race(self.aim.number, slot.day, brief, for_a_long_run=True):
                continue
            room_m = min(self._most_long_m(slot.day), slot.size_m + self._spare_m(long_m))
            size_m = ruler.down(min(SECOND_LONG_DAY_SHARE * long_m, room_m))
            if size_m >= 2 * ruler.shortest_m:
                slot.role = "second long"
                slot.size_m = slot.most_m = size_m

    def _key_days(self, long_day: int | None) -> set[int]:
        """These are the key runs so far. The long run is taken to have had the same day in the week before."""
        key_days = {slot.day for slot in self._slots if slot.role != "easy"}
        return key_days if long_day is None else key_days | {long_day, long_day - 7}

    def _add_sessions(self, long_day: int | None, long_m: float, has_a_fast_long_run: bool) -> None:
        brief, number, ruler = self.brief, self.aim.number, self.writer.ruler
        menus = self._menus(has_a_fast_long_run)
        key_days = self._key_days(long_day) | self.room.key_days_around
        if brief.long_day == 0:
            key_days.add(7)  # next week's long run
        usable = {slot.day: slot for slot in self._slots if not is_near_a_race(number, slot.day, brief)}
        roomy = [
            day for day in usable if longest_on(day, number, brief, ruler) >= SESSION_FROM_SHARE * ruler.shortest_m
        ]
        days = session_days(roomy, len(menus), key_days)
        if brief.menu == "marathon" and self.aim.phase is Phase.SPECIFIC:
            days.reverse()  # so that race pace does not follow hard on a long run that ended in it
        for names, day in zip(menus, days, strict=False):
            slot = usable[day]
            most_m = min(longest_on(day, number, brief, ruler), long_m or inf, max(self.room.long_m, slot.most_m))
            room_m = min(most_m, slot.size_m + self._spare_m(long_m))
            if session := self.sessions.choose(names, self._week_m(long_m), room_m, self._is_light()):
                self.sessions.record(names, session, counts=self.aim.phase is Phase.TAPER or not self._is_light())
                slot.session, slot.weight, slot.role = session, SESSION_WEIGHT, "session"
                slot.size_m = self.writer.least_m(session.family, session.rung)
                slot.most_m = min(max(slot.most_m, slot.size_m), self.writer.most_m(session.family, session.rung))
        for slot in self._slots:
            if slot.role == "easy" and any(other.session and other.day == slot.day - 1 for other in self._slots):
                slot.weight = min(slot.weight, DAY_AFTER_WEIGHT)

    def _week_m(self, long_m: float) -> float:
        """This is about what the week will hold, a little less for rounding."""
        return min(self.room.volume_m, long_m + sum(slot.most_m for slot in self._slots)) - self.writer.ruler.step_m

    def _menus(self, has_a_fast_long_run: bool) -> list[tuple[str, ...]]:
        """Gives the families to draw on, for each of the week's sessions."""
        brief, menu, days = self.brief, self.menu, len(self._slots) + 1
        is_race_week = self.aim.number == brief.weeks
        least_m = SESSIONS_FROM_M / 2 if is_race_week else SESSIONS_FROM_M
        if self.room.volume_m < least_m or self.writer.walk_share:
            return []
        if brief.level is Level.BEGINNER:
            return [] if self.aim.is_cutback or self.room.has_a_race else [menu.gentle]
        has_room_for_two = days >= TWO_SESSIONS_FROM_DAYS and self.room.volume_m >= TWO_SESSIONS_FROM_M
        is_first_taper_week = self.aim.phase is Phase.TAPER and brief.weeks - self.aim.number >= 2
        is_full = (not self._is_light() or is_first_taper_week) and not any(slot.role != "easy" for slot in self._slots)
        if has_a_fast_long_run:
            return [menu.second or menu.first] if self.aim.phase is Phase.SPECIFIC else [menu.first]
        return [menu.first, menu.second] if has_room_for_two and is_full and menu.second else [menu.first]

    def _add_a_medium_long_run(self, long_day: int | None, long_m: float, days: int) -> None:
        """It is for the long races, and for any week that its days cannot hold otherwise."""
        is_needed = long_m + sum(slot.most_m for slot in self._slots) < self.room.volume_m
        is_wanted = (
            days >= MEDIUM_LONG_FROM_DAYS
            and self.brief.recipe.long_run_m >= MEDIUM_LONG_FOR_LONG_RUNS_M
            and self.aim.phase is not Phase.BASE
        )
        easy = [slot for slot in self._slots if slot.role == "easy"]
        if long_day is None or not easy or not (is_needed or (is_wanted and not self._is_light())):
            return
        slot = max(easy, key=lambda slot: min((slot.day - long_day) % 7, (long_day - slot.day) % 7))
        most_m = longest_on(slot.day, self.aim.number, self.brief, self.writer.ruler, usual_s=MEDIUM_LONG_RUN_S)
        slot.most_m = max(slot.most_m, min(most_m, other_run_share(days) * long_m))
        session_on = {other.day for other in self._slots if other.session}
        if not is_needed and not {slot.day - 1, slot.day + 1} <= session_on:
            slot.weight = MEDIUM_LONG_WEIGHT

    def _spare_m(self, long_m: float) -> float:
        return self.room.volume_m - long_m - sum(slot.size_m for slot in self._slots)

    def _fill(self, total_m: float) -> None:
        """Deals the total out to the days by their weights, one step at a time."""
        step_m = self.writer.ruler.step_m
        while sum(slot.size_m for slot in self._slots) + step_m <= total_m + _SLACK:
            roomy = [slot for slot in self._slots if slot.size_m + step_m <= slot.most_m + _SLACK]
            if not roomy:
                return
            min(roomy, key=lambda slot: (slot.size_m + step_m) / slot.weight).size_m += step_m

    def _strides_day(self, long_day: int | None) -> int | None:
        """Strides go on the shortest easy run that does not follow a key run."""
        if self.writer.walk_share:
            return None
        key_days = self._key_days(long_day)
        easy = [
            slot for slot in self._slots if slot.role == "easy" and slot.day - 1 not in key_days and slot.weight <= 1
        ]
        roomy = [slot for slot in easy if self.writer.with_strides(slot.day, slot.size_m).time_s <= self._most_s(slot)]
        return min(roomy, key=lambda slot: slot.size_m).day if roomy else None

    def _most_s(self, slot: _Slot) -> float:
        usual_s = MEDIUM_LONG_RUN_S if slot.size_m > self.writer.ruler.run_in(ORDINARY_RUN_S) else ORDINARY_RUN_S
        return most_s_on(slot.day, self.aim.number, self.brief, usual_s)

    def _written(self, slot: _Slot, strides_day: int | None) -> Planned:
        writer, session = self.writer, slot.session
        if session:
            planned = writer.quality(slot.day, session.name, session.family, session.rung, slot.size_m + _SLACK)
            if planned.time_s <= self._most_s(slot):
                return planned
            return writer.easy(slot.day, writer.ruler.down(slot.size_m))
        if slot.role == "second long":
            return writer.long(slot.day, slot.size_m, "With the other long run, it teaches you to run on tired legs.")
        if slot.weight == MEDIUM_LONG_WEIGHT and slot.size_m >= writer.ruler.run_in(MEDIUM_LONG_FROM_S):
            medium = writer.easy(slot.day, slot.size_m, "Adds endurance between the long runs.")
            return replace(medium, family="medium")
        if slot.day == strides_day:
            return writer.with_strides(slot.day, slot.size_m)
        return writer.easy(slot.day, slot.size_m)

    def _long_run(self, day: int, size_m: float, session: Session | None) -> Planned:
        writer = self.writer
        if session and writer.least_m(session.family, session.rung) <= size_m:
            self.sessions.record(self.menu.long, session)
            return writer.quality(day, session.name, session.family, session.rung, size_m + _SLACK)
        if size_m >= LONG_RUN_FROM_SHARE * writer.ruler.shortest_m:
            return writer.long(day, size_m)
        return writer.easy(day, size_m)
