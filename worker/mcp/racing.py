"""The tools for a day ahead: a prediction, a race card and a hike."""

from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from stridewatch.domain.core.clock import time_of_day
from stridewatch.domain.core.finding import Severity
from stridewatch.domain.core.wording import clock_time, plain
from stridewatch.domain.hike.findings import findings
from stridewatch.domain.hike.route import Hike, Leg
from stridewatch.domain.hike.timetable import time_of_day_text
from stridewatch.domain.outdoors.place import Place
from stridewatch.worker.mcp import shapes
from stridewatch.worker.mcp.desk import AtTheDesk
from stridewatch.worker.mcp.shapes import Result
from stridewatch.worker.usecases import race_card as cards
from stridewatch.worker.usecases.hike import HikeWish, plan_hike
from stridewatch.worker.usecases.race_inputs import AboutTheRace
from stridewatch.worker.usecases.race_predict import predict_race
from stridewatch.worker.views.crew_sheet import crew_report
from stridewatch.worker.views.hike import hike_report
from stridewatch.worker.views.race_card import card_report
from stridewatch.worker.views.race_predict import forecast_report

Distance = Annotated[
    str | None,
    Field(
        max_length=40, description="5k, 10k, half, marathon, or as in 50 km. Leave it out for a race on the calendar."
    ),
]
Goal = Annotated[str | None, Field(max_length=40, description="A finish time, as in 3:20 or 44:30.")]
RaceDay = Annotated[date | None, Field(description="The race's day. Default: the next race on the calendar.")]
Temperature = Annotated[
    float | None, Field(ge=-60, le=55, description="Only if it is known; a forecast is read otherwise.")
]
Height = Annotated[float, Field(ge=0, le=10_000)]


class PredictionResult(Result):
    distance_km: float | None
    likely: str | None = Field(description="A time as h:mm:ss. Null: there is too little to predict from.")
    fast: str | None = Field(description="Four results in five lie between fast and slow.")
    slow: str | None
    goal_chance: float | None = Field(description="From 0 to 1.")
    text: str = Field(description="Markdown, with the evidence and the training paces.")
    gaps: list[str]


class CardResult(Result):
    finish: str | None = Field(description="The planned time. Null: the race is to be run by effort, or not at all.")
    flags: list[str]
    text: str = Field(description="Markdown.")
    gaps: list[str]


class LegShape(BaseModel):
    name: Annotated[str, Field(max_length=60, description="The landmark at its end.")] = ""
    distance_km: Annotated[float, Field(gt=0, le=200)]
    ascent_m: Height = 0
    descent_m: Height = 0
    terrain: Literal["road", "path", "rough", "snow", "scramble", "bushwhack"] = "path"
    water_at_end: bool = False
    exit_at_end: bool = False


class PlaceShape(BaseModel):
    latitude: Annotated[float, Field(ge=-90, le=90)]
    longitude: Annotated[float, Field(ge=-180, le=180)]
    height_m: Annotated[float | None, Field(ge=-500, le=9000)] = None


class HikeResult(Result):
    finish: str
    turnaround: str
    call_out: str = Field(description="With no word by then, the contact at home calls for help.")
    is_dangerous: bool
    text: str = Field(description="Markdown, with the timetable, water, ways out and checklist.")


def predict(desk: AtTheDesk, distance: Distance = None, goal: Goal = None, day: RaceDay = None) -> PredictionResult:
    """The likely time for a race with its range, the chance of a goal, the evidence, and training paces. Use it for
    "can I run 3:20?" and "what pace should my easy runs be?". Give the range, and never a promise."""
    forecast = predict_race(desk.shown, desk.athlete_id, distance, goal, day, desk.now)
    found, chance = forecast.prediction, forecast.goal_chance
    return PredictionResult(
        distance_km=shapes.km(forecast.brief.distance_m),
        likely=clock_time(found.time_s) if found else None,
        fast=clock_time(found.fast_s) if found else None,
        slow=clock_time(found.slow_s) if found else None,
        goal_chance=None if chance is None else round(chance, 2),
        text=shapes.markdown(forecast_report(forecast)),
        gaps=shapes.gaps_now(desk),
    )


def race_card(
    desk: AtTheDesk,
    distance: Distance = None,
    goal: Goal = None,
    day: RaceDay = None,
    start: Annotated[str | None, Field(max_length=10, description="The start time, as HH:MM.")] = None,
    fuel: Annotated[
        str | None, Field(max_length=300, description='What was rehearsed, as in "gel 25 g, 60 g/h".')
    ] = None,
    climb_m: Height | None = None,
    temp_c: Temperature = None,
    for_the_crew: Annotated[bool, Field(description="Gives arrival windows and hand-overs instead.")] = False,
) -> CardResult:
    """A race-day plan: splits, hills, fuel, weather and cautions. With no arguments it is for the next race on the
    calendar, with its stored goal, course and stations. What you give here is used once, and is not stored."""
    about = AboutTheRace(distance, goal, start=time_of_day(start) if start else None, fuel=fuel)
    wish = cards.CardWish(about, day, temp_c=temp_c, climb_m=climb_m, for_the_crew=for_the_crew)
    plan = cards.race_card(desk.shown, desk.athlete_id, wish, desk.now)
    return CardResult(
        finish=clock_time(plan.finish_s) if plan.finish_s else None,
        flags=list(plan.flags),
        text=shapes.markdown(crew_report(plan) if for_the_crew else card_report(plan)),
        gaps=shapes.gaps_now(desk),
    )


def hike(
    desk: AtTheDesk,
    legs: Annotated[
        list[LegShape], Field(min_length=1, max_length=100, description="In walking order, the way back too.")
    ],
    start: Annotated[str, Field(max_length=10, description="As HH:MM.")],
    day: date | None = None,
    place: Annotated[
        PlaceShape | None, Field(description="Of the start. It gives the sunset and the forecast.")
    ] = None,
    sunset: Annotated[str | None, Field(max_length=10, description="As HH:MM, if the place is not known.")] = None,
    time_factor: Annotated[float, Field(ge=0.5, le=3, description="0.85 fast, 1.2 relaxed, 1.4 with children.")] = 1,
    temp_c: Temperature = None,
) -> HikeResult:
    """A plan for a mountain day: timetable, turnaround time, water, ways out, dangers, a checklist and a page for home.
    Take the legs from the athlete or their map. If you have estimated any figure, say so."""
    route = tuple(
        Leg(
            plain(leg.name) or f"Leg {number}",
            1000 * leg.distance_km,
            leg.ascent_m,
            leg.descent_m,
            leg.terrain,
            leg.water_at_end,
            leg.exit_at_end,
        )
        for number, leg in enumerate(legs, 1)
    )
    walk = Hike(
        route,
        start=time_of_day(start),
        sunset=time_of_day(sunset) if sunset else None,
        fitness=time_factor,
        place=Place(**dict(place)) if place else None,
    )
    planned = plan_hike(desk.shown, desk.athlete_id, HikeWish(walk, None, day, temp_c), desk.now)
    table = planned.plan.table
    return HikeResult(
        finish=time_of_day_text(table.finish),
        turnaround=time_of_day_text(planned.plan.turnaround),
        call_out=time_of_day_text(table.call_out),
        is_dangerous=any(finding.severity is Severity.HIGH for finding in findings(planned.plan)),
        text=shapes.markdown(hike_report(planned, "your route")),
    )
