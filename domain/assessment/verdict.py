"""What stands in the way of an all-clear. Every note, command and page asks here before it reassures."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from stridewatch.domain.assessment.comeback import Comeback
from stridewatch.domain.assessment.respite import Respite
from stridewatch.domain.assessment.timeline import Timeline
from stridewatch.domain.core.days import DAY, WEEK, Days
from stridewatch.domain.core.finding import Finding
from stridewatch.domain.core.wording import capitalised, count, day_name, listed, short_date
from stridewatch.domain.health.level import Health
from stridewatch.domain.health.signs import logged_as_off
from stridewatch.domain.memory.complaints import emergency_said_to_be_over, lapsed_unanswered
from stridewatch.domain.memory.memo import Memory
from stridewatch.domain.training.absence import absences
from stridewatch.domain.training.athlete import HealthNotes
from stridewatch.domain.training.evidence import Evidence, Feed, recent_days
from stridewatch.domain.workout.kind import Kind

NEAR = 14 * DAY  # what lies further ahead can wait
REST_AFTER_A_GOAL = 3 * WEEK  # for so long after a goal race, an empty calendar is taken for rest
# Running has stopped after so many days without a run: sooner where several planned runs went by.
STOPPED_AFTER_DAYS = 14
STOPPED_ON_A_PLAN_AFTER_DAYS = 7
SEVERAL_RUNS = 2

DOCTOR_FIRST = "Train again only once a doctor has seen you, and then ease back in."
NO_PLAN = "No runs are planned ahead."
FEED_NAMES = {Feed.STRAVA: "Strava", Feed.FOLDER: "the watched folder"}


@dataclass(frozen=True, slots=True)
class Verdict:
    """Each text is a whole sentence that a coach may read too. None means that there is nothing of the kind."""

    health: Health
    warnings: Sequence[Finding]  # worst first, whether they have a note or not
    let_stand: Sequence[Finding]  # the warnings that the athlete has accepted or snoozed
    unread: str | None  # what the checks could not see
    unsized: str | None  # coming runs that they could not measure
    stopped: str | None
    easing: str | None  # how to take the next days, after a break, a race or a big effort
    has_no_plan: bool
    rests_after_a_goal: bool

    @property
    def is_all_known(self) -> bool:
        return not (self.unread or self.unsized)

    @property
    def is_clear(self) -> bool:
        """Whether every check ran, on enough data, and found nothing."""
        is_open = self.health.is_open or self.warnings or self.let_stand or self.stopped or self.has_no_plan
        return self.is_all_known and not is_open

    def warnings_until(self, day: date) -> list[Finding]:
        """These bear on a race of that day, whether the athlete has let them stand or not."""
        return [finding for finding in (*self.warnings, *self.let_stand) if finding.day <= day]


def feed_name(feed: Feed) -> str:
    return FEED_NAMES.get(feed, f"your {feed}")


def what_is_unread(line: Timeline, evidence: Evidence) -> str | None:
    history = line.history
    if failed := [feed_name(source.feed) for source in evidence.sources.values() if source.problem]:
        return f"{capitalised(listed(failed))} could not be read."
    lately = Days(history.this_week - WEEK, history.today)
    if unread := len(history.unread_runs(lately)) + evidence.undated_rows:
        return f"{count(unread, 'recent activity', 'recent activities')} could not be read."
    if unread_days := [day for day in history.unread_days if day in lately]:
        return f"Training from {short_date(min(unread_days))} on has not all been read."
    return "The last three weeks could not be read." if line.is_blind else None


def what_is_unsized(line: Timeline) -> str | None:
    near = [workout for workout in line.still_to_run if workout.day - line.history.today <= NEAR]
    unsized = [one for one in near if not (one.event.is_hidden or one.is_race or line.as_run(one).distance_m)]
    return f"No distance or time is known for {count(len(unsized), 'coming run')}." if unsized else None


def rests_after_a_goal(line: Timeline) -> bool:
    today = line.history.today
    lately = line.planned(Days(today - REST_AFTER_A_GOAL, today))
    return any(workout.is_goal_race and workout.event.id in line.done_as for workout in lately)


def since_when_stopped(line: Timeline) -> str | None:
    """Speaks only of days that were all read, and that no illness, holiday or race accounts for."""
    history = line.history
    window = recent_days(history.athlete, history.today)
    runs = history.runs(window)
    idle = Days(runs[-1].day + DAY if runs else window.first, history.today - DAY)
    not_run = [workout for workout in line.not_run if workout.day in idle]
    after_days = STOPPED_ON_A_PLAN_AFTER_DAYS if len(not_run) >= SEVERAL_RUNS else STOPPED_AFTER_DAYS
    if len(idle) < after_days or history.count_unread_days(idle) or history.unread_runs(idle.padded(1)):
        return None
    latest = Days(idle.last - (after_days - 1) * DAY, history.today)
    if line.was_unwell(latest) or absences(line.marked, latest) or rests_after_a_goal(line):
        return None
    return f"No run since {day_name(runs[-1].day)}." if runs else "No run in six weeks."


def how_to_ease(
    line: Timeline, evidence: Evidence, memory: Memory, comeback: Comeback | None, respites: Sequence[Respite]
) -> Iterator[str]:
    """Yields what holds from today on, the strictest first. It names no illness and no sign."""
    today = line.history.today
    if emergency_said_to_be_over(memory, today) and line.history.athlete.health_notes is not HealthNotes.OFF:
        yield DOCTOR_FIRST
    if comeback and today <= comeback.easy_days.last:
        yield f"Ease back in: short and easy up to {day_name(comeback.easy_days.last)}, then one lighter hard run."
    for respite in respites:
        if today in respite.days:
            yield f"{respite.cause} {respite.advice}"
    if comeback and comeback.awaits_its_first_hard_run(line):
        yield "Make your first hard run since the break a lighter one."
    has_a_hard_run = any(one.kind is Kind.HARD and one.day - today < WEEK for one in line.still_to_run)
    if has_a_hard_run and logged_as_off(evidence.wellness, today):
        yield "Make hard runs easy ones until you feel fresh again."
    reported_on = lapsed_unanswered(memory, today)
    if reported_on and line.history.athlete.health_notes is not HealthNotes.OFF:
        yield f"Run hard or long only if what you reported on {short_date(reported_on)} has gone. If it has not, say so."
