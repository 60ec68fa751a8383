"""Reads the Activities.csv of Garmin Connect.

Its headers are translated, its numbers follow a setting of their own, and it does not say whether it is in km or miles.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from statistics import median
from typing import Self
from zoneinfo import ZoneInfo

from stridewatch.domain.core.units import FOOT_M, Units
from stridewatch.domain.core.wording import folded
from stridewatch.domain.plan.reading import Order
from stridewatch.domain.training.recording import GARMIN, Recording, plausible_heart_rate
from stridewatch.domain.training.signals import Signals, steps_a_minute
from stridewatch.domain.training.sport import RUNS
from stridewatch.providers.files.imports.imported import Habits
from stridewatch.providers.files.imports.labels import date_and_time_in, names_a_treadmill, sport_named
from stridewatch.providers.files.tables.sheet import CellError, Row, quoted
from stridewatch.providers.files.tables.values import is_blank, number

TYPE = 0
DATE = 1
YARD_M = 3 * FOOT_M
LONGEST_IN_KM = 400  # a track run or a row of more is given in metres
# A distance is in miles if the strides add up to this much more than it would be in km. A mile is 1.61 km.
MILES_FROM_RATIO = 1.3
FASTEST_USUAL_S_PER_MILE = 300  # no amateur's median run is faster

_AVERAGE = r"(?:avg|average|ø|med|moy|gem|durchschn|medel|snitt|sred|平均)"
_HEART_RATE = r"(?:\b(?:hr|hf|fc|hs)\b|herzfreq|cardi|hartslag|puls|tetno|心拍)"
_COLUMNS = {
    "title": r"^(?:tit[a-z]+|tytul|otsikko|nazev|タイトル)$",
    "distance": r"^(?:dista[a-z]+|afstand|avstand|dystans|stracka|matka|vzdalenost|距離)$",
    "time": r"^(?:time|zeit|tiempo|tempo|temps|duree|tijd|tid|czas|aika|cas|タイム)$",
    "elapsed": r"elapsed|verstrichen|transcurrido|ecoule|verstreken|trascorso|decorrido",
    "heart_rate": rf"^(?=.*{_AVERAGE}).*{_HEART_RATE}",
    "peak_heart_rate": rf"^(?=.*(?:ma(?:x|ks)|最大)).*{_HEART_RATE}",
    "climb": r"total ascent|elev gain|anstieg|positiver hohen|ascenso|ascension|stijging|ascesa|subida|上昇",
    "stride": r"stride length|schrittlange|zancada|foulee|staplengte|paslengte|lunghezza.*passo|passada|歩幅",
    "cadence": rf"^(?=.*{_AVERAGE})(?!.*(?:bike|rad|fiets|bici|velo)).*(?:caden|cadans|schrittfreq|ピッチ)",
}
_OPENING = (r"activit|aktivit|attivit|atividade|actividad|aktywno|アクティビティ", r"^(?:dat[a-z]*|fecha|日付)$")
_DURATION = re.compile(r"(?:(?P<hours>\d{1,3}):)?(?P<minutes>\d{1,3}):(?P<seconds>\d\d(?:[.,]\d+)?)")


def is_header(cells: Sequence[str]) -> bool:
    opens_right = len(cells) > DATE and all(map(re.search, _OPENING, (_name(cells[TYPE]), _name(cells[DATE]))))
    return opens_right and {"distance", "time"} <= _columns_of(cells).keys()


def _name(header: str) -> str:
    return header[:80] if re.search("[ア-ヶ]", header[:80]) else folded(header[:80])


def _columns_of(header: Sequence[str]) -> dict[str, int]:
    names = [_name(cell) for cell in header]
    found = {
        role: [at for at, name in enumerate(names) if re.search(pattern, name)] for role, pattern in _COLUMNS.items()
    }
    return {role: columns[0] for role, columns in found.items() if columns}


@dataclass(frozen=True, slots=True)
class Layout:
    """This is what the file's header and its first rows show."""

    columns: Mapping[str, int]
    units: Units
    order: Order | None  # of dates that a spreadsheet has written again
    remarks: tuple[str, ...] = ()

    @classmethod
    def of(cls, header: Row, rows: Sequence[Row], habits: Habits) -> Self:
        layout = cls(_columns_of(header.cells), Units.KM, _order_of(rows))
        if not any(sport_named(row[TYPE]) in RUNS for row in rows):
            layout = replace(
                layout, remarks=("No activity was known as a run. If some are, export the file in English.",)
            )
        if shown := habits.units if habits.are_units_given else layout._units_shown_by(header, rows, habits.zone):
            return replace(layout, units=shown, remarks=(*layout.remarks, f"Garmin's file was read in {shown}."))
        other = Units.MI if habits.units is Units.KM else Units.KM
        remark = f"Garmin's file names no unit, so it was read in {habits.units}. If that is wrong, import it again with --units {other}."
        return replace(layout, units=habits.units, remarks=(*layout.remarks, remark))

    def recording(self, header: Row, row: Row, _: ZoneInfo) -> Recording:
        if is_blank(row[TYPE]) or len(row.cells) <= self.columns["time"]:
            raise CellError("It is not a whole activity.")
        start, sport = self._start(row[DATE]), sport_named(row[TYPE])
        time_s = _seconds(self._cell(row, "time"))
        climb = self._figure(row, "climb", is_whole=True)
        return Recording(
            provider=GARMIN,
            id=f"{start:%Y%m%d%H%M}-{sport}",  # a spreadsheet drops the seconds
            start_local=start,
            sport=sport,
            name=self._cell(row, "title"),
            distance_m=self._distance_m(row, sport) or None,
            moving_s=time_s,
            elapsed_s=_seconds(self._cell(row, "elapsed")) or time_s,
            climb_m=climb * FOOT_M if climb and self.units is Units.MI else climb,
            origin="garmin",
            heart_rate=plausible_heart_rate(self._figure(row, "heart_rate")),
            signals=Signals(
                peak_heart_rate=plausible_heart_rate(self._detail(row, "peak_heart_rate")),
                steps_a_minute=steps_a_minute(self._detail(row, "cadence")),
                is_indoors=names_a_treadmill(row[TYPE]),
            ),
        )

    def _cell(self, row: Row, role: str) -> str:
        cell = row[self.columns.get(role)]
        return "" if is_blank(cell) else cell

    def _figure(self, row: Row, role: str, is_whole: bool = False) -> float | None:
        cell = self._cell(row, role)
        figure = number(cell, thousands_are_likely=is_whole) if cell else None
        if figure is not None and not 0 <= figure < 10**7:
            raise CellError(f"{quoted(cell)} cannot be a figure of an activity.")
        return figure

    def _detail(self, row: Row, role: str) -> float | None:
        """One that cannot be read does not cost the activity."""
        try:
            return self._figure(row, role)
        except CellError:
            return None

    def _distance_m(self, row: Row, sport: str) -> float:
        """Kilometres and miles have two decimals, so three digits after a mark are thousands of metres."""
        figure = self._figure(row, "distance", is_whole=True) or 0
        if sport == "Swim" and figure >= 25:
            return figure * (YARD_M if self.units is Units.MI else 1)
        is_in_metres = figure >= LONGEST_IN_KM and not sport.endswith("Ride")
        return figure if is_in_metres else round(figure * self.units.metres, 1)

    def _start(self, cell: str) -> datetime:
        if written := date_and_time_in(cell):
            day, clock = written
            order = self.order if day.either_order and "." not in cell else Order.DAY_FIRST
            if order and (dated := day.on(order, year=0)):
                return datetime.combine(dated, clock)
        raise CellError(f"{quoted(cell)} is not a date as Garmin writes it. Import the file as it came.")

    def _units_shown_by(self, header: Row, rows: Sequence[Row], zone: ZoneInfo) -> Units | None:
        """The length of a stride is in metres in any case, so the strides of a run add up to its true distance."""
        runs = list(self._runs_as_km(header, rows, zone))
        ratios = [strides_m / distance_m for distance_m, _, strides_m in runs if strides_m]
        if ratios:
            return Units.MI if median(ratios) > MILES_FROM_RATIO else Units.KM
        paces_s = [1000 * time_s / distance_m for distance_m, time_s, _ in runs]
        return Units.KM if paces_s and median(paces_s) < FASTEST_USUAL_S_PER_MILE else None

    def _runs_as_km(self, header: Row, rows: Sequence[Row], zone: ZoneInfo) -> Iterator[tuple[float, float, float]]:
        """Yields the distance of each run, its time, and what its strides add up to."""
        for row in rows:
            with suppress(CellError):
                run = self.recording(header, row, zone)
                was_in_metres = (self._figure(row, "distance", is_whole=True) or 0) >= LONGEST_IN_KM
                if run.sport in RUNS and run.distance_m and run.moving_s and not was_in_metres:
                    m_per_minute = (self._figure(row, "stride") or 0) * (self._figure(row, "cadence") or 0)
                    yield run.distance_m, run.moving_s, m_per_minute * run.moving_s / 60


def _order_of(rows: Sequence[Row]) -> Order | None:
    days = [written[0] for row in rows if (written := date_and_time_in(row[DATE])) and written[0].either_order]
    fitting = [order for order in Order if all(day.on(order, year=0) for day in days)]
    return fitting[0] if len(fitting) == 1 else None


def _seconds(cell: str) -> float | None:
    if not cell:
        return None
    match = _DURATION.fullmatch(cell)
    if match is None:
        raise CellError(f"{quoted(cell)} is not a time as Garmin writes it. Import the file as it came.")
    return 3600 * int(match["hours"] or 0) + 60 * int(match["minutes"]) + number(match["seconds"]) or None
