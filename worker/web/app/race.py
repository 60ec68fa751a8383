"""Race: the goal and its chance, the course, the card and the crew sheet."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from stridewatch.domain.core.clock import time_of_day
from stridewatch.domain.errors import InputError, StoreError
from stridewatch.domain.race.brief import Style
from stridewatch.domain.race.strategy import Strategy
from stridewatch.worker.usecases.race_card import CardWish, race_card
from stridewatch.worker.usecases.race_inputs import AboutTheRace
from stridewatch.worker.usecases.race_predict import races_ahead
from stridewatch.worker.usecases.race_set import set_up_race
from stridewatch.worker.views.app.race import race_view
from stridewatch.worker.views.crew_sheet import crew_report
from stridewatch.worker.views.race_card import card_report, card_style
from stridewatch.worker.web.app.form import Form, required
from stridewatch.worker.web.app.visit import Action, Done, NotShared, Page, Screen, Visit

LONGEST_FUEL = 500  # characters


def page(visit: Visit, query: Form) -> Screen:
    ahead = races_ahead(visit.shown, visit.athlete_id, query.day("on", "That"), visit.now)
    return Screen("race", "race", {"race": race_view(ahead)})


def card_page(visit: Visit, query: Form) -> Screen:
    plan = _strategy(visit, query, for_the_crew=False)
    return Screen("sheet", "race", {"blocks": card_report(plan), "style": card_style(plan), "day": plan.brief.day})


def crew_page(visit: Visit, query: Form) -> Screen:
    plan = _strategy(visit, query, for_the_crew=True)
    return Screen("sheet", "race", {"blocks": crew_report(plan), "style": "sheet", "day": plan.brief.day})


def set_up(visit: Visit, form: Form) -> Done:
    _require_cards(visit)
    day = required(form.day("on", "That"), "a race")
    with TemporaryDirectory(prefix="stridewatch-upload-") as folder:
        about = AboutTheRace(
            distance=form.text("distance") or None,
            goal=form.text("goal") or None,
            style=form.choice("style", Style),
            start=time_of_day(form.text("start")) if form.text("start") else None,
            fuel=form.text("fuel")[:LONGEST_FUEL] or None,
            is_first_race=form.yes_or_no("first"),
            gpx=_saved(form, "course", Path(folder, "The course")),
            stations=_saved(form, "stations", Path(folder, "The stations")),
        )
        try:
            set_up_race(visit.runtime, visit.athlete_id, about, day, now=visit.now)
        except StoreError:
            raise
        except InputError as error:
            raise InputError(str(error).replace(folder + os.sep, "")) from None
    return Done(["Saved. The card and the crew sheet follow it."])


def clear(visit: Visit, form: Form) -> Done:
    _require_cards(visit)
    day = required(form.day("on", "That"), "a race")
    set_up_race(visit.runtime, visit.athlete_id, AboutTheRace(), day, start_afresh=True, now=visit.now)
    return Done(["Cleared. Only the calendar's entry counts now."])


def _strategy(visit: Visit, query: Form, for_the_crew: bool) -> Strategy:
    _require_cards(visit)
    wish = CardWish(day=query.day("on", "That"), for_the_crew=for_the_crew)
    return race_card(visit.shown, visit.athlete_id, wish, visit.seat.athlete.on_own_clock(visit.now))


def _require_cards(visit: Visit) -> None:
    if not visit.seat.gets_cards:
        raise NotShared


def _saved(form: Form, name: str, path: Path) -> Path | None:
    """Messages call a file by the name of its path. The browser's own name for it is never used."""
    if name not in form.uploads:
        return None
    path.write_bytes(form.uploads[name].content)
    return path


PAGES: dict[str, Page] = {"race": page, "card": card_page, "crew": crew_page}
ACTIONS: dict[str, Action] = {"set-race": set_up, "clear-race": clear}
