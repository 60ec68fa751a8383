"""Fills in the templates of the pages, in which every text is escaped."""

from functools import cache
from importlib.resources import files

from jinja2 import Environment

from stridewatch.domain.core import wording
from stridewatch.domain.programme import guidance
from stridewatch.domain.squad.roster import Need
from stridewatch.domain.training.history import GARMIN_CREDIT
from stridewatch.worker.views.app.wording import (
    blocks_without_commands,
    dated,
    how_soon,
    named_with_its_size,
    without_commands,
)
from stridewatch.worker.views.built_plan import HEALTH_SCREEN
from stridewatch.worker.views.execution import NO_REPEATS
from stridewatch.worker.views.page import templates

ASSETS = {"page.css": "text/css", "app.css": "text/css", "icon.svg": "image/svg+xml"}
_FILTERS = (
    wording.capitalised,
    wording.count,
    wording.date_range,
    wording.day_name,
    wording.short_date,
    blocks_without_commands,
    dated,
    how_soon,
    named_with_its_size,
    without_commands,
)


def rendered(template: str, **values: object) -> str:
    return _environment().get_template(f"app/{template}.html").render(values)


@cache
def asset(name: str) -> bytes:
    return files("stridewatch.worker.views").joinpath("templates", name).read_bytes()


@cache
def _environment() -> Environment:
    environment = templates()
    environment.filters.update({function.__name__: function for function in _FILTERS})
    environment.globals.update(
        guidance=guidance, Need=Need, HEALTH_SCREEN=HEALTH_SCREEN, GARMIN_CREDIT=GARMIN_CREDIT, NO_REPEATS=NO_REPEATS
    )
    return environment
