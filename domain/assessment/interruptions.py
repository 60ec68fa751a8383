"""Marks the weeks that a short illness or a trip has cut into. The figures are coaching conventions."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date

from stridewatch.domain.assessment.comeback import MOST_EASY_DAYS
from stridewatch.domain.assessment.timeline import Timeline, days_of
from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.plan.week import Interruption, Week

SHORT_UP_TO_DAYS = 14  # after a longer break, the runner builds up afresh
FROM_DAYS = 3  # of a week


def with_interruptions(line: Timeline) -> Timeline:
    first = days_of(line.weeks[0]).first - (SHORT_UP_TO_DAYS + MOST_EASY_DAYS + 1) * DAY
    last = days_of(line.weeks[-1]).last
    unwell_on = {day for spell in line.unwell for day in Days(max(spell.first, first), min(spell.last, last))}
    unwell = {day for spell in _short_spells(unwell_on) for day in _with_its_return(spell)}
    away = {day for spell in _short_spells(line.history.athlete.blocked.dates) for day in spell}
    if not (unwell or away):
        return line

    def marked(week: Week) -> Week:
        for days, interruption in ((unwell, Interruption.UNWELL), (away, Interruption.AWAY)):
            if len(days.intersection(days_of(week))) >= FROM_DAYS:
                return replace(week, interruption=interruption)
        return week

    return replace(line, weeks=[marked(week) for week in line.weeks])


def _short_spells(days: Iterable[date]) -> Iterator[Days]:
    spells: list[Days] = []
    for day in sorted(days):
        goes_on = spells and day == spells[-1].last + DAY
        spells.append(Days(spells.pop().first if goes_on else day, day))
    return (spell for spell in spells if len(spell) <= SHORT_UP_TO_DAYS)


def _with_its_return(spell: Days) -> Days:
    return Days(spell.first, spell.last + min(len(spell), MOST_EASY_DAYS) * DAY)
