"""A race strategy becomes the crew's sheet: when to be where, and what to have ready."""

from collections.abc import Iterator

from stridewatch.domain.core.wording import capitalised, percent
from stridewatch.domain.race import advice, weather_words
from stridewatch.domain.race.arrivals import Arrival, arrivals, day_range
from stridewatch.domain.race.brief import RaceBrief
from stridewatch.domain.race.crew import hand_overs
from stridewatch.domain.race.strategy import Flag, Strategy
from stridewatch.domain.race.times import about, between, exactly
from stridewatch.worker.views.blocks import Block, Bullets, Heading, Layout, Table, blanks
from stridewatch.worker.views.race_card import title
from stridewatch.worker.views.race_splits import cutoff, on_refills, station_name

# The others are the runner's own business.
FLAGS_FOR_THE_CREW = (Flag.EXTREME_HEAT, Flag.DANGEROUS_WEATHER)
AT_EACH_MEETING = (
    "Have everything laid out. Ask what they have eaten and drunk, and tell them the next leg and their margin.",
    "Get the medics for confusion, chest pain, fainting, vomiting that goes on, a bad headache, or shivering that does not stop.",
    "Give no ibuprofen or similar painkiller, and do not press water on someone who is not thirsty.",
    "If the slow day's time has passed, ask the station's staff where the runner was last seen.",
)
TO_FILL_IN = ("Runner, bib and phone", "The organiser's emergency number")


def crew_report(plan: Strategy) -> list[Block]:
    brief = plan.brief
    heading = Heading(f"Crew sheet: {title(brief, '')}")
    if Flag.INJURY in plan.flags:
        return [heading, "There are no times for this race at present. Ask the runner."]
    closing: list[Block] = [Heading("At each meeting"), Bullets(AT_EACH_MEETING), blanks(TO_FILL_IN)]
    if plan.finish_s is None:
        no_times = (
            "Arrival times need a goal. Set one, or add it to the race's name. On the command line that is --goal."
        )
        return [heading, no_times, *_stations_alone(brief), *closing]
    blocks: list[Block] = [heading]
    if cautions := [words for flag, words in advice.cautions(plan).items() if flag in FLAGS_FOR_THE_CREW]:
        blocks.append(Bullets(cautions))
    blocks += [_overview(plan, plan.finish_s), _meetings(plan), " ".join(_legend(plan))]
    if brief.weather or brief.is_trail:
        blocks += [Heading("Weather"), f"{weather_words.weather(plan)} {weather_words.up_high(brief)}".strip()]
    return [*blocks, *closing]


def _stations_alone(brief: RaceBrief) -> list[Table]:
    rows = [
        (one.name, brief.units.distance(one.at_m), exactly(one.cutoff_s, brief) if one.cutoff_s else "")
        for one in brief.stations
    ]
    return [Table(("Station", ">At", ">Cut-off"), rows).without_empty_columns()] if rows else []


def _overview(plan: Strategy, finish_s: int) -> str:
    brief = plan.brief
    sentences = [f"The runner plans to finish in {advice.finish_time(finish_s, brief)}."]
    if Flag.OVER_A_CUTOFF in plan.flags:
        sentences.append("At that pace they miss a cut-off.")
    if not brief.setup.start:
        sentences.append("Times are since the start, until a start time is set. On the command line that is --start.")
    elif brief.zone:
        sentences.append(f"Times are local ({brief.zone}).")
    sentences.append(weather_words.darkness(plan))
    return " ".join(filter(None, sentences))


def _meetings(plan: Strategy) -> Table:
    brief = plan.brief
    things = {one.at_m: capitalised("; ".join(one.things)) for one in hand_overs(plan)}
    rows = [["Start", "", "", about(0, brief) if brief.setup.start else "", "", "", things[0]]]
    rows += [[*_times(one, brief), things.get(one.station.at_m, "")] for one in arrivals(plan)]
    columns = ("Where", ">At", ">Be ready", "Likely", ">Slow day", "Cut-off", "Hand over")
    return Table(columns, rows, Layout.WIDE).without_empty_columns()


def _times(arrival: Arrival, brief: RaceBrief) -> list[str]:
    assert arrival.window_s
    from_s, until_s = arrival.window_s
    return [
        station_name(arrival, brief) + (" (crew)" if arrival.station.has_crew else ""),
        brief.units.distance(arrival.station.at_m) if arrival.station.name else "",
        about(arrival.early_s, brief),
        between(from_s, until_s, brief) + (", dark" if arrival.ends_in_the_dark else ""),
        about(arrival.late_s, brief),
        cutoff(arrival, brief),
    ]


def _legend(plan: Strategy) -> Iterator[str]:
    brief = plan.brief
    fast_share, slow_share = day_range(brief)
    yield "Of real runners who finish in the planned time, about four in five come by within the likely window."
    yield f"Be ready for a day that is {percent(1 - fast_share)} faster; a slow day is {percent(slow_share - 1)} slower."
    yield "Once you have seen them, shift the next times by as much. A runner who is tiring goes on losing time."
    yield from on_refills(list(arrivals(plan)), brief)
    if not brief.stations:
        yield "No stations are known yet. List them with --stations."
    elif any(station.has_crew for station in brief.stations):
        yield "Food lasts until you next meet, and water until the next station."
    else:
        yield "Each hand-over lasts to the next station. Mark where you may help in a column named crew, and it lasts to the next of those."
